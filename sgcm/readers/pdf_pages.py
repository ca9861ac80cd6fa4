"""A PDF's pages as lines of marked text, without running heads and page numbers."""

import json
import re
import sys
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sgcm.readers import limits
from sgcm.readers.blocks import ends_sentence, is_page_number, is_short_line
from sgcm.readers.limits import Refusal
from sgcm.readers.marks import DIVIDED, UNREADABLE, cleaned, from_symbol_font, styled, unmarked

MARGIN = 0.14  # of the page's height
MARGIN_LINES = 3
LARGER = 1.12  # than the body's type

_NO_LETTER = re.compile("[\0\x01\x03-\x08\x0e-\x1f\ud800-\udfff\ue000-\uf8ff\ufffe\uffff]")
_PICTURED_BULLET = re.compile("^[\ue000-\uf8ff]$")


@dataclass(eq=False)
class Line:
    text: str  # with marks. A tab or an em space stands for a wide gap
    bare: str
    page: int
    left: float
    right: float
    base: float  # from the top of the page
    size: float
    is_bold: bool
    is_fixed: bool


@dataclass
class Page:
    number: int
    width: float
    height: float
    lines: list[Line]
    has_pictures: bool

    @property
    def is_slide(self) -> bool:
        return self.width > self.height and sum(len(line.bare) for line in self.lines) < 1500


def read_pages(path: Path, first: int, last: int) -> tuple[list[Page], int]:
    """With the number of pages in the whole file."""
    script = str(Path(__file__).with_name("pdf_lines.py"))
    arguments = [str(path.absolute()), first, last, limits.MAX_MEMORY_BYTES]
    done = limits.run([sys.executable, "-P", script, *map(str, arguments)])
    if done.returncode:
        message = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        if message == "password":
            raise Refusal("is encrypted. Open it with its password, and save a copy without one.")
        # PDFium aborts when it gets no more memory.
        raise limits.out_of_memory() if done.returncode < 0 or message == "MemoryError" else ValueError(message)
    count, *pages = map(json.loads, done.stdout.splitlines())
    return [Page(**{**page, "lines": list(_lines(page))}) for page in pages], count["pages"]


def warn_of_pictures(path: Path, pages: list[Page]) -> None:
    if not any(re.search(r"[^\W\d]", line.bare) for page in pages for line in page.lines):
        raise Refusal("holds no text. If it is a scan, run text recognition (OCR) on it first.")
    if numbers := ", ".join(str(page.number) for page in pages if page.has_pictures):
        warnings.warn(f"{path} has only pictures on page {numbers}. Scans need OCR first.", stacklevel=2)


def _lines(page: dict[str, Any]) -> Iterator[Line]:
    for line in page["lines"]:
        runs = enumerate(line.pop("runs"))
        text = "".join(styled(_letters(text, font, not at), bold, shift) for at, (text, bold, shift, font) in runs)
        if bare := unmarked(text.replace(DIVIDED, "-")).strip():
            yield Line(text, bare, page["number"], **line)


def _letters(text: str, font: str, opens_line: bool) -> str:
    text = from_symbol_font(text) if "symbol" in font.lower() else text
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # PDFium may give a letter as two halves
    text = _NO_LETTER.sub(UNREADABLE, _PICTURED_BULLET.sub("•", text) if opens_line else text)
    return DIVIDED.join(map(cleaned, re.split("\x02|\u00ad$", text)))


def body_size(pages: list[Page]) -> float:
    letters: Counter[float] = Counter()
    for page in pages:
        for line in page.lines:
            letters[line.size] += len(line.bare)
    return letters.most_common(1)[0][0]


def drop_furniture(pages: list[Page], body: float) -> None:
    """What stands apart in a margin, and is a page number, recurs, or is where such lines are on other pages."""
    candidates = [line for page in pages for line in _in_margins(page, body)]
    seen, slots = defaultdict(set), defaultdict(set)
    for line in candidates:
        seen[_wording(line)].add(line.page)
        seen[_numbering(line)].add(line.page)
    # Slides that build up a list repeat their points.
    fewest = {page.number: max(len(pages) / 4, 1) if page.is_slide else 1 for page in pages}
    furniture = {
        line
        for line in candidates
        if _is_page_number(line)
        or (len(seen[_wording(line)]) > fewest[line.page] and not (line.is_bold and line.size >= body))
        or (_numbering(line) and len(seen[_numbering(line)]) > 1)
    }
    furniture |= _outermost_on_most_pages(pages, body)
    for line in furniture:
        slots[round(line.base), line.size].add(line.page)
    furniture |= {line for line in candidates if len(slots[round(line.base), line.size]) > max(len(pages) / 4, 1)}
    for page in pages:
        # What stands below the page number is the publisher's.
        numbers = [line.base for line in page.lines if line in furniture and _is_page_number(line)]
        foot = min([base for base in numbers if base > page.height / 2], default=page.height * 2)
        page.lines = [
            line for line in page.lines if line not in furniture and not (line.base > foot + 1 and line.size < body)
        ]


def _outermost_on_most_pages(pages: list[Page], body: float) -> set[Line]:
    """These need neither a margin nor a gap."""
    alike = defaultdict(set)
    for page in pages:
        for pick in (min, max) if page.lines and not page.is_slide else ():
            line = pick(page.lines, key=lambda one: one.base)
            if line.size < LARGER * body and is_short_line(line.bare) and not line.is_bold:
                alike[pick, _wording(line)].add(line)
    return {line for lines in alike.values() if len(lines) > max(len(pages) / 2, 1) for line in lines}


def _is_page_number(line: Line) -> bool:
    return is_page_number(line.bare) or bool(re.fullmatch("[ivx]{1,6}", line.bare))


def _wording(line: Line) -> Any:
    is_sentence = ends_sentence(line.bare) and not re.search(r"(?i)©|copyright|\bpage\b", line.bare)
    return " ".join((line.bare if is_sentence else re.sub(r"\d+", "", line.bare)).split())


def _numbering(line: Line) -> Any:
    """A running head changes with each section, but its page number keeps step."""
    number = re.search(r"^\d{1,4}(?=\s)|(?<=\s)\d{1,4}$", line.bare)
    return (int(number[0]) - line.page, round(line.base)) if number and not ends_sentence(line.bare) else None


def _in_margins(page: Page, body: float) -> Iterator[Line]:
    """The outermost lines, if a gap sets them apart from the text. A page number needs no gap."""
    downwards = sorted(page.lines, key=lambda line: line.base)
    for lines, edge in ((downwards, 0.0), (downwards[::-1], page.height)):
        outer = [line for line in lines[:MARGIN_LINES] if abs(line.base - edge) < MARGIN * page.height]
        gaps = [at for at in range(1, len(outer) + 1) if _is_gap(lines, at, body)]
        for at, line in enumerate(outer):
            is_apart = at < max(gaps, default=0) or (_is_page_number(line) and (not at or line.size < body))
            if is_apart and line.size < LARGER * body:
                yield line


def _is_gap(lines: list[Line], at: int, body: float) -> bool:
    if at == len(lines):
        return False
    inner = abs(lines[at + 1].base - lines[at].base) if at + 1 < len(lines) else 0
    return abs(lines[at].base - lines[at - 1].base) > max(1.7 * body, min(1.2 * inner, 2.6 * body))
