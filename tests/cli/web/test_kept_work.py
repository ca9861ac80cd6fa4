"""No step loses a teacher's work."""

from playwright.sync_api import expect

from tests.fake_quizzes import TEXT

FIRST = ("three", "Walter Reed", "a goat")


def test_an_edit_survives_a_reload_at_once_and_a_restart_in_another_browser(editing, server):
    page = editing.page
    editing.field(1, "Question").fill("How many boys had the miller?")
    page.get_by_label("Title of the quiz").fill("Mills")
    page.reload()
    expect(editing.field(1, "Question")).to_have_value("How many boys had the miller?")
    editing.sees_saved()
    page.evaluate("localStorage.clear()")
    server.stop()
    server.start()
    page.goto(server.address)
    page.get_by_role("link", name="Mills").click()
    expect(editing.field(1, "Question")).to_have_value("How many boys had the miller?")


def test_an_edit_made_while_the_server_is_down_is_saved_when_it_is_back(editing, server):
    server.stop()
    editing.field(2, "Question").fill("Who was its builder?")
    expect(editing.page.locator("#saved")).to_contain_text("is not running")
    editing.page.goto("about:blank")
    server.start()
    editing.page.goto(server.address)
    editing.sees_saved()
    assert server.saved().items[1]["question"] == "Who was its builder?"


def test_another_quiz_an_empty_file_and_a_deletion_leave_the_first_quiz(editing, tmp_path):
    page = editing.page
    page.get_by_label("Title of the quiz").fill("First")
    page.get_by_role("link", name="Your quizzes").click()
    page.get_by_label("Your text").first.fill(TEXT)
    (tmp_path / "<b>empty.pdf").write_bytes(b"")
    editing.open_file(tmp_path / "<b>empty.pdf")
    editing.press("Make a quiz")
    expect(page.locator(".problem")).to_contain_text("<b>empty.pdf is empty.")
    editing.press("Use no file")
    editing.press("Make a quiz")
    expect(editing.cards).to_have_count(9)
    expect(page.locator("#messages")).to_contain_text("9 of the 10 questions")

    page.get_by_role("link", name="Your quizzes").click()
    editing.press("Delete", page.locator("#quizzes li", has_text="First"))
    editing.press("Undo")
    page.get_by_role("link", name="First").click()
    editing.sees_answers(*FIRST)


def test_a_download_right_after_an_edit_has_it_with_its_new_evidence(editing):
    editing.field(3, "Wrong option").first.fill("a ferret")
    editing.field(1, "Question").fill("What keeps mice away?")
    editing.field(1, "Answer").fill("owls")
    text = editing.download("Plain text").decode()
    assert all(words in text for words in ("What keeps mice away?", "a ferret", "Evidence: Mice are kept away"))
    assert "three sons" not in text
    expect(editing.card(1).locator(".evidence")).to_contain_text("Mice are kept away by owls. Work")


def test_actions_during_slow_work_reach_only_their_own_items(editing, server, fake):
    fake.go.clear()
    editing.page.get_by_label("Your answer").fill("twine")
    editing.press("Add this question")
    expect(editing.page.locator("#progress")).to_contain_text("Writing the question")
    editing.field(3, "Wrong option").first.fill("a ferret")
    editing.press("Remove", editing.card(1))
    editing.sees_answers(*FIRST[1:])
    fake.go.set()
    editing.sees_answers(*FIRST[1:], "twine")
    assert [item["distractors"][0] for item in server.saved().items] == ["salt", "a ferret", "salt"]


def test_two_clicks_on_remove_take_one_question_and_it_can_come_back_even_after_a_reload(editing):
    page, box = editing.page, editing.card(1).get_by_role("button", name="Remove", exact=True).bounding_box()
    page.mouse.dblclick(box["x"] + 5, box["y"] + 5)
    editing.sees_answers(*FIRST[1:])
    page.mouse.click(box["x"] + 5, box["y"] + 5)
    editing.press("Undo")
    editing.sees_answers(*FIRST)
    editing.press("Remove", editing.card(2))
    editing.sees_answers(*FIRST[::2])
    page.reload()
    page.get_by_text("1 removed question").click()
    editing.press("Put back")
    editing.sees_answers(*FIRST)


