"""Which of `generate`'s options the fast search covers."""

import copy
from typing import Any

from transformers import GenerationConfig

from sgcm.runtime.beams import SearchSettings

_COVERED = {
    *("num_beams", "num_return_sequences", "max_length", "max_new_tokens", "length_penalty", "early_stopping"),
    *("bos_token_id", "eos_token_id", "pad_token_id", "decoder_start_token_id"),
    *("forced_bos_token_id", "forced_eos_token_id", "use_cache", "transformers_version"),
    *("begin_suppress_tokens", "renormalize_logits"),
}
_UNCOVERED = [name for name in vars(GenerationConfig()) if name not in _COVERED and not name.startswith("_")]
# The value at which an option does nothing, where that is not None, 0 or False.
_NO_EFFECT = {"repetition_penalty": 1.0, "encoder_repetition_penalty": 1.0, "num_beam_groups": 1}


def merged_config(model: Any, given: GenerationConfig | None, options: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    """The options in force, and the arguments that are not generation options."""
    config = copy.deepcopy(given or model.generation_config)
    if given is not None:
        config.update(**model.generation_config.to_dict(), defaults_only=True, allow_custom_entries=True)
    return config, config.update(**options)


def longest_sequence(config: Any) -> Any:
    return config.max_length if config.max_new_tokens is None else config.max_new_tokens + 1


def search_settings(model: Any, config: Any, precision: str) -> SearchSettings | None:
    """None if the fast search does not cover the options."""
    chosen = {name for name in _UNCOVERED if getattr(config, name) not in (None, _NO_EFFECT.get(name, 0))}
    beams, returned = (1 if count is None else count for count in (config.num_beams, config.num_return_sequences))
    max_length = longest_sequence(config)
    needed = (config.decoder_start_token_id, config.eos_token_id, config.pad_token_id, max_length, beams, returned)
    if (
        chosen
        or (config.begin_suppress_tokens and not config.renormalize_logits)
        or not all(isinstance(number, int) for number in (*needed, config.forced_eos_token_id or 0))
        or not (
            3 < max_length <= model.config.max_position_embeddings and 0 < returned <= beams < model.config.vocab_size
        )
    ):
        return None
    return SearchSettings(
        beams=beams,
        returned=returned,
        max_length=max_length,
        length_penalty=1.0 if config.length_penalty is None else config.length_penalty,
        early_stopping=config.early_stopping or False,
        prefix=tuple(id_ for id_ in (config.decoder_start_token_id, config.forced_bos_token_id) if id_ is not None),
        end_id=config.eos_token_id,
        forced_last_id=config.forced_eos_token_id,
        prune=precision != "fp32",
        banned_first=tuple(config.begin_suppress_tokens or ()),
    )
