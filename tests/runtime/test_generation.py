import copy
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from peft import LoraConfig, get_peft_model
from transformers import GenerationConfig, GenerationMixin

from sgcm.processing.passages import ModelInput
from sgcm.runtime import engine, engine_cache, generation, int8, workers
from sgcm.runtime.hardware import has_int8
from sgcm.runtime.int8 import Int8Product
from sgcm.runtime.output_layer import OutputLayer
from sgcm.runtime.products import choose_precision
from tests.support import run

stock = GenerationMixin.generate
needs_int8 = pytest.mark.skipif(not has_int8(torch.device("cpu")), reason="int8 needs an x86 processor")


def fast(model, **options):
    sequences = generation.generate(model, None, None, options.pop("precision", "fp32"), options)
    assert sequences is not None
    return sequences


def sources(batch):
    return [ModelInput(row[mask.bool()].tolist()) for row, mask in zip(*batch.values(), strict=True)]


@given(
    st.integers(2, 9).flatmap(lambda beams: st.tuples(st.just(beams), st.integers(1, beams))),
    st.fixed_dictionaries(
        {
            "max_length": st.integers(4, 20),
            "length_penalty": st.sampled_from([-0.5, 0.0, 0.6, 1.0, 2.0]),
            "early_stopping": st.sampled_from([True, False, "never"]),
            "forced_bos_token_id": st.sampled_from([0, None]),
            "forced_eos_token_id": st.sampled_from([2, None]),
        }
    ),
)
def test_in_fp32_the_fast_search_is_stock_beam_search(model, batch, counts, options):
    options = {**batch, **options, "num_beams": counts[0], "num_return_sequences": counts[1]}
    assert fast(model, **options).tolist() == stock(model, **options).tolist()


def test_the_inputs_finish_at_different_steps(model, batch):
    """Without this, the test above would never drop an input from a batch."""
    assert len(set(stock(model, **batch, length_penalty=0.6).ne(1).sum(1).tolist())) > 1


@pytest.mark.parametrize(
    "options", [{"num_beams": 1}, {"max_new_tokens": 5}, {"salience_labels": torch.eye(3)[[2, 1, 0, 1, 0]]}]
)
def test_greedy_search_lengths_and_steering_match_stock(model, batch, options):
    assert fast(model, **batch, **options).tolist() == stock(model, **batch, **options).tolist()
    assert fast(model, **batch, **options).tolist() != fast(model, **batch).tolist()


@pytest.mark.parametrize(
    "options",
    [
        {"no_repeat_ngram_size": 1},
        {"do_sample": True, "num_beams": 1},
        {"min_length": 9},
        {"repetition_penalty": 3.0},
        {"eos_token_id": [2, 40]},
        {"decoder_input_ids": torch.tensor([[2, 0, 50]] * 5)},
        {"prefix_allowed_tokens_fn": lambda index, tokens: [0, 2, 70, 71, 72]},
        {"generation_config": GenerationConfig(no_repeat_ngram_size=1)},
    ],
)
def test_other_options_keep_their_stock_meaning(model, batch, options):
    torch.manual_seed(0)
    expected = stock(model, **batch, **options)
    torch.manual_seed(0)
    assert model.generate(**batch, **options, precision="fp32").tolist() == expected.tolist()


def test_generate_is_transformers_own_unless_given_a_precision(model, batch, monkeypatch):
    expected = stock(model, **batch)
    assert model.generate(**batch).equal(expected)
    assert model not in engine_cache._ENGINES
    monkeypatch.delattr(GenerationMixin, "generate")
    assert model.generate(**batch, precision="fp32").equal(expected)
    assert len(model.generate(batch["input_ids"], precision="auto")) == 5


def test_the_pipeline_takes_the_fast_path_with_no_flag(tiny_ask, monkeypatch):
    monkeypatch.delattr(GenerationMixin, "generate")
    assert tiny_ask("Kim sails a boat.", answer="Kim")


def test_misspelt_options_are_refused(model, batch):
    with pytest.raises(ValueError, match="num_beam"):
        model.generate(**batch, num_beam=2, precision="fp32")
    with pytest.raises(ValueError, match="auto, fp32, bf16, int8"):
        model.generate(**batch, precision="fp16")


def test_both_paths_report_stocks_scores_and_the_same_salience(model, batch):
    expected = stock(model, **batch, output_scores=True, return_dict_in_generate=True).sequences_scores.tolist()
    quick = generation.search(model, sources(batch), "fp32")
    slow = generation.search(model, sources(batch), "fp32", min_length=1)
    for found in (quick, slow):
        assert [one.beams[0].score for one in found] == pytest.approx(expected, abs=1e-4)
    for one, other in zip(quick, slow, strict=True):
        assert one.salience == pytest.approx(other.salience, abs=1e-4)


