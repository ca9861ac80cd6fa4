"""The training pass on a CPU: packed rows, LoRA added in place, and cheap dropout."""

from collections.abc import Mapping
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

import torch
from torch import Tensor, nn

from sgcm.processing.inputs import IGNORED
from sgcm.runtime.hardware import has_int8
from sgcm.runtime.int8 import Int8Product, Spread
from sgcm.runtime.lora import low_rank_update
from sgcm.runtime.packed import (
    PackedLayer,
    PackedSource,
    Transform,
    attend,
    embed,
    join_heads,
    self_attention,
    split_heads,
)

_FROZEN: WeakKeyDictionary[Any, tuple[Any, tuple[Int8Product, Int8Product]]] = WeakKeyDictionary()


class _FrozenProduct(torch.autograd.Function):
    """A product with weights that need no gradient, in int8 both ways. Its rounding is far below dropout's noise."""

    @staticmethod
    def forward(ctx: Any, rows: Tensor, forward: Int8Product, backward: Int8Product) -> Tensor:
        ctx.multiply = backward
        return forward(rows)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        return ctx.multiply(gradient), None, None


def _base_product(linears: tuple[Any, ...], dtype: torch.dtype, int8: bool, spread: Spread | None) -> Transform:
    def joined(name: str) -> Tensor:
        tensors = [getattr(linear, name).to(dtype) for linear in linears]
        return torch.cat(tensors) if len(tensors) > 1 else tensors[0]

    tensors = [tensor for linear in linears for tensor in (linear.weight, linear.bias)]
    frozen = linears[0].training and not any(tensor.requires_grad for tensor in tensors)
    if not (frozen and (int8 or dtype == torch.bfloat16) and has_int8(tensors[0].device)):
        return partial(nn.functional.linear, weight=joined("weight"), bias=joined("bias"))
    fingerprint = [(tensor.data_ptr(), tensor._version) for tensor in tensors]
    if _FROZEN.get(linears[0], (None,))[0] != fingerprint:
        weight = joined("weight")
        _FROZEN[linears[0]] = fingerprint, (Int8Product(weight, joined("bias"), spread), Int8Product(weight.T, None))
    return lambda rows: _FrozenProduct.apply(rows, *_FROZEN[linears[0]][1])


def trained_projection(
    *linears: Any,
    dtype: torch.dtype,
    int8: bool,
    spreads: Mapping[Any, Spread] | None = None,
) -> Transform:
    multiply = _base_product(linears, dtype, int8, (spreads or {}).get(linears[0]))
    downs, ups = zip(*(low_rank_update(linear) for linear in linears), strict=True)
    down, up = torch.cat(downs).to(dtype), torch.block_diag(*ups).to(dtype)

    def apply(rows: Tensor) -> Tensor:
        output = multiply(rows)
        if len(down):
            output = output.addmm_(nn.functional.linear(rows, down), up.T)
        return output

    return apply


def dropout(rows: Tensor, rate: float) -> Tensor:
    """Dropout that makes four choices from each random number. torch's own costs more than the products."""
    if rate == 0:
        return rows
    bits = torch.empty(-(-rows.numel() // 4), dtype=torch.int64, device=rows.device).random_(-(2**63), None)
    draws = bits.view(torch.int16)[: rows.numel()].view_as(rows)
    keep = draws.ge_(round(rate * 2**16) - 2**15).to(rows.dtype)
    return rows * keep.div_(1 - rate)


def packed_logits(
    model: Any, input_ids: Tensor, attention_mask: Tensor, labels: Tensor, salience_labels: Tensor | None, int8: bool
) -> tuple[Tensor, Tensor]:
    """Return the vocabulary logits at each label that is not padding, and the salience logits."""
    config, encoder, decoder = model.config, model.model.encoder, model.model.decoder
    dtype = torch.get_autocast_dtype("cpu") if torch.is_autocast_enabled("cpu") else model.dtype
    project = partial(trained_projection, dtype=dtype, int8=int8)
    drop = partial(dropout, rate=config.dropout if model.training else 0)

    source = PackedSource(input_ids, attention_mask.sum(1).tolist(), config.pad_token_id)
    layers = [PackedLayer(layer, project, drop) for layer in encoder.layers]
    attention = partial(self_attention, dtype=dtype)
    plain, aware, salience_logits = source.encode(encoder, layers, salience_labels, drop, attention)

    kept = labels.ne(IGNORED)
    sizes = kept.sum(1).tolist()
    future = torch.full((max(sizes), max(sizes)), -torch.inf, dtype=dtype).triu(1)
    attend_self = self_attention(sizes, [future[:size, :size] for size in sizes], config.decoder_attention_heads, dtype)

    def attend_source(cross: Any, rows: Tensor) -> Tensor:
        queries, keys, values = (
            [split_heads(sequence, cross.num_heads) for sequence in packed.split(counts)]
            for packed, counts in [
                (rows, sizes),
                (project(cross.k_proj)(aware), source.sizes),
                (project(cross.v_proj)(plain), source.sizes),
            ]
        )
        return join_heads(list(map(attend, queries, keys, values, source.lengths)))

    hidden = drop(embed(decoder, model.prepare_decoder_input_ids_from_labels(labels)[kept], kept.nonzero()[:, 1]))
    for layer in decoder.layers:
        hidden = PackedLayer(layer, project, drop)(hidden, attend_self, partial(attend_source, layer.encoder_attn))
    return nn.functional.linear(hidden, model.lm_head.weight, model.final_logits_bias[0]), salience_logits