def test_a_refused_edit_is_explained_on_its_card_and_holds_up_no_other(editing, server):
    editing.field(2, "Wrong option").first.fill("walter REED")
    editing.field(2, "Question").fill("Who was its builder?")
    expect(editing.card(2).locator(".error")).to_contain_text("“walter REED” is the right answer")
    editing.press("Download…")
    editing.press("Canvas")
    expect(editing.page.locator("#download-status")).to_contain_text("Question 2 needs a correction")
    editing.page.reload()
    editing.sees_answers(*FIRST)
    expect(editing.field(2, "Wrong option").first).to_have_value("walter REED")
    item = server.saved().items[1]
    assert (item["question"], item["distractors"][0]) == ("Who was its builder?", "salt")
    editing.field(2, "Wrong option").first.fill("Mary Reed")
    editing.sees_saved()


def test_a_rejected_answer_stays_marked_and_has_no_old_evidence(editing):
    editing.field(1, "Answer").fill("a submarine")
    expect(editing.card(1).locator(".doubt")).to_be_visible()
    editing.field(1, "Question").fill("What had the miller?")
    editing.page.reload()
    expect(editing.card(1).locator(".doubt")).to_be_visible()
    key = editing.download("Markdown key").decode()
    assert (key.count("does not seem to support"), "three sons" in key) == (1, False)


def test_when_the_models_fail_the_quiz_stays_and_a_check_can_be_repeated(editing, fake):
    fake.failure = RuntimeError("out of memory")
    editing.press("Another", editing.card(2))
    expect(editing.page.locator(".problem")).to_contain_text("out of memory")
    editing.field(1, "Answer").fill("three sons")
    expect(editing.card(1)).to_contain_text("It could not be checked.")
    expect(editing.card(1).locator(".evidence")).to_be_hidden()
    fake.failure = None
    editing.press("Check again", editing.card(1))
    expect(editing.card(1).locator(".evidence mark")).to_have_text("three sons")
    editing.sees_answers("three sons", *FIRST[1:])


def test_typing_on_in_a_tab_keeps_what_another_tab_changed_meanwhile(editing, server):
    page, item_id = editing.page, server.saved().items[0]["item_id"]

    def meanwhile(**changes):
        with server.app.config["STORE"].changing(page.url.rpartition("/")[2]) as quiz:
            quiz.edit(item_id, **changes)
        page.evaluate("dispatchEvent(new Event('focus'))")

    editing.field(1, "Wrong option").first.click()
    meanwhile(distractors=["salt", "five", "six"])
    expect(editing.field(1, "Wrong option").last).to_have_value("six")
    page.keyboard.type("y ")
    editing.sees_saved()
    page.keyboard.type("air")
    editing.sees_saved()
    assert server.saved().items[0]["distractors"] == ["salty air", "five", "six"]
    editing.field(1, "Question").click()
    meanwhile(question="How many boys?")
    expect(editing.field(1, "Question")).to_have_value("How many boys?")


def test_a_refused_edit_that_another_tab_mends_holds_up_no_download(editing):
    editing.page.get_by_label("Title of the quiz").fill("")
    editing.press("Download…")
    editing.press("Canvas")
    expect(editing.page.locator("#download-status")).to_contain_text("The title is empty")
    editing.press("Close")
    other = editing.page.context.new_page()
    other.goto(editing.page.url)
    expect(other.locator("#title-error")).to_contain_text("The title is empty")
    other.get_by_label("Title of the quiz").fill("Mills")
    expect(other.locator("#saved")).to_have_text("All changes saved")
    editing.sees_saved()
    assert editing.download("Markdown").startswith(b"# Mills")
