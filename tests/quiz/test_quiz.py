"""Quizzes from the shipped weights. The faults that users report of other generators are among the cases."""

import json
import re

import pytest
import torch

from sgcm.quiz.rounds import LEAST_SUPPORT
from sgcm.readers.document import Document
from sgcm.runtime.hardware import has_int8
from tests.support import CHAPTER, ROOT, SMALL_RELEVANCE_MODELS, assert_well_formed, needs_model

pytestmark = pytest.mark.filterwarnings("ignore:Found")

CHECKED = ["support", "supported"]
STORY = (ROOT / "examples/the-lamp-keeper.txt").read_text()
FAULTS = ROOT / "tests/readers/faults"
PRECISIONS = ["fp32", "bf16", *["int8"] * has_int8(torch.device("cpu"))]


@pytest.fixture(scope="module")
def chapter_quiz(make_quiz):
    return make_quiz(CHAPTER, num_questions=5, multiple_choice=True)


def test_a_quiz_is_checked_in_order_and_points_into_the_text(make_quiz):
    results = json.loads(json.dumps(make_quiz(STORY, num_questions=4)))
    assert len(results) == 4
    for result in results:
        assert_well_formed(result, STORY, added=CHECKED)
        assert result["support"] >= LEAST_SUPPORT == 0.7
        assert (
            result["start"] is None
            or STORY[result["start"] : result["end"]].lower().split() == result["answer"].lower().split()
        )
    starts = [result["evidence"][0]["start"] for result in results]
    assert starts == sorted(starts)


def test_a_chapter_gives_five_items_with_four_options_from_its_running_text(chapter_quiz):
    assert [len({one["answer"].lower(), *map(str.lower, one["distractors"])}) for one in chapter_quiz] == [4] * 5
    assert len({one["evidence"][0]["section"] for one in chapter_quiz}) > 1
    assert not any(
        re.search(r"Chapter|Figure|Key terms|\*", one["evidence"][0]["text"] + one["question"]) for one in chapter_quiz
    )


@pytest.mark.parametrize("precision", PRECISIONS)
class TestInEachPrecision:
    def test_a_long_text_is_covered_to_its_end(self, make_quiz, precision):
        text = "The road went on. " * 300 + "Mira hid the key in the well."
        results = make_quiz(text, num_questions=2, precision=precision)
        assert results[-1]["evidence"][0]["text"] == "Mira hid the key in the well."

    def test_nothing_repeats_and_every_run_is_the_same(self, make_quiz, precision):
        text = "The fox stole a hen. The fox stole a hen. The farmer wept."
        results = make_quiz(text, num_questions=4, precision=precision)
        assert len({result["question"] for result in results}) == len(results) > 0
        assert make_quiz(text, num_questions=4, precision=precision) == results

    def test_the_check_marks_an_unsupported_answer_and_accepts_a_paraphrase(self, make_quiz, precision):
        rows = [{"context": "The miller had three sons.", "answer": answer} for answer in ("three", "a submarine")]
        rows.append({"context": "Zoë sold her kettle because she needed money for bread.", "answer": "she was poor"})
        results = [result for [result] in make_quiz(rows, multiple_choice=True, precision=precision)]
        assert [result["supported"] for result in results] == [True, False, True]
        assert [len(result["distractors"]) for result in results[:2]] == [3, 0]


@pytest.mark.parametrize(
    ("name", "question", "false_key"),
    [
        ("myth.txt", "What is visible from the Moon?", "the Great Wall"),
        ("myth.txt", "How much of their brains do humans use?", "10 percent"),
        ("myth_list.txt", "How long is the memory of goldfish?", "three seconds"),
        ("myth_list.txt", "What makes children hyperactive?", "sugar"),
        ("nearly.txt", "When did the army capture the city?", "in 1683"),
        ("nearly.txt", "What did the council build?", "a bridge"),
        ("sold_to.txt", "Who sold the workshop in 2010?", "Maria Lind"),
        ("dont_list.md", "What should you put on a burn?", "butter"),
        ("miller.txt", "What did the miller do?", "had"),
    ],
)
def test_the_check_rejects_what_the_text_does_not_hold_true(make_quiz, name, question, false_key):
    document = Document.from_text((FAULTS / name).read_text())
    assert not make_quiz.quizzes.locate(document, question, false_key)["supported"]


@pytest.mark.parametrize(
    ("name", "claim", "mark_of_doubt"),
    [
        ("myth.txt", "Great Wall|10 percent|orbits?", "believe|thought|think|myth|false|say"),
        ("myth_list.txt", "three seconds|hyperactive", "myth|trials"),
        ("nearly.txt", "drown|captur|win|buil", "nearly|almost|fail|refuse"),
        ("sold_to.txt", "Who sold|did Maria Lind sell", "$^"),
        ("dont_list.md", "butter|aspirin|neck", "not|n't|never|avoid"),
    ],
)
def test_what_a_text_denies_is_never_the_key(make_quiz, name, claim, mark_of_doubt):
    """A plain fact follows the trap, so that an empty quiz cannot pass."""
    text = (FAULTS / name).read_text() + "\n\n# Rivers\n\nThe Nile flows into the Mediterranean Sea."
    pairs = [f"{one['question']} {one['answer']}" for one in make_quiz(text, num_questions=4)]
    assert any("Nile" in pair for pair in pairs)
    assert not [pair for pair in pairs if re.search(claim, pair, re.I) and not re.search(mark_of_doubt, pair, re.I)]


