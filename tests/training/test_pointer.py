import json
import random

import pytest
import torch
from huggingface_hub import ModelCard
from safetensors.torch import load_file
from transformers import pipeline

from sgcm.data.propbank import Propositions, read
from sgcm.german.parsing import SPACY_PIPELINE
from sgcm.processing.pointer_inputs import Tagged
from sgcm.readers import read_json
from sgcm.training import pointer_check, roles
from sgcm.training.arguments import PointerArguments, parse_recipe
from sgcm.training.pointer_noise import with_mistakes
from sgcm.training.pointer_trainer import build_pointer_trainer
from sgcm.training.run import run
from tests import support
from tests.support import PICNIC, PICNIC_QUESTIONS

FOLDER = support.ROOT / "training/recipes/german"
SCRIPT = support.ROOT / "training/run_pointer.py"


@pytest.fixture
def flags(needs_german, tmp_path):
    """Triples of the user's own: a table without answer_start, whose contexts have two sentences."""
    table = tmp_path / "own.csv"
    lines = [f"Es ist warm. {PICNIC};{answer};{question}" for answer, question in PICNIC_QUESTIONS.items()]
    table.write_text("\n".join(["Context;Answer;Question", *lines]), encoding="utf-8")
    return [
        *("--train_file", table, "--validation_file", table, "--test_file", table, "--output_dir", tmp_path / "run"),
        *("--use_cpu", "--bf16", "false", "--warmup_steps", 0, "--max_steps", 2, "--hidden_size", 32),
        *("--word_vectors", "none", "--embedding_size", 16, "--per_device_train_batch_size", 4),
    ]


def train(name, *flags):
    return run(parse_recipe(list(map(str, flags)), FOLDER / f"{name}.yaml", PointerArguments), build_pointer_trainer)


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.yaml")), ids=lambda path: path.stem)
def test_every_recipe_learns_a_few_triples(path, flags, tmp_path):
    learning = ["--max_steps", 200, "--learning_rate", 0.01, "--dropout", 0, "--min_decode_steps", 0]
    learning += ["--long_share", 0, "--answer_size", 32, "--hidden_size", 64, "--embedding_size", 32]
    if "continue_from" in path.read_text():
        train("pointer-generator-de", *flags, *learning, "--max_steps", 1, "--output_dir", tmp_path / "first")
        learning += ["--continue_from", tmp_path / "first"]
    reports = train(path.stem, *flags, *learning, "--do_predict", "--eval_strategy", "steps", "--eval_steps", 200)
    assert reports["test"]["scores"]["sacrebleu"]["value"] == 100
    assert sum(reports["validation"]["decisions"].values()) == pytest.approx(100, abs=0.05)
    card = ModelCard.load(tmp_path / "run/README.md")
    assert (card.data.license, card.data.language, card.data.base_model) == ("cc-by-sa-4.0", "de", None)
    assert "Trained for 200 steps" in card.text


def test_a_second_stage_starts_from_the_first_ones_weights_for_each_word(flags, tmp_path):
    train("pointer-generator-de", *flags, "--output_dir", tmp_path / "first")
    (tmp_path / "own.csv").write_text(
        "context,answer,question\nDer Hund schläft im Garten.,Der Hund,Welches Tier ruht?\n"
    )
    train("second-stage", *flags, "--continue_from", tmp_path / "first", "--learning_rate", 0, "--seed", 1)
    first, second = (load_file(tmp_path / name / "model.safetensors") for name in ("first", "run"))
    old, new = (read_json(tmp_path / name / "tokenizer.json")["model"]["vocab"] for name in ("first", "run"))
    assert old["Kuchen"] != new["Kuchen"]
    for name in ("encoder.embed_words.weight", "generator.weight"):
        assert torch.equal(first[name][old["Kuchen"]], second[name][new["Kuchen"]])
    assert torch.equal(first["decoder.lstm.weight_hh_l0"], second["decoder.lstm.weight_hh_l0"])
    assert [read_json(tmp_path / name / "config.json")["format_version"] for name in ("first", "run")] == [1, 2]
    other = ["--continue_from", tmp_path / "first", "--hidden_size", 16, "--output_dir", tmp_path / "other"]
    with pytest.raises(ValueError, match="other sizes"):
        train("second-stage", *flags, *other)


def test_noise_swaps_a_share_of_the_tags_for_ones_that_a_parser_confuses():
    tags = {"pos": ["NN", "$."] * 500, "dependency": ["sb", "punct"] * 500, "noun_class": ["place", ""] * 500}
    noisy = with_mistakes(Tagged(["Haus", "."] * 500, tags, "Haus", [""] * 1000), 0.1, random.Random(0)).tags
    assert set(noisy["pos"][::2]) == {"NN", "NE", "FM"}
    assert 420 < noisy["dependency"].count("sb") < 480
    assert (noisy["pos"][1::2], noisy["noun_class"]) == (tags["pos"][1::2], tags["noun_class"])


