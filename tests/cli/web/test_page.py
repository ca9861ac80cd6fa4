"""What a teacher can do on the page."""

import io
import re
import zipfile

import pypdfium2
from playwright.sync_api import expect

from sgcm.quiz.layout import options_of
from tests.fake_quizzes import TEXT
from tests.support import write_pdf

MARKUP = '<img src=x onerror="document.title=1"><i>slanted</i>'
SELECT = """words => {
  const walker = document.createTreeWalker(document.getElementById("text"), NodeFilter.SHOW_TEXT);
  while (!walker.nextNode().data.includes(words));
  const node = walker.currentNode, start = node.data.indexOf(words);
  getSelection().setBaseAndExtent(node, start, node, start + words.length);
}"""


def options(card):
    return tuple(field.input_value() for field in card.locator(".options textarea").all())


def test_the_first_page_has_a_heading_an_example_and_a_teachers_words(teacher, server, fake, fake_ask, monkeypatch):
    monkeypatch.setattr(fake_ask.model.config, "language", "en")
    page = teacher.page
    page.goto(server.address)
    expect(page.get_by_role("heading", name="Turn a text into a quiz")).to_be_visible()
    teacher.press("Make a quiz")
    expect(page.locator(".problem")).to_contain_text("Paste a text or open a file first")
    teacher.press("Try an example")
    expect(page.locator("#source")).to_have_value(re.compile("waggle dance"))
    page.locator("#start").get_by_text("Choose what to ask about").click()
    assert not re.search("context|outcome resolution|causal|distractor", page.locator("body").text_content())
    page.locator("#source").fill("Los ingenieros construyeron tres puentes sobre el río durante el año pasado.")
    teacher.press("Make a quiz")
    expect(page.locator(".problem")).to_contain_text("Spanish")


def test_a_card_shows_its_options_and_evidence_beside_the_whole_text(editing, server):
    assert options(editing.card(2)) == options_of(server.saved().items[1])
    editing.card(2).locator(".number").click()
    expect(editing.page.locator("#text mark.answer")).to_have_text("Walter Reed")
    expect(editing.card(2).locator(".evidence")).to_have_text(
        "Walter Reed built the mill in 1820. People", use_inner_text=True
    )
    expect(editing.page.locator("#text")).to_contain_text("Mice are kept away by owls.")


def test_questions_are_reordered_replaced_and_added(editing):
    editing.press("Move up", editing.card(3))
    editing.sees_answers("three", "a goat", "Walter Reed")
    editing.press("Another", editing.card(2))
    editing.sees_answers("three", "the river", "Walter Reed")
    editing.press("Undo")
    editing.sees_answers("three", "a goat", "Walter Reed")
    editing.page.locator("#more").get_by_label("How many").fill("1")
    editing.press("Add questions")
    editing.sees_answers("three", "a goat", "Walter Reed", "flour")


def test_a_suggestion_takes_an_options_place_and_rewording_moves_none(editing, server):
    card = editing.card(1)
    before = options(card)
    card.get_by_label("Suggest other options").nth(1).click()
    expect(card.locator(".chip")).to_have_text(["clay", "wool"])
    editing.press("wool")
    editing.field(1, "Question").fill("How many boys were there?")
    editing.sees_saved()
    expected = tuple("wool" if option == "copper" else option for option in before)
    assert options(card) == options_of(server.saved().items[0]) == expected
    editing.press("Undo")
    expect(editing.field(1, "Wrong option").nth(1)).to_have_value("copper")

    card.get_by_label("Remove this option").first.click()
    editing.press("+ Add an option", card)
    editing.page.keyboard.type("four")
    editing.sees_saved()
    assert server.saved().items[0]["distractors"] == ["copper", "the wind", "four"]


def test_selected_words_become_the_answer_at_that_very_place(editing, server):
    editing.page.evaluate(SELECT, "ughter ke")  # parts of words, after an emoji and hidden markup
    editing.press("Make these words the answer")
    expect(editing.field(4, "Answer")).to_have_value("daughter kept")
    assert server.saved().items[3]["start"] == TEXT.index("daughter")
    editing.page.evaluate(SELECT, "The baker pays with bread.")
    editing.press("Ask about this part")
    expect(editing.field(5, "Answer")).to_have_value("bread")


def test_a_question_changes_its_kind(editing, server):
    editing.field(3, "Kind of question").select_option("blank")
    expect(editing.field(3, "Sentence with a gap")).to_have_value("His daughter kept ________ in the yard.")
    editing.field(1, "Kind of question").select_option("matching")
    expect(editing.card(1)).to_contain_text("Matching needs 3")
    for number in (2, 3):
        editing.field(number, "Kind of question").select_option("matching")
    expect(editing.card(1).locator(".lacks")).to_be_hidden()
    assert editing.download("Moodle").count(b"<subquestion") == 3

    editing.page.locator("#more").get_by_label("Multiple choice").uncheck()
    editing.page.get_by_label("Your answer").fill("twine")
    editing.page.get_by_label("Your question").fill("What closes a sack?")
    editing.press("Add this question")
    editing.field(4, "Kind of question").select_option("choice")
    expect(editing.field(4, "Wrong option")).to_have_count(3)


