"""`Quiz`, its kinds of item, their layout, and its file."""

import copy
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgcm import Quiz
from sgcm.quiz.kinds import GAP, obstacle
from sgcm.quiz.layout import groups, options_of, questions
from sgcm.quiz.quiz import needs_check
from tests.fake_quizzes import FACTS, OPTIONS, TEXT


@pytest.fixture
def quiz(fake_ask):
    made = Quiz.of(TEXT)
    made.extend(fake_ask, 4, "choice")
    return made


def ids(quiz):
    return [item["item_id"] for item in quiz.items]


def answers(quiz):
    return [item["answer"] for item in quiz.items]


def item(name, kind="choice", answer=None):
    pair = {"question": f"{name}?", "answer": answer or name, "evidence": []}
    return {**pair, "item_id": name, "kind": kind, "distractors": ["x", "y", "z"]}


def test_more_items_repeat_none_that_the_quiz_has_or_had(quiz, fake_ask):
    assert (quiz.title, answers(quiz)) == ("The mill", list(FACTS.values())[:4])
    quiz.drop(ids(quiz)[0])
    quiz.replace(fake_ask, ids(quiz)[1])
    assert (answers(quiz), quiz.items[1]["kind"]) == (["Walter Reed", "flour", "the river"], "choice")
    assert [one["answer"] for one in quiz.extend(fake_ask, 20)] == list(FACTS.values())[5:]
    before = copy.copy(quiz)
    with pytest.raises(ValueError, match="no other good question"):
        quiz.replace(fake_ask, ids(quiz)[0])
    assert quiz == before


def test_a_dropped_item_comes_back_in_its_place_and_is_dropped_only_once(quiz):
    before = ids(quiz)
    quiz.drop(before[1])
    with pytest.raises(KeyError):
        quiz.drop(before[1])
    quiz.restore(before[1])
    assert (ids(quiz), quiz.dropped) == (before, ())
    quiz.move(before[0], 2)
    assert ids(quiz) == [before[1], before[2], before[0], before[3]]


def test_the_same_result_twice_gives_two_items(quiz):
    quiz.insert(quiz.items[:1])
    assert len(set(ids(quiz))) == 5


def test_a_rewritten_pair_loses_its_evidence_until_it_is_found_again(quiz, fake_ask):
    first = ids(quiz)[0]
    rewritten = quiz.edit(first, question="What keeps mice away?", answer="owls")
    assert (rewritten["evidence"], rewritten["start"], "supported" in rewritten) == ([], None, False)
    assert needs_check(rewritten)
    checked = quiz.check(fake_ask, first)
    assert [(one["text"], one["section"]) for one in checked["evidence"]] == [("Mice are kept away by owls.", "Work")]
    assert (TEXT[checked["start"] : checked["end"]], checked["supported"]) == ("owls", True)


def test_a_check_of_an_earlier_wording_is_not_taken(quiz, fake_ask):
    first = ids(quiz)[0]
    checked = copy.copy(quiz).check(fake_ask, first)
    quiz.edit(first, answer="a submarine")
    assert needs_check(quiz.confirm(first, checked))


def test_a_rejected_answer_stays_marked_until_a_check_passes(quiz, fake_ask):
    own = quiz.add(fake_ask, "a submarine", "What did the miller have?")
    assert (own["supported"], own["evidence"], needs_check(own)) == (False, [], False)
    assert quiz.edit(own["item_id"], question="What had the miller?")["supported"] is False
    assert quiz.check(fake_ask, own["item_id"])["supported"] is False
    assert quiz.edit(own["item_id"], answer="three sons")["supported"] is False
    assert quiz.check(fake_ask, own["item_id"])["supported"] is True


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"distractors": ["salt", "WALTER  reed."]}, "is the right answer"),
        ({"answer": "Salt"}, "is the right answer"),
        ({"distractors": ["clay", "Clay"]}, "stands twice"),
        ({"distractors": list("abcd")}, "up to 3"),
        ({"question": " \n"}, "question is empty"),
        ({"answer": "x" * 2001}, "the limit is 2,000"),
        ({"sentence": "No gap."}, "exactly one gap"),
        ({"kind": "essay"}, "open, choice, blank, matching"),
        ({"answer": "a mason", "kind": "blank"}, "has not confirmed"),
    ],
)
def test_a_bad_edit_names_its_cause_and_changes_nothing(quiz, change, message):
    before = copy.deepcopy(quiz)
    with pytest.raises(ValueError, match=message):
        quiz.edit(ids(quiz)[1], **change)
    assert quiz == before


