"""`sgcm ask` with kinds of item, worksheets, and quiz files."""

import json
import zipfile
from pathlib import Path

import docx
import pypdfium2
import pytest

from sgcm import Quiz
from sgcm_cli.__main__ import main
from sgcm_cli.exports import FORMATS
from tests.fake_quizzes import FACTS, TEXT
from tests.support import write_pdf


@pytest.fixture
def command(fake_ask, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for module in ("asking", "quizzes"):
        monkeypatch.setattr(f"sgcm_cli.{module}.load_pipeline", lambda *args, **options: fake_ask)
    Path("mill.txt").write_text(TEXT.replace("🌾 ", ""), encoding="utf-8")

    def ask(line):
        main(["ask", *line.split()])
        return capsys.readouterr()

    return ask


def pdf_text(path):
    return " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))


def test_a_pdf_chapter_becomes_a_worksheet_and_a_canvas_package_with_one_command_each(command):
    write_pdf("chapter.pdf", TEXT.replace("🌾 ", "").replace("*", "").partition("People\n\n")[2].replace("## Work", ""))
    assert "to w.pdf and w-key.pdf" in command("chapter.pdf -n 3 -o w.pdf").err
    assert all(question in pdf_text("w.pdf") for question in list(FACTS)[:3])
    assert ("Walter Reed" in pdf_text("w.pdf"), "page 1" in pdf_text("w-key.pdf")) == (False, True)
    command("chapter.pdf -n 3 --title Mills --versions 2 -o w.docx")
    assert [paragraph.text for paragraph in docx.Document("w.docx").paragraphs].count("Mills") == 2
    command("chapter.pdf -n 3 --multiple-choice -o quiz.zip")
    with zipfile.ZipFile("quiz.zip") as archive:
        assert b"".join(map(archive.read, archive.namelist())).count(b"multiple_choice_question") == 3


def test_a_quiz_file_is_reopened_without_a_model_and_extended_with_one(command, monkeypatch):
    direct = command("mill.txt -n 3 --multiple-choice").out
    command("mill.txt -n 3 --multiple-choice -o a.quiz")
    Path("mill.txt").unlink()
    command("a.quiz --more 3 --kind matching --answer twine -o new/b.quiz")
    first, second = Quiz.load("a.quiz"), Quiz.load("new/b.quiz")
    assert (second.title, second.items[:3]) == ("The mill", first.items)
    assert [item["kind"] for item in second.items[3:]] == ["matching"] * 4
    monkeypatch.setattr("sgcm_cli.quizzes.load_pipeline", None)
    assert command("a.quiz").out == direct


def test_kinds_are_mixed_and_what_falls_short_is_said(command):
    printed = command("mill.txt -n 20 --kind blank --format jsonl")
    items = list(map(json.loads, printed.out.splitlines()))
    assert {item["kind"] for item in items} == {"blank"}
    assert f"Found {len(items)} of the 20" in printed.err
    assert "these are open questions: number 1, 2" in command("mill.txt -n 2 --kind matching").err
    assert "stays an open question" in command("mill.txt --answer submarines --kind blank").err


@pytest.mark.parametrize("name", FORMATS)
def test_an_unsupported_pair_is_noted_once_whatever_the_format(command, name):
    printed = command(f"mill.txt --answer submarines --answer twine --check -o out{FORMATS[name].suffix}")
    assert printed.err.count("does not seem to support") == printed.err.count("support “submarines”") == 1


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("mill.txt --format pdf", "needs --output"),
        ("mill.txt --versions 2 -o a.zip", "is for a worksheet"),
        ("mill.txt --versions 27 -o a.pdf", "1 to 26 versions"),
        ("mill.txt --more 2", "use -n"),
        ("mill.txt --kind blank --no-check", "without the check"),
        (". -o a.quiz", "for one document"),
        ("bad.quiz", "not a quiz file"),
        ("bad.quiz -n 3", "pass --more"),
    ],
)
def test_flags_that_cannot_work_are_refused_before_any_work(command, fake_ask, line, message):
    Path("bad.quiz").write_text("")
    with pytest.raises(SystemExit, match=message):
        command(line)
    assert not fake_ask.quizzes.orders
