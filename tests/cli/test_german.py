import json

import pytest

from sgcm import Quiz
from sgcm.german.parsing import load_spacy
from sgcm_cli.__main__ import main
from sgcm_cli.exports import FORMATS
from tests.support import PICNIC, PICNIC_QUESTIONS

TEXT = f"{PICNIC} Er starb 1832 in Weimar. Wo wohnt der König?"


@pytest.fixture(autouse=True)
def text(ask_german, tmp_path, monkeypatch):
    """The German checkpoint is loaded once, and no other."""

    def load(task, model, **options):
        assert model.endswith("pointer-generator-de")
        return ask_german

    monkeypatch.setattr("sgcm.pipelines.loading.pipeline", load)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.txt").write_text(TEXT, encoding="utf-8")


def printed(capsys, *words):
    main([*words, "--format", "jsonl"])
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_ask_gives_a_german_text_a_quiz_by_the_german_model(capsys):
    assert {one["answer"]: one["question"] for one in printed(capsys, "ask", "t.txt")} == PICNIC_QUESTIONS
    assert [one["question"] for one in printed(capsys, "ask", "t.txt", "--answer", "1832")] == [
        "Wann starb er in Weimar?"
    ]


def test_ask_says_how_to_install_what_german_needs(monkeypatch):
    monkeypatch.setattr("sgcm_cli.german.parser", lambda: load_spacy("de_core_news_none"))
    with pytest.raises(SystemExit, match=r"in German.*python -m spacy download"):
        main(["ask", "t.txt"])


def test_qud_lists_every_question_and_names_the_sentence_without_one(capsys):
    main(["qud", "t.txt"])
    out, err = capsys.readouterr()
    assert "Wann starb er in Weimar? – 1832" in out
    assert "No question for “Wo wohnt der König?”: no statement" in err


@pytest.mark.parametrize("command", ["ask", "qud"])
def test_tables_and_folders_are_read(command, tmp_path, capsys):
    (tmp_path / "rows.csv").write_text(f"context;answer\n{PICNIC};Kuchen\n{PICNIC};im Garten\n", encoding="utf-8")
    found = [(one["row"], one["question"]) for one in printed(capsys, command, "rows.csv")]
    assert found == [(2, PICNIC_QUESTIONS["Kuchen"]), (3, PICNIC_QUESTIONS["im Garten"])]
    (tmp_path / "texts").mkdir()
    (tmp_path / "t.txt").rename(tmp_path / "texts/t.txt")
    assert {one["source"] for one in printed(capsys, command, "texts")} == {"t.txt"}


@pytest.mark.parametrize("name", FORMATS)
def test_qud_writes_every_format_and_keeps_pronouns_from_pupils(name, capsys):
    main(["qud", "t.txt", "-o", f"out{FORMATS[name].suffix}"])
    count = int(capsys.readouterr().err.split("Wrote ")[1].split()[0])
    assert count > 4 if name in ("text", "jsonl", "csv") else count == 4


def test_a_german_quiz_file_is_extended_without_repeats():
    main(["ask", "t.txt", "-n", "2", "-o", "first.quiz"])
    main(["ask", "first.quiz", "--more", "2", "-o", "second.quiz"])
    assert {item["answer"]: item["question"] for item in Quiz.load("second.quiz").items} == PICNIC_QUESTIONS
