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
HEADING_WORDS = 12
LABEL_WORDS = 4
LIST_MARK = re.compile(
    r"\s*([-*+•◦▪▫‣●○■□➢➤►✓✔·–]|Section \d+\.|\(?(?:\d{1,2}(?:\.\d{1,2})*|[a-z]|[ivx]{2,4})[.)]|\(?[A-Z]\)|\[\d{1,3}\])"
    r"\s+"
)
CAPTION = re.compile(
    r"(?i:fig(?:ure|\.)|table|abb(?:ildung|\.)|tabelle|listing)\s+[A-Z]?\d+(?:[.-]\d+)?(?::|\.?\s+[-–—|]|\.\s|\s+[A-Z])"
    r"|(?i:(?:photo|image|picture)(?: credits?| sources?)?:)"
)

_PAGE = r"(?:page|p\.|seite)?\s*\d{1,4}(?:\s*(?:of|von|/)\s*\d{1,4})?"
_ORNAMENT = r"[\s|·~=\[\]()]*"  # and no sign that gives a number its meaning, as in $20, 50% and -5
_PAGE_NUMBER = re.compile(rf"{_ORNAMENT}{_PAGE}{_ORNAMENT}|([-–—•*]+)\s*{_PAGE}\s*\1", re.IGNORECASE)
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
    return bool(_SENTENCE_END.search(text[-16:])) and not text.endswith(("e.g.", "i.e.", " cf.", " vs."))


def is_short_line(text: str) -> bool:
    """Short enough for a heading, and no sentence."""
    if not 0 < len(text) < 200 or ends_sentence(text) or text[-1] in ",;":
        return False
    return len(text.split()) <= HEADING_WORDS and not re.search(r"[a-z]{3}[.!?] |://", text)


def is_label(text: str) -> bool:
    """As the words in a diagram are."""
    return len(text.split()) <= LABEL_WORDS and not text.rstrip().endswith((".", ":"))


def is_bare_number(text: str) -> bool:
    """Alone in a line within a sentence, it is a word that was wrapped."""
    return bool(re.fullmatch(r"\(?\d+(?:/\d+)?\)?", text))


def is_page_number(text: str) -> bool:
    return len(text) < 30 and bool(_PAGE_NUMBER.fullmatch(text))
