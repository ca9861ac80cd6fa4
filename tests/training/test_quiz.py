import json
from pathlib import Path

import pytest
import torch
from transformers import DebertaV2Config, DebertaV2ForSequenceClassification

import sgcm
from sgcm.data.openstax import read_section
from sgcm.data.quiz_texts import QuizTexts, read_lines
from sgcm.quiz.cases import Case
from sgcm.quiz.judge import Judge
from sgcm.quiz.outline import Outline
from sgcm.readers.document import Document
from sgcm.training import ranking
from sgcm.training.arguments import parse_recipe
from sgcm.training.publishing import checkpoint_files
from sgcm.training.quiz_run import JudgeArguments, WriterArguments, train_judge, train_writer
from tests.quiz import fakes
from tests.support import ROOT, TINY_DEBERTA

DATA, RECIPES = ROOT / "training/quiz", ROOT / "training/recipes/quiz"
OTHER_ROWS = ("traps.jsonl", "traps-2.jsonl", "held-out.jsonl")
TEXT = "Ola owns a goat. Kim sails a boat."
PAIR = {"source": "own/a", "at": 3, "question": "What does Ola own?"}


@pytest.fixture
def flags(tmp_path):
    options = {"options": ["a hen", "one goat", "blue"], "option_labels": ["good", "also right", "bad"], "fair": 0}
    files = {
        "texts.jsonl": [{"source": "own/a", "blocks": [["heading", "Farms"], ["paragraph", TEXT]]}],
        "items.jsonl": [{**PAIR, "type": "factual", "answer": "a goat", "distractors": ["a hen", "a pig", "a cow"]}],
        "labels.jsonl": [{**PAIR, "answer": "a goat", "right": 1, **options}, {**PAIR, "answer": "a boat", "right": 0}],
        "checksums.json": [{}],
    }
    for name, rows in files.items():
        (tmp_path / name).write_text("\n".join(map(json.dumps, rows)))
    return [
        *("--quiz_data", str(tmp_path), "--items", "items.jsonl", "--output_dir", str(tmp_path / "run")),
        *("--use_cpu", "--bf16", "false", "--learning_rate", "0.01", "--warmup_steps", "0", "--logging_steps", "1000"),
    ]


def test_a_trained_judge_loads_and_gives_its_labels(flags, tokenizer, tmp_path):
    torch.manual_seed(0)
    config = DebertaV2Config(vocab_size=len(tokenizer), **TINY_DEBERTA)
    DebertaV2ForSequenceClassification(config).save_pretrained(tmp_path / "base")
    tokenizer.save_pretrained(tmp_path / "base")
    own = ["--base_model", str(tmp_path / "base"), "--candidates", "labels.jsonl", "--constructed", "0"]
    own += ["--base_revision", ""]
    own += ["--frozen_layers", "0", "--max_steps", "60"]
    train_judge(parse_recipe([*flags, *own], RECIPES / "judge-1.yaml", JudgeArguments))
    judge = Judge(str(tmp_path / "run"), torch.device("cpu"), "fp32")
    excerpt, options = f"Farms: {TEXT}", ["a hen", "one goat", "blue"]
    right, wrong = judge(
        [Case(excerpt, PAIR["question"], "a goat", options), Case(excerpt, PAIR["question"], "a boat")]
    )
    assert right.right > 0.5 > wrong.right
    assert (right.good.index(max(right.good)), right.also_right.index(max(right.also_right))) == (0, 1)
    assert judge([Case("# " * 2000, "What?", "this")])[0].right == 0
    assert "adapter/adapter_model.safetensors" in checkpoint_files(tmp_path / "run")


