"""A document as a quiz reads it: a row of sentences, each with its heading and its terms."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, permutations

from sgcm.processing.sentences import Span, divide, split_sentences, squeeze
from sgcm.processing.words import ARTICLES, content, is_negated, wording, words
from sgcm.readers.blocks import Block
from sgcm.readers.document import Document

LONGEST_SENTENCE, PIECE = 500, 200  # characters: a longer one, as speech has, is divided into pieces of a usual length
STATING_NOTHING = ("heading", "exercise", "references")
LONGEST_HEADING = 200
FEWEST_WORDS = 3
BEFORE_CHARACTERS = 380  # of the sentences before one, where its pronouns point
AFTER_CHARACTERS = 220
MOST_COMPARED = 20  # sentences, so that time does not follow a book's length
_ALIAS = r"\W+(?:or|(?:\w+ ){1,3}(?:called|termed|known as|referred to as))\W+(?:(?:an?|the) )?"


@dataclass(frozen=True, slots=True)
class Line:
    start: int
    end: int
    text: str  # with single spaces
    block: Block


class Outline:
    def __init__(self, document: Document, everything: bool = False) -> None:
        """`everything` takes in tables, captions and notes, where a caller's own answer may stand."""
        self.document, blocks = document, document.prose
        if everything:
            stating = [block for block in document.blocks if block.kind not in STATING_NOTHING]
            blocks = stating or [Block("paragraph", 0, len(document.text))]
        self.lines = [
            Line(start, end, document.wording(start, end), block)
            for block in blocks
            for start, end in _sentences(document.text, block)
        ]

    def __len__(self) -> int:
        return len(self.lines)

    def index_at(self, offset: int) -> int:
        """The first sentence that ends after a place, or else the last."""
        return min(bisect_right(self.lines, offset, key=lambda line: line.end), len(self) - 1)

    @cached_property
    def statements(self) -> list[int]:
        """The sentences that could be asked about. One that is repeated counts once."""
        first: dict[str, int] = {}
        for at, line in enumerate(self.lines):
            if _is_words(line.text) and not line.text.endswith(("?", ":")):
                first.setdefault(line.text.casefold(), at)
        return list(first.values())

    def heading(self, at: int) -> str:
        heading = squeeze(self.document.section_at(self.lines[at].start) or "")
        return heading if len(heading) <= LONGEST_HEADING else ""

    def is_forbidden(self, at: int) -> bool:
        """Whether it stands in a list whose lead-in, or else whose heading, says "don't" or the like."""
        block = self.lines[at].block
        opening = self.document.wording(*block.lead_in) if block.lead_in else self.heading(at)
        return block.kind == "list item" and is_negated(opening)

    def term_spans(self, at: int) -> list[Span]:
        line, terms = self.lines[at], self.document.terms
        near = terms[bisect_left(terms, (line.start,)) : bisect_left(terms, (line.end,))]
        return [(start, end) for start, end in near if end <= line.end and 2 * (end - start) < line.end - line.start]

    def terms(self, at: int) -> list[str]:
        return [squeeze(self.document.text[start:end]).rstrip(",:;") for start, end in self.term_spans(at)]

    def in_running_case(self, term: str, at: int) -> str:
        """Without the capital that opening its sentence gave it, unless the text has that capital elsewhere too."""
        first = term.partition(" ")[0]
        if not (self.lines[at].text.startswith(first) and term[1:].islower() and len(first) > 1):
            return term
        holding = self.holding(next(iter(content(first)), ""))
        is_name = any(f" {first}" in self.lines[other].text for other in holding)
        return term if is_name else term[0].lower() + term[1:]

    def starred(self, at: int) -> str:
        """The sentence with a star on both sides of each term."""
        line = self.lines[at]
        cuts = [line.start, *(edge for span in self.term_spans(at) for edge in span), line.end]
        return squeeze(" * ".join(self.document.wording(start, end) for start, end in pairwise(cuts)))

    def before(self, at: int, count: int = 2) -> list[int]:
        """What leads up to a sentence: the last ones of its section or, in a list, the lead-in and its own item's."""
        line = self.lines[at]
        near = [other for other in range(max(at - count, 0), at) if self._same_section(other, at)]
        if sum(len(self.lines[other].text) for other in near) > BEFORE_CHARACTERS:
            near = near[-1:]
        span = line.block.lead_in
        if span and self.lines[lead_in := self.index_at(span[1] - 1)].start < span[1]:
            return [lead_in, *(other for other in near if self.lines[other].block is line.block)]
        return near

    def after(self, at: int, count: int = 1) -> list[int]:
        """The next sentence, which may correct this one, and further ones while they are short."""
        near = [other for other in range(at + 1, min(at + 1 + count, len(self))) if self._same_section(at, other)]
        return [
            other for other in near if other == at + 1 or self.lines[other].end - self.lines[at].end < AFTER_CHARACTERS
        ]

    def around(self, at: int, before: int = 2, after: int = 1) -> list[int]:
        return [*self.before(at, before), at, *self.after(at, after)]

    def joined(self, lines: Iterable[int]) -> str:
        return " ".join(self.lines[at].text for at in lines)

    def _same_section(self, first: int, second: int) -> bool:
        return self.heading(first) == self.heading(second)

    @cached_property
    def _lines_of_word(self) -> dict[str, list[int]]:
        lines = defaultdict(list)
        for at, line in enumerate(self.lines):
            for stem in content(line.text):
                lines[stem].append(at)
        return lines

    def holding(self, stem: str) -> list[int]:
        """The sentences that hold a word."""
        return self._lines_of_word.get(stem, [])

    def mentioning(self, phrase: str) -> set[int]:
        """The sentences that hold all its words."""
        lines = sorted(map(self.holding, content(phrase)), key=len)
        return set(lines[0]).intersection(*lines[1:]) if lines else set()

    def mentions(self, phrase: str) -> bool:
        return bool(self.mentioning(phrase))

    def equates(self, first: str, second: str) -> bool:
        """Whether a sentence joins the two by "or" or "also called", as it would two names of one thing."""
        both = sorted(self.mentioning(first) & self.mentioning(second))[:MOST_COMPARED]
        names = [
            r"\W+".join(re.escape(word) for word in words(text) if word not in ARTICLES) for text in (first, second)
        ]
        patterns = [rf"(?i)\b{one}s?{_ALIAS}{other}" for one, other in permutations(names)]
        return any(re.search(pattern, self.lines[at].text) for at in both for pattern in patterns)

    @cached_property
    def term_wordings(self) -> set[frozenset[str]]:
        return {wording(term) for at in range(len(self)) for term in self.terms(at)}


def _is_words(text: str) -> bool:
    """Some scripts put no spaces between words, and write vowels as marks."""
    is_long = text.count(" ") >= FEWEST_WORDS - 1 or (not text.isascii() and len(text) > 2 * FEWEST_WORDS)
    return is_long and 2 * sum(unicodedata.category(char)[0] in "LM" for char in text) > len(text)


def _sentences(text: str, block: Block) -> Iterator[Span]:
    for start, end in split_sentences(text[block.start : block.end]):
        span = block.start + start, block.start + end
        size = len(re.sub(r"\s+", " ", text[slice(*span)]))
        yield from [span] if size <= LONGEST_SENTENCE else divide(text, span, parts=size // PIECE + 1)
