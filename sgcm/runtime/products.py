"""Matrix products on prepared copies of the weights, in each precision. All of them return fp32."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from sgcm.runtime.attention import Attention
from sgcm.runtime.hardware import has_fast_bf16, has_int8
from sgcm.runtime.int8 import Int8Product, Spread
from sgcm.runtime.lora import whole_weight
from sgcm.runtime.packed import PackedLayer, Transform

PRECISIONS = ("auto", "fp32", "bf16", "int8")


def check_precision(precision: str) -> None:
    if precision not in PRECISIONS:
        raise ValueError(f"precision must be one of {', '.join(PRECISIONS)}, not {precision!r}.")


def choose_precision(precision: str, device: torch.device) -> str:
    check_precision(precision)
    if precision == "int8" and not has_int8(device):
        raise ValueError(
            "precision='int8' needs an x86 processor, and a torch with oneDNN's int8 kernels. "
            "Use 'auto', 'bf16' or 'fp32' here."
        )
    if precision == "auto":
        return "int8" if has_int8(device) else "bf16" if has_fast_bf16(device) else "fp32"
    return precision


def layer_for(layer: Any, precision: str, spreads: Mapping[Any, Spread]) -> PackedLayer:
    """A layer that only infers."""
    prepare = partial(project, precision=precision, spreads=spreads)
    if precision != "int8":
        return PackedLayer(layer, prepare)
    from sgcm.runtime.fused import FusedLayer

    return FusedLayer(layer, prepare)


def attention_dtype(precision: str, device: torch.device) -> torch.dtype:
    return torch.bfloat16 if precision != "fp32" and has_fast_bf16(device) else torch.float32


def attention_for(precision: str, device: torch.device) -> Attention:
    if precision != "int8":
        return Attention(attention_dtype(precision, device))
    from sgcm.runtime.fused import FusedAttention

    return FusedAttention()


def project(*linears: Any, precision: str, spreads: Mapping[Any, Spread]) -> Transform:
    weights = [whole_weight(linear) for linear in linears]
    bias = torch.cat([linear.bias.float() for linear in linears])
    return product(torch.cat(weights) if len(weights) > 1 else weights[0], bias, precision, spreads.get(linears[0]))


def product(weight: Tensor, bias: Tensor, precision: str, spread: Spread | None = None) -> Transform:
    if precision == "int8":
        return Int8Product(weight, bias, spread)
    if precision == "fp32":
        return lambda rows: nn.functional.linear(rows, weight, bias)
    weight = weight.bfloat16()
    return lambda rows: nn.functional.linear(rows.bfloat16(), weight).float().add_(bias)


def made_up_tokens(count: int, vocabulary_size: int, draw: torch.Generator) -> Tensor:
    """Ids are ordered by frequency, so these follow Zipf's law."""
    return (4 * (vocabulary_size / 5) ** torch.rand(count, generator=draw)).long()


def record_spreads(linears: Iterable[Any], run: Callable[[], object]) -> dict[Any, Spread]:
    """The statistics of the first input that each layer gets during `run`."""
    spreads: dict[Any, Spread] = {}

    def record(module: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        rows = inputs[0].float().flatten(0, -2)
        centre = rows.median(0).values  # a few tokens have huge features, and would spoil a mean
        spreads.setdefault(module, (centre, (rows - centre).abs().mean(0)))

    hooks = [module.register_forward_pre_hook(record) for module in linears]
    try:
        run()
    finally:
        for hook in hooks:
            hook.remove()
    return spreads


def measure_spreads(model: Any) -> dict[Any, Spread]:
    """Input statistics, on a fixed and made-up text, of the projections whose inputs have outsized features."""
    config, draw = model.config, torch.Generator().manual_seed(0)

    def tokens(count: int) -> Tensor:
        ids = made_up_tokens(count, config.vocab_size, draw)
        ids[0], ids[-1] = config.bos_token_id, config.eos_token_id
        return ids

    source = tokens(min(96, config.max_position_embeddings))
    if config.use_salience:
        source[8::24] = config.sentence_token_id
    target = tokens(min(24, config.max_position_embeddings)).roll(1)
    uneven = [module for name, module in model.named_modules() if name.endswith((".q_proj", ".fc1", ".fc2"))]
    return record_spreads(uneven, lambda: model.model(source[None], decoder_input_ids=target[None], use_cache=False))
