"""Memory that one batch leaves for the next. Fetching fresh pages from the system costs more than filling them."""

import math
from collections.abc import Hashable

import torch
from torch import Tensor


class Scratch:
    def __init__(self, dtype: torch.dtype, device: torch.device) -> None:
        self.dtype, self.device = dtype, device
        self._blocks: dict[Hashable, Tensor] = {}

    def take(self, name: Hashable, *shape: int) -> Tensor:
        """An uninitialised tensor, valid until `name` is taken again."""
        size = math.prod(shape)
        if name not in self._blocks or len(self._blocks[name]) < size:
            self._blocks.pop(name, None)
            self._blocks[name] = torch.empty(size * 5 // 4, dtype=self.dtype, device=self.device)
        return self._blocks[name][:size].view(shape)

    def swap(self, first: Hashable, second: Hashable) -> None:
        self._blocks = {{first: second, second: first}.get(name, name): block for name, block in self._blocks.items()}
