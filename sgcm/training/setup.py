"""Builds the model that a recipe describes."""

import re
from typing import Any

import torch
from peft import LoraConfig, get_peft_model, set_peft_model_state_dict
from safetensors.torch import load_file
from transformers import GenerationConfig

from sgcm.runtime.lora import PROJECTIONS
from sgcm.training.arguments import Recipe
from sgcm.training.model import SGCMForTraining

PROPOSAL_PREFIX = "answer"


def load_model(recipe: Recipe, tokenizer: Any, question_types: list[str]) -> Any:
    settings, base = recipe.model, recipe.model.base
    model = SGCMForTraining.from_pretrained(
        base.name,
        revision=base.commit,
        dtype=torch.float32,
        attention_dropout=settings.attention_dropout,
        activation_dropout=settings.activation_dropout,
        use_salience=settings.use_salience,
        salience_mode=settings.salience_mode,
        predicted_salience_share=settings.predicted_salience_share,
        answer_token_id=tokenizer.unk_token_id if settings.mark_answers else None,
        max_input_tokens=settings.max_input_tokens,
    )
    config = model.config
    if settings.bos_opens_targets is not None:
        config.bos_opens_targets = settings.bos_opens_targets
    # bart-large-cnn has no embedding for <mask>. Its last token is a filler that no text produces.
    config.sentence_token_id = min(tokenizer.mask_token_id, config.vocab_size - 1)
    config.question_types = list(dict.fromkeys([*getattr(base.config, "question_types", ()), *question_types]))
    # Weights that go on learning without proposals unlearn them.
    config.proposal_prefix = PROPOSAL_PREFIX if settings.proposes else None
    # BART's own defaults are for summaries: they block repeated n-grams, and some set a minimum length.
    model.generation_config = GenerationConfig(
        bos_token_id=config.bos_token_id,
        eos_token_id=config.eos_token_id,
        pad_token_id=config.pad_token_id,
        decoder_start_token_id=config.decoder_start_token_id,
        forced_bos_token_id=config.bos_token_id if config.bos_opens_targets else None,
        # Without dropout, a large BART's state after <s> is the same as before it, so it would write <s> again.
        begin_suppress_tokens=[config.bos_token_id],
        renormalize_logits=True,
        forced_eos_token_id=config.eos_token_id,
        num_beams=recipe.training.generation_num_beams,
        max_length=recipe.training.generation_max_length,
        **({"length_penalty": settings.length_penalty} if recipe.training.generation_num_beams != 1 else {}),
    )
    model.model.encoder.salience.requires_grad_(settings.use_salience)
    return model


def add_lora(model: Any, recipe: Recipe) -> Any:
    settings = recipe.model
    adapter = settings.base.adapter
    lowest = "|".join(map(str, range(settings.frozen_encoder_layers)))
    frozen = rf".*\.encoder\.layers\.({lowest})\..*"
    lora = LoraConfig(
        r=settings.lora_rank,
        lora_alpha=settings.lora_alpha,
        target_modules=list(PROJECTIONS),
        exclude_modules=frozen if lowest and not adapter else None,
        modules_to_save=["salience"] if settings.use_salience else None,
    )
    model = get_peft_model(model, lora)
    if adapter:
        set_peft_model_state_dict(model, load_file(adapter))
    for name, parameter in model.named_parameters():
        if re.fullmatch(frozen, name):
            parameter.requires_grad_(False)
    if recipe.training.bf16:  # once, where autocast would convert them at every step
        for name, parameter in model.named_parameters():
            if not parameter.requires_grad and "lora_" not in name:
                parameter.data = parameter.data.bfloat16()
    return model
