"""Adapter checkpoints: our config at the root, naming a base model, and a PEFT LoRA adapter in a sub-folder.

An adapter at the root would make transformers load the base as plain BART, with no error and wrong outputs.
"""

import json
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from transformers import AutoModelForSeq2SeqLM
from transformers.utils import cached_file

from sgcm.configuration import SGCMConfig
from sgcm.downloads import hub_options, load_pinned

ADAPTER_FOLDER = "adapter"
ADAPTER_CONFIG = "adapter_config.json"
ADAPTER_WEIGHTS = "adapter_model.safetensors"
_OTHER_KINDS_OF_LORA = ("use_dora", "use_rslora", "rank_pattern", "alpha_pattern", "lora_bias")


def merged_weights(checkpoint: str | Path, config: SGCMConfig, location: dict[str, Any]) -> dict[str, torch.Tensor]:
    """The base's weights with the adapter added."""
    hub = hub_options(location)
    base = load_pinned(
        AutoModelForSeq2SeqLM, str(config.base_model_name), config.base_model_revision, dtype=torch.float32, **hub
    )
    return add_adapter(base.state_dict(), checkpoint, location)


def add_adapter(
    weights: dict[str, torch.Tensor], checkpoint: str | Path, location: dict[str, Any]
) -> dict[str, torch.Tensor]:
    """Merge in place. PEFT gives the same, but importing it would slow every start."""
    config_file, weights_file = (
        str(cached_file(checkpoint, f"{ADAPTER_FOLDER}/{name}", **location))
        for name in (ADAPTER_CONFIG, ADAPTER_WEIGHTS)
    )
    lora = json.loads(Path(config_file).read_text(encoding="utf-8"))
    if lora.get("peft_type") != "LORA" or any(lora.get(name) for name in _OTHER_KINDS_OF_LORA):
        raise ValueError(
            f"{checkpoint} holds an adapter other than plain LoRA. Merge it with PEFT and save the result."
        )
    adapter = {
        name.removeprefix("base_model.model."): tensor.float() for name, tensor in load_file(weights_file).items()
    }
    for name, tensor in adapter.items():
        if name.endswith(".lora_A.weight"):
            up = adapter[name.replace("lora_A", "lora_B")]
            weights[name.replace(".lora_A", "")].addmm_(up, tensor, alpha=lora["lora_alpha"] / lora["r"])
        elif not name.endswith(".lora_B.weight"):
            weights[name] = tensor
    return weights
