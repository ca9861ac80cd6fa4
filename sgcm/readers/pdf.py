"""PDF: paragraphs joined over columns and pages, and words joined over lines."""

import re
import warnings
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from pathlib import Path

from sgcm.readers import limits
from sgcm.readers.blocks import LABEL_WORDS, ends_sentence, is_short_line
from sgcm.readers.drafts import Draft, table_rows
from sgcm.readers.limits import Refusal
from sgcm.readers.marks import (
    BOLD,
    DIVIDED,
    END_BOLD,
    END_PAGE,
    END_RAISED,
    PAGE,
    RAISED,
    UNREADABLE,
    page_mark,
    unmarked,
)
from sgcm.readers.pdf_pages import Line, Page, body_size, drop_furniture, read_pages, warn_of_pictures
from sgcm.readers.pdf_paragraphs import SMALLER, Paragraph, is_same_size, paragraphs_of, usual_leading

PAGES_AROUND = 10  # are read with a part, to know its running heads and the ends of its sentences
MOST_UNREADABLE = 0.1  # of the words
TELLING_VOCABULARY = 300  # distinct words
BLOCKS_SKIPPED = 200  # within a sentence: the labels of a figure, or the rows of a table

_RUN_IN_TITLE = re.compile(f"{BOLD}([A-Z][^{BOLD}{END_BOLD}]{{2,80}}){END_BOLD}[\u2003\t](?=[A-Z])")
_NOTE_MARK = f"{RAISED}[^{RAISED}{END_RAISED}]*{END_RAISED}"
_FIRST_NOTE_MARK, _LAST_NOTE_MARK = re.compile(f"^{_NOTE_MARK}"), re.compile(f"{_NOTE_MARK}$")
_NAMES_NEXT = re.compile(r"\b(?:in|see|of|and)$")
_TURN = f"{END_BOLD}?(?:{PAGE}\\d+{END_PAGE})?{BOLD}?"
_DIVIDED_WORD = re.compile(rf"(?<!\w)(\w+){DIVIDED}({_TURN})(\w*)")
_COMPOUND_OPENER = re.compile(r"well|self|half|(?:twen|thir|for|fif|six|seven|eigh|nine)ty")


def read_pdf(path: Path, wanted: range | None = None) -> Iterator[Draft]:
    first, last = (max(wanted[0] - PAGES_AROUND, 1), wanted[-1] + PAGES_AROUND) if wanted else (1, limits.MAX_PAGES)
    _, count = read_pages(path, 1, 0)
    if wanted and wanted[0] > count:
        raise Refusal(f"has only {count:,} page{'s' * (count > 1)}.")
    if len(range(wanted[0], min(wanted[-1], count) + 1) if wanted else range(count)) > limits.MAX_PAGES:
        raise Refusal(f"has more than {limits.MAX_PAGES:,} pages. Choose some of them, or split it into chapters.")
    pages, _ = read_pages(path, first, last)
    limits.check_length(sum(len(line.bare) for page in pages for line in page.lines))
    asked = [page for page in pages if not wanted or page.number in wanted]
    warn_of_pictures(path, asked)
    _warn_of_lost_letters(path, asked)
    body = body_size(pages)
    drop_furniture(pages, body)
    leading = usual_leading(pages)
    paragraphs = [one for page in pages for one in paragraphs_of(page, body, leading)]
    slides = {page.number for page in pages if page.is_slide}
    paragraphs = _joined(paragraphs, slides)
    for one in paragraphs:
        is_small = one.size < SMALLER * body and one.lines[0].page not in slides
        if one.kind == "paragraph" and is_small and not re.search(r"[.!?:]\W*(?: |$)", one.bare):
            one.kind = "caption"  # the words in a figure or a table
    drafts = list(_drafts(paragraphs))
    return (part for draft in _unhyphenated(drafts) for part in _with_unreadable_set_aside(draft))


