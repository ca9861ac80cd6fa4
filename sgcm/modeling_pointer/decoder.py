"""An LSTM that attends to the sentence."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from sgcm.configuration import PointerGeneratorConfig
from sgcm.modeling_pointer.encoder import Memory, attend


@dataclass
class DecoderState:
    """What `generate` carries from step to step, in place of a transformer's cache."""

    hidden: Tensor  # (1, batch, hidden)
    cell: Tensor
    found: Tensor  # (batch, 1, source): where the last word stands in the sentence

    def reorder_cache(self, beam_idx: Tensor) -> None:
        self.hidden, self.cell, self.found = self.hidden[:, beam_idx], self.cell[:, beam_idx], self.found[beam_idx]


def _next_places(places: Tensor) -> Tensor:
    return nn.functional.pad(places[..., :-1], (1, 0))


class PointerDecoder(nn.Module):
    def __init__(self, config: PointerGeneratorConfig) -> None:
        super().__init__()
        self.config, size = config, config.hidden_size
        self.bridge = nn.Linear(size, 2 * size)
        if config.copy_feedback:
            self.read_copied = nn.Linear(size, config.embedding_size, bias=False)
            self.carry_on = nn.Linear(size, 2)
        self.lstm = nn.LSTM(config.embedding_size, size, batch_first=True)
        self.combine = nn.Linear(2 * size, config.embedding_size)
        self.dropout = nn.Dropout(config.dropout)

    def forward(
        self, ids: Tensor, embed_words: nn.Module, memory: Memory, state: DecoderState | None
    ) -> tuple[Tensor, Tensor, DecoderState]:
        """Return what the next word is generated from, the raw attention scores, and the new state."""
        place = ids - self.config.output_vocab_size
        inputs = embed_words(torch.where(place < 0, ids, memory.input_ids.gather(1, place.clamp(min=0))))
        found = (ids[:, :, None].eq(memory.copy_ids[:, None]) & memory.is_word[:, None]).to(inputs.dtype)
        if state is None:
            hidden, cell = (half.contiguous() for half in self.bridge(memory.summary)[None].tanh().chunk(2, -1))
            state = DecoderState(hidden, cell, torch.zeros_like(found[:, :1]))
        if self.config.copy_feedback:
            # The places of the last two words together tell a repeated word's occurrences apart.
            pair = found * _next_places(torch.cat([state.found, found[:, :-1]], 1))
            likely = torch.where(pair.any(-1, keepdim=True), pair, found)
            inputs = inputs + self.read_copied(
                likely / likely.sum(-1, keepdim=True).clamp(min=1) @ memory.last_hidden_state
            )
        outputs, (hidden, cell) = self.lstm(self.dropout(inputs), (state.hidden, state.cell))
        scores = outputs @ memory.attention_keys.mT  # (batch, target, source)
        if self.config.copy_feedback:  # going on to the next word works the same in a sentence of any length
            after_one, after_two = self.carry_on(outputs).chunk(2, -1)
            scores = scores + after_one * _next_places(found) + after_two * _next_places(pair)
        context = attend(scores, memory.is_word) @ memory.last_hidden_state
        combined = self.combine(self.dropout(torch.cat([outputs, context], -1))).tanh()
        return combined, scores, DecoderState(hidden, cell, found[:, -1:])
