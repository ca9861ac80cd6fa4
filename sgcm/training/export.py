"""Writes a trained model as a checkpoint folder that transformers can load."""

import copy
import tempfile
from pathlib import Path
from typing import Any

import torch
from peft import PeftModel, get_peft_model_state_dict
from safetensors.torch import load_file, save_file

from sgcm.modeling_pointer import PointerGeneratorForQG
from sgcm.modeling_sgcm import SGCMForConditionalGeneration
from sgcm.modeling_sgcm.adapters import ADAPTER_FOLDER, ADAPTER_WEIGHTS


def export(model: Any, tokenizer: Any, settings: Any, folder: Path) -> None:
    """LoRA on a BART from the Hub stays a small adapter. On any other base, which others may lack, it is merged."""
    model.config.use_cache = True  # Trainer turns it off
    if isinstance(model, PointerGeneratorForQG):  # stored in half the space, and loaded as fp32
        model.save_pretrained(folder, state_dict={name: one.half() for name, one in model.state_dict().items()})
    elif not isinstance(model, PeftModel):
        model.save_pretrained(folder)
    elif (base := settings.base).commit:
        save_adapter(model, folder, base.name, base.commit, torch.float16)
        if base.adapter and settings.retained_share:
            _mix_in(base.adapter, settings.retained_share, folder / ADAPTER_FOLDER / ADAPTER_WEIGHTS)
    else:
        with tempfile.TemporaryDirectory() as adapter:  # reloaded, because training may hold the base in bf16
            save_adapter(model, Path(adapter), base.name, None, torch.float32)
            SGCMForConditionalGeneration.from_pretrained(adapter).save_pretrained(folder)
    tokenizer.save_pretrained(folder)


def _mix_in(earlier_file: str, share: float, file: Path) -> None:
    """A step back towards the earlier weights restores much of what training on other data made them forget."""
    earlier, later = load_file(earlier_file), load_file(file)
    mixed = {name: (share * earlier[name].float() + (1 - share) * own.float()).half() for name, own in later.items()}
    save_file(mixed, file, metadata={"format": "pt"})


def save_adapter(model: Any, folder: Path, base_model: str, revision: str | None, dtype: torch.dtype) -> None:
    config = copy.deepcopy(model.config)
    config.base_model_name, config.base_model_revision, config.dtype = base_model, revision, torch.float32
    config.save_pretrained(folder)
    model.generation_config.save_pretrained(folder)
    lora = copy.deepcopy(model.active_peft_config)
    lora.base_model_name_or_path, lora.revision, lora.inference_mode = base_model, revision, True
    lora.target_modules = sorted(lora.target_modules)
    save_lora(model, lora, folder, dtype)


def save_lora(model: Any, lora: Any, folder: Path, dtype: torch.dtype) -> None:
    """The adapter's sub-folder: its config `lora`, and its weights."""
    lora.save_pretrained(str(folder / ADAPTER_FOLDER))
    weights = get_peft_model_state_dict(model, save_embedding_layers=False)
    weights = {name: tensor.to("cpu", dtype).contiguous() for name, tensor in weights.items()}
    save_file(weights, folder / ADAPTER_FOLDER / ADAPTER_WEIGHTS, metadata={"format": "pt"})
