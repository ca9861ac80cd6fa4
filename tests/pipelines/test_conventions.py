"""What holds for transformers' own pipelines holds for this one."""

import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from transformers import GenerationConfig, pipeline

import sgcm
from sgcm.downloads import LoadOnce
from tests.support import STORY, run

ROW = {"context": STORY, "answer": "three sons"}


def test_the_base_classs_steps_give_the_result_of_a_call(tiny_ask):
    assert tiny_ask.run_single(ROW, {}, {}, {}) == tiny_ask.predict(ROW) == tiny_ask(ROW)
    parameters = tiny_ask._sanitize_parameters(num_questions=2)
    assert tiny_ask.run_single(ROW, *parameters) == tiny_ask(ROW, num_questions=2) != tiny_ask(ROW)
    assert list(tiny_ask.get_iterator([ROW], 0, 1, *parameters)) == tiny_ask([ROW], num_questions=2, num_workers=2)


@pytest.mark.parametrize(
    "options",
    [
        {"generation_config": GenerationConfig(max_length=5)},
        {"generate_kwargs": {"max_length": 5}},
        {"generation_config": GenerationConfig(max_length=9), "generate_kwargs": {"max_length": 7}, "max_length": 5},
    ],
)
def test_generation_options_may_come_in_a_config_or_a_dict(tiny_ask, model_folder, options):
    assert tiny_ask(ROW, **options) == tiny_ask(ROW, max_length=5) != tiny_ask(ROW)
    preset = pipeline("question-generation", model=str(model_folder), device="cpu", num_workers=1, **options)
    assert preset(ROW) == tiny_ask(ROW, max_length=5)


def test_rows_with_the_columns_of_a_chat_are_still_rows(tiny_ask):
    rows = [{**ROW, "role": "teacher", "content": "biology"}]
    assert tiny_ask(rows) == list(tiny_ask(row for row in rows)) == [tiny_ask(ROW)]


def test_a_pipeline_that_has_loaded_more_models_can_be_pickled(model_folder):
    ask = sgcm.load_pipeline(str(model_folder), "cpu", voters=[model_folder])
    [expected], [result] = ask(ROW), pickle.loads(pickle.dumps(ask))(ROW)
    assert (result["question"], result["score"]) == (expected["question"], expected["score"])


def test_threads_that_ask_at_once_load_a_model_once():
    once, together, loads = LoadOnce(), threading.Barrier(4), []

    def load(name):
        loads.append(name)
        threading.Event().wait(0.05)  # the others get their turn meanwhile
        return object()

    def ask(_):
        together.wait()
        return once(load, "judge")

    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(ask, range(4)))) == 1
    assert loads == ["judge"]


def test_the_hub_options_reach_voters_writers_and_checkers(model_folder, tmp_path, monkeypatch):
    hub = {"token": "hf_own", "local_files_only": True, "cache_dir": str(tmp_path)}
    ask = pipeline(
        "question-generation",
        model=str(model_folder),
        token="hf_own",
        local_files_only=True,
        model_kwargs={"cache_dir": str(tmp_path)},
    )
    seen = []

    def load(name, *args, **options):
        seen.append((name, {key: options[key] for key in hub}))
        raise ImportError

    for loader in ("asking.consensus.load_sgcm", "quiz.maker.load_sgcm", "quiz.maker._load_check"):
        monkeypatch.setattr(f"sgcm.{loader}", load)
    for row, options in [(ROW, {"voters": ["voter"]}), (STORY, {"writer": "writer"}), (ROW, {"checker": "checker"})]:
        with pytest.raises(ImportError):
            ask(row, **options)
    assert seen == [("voter", hub), ("writer", hub), ("checker", hub)]
    assert b"hf_own" not in pickle.dumps(ask.model)


def test_a_shipped_name_loads_wherever_we_load_but_the_judge_is_no_model(tiny_ask, bart_folder):
    assert type(sgcm.load_pipeline("pointer-generator-de").model) is sgcm.PointerGeneratorForQG
    assert sgcm.PointerGeneratorForQG.from_pretrained("pointer-generator-de").config.use_pointer
    assert "feeling" in sgcm.SGCMProcessor.from_pretrained("sgcm-bart-base").config.question_types
    for load in (sgcm.load_pipeline, sgcm.SGCMForConditionalGeneration.from_pretrained):
        with pytest.raises(ValueError, match="is a `checker`, not a `model`"):
            load("sgcm-quiz-judge")
    with pytest.raises(ValueError, match="not an SGCM checkpoint: its model type is 'bart'"):
        tiny_ask(ROW, voters=[bart_folder])


def test_a_device_that_is_not_there_is_named(model_folder):
    with pytest.raises(ValueError, match=r"no device 'cuda:99'\. Choose from: cpu"):
        sgcm.load_pipeline(str(model_folder), "cuda:99")


def test_the_default_call_prints_nothing_and_leaves_the_random_state_alone(make_quiz):
    script = f"""
import random, torch, transformers, sgcm
random.seed(0)
before = random.getstate(), torch.get_rng_state().tolist()
ask = transformers.pipeline("question-generation")
ask({ROW}, check=True)
assert before == (random.getstate(), torch.get_rng_state().tolist())
assert transformers.logging.set_tqdm_hook(None) is None
"""
    done = run("-c", script, env={"HF_HUB_DISABLE_PROGRESS_BARS": "0"})
    assert done.stdout + done.stderr == ""
