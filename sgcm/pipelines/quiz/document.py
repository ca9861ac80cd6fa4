"""A document as a quiz sees it: the sentences worth asking about, and how much each one matters."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from sgcm.processing.inputs import Passage, SGCMProcessor
from sgcm.processing.prose import ends_sentence, opens_paragraph, running_text
from sgcm.processing.sentences import Span, squeeze
from sgcm.processing.windows import window_around
from sgcm.processing.words import content, words

EXCERPT_TOKENS = 130
FEWEST_WORDS = 3
FRAGMENT_WORDS = 8  # with fewer, a piece that does not end as a sentence is a label
TOPIC_REACH = 15  # sentences on each side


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
        self.original, self.passage = text, processor.read(prose if squeeze(prose) or "\n" in text.strip() else text)
        self.texts = [squeeze(sentence) for sentence in self.passage.sentence_texts]
        self.stems = [content(sentence) for sentence in self.texts]
        wanted = sorted({at for span in about for at in self.passage.sentences_at(span)}) if about else range(len(self))
        first_places = {self.texts[at].casefold(): at for at in reversed(wanted) if self._is_statement(at)}
        self.askable = sorted(first_places.values())
        self._spread = Counter(stem for stems in self.stems for stem in stems)
        self.paragraph = [0]
        for before, sentence in pairwise(self.passage.sentences):
            self.paragraph.append(self.paragraph[-1] + opens_paragraph(self.passage.text, before.end, sentence.start))

    def __len__(self) -> int:
        return len(self.texts)

    def _is_statement(self, at: int) -> bool:
        text, count = self.texts[at], len(words(self.texts[at]))
        is_whole = ends_sentence(text) or count >= FRAGMENT_WORDS or len(self) == 1
        is_text = 2 * sum(map(str.isalpha, text)) > len(text)
        return count >= FEWEST_WORDS and is_whole and is_text and not re.search(r"""[?:]["'”’]?$""", text)

    def importance(self, at: int) -> float:
        """From 0 to 1. A sentence matters if the text around it goes on about its words, and it is not small talk."""
        around = Counter(stem for stems in self.stems[max(at - TOPIC_REACH, 0) : at + TOPIC_REACH] for stem in stems)
        weight = sum(math.log(around[stem]) * math.log(1 + len(self) / self._spread[stem]) for stem in self.stems[at])
        topical = 1 - math.exp(-weight / math.sqrt(len(self.stems[at]) or 1) / 2)
        is_speech = bool(re.search(r"""["“”]""", self.texts[at]))
        return topical * min(len(self.stems[at]) / 5, 1) * (0.5 if is_speech else 1)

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
