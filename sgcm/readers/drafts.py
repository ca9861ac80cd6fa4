"""Joins what a format's reader found into a Document. What is the same for every format is done here."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from sgcm.readers import marks
from sgcm.readers.blocks import LIST_MARK, Block, Kind, Span, ends_sentence, is_short_line
from sgcm.readers.citations import Citations
from sgcm.readers.document import Document
from sgcm.readers.limits import check_length
from sgcm.readers.marks import BOLD, END_BOLD, LINE_BREAK, PAGE, unmarked
from sgcm.readers.roles import with_roles
from sgcm.readers.scripts import Scripts

LOWEST_LEVEL = 20  # of a heading that only its look shows to be one
TERM_WORDS = 6

_TOKENS = re.compile(f"({PAGE}\\d+{marks.END_PAGE}|[\ufdd0-\ufddf]|\\s+)")
_BOLD_STRETCH = re.compile(f"{BOLD}[^{BOLD}{END_BOLD}]*{END_BOLD}")
_EMPTIED_BRACKETS = re.compile(r"(?<=\S) \([ ,;]*\)(?=[ .,;:]|$)")
_LEADING_MARKS = re.compile(f"(?:{PAGE}\\d+{marks.END_PAGE}|{BOLD}|\\s)*")


@dataclass(frozen=True)
class Draft:
    """A block whose text still holds the marks of `sgcm.readers.marks`."""

    kind: Kind
    text: str
    level: int = 0
    mark: str = ""
    is_header: bool = False  # of a table row
    opens_table: bool = False
    page: int = 0


def table_rows(rows: Iterable[Sequence[str]], has_header: bool) -> Iterator[Draft]:
    """A row reads "first cell: second cell; third cell"."""
    for at, row in enumerate(rows):
        cells = [cell.strip() for cell in row if unmarked(cell).strip()]
        joints = ["", ": ", *["; "] * len(cells)]
        text = "".join(
            (" " if n and ends_sentence(unmarked(cells[n - 1])) else joints[n]) + cell for n, cell in enumerate(cells)
        )
        yield Draft("table row", text, is_header=has_header and not at, opens_table=not at)


def assembled(found: Iterable[Draft], page_unit: Literal["page", "slide"] = "page") -> Document:
    drafts, size, scripts = [], 0, Scripts()
    for draft in found:
        check_length(size := size + len(unmarked(draft.text)))
        drafts += [replace(line, text=scripts.resolved(line.text)) for line in _apart(draft)]
    citations, writer = Citations(draft.text for draft in drafts), _Writer()
    for draft in _with_unstyled_structure([draft for draft in drafts if unmarked(draft.text).strip()]):
        is_verbatim = draft.kind in ("code", "references")
        writer.add(draft, draft.text if is_verbatim else _EMPTIED_BRACKETS.sub("", citations.removed(draft.text)))
    text = "".join(writer.pieces)
    return Document(text, with_roles(text, writer.blocks), tuple(writer.terms(text)), tuple(writer.pages), page_unit)


def _is_bold(text: str) -> bool:
    return BOLD in text and not any(map(str.isalnum, unmarked(_BOLD_STRETCH.sub("", text))))


def _apart(draft: Draft) -> Iterator[Draft]:
    """People type lists, titles and paragraphs with line breaks, too."""
    if draft.kind not in ("paragraph", "list item") or LINE_BREAK not in draft.text:
        yield draft
        return
    groups: list[list[str]] = [[]]
    for line in draft.text.split(LINE_BREAK):
        follows_title = len(groups[-1]) == 1 and _is_bold(groups[-1][0]) and not unmarked(line).lstrip()[:1].islower()
        if not line.strip() or follows_title or LIST_MARK.match(unmarked(line)):
            groups.append([])
        groups[-1] += [line] * bool(line.strip())
    for at, lines in enumerate(filter(None, groups)):
        yield replace(draft, text=" ".join(lines), mark="" if at else draft.mark)


def _with_unstyled_structure(drafts: list[Draft]) -> Iterator[Draft]:
    """Headings and list items that were typed as paragraphs."""
    texts = [" ".join(unmarked(draft.text).split()) for draft in drafts]
    has_headings = any(draft.kind == "heading" for draft in drafts)
    for at, (draft, text) in enumerate(zip(drafts, texts, strict=True)):
        following = texts[at + 1] if at + 1 < len(drafts) else ""
        if draft.kind == "paragraph" and following and is_short_line(text) and not text[0].islower():
            is_listed = LIST_MARK.match(text) and (LIST_MARK.match(following) or LIST_MARK.match(texts[at - 1]))
            heads_text = ends_sentence(following) or drafts[at + 1].kind == "list item"
            if not is_listed and (_is_bold(draft.text) or (heads_text and not has_headings)):
                draft = replace(draft, kind="heading", level=LOWEST_LEVEL)
        if draft.kind in ("paragraph", "list item") and not draft.mark:
            start = _LEADING_MARKS.match(draft.text).end()  # type: ignore[union-attr]
            if mark := LIST_MARK.match(draft.text.replace(END_BOLD, " ", 1), start):
                rest = draft.text[:start] + END_BOLD * (END_BOLD in draft.text[start : mark.end()])
                draft = replace(draft, kind="list item", text=rest + draft.text[mark.end() :], mark=mark[1])
        yield draft


class _Writer:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.blocks: list[Block] = []
        self.pages: list[tuple[int, int]] = []
        self._bold: list[Span] = []
        self._header: Span | None = None
        self._size = 0

    def add(self, draft: Draft, text: str) -> None:
        if not unmarked(text).strip():
            return
        self._write("\n\n" * bool(self._size))
        self._turn_to(draft.page)
        start = self._size
        if draft.kind == "code":
            self._write(unmarked(text.replace(LINE_BREAK, "\n")).strip("\n").rstrip())
        else:
            bold = self._write_marked(text)
            self._bold += bold if draft.kind in ("paragraph", "list item") and not _is_bold(text) else []
        if draft.opens_table or draft.kind != "table row":
            self._header = None
        self.blocks.append(Block(draft.kind, start, self._size, draft.level, self._header, draft.mark))
        if draft.is_header:
            self._header = (start, self._size)

    def terms(self, text: str) -> Iterator[Span]:
        for start, end in self._bold:
            if (term := text[start:end].rstrip(":,;. ")) and len(term.split()) <= TERM_WORDS:
                yield start, start + len(term)

    def _write_marked(self, text: str) -> list[Span]:
        """Write it with single spaces and no marks, and return its bold stretches."""
        bold: list[Span] = []
        first, depth, owes_space, page, was_bold = self._size, 0, False, 0, False
        for token in filter(None, _TOKENS.split(text)):
            if token.isspace() or token == LINE_BREAK:
                owes_space = self._size > first
            elif token[0] == PAGE:
                page = int(token[1:-1])
            elif "\ufdd0" <= token[0] <= "\ufddf":
                depth += (token == BOLD) - (token == END_BOLD)
            else:
                self._write(" " * owes_space)
                self._turn_to(page)
                if depth > 0:
                    bold.append((bold.pop()[0] if was_bold else self._size, self._size + len(token)))
                self._write(token)
                owes_space, was_bold = False, depth > 0
        return bold

    def _write(self, text: str) -> None:
        self.pieces.append(text)
        self._size += len(text)

    def _turn_to(self, page: int) -> None:
        if page and (not self.pages or self.pages[-1][1] != page):
            self.pages.append((self._size, page))
