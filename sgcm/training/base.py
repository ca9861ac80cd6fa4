"""The checkpoint that a run starts from."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from transformers import AutoConfig
from transformers.utils import CONFIG_NAME, cached_file

from sgcm.checkpoints import locate_generator
from sgcm.modeling_sgcm.adapters import ADAPTER_CONFIG, ADAPTER_FOLDER, ADAPTER_WEIGHTS
from sgcm.readers import read_json


@dataclass(frozen=True)
class Base:
    """The weights that LoRA goes on."""

    name: str
    config: Any  # of the checkpoint that was named
    commit: str | None = None  # of a BART on the Hub, on which the result can stay a small adapter
    adapter: str | None = None  # the file of an adapter on that BART, to train further


def find_base(settings: Any) -> Base:
    name = locate_generator(settings.base_model)
    config = AutoConfig.from_pretrained(name, trust_remote_code=False)
    if config.model_type == "bart" and not Path(name).exists():
        return Base(name, config, Path(str(cached_file(name, CONFIG_NAME))).parent.name)
    if getattr(config, "base_model_revision", None) and config.use_salience == settings.use_salience:
        lora = read_json(cached_file(name, f"{ADAPTER_FOLDER}/{ADAPTER_CONFIG}"))
        if (lora["r"], lora["lora_alpha"]) == (settings.lora_rank, settings.lora_alpha):
            adapter = cached_file(name, f"{ADAPTER_FOLDER}/{ADAPTER_WEIGHTS}")
            return Base(config.base_model_name, config, config.base_model_revision, adapter)
    return Base(name, config)
