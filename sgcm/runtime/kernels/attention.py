"""Attention a few queries at a time, so that the scores never leave the processor's first cache.

A head's keys and values are bf16, laid out so that both products walk along lines of `BLOCK` pairs of numbers:
keys are (blocks of slots, width / 2, BLOCK, 2), and values (slots / 2, width, 2). Slots and width are rounded up to
`BLOCK`. Sums are in fp32.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy import float32, int32, ndarray

from sgcm.runtime.kernels.compiler import compiles_for, helper, kernel
from sgcm.runtime.packed import SLOT_BLOCK as BLOCK

MANY_ROWS, FEW_ROWS = (8, 4) if compiles_for("avx512f") else (3, 2)  # whose sums fit in the registers
MULTIPLIES_BF16 = compiles_for("avx512bf16")
_FACTOR = np.uint16 if MULTIPLIES_BF16 else float32  # of queries and weights
_FETCHED_AHEAD = 4096  # numbers. Stored keys and values come from main memory.
_CACHE_LINE = 64  # bytes
_LOG2_E = 1.4426950408889634
_LEAST_POWER = float32(-80)  # smaller weights would give denormal products, which are slow
_POWER_TERMS = tuple(map(float32, (0.0780245, 0.2260672, 0.6958335, 0.9999252)))  # 2 ** x from 0 to 1, to 1e-4

_LANES = 16
_WORD = ir.IntType(32)
_FLOATS, _WORDS = ir.VectorType(ir.FloatType(), _LANES), ir.VectorType(_WORD, _LANES)


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def _add_pairs(builder: Any, total: Any, left: Any, pairs: Any) -> Any:
    """Each lane of `total`, plus the dot product of its two bf16 in `pairs` with the two numbers at `left`."""

    def everywhere(kind: Any, lane: int) -> Any:
        loaded = builder.load(builder.bitcast(left, ir.VectorType(kind, lane + 1).as_pointer()), align=2)
        return builder.shuffle_vector(loaded, loaded, _WORDS([lane] * _LANES))

    if MULTIPLIES_BF16:
        return _call(builder, "llvm.x86.avx512bf16.dpbf16ps.512", _FLOATS, total, everywhere(_WORD, 0), pairs)
    halves = builder.shl(pairs, _WORDS([16] * _LANES)), builder.and_(pairs, _WORDS([-(1 << 16)] * _LANES))
    for lane, half in enumerate(halves):
        factors = everywhere(ir.FloatType(), lane), builder.bitcast(half, _FLOATS)
        total = _call(builder, f"llvm.fmuladd.v{_LANES}f32", _FLOATS, *factors, total)
    return total


@intrinsic(prefer_literal=True)
def _tile(typing: Any, rows: Any, left: Any, right: Any, start: Any, stride: Any, depth: Any, out: Any, at: Any) -> Any:
    """`out[:rows, at : at + BLOCK] = left[:rows, : 2 * depth] @ matrix`, with line i at `right[start + i * stride]`.

    Written in LLVM's vectors, as its vectoriser does not keep a tile of sums in registers.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        _, _, _, start, stride, depth, _, at = arguments
        number = at.type

        def address(argument: int, *index: Any, further: int = 0, of: Any = _FLOATS) -> Any:
            kind, index = signature.args[argument], (*index[:-1], builder.add(index[-1], number(further)))
            array = context.make_array(kind)(context, builder, arguments[argument])
            return builder.bitcast(cgutils.get_item_pointer(context, builder, kind, array, index), of.as_pointer())

        columns = range(0, BLOCK, _LANES)
        cells = [(row, column) for row in range(rows.literal_value) for column in columns]
        sums = {cell: cgutils.alloca_once_value(builder, _FLOATS(None)) for cell in cells}
        with cgutils.for_range(builder, depth) as loop:
            place, pairs = builder.add(start, builder.mul(loop.index, stride)), {}
            for column in columns:
                pairs[column] = builder.load(address(2, place, further=2 * column, of=_WORDS), align=2)
                ahead = address(2, place, further=2 * column + _FETCHED_AHEAD, of=ir.IntType(8))  # any address is safe
                _call(builder, "llvm.prefetch.p0", ir.VoidType(), ahead, _WORD(0), _WORD(3), _WORD(1))
            for (row, column), total in sums.items():
                factors = address(1, number(row), builder.shl(loop.index, number(1)))
                builder.store(_add_pairs(builder, builder.load(total), factors, pairs[column]), total)
        for (row, column), total in sums.items():
            builder.store(builder.load(total), address(6, number(row), at, further=column), align=4)

    return types.void(rows, left, right, types.intp, types.intp, types.intp, out, types.intp), generate