def test_a_trained_writer_makes_its_own_quizzes(flags, bart_folder, tmp_path):
    own = ["--base_model", str(bart_folder), "--lora_rank", "0", "--frozen_encoder_layers", "0", "--max_steps", "80"]
    train_writer(parse_recipe([*flags, *own], RECIPES / "writer-1.yaml", WriterArguments))
    ask = sgcm.load_pipeline(str(tmp_path / "run"))
    [result] = ask(f"# Farms\n\n{TEXT}", num_questions=1, check=False, precision="fp32")
    assert (result["question"], result["answer"], result["question_type"]) == (PAIR["question"], "a goat", "factual")
    assert "Writes quizzes" in (tmp_path / "run/README.md").read_text()


@pytest.mark.parametrize("path", sorted(RECIPES.glob("*.yaml")), ids=lambda path: path.stem)
def test_a_recipe_names_files_and_earlier_stages_that_exist(path):
    settings = parse_recipe([], path, JudgeArguments if "judge" in path.stem else WriterArguments).settings
    assert all((DATA / name).is_file() for name in settings.get("items", []) + settings.get("candidates", []))
    earlier = Path(settings.get("earlier_judge") or settings.get("base_model") or "")
    assert earlier.parts[:1] != ("runs",) or (RECIPES / f"{earlier.name}.yaml").is_file()


def test_our_rows_point_into_our_texts_or_into_public_ones_with_a_checksum():
    texts, checksums = QuizTexts(DATA), json.loads((DATA / "checksums.json").read_text())
    rows = {
        kind: [row for path in DATA.glob(f"{kind}*.jsonl") for row in read_lines(path)] for kind in ("items", "cand")
    }
    assert min(map(len, rows.values())) >= 10_000
    for row in (*rows["items"], *rows["cand"], *(row for name in OTHER_ROWS for row in read_lines(DATA / name))):
        assert row["source"] in checksums or row["at"] < len(texts.document(row["source"]).text)


def test_the_ranking_learns_what_its_labels_reward_and_has_the_shipped_signals():
    outline = Outline(Document.from_text(TEXT))
    options = {"options": ["a boat", "a hen", "a pig"], "option_labels": ["good", "bad", "bad"], "fair": 0}
    sound = {"right": 1, "stands_alone": 1, "matters": 1, "salience": 0.9, "prominence": 9.0, **options}
    rows = [{**PAIR, "answer": "a goat", "score": 0.5, **labels} for labels in (sound, sound)]
    rows.append({**PAIR, "answer": "a cart", "score": 0.5, "right": 0, "salience": 0.1, "prominence": 1.0})
    weights = ranking.fit(rows, lambda source: outline, fakes.judge)
    assert weights["pair"]["salience"] > 0
    assert weights["reviewed pair"]["prominence"] > 0
    assert weights["option"]["is in the text"] > 0
    shipped = json.loads((ROOT / "sgcm/quiz/ranking.json").read_text())
    assert {name: list(own) for name, own in weights.items()} == {name: list(own) for name, own in shipped.items()}


def test_no_text_of_the_ranking_was_shown_to_the_judge():
    held_out, shown = (
        {row["source"] for path in DATA.glob(pattern) for row in read_lines(path)} for pattern in ("held*", "cand*")
    )
    assert held_out
    assert held_out.isdisjoint(shown)


def test_a_changed_text_is_refused(flags, tmp_path):
    (tmp_path / "checksums.json").write_text('{"own/a": 1}')
    with pytest.raises(ValueError, match="own/a is not the one"):
        QuizTexts(tmp_path).document("own/a")


def test_a_textbooks_section_is_read_without_markup_or_exercises(tmp_path):
    (tmp_path / "m1.md").write_text(
        '---\ntitle: "Mills"\n---\n\nA **weir**{: data-type="term"} holds *water* ([\\[link\\]](#a)).\n\n'
        " ![A wheel](../resources/a.jpg)\n\n* One use\n\n### Review Questions\n\nWhat is a weir?\n"
    )
    assert list(read_section(tmp_path / "m1.md")) == [
        ("heading", "Mills"),
        ("paragraph", "A **weir** holds water (Figure 1)."),
        ("list item", "One use"),
    ]