@pytest.mark.parametrize("precision", ["fp32", "auto"])
def test_batch_mates_workers_and_threads_change_nothing(model, batch, precision):
    def tokens(many, batch_size=None):
        return [found.beams[0].tokens for found in generation.search(model, many, precision, batch_size)]

    threads, alone = torch.get_num_threads(), tokens(sources(batch), 1)
    with ThreadPoolExecutor(3) as callers:
        assert list(callers.map(tokens, [sources(batch) * 8] * 3)) == [alone * 8] * 3
    with ThreadPoolExecutor(1) as later:
        assert later.submit(torch.get_num_threads).result() == torch.get_num_threads() == threads


def test_generating_leaves_the_model_whole_and_trainable(model, batch, tmp_path):
    before = copy.deepcopy(model.state_dict())
    model.generate(**batch, precision="auto")
    model.save_pretrained(tmp_path)
    for other in (type(model).from_pretrained(tmp_path), copy.deepcopy(model)):
        torch.testing.assert_close(other.state_dict(), before, atol=0, rtol=0)
    model.train()(**batch, labels=batch["input_ids"][:, :4].contiguous()).loss.backward()
    assert model.model.encoder.layers[0].fc1.weight.grad.any()


@pytest.mark.parametrize("precision", ["fp32", "auto"])
def test_a_model_that_keeps_only_its_engine_searches_as_before(model, batch, precision):
    expected = fast(copy.deepcopy(model), **batch, precision=precision)
    engine_cache.keep_only_engine(model, choose_precision(precision, model.device))
    assert model.model.encoder.layers[0].fc1.weight.numel() == 0
    assert fast(model, **batch, precision=precision).equal(expected)


def test_generate_notices_any_one_changed_weight(model, batch):
    weight = model.model.decoder.layers[0].self_attn.v_proj.weight
    before = model.generate(**batch, precision="fp32").tolist()
    weight.data[3, 5] = 500  # which torch does not count as an edit
    assert before != model.generate(**batch, precision="fp32").tolist() == stock(model, **batch).tolist()


@given(st.sampled_from(["fc1", "fc2", "self_attn.q_proj"]), st.sampled_from(["element", "row", "column"]), st.data())
def test_the_pipelines_search_notices_counted_edits_and_any_changed_row_or_column(model, name, part, data):
    weight = model.model.decoder.layers[0].get_submodule(name).weight
    row, column = (data.draw(st.integers(0, size - 1)) for size in weight.shape)
    before = engine_cache.engine_for(model, "fp32")
    assert engine_cache.engine_for(model, "fp32") is engine_cache.engine_for(model, "fp32", thorough=True) is before
    with torch.no_grad():
        {"element": weight[row, column], "row": weight.data[row], "column": weight.data[:, column]}[part].add_(1)
    assert engine_cache.engine_for(model, "fp32") is not before


def test_a_batch_that_runs_out_of_memory_midway_starts_again_in_halves(model, batch, monkeypatch):
    expected, step, sizes = fast(model, **batch).tolist(), engine.PackedDecoder.step, []

    def tight(self, running, in_sequence=False):
        sizes.append(len(running))
        if len(running) > most and len(running[0][0].tokens) > 3:
            raise torch.OutOfMemoryError
        return step(self, running, in_sequence)

    monkeypatch.setattr(engine.PackedDecoder, "step", tight)
    most = 2
    assert fast(model, **batch).tolist() == expected
    assert sizes[0] == 5
    most = 0
    with pytest.raises(torch.OutOfMemoryError):
        fast(model, **batch)


def test_a_gpus_batches_follow_its_free_memory(model, monkeypatch):
    factors = []
    for free in (10**6, 10**8, 10**11):
        monkeypatch.setattr(engine, "free_memory", lambda device, free=free: free)
        factors.append(engine_cache.engine_for(model, "fp32")._factor_that_fits())
    assert 1 == factors[0] < factors[1] < factors[2] == engine.GPU_FACTOR


@pytest.mark.parametrize(("device", "in_threads"), [("cpu", True), ("mps", False), ("cuda", False)])
def test_only_a_cpu_works_on_several_threads(device, in_threads):
    threads = torch.get_num_threads()
    torch.set_num_threads(2)
    try:
        used = workers.map_batches(lambda jobs: [threading.current_thread()], range(4), 1, torch.device(device))
    finally:
        torch.set_num_threads(threads)
    assert {thread is not threading.current_thread() for thread in used} == {in_threads}


@needs_int8
@pytest.mark.parametrize("change", [lambda: None, lambda *args: torch.zeros(16, 16)], ids=["arguments", "meaning"])
def test_a_torch_whose_int8_kernels_changed_gets_another_precision(model, batch, change, monkeypatch):
    for operation in ("qlinear_pointwise", "qconv_pointwise"):
        monkeypatch.setattr(torch.ops.onednn, operation, SimpleNamespace(default=change))
    monkeypatch.setattr(int8, "kernels_work", int8.kernels_work.__wrapped__)
    assert choose_precision("auto", model.device) != "int8"
    assert len(model.generate(**batch, precision="auto")) == 5
    with pytest.raises(ValueError, match="int8 kernels"):
        model.generate(**batch, precision="int8")