@intrinsic
def _stored_as(typing: Any, array: Any, value: Any) -> Any:
    """A number as `array` holds it: in fp32 or, if it has 16-bit integers, as the bits of the nearest bf16."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        if array.dtype == types.float32:
            return arguments[1]
        bits = builder.add(builder.bitcast(arguments[1], _WORD), _WORD(1 << 15))
        return builder.trunc(builder.lshr(bits, _WORD(16)), ir.IntType(16))

    return array.dtype(array, types.float32), generate


@helper
def _multiply(
    rows: int, left: ndarray, right: ndarray, step: int, stride: int, depth: int, out: ndarray, columns: int
) -> None:
    """Tiles side by side, whose matrices are `step` apart."""
    for block in range((columns + BLOCK - 1) // BLOCK):
        if rows > FEW_ROWS:
            _tile(MANY_ROWS, left, right, block * step, stride, (depth + 1) // 2, out, block * BLOCK)
        else:
            _tile(FEW_ROWS, left, right, block * step, stride, (depth + 1) // 2, out, block * BLOCK)


@helper
def _weigh(scores: ndarray, weights: ndarray, row: int, length: int) -> float32:
    """Softmax in base 2, but for the division: return what to multiply by."""
    filled = _padded(length)  # a loop's odd end would take as long as the rest
    for at in range(length, filled):
        scores[row, np.uintp(at)] = -np.inf
    best, total = float32(-np.inf), float32(0)
    for at in range(filled):
        best = scores[row, at] if scores[row, at] > best else best
    for at in range(filled):
        power = max(scores[row, at] - best, _LEAST_POWER)
        whole, weight = np.floor(power), float32(0)
        for term in _POWER_TERMS:
            weight = weight * (power - whole) + term
        weight *= int32((int32(whole) + 127) << 23).view(float32)
        weights[row, at] = _stored_as(weights, weight)
        total += weight
    return float32(1) / total


@helper
def _padded(count: int) -> int:
    return (count + BLOCK - 1) // BLOCK * BLOCK


@helper
def _store_head(rows: ndarray, column: int, width: int, head: ndarray, first_slot: int, are_keys: bool) -> None:
    for row in range(len(rows)):
        slot, numbers = first_slot + row, rows[row, column : column + width]
        if are_keys:
            target = head[slot // BLOCK * BLOCK * _padded(width) + slot % BLOCK * 2 :]
            for at in range(width // 2):
                target[2 * at * BLOCK] = _stored_as(head, numbers[2 * at])
                target[2 * at * BLOCK + 1] = _stored_as(head, numbers[2 * at + 1])
            if width % 2:
                target[(width - 1) * BLOCK], target[(width - 1) * BLOCK + 1] = _stored_as(head, numbers[-1]), 0
        else:  # an even slot clears the next, which may be filling
            target = head[slot // 2 * 2 * _padded(width) :]
            for at in range(width):
                own = _stored_as(head, numbers[at])
                target[2 * at], target[2 * at + 1] = (target[2 * at], own) if slot % 2 else (own, np.uint16(0))


@helper
def _attend_head(
    queries: ndarray,
    column: int,
    width: int,
    keys: ndarray,
    values: ndarray,
    length: int,
    mask: ndarray,
    out: ndarray,
    work: tuple[ndarray, ndarray, ndarray],
) -> None:
    """`mask` is empty, or has a row for each query. `work` comes from `_workspace`."""
    factors, sums, shares = work
    scale, stride = float32(_LOG2_E / np.sqrt(width)), _padded(width)
    for first in range(0, len(queries), MANY_ROWS):
        rows = min(MANY_ROWS, len(queries) - first)
        for row in range(rows):
            query = queries[first + row, column:]
            for at in range(width):
                factors[row, at] = _stored_as(factors, query[at] * scale)
        _multiply(rows, factors, keys, BLOCK * stride, 2 * BLOCK, width, sums, length)
        for row in range(rows):
            for at in range(length if len(mask) else 0):
                sums[row, at] += mask[first + row, at]
            shares[row] = _weigh(sums, factors, row, length)
        _multiply(rows, factors, values, 2 * BLOCK, 2 * stride, length, sums, width)
        for row in range(rows):
            target, share = out[first + row, column:], shares[row]
            for at in range(width):
                target[at] = sums[row, at] * share


@helper
def _zeros(rows: int, columns: int, dtype: Any) -> ndarray:
    """From the start of a cache line: a load across two takes twice as long."""
    room = np.zeros(rows * columns + _CACHE_LINE, dtype)
    start = -np.intp(room.ctypes.data) % _CACHE_LINE // room.itemsize
    return room[start : start + rows * columns].reshape(rows, columns)


@helper
def _workspace(columns: int) -> tuple[ndarray, ndarray, ndarray]:
    columns = _padded(columns) + _LANES  # so that rows do not push each other out of the cache
    return _zeros(MANY_ROWS, columns, _FACTOR), _zeros(MANY_ROWS, columns, float32), np.zeros(MANY_ROWS, float32)


@kernel
def attend_within(projected: ndarray, sizes: ndarray, lengths: ndarray, heads: int) -> ndarray:
    """Self-attention of packed sequences. `projected` has their queries, keys and values side by side."""
    whole = projected.shape[1] // 3
    width, out, start = whole // heads, np.zeros((len(projected), whole), float32), 0
    for index in range(len(sizes)):
        length = lengths[index]
        rows, mixed = projected[start : start + length], out[start:]
        room, work = _zeros(2, _padded(length) * _padded(width), np.uint16), _workspace(max(length, width))
        for column in range(0, whole, width):
            for part in range(2):
                _store_head(rows, (part + 1) * whole + column, width, room[part], 0, part == 0)
            _attend_head(rows, column, width, room[0], room[1], length, out[:0], mixed, work)
        start += sizes[index]
    return out


@kernel
def store(rows: ndarray, part: int, parts: int, places: ndarray, stored: ndarray, are_keys: bool) -> None:
    """Store one of the `parts` that are side by side in `rows`. `places` has each input's first row, count and slot."""
    heads = stored.shape[1]
    width = rows.shape[1] // (parts * heads)
    for index in range(places.shape[1]):
        start, count, slot = places[0, index], places[1, index], places[2, index]
        assert _padded(slot + count) * _padded(width) <= stored.shape[2]  # kernels check no index
        own = rows[start : start + count]
        for head in range(heads):
            _store_head(own, (part * heads + head) * width, width, stored[index, head], slot, are_keys)


@kernel
def attend_stored(
    rows: ndarray, parts: int, counts: ndarray, keys: ndarray, values: ndarray, lengths: ndarray, mask: ndarray
) -> ndarray:
    """Each input's queries, the first of the `parts` in `rows`, attend to its first `lengths` slots."""
    out, heads, start = np.zeros((len(rows), rows.shape[1] // parts), float32), keys.shape[1], 0
    width = out.shape[1] // heads
    work = _workspace(max(keys.shape[2] // _padded(width), width))
    for index in range(len(counts)):
        own, hidden, mixed = rows[start : start + counts[index]], mask[start:], out[start:]
        for head in range(heads):
            stored = keys[index, head], values[index, head]
            _attend_head(own, head * width, width, stored[0], stored[1], lengths[index], hidden, mixed, work)
        start += counts[index]
    return out