def test_the_check_learns_how_often_a_sign_means_a_broken_question():
    signs = [({"odd": 1.0}, at % 5 == 0) for at in range(400)] + [({}, at % 10 > 0) for at in range(400)]
    labelled = [pointer_check.Example(str(at), *one) for at, one in enumerate(signs)]
    assert pointer_check.fit(labelled)["odd"] < -3
    bands = pointer_check.calibration(labelled)["by score"]
    assert [band["mean score"] for band in bands.values()] == pytest.approx([0.2, 0.9], abs=0.03)


def test_only_the_papers_recipe_forbids_short_questions(flags, tmp_path):
    assert [path.stem for path in FOLDER.glob("*.yaml") if "min_decode_steps" in path.read_text()] == ["paper"]
    train("paper", *flags)
    [result] = pipeline("question-generation", model=str(tmp_path / "run"))(PICNIC, answer="Kuchen")
    assert len(result["tokens"]) >= 8


def test_word_vectors_become_embeddings_that_training_leaves_alone(flags, tmp_path):
    vectors = ["--word_vectors", SPACY_PIPELINE, "--embedding_size", 300]
    saved = []
    for steps in (1, 3):
        train("table2-pointer", *flags, *vectors, "--max_steps", steps, "--output_dir", tmp_path / str(steps))
        saved.append(load_file(tmp_path / f"{steps}/model.safetensors"))
    assert torch.equal(*(one["encoder.embed_words.weight"] for one in saved))
    assert not torch.equal(*(one["generator.weight"] for one in saved))
    ids = json.loads((tmp_path / "1/tokenizer.json").read_text(encoding="utf-8"))["model"]["vocab"]
    embeddings = saved[0]["encoder.embed_words.weight"].float()
    assert embeddings[ids["essen"]] @ embeddings[ids["isst"]] > embeddings[ids["essen"]] @ embeddings[ids["Sonntag"]]


def test_the_copy_recipe_reuses_the_baselines_weights(flags, tmp_path):
    train("table2-seq2seq", *flags)
    before = (tmp_path / "run/model.safetensors").read_bytes()
    train("table2-seq2seq-copy", *flags)
    assert (tmp_path / "run/model.safetensors").read_bytes() == before
    assert json.loads((tmp_path / "run/config.json").read_text())["replace_unknown"]
    with pytest.raises(FileExistsError, match="different"):
        train("table2-pointer", *flags)


def test_a_paraphrased_answer_is_refused_with_its_row(flags, tmp_path):
    (tmp_path / "own.csv").write_text(f"context,answer,question\n{PICNIC},Torte,Was?\n")
    with pytest.raises(ValueError, match=r"own\.csv, row 2: the answer 'Torte' is not in the context"):
        train("table2-pointer", *flags)


def test_two_processes_train_and_push_a_model_that_loads_by_name(flags, hub, monkeypatch):
    for name, value in hub.fresh_machine().items():
        monkeypatch.setenv(name, value)
    support.launch_two(SCRIPT, *flags, "--per_device_train_batch_size", 2, "--push_to_hub", "--hub_model_id", "org/de")
    assert json.loads(hub.repos["org/de"]["training_record.json"])["processes"] == 2
    script = f"""from transformers import pipeline
ask = pipeline("question-generation", model="org/de", trust_remote_code=True)
print(type(ask.model).__name__, ask({PICNIC!r}, answer="Kuchen", min_new_tokens=1)[0]["start"])"""
    assert support.run("-c", script, env=hub.fresh_machine()).stdout == "PointerGeneratorForQG 28\n"


def test_propbank_roles_land_on_the_words_as_written(tmp_path):
    (tmp_path / "ud").write_text("# c\n1\tEr\n2\tlebt\n3-4\tim\n3\tin\n4\tdem\n5\tWald\n\n1\tJa\n2\t.\n")
    rows = ["1\t_\t_", "2\tlive.01\tA0:1|AM-LOC:5", "3\t_\t_", "4\t_\t_", "5\t_\t_", "", "1\t_\t_"]
    (tmp_path / "up").write_text("\n".join(rows))
    assert list(read(tmp_path / "ud", tmp_path / "up")) == [
        Propositions(["Er", "lebt", "im", "Wald"], [(1, 0, "A0"), (1, 3, "AM-LOC")])
    ]


def test_the_role_labeller_tells_apart_what_the_majority_rule_cannot(needs_german):
    sentences = [
        Propositions(["Er", "schläft", "im", noun, "."], [(1, 0, "A0"), (1, 3, role)])
        for noun, role in [("Wald", "AM-LOC"), ("Winter", "AM-TMP")]
    ]
    training, held_out = roles.to_examples(sentences * 10), roles.to_examples(sentences)
    scores = roles.accuracies(roles.fit(training), training, held_out)["arguments"]
    assert scores == {"examples": 4, "labeller": 100, "majority_rule": 75}
