import json
import shutil
import signal
from pathlib import Path

import pytest
import torch
import yaml
from peft import PeftModel
from safetensors.torch import load_file
from transformers import AutoModelForSeq2SeqLM, pipeline

from sgcm import SGCMForConditionalGeneration, checkpoint
from sgcm.data.corpora import load_split
from sgcm.processing.inputs import SGCMProcessor
from sgcm.readers import read_json
from sgcm.runtime import engine_cache
from sgcm.training.arguments import parse_recipe
from sgcm.training.export import save_adapter
from sgcm.training.resuming import checkpoint_to_resume
from sgcm.training.run import build_trainer, run
from tests import support

SCRIPT = support.ROOT / "training/run_sgcm.py"
RECIPES = sorted(
    path for path in (support.ROOT / "training/recipes").rglob("*.yaml") if path.parent.name not in ("german", "quiz")
)
LEARNING = ["--max_steps", 40, "--logging_steps", 10, "--learning_rate", 0.003, "--per_device_train_batch_size", 8]


def trainer_for(recipe):
    examples = load_split(recipe.data, "train")
    return build_trainer(recipe, examples, examples)


def weights(folder):
    return SGCMForConditionalGeneration.from_pretrained(folder).state_dict()


@pytest.mark.parametrize("path", RECIPES, ids=lambda path: path.stem)
def test_every_recipe_runs_and_leaves_its_results(path, flags, fairytales, hotpot_file, model_folder, tmp_path):
    settings = yaml.safe_load(path.read_text())
    del flags[flags.index("--train_file") : flags.index("--train_file") + 2]
    flags += ["--data_dir", fairytales]
    if "hotpotqa_context" in settings:
        flags += ["--train_file", hotpot_file, "--validation_file", hotpot_file]
    if "relevance" in settings:
        flags += ["--relevance_model", support.needs_model(support.SMALL_RELEVANCE_MODELS[settings["relevance"]])]
    if not settings["lora_rank"]:
        flags += ["--lora_rank", 0]
    if "added_data" in settings:
        flags += ["--added_data", hotpot_file, "--frozen_encoder_layers", 1]
    if "voters" in settings:
        flags += ["--voters", model_folder]
    if "metrics" in settings:  # these two are slow to start, and have tests of their own
        flags += ["--metrics", *(name for name in settings["metrics"] if name not in ("bertscore", "meteor"))]
    reports = run(parse_recipe([str(path), *map(str, flags)], path))

    assert list(reports) == ["validation", "test"][: 1 + settings.get("do_predict", False)]
    count = 2 if settings.get("scheme") == "hcd" else 4
    for split, report in reports.items():
        results = tmp_path / "run/results" / split
        assert json.loads((results / "scores.json").read_text()) == report
        assert len((results / "predictions.txt").read_text().splitlines()) == report["questions"] == count
        assert parse_recipe([str(results / "recipe.yaml")], path).model.eta == settings["eta"]
        assert f"| {split} | {count} |" in (tmp_path / "run/README.md").read_text()
    ask = pipeline("question-generation", model=str(tmp_path / "run"))
    assert ask.model.generation_config.no_repeat_ngram_size is None
    assert ask.model.config.use_cache
    opens = settings.get("bos_opens_targets", True)
    assert (ask.model.generation_config.forced_bos_token_id == 0) == opens
    assert (SGCMProcessor(ask.tokenizer, ask.model.config).target("Who?")[0] == 0) == opens
    assert ask.model.generation_config.begin_suppress_tokens == [0]
    support.assert_well_formed(ask(support.STORY, answer="three sons", min_length=6)[0], support.STORY)


@pytest.mark.parametrize("pair", ["skill-{}", "paper/table1-{}", "paper/table2-{}"])
def test_a_baseline_differs_from_its_sgcm_in_salience_alone(pair):
    bart, sgcm = (
        yaml.safe_load((support.ROOT / f"training/recipes/{pair.format(name)}.yaml").read_text())
        for name in ("bart", "sgcm")
    )
    assert {**bart, "use_salience": True} == sgcm != bart


