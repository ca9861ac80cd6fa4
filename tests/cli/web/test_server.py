"""The server's guards, the first download, and the command with the shipped models."""

import io
import os
import re
import socket
import subprocess
import sys
import threading

import pytest
from playwright.sync_api import expect

from sgcm import load_pipeline
from sgcm_cli.web.server import create_app, listen
from sgcm_cli.web.workshop import Workshop
from tests import stand_in_hub
from tests.fake_quizzes import TEXT, FakeQuizzes
from tests.support import CHAPTER, use_hub


@pytest.fixture
def client(tmp_path):
    return create_app(tmp_path / "quizzes", Workshop()).test_client()


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "127.0.0.1:7860", "Origin": "http://127.0.0.1:7860", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Host": "localhost:9000"}, 200),
        ({"Host": "other.example:7860", "Origin": "http://other.example:7860"}, 403),
        ({"Host": "127.0.0.1.other.example"}, 403),
        ({"Host": "127.0.0.1:7860", "Origin": "https://other.example"}, 403),
        ({"Host": "127.0.0.1:7860", "Origin": "http://127.0.0.1:8888"}, 403),
        ({"Host": "127.0.0.1:7860", "Origin": "null"}, 403),
        ({"Host": "127.0.0.1:7860", "Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_only_the_servers_own_page_is_answered(client, tmp_path, headers, status):
    assert client.get("/api/quizzes", headers=headers).status_code == status
    assert client.post("/api/quizzes", json={"text": TEXT}, headers=headers).status_code == status
    assert len(list(tmp_path.glob("quizzes/*.quiz"))) == (status == 200)


def test_the_page_may_load_nothing_from_elsewhere_and_stand_in_no_frame(client):
    with client.get("/") as page:
        assert "default-src 'self'; frame-ancestors 'none'" in page.headers["Content-Security-Policy"]


def test_bad_requests_and_a_damaged_file_get_a_message(client, tmp_path):
    name = client.post("/api/quizzes", json={"text": TEXT}).json["id"]
    (tmp_path / "quizzes/broken.quiz").write_text("{")
    assert {quiz["title"] for quiz in client.get("/api/quizzes").json["quizzes"]} == {"The mill", "broken.quiz"}
    client.application.config["MAX_CONTENT_LENGTH"] = 5000
    for response, message in [
        (client.get("/api/quizzes/broken"), "is damaged"),
        (client.get("/api/quizzes/absent"), "no longer there"),
        (client.post("/api/quizzes", json={"text": " "}), "The text is empty"),
        (client.post("/api/quizzes", data={"file": (io.BytesIO(b"x"), "a.doc")}), "a.doc: this kind of file"),
        (client.post("/api/quizzes", data={"file": (io.BytesIO(b"x" * 6000), "a.txt")}), "takes files of up to"),
        (client.post(f"/api/quizzes/{name}/items", json={"span": [5, 10**6]}), "Select some words"),
        (client.get(f"/api/quizzes/{name}/export/pdf"), "no questions yet"),
    ]:
        assert (400 <= response.status_code < 500, message in response.json["error"]) == (True, True), message


def test_a_start_clears_only_long_deleted_quizzes_from_the_bin(client, tmp_path):
    name, folder = client.post("/api/quizzes", json={"text": TEXT}).json["id"], tmp_path / "quizzes"
    os.utime(folder / f"{name}.quiz", (0, 0))
    client.delete(f"/api/quizzes/{name}")
    for other in ("old.quiz", "notes.txt"):
        (folder / ".deleted" / other).touch()
        os.utime(folder / ".deleted" / other, (0, 0))
    create_app(folder, Workshop())
    assert client.post(f"/api/quizzes/{name}/undelete").status_code == 200
    assert os.listdir(folder / ".deleted") == ["notes.txt"]


def test_a_port_in_use_is_named(client):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(OSError, match="Choose another with --port"):
        listen(client.application, taken.getsockname()[1])


def test_the_first_download_is_announced_and_after_a_failure_it_is_tried_again(
    teacher, server, hub, model_folder, tmp_path, monkeypatch
):
    def load(*args):
        ask = load_pipeline(*args)
        ask.asker.quizzes = FakeQuizzes()
        return ask

    def slowly(handler):
        assert go.wait(60)
        serve(handler)

    go, serve, page = threading.Event(), stand_in_hub.Handler.do_GET, teacher.page
    hub.repos["org/tiny"] = {path.name: path.read_bytes() for path in model_folder.iterdir()}
    monkeypatch.setattr(stand_in_hub.Handler, "do_GET", slowly)
    monkeypatch.setattr("sgcm_cli.web.workshop.load_pipeline", load)
    use_hub(hub, tmp_path / "cache", monkeypatch)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    server.stop()
    server.start("org/tiny")

    page.goto(server.address)
    page.locator("#source").fill(TEXT)
    teacher.press("Make a quiz")
    expect(page.locator(".problem")).to_contain_text("could not be downloaded. Check the internet connection")
    expect(page.locator("#text")).to_contain_text("Walter Reed")
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", False)
    teacher.press("Add questions")
    expect(page.locator("#progress")).to_contain_text("Downloading the language models")
    go.set()
    expect(teacher.cards.first).to_be_visible()
    assert list((tmp_path / "cache").glob("models--org--tiny/snapshots/*/model.safetensors"))


def test_the_command_serves_a_page_that_makes_a_quiz_with_the_shipped_models(teacher, make_quiz, tmp_path):
    command = [sys.executable, "-m", "sgcm_cli", "demo", "--no-browser", "--port", "0", "--folder", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            page = teacher.page
            page.goto(re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0])
            teacher.open_file(CHAPTER)
            page.locator("#start").get_by_label("How many").fill("2")
            page.locator("#start").get_by_label("Multiple choice").uncheck()
            page.locator("#start").get_by_label("Open", exact=True).check()
            teacher.press("Make a quiz")
            expect(teacher.cards).to_have_count(2, timeout=300_000)
            teacher.field(1, "Question").fill("What are the layers of rock that collect water called?")
            teacher.field(1, "Answer").fill("aquifers")
            assert "layers of rock called aquifers. (4.3 Back to the ground)" in teacher.download("Anki").decode()
        finally:
            process.terminate()
