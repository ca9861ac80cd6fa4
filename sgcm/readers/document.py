"""What every reader returns: one text, and typed blocks over it."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

Span = tuple[int, int]
Kind = Literal[
    "heading",
    "paragraph",
    "list item",
    "table row",
    "caption",
    "code",
    "note",
    "exercise",
    "references",
    "front matter",
]


@dataclass(frozen=True)
class Block:
    kind: Kind
    start: int
    end: int
    level: int = 0  # of a heading: 1 is the highest
    lead_in: Span | None = None  # the words that introduce a list item's list, or a table row's header


@dataclass(frozen=True)
class Document:
    """Blocks are in the text's order and do not overlap. No sentence runs from one into the next."""

    text: str
    blocks: tuple[Block, ...]
    terms: tuple[Span, ...] = ()  # words in bold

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

    def section_at(self, offset: int) -> str | None:
        """The last heading before a place."""
        count = bisect_right(self._headings, offset, key=lambda block: block.start)
        return self.text[self._headings[count - 1].start : self._headings[count - 1].end] if count else None
