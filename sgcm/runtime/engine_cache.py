"""Keeps one engine for each model, and prepares it again when the weights change."""

import threading
from typing import Any
from weakref import WeakKeyDictionary

import torch

from sgcm.runtime.engine import Engine
from sgcm.runtime.lora import has_plain_layers

# Kept outside the model, so that copying, pickling and saving it never meet the prepared weights.
_ENGINES: WeakKeyDictionary[Any, tuple[Any, Engine]] = WeakKeyDictionary()
_PREPARING = threading.Lock()


def forget_engine(model: Any) -> None:
    _ENGINES.pop(model, None)


def _fingerprint(model: Any) -> list[Any]:
    """Changes when the weights do. Edits through `.data` leave a tensor's version alone, hence the sampled value."""
    marks: list[Any] = []
    for module in model.modules():
        if hasattr(module.__class__, "disable_adapters") and hasattr(module.__class__, "merged"):
            marks.append((module.disable_adapters, module.merged, *module.active_adapters, *module.scaling.values()))
        for tensor in (*module._parameters.values(), *module._buffers.values()):
            if tensor is not None:
                marks.append((tensor.data_ptr(), 0 if tensor.is_inference() else tensor._version))
                if tensor.is_cpu:
                    marks.append(tensor[(-1,) * tensor.ndim].item())
    return marks


@torch.no_grad()
def engine_for(model: Any, precision: str) -> Engine | None:
    """The model's engine, or None if its layers are of a kind that only the stock code can run."""
    if model.training or len(set(getattr(model, "hf_device_map", {}).values())) > 1:
        return None
    with _PREPARING:
        known, engine = _ENGINES.get(model, (None, None))
        if engine is None and not has_plain_layers(model):
            return None
        if known != (fingerprint := (precision, _fingerprint(model))):
            forget_engine(model)
            if not has_plain_layers(model):
                return None
            _ENGINES[model] = (fingerprint, Engine(model, precision))
        return _ENGINES[model][1]
