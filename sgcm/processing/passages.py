"""A text as sentences of tokens, and the model input made of them."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass

from sgcm.processing.sentences import Span


@dataclass(frozen=True, slots=True)
class Sentence:
    start: int
    end: int
    token_ids: list[int]  # markers included


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    sentences: list[Sentence]

    @property
    def sizes(self) -> list[int]:
        return [len(sentence.token_ids) for sentence in self.sentences]

    @property
    def sentence_texts(self) -> list[str]:
        return [self.text[sentence.start : sentence.end] for sentence in self.sentences]

    def part(self, window: range) -> "Passage":
        return Passage(self.text, self.sentences[window.start : window.stop])

    def sentences_at(self, span: Span) -> range:
        """The indices of the sentences that a span touches."""
        first = bisect_right(self.sentences, span[0], key=lambda sentence: sentence.end)
        return range(first, bisect_left(self.sentences, span[1], key=lambda sentence: sentence.start))


@dataclass(frozen=True)
class ModelInput:
    token_ids: list[int]
    salience_labels: list[int] | None = None  # one for each sentence; None leaves them to the model