@pytest.mark.parametrize("options", [{}, {"use_dora": True}])
def test_a_peft_adapter_counts_until_it_is_disabled(model, batch, options):
    plain = fast(model, **batch).tolist()
    lora = LoraConfig(r=4, lora_alpha=32, target_modules=["v_proj", "fc1"], init_lora_weights=False, **options)
    adapted = get_peft_model(model, lora).eval()
    assert plain != adapted.generate(**batch, precision="fp32").tolist() == stock(model, **batch).tolist()
    with adapted.disable_adapter():
        assert adapted.generate(**batch, precision="fp32").tolist() == plain


@pytest.mark.parametrize("precision", ["bf16", pytest.param("int8", marks=needs_int8)])
def test_the_coarse_pass_finds_the_exact_candidates(precision):
    torch.manual_seed(0)
    head, bias, hidden = torch.nn.Linear(64, 5003, bias=False), torch.randn(5003), torch.randn(150, 64) * 12
    with torch.no_grad():
        costs, tokens = OutputLayer(head, bias, precision).likeliest(hidden, 5)
        exact = (head(hidden) + bias).log_softmax(1).topk(5)
    assert tokens.eq(exact.indices).float().mean() > 0.99
    torch.testing.assert_close(costs[:, 1] - costs[:, 0], exact.values.diff()[:, 0], atol=1e-4, rtol=0)
    assert (costs[:, 0] - exact.values[:, 0]).abs().mean() < 0.02  # the total is an estimate


@needs_int8
def test_int8_rows_do_not_affect_each_other():
    torch.manual_seed(0)
    weight, bias, rows = torch.randn(48, 64), torch.randn(48), torch.randn(900, 64)
    rows[1], rows[2] = rows[1] * 1e4, 0
    product = Int8Product(weight, bias)
    together = product(rows)
    torch.testing.assert_close(together[:1], product(rows[:1]))
    torch.testing.assert_close(together[2:], rows[2:] @ weight.T + bias, atol=0.8, rtol=0)
    assert torch.equal(together[2], bias)


@needs_int8
def test_balancing_protects_small_features_from_a_large_one():
    torch.manual_seed(0)
    weight, rows = torch.randn(48, 64), torch.randn(200, 64)
    rows[:, 0], weight[:, 0] = rows[:, 0] * 40 + 90, weight[:, 0] / 10
    plain, balanced = (
        (Int8Product(weight, None, spread)(rows) - rows @ weight.T).norm()
        for spread in (None, (rows.mean(0), rows.std(0)))
    )
    assert balanced < plain / 4


@needs_int8
def test_without_avx512_the_products_do_not_saturate(model_folder):
    script = f"""
import torch, sgcm, transformers
from sgcm.runtime.int8 import Int8Product
signs = torch.randn(64, 192).sign()  # too few to rotate, so all are at the top level
torch.testing.assert_close(Int8Product(signs, None)(signs), signs @ signs.T, atol=0.01, rtol=0)
ask = transformers.pipeline("question-generation", model={str(model_folder)!r}, device="cpu")
results = [ask("Kim sails.", answer="Kim", precision=name)[0] for name in ("fp32", "auto", "bf16")]
scores = [result["score"] for result in results]
print(max(scores) - min(scores))
"""
    older = {"ONEDNN_MAX_CPU_ISA": "AVX2", "ATEN_CPU_CAPABILITY": "avx2"}
    assert float(run("-c", script, env={**older, "NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": ""}).stdout) < 0.1


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_on_a_gpu_the_fast_search_is_stock_beam_search(model, batch):
    model, batch = model.cuda(), {name: tensor.cuda() for name, tensor in batch.items()}
    assert fast(model, **batch).tolist() == stock(model, **batch).tolist()
    assert len(fast(model, **batch, precision="auto")) == 5


@pytest.mark.parametrize("beams", [2, 3, 5, 6])
def test_one_input_alone_has_stock_scores_when_its_beams_leave_cells_empty(model, batch, beams):
    options = {"num_beams": beams, "num_return_sequences": beams}
    for row, kept in zip(batch["input_ids"], batch["attention_mask"].bool(), strict=True):
        stock = model.generate(row[kept][None], **options, return_dict_in_generate=True, output_scores=True)
        [found] = generation.search(model, [ModelInput(row[kept].tolist())], "fp32", **options)
        assert [beam.score for beam in found.beams] == pytest.approx(stock.sequences_scores.tolist(), abs=1e-4)


def test_banned_first_tokens_give_stock_sequences_and_scores(model, batch):
    usual = set(fast(model, **batch)[:, 2].tolist())
    options = {"begin_suppress_tokens": sorted(usual), "renormalize_logits": True}
    expected = stock(model, **batch, **options, return_dict_in_generate=True, output_scores=True)
    assert fast(model, **batch, **options).tolist() == expected.sequences.tolist()
    assert usual.isdisjoint(fast(model, **batch, **options, precision="bf16", num_beams=2)[:, 2].tolist())
    for more in ({}, {"min_length": 1}):  # the second goes to transformers' search
        scores = [found.beams[0].score for found in generation.search(model, sources(batch), "fp32", **options, **more)]
        assert scores == pytest.approx(expected.sequences_scores.tolist(), abs=1e-4)
