"""The decoder's state while a batch of inputs is searched.

Keys and values are kept once for each input, and its beams are the query rows. That holds for self-attention
too: every token of every beam has a slot, and a beam's mask shows it only its own ancestors. Reordering beams
therefore moves masks, never keys or values.
"""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from typing import Any

import torch
from torch import Tensor, nn

from sgcm.runtime.attention import Attention, StepLayout
from sgcm.runtime.beams import Beam
from sgcm.runtime.packed import SLOT_BLOCK, PackedLayer, embed, round_up
from sgcm.runtime.scratch import Scratch


class PackedDecoder:
    def __init__(
        self,
        stack: Any,
        layers: Sequence[PackedLayer],
        attention: Attention,
        source: Tensor,
        lengths: list[int],
        scratch: Scratch,
    ) -> None:
        """`source` holds the cross-attention keys and values: (layers, 2, inputs, heads, tokens, width)."""
        self.stack, self.layers, self.attention, self.scratch = stack, layers, attention, scratch
        self.source, self.lengths = source, lengths
        self.own = source[..., :0, :]
        self.own_mask = source.new_zeros(1, 0, dtype=torch.float32)  # (the last step's rows, slots)
        self.parent_rows = [0] * len(lengths)  # for each input, where the parents of its next beams begin
        self.slots_used = [0] * len(lengths)

    def start(self, prefix: tuple[int, ...]) -> Tensor:
        """Feed every input the tokens that all sequences begin with, in one pass. Return a row for each input."""
        count, size = len(self.slots_used), len(prefix)
        hidden = self.step([[Beam(0.0, prefix[: place + 1]) for place in range(size)]] * count, in_sequence=True)
        self.parent_rows = [row + size - 1 for row in self.parent_rows]
        return hidden[self.parent_rows]

    def step(self, running: Sequence[Sequence[Beam]], in_sequence: bool = False) -> Tensor:
        """Feed each input's running beams their last token, and return one row for each beam, then filling."""
        rows = [
            (beam.tokens[-1], len(beam.tokens) - 1, parents + beam.parent, used + place)
            for beams, parents, used in zip(running, self.parent_rows, self.slots_used, strict=True)
            for place, beam in enumerate(beams)
        ]
        if len(rows) > 1:  # kernels are compiled for each shape
            rows += rows[-1:] * (-len(rows) % 4)
        tokens, positions, parents, slots = torch.tensor(rows, device=self.source.device).T
        counts, first_slots = list(map(len, running)), self.slots_used
        self.slots_used = [used + count for used, count in zip(first_slots, counts, strict=True)]
        self.parent_rows = [0, *accumulate(counts[:-1])]
        self._make_room()
        self.own_mask = self.own_mask[parents].scatter_(1, slots[:, None], 0)
        if in_sequence:
            self.own_mask = self.own_mask.flip(1).cummax(1).values.flip(1)

        step = self.attention.step(StepLayout(counts, first_slots, self.lengths, self.own_mask), self.source[0, 0])
        hidden = embed(self.stack, tokens, positions).float()
        for layer, own, source in zip(self.layers, self.own, self.source, strict=True):
            hidden = layer(hidden, partial(step.attend_own, *own), partial(step.attend_source, *source))
        return hidden

    def _make_room(self) -> None:
        *outer, slots, width = self.own.shape
        if (needed := round_up(max(self.slots_used), SLOT_BLOCK)) > slots:
            self.scratch.swap("own", "outgrown")
            larger = self.scratch.take("own", *outer, needed, width)
            larger[..., :slots, :], larger[..., slots:, :] = self.own, 0
            self.own = larger
            self.own_mask = nn.functional.pad(self.own_mask, (0, needed - slots), value=-torch.inf)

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
        self.lengths, self.parent_rows, self.slots_used = (
            [numbers[index] for index in order] for numbers in (self.lengths, self.parent_rows, self.slots_used)
        )
        return order
