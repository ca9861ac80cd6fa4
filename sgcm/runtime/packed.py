"""BART's layers over packed rows: the tokens of all sequences in one (tokens, width) matrix.

Fast training and fast generation both run this code. They differ in how they multiply (`Project`) and attend.
"""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

import torch
from torch import Tensor, nn

Transform = Callable[[Tensor], Tensor]
Residual = Callable[[Tensor, Any], Tensor]  # the hidden rows, and the input of the projection to add to them
SelfAttention = Callable[[list[int], list[int], int], Transform]  # sizes, lengths, heads

# Each sequence is filled to a multiple of this. Kernels are compiled for each shape, and are slow on odd ones.
ROW_BLOCK = 16
SLOT_BLOCK = 32  # the same for stored keys and values. The kernels' attention is built around it.


class Project(Protocol):
    def __call__(self, *linears: Any) -> Transform:
        """Return a function that applies these layers to one input, with their outputs side by side."""


def round_up(count: int, block: int = ROW_BLOCK) -> int:
    return -(-count // block) * block


def is_right_padded(kept: Tensor) -> bool:
    return kept.ndim == 2 and kept.numel() > 0 and bool(kept[:, 0].all() and (kept[:, 1:] <= kept[:, :-1]).all())


class PackedLayer:
    """An encoder or decoder layer."""

    def __init__(self, layer: Any, project: Project, drop: Transform = lambda rows: rows) -> None:
        own = layer.self_attn
        self.heads: int = own.num_heads
        self.drop = drop
        self.queries_keys_values = project(own.q_proj, own.k_proj, own.v_proj)
        self.add_self = self._residual(project(own.out_proj), layer.self_attn_layer_norm)
        contract = project(layer.fc2)
        self.expand = self._expansion(project(layer.fc1), layer.activation_fn, contract)
        self.add_expanded = self._residual(contract, layer.final_layer_norm)
        if cross := getattr(layer, "encoder_attn", None):
            self.cross_queries = project(cross.q_proj)
            self.add_source = self._residual(project(cross.out_proj), layer.encoder_attn_layer_norm)

    def __call__(self, hidden: Tensor, attend_self: Transform, attend_source: Transform | None = None) -> Tensor:
        hidden = self.add_self(hidden, attend_self(self.queries_keys_values(hidden)))
        if attend_source is not None:
            hidden = self.add_source(hidden, attend_source(self.cross_queries(hidden)))
        return self.add_expanded(hidden, self.expand(hidden))

    def _residual(self, product: Transform, norm: nn.LayerNorm) -> Residual:
        settings, drop = (norm.normalized_shape, norm.weight.float(), norm.bias.float(), norm.eps), self.drop
        return lambda hidden, rows: torch.layer_norm(hidden + drop(product(rows)), *settings)

    def _expansion(self, expand: Transform, activation: Transform, contract: Transform) -> Transform:
        """From the hidden rows to the input of `contract`."""
        return lambda hidden: activation(expand(hidden))


class PackedSource:
    """A right-padded batch of inputs, as the packed encoder sees it."""

    def __init__(self, input_ids: Tensor, lengths: list[int], pad_id: int, fills_each: bool = True) -> None:
        """Without `fills_each`, only the last sequence is filled, to round up the total."""
        self.lengths = lengths
        self.sizes = [round_up(length) if fills_each else length for length in lengths]
        self.sizes[-1] += round_up(sum(self.sizes)) - sum(self.sizes)
        self.input_ids = nn.functional.pad(input_ids, (0, max(self.sizes) - input_ids.shape[1]), value=pad_id)
        places = torch.arange(max(self.sizes), device=input_ids.device)
        self.kept = places < places.new_tensor(self.sizes)[:, None]

    def encode(
        self,
        encoder: Any,
        layers: Sequence[PackedLayer],
        labels: Tensor | None,
        after_embedding: Transform,
        attention: SelfAttention,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Return plain rows, salience-aware rows and salience logits."""
        positions = self.kept.nonzero()[:, 1].clamp(max=max(self.lengths) - 1)
        plain = after_embedding(embed(encoder, self.input_ids[self.kept], positions))
        attend_self = attention(self.sizes, self.lengths, layers[0].heads)
        for layer in layers:
            plain = layer(plain, attend_self)
        aware, logits = encoder.salience(plain, self.input_ids, self.kept, labels, encoder.config)
        return plain, aware, logits


def embed(stack: Any, token_ids: Tensor, positions: Tensor) -> Tensor:
    """The input rows of an encoder or decoder."""
    places = stack.embed_positions.weight[positions + stack.embed_positions.offset]
    return stack.layernorm_embedding(stack.embed_tokens(token_ids) + places)


def split_heads(rows: Tensor, heads: int) -> Tensor:
    return rows.unflatten(1, (heads, -1)).transpose(0, 1)  # (heads, tokens, head width)


def join_heads(sequences: Sequence[Tensor]) -> Tensor:
    return torch.cat([sequence.transpose(0, 1) for sequence in sequences]).flatten(1)


def attend(queries: Tensor, keys: Tensor, values: Tensor, hidden_keys: Tensor | int) -> Tensor:
    """Attention over (heads, tokens, head width).

    `hidden_keys` is a mask to add to the scores, or the position from which keys are only filling.
    """
    scale = queries.shape[-1] ** -0.5
    if isinstance(hidden_keys, Tensor):
        scores = torch.baddbmm(hidden_keys, queries, keys.mT, alpha=scale)  # (heads, queries, keys)
    else:
        scores = torch.bmm(queries * scale, keys.mT)
        scores.detach()[..., hidden_keys:] = -torch.inf  # softmax gives these no gradient, so autograd need not know
    return torch.bmm(scores.softmax(-1), values)


def self_attention(sizes: list[int], hidden_keys: Sequence[Tensor | int], heads: int, dtype: torch.dtype) -> Transform:
    def attend_each(rows: Tensor) -> Tensor:
        mixed = []
        for sequence, hidden in zip(rows.split(sizes), hidden_keys, strict=True):
            by_head = split_heads(sequence, 3 * heads).to(dtype, memory_format=torch.contiguous_format)
            queries, keys, values = by_head.chunk(3)
            mixed.append(attend(queries, keys, values, hidden))
        return join_heads(mixed)

    return attend_each
