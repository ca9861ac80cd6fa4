"""Groups a page's lines into paragraphs, and tells each one's kind from its type and place."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from sgcm.readers.blocks import CAPTION, HEADING_WORDS, LIST_MARK, Kind, ends_sentence, is_label
from sgcm.readers.marks import DIVIDED, END_BOLD, END_RAISED, RAISED
from sgcm.readers.pdf_pages import LARGER, Line, Page

SMALLER = 0.93  # than the body's type
SAME_SIZE = 0.06
LINES_NEARBY = 4

_NOTE_MARK = re.compile(r"\d{1,3}[.)]?\s|[*∗†‡]")
_NOTE_NUMBER = re.compile(r"(\d{1,3})\s*[^\W\da-z]")
_NUMBER_BEFORE_TITLE = re.compile(r"(?:[A-Z]|\d+)(?:\.\d+)*\.?\s+")


@dataclass(eq=False)
class Paragraph:
    lines: list[Line]
    is_full: bool = False  # whether its last line reaches the column's edge
    kind: Kind = "paragraph"
    is_slide_title: bool = False

    @property
    def bare(self) -> str:
        return " ".join(line.bare for line in self.lines)

    @property
    def size(self) -> float:
        return self.lines[0].size


def is_same_size(one: float, other: float) -> bool:
    return abs(one - other) <= SAME_SIZE * max(one, other)


def usual_leading(pages: list[Page]) -> dict[float, float]:
    """For each size of type, the distance between two lines of one sentence."""
    steps: dict[float, Counter[int]] = defaultdict(Counter)
    for page in pages:
        for above, line in pairwise(page.lines):
            step = line.base - above.base
            if above.size == line.size and line.size < step < 3 * line.size and line.bare[0].islower():
                steps[line.size][round(step)] += 1
    return {size: counts.most_common(1)[0][0] for size, counts in steps.items()}


def paragraphs_of(page: Page, body: float, leading: dict[float, float]) -> list[Paragraph]:
    paragraphs, is_slide = list(_Lines(page, leading).paragraphs()), page.is_slide
    for paragraph in paragraphs:
        paragraph.kind = paragraph.kind if paragraph.kind == "table row" else _kind(paragraph, body, is_slide)
    if is_slide:
        return _with_title_first(paragraphs, page)
    _mark_footnotes(paragraphs, page, body)
    return paragraphs


class _Lines:
    def __init__(self, page: Page, leading: dict[float, float]) -> None:
        self._page, self._lines, self._leading = page, page.lines, leading
        self._is_slide, self._largest = page.is_slide, max((line.size for line in page.lines), default=0)

    def paragraphs(self) -> Iterator[Paragraph]:
        first = 0
        for at in range(1, len(self._lines) + 1):
            if at == len(self._lines) or self._opens_paragraph(at, self._lines[first]):
                kind: Kind = "table row" if self._is_row(first) else "paragraph"
                yield Paragraph(self._lines[first:at], self._is_full(at - 1), kind)
                first = at

    def _has_cells(self, at: int) -> bool:
        if not 0 <= at < len(self._lines) or self._lines[at].is_fixed:
            return False
        text = self._lines[at].bare
        label = LIST_MARK.match(text) or _NUMBER_BEFORE_TITLE.match(text)
        return "\t" in text[label.end() if label else 0 :]

    def _is_row(self, at: int) -> bool:
        """One wide gap alone may come from justifying a line."""
        return self._has_cells(at) and any(self._has_cells(at + step) for step in (-2, -1, 1, 2))

    def _is_full(self, at: int) -> bool:
        """Whether the next line's first word would not have fitted."""
        line, nearby = self._lines[at], self._lines[max(at - LINES_NEARBY, 0) : at + LINES_NEARBY + 1]
        column = [
            one for one in nearby if abs(one.left - line.left) < 4 * line.size and is_same_size(one.size, line.size)
        ]
        word = self._lines[at + 1].bare.split()[0] if at + 1 < len(self._lines) else "following"
        letter = (line.right - line.left) / len(line.bare)
        edge = max(one.right for one in column)
        return line.right + (len(word) + 3) * letter > edge and edge - line.left > 8 * line.size

    def _opens_paragraph(self, at: int, first: Line) -> bool:
        above, line = self._lines[at - 1 : at + 1]
        step, indent = line.base - above.base, (line.left - above.left) / line.size
        is_ended, is_lower = ends_sentence(above.bare), line.bare[0].islower()
        is_elsewhere = step < line.size / 2 or line.left > above.right or line.right < above.left
        is_resized = not (is_same_size(above.size, line.size) or above.is_fixed or line.is_fixed)
        if is_elsewhere or is_resized or self._is_row(at) or self._is_row(at - 1):
            return True
        if step > 1.25 * self._leading.get(line.size, 1.3 * line.size) and not (is_lower and step < 2.5 * line.size):
            return True
        if line.is_fixed and above.is_fixed and not self._is_typewritten:
            return False
        is_full = self._is_full(at - 1)
        if mark := LIST_MARK.match(line.bare):  # a number or a dash may just have been wrapped
            is_bullet = len(mark[1]) == 1 and mark[1] not in "-–"
            if is_bullet or is_ended or not is_full or LIST_MARK.match(first.bare):
                return True
        if line.text.startswith(RAISED) or (CAPTION.match(line.bare) and (is_ended or not is_full)):
            return True
        if above.text.rstrip(END_BOLD).endswith(DIVIDED) or (is_lower and not is_ended and is_full):
            return False
        if above.is_bold != line.is_bold and (is_ended or (above is first and above.is_bold and not is_lower)):
            return True
        if above.is_fixed != line.is_fixed and (is_ended or not is_full):
            return True
        if LIST_MARK.match(first.bare) and not first.is_bold:
            return line.left < first.left + line.size / 3 and (is_ended or not is_full)
        if is_ended:
            return not is_full or (0.7 < indent < 5 and not is_lower)
        if (
            self._is_slide
            and not is_lower
            and line.right - line.left < self._page.width / 2
            and line.size < self._largest
        ):
            return not any("." in one.bare for one in self._lines[at : at + LINES_NEARBY])  # points with no bullets
        is_centred = abs(line.left + line.right - above.left - above.right) < line.size and abs(indent) > 0.2
        return not (is_full or is_lower or is_centred or (above.is_bold and line.is_bold))

    @cached_property
    def _is_typewritten(self) -> bool:
        return is_typewritten(self._lines)


