import json
import shutil
from pathlib import Path

import pytest
from huggingface_hub import ModelCard

import sgcm
from sgcm.training.cards import describe_run, render_card, write_card
from sgcm.training.publishing import Destination, checkpoint_files
from sgcm.training.run import run as train
from tests.support import ROOT, run

COMMON = {
    "README.md",
    "config.json",
    "generation_config.json",
    "load_sgcm.py",
    "tokenizer.json",
    "tokenizer_config.json",
}
ASK = """
from transformers import pipeline
ask = pipeline("question-generation", model={model!r}, {options})
print(type(ask.model).__name__, ask("Kim sails a boat.", answer="Kim", min_length=6, precision="fp32"))
"""


def test_train_push_then_ask_by_name_on_fresh_machines(hub, flags, bart_folder, tmp_path):
    hub.repos["org/tiny-bart"] = {path.name: path.read_bytes() for path in bart_folder.iterdir()}
    (tmp_path / "run").mkdir()
    (tmp_path / "run/notes.txt").write_text("private")
    pushing = ["--base_model", "org/tiny-bart", "--push_to_hub", "--hub_model_id", "org/qg", "--hub_token", "hf_secret"]
    run(ROOT / "training/run_sgcm.py", *flags, *pushing, env=hub.fresh_machine())

    files = hub.repos["org/qg"]
    assert set(files) == {
        *COMMON,
        "training_record.json",
        "adapter/adapter_config.json",
        "adapter/adapter_model.safetensors",
    }
    assert not any(
        secret.encode() in content for content in files.values() for secret in ("hf_secret", str(tmp_path.parent))
    )
    card = ModelCard(files["README.md"].decode())
    assert card.data.base_model == "org/tiny-bart"
    assert all(
        text in card.text for text in ('model="org/qg"', "8 questions", "`own.jsonl`", "lora_rank: 4", "## Limits")
    )
    assert len(json.loads(files["config.json"])["base_model_revision"]) == 40

    imported = run("-c", "import sgcm" + ASK.format(model="org/qg", options=""), env=hub.fresh_machine())
    resave = f"ask.save_pretrained({str(tmp_path / 'again')!r})"
    trusted = run("-c", ASK.format(model="org/qg", options="trust_remote_code=True") + resave, env=hub.fresh_machine())
    assert imported.stdout.startswith("SGCMForConditionalGeneration [{'question'")
    assert trusted.stdout == imported.stdout
    assert {path.name for path in (tmp_path / "again").iterdir()} == COMMON - {"README.md"} | {"model.safetensors"}


def test_the_command_publishes_full_weights_and_keeps_an_edited_card(hub, model_folder, tmp_path):
    folder = shutil.copytree(model_folder, tmp_path / "mine")
    (folder / "README.md").write_text("# My words\n")
    (folder / "training_args.bin").write_text("pickle")
    done = run("-m", "sgcm_cli", "publish", folder, "org/mine", "--private", env=hub.fresh_machine())
    assert done.stdout == f"{hub.url}/org/mine\n"
    assert set(hub.repos["org/mine"]) == {*COMMON, "model.safetensors"}
    assert hub.repos["org/mine"]["README.md"] == b"# My words\n"
    assert hub.private == {"org/mine"}


def test_a_private_upload_never_lands_in_a_public_repository(hub, model_folder, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.ENDPOINT", hub.url)
    hub.repos["org/open"] = {}
    with pytest.raises(ValueError, match="is public"):
        Destination("org/open", private=True, token="hf_stand_in").publish(model_folder)
    assert hub.repos["org/open"] == {}


def test_a_run_pushes_to_its_branch_and_leaves_main_alone(hub, recipe, train_file, tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.ENDPOINT", hub.url)
    hub.repos["org/qg"] = {"README.md": b"the last release"}
    pushing = ["--push_to_hub", "--hub_model_id", "org/qg", "--hub_token", "hf_stand_in", "--hub_revision", "trial"]
    train(recipe(*pushing, "--validation_file", train_file))
    assert hub.repos["org/qg"] == {"README.md": b"the last release"}
    card = ModelCard(hub.branches["org/qg", "trial"]["README.md"].decode())
    assert 'model="org/qg", revision="trial"' in card.text
    assert card.data.pipeline_tag == "text-generation"
    scores = json.loads((tmp_path / "run/training_record.json").read_text())["scores"]["validation"]
    assert {one.metric_type: one.metric_value for one in card.data.eval_results} | {"examples": 8} == scores
    assert "fairytaleqa" not in (tmp_path / "run/recipe.json").read_text()


@pytest.mark.parametrize(
    ("flag", "message"),
    [(["--hub_token", "hf_expired"], "401"), (["--data_license", "no-such"], "does not know the licence 'no-such'")],
)
def test_a_push_that_cannot_work_is_refused_before_training(hub, recipe, flag, message, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.ENDPOINT", hub.url)
    with pytest.raises((OSError, ValueError), match=message):
        train(recipe("--push_to_hub", "--hub_model_id", "org/qg", "--hub_token", "hf_stand_in", *flag), build=None)
    assert not hub.repos


def test_the_licence_and_credit_of_a_base_pass_on_to_later_generations(recipe, model_folder, tmp_path):
    base = "sgcm-bart-base"
    for name, licence in [("child", []), ("grandchild", ["--data_license", "mit"])]:
        folder = shutil.copytree(model_folder, tmp_path / name)
        write_card(folder, describe_run(recipe("--base_model", base, *licence), 8, 4), keep_card=False)
        card, base = ModelCard.load(folder / "README.md"), folder
        assert card.data.license == "cc-by-sa-4.0"
        assert all(credit in card.text for credit in ("Rajpurkar", "Xu et al.", "`own.jsonl`", "passes on"))
    assert "The data is under the licence `mit`." in card.text


def test_a_folder_that_is_no_checkpoint_is_refused(bart_folder, model, tmp_path):
    with pytest.raises(ValueError, match="type 'bart'"):
        checkpoint_files(bart_folder)
    with pytest.raises(FileNotFoundError, match=r"no config\.json"):
        checkpoint_files(tmp_path)
    model.save_pretrained(tmp_path)
    with pytest.raises(FileNotFoundError, match=r"lacks tokenizer\.json"):
        checkpoint_files(tmp_path)


@pytest.mark.parametrize("name", sgcm.checkpoints.SHIPPED)
def test_a_shipped_checkpoint_is_small_clean_and_has_a_current_card(name):
    folder = Path(sgcm.checkpoint(name))
    files = [path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts]
    assert {path.relative_to(folder).as_posix() for path in files} == {*checkpoint_files(folder), "README.md"}
    assert sum(path.stat().st_size for path in files) <= 30e6
    assert render_card(folder) == (folder / "README.md").read_text() == (ROOT / f"model_cards/{name}.md").read_text()
