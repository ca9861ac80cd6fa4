"""The decoder's state while a batch of inputs is searched.

Keys and values are kept once for each input, and its beams are the query rows. That holds for self-attention
too: every token of every beam has a slot, and a beam's mask shows it only its own ancestors. Reordering beams
therefore moves masks, never keys or values.

The running beams are packed rows. For attention they are laid out in a grid of (inputs, beams), whose unused cells
are filling. Kernels are compiled for each shape, so sizes are rounded up throughout.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from sgcm.runtime.beams import Beam
from sgcm.runtime.packed import PackedLayer, attend, embed, round_up
from sgcm.runtime.scratch import Scratch

SLOT_BLOCK = 32
GROUP_SIZES = (8, 3, 1)  # inputs that attend at once: a kernel for each other count would take half a megabyte


def _group_sizes(count: int) -> list[int]:
    sizes = []
    for size in GROUP_SIZES:
        sizes += [size] * (count // size)
        count %= size
    return sizes


def _attend_in_groups(groups: list[int], *operands: Tensor) -> Tensor:
    if len(groups) == 1:
        return attend(*operands)
    return torch.cat(list(map(attend, *(operand.split_with_sizes(groups) for operand in operands))))


class PackedDecoder:
    def __init__(
        self, stack: Any, layers: Sequence[PackedLayer], source: Tensor, lengths: list[int], scratch: Scratch
    ) -> None:
        """`source` holds the cross-attention keys and values: (layers, 2, inputs, heads, tokens, head width)."""
        self.stack, self.layers, self.source, self.scratch = stack, layers, source, scratch
        _, _, inputs, self.heads, tokens, self.head_width = source.shape
        filling = torch.arange(tokens, device=source.device) >= torch.tensor(lengths, device=source.device)[:, None]
        self.source_mask = source.new_zeros(inputs, 1, tokens).masked_fill_(filling[:, None], -torch.inf)
        self.own = source.new_zeros(len(layers), 2, inputs, self.heads, 0, self.head_width)
        self.own_mask = source.new_zeros(inputs, 1, 0)  # (inputs, beams, slots)
        self.slots_used = [0] * inputs

    def start(self, prefix: tuple[int, ...]) -> Tensor:
        """Feed every input the tokens that all sequences begin with, in one pass. Return a row for each input."""
        count, size = len(self.slots_used), len(prefix)
        hidden = self.step([[Beam(0.0, prefix[: place + 1]) for place in range(size)]] * count, in_sequence=True)
        self.own_mask = self.own_mask[:, size - 1 : size]
        return hidden[size - 1 : count * size : size]

    def step(self, running: Sequence[Sequence[Beam]], in_sequence: bool = False) -> Tensor:
        """Feed each input's running beams their last token, and return one row for each beam, then filling."""
        count, heads, head_width = len(running), self.heads, self.head_width
        widest = max(map(len, running))
        beams_each = 1 if widest == 1 else round_up(widest, 4)
        rows = [
            (beam.tokens[-1], len(beam.tokens) - 1, index, index * beams_each + place, self.slots_used[index] + place)
            for index, beams in enumerate(running)
            for place, beam in enumerate(beams)
        ]
        rows_fill_grid = count == 1 or len(rows) == count * beams_each  # rows and cells correspond, with no gathering
        rows += rows[-1:] * ((count * beams_each if rows_fill_grid else round_up(len(rows), 4)) - len(rows))
        tokens, positions, inputs, cells, slots = torch.tensor(rows, device=self.source.device).T
        if rows_fill_grid:  # a filling row writes to the last beam's slot, so its cell must see what that beam sees
            cells = torch.arange(len(rows), device=cells.device)
        row_of_cell = cells.new_zeros(count * beams_each).index_copy_(
            0, cells, torch.arange(len(rows), device=cells.device)
        )
        self._inherit_masks(running, beams_each)
        self.own_mask.flatten(0, 1)[cells, slots] = 0
        if in_sequence:
            self.own_mask = self.own_mask.cummax(1).values

        groups = [size * heads for size in (_group_sizes(count) if self.source.is_cpu else [count])]

        def attend_stored(keys: Tensor, values: Tensor, mask: Tensor, queries: Tensor) -> Tensor:
            in_grid = (queries if rows_fill_grid else queries.index_select(0, row_of_cell)).view(
                count, -1, heads, head_width
            )
            by_head = in_grid.transpose(1, 2).to(keys.dtype, memory_format=torch.contiguous_format).flatten(0, 1)
            mixed = _attend_in_groups(groups, by_head, keys, values, mask)  # (inputs x heads, beams, head width)
            mixed = mixed.view(count, heads, -1, head_width).transpose(1, 2).reshape(count * beams_each, -1)
            return mixed if rows_fill_grid else mixed.index_select(0, cells)

        def attend_own(by_slot: Tensor, keys: Tensor, values: Tensor, projected: Tensor) -> Tensor:
            projected = projected.to(keys.dtype).view(len(rows), 3, heads, head_width)
            by_slot.index_put_((inputs, slots), projected[:, 1:])
            return attend_stored(keys, values, own_mask, projected[:, 0])

        own_mask, source_mask = (mask.repeat_interleave(heads, 0) for mask in (self.own_mask, self.source_mask))
        hidden = embed(self.stack, tokens, positions).float()
        for layer, by_slot, own_keys, own_values, keys, values in zip(
            self.layers,
            self.own.permute(0, 2, 4, 1, 3, 5),  # (layers, inputs, slots, 2, heads, head width)
            *self.own.flatten(2, 3).unbind(1),
            *self.source.flatten(2, 3).unbind(1),
            strict=True,
        ):
            attend_self = partial(attend_own, by_slot, own_keys, own_values)
            hidden = layer(hidden, attend_self, partial(attend_stored, keys, values, source_mask))
        return hidden

    def _inherit_masks(self, running: Sequence[Sequence[Beam]], beams_each: int) -> None:
        """Give each cell its parent's mask, and make room for the new slots."""
        self.slots_used = [used + len(beams) for used, beams in zip(self.slots_used, running, strict=True)]
        _, beams_before, slots = self.own_mask.shape
        if (needed := round_up(max(self.slots_used), SLOT_BLOCK)) > slots:
            self.scratch.swap("own", "outgrown")
            larger = self.scratch.take("own", *self.own.shape[:-2], needed, self.head_width)
            larger[..., :slots, :], larger[..., slots:, :] = self.own, 0
            self.own = larger
            self.own_mask = nn.functional.pad(self.own_mask, (0, needed - slots), value=-torch.inf)
        parents = [
            index * beams_before + beams[min(place, len(beams) - 1)].parent
            for index, beams in enumerate(running)
            for place in range(beams_each)
        ]
        self.own_mask = self.own_mask.flatten(0, 1)[parents].unflatten(0, (len(running), beams_each))

    def keep(self, wanted: Sequence[bool]) -> list[int]:
        """Drop the other inputs by moving the last ones into their places. Return the old index of each new place."""
        count = sum(wanted)
        movers = (index for index in range(count, len(wanted)) if wanted[index])
        order = [index if wanted[index] else next(movers) for index in range(count)]
        for place, index in enumerate(order):
            if place != index:
                self.source[:, :, place] = self.source[:, :, index]
                self.own[:, :, place] = self.own[:, :, index]
        self.source, self.own = self.source[:, :, :count], self.own[:, :, :count]
        self.source_mask, self.own_mask = self.source_mask[order], self.own_mask[order]
        self.slots_used = [self.slots_used[index] for index in order]
        return order