def is_typewritten(lines: list[Line]) -> bool:
    """Prose in a typewriter's font is not code."""
    words = " ".join(line.bare for line in lines if line.is_fixed).split()
    return (
        len(words) > 8
        and sum(word.strip(".,;?!").isalpha() for word in words) > 0.85 * len(words)
        and any(line.is_fixed and line.bare.endswith(".") for line in lines)
    )


def _kind(paragraph: Paragraph, body: float, is_slide: bool) -> Kind:
    text, lines = paragraph.bare, paragraph.lines
    if CAPTION.match(text):
        return "caption"
    if all(line.is_fixed for line in lines) and not is_typewritten(lines):
        return "code"
    is_title = len(lines) < 4 and len(text.split()) <= 2 * HEADING_WORDS and re.search(r"[^\W\d]{2}", text)
    is_prominent = paragraph.size > LARGER * body or (
        all(one.is_bold for one in lines) and paragraph.size > 0.97 * body
    )
    is_item = LIST_MARK.match(text) and not text[0].isalnum()
    if is_title and is_prominent and not (is_slide or is_item or text[0].islower() or text[-1] in ".,;!"):
        return "heading"
    if LIST_MARK.match(text):
        return "list item"
    return "caption" if is_slide and is_label(text) else "paragraph"


def _with_title_first(paragraphs: list[Paragraph], page: Page) -> list[Paragraph]:
    """A slide's title is in its largest type, and at its top unless it is all that the slide says."""
    title = max(paragraphs, key=lambda one: (one.size, -one.lines[0].base), default=None)
    if title is None or len(title.bare.split()) > HEADING_WORDS or title.kind == "code" or title.bare[0].islower():
        return paragraphs
    rest = [one for one in paragraphs if one is not title]
    if any(one.kind != "caption" for one in rest) and title.lines[0].base > page.height / 3:
        return paragraphs
    title.kind, title.is_slide_title = "heading", True
    return [title, *rest]


def _mark_footnotes(paragraphs: list[Paragraph], page: Page, body: float) -> None:
    """Small type with none of the body's below it, that has a note's mark or lies at the very foot."""
    _mark_numbered_footnotes(paragraphs, page)
    text = [one.lines[-1] for one in paragraphs if one.size >= SMALLER * body and one.kind not in ("caption", "note")]
    for before, paragraph in zip([None, *paragraphs], paragraphs, strict=False):
        first = paragraph.lines[0]
        if paragraph.size >= SMALLER * body or CAPTION.match(first.bare):
            continue
        column = [line for line in text[-50:] if line.left < first.right and first.left < line.right]
        is_at_foot = text and all(line.base < first.base for line in column)
        if before and is_same_size(before.size, paragraph.size) and before.kind != "caption":
            opens_or_goes_on = before.kind == "note" and before.lines[0].base < first.base
        else:
            opens_or_goes_on = first.base > page.height * (0.25 if _NOTE_MARK.match(first.bare) else 0.8)
        if first.text.startswith(RAISED) or (is_at_foot and opens_or_goes_on):
            paragraph.kind = "note"


def _mark_numbered_footnotes(paragraphs: list[Paragraph], page: Page) -> None:
    """In type of any size: they begin with a number that stands raised in the text, and run to the column's end."""
    marks = {mark for line in page.lines for mark in re.findall(rf".{RAISED}(\d+){END_RAISED}", line.text)}
    note: Line | None = None
    for paragraph in paragraphs if marks else ():
        first = paragraph.lines[0]
        number = _NOTE_NUMBER.match(first.bare)
        is_opening = number and number[1] in marks and first.base > page.height / 2 and paragraph.kind != "heading"
        is_below = note and note.base < first.base and is_same_size(note.size, first.size)
        note = first if is_opening or is_below else None
        paragraph.kind = "note" if note else paragraph.kind