def _joined(paragraphs: list[Paragraph], slides: set[int]) -> list[Paragraph]:
    """A sentence goes on past footnotes, figures and tables, which then follow its paragraph."""
    taken: set[Paragraph] = set()
    for at, paragraph in enumerate(paragraphs):
        if paragraph in taken or paragraph.kind not in ("paragraph", "list item") or paragraph.lines[0].page in slides:
            continue
        while (found := _continuation(paragraph, paragraphs, at)) is not None:
            at, rest = found, paragraphs[found]
            paragraph.lines += rest.lines
            paragraph.is_full = rest.is_full
            taken.add(rest)
    return [one for one in paragraphs if one not in taken]


def _continuation(paragraph: Paragraph, paragraphs: list[Paragraph], at: int) -> int | None:
    last = paragraph.lines[-1]
    if ends_sentence(unmarked(_LAST_NOTE_MARK.sub("", last.text))):
        return None
    for index in range(at + 1, min(at + BLOCKS_SKIPPED, len(paragraphs))):
        other = paragraphs[index]
        first = other.lines[0]
        if first.page > last.page + 2:
            break
        is_lower = first.bare[0].islower()
        if _NAMES_NEXT.search(last.bare) and re.match(r"\w+ [\d.]+\. ", first.bare) and other.size == last.size:
            return index  # "are given in" goes on with "Table 4. They", which looks like a caption
        if other.kind in ("note", "caption", "table row") or other.size < SMALLER * last.size:
            continue
        rest = [one for one in paragraphs[index + 1 : index + 2] if is_same_size(one.size, last.size)]
        if _is_lone_running_head(other, paragraphs[index - 1], rest):
            other.kind = "front matter"
            continue
        is_next_column = first.page > last.page or first.base < last.base or index > at + 1
        is_wrapped = paragraph.is_full or (paragraph.kind == "paragraph" and len(paragraph.lines) > 1)
        goes_on = is_lower or (is_wrapped and is_next_column and len(last.bare.split()) > LABEL_WORDS)
        return index if other.kind == "paragraph" and is_same_size(other.size, last.size) and goes_on else None
    return None


def _is_lone_running_head(paragraph: Paragraph, before: Paragraph, after: list[Paragraph]) -> bool:
    """No other page shows it to be one, but it cuts a sentence in two."""
    line, *more = paragraph.lines
    if more or not after or not is_short_line(line.bare) or line.bare[0].islower() or not after[0].bare[0].islower():
        return False
    beside = [one for one in (before.lines[-1], after[0].lines[0]) if one.page == line.page]
    return len(beside) < 2 and all(abs(one.base - line.base) > 1.7 * line.size for one in beside)


def _rank(heading: Paragraph) -> tuple[int, int]:
    if heading.is_slide_title:  # its size is whatever fits the slide
        return -1000, 0
    numbering = re.match(r"(?:\d+|[A-Z])((?:\.\d+)+)", heading.bare)
    return -round(heading.size), numbering[1].count(".") if numbering else 0


def _drafts(paragraphs: list[Paragraph]) -> Iterator[Draft]:
    ranks = sorted({_rank(one) for one in paragraphs if one.kind == "heading"})
    for kind, group in groupby(paragraphs, lambda one: one.kind):
        run = list(group)
        if kind == "table row":
            has_header = run[0].lines[0].is_bold and not re.search(r"\s\d", run[0].bare)
            rows = table_rows([re.split("[\t\u2003]", one.lines[0].text) for one in run], has_header)
            yield from (replace(row, page=one.lines[0].page) for row, one in zip(rows, run, strict=True))
            continue
        edge = run[0].lines[0].left
        for paragraph in run:
            first, text, level = paragraph.lines[0], _text(paragraph.lines, "\n" if kind == "code" else " "), 0
            if kind == "heading":
                level = ranks.index(_rank(paragraph)) + 1
            elif kind == "note":
                text = _FIRST_NOTE_MARK.sub("", text)
            elif kind == "list item":
                edge = edge if -first.size < first.left - edge < 8 * first.size else first.left
                level = max(round((first.left - edge) / first.size), 0)
            elif kind == "paragraph" and (title := _RUN_IN_TITLE.match(text)):
                yield Draft("heading", title[1], len(ranks) + 1, page=first.page)
                text = text[title.end() :]
            yield Draft(kind, text, level, page=first.page)