def test_rewording_moves_no_option_in_any_version(quiz):
    def letters():
        return [[(one.item["item_id"], one.letter) for one in questions(quiz.items, version)] for version in range(3)]

    before = letters()
    for item_id in ids(quiz):
        quiz.edit(item_id, question="Reworded?", answer="another", distractors=["p", "q", "r"])
    assert letters() == before


def test_the_right_option_stands_in_every_place_and_in_another_in_each_version():
    assert {options_of(item(str(at))).index(str(at)) for at in range(40)} == {0, 1, 2, 3}
    assert {options_of(item("a"), version).index("a") for version in range(4)} == {0, 1, 2, 3}


def test_suggestions_leave_out_the_answer_and_present_options(quiz, fake_ask):
    assert quiz.suggest(fake_ask, ids(quiz)[0]) == OPTIONS[3:]


def test_an_open_item_becomes_multiple_choice_and_keeps_its_options_through_other_kinds(quiz, fake_ask):
    item_id = quiz.extend(fake_ask, 1)[0]["item_id"]
    options = options_of(quiz.complete(fake_ask, item_id))
    quiz.edit(item_id, kind="blank")
    assert (len(options), options_of(quiz.edit(item_id, kind="choice"))) == (4, options)


@pytest.mark.parametrize(
    ("answer", "sentence", "key"),
    [
        ("the mill", f"Walter Reed built the {GAP} in 1820.", "mill"),
        ("mill", f"Walter Reed built the {GAP} in 1820.", "mill"),
        ("in 1820", f"Walter Reed built the mill in {GAP}.", "1820"),
        ("a goat", f"Her father kept {GAP} in a wooden shed.", "a goat"),
        ("Walter Reed", f"{GAP} built the mill in 1820.", "Walter Reed"),
    ],
)
def test_a_blank_is_the_texts_sentence_without_its_markup(fake_ask, answer, sentence, key):
    marked = "**the mill**" if answer == "the mill" else "the **mill**"
    quiz = Quiz.of(f"Walter Reed built {marked} in\n1820. Her father kept a goat in a wooden shed.")
    quiz.edit(quiz.add(fake_ask, answer, "What?")["item_id"], kind="blank")
    assert [(one.text, one.answer) for one in questions(quiz.items)] == [(sentence, key)]


@pytest.mark.parametrize(
    ("text", "answer", "reason"),
    [
        ("Big fish eat small fish at night.", "fish", "repeats the answer"),
        ("It is a goat.", "a goat", "Too little"),
        ("Ana ran home because dark clouds covered the whole sky.", "dark clouds covered the whole sky", "too long"),
        ("Ana ran home at night.", "a submarine", "not confirmed"),
    ],
)
def test_no_blank_is_made_that_cannot_be_filled_in_fairly(fake_ask, text, answer, reason):
    quiz = Quiz.of(text)
    assert reason in obstacle(quiz.add(fake_ask, answer, "What?"), "blank", quiz.document)


def test_a_blank_follows_a_new_answer_unless_its_sentence_was_reworded(quiz, fake_ask):
    own = ids(quiz)[1]
    quiz.edit(own, kind="blank")
    quiz.edit(own, question="When was the mill built?", answer="1820")
    assert quiz.check(fake_ask, own)["sentence"] == f"Walter Reed built the mill in {GAP}."
    quiz.edit(own, sentence="It dates from ___.", question="When?")
    assert quiz.check(fake_ask, own)["sentence"] == f"It dates from {GAP}."


def test_a_shortened_sentence_outlasts_a_check(quiz, fake_ask):
    own = quiz.edit(ids(quiz)[1], kind="blank")["item_id"]
    quiz.edit(own, sentence="___ built the mill.", question="Who was its builder?")
    assert quiz.check(fake_ask, own)["sentence"] == f"{GAP} built the mill."


