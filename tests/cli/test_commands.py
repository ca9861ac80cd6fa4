import json
import re
import socket
from pathlib import Path
from xml.etree import ElementTree

import pytest

from sgcm_cli.__main__ import main
from tests.support import CHAPTER, ROOT, assert_well_formed, run, write_pdf


@pytest.fixture
def command(model_folder, tmp_path, capsys):
    def ask(content, *flags):
        (tmp_path / "text.txt").write_bytes(content)
        main(["ask", str(tmp_path / "text.txt"), "--model", str(model_folder), *flags])
        return capsys.readouterr().out

    return ask


def test_jsonl_has_one_result_a_line_with_offsets_into_the_file(command):
    text = "Ben fed\r\nthe dog. Zoë ran."
    output = command(text.encode("utf-8-sig"), "--answer", "the dog", "--answer", "Zoë", "--format", "jsonl")
    results = [json.loads(line) for line in output.splitlines()]
    assert [text[result["start"] : result["end"]] for result in results] == ["the dog", "Zoë"]
    assert_well_formed(results[0], text)


def test_the_readable_view_shows_evidence_and_no_control_characters(command):
    output = command(b"Ben \x1b[2J fed the dog.", "--answer", "the dog")
    assert "Answer:   the dog\nEvidence: Ben \ufffd[2J fed the dog.\n" in output


@pytest.mark.parametrize(
    ("content", "flags", "message"),
    [(b"", [], "context is empty"), (b"Zo\xeb", [], "not UTF-8"), (b"Ben.", ["--type", "why"], "Choose from")],
)
def test_an_expected_error_is_one_message(command, content, flags, message):
    with pytest.raises(SystemExit, match=f"^Error: .*{message}"):
        command(content, "--answer", "Ben", *flags)


def test_help_does_not_import_torch():
    done = run("-X", "importtime", "-m", "sgcm_cli", "--help")
    assert "publish" in done.stdout
    assert "torch" not in done.stderr


def test_the_model_cards_example_runs(ask, tmp_path):
    example = re.search(r"```python\n(.*?)```", (ROOT / "model_cards/sgcm-bart-base.md").read_text(), re.DOTALL)[1]
    assert re.match(r"Why did Zoë .*\?", run("-c", example, cwd=tmp_path).stdout)


def test_a_pdf_chapter_becomes_a_moodle_file_and_a_worksheet(make_quiz, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_pdf("chapter.pdf", re.sub(r"[#*]+ ?", "", CHAPTER.read_text()).replace("\n\n", "\n"))
    for name in ("quiz.xml", "sheet.md"):
        main(["ask", "chapter.pdf", "-n", "3", "--multiple-choice", "-o", name])
    questions = [text.text for text in ElementTree.parse("quiz.xml").findall("*/questiontext/text")]
    assert re.findall(r"(?m)^\d\. (.*)", Path("sheet.md").read_text()) == questions
    assert len(questions) == Path("sheet-key.md").read_text().count("\n   > ") == 3
    assert not re.search("Page|Chapter|Figure|Science", "".join(questions))


def test_standard_input_is_read(model_folder, tmp_path, monkeypatch, capsys):
    (tmp_path / "piped").write_text("Zoë ran.", encoding="utf-8-sig")
    with open(tmp_path / "piped") as piped:
        monkeypatch.setattr("sys.stdin", piped)
        main(["ask", "-", "--answer", "Zoë", "--model", str(model_folder)])
    assert "Evidence: Zoë ran." in capsys.readouterr().out


def test_a_terminal_shows_the_answer_lit_up_in_its_evidence(command, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "Ben fed [b] \x1b[0m\x1b[7;36mthe dog\x1b[0m" in command(b"Ben fed [b] the dog.", "--answer", "the dog")


def test_with_the_hub_unreachable_only_a_first_download_fails(make_quiz, tmp_path):
    (tmp_path / "a.txt").write_text("Ola owns a goat.")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        offline = {"HF_ENDPOINT": f"http://127.0.0.1:{deaf.getsockname()[1]}"}
        command = ["-m", "sgcm_cli", "ask", tmp_path / "a.txt", "-n", 1]
        done = run(*command, env=offline)
        assert ("Question:" in done.stdout, done.stderr) == (True, "")
        # Offline mode gives the same error, without the client's minute of retries.
        failed = run(
            *command, env={**offline, "HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "new")}, check=False
        )
    assert failed.stderr.startswith("Error: We couldn't connect")
    assert "Traceback" not in failed.stderr