def _text(lines: list[Line], joint: str) -> str:
    pieces = [lines[0].text]
    for above, line in pairwise(lines):
        end = above.text.rstrip(END_BOLD)
        if re.search(r"[^\W\d][-\u2010]$", end[-2:]):  # at a column's end, PDFium leaves the hyphen as it is
            pieces[-1] = end[:-1] + DIVIDED + above.text[len(end) :]
        is_attached = DIVIDED in pieces[-1][-2:] or re.search(r"\w[–—/-]$", end[-2:])
        pieces += [joint * (not is_attached), page_mark(line.page) * (line.page != above.page), line.text]
    return "".join(pieces)


def _unhyphenated(drafts: list[Draft]) -> Iterator[Draft]:
    """The rest of the text tells whether a hyphen at a line's end belongs to the word."""
    text = " ".join(draft.text for draft in drafts)
    rest = unmarked(_DIVIDED_WORD.sub(" ", text)).lower()
    known = {*re.findall(r"\w+", rest), *re.findall(r"(?<!\w)(?=(\w+-\w+))", rest)}
    are_known = [(first + second).lower() in known for first, _, second in _DIVIDED_WORD.findall(text)]
    # Browsers and word processors mostly divide no words: they only break a line at a hyphen that is there.
    never_divides = len(are_known) > 3 and len(known) > TELLING_VOCABULARY and 10 * sum(are_known) < len(are_known)

    def joined(found: re.Match[str]) -> str:
        first, second = found[1].lower(), found[3].lower()
        if first + second in known and second:
            return found[1] + found[2] + found[3]
        if second in ("and", "or", "to", "und", "oder") and f"{first}-{second}" not in known:
            return f"{found[1]}- {found[2]}{found[3]}"
        are_words = {first, second} <= known and min(len(first), len(second)) > 2
        is_name = not (found[3][:1].islower() or found[1].isupper()) or first[-1].isdigit()
        is_compound = f"{first}-{second}" in known or _COMPOUND_OPENER.fullmatch(first) or are_words or is_name
        return found[1] + "-" * bool(is_compound or never_divides) + found[2] + found[3]

    return (replace(draft, text=_DIVIDED_WORD.sub(joined, draft.text).replace(DIVIDED, "-")) for draft in drafts)


def _warn_of_lost_letters(path: Path, pages: list[Page]) -> None:
    words = [(page.number, word) for page in pages for line in page.lines for word in line.bare.split()]
    lost = [(number, word) for number, word in words if UNREADABLE in word]
    is_hopeless = len(lost) > MOST_UNREADABLE * len(words)
    lost = [(number, word) for number, word in lost if is_hopeless or re.search(r"\w", word)]
    if not lost:
        return
    examples = ", ".join(f"“{word[:30]}” on page {number}" for number, word in lost[:3])
    cause = f"has letters that its fonts do not name, as in {examples}."
    cure = "Export it again from its source, or run text recognition (OCR) on it."
    if is_hopeless:
        raise Refusal(f"{cause} {cure}")
    warnings.warn(f"{path} {cause} Their sentences get no questions. {cure}", stacklevel=2)


def _with_unreadable_set_aside(draft: Draft) -> Iterator[Draft]:
    if UNREADABLE not in draft.text or draft.kind not in ("paragraph", "list item"):
        yield draft
        return
    page = draft.page
    for is_lost, sentences in groupby(re.split(r"(?<=[a-z]{2}[.!?]) (?=[A-Z])", draft.text), lambda s: UNREADABLE in s):
        text = " ".join(sentences)
        yield replace(draft, kind="note" if is_lost else draft.kind, text=text, page=page)
        page = int([page, *re.findall(rf"{PAGE}(\d+)", text)][-1])
