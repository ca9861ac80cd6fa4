"""Layers and attention for int8 on a CPU: oneDNN multiplies, and one kernel does all that lies between two products."""

from itertools import accumulate
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers.activations import GELUActivation

from sgcm.runtime.attention import Attention, Step, StepLayout
from sgcm.runtime.int8 import Quantised
from sgcm.runtime.kernels import attention, rows
from sgcm.runtime.packed import SLOT_BLOCK, PackedLayer, Residual, Transform, round_up

_NO_MASK = np.zeros((0, 0), np.float32)


class FusedLayer(PackedLayer):
    """Its projections must be `Int8Product`s."""

    def _residual(self, product: Any, norm: nn.LayerNorm) -> Residual:
        bias, gain, offset = (tensor.detach().float().numpy() for tensor in (product.bias, norm.weight, norm.bias))

        def add(hidden: Tensor, inputs: Tensor | Quantised) -> Tensor:
            output, sizes = product.unscaled(inputs, torch.float32)
            rows.add_and_normalise(output.numpy(), sizes.numpy(), bias, hidden.numpy(), gain, offset, norm.eps)
            return output

        return add

    def _expansion(self, expand: Any, activation: Transform, contract: Any) -> Any:
        if type(activation) is not GELUActivation:
            return super()._expansion(expand, activation, contract)
        bias = expand.bias.numpy()

        def activate(hidden: Tensor) -> Quantised:
            output, sizes = expand.unscaled(hidden, torch.float32)
            rounded = rows.activate_and_quantise(output.numpy(), sizes.numpy(), bias, *contract.balance)
            return Quantised(torch.from_numpy(rounded), sizes)

        return activate


class FusedAttention(Attention):
    """It stores bf16 on any processor, as the decoder's attention waits for memory."""

    needs_round_sizes = False

    def __init__(self) -> None:
        super().__init__(torch.bfloat16)

    def stored_width(self, head_width: int) -> int:
        return round_up(head_width, SLOT_BLOCK)

    def within(self, sizes: list[int], lengths: list[int], heads: int) -> Transform:
        layout = _numbers(sizes), _numbers(lengths), heads
        return lambda projected: torch.from_numpy(attention.attend_within(projected.numpy(), *layout))

    def store_source(self, stored: Tensor, rows: Tensor, sizes: list[int], lengths: list[int], are_keys: bool) -> None:
        attention.store(rows.numpy(), 0, 1, _places(sizes, lengths, [0] * len(sizes)), _bits(stored), are_keys)

    def step(self, layout: StepLayout, source: Tensor) -> Step:
        return _FusedStep(layout)


class _FusedStep:
    def __init__(self, layout: StepLayout) -> None:
        self.places = _places(layout.beams, layout.beams, layout.first_slots)
        self.beams, self.lengths = _numbers(layout.beams), _numbers(layout.source_lengths)
        self.slots_used, self.own_mask = self.beams + _numbers(layout.first_slots), layout.own_mask.numpy()

    def attend_own(self, keys: Tensor, values: Tensor, projected: Tensor) -> Tensor:
        parts, stored = projected.numpy(), (_bits(keys), _bits(values))
        for part, target in enumerate(stored, start=1):
            attention.store(parts, part, 3, self.places, target, part == 1)
        return torch.from_numpy(attention.attend_stored(parts, 3, self.beams, *stored, self.slots_used, self.own_mask))

    def attend_source(self, keys: Tensor, values: Tensor, queries: Tensor) -> Tensor:
        stored = _bits(keys), _bits(values)
        return torch.from_numpy(
            attention.attend_stored(queries.numpy(), 1, self.beams, *stored, self.lengths, _NO_MASK)
        )


def _places(sizes: list[int], counts: list[int], slots: list[int]) -> np.ndarray:
    return _numbers([[0, *accumulate(sizes[:-1])], counts, slots])


def _numbers(numbers: list[Any]) -> np.ndarray:
    return np.array(numbers, np.intp)


def _bits(stored: Tensor) -> np.ndarray:
    """(inputs, heads, numbers). NumPy has no bf16."""
    return stored.view(torch.uint16).flatten(2).numpy()
