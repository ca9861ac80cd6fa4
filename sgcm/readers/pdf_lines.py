"""Prints a PDF's lines, with their place and type, as one JSON object a page.

This file runs as a process of its own, because PDFium may neither be used by two threads nor be stopped within one.
It imports nothing from `sgcm`, which would load torch.
"""

import ctypes
import json
import math
import re
import sys
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any, NamedTuple
from unicodedata import normalize

import pypdfium2 as pdfium
import pypdfium2.raw as raw

# All lengths are in units of the font's size.
SCRIPT_SIZE = 0.85
RAISED_BY, LOWERED_BY = 0.2, 0.08
SPACE, QUAD, COLUMN_GAP = 0.15, 0.9, 1.8
STRIKE_HEIGHTS = 0.45, 0.15
THICKEST_RULE = 2.5  # points

_WORD = re.compile(r"[^\s\x02]+\x02?|\x02")  # \x02 is PDFium's mark for a hyphen at the end of a line
_ACCENTS = dict(zip("¨´`ˆ˜˚ˇ˘¸", "\u0308\u0301\u0300\u0302\u0303\u030a\u030c\u0306\u0327", strict=True))
_BOLD = re.compile(r"bold|black|heavy|demi|-medi\b|-medi(?:ital)|CMBX|SFBX", re.IGNORECASE)
_FIXED_WIDTH = re.compile(r"courier|consolas|mono(?!type)|NimbusMon|menlo|monaco|CMTT|SFTT|inconsolata", re.IGNORECASE)


class Style(NamedTuple):
    size: float
    angle: int
    font: str
    is_bold: bool
    is_fixed: bool


class Word(NamedTuple):
    text: str
    left: float
    right: float
    base: float  # grows down the page
    style: Style
    follows_space: bool


class Page:
    def __init__(self, page: Any) -> None:
        self._page, self._text_page = page, page.get_textpage()
        self._handle = self._text_page.raw
        self._styles: dict[int, Style] = {}
        self._rules = self._level_rules()

    def described(self) -> dict[str, Any]:
        words = list(self._words())
        angle = Counter(word.style.angle for word in words).most_common(1)[0][0] if words else 0
        # Text across the rest is a watermark, a stamp or the label of an axis.
        words = [word for word in words if word.style.angle == angle]
        left, bottom, right, top = self._page.get_bbox()
        (left, right), (top, bottom) = map(
            sorted, zip(_turned(left, top, angle), _turned(right, bottom, angle), strict=True)
        )
        lines = [_described(line, top) for line in _lines(words)]
        has_pictures = not words and any(True for _ in self._page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        return {"width": right - left, "height": bottom - top, "lines": lines, "has_pictures": has_pictures}

    def _words(self) -> Iterator[Word]:
        handle, code_at = self._handle, raw.FPDFText_GetUnicode
        letters = [chr(min(code_at(handle, at), 0x10FFFF)) for at in range(self._text_page.count_chars())]
        for accent in re.finditer(f"[{''.join(_ACCENTS)}]", "".join(letters)):
            self._attach(letters, accent.start())
        text = "".join(letters)
        x, y, box, done = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF(), -1
        for found in _WORD.finditer(text):
            for start, end in self._in_one_style(*found.span()):
                style = self._style(start)
                raw.FPDFText_GetCharOrigin(handle, start, x, y)
                raw.FPDFText_GetLooseCharBox(handle, end - 1, box)
                left, base = _turned(x.value, y.value, style.angle)
                right = max(_turned(box.left, box.bottom, style.angle)[0], _turned(box.right, box.top, style.angle)[0])
                word = Word(text[start:end], left, right, base, style, text[done:start].startswith(" "))
                yield self._unstruck(word, start) if self._rules else word
                done = end

    def _attach(self, letters: list[str], accent: int) -> None:
        """TeX draws an accent apart from its letter, and PDFium may give it some words later."""
        left, bottom, right, _ = self._text_page.get_charbox(accent)
        for at in sorted(range(max(accent - 80, 0), min(accent + 3, len(letters))), key=lambda at: abs(at - accent)):
            accented = normalize("NFC", letters[at].replace("ı", "i") + _ACCENTS[letters[accent]])
            if len(accented) == 1 and letters[at].isalpha():
                x0, y0, x1, y1 = self._text_page.get_charbox(at, loose=True)
                if x0 < (left + right) / 2 < x1 and y0 < bottom < y1 + (y1 - y0) / 4:
                    letters[at], letters[accent] = accented, "\r"  # which takes up no room
                    if accent and raw.FPDFText_IsGenerated(self._handle, accent - 1):
                        letters[accent - 1] = "\r"
                    return

    def _in_one_style(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """Most words are drawn in one piece, and need no look at each letter."""
        if self._drawn_by(start) == self._drawn_by(end - 1):
            yield start, end
            return
        for _, group in groupby(range(start, end), lambda at: (self._style(at), self._base(at))):
            indices = list(group)
            yield indices[0], indices[-1] + 1

    def _base(self, at: int) -> int:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self._handle, at, x, y)
        return round(_turned(x.value, y.value, self._style(at).angle)[1])

    def _drawn_by(self, at: int) -> int:
        pointer = raw.FPDFText_GetTextObject(self._handle, at)
        return ctypes.addressof(pointer.contents) if pointer else 0

    def _style(self, at: int) -> Style:
        if (drawn_by := self._drawn_by(at)) not in self._styles:
            matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(256)
            raw.FPDFText_GetMatrix(self._handle, at, matrix)
            raw.FPDFText_GetFontInfo(self._handle, at, name, len(name), ctypes.c_int())
            font = name.value.decode(errors="replace")
            scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
            size = round(abs(raw.FPDFText_GetFontSize(self._handle, at)) * scale, 1) or 1.0
            angle = round(math.degrees(math.atan2(matrix.b, matrix.a)) / 10) * 10 % 360
            self._styles[drawn_by] = Style(size, angle, font, bool(_BOLD.search(font)), bool(_FIXED_WIDTH.search(font)))
        return self._styles[drawn_by]

    def _level_rules(self) -> list[tuple[float, float, float]]:
        boxes = [path.get_bounds() for path in self._page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1)]
        return sorted(
            (-(low + high) / 2, left, right) for left, low, right, high in boxes if high - low < THICKEST_RULE
        )

    def _unstruck(self, word: Word, start: int) -> Word:
        """In a PDF, struck text is text with a rule drawn through it."""
        low, high = (bisect(self._rules, (word.base - height * word.style.size,)) for height in STRIKE_HEIGHTS)
        rules = [(left, right) for _, left, right in self._rules[low:high] if left < word.right and word.left < right]
        if not rules or word.style.angle:
            return word
        boxes = [self._text_page.get_charbox(at, loose=True) for at in range(start, start + len(word.text))]
        kept = (
            letter
            for letter, (x0, _, x1, _) in zip(word.text, boxes, strict=True)
            if not any(left < (3 * x0 + x1) / 4 and (x0 + 3 * x1) / 4 < right for left, right in rules)
        )
        return word._replace(text="".join(kept))


