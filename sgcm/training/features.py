"""Examples to token ids and labels, prepared once before training."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import torch
from datasets import Dataset

from sgcm.data.labels import salience_labels
from sgcm.processing.answers import answer_at, find_answer
from sgcm.processing.inputs import IGNORED, SGCMProcessor, pad_rows
from sgcm.processing.overlap import closest_sentence
from sgcm.processing.passages import Passage, Sentence
from sgcm.processing.question_types import FACTUAL, SKILL_OF_ATTRIBUTE
from sgcm.processing.sentences import Span
from sgcm.training.arguments import SGCMArguments

TYPE_PROPOSAL_SHARE = 0.2  # of proposals: these teach which type suits a sentence
CROPS = ((0, 0), (1, 0), (1, 0), (0, 1), (1, 1))  # sentences kept before and after the answer's
STORY_CROPS = ((1, 1), (2, 1), (2, 1), (1, 2))  # a cause or an outcome stands next to its event


@dataclass(frozen=True)
class _Prepared:
    passage: Passage
    answer: str
    question_type: str | None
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


def _salience(examples: Dataset, passages: list[Passage], settings: SGCMArguments) -> list[list[int]]:
    """A factual question rests on its answer's sentence, where that is known. The others are labelled by rule."""
    labels = [[0] * len(passage.sentences) for passage in passages]
    if not settings.use_salience:
        return labels
    by_rule = []
    for at, row in enumerate(examples.select_columns(["answer", "answer_start", "question_type"])):
        if row["question_type"] != FACTUAL or (start := row["answer_start"]) is None:
            by_rule.append(at)
            continue
        for index in passages[at].sentences_at((start, start + len(row["answer"]))):
            labels[at][index] = 1
    if by_rule:
        texts = [passages[at].sentence_texts for at in by_rule]
        for at, own in zip(by_rule, salience_labels(examples.select(by_rule), texts, settings), strict=True):
            labels[at] = own
    return labels


class Features(torch.utils.data.Dataset):
    """Model inputs. The key `(epoch, index)` draws task, type and extent anew; `index` gives the plain input."""

    def __init__(self, examples: Dataset, processor: SGCMProcessor, settings: SGCMArguments, seed: int = 0) -> None:
        self.examples, self.processor, self.settings, self.seed = examples, processor, settings, seed
        read = cache(processor.read)
        passages = [read(context) for context in examples["context"]]
        labels = _salience(examples, passages, settings)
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
        headers = (as_given, as_skill, untyped)
        return _Prepared(passage, answer, given, headers, plain, pointed, before, after, salience, centre, target)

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
        if epoch is None:
            return self._question(item, item.headers[0], item.sentences, item.salience, item.centre)
        draw = random.Random(f"{self.seed} {epoch} {index}")
        shares = (1 - settings.skill_share - settings.untyped_share, settings.skill_share, settings.untyped_share)
        (header,) = draw.choices(item.headers, shares)
        sentences, salience, shift = draw.choice([item.sentences, item.sentences_if_pointed]), item.salience, 0
        if draw.random() < settings.neighbour_share:
            # Often one side only, so that a sentence's position says nothing about its salience.
            before, after = draw.choice([(item.before, []), ([], item.after), (item.before, item.after)])
            sentences, shift = [*before, *sentences, *after], len(before)
            salience = [*[0] * len(before), *salience, *[0] * len(after)]
        is_factual = item.question_type == FACTUAL
        if draw.random() < (settings.factual_proposal_share if is_factual else settings.proposal_share):
            return self._proposal(item, wants_type=draw.random() < TYPE_PROPOSAL_SHARE)
        if draw.random() < (settings.crop_share if is_factual else settings.story_crop_share):
            lead, trail = draw.choice(CROPS if is_factual else STORY_CROPS)
            kept = slice(max(item.centre.start + shift - lead, 0), item.centre.stop + shift + trail)
            sentences, salience, shift = sentences[kept], salience[kept], shift - kept.start
        centre = range(item.centre.start + shift, item.centre.stop + shift)
        return self._question(item, header, sentences, salience, centre)

    def _question(
        self, item: _Prepared, header: list[int], sentences: list[Sentence], salience: list[int], centre: range
    ) -> dict[str, list[int]]:
        _, fitted = self.processor.fit(header, sentences, centre, salience)
        return self._features(fitted.token_ids, fitted.salience_labels or [], item.target)

    def _proposal(self, item: _Prepared, wants_type: bool) -> dict[str, list[int]]:
        own_type = item.question_type or FACTUAL
        inputs, salience = self.processor.proposal(item.passage, item.centre.start, None if wants_type else own_type)
        return self._features(inputs, salience, self.processor.target(own_type if wants_type else item.answer))

    def _features(self, inputs: list[int], salience: list[int], target: list[int]) -> dict[str, list[int]]:
        labels = {"salience_labels": salience} if self.settings.use_salience else {}
        return {"input_ids": inputs, "labels": target, **labels}

    def length(self, key: tuple[int, int]) -> int:
        return len(self[key]["input_ids"])

    def collate(self, rows: Sequence[dict[str, list[int]]]) -> dict[str, torch.Tensor]:
        return collated(rows, self.processor)


def collated(rows: Sequence[dict[str, list[int]]], processor: SGCMProcessor) -> dict[str, torch.Tensor]:
    labels = {name: pad_rows([row[name] for row in rows], IGNORED) for name in rows[0] if name != "input_ids"}
    return {**processor.batch([row["input_ids"] for row in rows]), **labels}