def test_a_blank_rewritten_into_a_pair_that_makes_none_loses_its_old_sentence(quiz, fake_ask):
    own = quiz.edit(ids(quiz)[1], kind="blank")["item_id"]
    quiz.edit(own, question="What happens?", answer="The mill stops in winter because the water freezes")
    assert (quiz.check(fake_ask, own)["kind"], "sentence" in quiz[own]) == ("open", False)


def test_a_mix_has_every_kind_and_its_matching_set_is_of_like_answers(fake_ask):
    quiz = Quiz.of(TEXT)
    quiz.extend(fake_ask, 7, ["choice", "blank", "matching", "open"])
    laid_out = list(groups(quiz.items))
    assert [(own[0].kind, len(own)) for own in laid_out] == [
        *[("choice", 1)] * 2,
        ("blank", 1),
        ("matching", 3),
        ("open", 1),
    ]
    assert not {"three", "because the water freezes"} & set(laid_out[3][0].options)


def test_blanks_are_made_of_terms_before_clauses(fake_ask):
    quiz = Quiz.of(TEXT)
    assert "because the water freezes" not in [one["answer"] for one in quiz.extend(fake_ask, 7, "blank")]
    assert len(quiz.items) == 7


@given(st.lists(st.tuples(st.sampled_from(["matching"] * 6 + ["open", "choice"]), st.integers(0, 30)), max_size=30))
def test_every_version_asks_each_item_once_and_every_set_can_be_matched(drawn):
    items = [item(str(at), kind, f"term {answer}") for at, (kind, answer) in enumerate(drawn)]
    for version in range(3):
        asked = list(questions(items, version))
        assert [one.number for one in asked] == list(range(1, len(items) + 1))
        assert sorted(one.item["item_id"] for one in asked) == sorted(one["item_id"] for one in items)
        for own in (own for own in groups(items, version) if own[0].kind == "matching"):
            right = [one.answer for one in own]
            assert 3 <= len(set(right)) == len(own) <= 8
            assert sorted(own[0].options) == sorted(right)
            assert list(own[0].options) != right


def test_a_saved_quiz_comes_back_whole(quiz, tmp_path):
    quiz.drop(ids(quiz)[0])
    quiz.edit(ids(quiz)[0], kind="blank")
    quiz.edit(ids(quiz)[1], question="Reworded?")
    quiz.save(tmp_path / "a.quiz")
    assert Quiz.load(tmp_path / "a.quiz") == quiz
    assert [path.name for path in tmp_path.iterdir()] == ["a.quiz"]


@pytest.mark.parametrize("fault", [{"score": float("nan")}, {"kind": "blank"}])
def test_a_file_is_not_replaced_by_one_that_would_not_open(quiz, tmp_path, fault):
    quiz.save(tmp_path / "a.quiz")
    quiz.insert([{**quiz.items[0], **fault}])
    with pytest.raises(ValueError, match="was not saved"):
        quiz.save(tmp_path / "a.quiz")
    assert Quiz.load(tmp_path / "a.quiz").items == quiz.items[:-1]


def test_a_file_of_format_1_opens_with_the_letters_that_it_was_printed_with():
    quiz = Quiz.load(Path(__file__).with_name("format-1.quiz"))
    letters = ["".join(one.letter or "-" for one in questions(quiz.items, version)) for version in (0, 1)]
    assert letters == ["cd---acb", "bacba---"]
    assert quiz.document.section_at(len(quiz.document.text) - 1) == "Work"


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda saved: saved.update(format_version=2, items=7), "format 2, from a later sgcm"),
        (lambda saved: saved.pop("format"), "not a quiz file"),
        (lambda saved: saved["items"][0].update(answer=3), r"items\[0\].answer"),
        (lambda saved: saved["items"][0].update(kind="blank"), "no sentence with one gap"),
        (lambda saved: saved["items"].append(saved["items"][0]), "same item_id"),
        (lambda saved: saved["document"].update(text="Another text."), "is not in the text"),
    ],
)
def test_a_damaged_or_later_file_is_refused_with_its_cause(quiz, tmp_path, damage, message):
    damage(saved := json.loads(quiz.to_json()))
    (tmp_path / "a.quiz").write_text(json.dumps(saved), encoding="utf-8-sig")
    with pytest.raises(ValueError, match=message):
        Quiz.load(tmp_path / "a.quiz")
