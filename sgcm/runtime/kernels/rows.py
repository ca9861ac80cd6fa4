"""Steps that finish one product and prepare the next, each on a row while it is in the processor's first cache.

`products`, `sizes` and `bias` are an unfinished product, which stands for `products * sizes + bias`.
"""

import numpy as np
from numpy import float32, int32, ndarray, uintp

from sgcm.runtime.int8 import INPUT_LEVELS, ZERO_POINT
from sgcm.runtime.kernels.compiler import helper, kernel

ROTATED_TOGETHER = 256  # sixteen vectors of sixteen. What is left of a row stays as it is.
_HALF, _GELU_RANGE = float32(0.5), float32(4)
# Within that range, the normal distribution function is 1/2 + x times this polynomial in x ** 2 (GELU to 3e-4).
_GELU_TERMS = tuple(
    map(float32, (2.32261e-8, -1.629802e-6, 4.879514e-5, -8.25065e-4, 8.846501e-3, -0.06480817, 0.3981487))
)


@helper
def _butterflies(row: ndarray, start: int, stride: int) -> None:
    for lane in range(stride):
        at = uintp(start + lane)  # unsigned, or Numba allows for indices from the end
        second, third, fourth = at + uintp(stride), at + uintp(2 * stride), at + uintp(3 * stride)
        a, b, c, d = row[at] + row[second], row[at] - row[second], row[third] + row[fourth], row[third] - row[fourth]
        row[at], row[second], row[third], row[fourth] = (
            _HALF * (a + c),
            _HALF * (b + d),
            _HALF * (a - c),
            _HALF * (b - d),
        )


@helper
def _rotate(row: ndarray) -> None:
    """Share each number among sixteen, by a Hadamard matrix. Dot products stay as they are, and peaks fall by four."""
    for start in range(0, len(row) - ROTATED_TOGETHER + 1, ROTATED_TOGETHER):
        _butterflies(row, start, ROTATED_TOGETHER // 4)
        for quarter in range(4):
            _butterflies(row, start + quarter * (ROTATED_TOGETHER // 4), ROTATED_TOGETHER // 16)


@helper
def _round(row: ndarray, levels: int, rounded: ndarray) -> float32:
    """Rotate the row, turn it into bytes, and return its largest size. Zeros get any bytes: it cancels them."""
    _rotate(row)
    largest = int32(0)
    for at in range(len(row)):  # sizes compare as their bits do, and so a NaN is not lost
        largest = max(largest, int32(float32(row[at]).view(int32) & 0x7FFFFFFF))
    size = int32(largest).view(float32)
    step = float32(levels) / size
    for at in range(len(row)):
        rounded[at] = int32(np.rint(row[at] * step)) + ZERO_POINT
    return size


@helper
def _gelu(value: float32) -> float32:
    value = max(value, -_GELU_RANGE)
    inside, series = min(value, _GELU_RANGE), float32(0)
    for term in _GELU_TERMS:
        series = series * (inside * inside) + term
    return value * (_HALF + inside * series)


@kernel
def quantise(rows: ndarray, shift: ndarray, factor: ndarray, levels: int) -> tuple[ndarray, ndarray]:
    rounded, sizes = np.empty(rows.shape, np.uint8), np.empty((len(rows), 1), float32)
    row = np.empty(rows.shape[1], float32)
    for index in range(len(rows)):
        for at in range(len(row)):
            row[at] = rows[index, at] * factor[at] + shift[at]
        sizes[index, 0] = _round(row, levels, rounded[index])
    return rounded, sizes


@kernel
def activate_and_quantise(products: ndarray, sizes: ndarray, bias: ndarray, shift: ndarray, factor: ndarray) -> ndarray:
    """GELU, then `quantise`. The new sizes replace the old."""
    rounded, row = np.empty(products.shape, np.uint8), np.empty(products.shape[1], float32)
    for index in range(len(products)):
        size = sizes[index, 0]
        for at in range(len(row)):
            row[at] = _gelu(products[index, at] * size + bias[at]) * factor[at] + shift[at]
        sizes[index, 0] = _round(row, INPUT_LEVELS, rounded[index])
    return rounded


@kernel
def add_and_normalise(
    products: ndarray, sizes: ndarray, bias: ndarray, hidden: ndarray, gain: ndarray, offset: ndarray, epsilon: float
) -> None:
    """Replace `products` by the layer norm of `hidden` plus the finished product."""
    width = products.shape[1]
    for index in range(len(products)):
        row, size, total, squares = products[index], sizes[index, 0], float32(0), float32(0)
        for at in range(width):
            row[at] = row[at] * size + bias[at] + hidden[index, at]
            total += row[at]
        mean = total / float32(width)
        for at in range(width):
            squares += (row[at] - mean) * (row[at] - mean)
        scale = float32(1 / np.sqrt(squares / width + epsilon))
        for at in range(width):
            row[at] = (row[at] - mean) * scale * gain[at] + offset[at]
