"""SGCM's input format.

    <s>question TYPE</s> ANSWER</s><mask> Sentence one.<mask> Sentence<unk> two<unk>.</s>
    <s>answer TYPE</s></s><mask> Before.<mask><unk> The sentence to propose an answer for.<unk><mask> After.</s>

`<mask>` opens each sentence, and `<unk>` stands on both sides of the answer where its place is known. Text is
tokenised with special tokens off, so nothing that a user writes can turn into a marker.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

import torch
from transformers import AutoTokenizer, BatchEncoding, ProcessorMixin
from transformers.utils import CONFIG_NAME

from sgcm.checkpoints import locate_generator
from sgcm.configuration import SGCMConfig
from sgcm.downloads import location_options
from sgcm.processing.passages import ModelInput, Passage, Sentence
from sgcm.processing.question_types import FACTUAL, nearest_trained_type
from sgcm.processing.reading import Reading, centre_of, without_other_occurrences
from sgcm.processing.requests import Context, Request, to_request
from sgcm.processing.sentences import Span, divide, split_sentences, squeeze
from sgcm.processing.windows import window_around

IGNORED = -100  # as a label
MARKER_ROOM = 24  # tokens kept for the markers, and for the word pieces that marking splits


def pad_rows(rows: Sequence[Sequence[int]], value: int) -> torch.Tensor:
    width = max(map(len, rows))
    return torch.tensor([[*row, *[value] * (width - len(row))] for row in rows], dtype=torch.long)


def label_rows(inputs: Sequence[ModelInput], opener: int) -> torch.Tensor | None:
    """The inputs' salience labels as one tensor, or None if all are left to the model."""
    if not any(one.salience_labels for one in inputs):
        return None
    return pad_rows([one.salience_labels or [IGNORED] * one.token_ids.count(opener) for one in inputs], IGNORED)


class SGCMProcessor(ProcessorMixin):
    """Builds token ids in the format that a checkpoint's config records."""

    def __init__(self, tokenizer: Any, config: SGCMConfig) -> None:
        least = config.max_sentence_tokens + 2 * MARKER_ROOM
        if not least <= config.max_input_tokens <= config.max_position_embeddings:
            raise ValueError(f"max_input_tokens must lie between {least} and {config.max_position_embeddings}.")
        super().__init__(tokenizer)
        self.config = config
        self._opener = [config.sentence_token_id] if config.use_salience else []

    @classmethod
    def from_pretrained(
        cls, pretrained_model_name_or_path: Any, config: SGCMConfig | None = None, **kwargs: Any
    ) -> "SGCMProcessor":
        """From a checkpoint's tokenizer and config: a folder, a Hub id or a shipped name."""
        name = locate_generator(pretrained_model_name_or_path)
        location = location_options(kwargs)
        config = config or SGCMConfig.from_pretrained(name, **location)
        return cls(AutoTokenizer.from_pretrained(name, config=config, trust_remote_code=False, **location), config)

    def save_pretrained(self, save_directory: Any, **kwargs: Any) -> None:
        """The format is part of the model's config, so a config that is there already stays."""
        if not Path(save_directory, CONFIG_NAME).exists():
            self.config.save_pretrained(save_directory, **kwargs)
        self.tokenizer.save_pretrained(save_directory, **kwargs)

    def to_dict(self) -> dict[str, Any]:
        return {"processor_class": type(self).__name__}

    def __call__(
        self,
        context: Context | Sequence[Context],
        answer: str | Sequence[str],
        question_type: str | Sequence[str | None] | None = None,
        answer_start: int | Sequence[int | None] | None = None,
        salient: Sequence[Any] | None = None,
        return_tensors: str | None = None,
    ) -> BatchEncoding:
        """Build the arguments of the model's `forward` and `generate`. A batch is padded.

        The arguments mean what they do in the pipeline. For a batch, pass lists; a single value holds for all rows.
        Of a passage that is too long, the window around `salient` or the answer is kept or, for a paraphrase, the
        one around the sentence that shares most words with it. `prepare` tells which sentences those are.
        """
        given = {"context": context, "answer": answer, "question_type": question_type, "answer_start": answer_start}
        is_batch = any(isinstance(value, list | tuple) for value in (context, answer))
        given["salient"] = salient
        columns = {name: value for name, value in given.items() if is_batch and isinstance(value, list | tuple)}
        if len(sizes := {len(column) for column in columns.values()} or {1}) > 1 or 0 in sizes:
            raise ValueError(f"The lists for {' and '.join(columns)} must have one length, and not be empty.")
        rows = ({**given, **{name: own[at] for name, own in columns.items()}} for at in range(sizes.pop()))
        inputs = [self.prepare(to_request(row, {}, self.config.question_types)).input for row in rows]
        tensors = dict(self.batch([one.token_ids for one in inputs]))
        if (labels := label_rows(inputs, self.config.sentence_token_id)) is not None:
            tensors["salience_labels"] = labels
        keeps_rows = is_batch or return_tensors is not None  # as a tokenizer does
        lists = {name: (tensor if keeps_rows else tensor[0]).tolist() for name, tensor in tensors.items()}
        return BatchEncoding(lists, tensor_type=return_tensors)

    def prepare(
        self,
        request: Request,
        passage: Passage | None = None,
        find_salience: Callable[[list[ModelInput]], list[list[float]]] | None = None,
    ) -> Reading:
        """The input that asks for a request's question, with the sentences in it. `passage` is its context, read."""
        if request.salient and not self.config.use_salience:
            raise ValueError("This model was trained without salience, so `salient` cannot steer it.")
        passage = passage or self.read(request.context)
        if len(request.occurrences) == 1:
            passage = self.mark_answer(passage, request.occurrences[0])
            if not request.salient:
                passage = without_other_occurrences(request, passage)
        header = self.header(request.answer, request.question_type)
        room = self.room(header)
        steered = {index for span in request.salient for index in passage.sentences_at(span)}
        salience = None
        if find_salience and self.config.use_salience:

            def salience(groups: list[list[Sentence]]) -> list[list[float]]:
                return find_salience([ModelInput(self.join(header, group)) for group in groups])

        labels = [int(index in steered) for index in range(len(passage.sentences))] if steered else None
        centre = centre_of(request, passage, steered, room, salience)
        window, model_input = self.fit(header, passage.sentences, centre, labels)
        if not steered <= set(window):
            raise ValueError(f"The salient sentences span more than the {room} tokens that the model can read at once.")
        return Reading(request, passage.part(window), {index - window.start for index in steered}, model_input)

    def fit(
        self, header: list[int], sentences: Sequence[Sentence], centre: range, labels: list[int] | None
    ) -> tuple[range, ModelInput]:
        """The window around `centre` that fits after the header, and the input that holds it."""
        window = window_around([len(sentence.token_ids) for sentence in sentences], centre, self.room(header))
        part = slice(window.start, window.stop)
        return window, ModelInput(self.join(header, sentences[part]), labels and labels[part])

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
        opening = [self.tokenizer.bos_token_id] * self.config.bos_opens_targets
        return [*opening, *self.tokenize([question], prefix)[0], self.tokenizer.eos_token_id]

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
