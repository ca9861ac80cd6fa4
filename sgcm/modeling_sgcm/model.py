"""The SGCM model."""

import copy
from dataclasses import dataclass
from typing import Any

import torch
from torch import nn
from transformers import BartForConditionalGeneration, GenerationConfig, PreTrainedConfig
from transformers.modeling_outputs import Seq2SeqLMOutput
from transformers.utils import can_return_tuple

from sgcm.configuration import SGCMConfig
from sgcm.downloads import HUB_OPTIONS, model_loader
from sgcm.modeling_sgcm.adapters import merged_weights
from sgcm.modeling_sgcm.cross_attention import SGCMCrossAttention
from sgcm.modeling_sgcm.salience import IGNORED, SGCMEncoder, salience_loss
from sgcm.runtime import generation
from sgcm.runtime.engine_cache import forget_engine
from sgcm.runtime.lora import has_plain_layers
from sgcm.runtime.packed import is_right_padded
from sgcm.runtime.packed_training import packed_logits


@dataclass
class SGCMOutput(Seq2SeqLMOutput):
    """`loss` is `question_loss + salience_loss`."""

    salience_logits: torch.Tensor | None = None
    question_loss: torch.Tensor | None = None
    salience_loss: torch.Tensor | None = None


class SGCMForConditionalGeneration(BartForConditionalGeneration):
    """BART with a salience classifier on the encoder, whose verdict shifts the keys of the cross-attention.

    `salience_labels`, of shape (batch, sentences), steers `forward` and `generate`: 1 makes a sentence salient,
    0 non-salient, and -100 leaves it to the classifier.
    """

    config: SGCMConfig
    config_class = SGCMConfig
    accepts_loss_kwargs = False  # the loss is a mean, so Trainer must divide it when it accumulates gradients

    def __init__(self, config: SGCMConfig) -> None:
        super().__init__(config)
        self.model.encoder = SGCMEncoder(config)
        for index, layer in enumerate(self.model.decoder.layers):
            layer.encoder_attn = SGCMCrossAttention(
                config.d_model,
                config.decoder_attention_heads,
                dropout=config.attention_dropout,
                is_decoder=True,
                config=config,
                layer_idx=index,
            )
        self.model.post_init()
        self.post_init()

    @classmethod
    @model_loader
    def from_pretrained(cls, pretrained_model_name_or_path: Any, *args: Any, **kwargs: Any) -> Any:
        """Load full weights, a plain BART to train from, or an adapter checkpoint, which is merged into its base."""
        checkpoint, config = pretrained_model_name_or_path, kwargs.get("config")
        location = {name: kwargs[name] for name in (*HUB_OPTIONS, "revision", "subfolder") if name in kwargs}
        if isinstance(config, PreTrainedConfig):
            recorded = vars(config)
        else:
            recorded, _ = SGCMConfig.get_config_dict(config or checkpoint, **location)
        if checkpoint is None or not recorded.get("base_model_name"):
            return super().from_pretrained(checkpoint, *args, **kwargs)

        if isinstance(config, PreTrainedConfig):
            config = copy.deepcopy(config)
        else:
            config, kwargs = SGCMConfig.from_dict(recorded, return_unused_kwargs=True, **kwargs)
        weights = merged_weights(checkpoint, config, location)
        config.base_model_name = config.base_model_revision = None  # from here on, the model holds all its weights
        if kwargs.get("generation_config") is None:
            kwargs["generation_config"] = GenerationConfig.from_pretrained(checkpoint, **location)
        rest = {name: value for name, value in kwargs.items() if name not in (*location, "config", "adapter_kwargs")}
        return super().from_pretrained(None, *args, config=config, state_dict=weights, **rest)

    @classmethod
    def register_for_auto_class(cls, auto_class: Any = "AutoModel") -> None:
        """Do nothing: the config saves a stub that loads the installed package."""

    def generate(
        self,
        inputs: torch.Tensor | None = None,
        generation_config: GenerationConfig | None = None,
        *args: Any,
        precision: str = "auto",
        **kwargs: Any,
    ) -> Any:
        """As transformers' `generate`. Greedy and beam search run in `precision`: auto, fp32 (exact), bf16 or int8."""
        sequences = None if args else generation.generate(self, inputs, generation_config, precision, kwargs)
        return super().generate(inputs, generation_config, *args, **kwargs) if sequences is None else sequences

    def train(self, mode: bool = True) -> "SGCMForConditionalGeneration":
        if mode:
            forget_engine(self)
        return super().train(mode)

    @can_return_tuple
    def forward(
        self,
        input_ids: torch.Tensor | None = None,
        attention_mask: torch.Tensor | None = None,
        decoder_input_ids: torch.Tensor | None = None,
        decoder_attention_mask: torch.Tensor | None = None,
        encoder_outputs: Any = None,
        cache: Any = None,
        inputs_embeds: torch.Tensor | None = None,
        decoder_inputs_embeds: torch.Tensor | None = None,
        labels: torch.Tensor | None = None,
        use_cache: bool | None = None,
        salience_labels: torch.Tensor | None = None,
        loss_only: bool = False,
        label_smoothing: float = 0.0,
        int8_frozen: bool = False,
        **kwargs: Any,
    ) -> SGCMOutput:
        """As BART's. `loss_only=True` returns nothing but the losses, which lets a CPU skip all padding."""
        if (
            loss_only
            and input_ids is not None
            and attention_mask is not None
            and labels is not None
            and all(
                given is None for given in (decoder_input_ids, encoder_outputs, inputs_embeds, decoder_inputs_embeds)
            )
            and all(map(is_right_padded, (attention_mask.bool(), labels.ne(IGNORED))))
            and self.packs_batches()
        ):
            logits, salience_logits = packed_logits(
                self, input_ids, attention_mask, labels, salience_labels, int8_frozen
            )
            losses = _losses(logits, labels[labels.ne(IGNORED)], salience_logits, salience_labels, label_smoothing)
            return SGCMOutput(**losses)

        if encoder_outputs is None:
            encoder_outputs = self.model.encoder(input_ids, attention_mask, inputs_embeds, salience_labels, **kwargs)
        if labels is not None and decoder_input_ids is None and decoder_inputs_embeds is None:
            decoder_input_ids = self.prepare_decoder_input_ids_from_labels(labels)
        output = super().forward(
            input_ids,
            attention_mask,
            decoder_input_ids,
            decoder_attention_mask,
            encoder_outputs,
            cache=cache,
            decoder_inputs_embeds=decoder_inputs_embeds,
            use_cache=use_cache if labels is None else False,
            return_dict=True,
            **kwargs,
        )
        predicted = getattr(encoder_outputs, "salience_logits", None)
        losses = {} if labels is None else _losses(output.logits, labels, predicted, salience_labels, label_smoothing)
        return SGCMOutput(**losses) if loss_only else SGCMOutput(**losses, **output, salience_logits=predicted)

    def packs_batches(self) -> bool:
        """Whether `loss_only=True` runs without padding."""
        config = self.config
        unsupported = (
            config.attention_dropout,
            config.activation_dropout,
            config.encoder_layerdrop,
            config.decoder_layerdrop,
        )
        return (
            self.device.type == "cpu"
            and not (any(unsupported) or self.is_activation_checkpointing)
            and has_plain_layers(self)
        )


def _losses(
    logits: torch.Tensor,
    labels: torch.Tensor,
    salience_logits: torch.Tensor | None,
    salience_labels: torch.Tensor | None,
    label_smoothing: float,
) -> dict[str, torch.Tensor]:
    question = nn.functional.cross_entropy(
        logits.flatten(0, -2).float(), labels.flatten(), label_smoothing=label_smoothing
    )
    if salience_logits is None or salience_labels is None:
        return {"loss": question, "question_loss": question}
    salience = salience_loss(salience_logits, salience_labels)
    return {"loss": question + salience, "question_loss": question, "salience_loss": salience}
