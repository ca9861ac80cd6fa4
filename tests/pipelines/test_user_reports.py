"""Faults that users report of other question generators, tried on the shipped checkpoint."""

import re

import pytest

from tests.support import assert_well_formed

ROAD = "The road went on. " * 300


def only(ask, context, answer, **options):
    [result] = ask(context=context, answer=answer, **options)
    assert_well_formed(result, context)
    assert result["question"].endswith("?")
    return result


@pytest.mark.parametrize("answer", ["she was poor", "acme kettle"])
def test_an_answer_that_is_not_a_substring_gets_a_question(ask, answer):
    result = only(ask, "Zoë sold the Acme™ kettle because she had no coins.", answer)
    assert "Zoë" in result["question"]
    assert "<" not in result["question"]
    assert (result["start"], result["end"]) == (None, None)


@pytest.mark.parametrize(
    ("context", "answer"),
    [
        (f"{ROAD}Mira hid the key in the well.", "in the well"),
        (f"{ROAD}Mira hid the key in the well. {ROAD}", "down a well"),
        (f"{ROAD}Mira hid the key in the well {ROAD}".replace(".", ""), "in the well"),
    ],
    ids=["at the end", "paraphrased", "no sentence ends"],
)
def test_a_long_text_is_asked_about_where_it_matters(ask, context, answer):
    result = only(ask, context, answer)
    assert re.search("Mira.*key", result["question"])
    assert "in the well" in result["evidence"][0]["text"]


def test_a_long_text_is_searched_for_an_answer_that_shares_no_word_with_it(ask):
    result = only(ask, f"{ROAD}Mira wept because her dog had died. {ROAD}", "sad", question_type="feeling")
    assert "Mira" in result["question"]


def test_the_count_can_be_set_and_no_question_repeats(ask):
    context = "The fox stole a hen. The fox stole a hen. The farmer wept."
    results = ask(context=context, answer="a hen", num_questions=3)
    assert len({result["question"].lower() for result in results}) == 3
    assert results == sorted(results, key=lambda result: -result["score"])
    assert ask(context=context, answer="a hen", num_questions=3) == results


@pytest.mark.parametrize(
    ("answer", "question_type", "wording"),
    [
        ("it thundered", "causal relationship", "^Why"),
        ("it thundered", "ANALYZE", "^Why"),
        ("afraid", "feeling", "^How.*feel"),
        ("She felt afraid.", "outcome resolution", "^What happened"),
        ("home", "factual", "^Where"),
    ],
)
def test_the_type_is_followed(ask, answer, question_type, wording):
    result = only(ask, "Ana ran home because it thundered. She felt afraid.", answer, question_type=question_type)
    assert re.search(wording, result["question"])
    assert result["question_type"] == question_type.lower()


def test_both_a_supported_and_an_unsupported_answer_have_a_score(ask):
    three, submarine = (only(ask, "The miller had three sons.", answer) for answer in ("three", "a submarine"))
    assert three["question"].startswith("How many")
    assert three["score"] > submarine["score"]


def test_the_occurrence_pointed_to_is_the_one_asked_about(ask):
    context = "Ben fed the dog. Later the dog bit Ben."
    first, second = (only(ask, context, "Ben", answer_start=start) for start in (0, 35))
    assert (first["start"], second["start"]) == (0, 35)
    assert re.search("fed|feed", first["question"])
    assert "bit" in second["question"]
    assert second["evidence"][0]["text"] == "Later the dog bit Ben."


def test_german_gives_valid_offsets_where_it_is_let_through(ask, monkeypatch):
    monkeypatch.setattr(ask.model.config, "language", None)
    context = "Der Fuchs stahl die Gans, weil er Hunger hatte."
    [result] = ask(context=context, answer="die Gans")
    assert_well_formed(result, context)
    assert context[result["start"] : result["end"]] == "die Gans"


@pytest.mark.parametrize("batch_size", [1, 2, 3])
def test_questions_land_on_their_own_document(ask, batch_size):
    rows = [{"context": "Ola owns a goat.", "answer": "a goat"}, {"context": "Kim sails a boat.", "answer": "a boat"}]
    ola, kim = ask(rows, num_questions=2, batch_size=batch_size)
    assert (
        ["Ola" in result["question"] for result in ola] == ["Kim" in result["question"] for result in kim] == [True] * 2
    )


def test_marker_text_in_the_passage_stays_text(ask):
    context = "Tom typed <mask> and </s> and <s> on a page. Mira hid the key in the well."
    result = only(ask, context, "in the well")
    assert result["evidence"][0]["text"] == "Mira hid the key in the well."
    assert result["start"] == context.index("in the well")