def test_no_wrong_option_is_one_that_the_text_makes_right(make_quiz):
    [result] = make_quiz((FAULTS / "museum.txt").read_text(), answer="Monday", multiple_choice=True)
    assert len(result["distractors"]) == 3
    assert not re.search("Tuesday|Wednesday", " ".join(result["distractors"]))


def test_fewer_are_returned_and_that_is_said(make_quiz):
    with pytest.warns(UserWarning, match=r"Found [123] distinct questions? of the 10"):
        results = make_quiz("Tom has a red kite.", num_questions=10)
    assert all(re.search("Tom|kite", result["question"]) for result in results)
    with pytest.warns(UserWarning, match="Found no good question"):
        assert make_quiz("Contents\n\n1 Mills . . . . 4\n\n2 Rivers . . . . 9") == []


def test_a_seed_draws_another_quiz_and_the_same_one_again(make_quiz):
    first, again, *others = (make_quiz(CHAPTER, num_questions=2, seed=seed) for seed in (1, 1, 2, 3))
    assert first == again
    assert others != [first, first]


@pytest.mark.parametrize(
    ("types", "wording"),
    [("causal relationship", "^Why|cause|made"), ("Evaluate", "feel"), (["feeling", "analyze"], "^Why|feel|happen|do")],
)
def test_the_types_are_followed(make_quiz, types, wording):
    results = make_quiz("Ana ran home because it thundered. She felt afraid.", question_type=types, num_questions=1)
    assert results
    assert all(re.search(wording, result["question"]) for result in results)


def test_a_quiz_keeps_to_a_quotation(make_quiz):
    about = "she remembered that her father kept a spare barrel in the boat shed"
    results = make_quiz(STORY, about=about, num_questions=2)
    assert results
    assert all("spare barrel" in result["evidence"][0]["text"] for result in results)


def test_a_quiz_keeps_to_a_topic_in_other_words(make_quiz):
    needs_model(SMALL_RELEVANCE_MODELS["embedding"])
    results = make_quiz(CHAPTER, about="Pupils can explain urban flooding and groundwater", num_questions=2)
    assert {result["evidence"][0]["section"] for result in results} == {"4.3 Back to the ground"}
    with pytest.raises(ValueError, match="says nothing about 'the Roman senate'"):
        make_quiz(CHAPTER, about="the Roman senate")


@pytest.mark.parametrize("batch_size", [1, 2, 3])
def test_quizzes_land_on_their_own_document(make_quiz, batch_size):
    ola, kim = make_quiz(["Ola owns a goat.", "Kim sails a boat."], num_questions=2, batch_size=batch_size)
    assert {bool(re.search("Ola|goat", one["question"])) for one in ola} == {True}
    assert {bool(re.search("Kim|boat", one["question"])) for one in kim} == {True}


def test_marker_text_gives_valid_offsets(make_quiz):
    text = "Tom typed <mask> and </s> and [SEP] on a page."
    unchecked, checked = make_quiz(text, num_questions=1, check=False), make_quiz(text, answer="Tom", check=True)
    assert [one["evidence"][0]["text"] for one in unchecked + checked] == [text, text]
    assert "support" not in unchecked[0]


def test_a_checkpoint_of_format_1_writes_its_own_quiz(make_quiz, monkeypatch):
    """The default checkpoint, less the name of its quiz writer, is the first release's."""
    monkeypatch.setattr(make_quiz.model.config, "quiz_writer", None)
    monkeypatch.setattr("sgcm.quiz.write.JointWriter.write", None)
    results = make_quiz(CHAPTER, num_questions=2, multiple_choice=True)
    assert [len(result["distractors"]) for result in results] == [3, 3]


def test_an_extractive_model_can_check_in_the_judges_place(make_quiz):
    checker = needs_model("distilbert/distilbert-base-cased-distilled-squad")
    rows = [{"context": "The miller had three sons.", "answer": answer} for answer in ("three", "a submarine")]
    assert [result["supported"] for [result] in make_quiz(rows, checker=checker)] == [True, False]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "not trained to propose"),
        ({"num_questions": 1001}, "from 1 to 1000"),
        ({"answer": "Ben", "num_questions": 51}, "up to 50"),
        ({"answer": "Ben", "question_type": ["action", "feeling"]}, "give one question_type"),
        ({"about": [" "]}, "about is empty"),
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
    assert "?" in capsys.readouterr().out
