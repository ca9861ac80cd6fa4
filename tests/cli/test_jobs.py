import io
import json
import subprocess
import sys
import time

import pytest
from filelock import FileLock

from sgcm.files import write_whole
from sgcm.runtime import generation
from sgcm_cli.__main__ import main
from sgcm_cli.jobs import work
from tests import support


@pytest.fixture
def command(model_folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return ["ask", "rows.csv", "--model", str(model_folder), "--num-beams", "1", "--output", "out.jsonl"]


def write_rows(folder, count):
    lines = (f"{number},Ben fed {number} dogs.,Ben\n" for number in range(count))
    (folder / "rows.csv").write_text("id,context,answer\n" + "".join(lines))


def written(folder, key):
    return [json.loads(line)[key] for line in (folder / "out.jsonl").read_text().splitlines()]


def test_a_job_killed_halfway_finishes_with_exactly_its_rows(command, tmp_path):
    write_rows(tmp_path, 10_000)
    with subprocess.Popen([sys.executable, "-m", "sgcm_cli", *command]) as process:
        while process.poll() is None and len(list(tmp_path.glob("out.jsonl.partial/*.jsonl"))) < 39:
            time.sleep(0.02)
        process.kill()
    assert not (tmp_path / "out.jsonl").exists()
    first = tmp_path / "out.jsonl.partial/00000000.jsonl"
    first.write_text(first.read_text().replace('"answer": "Ben"', '"answer": "kept"', 1))
    with pytest.raises(SystemExit, match="unfinished job with other input or options"):
        main([*command, "--type", "action"])
    main(command)
    assert written(tmp_path, "id") == list(map(str, range(10_000)))
    assert written(tmp_path, "answer")[:2] == ["kept", "Ben"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.jsonl", "rows.csv"]


@pytest.mark.parametrize("rows_left", [140, 900])
def test_a_table_that_changes_stops_its_job_and_the_same_table_finishes_it(command, tmp_path, monkeypatch, rows_left):
    def rewriting(*args):
        write_rows(tmp_path, rows_left)
        return work(*args)

    write_rows(tmp_path, 300)
    with monkeypatch.context() as patch:
        patch.setattr("sgcm_cli.asking.work", rewriting)
        with pytest.raises(SystemExit, match=r"rows\.csv changed while it was being read"):
            main(command)
    assert not (tmp_path / "out.jsonl").exists()
    write_rows(tmp_path, 300)
    main([*command, "--device", "cpu", "--batch-size", "64"])  # these may differ when a job is resumed
    assert written(tmp_path, "id") == list(map(str, range(300)))


def test_a_draft_lies_in_no_private_folder_and_goes_if_writing_fails(tmp_path):
    def pieces():
        yield "begun"
        assert [path.is_file() for path in tmp_path.iterdir()] == [True]
        raise OSError("the disk is full")

    with pytest.raises(OSError, match="is full"):
        write_whole(tmp_path / "out.txt", pieces(), tmp_path)
    assert not list(tmp_path.iterdir())


def test_redirected_output_is_utf8_in_any_locale(model_folder, tmp_path, monkeypatch):
    (tmp_path / "air.txt").write_text("Plants take in CO₂.", encoding="utf-8")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding="cp1252"))
    main(["ask", str(tmp_path / "air.txt"), "--answer", "Plants", "--model", str(model_folder)])
    assert "CO₂" in sys.stdout.buffer.getvalue().decode()


def test_the_device_and_the_batch_size_reach_the_search(command, tmp_path, monkeypatch):
    write_rows(tmp_path, 2)
    with pytest.raises(SystemExit, match="no device 'cuda:99'"):
        main([*command, "--device", "cuda:99"])
    search, sizes = generation.search, set()
    monkeypatch.setattr(
        generation, "search", lambda *args, **named: sizes.add(named["batch_size"]) or search(*args, **named)
    )
    main([*command, "--batch-size", "3"])
    assert sizes == {3}


def test_two_processes_share_a_job(command, tmp_path):
    write_rows(tmp_path, 300)
    support.launch_two("-m", "sgcm_cli", *command)
    assert written(tmp_path, "row") == list(range(2, 302))


def test_bad_rows_are_reported_by_number_and_the_rest_are_written(command, tmp_path, capsys):
    rows = [
        "My quiz",
        "",
        "Context;ANSWER;Answer start",
        "Ben ran.;Ben;",
        ";;",
        "Ana ran.;;",
        "a;b;c;d",
        "Kim ran.;Kim;5",
    ]
    (tmp_path / "rows.csv").write_text("\r\n".join([*rows, "Ola ran.;Ola;0"]), encoding="utf-8-sig", newline="")
    with pytest.raises(SystemExit, match="3 of 5 inputs failed"):
        main(command)
    assert written(tmp_path, "row") == [4, 9]
    errors = capsys.readouterr().err
    for message in ("row 6: The answer is empty", "row 7: more cells", "row 8: The answer 'Kim' is not at"):
        assert message in errors


def test_no_file_is_overwritten_unasked(command, tmp_path):
    write_rows(tmp_path, 1)
    for name in ("out.jsonl", "sheet-key.md"):
        (tmp_path / name).write_text("mine")
    for flags, message in [
        ([], "exists"),
        (["-o", "sheet.md"], "sheet-key.md exists"),
        (["-o", "rows.csv", "--overwrite"], "the input"),
    ]:
        with pytest.raises(SystemExit, match=message):
            main([*command, *flags])
    assert (tmp_path / "out.jsonl").read_text() == "mine"
    main([*command, "--overwrite"])
    assert written(tmp_path, "id") == ["0"]


def test_a_folder_gives_a_quiz_for_each_document_it_can_read(make_quiz, tmp_path, capsys):
    (tmp_path / "in/sub").mkdir(parents=True)
    for name in ("a.txt", "b.doc", "sub/c.md", ".hidden.txt", "photo.jpg"):
        (tmp_path / "in" / name).write_text("Ola owns a goat.")
    with pytest.raises(SystemExit, match="1 of 3 inputs failed"):
        main(["ask", str(tmp_path / "in"), "-n", "1", "-o", str(tmp_path / "out.jsonl")])
    assert written(tmp_path, "source") == ["a.txt", "sub/c.md"]
    assert "b.doc: this kind of file cannot be read" in capsys.readouterr().err


def test_a_job_that_cannot_work_leaves_every_file_as_it_was(command, tmp_path):
    write_rows(tmp_path, 2)
    (tmp_path / "out.jsonl").write_text("mine")
    with pytest.raises(SystemExit, match="Unknown question_type"):
        main([*command, "--overwrite", "--type", "feelng"])
    with FileLock(tmp_path / "out.jsonl.partial/lock"), pytest.raises(SystemExit, match="Another command"):
        main([*command, "--overwrite"])
    (tmp_path / "out.jsonl.partial/notes").mkdir()
    with pytest.raises(SystemExit, match="in the way"):
        main([*command, "--overwrite"])
    assert (tmp_path / "out.jsonl").read_text() == "mine"
