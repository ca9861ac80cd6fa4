"""SGCM as the trainer runs it."""

from functools import wraps
from typing import Any

import torch
from torch import Tensor

from sgcm.modeling_sgcm import SGCMForConditionalGeneration
from sgcm.modeling_sgcm.model import SGCMOutput, losses
from sgcm.processing.inputs import IGNORED
from sgcm.runtime.lora import has_plain_layers
from sgcm.runtime.packed import is_right_padded
from sgcm.runtime.packed_training import packed_logits


class SGCMForTraining(SGCMForConditionalGeneration):
    """It saves as its parent class. Its switches are in `forward`, as that is all that DDP and PEFT pass through."""

    @wraps(SGCMForConditionalGeneration.forward, assigned=(), updated=())  # `generate` reads the signature
    def forward(
        self,
        input_ids: Tensor | None = None,
        attention_mask: Tensor | None = None,
        *args: Any,
        loss_only: bool = False,
        label_smoothing: float = 0.0,
        int8_frozen: bool = False,
        **kwargs: Any,
    ) -> SGCMOutput:
        """`loss_only=True` takes `labels` and returns nothing but the losses, which lets a CPU skip all padding."""
        if not loss_only or input_ids is None or attention_mask is None:
            return super().forward(input_ids, attention_mask, *args, **kwargs)
        labels, salience_labels = kwargs["labels"], kwargs.get("salience_labels")
        kept = labels.ne(IGNORED)
        if self.packs_batches(input_ids.device) and is_right_padded(attention_mask.bool()) and is_right_padded(kept):
            logits, salience = packed_logits(self, input_ids, attention_mask, labels, salience_labels, int8_frozen)
            labels = labels[kept]
        else:
            output = super().forward(
                input_ids,
                attention_mask,
                self.prepare_decoder_input_ids_from_labels(labels),
                salience_labels=salience_labels,
                use_cache=False,
            )
            logits, salience = output.logits, output.salience_logits
        return SGCMOutput(**losses(logits, labels, salience, salience_labels, label_smoothing))

    def packs_batches(self, device: torch.device) -> bool:
        """Whether `loss_only=True` runs without padding. A replica under DataParallel cannot tell its own device."""
        config = self.config
        unsupported = (
            config.attention_dropout,
            config.activation_dropout,
            config.encoder_layerdrop,
            config.decoder_layerdrop,
        )
        return (
            device.type == "cpu"
            and not (any(unsupported) or self.is_activation_checkpointing)
            and has_plain_layers(self)
        )
