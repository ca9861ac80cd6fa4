"""The engine's attention, in torch's operations. `fused.py` has the same in kernels of its own.

Stored keys, and stored values, are (inputs, heads, slots, width). What a step gets and returns are packed rows.
"""

from dataclasses import dataclass
from typing import Protocol

import torch
from torch import Tensor

from sgcm.runtime.packed import Transform, attend, round_up, self_attention, split_heads

GROUP_SIZES = (8, 3, 1)  # inputs that attend at once: a kernel for each other count would take half a megabyte


@dataclass(frozen=True)
class StepLayout:
    """The lists have a number for each input."""

    beams: list[int]  # its rows. Any after the last input's are filling.
    first_slots: list[int]  # from which these rows' own keys and values are stored
    source_lengths: list[int]
    own_mask: Tensor  # (rows, slots), to add to the scores


class Step(Protocol):
    def attend_own(self, keys: Tensor, values: Tensor, projected: Tensor) -> Tensor:
        """`projected` has queries, keys and values side by side. The last two are stored first."""

    def attend_source(self, keys: Tensor, values: Tensor, queries: Tensor) -> Tensor: ...


class Attention:
    needs_round_sizes = True

    def __init__(self, dtype: torch.dtype) -> None:
        self.dtype = dtype

    def stored_width(self, head_width: int) -> int:
        return head_width

    def within(self, sizes: list[int], lengths: list[int], heads: int) -> Transform:
        """The encoder's."""
        return self_attention(sizes, lengths, heads, self.dtype)

    def store_source(self, stored: Tensor, rows: Tensor, sizes: list[int], lengths: list[int], are_keys: bool) -> None:
        for target, sequence, length in zip(stored, rows.split(sizes), lengths, strict=True):
            target[:, :length], target[:, length:] = split_heads(sequence[:length], len(target)), 0

    def step(self, layout: StepLayout, source: Tensor) -> Step:
        """`source` is any layer's stored keys."""
        return _GridStep(layout, source)


class _GridStep:
    """Rows are laid out in a grid of (inputs, beams), whose unused cells repeat the first row."""

    def __init__(self, layout: StepLayout, source: Tensor) -> None:
        (self.count, self.heads, tokens, _), device = source.shape, source.device
        rows, widest = len(layout.own_mask), max(layout.beams)
        beams_each = 1 if widest == 1 else round_up(widest, 4)  # kernels are compiled for each shape
        places = [
            (index, first + place, index * beams_each + place)
            for index, (beams, first) in enumerate(zip(layout.beams, layout.first_slots, strict=True))
            for place in range(beams)
        ]
        self.inputs, self.slots, cells = torch.tensor(places, device=device).T
        self.rows_fill_grid = rows == self.count * beams_each and places[-1][2] == len(places) - 1
        self.cell_of_row = torch.nn.functional.pad(cells, (0, rows - len(cells)))
        self.row_of_cell = cells.new_zeros(self.count * beams_each)
        self.row_of_cell[cells] = torch.arange(len(cells), device=device)
        self.groups = [size * self.heads for size in (_group_sizes(self.count) if source.is_cpu else [self.count])]
        filling = torch.arange(tokens, device=device) >= torch.tensor(layout.source_lengths, device=device)[:, None]
        source_mask = source.new_zeros(self.count, 1, tokens).masked_fill_(filling[:, None], -torch.inf)
        own_mask = layout.own_mask[self.row_of_cell].to(source.dtype).unflatten(0, (self.count, -1))
        self.own_mask, self.source_mask = (mask.repeat_interleave(self.heads, 0) for mask in (own_mask, source_mask))

    def attend_own(self, keys: Tensor, values: Tensor, projected: Tensor) -> Tensor:
        queries, *new = projected.to(keys.dtype).view(len(projected), 3, self.heads, -1).unbind(1)
        for stored, rows in zip((keys, values), new, strict=True):
            stored[self.inputs, :, self.slots] = rows[: len(self.slots)]
        return self._attend(keys, values, self.own_mask, queries)

    def attend_source(self, keys: Tensor, values: Tensor, queries: Tensor) -> Tensor:
        return self._attend(keys, values, self.source_mask, queries)

    def _attend(self, keys: Tensor, values: Tensor, mask: Tensor, queries: Tensor) -> Tensor:
        in_grid = queries if self.rows_fill_grid else queries.index_select(0, self.row_of_cell)
        by_head = in_grid.view(self.count, -1, self.heads, keys.shape[-1]).transpose(1, 2)
        by_head = by_head.to(keys.dtype, memory_format=torch.contiguous_format)
        operands = (by_head.flatten(0, 1), keys.flatten(0, 1), values.flatten(0, 1), mask)
        if len(self.groups) == 1:
            mixed = attend(*operands)  # (inputs x heads, beams, head width)
        else:
            mixed = torch.cat(list(map(attend, *(operand.split_with_sizes(self.groups) for operand in operands))))
        mixed = mixed.unflatten(0, (self.count, -1)).transpose(1, 2).reshape(len(in_grid), -1)
        return mixed if self.rows_fill_grid else mixed.index_select(0, self.cell_of_row)


def _group_sizes(count: int) -> list[int]:
    sizes = []
    for size in GROUP_SIZES:
        sizes += [size] * (count // size)
        count %= size
    return sizes
