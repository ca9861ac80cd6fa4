"""The web page, in a real browser."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import CHAPTER, unavailable, write_pdf

MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>'


@pytest.fixture(scope="module")
def address(make_quiz, needs_german):
    command = [sys.executable, "-m", "sgcm_cli", "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
        finally:
            server.terminate()


@pytest.fixture
def page(address):
    if not (chromium := shutil.which("chromium")):
        unavailable("needs chromium on the PATH")
    expect.set_options(timeout=120_000)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(viewport={"width": 1280, "height": 900})
        elsewhere = []
        page.route(
            lambda url: not url.startswith(address), lambda route: (elsewhere.append(route.request.url), route.abort())
        )
        page.goto(address)
        yield page
        assert (elsewhere, page.title()) == ([], "sgcm")


def press(page, name):
    page.get_by_role("button", name=name).click()


def screenshot(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder, name), full_page=True)


def test_a_teacher_makes_edits_and_downloads_a_quiz(page, tmp_path):
    with page.expect_file_chooser() as chooser:
        press(page, "Open a PDF")
    chooser.value.set_files(CHAPTER)
    expect(page.get_by_label("Text", exact=True)).to_have_value(re.compile("97 percent"))
    page.get_by_label("number input for Number of questions").fill("5")
    page.get_by_label("Multiple choice").check()
    press(page, "Make a quiz")
    questions, lit = page.locator("#questions label"), page.locator("#evidence mark")
    expect(questions).to_have_count(5)
    first = lit.first.inner_text()
    questions.nth(2).click()
    expect(lit.first).not_to_have_text(first)
    expect(page.locator("#files")).to_contain_text("quiz-key")
    screenshot(page, "demo.png")

    page.get_by_label("Question", exact=True).fill(f"Is {MARKUP} text?")
    press(page, "Save changes")
    expect(questions.nth(2)).to_contain_text(MARKUP)
    questions.nth(0).click()
    expect(lit.first).to_have_text(first)
    press(page, "Drop this question")
    expect(questions).to_have_count(4)
    page.get_by_label("Your own answer").fill("aquifers")
    press(page, "Add its question")
    expect(page.locator("#evidence mark.answer")).to_have_text("aquifers")

    page.get_by_label("Format").click()
    page.get_by_role("option", name="Moodle XML").click()
    with page.expect_download() as download:
        page.locator("#files a[download='quiz.xml']").click()
    content = Path(download.value.path()).read_text(encoding="utf-8")
    assert (content.count("<question "), "&amp;lt;b&amp;gt;bold" in content) == (5, True)


def test_users_text_stays_text_in_evidence_and_in_errors(page, tmp_path):
    page.get_by_label("Text", exact=True).fill(f"Ben fed the dog. {MARKUP}")
    page.get_by_label("Your own answer").fill("the dog")
    press(page, "Add its question")
    expect(page.locator("#evidence")).to_contain_text(MARKUP)
    write_pdf(tmp_path / "<b>empty.pdf", "")
    with page.expect_file_chooser() as chooser:
        press(page, "Open a PDF")
    chooser.value.set_files(tmp_path / "<b>empty.pdf")
    expect(page.get_by_text("holds no text")).to_be_visible()
    assert page.locator("#evidence img, #evidence b, .toast-text b").count() == 0


def test_the_german_tab_shows_copied_and_generated_words(page):
    page.get_by_role("tab", name="German").click()
    press(page, "Ask every question")
    first = page.locator("#german li").first
    expect(first.locator(".generated").first).to_have_text("Wer")
    expect(first.locator(".copied", has_text="Kuchen")).to_be_visible()
    screenshot(page, "german.png")
