"""Salient sentence identification, and the embeddings that carry its verdict to the decoder (paper, 2.2 and 2.3)."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import nn
from transformers.modeling_outputs import BaseModelOutput
from transformers.models.bart.modeling_bart import BartEncoder

from sgcm.configuration import SGCMConfig
from sgcm.processing.inputs import IGNORED


@dataclass
class SGCMEncoderOutput(BaseModelOutput):
    """`last_hidden_state` is (batch, tokens, 2 x width): the plain states, then the salience-aware ones."""

    salience_logits: torch.Tensor | None = None  # (batch, sentences, 2), zero past an input's last sentence


class Salience(nn.Module):
    def __init__(self, config: SGCMConfig) -> None:
        super().__init__()
        self.classifier = nn.Linear(config.d_model, 2)
        self.embedding = nn.Embedding(2, config.d_model)  # non-salient, salient

    def forward(
        self,
        hidden: torch.Tensor,
        input_ids: torch.Tensor,
        kept: torch.Tensor,
        labels: torch.Tensor | None,
        config: SGCMConfig,
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """Return the salience-aware states and each sentence's logits.

        `hidden` is (tokens, width): one row for each true place of `kept`, which has the shape of `input_ids`.
        """
        opens = input_ids.eq(config.sentence_token_id) & kept
        counts = opens.sum(1)
        present = torch.arange(int(counts.max()), device=hidden.device) < counts[:, None]  # (batch, sentences)
        logits = hidden.new_zeros(*present.shape, 2, dtype=torch.float32)
        logits[present] = self.classifier(hidden[opens[kept]].to(self.classifier.weight.dtype)).float()

        if config.salience_mode == "soft":
            weights = (logits.detach() / config.salience_temperature).softmax(-1)
        else:
            weights = nn.functional.one_hot(logits.argmax(-1), 2).float()
        if labels is not None:
            labels = fit_labels(labels, present)
            if self.training and config.predicted_salience_share:
                unaided = torch.rand(len(labels), 1, device=labels.device) < config.predicted_salience_share
                labels = labels.masked_fill(unaided, IGNORED)
            given = nn.functional.one_hot(labels.clamp(min=0), 2).float()
            weights = torch.where(labels.ne(IGNORED)[..., None], given, weights)

        outside = input_ids.eq(config.eos_token_id) | input_ids.eq(config.pad_token_id)
        sentence_of_token = opens.cumsum(1).masked_fill(outside, 0)  # 0 is "no sentence", which gets no embedding
        weights = nn.functional.pad(weights, (0, 0, 1, 0)).gather(1, sentence_of_token[..., None].expand(-1, -1, 2))
        table = self.embedding.weight
        return hidden + (weights[kept].to(table.dtype) @ table).to(hidden.dtype), logits


def fit_labels(labels: torch.Tensor, present: torch.Tensor) -> torch.Tensor:
    """Check that there is one label for each sentence, and drop the columns that only pad."""
    labels = torch.as_tensor(labels, device=present.device).long()
    batch, sentences = present.shape
    if labels.ndim != 2 or len(labels) != batch or labels.shape[1] < sentences:
        raise ValueError(f"salience_labels must have shape ({batch}, {sentences}), not {tuple(labels.shape)}.")
    if not (labels.eq(0) | labels.eq(1) | labels.eq(IGNORED)).all():
        raise ValueError(f"salience_labels must be 0, 1 or {IGNORED} (left to the model).")
    if labels.eq(1).sum() != (labels[:, :sentences].eq(1) & present).sum():
        raise ValueError("salience_labels marks a sentence that the input does not have.")
    return labels[:, :sentences].masked_fill(~present, IGNORED)


def salience_loss(logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """Equation 2: the mean over passages of the mean over their sentences."""
    labels = labels[:, : logits.shape[1]]
    losses = nn.functional.cross_entropy(logits.flatten(0, 1), labels.flatten(), reduction="none").view_as(labels)
    return (losses.sum(1) / labels.ne(IGNORED).sum(1).clamp(min=1)).mean()


class SGCMEncoder(BartEncoder):
    config: SGCMConfig

    def __init__(self, config: SGCMConfig) -> None:
        super().__init__(config)
        self.salience = Salience(config)
        self.post_init()

    def forward(
        self,
        input_ids: torch.Tensor | None = None,
        attention_mask: torch.Tensor | None = None,
        inputs_embeds: torch.Tensor | None = None,
        salience_labels: torch.Tensor | None = None,
        **kwargs: Any,
    ) -> SGCMEncoderOutput:
        if input_ids is None:
            raise ValueError("SGCM finds sentences by their markers, so it needs input_ids.")
        if inputs_embeds is None:
            inputs_embeds = self.embed_tokens(input_ids)
        plain = super().forward(None, attention_mask, inputs_embeds, **{**kwargs, "return_dict": True})
        hidden = plain.last_hidden_state
        everywhere = torch.ones_like(input_ids, dtype=torch.bool)
        aware, logits = self.salience(hidden.flatten(0, 1), input_ids, everywhere, salience_labels, self.config)
        return SGCMEncoderOutput(
            last_hidden_state=torch.cat([hidden, aware.view_as(hidden)], dim=-1),
            hidden_states=plain.hidden_states,
            attentions=plain.attentions,
            salience_logits=logits,
        )