def _turned(x: float, y: float, angle: int) -> tuple[float, float]:
    """Along the text, and down the page."""
    if not angle:
        return x, -y
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cos + y * sin, x * sin - y * cos


def _lines(words: list[Word]) -> Iterator[list[Word]]:
    line: list[Word] = []
    for word in words:
        if line:
            size = max(word.style.size, line[-1].style.size)
            if abs(word.base - line[-1].base) > 0.7 * size or word.left < line[-1].left - size:
                yield line
                line = []
        line.append(word)
    yield from [line] if line else []


def _described(line: list[Word], top: float) -> dict[str, Any]:
    letters: Counter[float] = Counter()
    for word in line:
        letters[word.style.size] += len(word.text)
    size = max(size for size, count in letters.items() if 4 * count >= max(letters.values()))  # not a drop capital's
    base = next(word.base for word in line if word.style.size == size)
    runs: list[list[Any]] = []  # text, whether bold, shift, font
    near_base = base
    for before, word in zip([line[0], *line], line, strict=False):
        near_base = word.base if word.style.size == size else near_base
        rise, gap = (near_base - word.base) / size, (word.left - before.right) / size
        shift = (rise > RAISED_BY) - (rise < -LOWERED_BY) if word.style.size < SCRIPT_SIZE * size else 0
        is_spaced = gap > SPACE or (word.follows_space and not (shift or (runs and runs[-1][2])))
        space = "\t" if gap > COLUMN_GAP else "\u2003" if gap > QUAD else " " * is_spaced
        look = [word.style.is_bold, shift, word.style.font]
        if runs and runs[-1][1:] == look:
            runs[-1][0] += space + word.text
        else:
            runs += [[space, False, 0, ""]] * bool(runs and space) + [[word.text, *look]]
    worded = [word for word in line if any(map(str.isalnum, word.text))] or line
    return {
        "runs": runs,
        "left": line[0].left,
        "right": line[-1].right,
        "base": base - top,
        "size": size,
        "is_bold": all(word.style.is_bold for word in worded),
        "is_fixed": all(word.style.is_fixed for word in worded),
    }


def main(path: str, first: int, last: int, memory: int) -> None:
    with suppress(ImportError, ValueError, OSError):  # Windows has no such limit, and macOS refuses it
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    try:
        document = pdfium.PdfDocument(path)
    except pdfium.PdfiumError as error:
        sys.exit("password" if error.err_code == raw.FPDF_ERR_PASSWORD else str(error))
    print(json.dumps({"pages": len(document)}))
    for number in range(first, min(last, len(document)) + 1):
        page = document[number - 1]
        print(json.dumps({"number": number, **Page(page).described()}))
        page.close()


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