def test_the_sweep_trains_for_each_eta_and_plots(flags, train_file, tmp_path):
    support.run(SCRIPT.with_name("sweep_eta.py"), *flags, "--validation_file", train_file, "--etas", 0.1, 0.99)
    low, high = (tmp_path / f"run/eta-{eta}" for eta in (0.1, 0.99))
    name = "model.encoder.salience.classifier.bias"
    assert weights(low)[name].diff() > weights(high)[name].diff()  # more sentences are salient at a low threshold
    assert (tmp_path / "run/eta.png").read_bytes().startswith(b"\x89PNG")


def test_frozen_encoder_layers_keep_their_weights(recipe, bart_folder, tmp_path):
    run(recipe("--frozen_encoder_layers", 1))
    before, after = weights(bart_folder), weights(tmp_path / "run")
    names = [f"model.{layer}.fc1.weight" for layer in ("encoder.layers.0", "encoder.layers.1", "decoder.layers.0")]
    assert [before[name].equal(after[name]) for name in names] == [True, False, False]


def test_a_bart_with_no_embedding_for_the_mask_token_trains(recipe, bart_folder, tokenizer, tmp_path):
    bart = AutoModelForSeq2SeqLM.from_pretrained(bart_folder)
    bart.resize_token_embeddings(tokenizer.mask_token_id)
    for part in (bart, tokenizer):
        part.save_pretrained(tmp_path / "short")
    run(recipe("--base_model", tmp_path / "short"))
    [result] = pipeline("question-generation", model=str(tmp_path / "run"))(support.STORY, answer="Ben", min_length=6)
    support.assert_well_formed(result, support.STORY)


def test_flags_override_the_file_and_unknown_settings_are_refused(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("learning_rate: 1e-3\neta: 0.4\nuse_salience: false\n")
    recipe = parse_recipe([str(path), "--eta", "0.3"], RECIPES[0])
    assert (recipe.training.learning_rate, recipe.model.eta, recipe.model.use_salience) == (0.001, 0.3, False)
    assert recipe.training.output_dir == "runs/mine"
    path.write_text("learning_rat: 1\n")
    with pytest.raises(ValueError, match="unknown settings: learning_rat"):
        parse_recipe([str(path)], RECIPES[0])
    path.write_text("scheme: HCD\n")
    with pytest.raises(ValueError, match="scheme cannot be 'HCD'"):
        parse_recipe([str(path)], RECIPES[0])


def test_a_recipes_warm_up_is_cut_for_a_short_run_but_a_flags_is_not():
    default = support.ROOT / "training/recipes/stories.yaml"
    assert [parse_recipe([], default).training.get_warmup_steps(steps) for steps in (9, 1600)] == [1, 60]
    assert parse_recipe(["--warmup_steps", "5"], default).training.get_warmup_steps(9) == 5


@pytest.mark.parametrize("own", [{}, {"OMP_NUM_THREADS": "1"}])
def test_a_launched_run_uses_every_core_unless_told_otherwise(own, tmp_path, monkeypatch):
    (tmp_path / "threads.py").write_text("""
import os, psutil, torch
from sgcm.training.process import prepare_process
psutil.cpu_count, os.sched_getaffinity = lambda logical=True: 8 if logical else 4, lambda process: range(8)
prepare_process()
print(torch.get_num_threads())
""")
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    done = support.run("-m", "accelerate.commands.launch", tmp_path / "threads.py", env=own)
    assert int(done.stdout) == (1 if own else 4)


@pytest.mark.parametrize("more", [["--use_salience", "false", "--gold_salience"], ["--voters", support.ROOT / "docs"]])
def test_scoring_that_cannot_work_is_refused_before_training(recipe, more, tmp_path):
    with pytest.raises(ValueError, match=r"gold salience|not an SGCM checkpoint"):
        run(recipe(*more))
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    "more", [["--lora_rank", 0], ["--bf16"], ["--attention_dropout", 0.1], ["--label_smoothing_factor", 0.1]]
)
def test_training_lowers_both_parts_of_the_loss_and_logs_them(recipe, more):
    trainer = trainer_for(recipe(*LEARNING, *more))
    trainer.train()
    first, *_, last = (line for line in trainer.state.log_history if "loss" in line)
    assert last["loss"] == pytest.approx(last["question_loss"] + last["salience_loss"], rel=1e-3)
    assert last["question_loss"] < first["question_loss"]
    assert last["salience_loss"] < first["salience_loss"]


