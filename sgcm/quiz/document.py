"""A document as a quiz sees it: the sentences worth asking about, and how much each one matters."""

import math
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from sgcm.processing.inputs import Passage, SGCMProcessor
from sgcm.processing.prose import ends_sentence, opens_paragraph, running_text
from sgcm.processing.sentences import Span, squeeze
from sgcm.processing.windows import window_around
from sgcm.processing.words import FIRST_PERSON, content, words
from sgcm.quiz.commands import Reworded

EXCERPT_TOKENS = 130
LEAD_IN_TOKENS = 70
PLAIN_WORDS = 25  # a longer sentence is more often misread
FEWEST_WORDS = 3
FRAGMENT_WORDS = 7  # with fewer, a piece that does not end as a sentence is a label
TOPIC_REACH = 15  # sentences on each side
_SPEECH = re.compile(r"""^["“‘']|[,!?]["”’']|[,:] ["“‘'][A-Z]""")


def excerpt_around(passage: Passage, index: int, tokens: int = EXCERPT_TOKENS) -> Span:
    """A sentence with its neighbours, and more of what comes before it, where its pronouns point."""
    first = max(index - tokens, 0)
    near = passage.part(range(first, index + tokens))
    centre = range(max(index - first - 2, 0), min(index - first + 2, len(near.sentences)))
    window = window_around(near.sizes, centre, max(tokens, sum(near.sizes[centre.start : centre.stop])))
    return near.sentences[window.start].start, near.sentences[window.stop - 1].end


class Document:
    def __init__(self, text: str, processor: SGCMProcessor, about: Sequence[Span] = ()) -> None:
        prose = running_text(text)
        self.original, self._reworded = text, Reworded(prose if squeeze(prose) or "\n" in text.strip() else text)
        self.passage = processor.read(self._reworded.text)
        self.texts = [squeeze(sentence) for sentence in self.passage.sentence_texts]
        self.stems = [content(sentence) for sentence in self.texts]
        self.statements = self._distinct_statements(range(len(self)))
        touched = (range(self.sentence_at(start), self.sentence_at(end - 1) + 1) for start, end in about if len(self))
        self.askable = self._distinct_statements(sorted(set().union(*touched))) if about else self.statements
        self._spread = Counter(stem for stems in self.stems for stem in stems)
        self.paragraph = [0]
        for before, sentence in pairwise(self.passage.sentences):
            self.paragraph.append(self.paragraph[-1] + opens_paragraph(self.passage.text, before.end, sentence.start))

    def __len__(self) -> int:
        return len(self.texts)

    def place(self, at: int) -> Span:
        """A sentence's place in the caller's text."""
        sentence = self.passage.sentences[at]
        return self._reworded.original(sentence.start), self._reworded.original(sentence.end)

    def sentence_at(self, offset: int) -> int:
        """The first sentence that ends after a place in the caller's text, or else the last."""
        return min(bisect_right(range(len(self)), offset, key=lambda at: self.place(at)[1]), len(self) - 1)

    def lead_in(self, at: int) -> range:
        """The sentences before one, where its pronouns point."""
        count = 1 + (sum(self.passage.part(range(max(at - 2, 0), at)).sizes) < LEAD_IN_TOKENS)
        return range(max(at - count, 0), at)

    def joined(self, sentences: Iterable[int]) -> str:
        return " ".join(self.texts[at] for at in sentences)

    def _distinct_statements(self, sentences: Sequence[int]) -> list[int]:
        return sorted({self.texts[at].casefold(): at for at in reversed(sentences) if self._is_statement(at)}.values())

    def _is_statement(self, at: int) -> bool:
        text, count = self.texts[at], len(words(self.texts[at]))
        is_whole = ends_sentence(text) or count >= FRAGMENT_WORDS or len(self) == 1
        is_text = 2 * sum(map(str.isalpha, text)) > len(text)
        return count >= FEWEST_WORDS and is_whole and is_text and not re.search(r"""[?:]["'”’]?$""", text)

    def is_speech(self, at: int) -> bool:
        """The model often mistakes who is meant by I and you."""
        return bool(_SPEECH.search(self.texts[at]) or FIRST_PERSON.search(self.texts[at]))

    def importance(self, at: int) -> float:
        """From 0 to 1. A sentence matters if the text around it goes on about its words, and it is not small talk."""
        around = Counter(stem for stems in self.stems[max(at - TOPIC_REACH, 0) : at + TOPIC_REACH] for stem in stems)
        weight = math.fsum(
            math.log(around[stem]) * math.log(1 + len(self) / self._spread[stem]) for stem in self.stems[at]
        )
        topical = 1 - math.exp(-weight / math.sqrt(len(self.stems[at]) or 1) / 2)
        length = len(words(self.texts[at]))
        return topical * min(length / 8, 1, (PLAIN_WORDS / length) ** 2) * (0.1 if self.is_speech(at) else 1)

    def regions(self, count: int) -> list[list[int]]:
        """At most `count` runs of askable sentences. With enough of them, every paragraph has its own."""
        parts = [list(own) for _, own in groupby(self.askable, self.paragraph.__getitem__)]
        if len(parts) > count:
            parts = [self.askable]
        shares = [1] * len(parts)
        for _ in range(min(count, len(self.askable)) - len(parts)):
            shares[max(range(len(parts)), key=lambda at: len(parts[at]) / shares[at])] += 1
        return [
            part[len(part) * piece // share : len(part) * (piece + 1) // share]
            for part, share in zip(parts, shares, strict=True)
            for piece in range(share)
        ]
