"""Reads the low-rank update out of a layer that PEFT has wrapped, for code that multiplies by the weights itself."""

from typing import Any

from torch import Tensor, nn

PROJECTIONS = ("q_proj", "k_proj", "v_proj", "out_proj", "fc1", "fc2")


def projections(model: Any) -> list[Any]:
    return [module for name, module in model.named_modules() if name.rpartition(".")[2] in PROJECTIONS]


def has_plain_layers(model: Any) -> bool:
    """Whether every projection can be read as weights. Quantised layers and other kinds of adapter cannot."""
    return type(model.lm_head) is nn.Linear and all(map(_is_plain_or_lora, projections(model)))


def _is_plain_or_lora(linear: Any) -> bool:
    """Whether `weight`, `bias` and `low_rank_update` say all that the layer does."""
    if type(linear) is nn.Linear:
        return True
    return (
        type(getattr(linear, "base_layer", None)) is nn.Linear
        and len(getattr(linear, "lora_A", ())) == 1
        and not linear.lora_variant
        and not any(linear.lora_bias.values())
        and not (linear.training and any(isinstance(drop, nn.Dropout) for drop in linear.lora_dropout.values()))
        and not (linear.merged and linear.disable_adapters)
    )


def low_rank_update(linear: Any) -> tuple[Tensor, Tensor]:
    """Return (down, up), such that the layer's whole weight is `weight + up @ down`. With no update, the rank is 0."""
    if type(linear) is not nn.Linear and not (linear.merged or linear.disable_adapters):
        (name,) = linear.lora_A
        if name in linear.active_adapters:
            return linear.lora_A[name].weight, linear.lora_B[name].weight * linear.scaling[name]
    return linear.weight.new_zeros(0, linear.in_features), linear.weight.new_zeros(linear.out_features, 0)


def whole_weight(linear: Any) -> Tensor:
    down, up = low_rank_update(linear)
    weight = linear.weight.detach().float()
    return weight.addmm(up.float(), down.float()) if len(down) else weight