def test_accumulating_gradients_does_not_multiply_the_loss(recipe):
    trainer = trainer_for(recipe("--max_steps", 1, "--gradient_accumulation_steps", 4))
    trainer.train()
    line = trainer.state.log_history[0]
    assert line["loss"] == pytest.approx(line["question_loss"] + line["salience_loss"], rel=1e-3)


@pytest.mark.parametrize("more", [[], ["--bf16"]])
def test_validation_generates_and_never_sees_gold_salience(recipe, more):
    trainer = trainer_for(recipe(*more))
    labels_seen = []
    trainer.model.model.model.encoder.salience.register_forward_pre_hook(
        lambda _, inputs: labels_seen.append(inputs[3])
    )
    metrics = trainer.evaluate()
    assert {"eval_loss", "eval_rouge_l", "eval_bleu_4"} <= set(metrics)
    assert len(labels_seen) > 1
    assert set(labels_seen) == {None}
    assert trainer.train().global_step == 4
    assert not engine_cache._ENGINES.get(trainer.model.get_base_model())


@pytest.mark.parametrize("rank", [0, 4])
def test_a_killed_run_resumes_to_the_same_weights(recipe, flags, tmp_path, rank):
    more = ["--max_steps", "10", "--save_steps", "3", "--lora_rank", str(rank)]
    killer = f"""
import os, runpy, transformers
def die(self, args, state, *others, **named):
    if state.global_step == 7:
        os.kill(os.getpid(), 9)
transformers.DefaultFlowCallback.on_step_begin = die
runpy.run_path({str(SCRIPT)!r}, run_name="__main__")
"""
    assert support.run("-c", killer, *flags, *more, check=False).returncode == -signal.SIGKILL
    (tmp_path / "run/checkpoint-9").mkdir()  # as if the kill had come while saving
    resumed = recipe(*more)
    assert Path(checkpoint_to_resume(resumed, load_split(resumed.data, "train"))).name == "checkpoint-6"
    run(resumed)
    run(recipe(*more, "--output_dir", tmp_path / "whole"))
    torch.testing.assert_close(weights(tmp_path / "run"), weights(tmp_path / "whole"), atol=0, rtol=0)


def test_a_finished_run_is_neither_trained_on_nor_overwritten(recipe, model_folder, train_file, tmp_path):
    run(recipe())
    before = weights(tmp_path / "run")
    (tmp_path / "run/README.md").write_text("My words")
    run(recipe("--logging_steps", 2))
    torch.testing.assert_close(weights(tmp_path / "run"), before, atol=0, rtol=0)
    assert (tmp_path / "run/README.md").read_text() == "My words"
    with pytest.raises(FileExistsError, match="already holds a model"):
        run(recipe("--resume_from_checkpoint", tmp_path / "other/checkpoint-1"))
    with pytest.raises(FileExistsError, match="different learning_rate"):
        run(recipe("--learning_rate", 0.1))
    with pytest.raises(FileExistsError, match="already holds a model"):
        run(recipe("--output_dir", model_folder))
    train_file.write_text(train_file.read_text().replace("Ola", "Olaf"))
    with pytest.raises(FileExistsError, match="different training data"):
        run(recipe())


