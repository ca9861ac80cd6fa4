"""SGCM's input format.

    <s>question TYPE</s> ANSWER</s><mask> Sentence one.<mask> Sentence<unk> two<unk>.</s>
    <s>answer TYPE</s></s><mask> Before.<mask><unk> The sentence to propose an answer for.<unk><mask> After.</s>

`<mask>` opens each sentence, and `<unk>` stands on both sides of the answer where its place is known. Text is
tokenised with special tokens off, so nothing that a user writes can turn into a marker.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from typing import Any

import torch
from transformers import BatchEncoding

from sgcm.configuration import SGCMConfig
from sgcm.processing.question_types import FACTUAL, nearest_trained_type
from sgcm.processing.sentences import Span, divide, split_sentences, squeeze

MARKER_ROOM = 24  # tokens kept for the markers, and for the word pieces that marking splits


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


def pad_rows(rows: Sequence[Sequence[int]], value: int) -> torch.Tensor:
    width = max(map(len, rows))
    return torch.tensor([[*row, *[value] * (width - len(row))] for row in rows], dtype=torch.long)


class SGCMProcessor:
    """Builds token ids in the format that a checkpoint's config records."""

    def __init__(self, tokenizer: Any, config: SGCMConfig) -> None:
        least = config.max_sentence_tokens + 2 * MARKER_ROOM
        if not least <= config.max_input_tokens <= config.max_position_embeddings:
            raise ValueError(f"max_input_tokens must lie between {least} and {config.max_position_embeddings}.")
        self.tokenizer = tokenizer
        self.config = config
        self._opener = [config.sentence_token_id] if config.use_salience else []

    def read(self, text: str) -> Passage:
        """Split a text into sentences, none of them longer than the format allows."""
        return Passage(text, self._sentences(text, split_sentences(text)))

    def _sentences(self, text: str, spans: list[Span]) -> list[Sentence]:
        limit = self.config.max_sentence_tokens
        sentences = []
        for span, ids in zip(spans, self.tokenize(text[start:end] for start, end in spans), strict=True):
            if len(ids) <= limit or span[1] - span[0] == 1:
                sentences.append(Sentence(*span, self._opener + ids))
            else:
                sentences += self._sentences(text, divide(text, span, parts=len(ids) * 4 // (limit * 3) + 1))
        return sentences

    def mark_answer(self, passage: Passage, span: Span) -> Passage:
        """Return the passage with markers around the answer."""
        marker = self.config.answer_token_id
        if marker is None:
            return passage
        sentences = list(passage.sentences)
        touched = passage.sentences_at(span)
        for index in {touched[0], touched[-1]}:
            sentence = sentences[index]
            cuts = [sentence.start, *(at for at in span if sentence.start <= at <= sentence.end), sentence.end]
            ids = list(self._opener)
            for number, (start, end) in enumerate(pairwise(cuts)):
                spaced = start == sentence.start or any(char.isspace() for char in passage.text[start - 1 : start + 1])
                ids += [marker] * (number > 0) + self.tokenize([passage.text[start:end]], " " * spaced)[0]
            sentences[index] = replace(sentence, token_ids=ids)
        return Passage(passage.text, sentences)

    def header(self, answer: str, question_type: str | None) -> list[int]:
        """The tokens in front of the passage."""
        type_word = nearest_trained_type(question_type, self.config.question_types)
        task, answer_ids = self.tokenize([f"{self.config.task_prefix} {type_word or ''}", answer])
        beside_one_sentence = self.config.max_input_tokens - self.config.max_sentence_tokens - len(task) - MARKER_ROOM
        if len(answer_ids) > (limit := min(self.config.max_answer_tokens, beside_one_sentence)):
            raise ValueError(
                f"The answer has {len(answer_ids)} tokens, and the limit is {limit}. "
                "Shorten it, or check that answer and context are not swapped."
            )
        end = self.tokenizer.eos_token_id
        return [self.tokenizer.bos_token_id, *task, end, *answer_ids, end]

    def proposal(self, passage: Passage, index: int, question_type: str | None) -> tuple[list[int], list[int]]:
        """The input that asks for an answer in a sentence or, with no type, for a type; and its salience labels."""
        reach = question_type != FACTUAL  # a cause or an outcome may stand next to its event
        near = passage.part(range(max(index - reach, 0), index + reach + 1))
        own = passage.sentences[index]
        labels = [int(sentence is own) for sentence in near.sentences]
        [task], end = (
            self.tokenize([f"{self.config.proposal_prefix} {question_type or ''}"]),
            self.tokenizer.eos_token_id,
        )
        marked = self.mark_answer(near, (own.start, own.end))
        return self.join([self.tokenizer.bos_token_id, *task, end, end], marked.sentences), labels

    def room(self, header: list[int]) -> int:
        """How many passage tokens fit after a header."""
        return self.config.max_input_tokens - len(header) - 1

    def join(self, header: list[int], sentences: Iterable[Sentence]) -> list[int]:
        body = chain.from_iterable(sentence.token_ids for sentence in sentences)
        return [*header, *body, self.tokenizer.eos_token_id]

    def target(self, question: str, prefix: str = "") -> list[int]:
        return [self.tokenizer.bos_token_id, *self.tokenize([question], prefix)[0], self.tokenizer.eos_token_id]

    def questions(self, sequences: Iterable[Sequence[int]]) -> list[str]:
        decode = self.tokenizer.decode
        return [
            squeeze(decode(list(ids), skip_special_tokens=True, clean_up_tokenization_spaces=False))
            for ids in sequences
        ]

    def batch(self, inputs: Sequence[list[int]]) -> BatchEncoding:
        input_ids = pad_rows(inputs, self.tokenizer.pad_token_id)
        return BatchEncoding(
            {"input_ids": input_ids, "attention_mask": input_ids.ne(self.tokenizer.pad_token_id).long()}
        )

    def tokenize(self, texts: Iterable[str], prefix: str = " ") -> list[list[int]]:
        spaced = [words and prefix + words for words in map(squeeze, texts)]
        if not spaced:
            return []
        return self.tokenizer(
            spaced, add_special_tokens=False, split_special_tokens=True, return_attention_mask=False, verbose=False
        )["input_ids"]
