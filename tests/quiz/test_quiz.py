"""Quizzes from the shipped checkpoint. The faults that users report of other generators are among the cases."""

import json
import re

import pytest
from sgcm.quiz.paraphrases import PARAPHRASE_JUDGE

from sgcm.processing.sentences import split_sentences
from tests.support import CHAPTER, ROOT, assert_well_formed, needs_model

pytestmark = pytest.mark.filterwarnings("ignore:Found")

CHECKED = ["support", "supported"]
STORY = (ROOT / "examples/the-lamp-keeper.txt").read_text()


@pytest.fixture(scope="module")
def chapter_quiz(make_quiz):
    return make_quiz(CHAPTER.read_text(), num_questions=9, multiple_choice=True)


def test_a_quiz_is_checked_in_order_and_points_into_the_text(chapter_quiz):
    text = CHAPTER.read_text()
    for result in json.loads(json.dumps(chapter_quiz)):
        assert_well_formed(result, text, added=[*CHECKED, "distractors"])
        assert result["support"] >= 0.5
        if result["start"] is not None:
            assert text[result["start"] : result["end"]].lower().split() == result["answer"].lower().split()
    starts = [result["evidence"][0]["start"] for result in chapter_quiz]
    assert starts == sorted(starts)


def test_headings_captions_and_lists_are_not_asked_about(chapter_quiz):
    assert not re.search(
        r"Chapter|Figure|4\.\d|Key terms|condensation",
        json.dumps([one["evidence"][0]["text"] + one["question"] for one in chapter_quiz]),
    )


def test_distractors_differ_from_the_answer_or_are_left_out(chapter_quiz):
    assert {len(result["distractors"]) for result in chapter_quiz} & {2, 3}
    for result in chapter_quiz:
        options = [result["answer"], *result["distractors"]]
        assert len(set(map(str.lower, options))) == len(options) != 2


def test_prose_yields_two_questions_for_three_sentences_and_covers_each_paragraph(make_quiz):
    count = len(split_sentences(STORY))
    results = make_quiz(STORY, num_questions=count)
    assert 3 * len(results) >= 2 * count
    assert {STORY.count("\n\n", 0, result["evidence"][0]["start"]) for result in results} == {0, 1, 2}


def test_a_long_text_is_covered_to_its_end(make_quiz):
    results = make_quiz("The road went on. " * 300 + "Mira hid the key in the well.", num_questions=2)
    assert results[-1]["evidence"][0]["text"] == "Mira hid the key in the well."


def test_fewer_are_returned_and_that_is_said(make_quiz):
    with pytest.warns(UserWarning, match=r"Found [12] distinct questions? of the 10"):
        results = make_quiz("Tom has a red kite.", num_questions=10)
    assert all(re.search("Tom|kite", result["question"]) for result in results)
    with pytest.warns(UserWarning, match="Found no good question"):
        assert make_quiz("Contents\n\n1 Mills . . . . 4\n\n2 Rivers . . . . 9") == []


def test_nothing_repeats_and_every_run_is_the_same(make_quiz):
    text = "The fox stole a hen. The fox stole a hen. The farmer wept."
    results = make_quiz(text, num_questions=4)
    assert len({result["question"] for result in results}) == len(results) > 1
    assert make_quiz(text, num_questions=4) == results


def test_a_seed_draws_another_quiz_and_the_same_one_again(make_quiz):
    first, again, other = (make_quiz(STORY, num_questions=2, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("types", "wording"),
    [("causal relationship", "^Why"), ("Evaluate", "feel"), (["feeling", "analyze"], "^Why|feel|happen")],
)
def test_the_types_are_followed(make_quiz, types, wording):
    results = make_quiz("Ana ran home because it thundered. She felt afraid.", question_type=types, num_questions=2)
    assert results
    assert all(re.search(wording, result["question"]) for result in results)


def test_a_quiz_keeps_to_the_passage_asked_about(make_quiz):
    about = "she remembered that her father kept a spare barrel in the boat shed"
    results = make_quiz(STORY, about=about, num_questions=2)
    assert results
    assert all("spare barrel" in result["evidence"][0]["text"] for result in results)


@pytest.mark.parametrize("batch_size", [1, 2, 3])
def test_quizzes_land_on_their_own_document(make_quiz, batch_size):
    ola, kim = make_quiz(["Ola owns a goat.", "Kim sails a boat."], num_questions=2, batch_size=batch_size)
    assert {bool(re.search("Ola|goat", one["question"])) for one in ola} == {True}
    assert {bool(re.search("Kim|boat", one["question"])) for one in kim} == {True}


@pytest.mark.parametrize(
    "text", ["Der Fuchs stahl die Gans, weil er Hunger hatte.", "Tom typed <mask> and </s> on a page."]
)
def test_german_and_marker_text_give_valid_offsets(make_quiz, text):
    results = make_quiz(text, num_questions=1, check=False) + make_quiz(text, answer=text.split()[1], check=True)
    assert all(one["evidence"][0]["text"] == text for one in results)


def test_the_check_marks_an_unsupported_answer_and_accepts_a_paraphrase(make_quiz):
    needs_model(PARAPHRASE_JUDGE)
    rows = [{"context": "The miller had three sons.", "answer": answer} for answer in ("three", "a submarine")]
    rows.append({"context": "Zoë sold her kettle because she needed money for bread.", "answer": "she was poor"})
    results = [result for [result] in make_quiz(rows, multiple_choice=True)]
    assert [result["supported"] for result in results] == [True, False, True]
    assert [len(result["distractors"]) for result in results[:2]] == [3, 0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "not trained to propose"),
        ({"num_questions": 1001}, "from 1 to 1000"),
        ({"answer": "Ben", "num_questions": 51}, "up to 50"),
        ({"answer": "Ben", "question_type": ["action", "feeling"]}, "give one question_type"),
        ({"about": "a cat"}, "about must quote"),
        ({"salient": "Ben"}, "Use the other one"),
        ({"multiple_choice": True, "check": False}, "needs the check"),
    ],
)
def test_what_cannot_be_done_is_refused(tiny_ask, options, message):
    with pytest.raises(ValueError, match=message):
        tiny_ask("Ben fed the dog.", **options)


def test_the_manuals_first_example_runs(make_quiz, monkeypatch, capsys):
    monkeypatch.setattr("transformers.pipeline", lambda task: make_quiz)
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs/quiz.md").read_text(), re.DOTALL)[1], {})
    assert "Why did Ana run home?" in capsys.readouterr().out
