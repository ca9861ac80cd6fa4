"""How calls reach the quiz, shown with a stand-in for its maker."""

from pathlib import Path

import pytest

import sgcm
from sgcm.quiz.maker import Models
from sgcm.readers import Document
from tests.support import STORY

NOTES = "# Goats\n\nOla owns a goat.\n\n# Boats\n\nKim sails a boat."


class Maker:
    def __init__(self):
        self.made, self.checked = [], []

    def require_writer(self, models):
        pass

    def make(self, document, order, models):
        self.made.append((document, order, models))
        return [{"question": "Why?", "evidence": []}] * order.count

    def check(self, document, results, multiple_choice, models):
        if "Kim" in document.text:
            raise ValueError("too long")
        self.checked.append((document.text, [result["answer"] for result in results], multiple_choice, models))


@pytest.fixture
def ask(model_folder):
    ask = sgcm.load_pipeline(str(model_folder), "cpu")
    ask.asker.quizzes = Maker()
    return ask


def test_a_quiz_gets_the_calls_options_and_mixes_with_given_answers(ask):
    earlier = ask(STORY, answer="Ben")
    ask(STORY, avoid=earlier, seed=3, about="the dog", question_type=["Feeling"], check=False, writer="own")
    [(document, order, models)] = ask.quizzes.made
    assert (document.text, order.count, order.avoid, order.seed) == (STORY, 10, earlier, 3)
    assert (order.about, order.question_types, models) == (["the dog"], ["feeling"], Models("auto", "own", None))
    assert list(map(len, ask([STORY, {"context": STORY, "answer": "Ben"}, STORY]))) == [10, 1, 10]
    assert not ask.quizzes.checked


def test_answers_are_checked_text_by_text_and_a_fault_costs_only_its_own(ask):
    rows = [{"context": text, "answer": answer} for text, answer in [(STORY, "Ben"), (NOTES, "Ola"), (STORY, "dog")]]
    outcomes = ask.outcomes(rows, multiple_choice=True)
    assert list(map(type, outcomes)) == [list, ValueError, list]
    assert ask.quizzes.checked == [(STORY, ["Ben", "dog"], True, Models())]


def test_evidence_in_a_file_or_a_document_has_its_section(ask, tmp_path):
    (path := tmp_path / "notes.md").write_text(NOTES)
    for context in (path, Document.from_text(NOTES)):
        [result] = ask(context, answer="Kim")
        assert {piece["section"] for piece in result["evidence"] if piece["text"] == "Kim sails a boat."} == {"Boats"}
    assert "section" not in ask(NOTES, answer="Kim")[0]["evidence"][0]
    ask(document := Document.from_text(NOTES))
    assert ask.quizzes.made[0][0] is document
    with pytest.raises(FileNotFoundError, match=r"Input 1: .*absent\.md"):
        ask([path, Path("absent.md")], answer="Kim")


def test_a_file_that_many_rows_name_is_read_once(ask, monkeypatch):
    read = []
    monkeypatch.setattr(
        "sgcm.pipelines.question_generation.load_document", lambda path: read.append(path) or Document.from_text(NOTES)
    )
    ask([{"context": Path("notes.md"), "answer": answer} for answer in ("Ola", "Kim")])
    assert read == [Path("notes.md")]


def test_multiple_choice_with_no_writer_is_refused_before_any_search(tiny_ask, monkeypatch):
    monkeypatch.delattr("sgcm.runtime.generation.search")
    with pytest.raises(ValueError, match="not trained to propose answers"):
        tiny_ask(STORY, answer="Ben", multiple_choice=True)


def test_avoid_takes_results_and_only_for_a_quiz(tiny_ask):
    with pytest.raises(TypeError, match="list of earlier results"):
        tiny_ask(STORY, avoid=["Who fed the dog?"])
    with pytest.raises(ValueError, match="`avoid` is for a quiz"):
        tiny_ask(STORY, answer="Ben", avoid=tiny_ask(STORY, answer="Ben"))
