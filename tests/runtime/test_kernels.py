"""Each kernel against the torch code that it stands in for."""

from functools import partial

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from transformers import BartConfig
from transformers.models.bart.modeling_bart import BartEncoderLayer

from sgcm.runtime import int8
from sgcm.runtime.attention import Attention, StepLayout
from sgcm.runtime.hardware import has_int8
from sgcm.runtime.int8 import INPUT_LEVELS, ZERO_POINT, Int8Product
from sgcm.runtime.packed import SLOT_BLOCK, PackedLayer, round_up
from sgcm.runtime.products import attention_for, layer_for, project

CPU, HEADS = torch.device("cpu"), 3
pytestmark = pytest.mark.skipif(not has_int8(CPU), reason="int8 needs an x86 processor")
head_widths = st.sampled_from([7, 16, 64, 80])
assert_close_in_bf16 = partial(torch.testing.assert_close, atol=0.03, rtol=0.01)


def both_attentions():
    return attention_for("int8", CPU), Attention(torch.float32)


@given(st.lists(st.integers(1, 100), min_size=1, max_size=3), st.integers(0, 5), head_widths)
def test_attention_within_sequences_is_torchs(lengths, filling, width):
    torch.manual_seed(0)
    sizes = [length + filling for length in lengths]
    projected = torch.randn(sum(sizes), 3 * HEADS * width)
    real = torch.cat([torch.arange(size) < length for size, length in zip(sizes, lengths, strict=True)])
    fused, plain = (attention.within(sizes, lengths, HEADS)(projected) for attention in both_attentions())
    assert_close_in_bf16(fused[real], plain[real])
    assert fused.isfinite().all()


@settings(max_examples=30)
@given(st.lists(st.tuples(st.integers(1, 70), st.integers(1, 11)), min_size=1, max_size=4), head_widths)
def test_a_decoder_reads_what_it_stored_and_nothing_that_was_there_before(inputs, width):
    lengths, beams = map(list, zip(*inputs, strict=True))
    sizes = [length + 15 for length in lengths]
    rows, whole, steps = round_up(sum(beams), 4), HEADS * width, 4

    def outputs(attention):
        torch.manual_seed(0)
        shape = 2, len(inputs), HEADS, round_up(max(*lengths, steps * max(beams)), SLOT_BLOCK)
        source = torch.full((*shape, attention.stored_width(width)), torch.nan, dtype=attention.dtype)
        own = torch.zeros_like(source)
        for stored, are_keys in zip(source, (True, False), strict=True):
            attention.store_source(stored, torch.randn(sum(sizes), whole), sizes, lengths, are_keys)
        for done in range(steps):
            used = torch.tensor([(done + 1) * count for count in beams for _ in range(count)])
            seen = (torch.rand(len(used), shape[-1]) < 0.5) & (torch.arange(shape[-1]) < used[:, None])
            seen[:, 0] = True
            mask = torch.nn.functional.pad(seen.float().log(), (0, 0, 0, rows - len(used)))
            step = attention.step(StepLayout(beams, [done * count for count in beams], lengths, mask), source[0])
            yield step.attend_own(*own, torch.randn(rows, 3 * whole))[: len(used)]
            yield step.attend_source(*source, torch.randn(rows, whole))[: len(used)]

    assert_close_in_bf16(*(list(outputs(attention)) for attention in both_attentions()))


@pytest.mark.parametrize("activation", ["gelu", "relu"])
@torch.no_grad()
def test_a_fused_layer_is_the_packed_layer_on_the_same_products(activation):
    torch.manual_seed(0)
    config = BartConfig(d_model=72, encoder_attention_heads=HEADS, encoder_ffn_dim=200, activation_function=activation)
    layer, hidden = BartEncoderLayer(config), torch.randn(50, 72)
    for parameter in layer.parameters():
        parameter.normal_(std=0.3)
    spreads = {layer.fc2: (torch.rand(200), torch.rand(200) + 0.5)}
    plain = PackedLayer(layer, partial(project, precision="int8", spreads=spreads))
    outputs = [one(hidden, lambda rows: rows[:, :72]) for one in (layer_for(layer, "int8", spreads), plain)]
    assert (outputs[0] - outputs[1]).norm() < 0.003 * outputs[1].norm()


def test_gelu_is_within_half_a_level_of_torchs_at_any_size():
    from sgcm.runtime.kernels.rows import activate_and_quantise

    values, sizes = torch.linspace(-1, 1, 255).expand(4, -1).contiguous(), torch.tensor([[0.5], [2], [6], [300]])
    expected, zeros = torch.nn.functional.gelu(values * sizes), torch.zeros(255).numpy()  # too few to rotate
    levels = torch.from_numpy(activate_and_quantise(values.numpy(), sizes.numpy(), zeros, zeros, zeros + 1)).float()
    assert (levels - ZERO_POINT - expected / sizes * INPUT_LEVELS).abs().max() < 0.55


@pytest.mark.parametrize("width", [256, 768, 800])
def test_a_peak_anywhere_in_a_row_costs_the_other_features_few_levels(width):
    torch.manual_seed(0)
    weight, rows = torch.randn(48, width).sign(), torch.randn(256, width) + 200 * torch.eye(256, width)
    step = rows.abs().amax(1, keepdim=True) / INPUT_LEVELS
    unrotated = ((rows / step).round() * step - rows) @ weight.T
    assert (Int8Product(weight, None, levels=63)(rows) - rows @ weight.T).norm() < 0.6 * unrotated.norm()


def test_a_nan_reaches_the_product_of_its_own_row():
    rows = torch.ones(2, 100)
    rows[1, 37] = torch.nan
    assert Int8Product(torch.ones(8, 100), None)(rows).isnan().sum(1).tolist() == [0, 8]


def test_kernels_compile_where_nothing_can_be_cached():
    from sgcm.runtime.kernels.compiler import kernel

    assert kernel(eval("lambda number: number + 1"))(1) == 2  # a function with no file has no folder


@pytest.mark.parametrize("layout", [int8._as_matrix, int8._as_convolution])
@pytest.mark.parametrize(("count", "outputs", "width"), [(1, 1, 1), (1, 64, 32), (5, 3, 7), (70, 100, 300)])
def test_both_layouts_of_the_weights_give_the_exact_product_in_whole_rows(layout, count, outputs, width):
    torch.manual_seed(0)
    weight, rows = torch.randint(-63, 64, (outputs, width)), torch.randint(1, 256, (count, width))
    scales = torch.rand(outputs)
    output = layout(weight.to(torch.int8), scales)(rows.byte(), torch.float32)
    assert output.is_contiguous()
    torch.testing.assert_close(output, (rows - ZERO_POINT) @ weight.T * scales)
