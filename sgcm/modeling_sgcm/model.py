"""The SGCM model."""

import copy
from dataclasses import dataclass
from typing import Any

import torch
from torch import nn
from transformers import BartForConditionalGeneration, GenerationConfig, PreTrainedConfig
from transformers.modeling_outputs import Seq2SeqLMOutput
from transformers.utils import can_return_tuple
from transformers.utils.deprecation import deprecate_kwarg

from sgcm.configuration import SGCMConfig
from sgcm.downloads import location_options, model_loader
from sgcm.modeling_sgcm.adapters import merged_weights
from sgcm.modeling_sgcm.cross_attention import SGCMCrossAttention
from sgcm.modeling_sgcm.salience import SGCMEncoder, salience_loss


@dataclass
class SGCMOutput(Seq2SeqLMOutput):
    """BART's output, in which `encoder_last_hidden_state` is twice as wide: plain states, then salience-aware ones.

    Attributes:
        salience_logits: (batch, sentences, 2): non-salient, salient. Zero past an input's last sentence.
        question_loss: The mean cross-entropy of `labels`.
        salience_loss: That of `salience_labels`, if both are given. `loss` is the sum of the two.
    """

    salience_logits: torch.Tensor | None = None
    question_loss: torch.Tensor | None = None
    salience_loss: torch.Tensor | None = None


class SGCMForConditionalGeneration(BartForConditionalGeneration):
    """BART with a salience classifier on the encoder, whose verdict shifts the keys of the cross-attention.

    `SGCMProcessor` builds its inputs.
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
        location = location_options(kwargs)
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
        precision: str | None = None,
        **kwargs: Any,
    ) -> Any:
        """transformers' `generate`, which `salience_labels` steers as it does `forward`.

        `precision` asks for the fast search, where that covers the options: "fp32", "bf16", "int8" or "auto".
        """
        if precision is not None and not args:
            from sgcm.runtime import generation

            if (sequences := generation.generate(self, inputs, generation_config, precision, kwargs)) is not None:
                return sequences
        return super().generate(inputs, generation_config, *args, **kwargs)

    @deprecate_kwarg("past_key_values", "5.40.0", new_name="cache")  # as on BART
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
        **kwargs: Any,
    ) -> SGCMOutput:
        """Further keyword arguments, such as `output_attentions`, are BART's.

        Args:
            input_ids: (batch, source), with `config.sentence_token_id` in front of each sentence of the passage.
            attention_mask: (batch, source): 0 for padding.
            decoder_input_ids: (batch, target). By default, `labels` shifted right.
            decoder_attention_mask: (batch, target). The causal mask applies in any case.
            encoder_outputs: What `get_encoder()` returned. Salience is in it already, so labels no longer steer.
            cache: The keys and values of earlier steps.
            inputs_embeds: (batch, source, width), to embed by. `input_ids` must still say where sentences begin.
            decoder_inputs_embeds: (batch, target, width), in place of `decoder_input_ids`.
            labels: (batch, target): the question's tokens, and -100 for padding.
            use_cache: Whether to return `cache`. With `labels`, it is not returned.
            salience_labels: (batch, sentences): 1 makes a sentence salient, 0 non-salient, and -100 leaves it to
                the classifier. With `labels`, they are the classifier's targets too.
        """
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
        parts = {} if labels is None else losses(output.logits, labels, predicted, salience_labels)
        return SGCMOutput(**parts, **output, salience_logits=predicted)


def losses(
    logits: torch.Tensor,
    labels: torch.Tensor,
    salience_logits: torch.Tensor | None,
    salience_labels: torch.Tensor | None,
    label_smoothing: float = 0.0,
) -> dict[str, torch.Tensor]:
    question = nn.functional.cross_entropy(
        logits.flatten(0, -2).float(), labels.flatten(), label_smoothing=label_smoothing
    )
    if salience_logits is None or salience_labels is None:
        return {"loss": question, "question_loss": question}
    salience = salience_loss(salience_logits, salience_labels)
    return {"loss": question + salience, "question_loss": question, "salience_loss": salience}
