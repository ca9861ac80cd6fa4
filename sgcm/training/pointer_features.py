"""Parsed triples to the pointer-generator's inputs."""

import random
from collections.abc import Sequence
from typing import Any

import torch

from sgcm.processing.pointer_inputs import PointerProcessor
from sgcm.training.lengthening import attributes, lengthened
from sgcm.training.pointer_noise import with_mistakes
from sgcm.training.pointer_parses import Parsed

STOCK_SENTENCES = 40_000
ADDED_ATTRIBUTES = (2, 12)
WORDS_PER_ATTRIBUTE = 4  # roughly


class PointerFeatures(torch.utils.data.Dataset):
    """Model inputs. The key `(epoch, index)` may draw a longer sentence and wrong tags; `index` gives it plain."""

    def __init__(
        self,
        parsed: Parsed,
        processor: PointerProcessor,
        seed: int = 0,
        long_share: float = 0.0,
        noise_share: float = 0.0,
    ) -> None:
        self.parsed, self.processor, self.seed, self.long_share = parsed, processor, seed, long_share
        self.noise_share = noise_share
        sample = range(0, len(parsed), 1 + len(parsed) // STOCK_SENTENCES) if long_share else ()
        self._stock = attributes(parsed[index][0] for index in sample)

    def __len__(self) -> int:
        return len(self.parsed)

    def _added(self, key: tuple[int, int]) -> tuple[int, random.Random]:
        draw = random.Random(f"{self.seed} {key}")
        return draw.randint(*ADDED_ATTRIBUTES) * (draw.random() < self.long_share), draw

    def __getitem__(self, key: int | tuple[int, int]) -> dict[str, Any]:
        if isinstance(key, tuple):
            count, draw = self._added(key)
            sentence, answer, question = lengthened(self.parsed[key[1]], self._stock, count, draw)
            sentence = with_mistakes(sentence, self.noise_share, draw)
        else:
            sentence, answer, question = self.parsed[key]
        source = self.processor.encode(sentence, answer)
        return {"source": source, "target": self.processor.target(question, source)}

    def length(self, key: tuple[int, int]) -> tuple[int, int]:
        """Sentences of nearly one length are sorted by their questions, to spare padding on both sides."""
        sentence, question = self.parsed.size(key[1])
        return (sentence + WORDS_PER_ATTRIBUTE * self._added(key)[0]) // 3, question

    def collate(self, rows: Sequence[dict[str, Any]]) -> dict[str, torch.Tensor]:
        return self.processor.batch([row["source"] for row in rows], [row["target"] for row in rows])
