"""Keeps one engine for each model, and prepares it again when the weights change."""

import math
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

import torch
from torch import Tensor

from sgcm.runtime.allocator import return_free_memory
from sgcm.runtime.engine import Engine
from sgcm.runtime.lora import has_plain_layers, projections


@dataclass(frozen=True)
class _Prepared:
    engine: Engine
    fingerprint: list[Any]
    row_sums: bytes


# Kept outside the model, so that copying, pickling and saving it never meet the prepared weights.
_ENGINES: WeakKeyDictionary[Any, _Prepared] = WeakKeyDictionary()
_PREPARING = threading.Lock()


def forget_engine(model: Any) -> None:
    _ENGINES.pop(model, None)


@torch.no_grad()
def engine_for(model: Any, precision: str, thorough: bool = False) -> Engine | None:
    """The model's engine, or None if its layers are of a kind that only the stock code can run.

    torch counts a tensor's edits, except those made through `.data`. Of those, a sample shows any that changes a
    whole row or column. `thorough` reads every weight, which on a CPU takes a good part of one question's time.
    """
    if model.training or len(set(getattr(model, "hf_device_map", {}).values())) > 1:
        return None
    with _PREPARING:
        known = _ENGINES.get(model)
        if known is None and not has_plain_layers(model):
            return None
        fingerprint, tensors = _fingerprint(model, precision)
        if known and known.fingerprint == fingerprint and (not thorough or known.row_sums == _summary(tensors, _sums)):
            return known.engine
        del known  # its memory is free before the next is prepared
        forget_engine(model)
        if not has_plain_layers(model):
            return None
        _ENGINES[model] = _Prepared(Engine(model, precision), fingerprint, _summary(tensors, _sums))
        return _ENGINES[model].engine


@torch.no_grad()
def keep_only_engine(model: Any, precision: str) -> None:
    """Free the projections' own weights, of a model that no caller holds. Only the fast search can then run it."""
    freed = {id(linear.weight): linear.weight for linear in projections(model)}
    for tensor in _state(model)[1]:
        if id(tensor) not in freed:  # they may share one mapped file, which is freed whole or not at all
            tensor.data = tensor.data.clone()
    if (engine := engine_for(model, precision)) is not None:
        for weight in freed.values():
            weight.data = weight.new_empty(0)
        fingerprint, tensors = _fingerprint(model, precision)
        _ENGINES[model] = _Prepared(engine, fingerprint, _summary(tensors, _sums))
        return_free_memory()


def _fingerprint(model: Any, precision: str) -> tuple[list[Any], list[Tensor]]:
    adapters, tensors = _state(model)
    edits = [(tensor.data_ptr(), 0 if tensor.is_inference() else tensor._version) for tensor in tensors]
    return [precision, adapters, edits, _summary(tensors, _sample)], tensors


def _state(model: Any) -> tuple[list[Any], list[Tensor]]:
    """How its adapters are set, and each of its tensors once."""
    adapters, tensors = [], {}
    for module in model.modules():
        if hasattr(module.__class__, "disable_adapters") and hasattr(module.__class__, "merged"):
            adapters.append((module.disable_adapters, module.merged, *module.active_adapters, *module.scaling.values()))
        for tensor in (*module._parameters.values(), *module._buffers.values()):
            if tensor is not None:
                tensors[id(tensor)] = tensor
    return adapters, list(tensors.values())


def _summary(tensors: list[Tensor], of_matrix: Callable[[Tensor], Tensor]) -> bytes:
    """Vectors count whole. Bytes are equal where NaN would not be."""
    parts = [of_matrix(tensor) if tensor.ndim == 2 else tensor.flatten() for tensor in tensors]
    return torch.cat(parts).float().cpu().numpy().tobytes()


def _sums(matrix: Tensor) -> Tensor:
    return matrix.sum(1, dtype=torch.float32)


def _sample(matrix: Tensor) -> Tensor:
    return matrix.flatten()[:: _stride(*matrix.shape)]


@cache
def _stride(rows: int, columns: int) -> int:
    """A step no longer than either side, and prime to the row's length, meets every row and every column."""
    return next(step for step in range(max(min(rows, columns), 1), 0, -1) if math.gcd(step, columns) == 1)
