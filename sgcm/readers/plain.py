"""Finds the blocks of plain text from its layout. The text itself stays as it is."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from sgcm.readers.blocks import CAPTION, LIST_MARK, Block, ends_sentence, is_bare_number, is_page_number, is_short_line

HEADINGS_IN_A_ROW = 3  # more short lines than this are notes or verse
STATEMENT_WORDS = 5  # two lines of this length in a row are notes, too
FULL_LINE = 0.8  # of the longest line nearby: a line that reaches it was wrapped
LINES_NEARBY = 3
WIDEST_WRAP = 200  # characters

_LINE = re.compile(r"([^\r\n\f\u2029]*)(\r\n|[\r\n\f\u2029]|\Z)")
_HASHES = re.compile(r"(#{1,6})\s+")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_CAPITAL_MARK = re.compile(r"([A-H]\.)\s+")
_NUMBERING = re.compile(r"\d{1,2}((?:\.\d{1,2})*)\.?\s")
_NO_WORDS = re.compile(r"[\W_]+|(?:https?://|www\.)\S+|!\[[^\[\]]*\]\([^()]*\)")
_STANDS_ALONE = re.compile(rf"©|(?i:copyright)\s+(?:©|\(c\)|\d{{4}})|{CAPTION.pattern}")


class Line(NamedTuple):
    text: str  # without the white space around it
    start: int
    indent: int
    follows_gap: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def find_blocks(text: str) -> list[Block]:
    layout = _Layout(list(lines_of(text)))
    blocks = layout.blocks()
    if not blocks and len(layout.lines) == 1:
        return [Block("paragraph", layout.lines[0].start, layout.lines[0].end)]
    return list(_with_doubtful_headings_settled(text, blocks))


def lines_of(text: str) -> Iterator[Line]:
    follows_gap = True
    for found in _LINE.finditer(text):
        if bare := found[1].strip():
            indent = len(found[1]) - len(found[1].lstrip())
            yield Line(bare, found.start() + indent, indent, follows_gap)
        follows_gap = not bare or found[2] == "\u2029"


def _with_doubtful_headings_settled(text: str, blocks: list[Block]) -> Iterator[Block]:
    """A short line, marked with level 0 so far, is a heading only if it heads something."""
    for is_doubtful, group in groupby(blocks, lambda block: block.kind == "heading" and not block.level):
        run = list(group)
        lines = [text[block.start : block.end] for block in run]
        statements = sum(_is_statement(line) for line in lines)
        for block, line in zip(run, lines, strict=True):
            if not is_doubtful:
                yield block
            elif run[-1] is blocks[-1] or len(run) > HEADINGS_IN_A_ROW or (statements > 1 and _is_statement(line)):
                is_title = block is run[0] and len(run) > 1 and len(line.split()) < 4
                yield replace(block, level=1) if is_title else replace(block, kind="paragraph")
            else:
                numbering = _NUMBERING.match(line)
                yield replace(block, level=1 + (numbering[1].count(".") if numbering else 0))


def _is_statement(line: str) -> bool:
    """Neither numbered nor capitalized as titles are."""
    words = line.split()
    is_title = _NUMBERING.match(line) or 2 * sum(word[0].isupper() for word in words) > len(words)
    return len(words) >= STATEMENT_WORDS and not is_title


class _Layout:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self._fences = [at for at, line in enumerate(lines) if line.text.startswith("```")]

    def blocks(self) -> list[Block]:
        blocks: list[Block] = []
        closing = dict(zip(self._fences[::2], self._fences[1::2], strict=False))
        at, is_open = 0, False  # whether the last block can go on in this line
        while at < len(self.lines):
            line = self.lines[at]
            is_open = is_open and not line.follows_gap
            if at in closing:
                blocks.append(Block("code", line.start, self.lines[closing[at]].end))
                at, is_open = closing[at] + 1, False
                continue
            within_sentence = is_open and not ends_sentence(self.lines[at - 1].text)
            if self._is_furniture(line.text, within_sentence):
                is_open = False
            elif block := self._opened(at, within_sentence, blocks[-1] if blocks else None):
                blocks.append(block)
                is_open = block.kind in ("paragraph", "list item") and self._goes_on(at, block)
            else:
                start = blocks.pop() if is_open else Block("paragraph", line.start, line.end)
                blocks.append(replace(start, end=line.end))
                is_open = self._goes_on(at, start)
            at += 1
        return blocks

    def _opened(self, at: int, within_sentence: bool, last: Block | None) -> Block | None:
        """The block that this line opens, unless it is just a line of a paragraph."""
        line, following = self.lines[at], self._following(at)
        if hashes := _HASHES.match(line.text):
            title = line.text[hashes.end() :]
            title = title.rstrip("# ") if title.rstrip("#").endswith(" ") and title.strip("# ") else title
            return Block("heading", line.start + hashes.end(), line.start + hashes.end() + len(title), len(hashes[1]))
        if self._is_row(line.text):
            is_in_table = last and last.kind == "table row" and not line.follows_gap
            header = last.lead_in or (last.start, last.end) if last and is_in_table else None
            return Block("table row", line.start, line.end, lead_in=header)
        if not within_sentence and _UNDERLINE.fullmatch(following) and is_short_line(line.text):
            return Block("heading", line.start, line.end, 1 + following.startswith("-"))
        if mark := self._list_mark(at, within_sentence, last):
            if self._is_numbered_heading(at, mark, last):
                return Block("heading", line.start, line.end)
            return Block("list item", line.start + mark.end(), line.end, line.indent, mark=mark[1])
        if within_sentence:
            return None
        if _STANDS_ALONE.match(line.text):
            return Block("paragraph", line.start, line.end)
        if is_short_line(line.text) and not self._runs_on(at):
            return Block("heading", line.start, line.end)
        return None

    def _following(self, at: int) -> str:
        """The next line, if no blank one comes first."""
        return self.lines[at + 1].text if at + 1 < len(self.lines) and not self.lines[at + 1].follows_gap else ""

    def _goes_on(self, at: int, block: Block) -> bool:
        line = self.lines[at].text
        if ends_sentence(line):
            is_alone = _STANDS_ALONE.match(line) or len(line) > WIDEST_WRAP
            is_indented = bool(self._following(at)) and self.lines[at + 1].indent > self.lines[at].indent
            return not is_alone and (self._is_wrapped(at) or (is_indented and block.kind == "list item"))
        return self._runs_on(at) or (block.kind == "paragraph" and not _STANDS_ALONE.match(line))

    def _runs_on(self, at: int) -> bool:
        following = self._following(at)
        if not following or LIST_MARK.match(following):
            return False
        is_entry = self.lines[at].text[-1].isdigit() and following[-1].isdigit()  # as in a table of contents
        return following[0].islower() or (self._is_wrapped(at) and not is_entry)

    def _is_wrapped(self, at: int) -> bool:
        """Whether the next line's first word would not have fitted."""
        nearby = self.lines[max(at - LINES_NEARBY, 0) : at + LINES_NEARBY + 1]
        width = max(len(line.text) for line in nearby)
        unended = [line.text for line in nearby if not ends_sentence(line.text)]
        are_notes = len(unended) == len(nearby) or sum(map(_is_statement, unended)) > 1
        is_narrow = width < 50 and are_notes and not any(line.text[0].islower() for line in nearby)
        needed = len(self.lines[at].text) + 1 + len(self._following(at).partition(" ")[0])
        return needed > FULL_LINE * width and not is_narrow

    def _list_mark(self, at: int, within_sentence: bool, last: Block | None) -> re.Match[str] | None:
        line, following = self.lines[at].text, self.lines[at + 1].text if at + 1 < len(self.lines) else ""
        is_in_list = last is not None and last.kind == "list item"
        if mark := _CAPITAL_MARK.match(line):  # alone, it is somebody's initial
            is_next = last is not None and last.mark == f"{chr(ord(line[0]) - 1)}."
            return mark if is_next or (line[0] == "A" and following.startswith("B. ")) else None
        mark = LIST_MARK.match(line)
        # Within a sentence, a number with a full stop is more likely the sentence's end, and a dash a dash.
        is_doubtful = mark and within_sentence and (mark[1][0].isalnum() or mark[1][0] in "(–[")
        return None if is_doubtful and not (is_in_list or LIST_MARK.match(following)) else mark

    def _is_numbered_heading(self, at: int, mark: re.Match[str], last: Block | None) -> bool:
        """As "2. Methods" is, when a paragraph follows it and no list comes before."""
        following = self.lines[at + 1].text if at + 1 < len(self.lines) else ""
        is_alone = following and not LIST_MARK.match(following) and not (last and last.kind == "list item")
        is_title = mark[1][0].isdigit() and is_short_line(self.lines[at].text)
        return bool(is_alone and is_title and not self._runs_on(at))

    @staticmethod
    def _is_row(line: str) -> bool:
        return (line[0] == line[-1] == "|") or (line.count("\t") > 1 and not ends_sentence(line))

    @staticmethod
    def _is_furniture(line: str, within_sentence: bool) -> bool:
        if is_page_number(line):
            return not (within_sentence and is_bare_number(line))
        return bool(_NO_WORDS.fullmatch(line)) and not (within_sentence and line[0].isalpha())
