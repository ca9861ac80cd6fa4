"""The order of training examples."""

import random
from collections.abc import Iterator
from typing import Any

import torch
from transformers import TrainerCallback

BATCHES_SORTED_TOGETHER = 50


class EpochSampler(torch.utils.data.Sampler, TrainerCallback):
    """Shuffles by seed and epoch alone, so that a resumed run sees the same inputs."""

    def __init__(self, features: Any, grouped_batch_size: int | None) -> None:
        self.features, self.grouped_batch_size, self.epoch = features, grouped_batch_size, 0

    def attached_to(self, trainer: Any) -> "EpochSampler":
        trainer.remove_callback(EpochSampler)
        trainer.add_callback(self)
        return self

    def on_epoch_begin(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        # Trainer's `set_epoch` does not reach a sampler when several processes resume within an epoch.
        self.epoch = int(state.epoch or 0)

    def __len__(self) -> int:
        return len(self.features)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        draw = random.Random(f"{self.features.seed} {self.epoch}")
        keys = [(self.epoch, index) for index in draw.sample(range(len(self)), len(self))]
        if (size := self.grouped_batch_size) is None:
            return iter(keys)
        batches = []
        for start in range(0, len(keys), size * BATCHES_SORTED_TOGETHER):
            pool = keys[start : start + size * BATCHES_SORTED_TOGETHER]
            pool.sort(key=self.features.length)
            batches += [pool[at : at + size] for at in range(0, len(pool), size)]
        draw.shuffle(batches)
        batches.sort(key=lambda batch: len(batch) < size)  # a short batch anywhere but last would shift the others
        return (key for batch in batches for key in batch)
