"""Tagged words to the pointer-generator's inputs, and its output back to words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

from sgcm.configuration import PointerGeneratorConfig
from sgcm.processing.inputs import IGNORED

SPECIAL_TOKENS = {"pad_token": "<pad>", "unk_token": "<unk>", "bos_token": "<s>", "eos_token": "</s>"}
UNKNOWN = SPECIAL_TOKENS["unk_token"]
SOURCE = "SOURCE"  # every tag of the words that name who made a claim
OFFERED = "OFFERED"  # the part of speech of a form that the sentence does not hold


@dataclass(frozen=True)
class Tagged:
    """A sentence with all that any pointer-generator reads of it."""

    words: list[str]
    tags: Mapping[str, list[str]]  # by feature, one for each word
    first_word: str  # as spelt inside a sentence
    singulars: list[str]  # for each word, its singular if it is a plural main verb, or ""

    def as_read(self, offer_forms: bool) -> tuple[list[str], Mapping[str, list[str]]]:
        if not offer_forms:
            return self.words, self.tags
        verbs = [at for at, form in enumerate(self.singulars) if form]
        tags = {
            name: [*own, *(OFFERED if name == "pos" else own[at] for at in verbs)] for name, own in self.tags.items()
        }
        return [self.first_word, *self.words[1:], *(self.singulars[at] for at in verbs)], tags


@dataclass(frozen=True)
class Encoded:
    words: list[str]
    input_ids: list[int]
    copy_ids: list[int]  # in the extended vocabulary: the output vocabulary, then one id for each position
    feature_ids: list[list[int]]  # by feature, then by word


class PointerProcessor:
    def __init__(self, tokenizer: Any, config: PointerGeneratorConfig) -> None:
        self.config = config
        vocabulary = tokenizer.get_vocab()
        self._words = sorted(vocabulary, key=vocabulary.__getitem__)
        self._ids = {word: at for word, at in vocabulary.items() if word not in SPECIAL_TOKENS.values()}
        # A config's attributes are slow to read, and these are needed for every word.
        self._generated = {word: at for word, at in self._ids.items() if at < config.output_vocab_size}
        self._unknown, self._first_place = config.unk_token_id, config.output_vocab_size
        self._tag_ids = {
            name: {tag: at for at, tag in enumerate(config.tags_of(name))} for name in config.feature_sizes
        }

    def encode(self, sentence: Tagged, answer: range) -> Encoded:
        """`answer` holds the indices of its words."""
        config = self.config
        words, tags = sentence.as_read(config.offer_forms)
        marks = ["B" if at == answer.start else "I" if at in answer else "O" for at in range(len(words))]
        tags = {**tags, "answer": marks}
        places = {word: self._first_place + at for at, word in reversed(list(enumerate(words)))}
        return Encoded(
            words,
            [self._ids.get(word, self._unknown) for word in words],
            [self._output_id(word, places) for word in words],
            [[ids.get(tag, len(ids)) for tag in tags[name]] for name, ids in self._tag_ids.items()],
        )

    def can_generate(self, word: str) -> bool:
        return word in self._generated

    def _output_id(self, word: str, copyable: Mapping[str, int]) -> int:
        return self._generated.get(word) or copyable.get(word, self._unknown)

    def target(self, question: Sequence[str], source: Encoded) -> list[int]:
        copyable = dict(zip(source.words, source.copy_ids, strict=True)) if self.config.use_pointer else {}
        return [*(self._output_id(word, copyable) for word in question), self.config.eos_token_id]

    def batch(self, sources: Sequence[Encoded], targets: Sequence[list[int]] = ()) -> dict[str, torch.Tensor]:
        """The arguments of the model's `forward` and `generate`."""
        lengths = np.array([len(source.words) for source in sources])
        ids = np.full((2 + len(self._tag_ids), len(sources), lengths.max()), self.config.pad_token_id)
        for row, source in enumerate(sources):
            ids[:, row, : lengths[row]] = [source.input_ids, source.copy_ids, *source.feature_ids]
        inputs = {
            "input_ids": ids[0],
            "attention_mask": (np.arange(lengths.max()) < lengths[:, None]).astype(np.int64),
            "copy_ids": ids[1],
            "feature_ids": ids[2:].transpose(1, 2, 0),
        }
        if targets:
            longest = max(map(len, targets))
            inputs["labels"] = np.array([target + [IGNORED] * (longest - len(target)) for target in targets])
        return {name: torch.from_numpy(array) for name, array in inputs.items()}

    def words(self, ids: Sequence[int], source: Encoded) -> list[str]:
        """Of a sequence that `generate` returned."""
        config, ids = self.config, list(ids[1:])
        ids = ids[: ids.index(config.eos_token_id)] if config.eos_token_id in ids else ids
        size = config.output_vocab_size
        return [self._words[one] if one < size else source.words[one - size] for one in ids]

    def fill_unknown(self, question: Sequence[str], source: Encoded, answer: range) -> list[str]:
        """The baseline's copy step: each gap takes the unknown word of the sentence whose neighbours fit best."""
        words, filled = source.words, list(question)
        unused = [at for at, word in enumerate(words) if at not in answer and not self.can_generate(word)]
        for gap in (at for at, word in enumerate(question) if word == UNKNOWN):

            def fit(at: int, gap: int = gap) -> float:
                steps = (
                    step for step in (-2, -1, 1, 2) if 0 <= at + step < len(words) and 0 <= gap + step < len(filled)
                )
                return sum(1 / abs(step) for step in steps if words[at + step].lower() == filled[gap + step].lower())

            if unused:
                unused.remove(best := max(unused, key=fit))
                filled[gap] = words[best]
        return filled
