"""The page in a real browser, served from this process, with a fake in place of the quiz's models."""

import shutil
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from sgcm import Quiz
from sgcm_cli.web.server import create_app, listen
from sgcm_cli.web.workshop import Workshop
from tests.fake_quizzes import TEXT
from tests.support import unavailable

# On a slow machine, an offer to undo would otherwise run out.
KEEP_MESSAGES = (
    "const later = setTimeout; window.setTimeout = (action, delay) => delay >= 10000 || later(action, delay)"
)


class Server:
    def __init__(self, folder):
        self.folder, self.port = folder, 0

    def start(self, model=None):
        self.app = create_app(self.folder, Workshop(model))
        self.running = listen(self.app, self.port)
        self.port, self.address = self.running.port, f"http://127.0.0.1:{self.running.port}"
        threading.Thread(target=self.running.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        self.running.shutdown()
        self.running.server_close()

    def saved(self):
        [path] = self.folder.glob("*.quiz")
        return Quiz.load(path)


class Teacher:
    """Uses the page by its labels."""

    def __init__(self, page):
        self.page, self.cards = page, page.locator(".card")

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).click()

    def card(self, number):
        return self.page.get_by_role("article", name=f"Question {number}", exact=True)

    def field(self, number, label):
        return self.card(number).get_by_label(label, exact=True)

    def sees_answers(self, *answers):
        expect(self.cards).to_have_count(len(answers))
        for number, answer in enumerate(answers, start=1):
            expect(self.field(number, "Answer")).to_have_value(answer)

    def sees_saved(self):
        expect(self.page.locator("#saved")).to_have_text("All changes saved")

    def open_file(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.press("Open a file…")
        chooser.value.set_files(path)

    def download(self, name):
        self.press("Download…")
        with self.page.expect_download() as download:
            self.press(name)
        self.press("Close")
        return Path(download.value.path()).read_bytes()


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        unavailable("needs chromium on the PATH")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def fake(fake_ask, monkeypatch):
    monkeypatch.setattr("sgcm_cli.web.workshop.load_pipeline", lambda *args: fake_ask)
    monkeypatch.setattr("sgcm_cli.web.workshop.is_downloaded", lambda checkpoint: True)
    yield fake_ask.quizzes
    fake_ask.quizzes.go.set()


@pytest.fixture
def server(tmp_path):
    own = Server(tmp_path / "quizzes")
    own.start()
    yield own
    own.stop()


@pytest.fixture
def teacher(browser):
    """No test may see a script fail, or try to load anything from elsewhere."""
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        page, faults = context.new_page(), []
        page.add_init_script(KEEP_MESSAGES)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        yield Teacher(page)
        assert not faults


@pytest.fixture
def editing(teacher, server, fake, fake_ask):
    """With a quiz of three multiple-choice items open."""
    quiz = Quiz.of(TEXT)
    quiz.extend(fake_ask, 3, "choice")
    fake.waiting.clear()
    teacher.page.goto(f"{server.address}/#quiz/{server.app.config['STORE'].add(quiz)}")
    teacher.sees_answers("three", "Walter Reed", "a goat")
    return teacher
