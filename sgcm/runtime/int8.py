"""Matrix products in 8-bit integers, on x86 processors."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

ROWS_AT_ONCE = 384  # so that rounding, multiplying and rescaling all work in the processor's cache
INPUT_LEVELS = WEIGHT_LEVELS = 127
LEVELS_WITHOUT_VNNI = 63
ZERO_POINT = 128  # oneDNN has no fast kernel for signed inputs

Spread = tuple[Tensor, Tensor]  # the centre and the usual deviation of each input feature
Multiply = Callable[[Tensor, torch.dtype], Tensor]


class Quantised(NamedTuple):
    rounded: Tensor  # bytes, around the zero point
    sizes: Tensor  # (rows, 1): each row's largest


def _as_matrix(weight: Tensor, scales: Tensor) -> Multiply:
    packed = torch.ops.onednn.qlinear_prepack(weight, None)
    fixed = 1.0, ZERO_POINT, packed, scales, torch.zeros(len(weight), dtype=torch.long), None, 1.0, 0
    return lambda rows, dtype: torch.ops.onednn.qlinear_pointwise.default(rows, *fixed, dtype, "none", [], "")


def _as_convolution(weight: Tensor, scales: Tensor) -> Multiply:
    """The same product. Without VNNI, oneDNN packs a matrix anew at every call, but a 1 by 1 filter only once."""
    geometry = [1, 1], [0, 0], [1, 1], 1  # stride, padding, dilation, groups
    packed = torch.ops.onednn.qconv_prepack(weight[:, :, None, None], scales, 1.0, ZERO_POINT, *geometry, None)
    fixed = 1.0, ZERO_POINT, packed, scales, torch.zeros(len(weight), dtype=torch.long), None, *geometry, 1.0, 0

    def multiply(rows: Tensor, dtype: torch.dtype) -> Tensor:
        image = rows[None, None].permute(0, 3, 1, 2)  # a row is a pixel, and its numbers stay side by side
        output = torch.ops.onednn.qconv_pointwise.default(image, *fixed, dtype, "none", [], "")
        return output.permute(0, 2, 3, 1).view(len(rows), len(scales))

    return multiply


class Int8Product:
    """Weights have a scale for each output, and inputs one for each row, so that rows cannot affect each other.

    A few of BART's features are fifty times larger than the rest, and would take all the levels. Given their `spread`,
    inputs are centred, and part of each feature's size is moved into the weights (as in SmoothQuant). Peaks that
    move from row to row, as after GELU, are evened out by rotating inputs and weights alike (as in QuaRot).
    """

    def __init__(
        self, weight: Tensor, bias: Tensor | None, spread: Spread | None = None, levels: int | None = None
    ) -> None:
        from sgcm.runtime.kernels.rows import quantise

        self._quantise_rows = quantise
        self.bias = weight.new_zeros(len(weight)) if bias is None else bias
        self.balance = unchanged = np.zeros(weight.shape[1], np.float32), np.ones(weight.shape[1], np.float32)
        if spread is not None:
            centre, deviation = spread
            columns = weight[:: max(1, len(weight) // 256)].square().mean(0).sqrt()
            sizes = (
                deviation.clamp(min=deviation.median() / 2 + 1e-6) / (columns + columns.mean() / 16 + 1e-12)
            ).sqrt()
            self.bias = self.bias.float().addmv(weight.float(), centre).to(self.bias.dtype)
            self.balance = (-centre / sizes).detach().numpy(), (1 / sizes).detach().numpy()  # shift and factor
            weight = weight * sizes
        levels = levels or safe_weight_levels()
        parts = [self._quantise(part, unchanged, levels) for part in weight.split(1024)]
        rounded, scales = (torch.cat(pieces) for pieces in zip(*parts, strict=True))
        weight, scales = rounded.bitwise_xor_(ZERO_POINT).view(torch.int8), scales.flatten() / (levels * INPUT_LEVELS)
        self._multiply = (_as_matrix if levels == WEIGHT_LEVELS else _as_convolution)(weight, scales)

    def __call__(self, rows: Tensor) -> Tensor:
        if len(rows) < 2 * ROWS_AT_ONCE:
            output, scales = self.unscaled(rows, self.bias.dtype)
            return torch.addcmul(self.bias, output, scales, out=output)
        whole = self.bias.new_empty(len(rows), len(self.bias))
        for part, target in zip(rows.split(ROWS_AT_ONCE), whole.split(ROWS_AT_ONCE), strict=True):
            output, scales = self.unscaled(part, whole.dtype)
            torch.addcmul(self.bias, output, scales.to(output.dtype), out=target)
        return whole

    def unscaled(self, rows: Tensor | Quantised, dtype: torch.dtype) -> tuple[Tensor, Tensor]:
        """Return `output` and `scales`, such that the product is `output * scales + bias`."""
        rounded, scales = rows if isinstance(rows, Quantised) else self._quantise(rows, self.balance, INPUT_LEVELS)
        return self._multiply(rounded, dtype), scales

    def _quantise(self, rows: Tensor, balance: tuple[np.ndarray, np.ndarray], levels: int) -> Quantised:
        rounded, sizes = self._quantise_rows(rows.detach().float().contiguous().numpy(), *balance, levels)
        return Quantised(torch.from_numpy(rounded), torch.from_numpy(sizes))


class _Int8Linear(nn.Module):
    def __init__(self, linear: nn.Linear, spread: Spread | None, dtype: torch.dtype) -> None:
        super().__init__()
        bias = torch.zeros(linear.out_features) if linear.bias is None else linear.bias.detach()
        self.product = Int8Product(linear.weight.detach().float(), bias.to(dtype), spread)

    def forward(self, rows: Tensor) -> Tensor:
        return self.product(rows.flatten(0, -2)).unflatten(0, rows.shape[:-1])


@torch.no_grad()
def multiply_in_int8(
    model: nn.Module,
    keep: tuple[str, ...] = (),
    spreads: dict[nn.Module, Spread] | None = None,
    dtype: torch.dtype = torch.float32,
) -> None:
    """Replace a model's linear layers for good, but for those named in `keep`. It can then only infer, in `dtype`."""
    for parent in [module for module in model.modules() if type(module) is not nn.Linear]:
        for name, child in parent.named_children():
            if type(child) is nn.Linear and name not in keep:
                setattr(parent, name, _Int8Linear(child, (spreads or {}).pop(child, None), dtype))


@cache
def safe_weight_levels() -> int:
    """Without VNNI instructions, sums of two products saturate at 16 bits. Seven-bit weights stay below that."""
    ones = torch.ones(64, 64, dtype=torch.float32)
    exact = torch.allclose(Int8Product(ones, None, levels=WEIGHT_LEVELS)(ones), ones * 64)
    return WEIGHT_LEVELS if exact else LEVELS_WITHOUT_VNNI


@cache
def kernels_work() -> bool:
    """oneDNN's operations are private to torch, so a release may drop them, or change what they take or mean."""
    weight = torch.eye(16, dtype=torch.float32, device="cpu") - 0.5
    try:
        with torch.device("cpu"), torch.autocast("cpu", enabled=False):
            return torch.allclose(Int8Product(weight, None)(weight), weight @ weight, atol=0.05)
    except (AttributeError, ImportError, RuntimeError, TypeError):
        return False
