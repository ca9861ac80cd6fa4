"""A typed stretch of a document's text."""

import re
from dataclasses import dataclass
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
PROSE: tuple[Kind, ...] = ("paragraph", "list item")
BULLETS = "-*+•◦▪▫‣●○■□➢➤►✓✔·–"
LIST_MARK = re.compile(
    rf"\s*([{BULLETS}]|Section \d+\.|\(?(?:\d{{1,2}}(?:\.\d{{1,2}})*|[a-z]|[ivx]{{2,4}})[.)]|\(?[A-Z]\)|\[\d{{1,3}}\])\s+"
)

_SENTENCE_END = re.compile(r"""[.!?…:](?:["'”’“»«)\]*_¹²³⁰⁴-⁹]|\[\d+\])*$""")


@dataclass(frozen=True)
class Block:
    kind: Kind
    start: int
    end: int
    level: int = 0  # of a heading: 1 is the highest. Of a list item: greater in a nested list
    lead_in: Span | None = None  # the words that introduce a list item's list, or a table row's header
    mark: str = ""  # a list item's bullet, number or letter, which stands outside the block


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-16:]))
