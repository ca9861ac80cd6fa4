"""Files, their parts and their languages, through the commands."""

import json
from pathlib import Path

import openpyxl
import pytest

import sgcm
from sgcm.checkpoints import DEFAULT_CHECKPOINT, GERMAN_CHECKPOINT
from sgcm.pipelines import load_pipeline
from sgcm.quiz.outline import Outline
from sgcm.readers import Document, load_document, read_document, read_json
from sgcm_cli.__main__ import main
from tests.readers.samples import FAULTS, converted

DECK = "## Dogs\n\nBen fed the dog.\n\n## Cats\n\nBen fed the cat."


@pytest.fixture
def command(model_folder, capsys):
    def ask(path, *flags):
        main(["ask", str(path), "--model", str(model_folder), "--num-beams", "1", "--format", "jsonl", *flags])
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return ask


@pytest.mark.parametrize("part", [{"pages": "2"}, {"section": "cats"}])
def test_a_part_of_a_file_gives_evidence_that_says_where_it_stands(command, tmp_path, part):
    path = converted(tmp_path / "a.pptx", DECK)
    [result] = command(path, "--answer", "Ben", *(f"--{name}={value}" for name, value in part.items()))
    [evidence] = [one for one in result["evidence"] if "Ben" in one["text"]]
    assert read_document(path, **part)[evidence["start"] : evidence["end"]] == "Ben fed the cat."
    assert (evidence["section"], evidence["slide"]) == ("Cats", 2)


def test_a_workbook_is_a_table(command, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Context", "Answer"], ["Ben ran in 1902.", 1902]):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    [result] = command(tmp_path / "a.xlsx")
    assert [result[key] for key in ("answer", "start", "sheet", "row")] == ["1902", 11, "Sheet", 2]
    with pytest.raises(SystemExit, match="for one document"):
        command(tmp_path / "a.xlsx", "--pages", "1")


def test_a_folder_run_names_every_file_that_it_skips_and_why(command, tmp_path, capsys):
    reasons = {"a.jpg": "a picture", "b.csv": "a table", "sub/c.py": "Its suffix", ".d.txt": "hidden", "e.txt": "link"}
    (tmp_path / "sub").mkdir()
    for name in reasons:
        (tmp_path / name).symlink_to("gone") if name == "e.txt" else (tmp_path / name).write_text("Ben ran.")
    with pytest.raises(SystemExit, match="holds no document"):
        command(tmp_path)
    lines = capsys.readouterr().err.splitlines()
    assert len(lines) == len(reasons)
    for name, reason in reasons.items():
        assert any(line.startswith(f"Skipped: {tmp_path / name}: ") and reason in line for line in lines)


def test_a_model_refuses_another_language_only_if_its_own_is_known(model_folder):
    ask = load_pipeline(str(model_folder))
    assert ask(FAULTS / "spanish.txt", answer="Zaragoza", num_beams=1)[0]["answer"] == "Zaragoza"
    ask.model.config.language = "en"
    with pytest.raises(ValueError, match="in Spanish, and this model knows only English"):
        ask(FAULTS / "spanish.txt", answer="Zaragoza")


@pytest.mark.parametrize(("name", "language"), [(DEFAULT_CHECKPOINT, "en"), (GERMAN_CHECKPOINT, "de")])
def test_the_shipped_checkpoints_say_their_language(name, language):
    assert read_json(Path(sgcm.checkpoint(name), "config.json"))["language"] == language


def test_the_german_command_refuses_english():
    with pytest.raises(SystemExit, match=r"in English, and this model knows only German\. Use the English model"):
        main(["qud", str(FAULTS / "english.txt")])


def test_a_quiz_sees_neither_an_exercise_nor_a_strings_markup():
    assert len(Outline(load_document(FAULTS / "review_options.txt"))) == 2
    assert Outline(Document.from_text("It is called **magma** [3].")).lines[0].text == "It is called magma."
