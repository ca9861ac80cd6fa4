"""Examples to token ids and labels, prepared once before training."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import torch
from datasets import Dataset

from sgcm.data.labels import salience_labels
from sgcm.modeling_sgcm.salience import IGNORED
from sgcm.processing.answers import answer_at, find_answer
from sgcm.processing.inputs import Passage, Sentence, SGCMProcessor, pad_rows
from sgcm.processing.overlap import closest_sentence
from sgcm.processing.question_types import SKILL_OF_ATTRIBUTE
from sgcm.processing.sentences import Span
from sgcm.processing.windows import window_around
from sgcm.training.arguments import SGCMArguments


@dataclass(frozen=True)
class _Prepared:
    headers: tuple[list[int], list[int], list[int]]  # with the type as given, as a skill, and left out
    sentences: list[Sentence]
    sentences_if_pointed: list[Sentence]  # with one of several occurrences marked, as by `answer_start`
    before: list[Sentence]
    after: list[Sentence]
    salience: list[int]
    centre: range
    target: list[int]


def trained_types(examples: Dataset, settings: SGCMArguments) -> list[str]:
    """The type words that inputs will hold."""
    given = sorted(filter(None, set(examples["question_type"])))
    as_given = given if settings.skill_share + settings.untyped_share < 1 else []
    as_skills = [SKILL_OF_ATTRIBUTE.get(name, name) for name in given] if settings.skill_share else []
    return list(dict.fromkeys(as_given + as_skills))


class Features(torch.utils.data.Dataset):
    """Model inputs. The key `(epoch, index)` draws type and neighbours anew; `index` gives the plain input."""

    def __init__(self, examples: Dataset, processor: SGCMProcessor, settings: SGCMArguments, seed: int = 0) -> None:
        self.examples, self.processor, self.settings, self.seed = examples, processor, settings, seed
        read = cache(processor.read)
        passages = [read(context) for context in examples["context"]]
        texts = [passage.sentence_texts for passage in passages]
        if settings.use_salience:
            labels = salience_labels(examples, texts, settings)
        else:
            labels = [[0] * len(sentences) for sentences in texts]
        self._prepared = []
        for example, passage, salience in zip(examples, passages, labels, strict=True):
            neighbours = [read(example[side] or "").sentences for side in ("text_before", "text_after")]
            try:
                self._prepared.append(self._prepare(example, passage, salience, *neighbours))
            except ValueError as error:
                raise ValueError(f"{example['place']}: {error}") from None

    def _prepare(
        self,
        example: dict[str, Any],
        passage: Passage,
        salience: list[int],
        before: list[Sentence],
        after: list[Sentence],
    ) -> _Prepared:
        processor, answer, given = self.processor, example["answer"], example["question_type"]
        if example["answer_start"] is None:
            spans = find_answer(passage.text, answer)
        else:
            spans = [answer_at(passage.text, answer, example["answer_start"])]
        salient_spans = [span for span in spans if salience[passage.sentences_at(span).start]]

        def marked(candidates: list[Span]) -> list[Sentence]:
            return (processor.mark_answer(passage, candidates[0]) if len(candidates) == 1 else passage).sentences

        if spans:
            centre = passage.sentences_at((salient_spans or spans)[0])
        else:
            closest = (
                salience.index(1)
                if any(salience)
                else closest_sentence(passage.sentence_texts, f"{example['question']} {answer}")
            )
            centre = range(closest, closest + 1)
        target = processor.target(example["question"])
        if len(target) > processor.config.max_position_embeddings:
            raise ValueError(f"the question has {len(target)} tokens, more than the model has positions.")
        as_given, as_skill, untyped = (
            processor.header(answer, name) for name in (given, SKILL_OF_ATTRIBUTE.get(given, given), None)
        )
        plain = marked(spans)
        pointed = marked(salient_spans) if len(spans) > 1 else plain
        return _Prepared((as_given, as_skill, untyped), plain, pointed, before, after, salience, centre, target)

    def describe_labels(self) -> str:
        """A threshold on the wrong scale shows here, as a share near 0 or 100%."""
        labels = [item.salience for item in self._prepared]
        sentences, questions = sum(map(sum, labels)) / sum(map(len, labels)), sum(map(any, labels)) / len(labels)
        return f"{sentences:.1%} of sentences are labelled salient, and {questions:.1%} of questions have one."

    def __len__(self) -> int:
        return len(self._prepared)

    def __getitem__(self, key: int | tuple[int, int]) -> dict[str, list[int]]:
        epoch, index = key if isinstance(key, tuple) else (None, key)
        item, settings = self._prepared[index], self.settings
        header, sentences = item.headers[0], item.sentences
        before: list[Sentence] = []
        after: list[Sentence] = []
        if epoch is not None:
            draw = random.Random(f"{self.seed} {epoch} {index}")
            shares = (1 - settings.skill_share - settings.untyped_share, settings.skill_share, settings.untyped_share)
            (header,) = draw.choices(item.headers, shares)
            sentences = draw.choice([item.sentences, item.sentences_if_pointed])
            if draw.random() < settings.neighbour_share:
                # Often one side only, so that a sentence's position says nothing about its salience.
                before, after = draw.choice([(item.before, []), ([], item.after), (item.before, item.after)])

        sentences = [*before, *sentences, *after]
        centre = range(item.centre.start + len(before), item.centre.stop + len(before))
        window = window_around([len(one.token_ids) for one in sentences], centre, self.processor.room(header))
        part = slice(window.start, window.stop)
        features = {"input_ids": self.processor.join(header, sentences[part]), "labels": item.target}
        if settings.use_salience:
            features["salience_labels"] = [*[0] * len(before), *item.salience, *[0] * len(after)][part]
        return features

    def length(self, key: tuple[int, int]) -> int:
        return len(self[key]["input_ids"])

    def collate(self, rows: Sequence[dict[str, list[int]]]) -> dict[str, torch.Tensor]:
        labels = {name: pad_rows([row[name] for row in rows], IGNORED) for name in rows[0] if name != "input_ids"}
        return {**self.processor.batch([row["input_ids"] for row in rows]), **labels}
