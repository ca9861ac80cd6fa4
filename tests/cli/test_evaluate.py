import json

import pytest
import yaml

from sgcm_cli.__main__ import main
from tests.support import TRIPLES

RIGHT = [question for _, question, _ in TRIPLES]


@pytest.fixture
def evaluate(fairytales, capsys):
    def command(*flags):
        main(["evaluate", *map(str, flags), "--data-dir", str(fairytales)])
        return capsys.readouterr().out

    return command


@pytest.fixture
def written(tmp_path):
    def write(name, lines, end="\n", encoding="utf-8"):
        (tmp_path / name).write_bytes("".join(line + end for line in lines).encode(encoding))
        return tmp_path / name

    return write


def test_a_file_is_scored_broken_down_and_compared(evaluate, written):
    ours, theirs = written("ours.txt", [*RIGHT[:3], ""]), written("theirs.txt", [RIGHT[0], "", "", ""])
    report = json.loads(evaluate(ours, "--against", theirs, "--metrics", "coco", "hcd", "--format", "json"))
    assert (report["scores"]["rouge_l"]["value"], report["scores"]["hcd_f1"]["value"]) == (75, 100)
    assert (report["lead"]["rouge_l"]["value"], report["lead"]["rouge_l"]["interval"]) == (50, None)  # one story
    assert {name: row["rouge_l"] for name, row in report["by_explicitness"].items()} == {"explicit": 100, "implicit": 0}
    assert report["by_question_type"]["feeling"] == {"questions": 1, "rouge_l": 0, "bleu_4": 0}


def test_every_printed_score_has_its_protocol(evaluate, written):
    lines = evaluate(written("ours.txt", RIGHT)).splitlines()
    expected = ["rouge_l: COCO", "bleu_4: COCO", "q_bleu_3: Q-BLEU-3", "sacrebleu: sacreBLEU"]
    assert [line[: len(start)] for line, start in zip(lines[1:], expected, strict=False)] == expected


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("a.txt", [*RIGHT, "", " "]),
        ("a.csv", ["id;Question", *(f"{number};{question}" for number, question in enumerate(RIGHT))]),
        ("a.jsonl", [json.dumps({"question": question}) for question in RIGHT]),
    ],
)
def test_a_file_as_people_save_it_scores_the_same(evaluate, written, name, lines):
    assert evaluate(written(name, lines, "\r\n", "utf-8-sig")) == evaluate(written("clean.txt", RIGHT))


def test_own_data_gives_a_paired_interval_over_its_passages(evaluate, written, train_file):
    ours, theirs = written("ours.txt", RIGHT * 2), written("theirs.txt", [*RIGHT[:2], "", ""] * 2)
    flags = ["--file", train_file, "--metrics", "coco", "hcd", "--format", "json"]
    report = json.loads(evaluate(ours, "--against", theirs, *flags))
    assert (report["lead"]["rouge_l"]["interval"], report["not_applicable"]) == ([0, 100], ["hcd"])


@pytest.mark.parametrize(
    ("lines", "flags", "message"),
    [
        (RIGHT[:3], [], "3 questions, and the validation split has 4"),
        (["question", *RIGHT], [], "with no header"),
        (RIGHT, ["--metrics", "rouge"], "Unknown metric 'rouge'"),
        (RIGHT, ["--metrics", "salience"], "Nothing to score"),
        (RIGHT, ["--gold-salience"], "--gold-salience needs a checkpoint"),
        (RIGHT, ["--max-eval-samples", 4], "needs a checkpoint"),
        (['{"question": "Who?"}'] * 4, [], "looks like JSON"),
        (RIGHT, ["--against", "absent.txt"], "No such file"),
    ],
)
def test_a_mistake_is_named(evaluate, written, lines, flags, message):
    with pytest.raises(SystemExit, match=message):
        evaluate(written("ours.txt", lines), *flags)


def test_a_checkpoints_results_folder_scores_the_same_and_is_kept(evaluate, model_folder, needs_spacy, tmp_path):
    flags = ["--metrics", "coco", "salience", "--format", "json"]
    report = json.loads(evaluate(model_folder, *flags, "--plain-search", "--output", tmp_path / "run"))
    assert json.loads((tmp_path / "run/scores.json").read_text()) == report
    assert yaml.safe_load((tmp_path / "run/recipe.yaml").read_text())["plain_search"]
    assert "salience_recall" in report["scores"]
    assert json.loads(evaluate(tmp_path / "run", *flags))["scores"]["rouge_l"] == report["scores"]["rouge_l"]
    with pytest.raises(SystemExit, match="not empty"):
        evaluate(model_folder, "--output", tmp_path / "run")
