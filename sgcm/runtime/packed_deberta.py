"""DeBERTa v3 over packed rows, for training and inference alike."""

from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any

import torch
from torch import Tensor
from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position

from sgcm.runtime.int8 import Spread
from sgcm.runtime.packed import PackedLayer, join_heads, round_up, split_heads
from sgcm.runtime.products import made_up_tokens, record_spreads


def _named_as_bart(layer: Any) -> Any:
    attention, own = layer.attention, layer.attention.self
    return SimpleNamespace(
        self_attn=SimpleNamespace(
            num_heads=own.num_attention_heads,
            q_proj=own.query_proj,
            k_proj=own.key_proj,
            v_proj=own.value_proj,
            out_proj=attention.output.dense,
        ),
        self_attn_layer_norm=attention.output.LayerNorm,
        fc1=layer.intermediate.dense,
        activation_fn=layer.intermediate.intermediate_act_fn,
        fc2=layer.output.dense,
        final_layer_norm=layer.output.LayerNorm,
    )


@torch.no_grad()
def deberta_spreads(model: Any) -> dict[Any, Spread]:
    """Input statistics of every projection, on a fixed and made-up text."""
    tokens = made_up_tokens(96, model.config.vocab_size, torch.Generator().manual_seed(0))
    rows = model.embeddings.LayerNorm(model.embeddings.word_embeddings(tokens[None].to(model.device)).float())
    linears = [module for module in model.encoder.modules() if hasattr(module, "in_features")]
    return record_spreads(linears, lambda: model.encoder(rows, torch.ones_like(rows[..., 0])))


def _by_distance(rows: Tensor, table: Tensor) -> Tensor:
    """`[head, i, j]` is row i times the table's entry for the distance j - i. A view does the work of a gather."""
    heads, size, _ = rows.shape
    middle = table.shape[1] // 2
    products = torch.bmm(rows, table[:, middle - size : middle + size].mT).flatten(1)
    return products[:, size:].view(heads, size, 2 * size - 1)[..., :size]


class PackedDeberta:
    """An input has a head and a tail. The head does not see the tail, so its states are the same with any tail."""

    def __init__(self, model: Any, pack: Callable[[Any], PackedLayer], dtype: torch.dtype, longest: int) -> None:
        encoder, self.embeddings, self.dtype = model.encoder, model.embeddings, dtype
        self.layers = [pack(_named_as_bart(layer)) for layer in encoder.layer]
        positions, buckets = encoder.get_rel_embedding().float(), encoder.position_buckets
        distances = torch.arange(-round_up(longest), round_up(longest), device=positions.device)
        places = make_log_bucket_position(distances, buckets, encoder.max_relative_positions).long()
        ahead, behind = ((buckets + sign * places).clamp(0, 2 * buckets - 1) for sign in (1, -1))
        self.tables = []  # of each layer: the distances' queries and keys, (heads, distances, head width)
        for own in (layer.attention.self for layer in encoder.layer):
            queries, keys = (
                split_heads(linear(positions), own.num_attention_heads).to(dtype)
                for linear in (own.query_proj, own.key_proj)
            )
            self.tables.append((queries[:, ahead], keys[:, behind]))

    def __call__(self, inputs: Sequence[list[int]], head_lengths: Sequence[int]) -> Sequence[Tensor]:
        """Each input's last states, (tokens and filling, width)."""
        sizes = [round_up(len(ids)) for ids in inputs]
        flat = [token for ids, size in zip(inputs, sizes, strict=True) for token in ids + [0] * (size - len(ids))]
        words = self.embeddings.word_embeddings
        hidden = self.embeddings.LayerNorm(words(torch.tensor(flat, device=words.weight.device)).float())
        for layer, (distant_queries, distant_keys) in zip(self.layers, self.tables, strict=True):

            def attend(rows: Tensor, heads: int = layer.heads, table: Any = (distant_queries, distant_keys)) -> Tensor:
                mixed = []
                for sequence, ids, head in zip(rows.split(sizes), inputs, head_lengths, strict=True):
                    by_head = split_heads(sequence, 3 * heads).to(self.dtype, memory_format=torch.contiguous_format)
                    queries, keys, values = by_head.chunk(3)  # each (heads, tokens, head width)
                    scale = (3 * queries.shape[-1]) ** -0.5
                    scores = _by_distance(queries, table[1]) + _by_distance(keys, table[0]).mT
                    scores = torch.baddbmm(scores, queries, keys.mT, beta=scale, alpha=scale)
                    scores.detach()[:, :head, head:] = scores.detach()[..., len(ids) :] = -torch.inf
                    mixed.append(torch.bmm(scores.softmax(-1), values))
                return join_heads(mixed)

            hidden = layer(hidden, attend)
        return hidden.split(sizes)