def test_two_processes_train_one_model_and_resume_within_a_later_epoch(flags, train_file, tmp_path):
    flags = [*flags, "--max_steps", -1, "--num_train_epochs", 2, "--save_steps", 3]
    done = support.launch_two(SCRIPT, *flags, "--validation_file", train_file, "--eval_strategy", "epoch")
    record = json.loads((tmp_path / "run/training_record.json").read_text())
    assert (record["processes"], record["steps"]) == (2, 4)  # 8 examples, 2 in each process at each step
    assert "eval_rouge_l" in done.stdout
    resume = ["--output_dir", tmp_path / "resumed", "--resume_from_checkpoint", tmp_path / "run/checkpoint-3"]
    support.launch_two(SCRIPT, *flags, *resume)
    torch.testing.assert_close(weights(tmp_path / "resumed"), weights(tmp_path / "run"), atol=0, rtol=0)


def test_an_adapter_checkpoint_keeps_the_logits_through_every_loader(recipe, bart_folder, batch, tmp_path):
    trainer = trainer_for(recipe("--learning_rate", 0.01))
    trainer.train()
    inputs = {**batch, "decoder_input_ids": batch["input_ids"][:, :5]}
    expected = trainer.model.eval()(**inputs).logits
    save_adapter(trainer.model, tmp_path / "small", str(bart_folder), None, torch.float32)

    merged = AutoModelForSeq2SeqLM.from_pretrained(tmp_path / "small")
    merged.save_pretrained(tmp_path / "again")
    base = SGCMForConditionalGeneration.from_pretrained(bart_folder, config=merged.config)
    direct = [SGCMForConditionalGeneration.from_pretrained(tmp_path / name) for name in ("small", "again")]
    for model in (merged, *direct, PeftModel.from_pretrained(base, tmp_path / "small/adapter")):
        torch.testing.assert_close(model(**inputs).logits, expected, atol=2e-3, rtol=0)
    assert merged.generation_config.max_length == 10
    assert all(parameter.requires_grad for parameter in merged.parameters())
    halved = SGCMForConditionalGeneration.from_pretrained(
        tmp_path / "small", dtype=torch.bfloat16, salience_mode="hard"
    )
    assert (halved.dtype, halved.config.salience_mode) == (torch.bfloat16, "hard")


def test_a_snapshot_that_would_load_as_plain_bart_is_refused(recipe, tmp_path):
    run(recipe())
    with pytest.raises(TypeError, match="not a checkpoint-N folder"):
        pipeline("question-generation", model=str(tmp_path / "run/checkpoint-4"))


def test_an_sgcm_checkpoint_can_be_trained_further(recipe, model_folder, tmp_path):
    run(recipe("--base_model", model_folder, "--learning_rate", 0))
    torch.testing.assert_close(weights(tmp_path / "run"), weights(model_folder))


@pytest.mark.parametrize("language", ["es", None])
def test_a_checkpoint_has_the_language_of_its_data_and_not_of_its_base(recipe, model_folder, tmp_path, language):
    base = shutil.copytree(model_folder, tmp_path / "english")
    (base / "config.json").write_text(json.dumps({**read_json(base / "config.json"), "language": "en"}))
    run(recipe("--base_model", base, "--max_steps", 1, *(["--data_language", language] if language else [])))
    assert read_json(tmp_path / "run/config.json")["language"] == language


def test_an_adapter_is_trained_further_and_stays_an_adapter(ask, recipe, tmp_path):
    further = ["--base_model", "sgcm-bart-base", "--lora_rank", 32, "--frozen_encoder_layers", 2, "--int8_frozen"]
    run(recipe(*further, "--max_steps", 1, "--learning_rate", 0.004, "--retained_share", 0.75))
    folders = (Path(checkpoint("sgcm-bart-base")), tmp_path / "run")
    before, after = (load_file(folder / "adapter/adapter_model.safetensors") for folder in folders)
    changed = {name for name in before if not torch.equal(before[name], after[name])}
    assert {".encoder.layers.1." in name for name in changed} == {False}
    torch.testing.assert_close(after, before, atol=0.0015, rtol=0.002)  # Adam's first step is the learning rate
