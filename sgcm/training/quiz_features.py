"""Our quiz items as inputs and targets for the writer's three tasks."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import torch

from sgcm.quiz.outline import Outline
from sgcm.quiz.prompts import Prompt, Prompts
from sgcm.training.features import collated

TYPED_SHARE = 0.25  # of written items: the input names their type
STARRED_SHARE = 0.75  # the others lose their bold terms, which many documents lack
SELECTED_SHARE = 0.4  # of all windows, in an epoch: selection is learnt soonest


class QuizFeatures(torch.utils.data.Dataset):
    """For each item a row that writes it and a row that offers its options; then rows that select sentences."""

    def __init__(
        self,
        items: Sequence[dict[str, Any]],
        outline: Callable[[str], Outline],
        prompts: Prompts,
        settings: Any,
        seed: int,
    ) -> None:
        self.items, self.outline, self.prompts, self.settings, self.seed = items, outline, prompts, settings, seed
        asked = defaultdict(set)
        for item in items:
            asked[item["source"]].add(outline(item["source"]).index_at(item["at"]))
        draw = random.Random(seed)
        self._windows = [
            self._row(prompt, [], [int(line in lines) for line in prompt.lines])
            for source, lines in asked.items()
            for prompt in prompts.select(outline(source), range(len(outline(source))), draw.random() < STARRED_SHARE)
        ]
        draw.shuffle(self._windows)
        self._windows_in_an_epoch = int(len(self._windows) * SELECTED_SHARE)

    def __len__(self) -> int:
        return 2 * len(self.items) + self._windows_in_an_epoch

    def __getitem__(self, key: tuple[int, int]) -> dict[str, list[int]]:
        epoch, index = key
        if (window := index - 2 * len(self.items)) >= 0:
            return self._windows[(epoch * self._windows_in_an_epoch + window) % len(self._windows)]
        item, draw = self.items[index // 2], random.Random(f"{self.seed} {epoch} {index}")
        outline = self.outline(item["source"])
        at = outline.index_at(item["at"])
        if index % 2:
            prompt = self.prompts.options(outline, at, item["question"], item["answer"])
            fields = draw.sample(item["distractors"], len(item["distractors"]))
        else:
            given = item["type"] if draw.random() < TYPED_SHARE else None
            prompt = self.prompts.write(outline, at, given, draw.random() < STARRED_SHARE)
            fields = [item["type"], item["answer"], item["question"]]
        if prompt is None:
            raise ValueError(f"The sentences at {item['at']} in {item['source']} are too long for the model.")
        return self._row(prompt, fields, prompt.salience_labels)

    def _row(self, prompt: Prompt, fields: list[str], salience: list[int]) -> dict[str, list[int]]:
        return {"input_ids": prompt.token_ids, "labels": self.prompts.target(fields), "salience_labels": salience}

    def length(self, key: tuple[int, int]) -> int:
        return len(self[key]["input_ids"])

    def collate(self, rows: Sequence[dict[str, list[int]]]) -> dict[str, torch.Tensor]:
        return collated(rows, self.prompts.processor)