def test_on_a_phone_progress_counts_in_view_and_goes_on_after_a_reload(teacher, server, fake):
    page = teacher.page
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(server.address)
    page.locator("#source").fill(TEXT)
    page.locator("#start").get_by_label("How many").fill("4")
    fake.go.clear()
    teacher.press("Make a quiz")
    expect(page.locator("#progress")).to_contain_text("Making questions: 2 of 4")
    page.reload()
    expect(page.locator("#progress")).to_be_in_viewport(ratio=1)
    fake.go.set()
    expect(teacher.cards).to_have_count(4)
    expect(page.locator("#progress")).to_be_hidden()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    teacher.press("Work", teacher.card(4))
    expect(page.locator("#text mark.answer", has_text="the river")).to_be_in_viewport()


def test_a_pdf_goes_in_and_sheets_a_package_and_a_quiz_file_that_reopens_come_out(teacher, server, fake, tmp_path):
    page = teacher.page
    write_pdf(tmp_path / "Mills.pdf", "The stones grind wheat into flour. Each sack is closed with twine.")
    page.goto(server.address)
    teacher.open_file(tmp_path / "Mills.pdf")
    teacher.press("Make a quiz")
    expect(teacher.card(2).locator(".place")).to_have_text("page 1")
    sheet, key = (
        pypdfium2.PdfDocument(teacher.download(name))[0].get_textpage().get_text_range()
        for name in ("Worksheet (PDF)", "Answer key (PDF)")
    )
    assert (sheet[:5], "Name:" in sheet, "Answer key" in key) == ("Mills", True, True)
    assert "imsmanifest.xml" in zipfile.ZipFile(io.BytesIO(teacher.download("Canvas"))).namelist()

    (tmp_path / "a.quiz").write_bytes(teacher.download("Quiz file"))
    page.get_by_role("link", name="Your quizzes").click()
    teacher.open_file(tmp_path / "a.quiz")
    expect(page.locator("#text")).to_be_visible()
    teacher.sees_answers("flour", "twine")
    expect(page.locator("#text mark.answer")).to_have_text("flour")
    assert len(list(server.folder.glob("*.quiz"))) == 2


def test_users_text_stays_text(teacher, server, fake):
    page = teacher.page
    page.goto(server.address)
    page.locator("#source").fill(f"Each sack {MARKUP} is closed with twine.")
    teacher.press("Make a quiz")
    expect(teacher.card(1).locator(".evidence")).to_contain_text(MARKUP)
    page.get_by_label("Title of the quiz").fill(MARKUP)
    teacher.field(1, "Question").fill(MARKUP)
    teacher.sees_saved()
    teacher.press("Remove", teacher.card(1))
    expect(page.locator(".removed")).to_contain_text(MARKUP)
    page.get_by_role("link", name="Your quizzes").click()
    expect(page.locator("#quizzes")).to_contain_text(MARKUP)
    assert page.locator("main img, main i").count() == 0


def test_german_questions_read_as_text_and_their_colours_are_explained(teacher, server, needs_german):
    page = teacher.page
    page.goto(server.address)
    page.get_by_role("link", name="German").click()
    teacher.press("Ask")
    first = page.locator("#german li").first
    expect(first).to_have_text("Wer isst am Sonntag Kuchen im Garten? – Die Kinder")
    expect(first.locator(".Generate").first).to_have_text("Wer")
    expect(first.locator(".Copy", has_text="Kuchen")).to_be_visible()
    expect(page.get_by_text("took the word from the sentence")).to_be_visible()


def test_a_german_answer_gets_its_question_which_is_saved_and_edited_as_a_quiz(teacher, server, needs_german):
    page = teacher.page
    page.goto(f"{server.address}/#german")
    page.get_by_label("German text").fill("Die Kinder essen am Sonntag Kuchen im Garten. Wo wohnt der König?")
    page.get_by_label("Only for this answer").fill("der König")
    teacher.press("Ask")
    expect(page.get_by_text("No question for “der König”: its sentence is no statement.")).to_be_visible()
    page.get_by_label("Only for this answer").fill("im Garten")
    teacher.press("Ask")
    expect(page.locator("#german li")).to_have_text(["Wo essen die Kinder am Sonntag Kuchen? – im Garten"])
    teacher.press("Save as a quiz")
    teacher.sees_answers("im Garten")
    teacher.field(1, "Question").fill("Wo essen die Kinder?")
    teacher.press("Add questions")
    teacher.sees_answers("im Garten", "Die Kinder", "am Sonntag", "Kuchen")
    assert b"Wo essen die Kinder?" in teacher.download("Plain text")
    assert server.saved().items[0]["evidence"]
