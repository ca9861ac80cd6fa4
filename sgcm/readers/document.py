"""What every reader returns: one text, and typed blocks over it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property
from typing import Any, Literal

from sgcm.readers.blocks import PROSE, Block, Kind, Span
from sgcm.readers.plain import find_blocks
from sgcm.readers.roles import bare_title, section_end, with_roles
from sgcm.readers.wording import blanked, find_citations, find_marks, find_page_breaks, find_terms

__all__ = ["Block", "Document", "Kind", "Span"]

SECTIONS_LISTED = 20

_SENTENCE = re.compile(r" [a-z]{1,30} [^\s|]{1,30}[.!](?!\S)")


@dataclass(frozen=True)
class Document:
    """Blocks are in the text's order and do not overlap. No sentence runs from one into the next."""

    text: str
    blocks: tuple[Block, ...]
    terms: tuple[Span, ...] = ()  # words in bold
    page_starts: tuple[tuple[int, int], ...] = ()  # offset and number, counted from 1
    page_unit: Literal["page", "slide"] = "page"
    asides: tuple[Span, ...] = ()  # the markup, citations and page furniture within a string's sentences
    first_section: str | None = None  # of a part: the heading under which it begins

    @classmethod
    def from_text(cls, text: str) -> "Document":
        """The text stays as it is, so offsets are the caller's."""
        breaks = list(find_page_breaks(text))
        joined = blanked(text, breaks)
        asides = tuple(sorted([*breaks, *find_citations(text), *find_marks(text)]))
        return cls(text, with_roles(joined, find_blocks(joined)), find_terms(text), asides=asides)

    @classmethod
    def from_blocks(cls, blocks: Iterable[tuple[Kind, str]]) -> "Document":
        """Join blocks in which `**` stands on both sides of each term. A list follows its lead-in."""
        text, made, terms, lead_in = "", list[Block](), [], None
        for kind, marked in blocks:
            text += "\n\n" * bool(text)
            start = len(text)
            for at, piece in enumerate(marked.split("**")):
                terms += [(len(text), len(text) + len(piece))] * (at % 2)
                text += piece
            made.append(Block(kind, start, len(text), int(kind == "heading"), lead_in if kind == "list item" else None))
            if kind != "list item":
                lead_in = (start, len(text)) if kind == "paragraph" and text.endswith(":") else None
        return cls(text, tuple(made), tuple(terms))

    @cached_property
    def _headings(self) -> list[Block]:
        return [block for block in self.blocks if block.kind == "heading"]

    @cached_property
    def prose(self) -> list[Block]:
        """The blocks to ask about: paragraphs, list items, and the table rows that hold a sentence."""
        return [
            block
            for block in self.blocks
            if block.kind in PROSE
            or (block.kind == "table row" and _SENTENCE.search(self.text, block.start, block.end))
        ]

    def is_prose_at(self, offset: int) -> bool:
        count = bisect_right(self.prose, offset, key=lambda block: block.start)
        return bool(count) and offset < self.prose[count - 1].end

    def wording(self, start: int, end: int) -> str:
        """A stretch of the text as it would be read out: without asides, and with single spaces."""
        pieces, first = [], max(bisect_left(self.asides, (start,)) - 1, 0)
        for aside_start, aside_end in self.asides[first : bisect_left(self.asides, (end,))]:
            pieces.append(self.text[start:aside_start])
            start = max(start, aside_end)
        return " ".join("".join([*pieces, self.text[start:end]]).split())

    def section_at(self, offset: int) -> str | None:
        """The last heading before a place. A slide's title holds for that slide alone."""
        count = bisect_right(self._headings, offset, key=lambda block: block.start)
        if not count:
            return self.first_section
        heading = self._headings[count - 1]
        if self.page_unit == "slide" and self._page_at(heading.start) != self._page_at(offset):
            return None
        return self.text[heading.start : heading.end]

    def place_of(self, offset: int) -> dict[str, Any]:
        """`section`, and `page` or `slide`, as far as they are known."""
        place = {"section": self.section_at(offset), self.page_unit: self._page_at(offset)}
        return {key: value for key, value in place.items() if value}

    def _page_at(self, offset: int) -> int:
        count = bisect_right(self.page_starts, offset, key=lambda page: page[0])
        return self.page_starts[count - 1][1] if count else 0

    def section(self, name: str) -> "Document":
        """The part under one heading, with its subsections. The name may be the heading's number, or a part of it."""
        titles = {
            at: " ".join(self.text[block.start : block.end].split())
            for at, block in enumerate(self.blocks)
            if block.kind == "heading"
        }
        if not titles:
            raise ValueError("No headings were found in it, so it has no sections.")
        found = _matching(name, titles)
        if not found:
            near = get_close_matches(name, titles.values()) or list(dict.fromkeys(titles.values()))[:SECTIONS_LISTED]
            raise ValueError(f"There is no section {name!r}. Its sections include: {'; '.join(near)}.")
        end = max(section_end(self.blocks, found[0]), found[0] + 1)
        for at in found[1:]:  # slides repeat a title to go on
            if at > end:
                listed = "; ".join(self._placed(titles[at], self.blocks[at].start) for at in found[:SECTIONS_LISTED])
                raise ValueError(f"{len(found)} sections match {name!r}: {listed}. Name one in full, or give pages.")
            end = section_end(self.blocks, at) if at == end else end
        return self._part(found[0], end)

    def pages(self, first: int, last: int) -> "Document":
        """The blocks that touch these pages, each of them whole."""
        inside = [
            at
            for at, block in enumerate(self.blocks)
            if self._page_at(block.start) <= last and self._page_at(block.end - 1) >= first
        ]
        if not inside:
            raise ValueError(f"There is no text on {self.page_unit}s {first} to {last}.")
        return self._part(inside[0], inside[-1] + 1)

    def _placed(self, title: str, offset: int) -> str:
        page = self._page_at(offset)
        return f"{title} ({self.page_unit} {page})" if page else title

    def _part(self, first: int, stop: int) -> "Document":
        start, end = self.blocks[first].start, self.blocks[stop - 1].end

        def moved(span: Span | None) -> Span | None:
            return (span[0] - start, span[1] - start) if span and start <= span[0] and span[1] <= end else None

        blocks = [
            replace(block, start=block.start - start, end=block.end - start, lead_in=moved(block.lead_in))
            for block in self.blocks[first:stop]
        ]
        pages = tuple((max(offset - start, 0), number) for offset, number in self.page_starts if offset < end)
        terms = tuple(filter(None, map(moved, self.terms)))
        asides = tuple(filter(None, map(moved, self.asides)))
        return Document(
            self.text[start:end], tuple(blocks), terms, pages, self.page_unit, asides, self.section_at(start)
        )


def _matching(name: str, titles: dict[int, str]) -> list[int]:
    """By the strictest comparison that finds any."""
    wanted = " ".join(name.casefold().split())
    for matches in (
        lambda title: wanted == title.casefold(),
        lambda title: wanted == bare_title(title),
        lambda title: title.casefold().startswith((f"{wanted} ", f"{wanted}. ", f"{wanted}: ")),
        lambda title: wanted in title.casefold(),
    ):
        if found := [at for at, title in titles.items() if matches(title)]:
            return found
    return []
