"""A BiLSTM over words and their features, refined by gated self-attention."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from transformers.utils import ModelOutput

from sgcm.configuration import PointerGeneratorConfig


@dataclass
class Memory(ModelOutput):
    """All that the decoder needs of a sentence. `generate` repeats each field for each beam."""

    last_hidden_state: Any = None  # (batch, source, hidden)
    attention_keys: Any = None  # the same, projected for the decoder's attention
    summary: Any = None  # (batch, hidden): the last state of each direction
    is_word: Any = None  # (batch, source): False for padding
    input_ids: Any = None
    copy_ids: Any = None


def attend(scores: Tensor, is_word: Tensor) -> Tensor:
    return scores.masked_fill(~is_word[:, None], -torch.inf).softmax(-1)


class GatedSelfAttention(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.match = nn.Linear(size, size, bias=False)
        self.update_and_gate = nn.Linear(2 * size, 2 * size)

    def forward(self, states: Tensor, is_word: Tensor) -> Tensor:
        weights = attend(self.match(states) @ states.mT, is_word)  # (batch, source, source)
        update, gate = self.update_and_gate(torch.cat([states, weights @ states], -1)).chunk(2, -1)
        return states + gate.sigmoid() * (update.tanh() - states)


class PointerEncoder(nn.Module):
    main_input_name = "input_ids"

    def __init__(self, config: PointerGeneratorConfig) -> None:
        super().__init__()
        self.config, sizes = config, config.feature_sizes
        self.embed_words = nn.Embedding(config.vocab_size, config.embedding_size)
        self.embed_features = nn.ModuleDict(
            {name: nn.Embedding(len(config.tags_of(name)) + 1, size) for name, size in sizes.items()}
        )
        # On a CPU, two plain LSTMs on padded rows are much faster than a bidirectional one on packed rows.
        width = config.embedding_size + sum(sizes.values())
        self.rightwards = nn.LSTM(width, config.hidden_size // 2, batch_first=True)
        self.leftwards = nn.LSTM(width, config.hidden_size // 2, batch_first=True)
        self.self_attention = GatedSelfAttention(config.hidden_size) if config.use_pointer else None
        self.project_keys = nn.Linear(config.hidden_size, config.hidden_size, bias=False)
        self.dropout = nn.Dropout(config.dropout)

    def forward(
        self,
        input_ids: Tensor,
        attention_mask: Tensor | None = None,
        feature_ids: Tensor | None = None,
        copy_ids: Tensor | None = None,
        **kwargs: Any,
    ) -> Memory:
        if feature_ids is None or copy_ids is None:
            raise ValueError("The model needs feature_ids and copy_ids too. `PointerProcessor.batch` makes them.")
        is_word = input_ids.ne(self.config.pad_token_id) if attention_mask is None else attention_mask.bool()
        features = (embed(ids) for embed, ids in zip(self.embed_features.values(), feature_ids.unbind(-1), strict=True))
        inputs = torch.cat([self.dropout(self.embed_words(input_ids)), *features], -1)

        rows, last = torch.arange(len(inputs), device=inputs.device), is_word.sum(1) - 1
        places = torch.arange(inputs.shape[1], device=inputs.device)
        mirrored = torch.where(is_word, last[:, None] - places, places)  # padding stays at the end
        ahead = self.rightwards(inputs)[0]
        back = self.leftwards(inputs[rows[:, None], mirrored])[0][rows[:, None], mirrored]
        states = self.dropout(torch.cat([ahead, back], -1))
        if self.self_attention is not None:
            states = self.self_attention(states, is_word)
        summary = torch.cat([ahead[rows, last], back[:, 0]], -1)
        return Memory(states, self.project_keys(states), summary, is_word, input_ids, copy_ids)
