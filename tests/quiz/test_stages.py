"""Each stage of a quiz, without weights."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgcm.quiz import numbers
from sgcm.quiz.assemble import assemble, is_repeat
from sgcm.quiz.candidate import Candidate
from sgcm.quiz.cases import bearing_on, case_at
from sgcm.quiz.checker import agree
from sgcm.quiz.forms import evened
from sgcm.quiz.options import OptionFinder, restates
from sgcm.quiz.outline import LONGEST_SENTENCE, Outline
from sgcm.quiz.rounds import QuizOrder, Rounds
from sgcm.quiz.select import Selection
from sgcm.quiz.write import gives_itself_away
from sgcm.readers.document import Document
from tests.quiz.fakes import LastWordWriter, judge, outline_of

PIECES = [
    "Mills grind corn.",
    " ",
    "\n",
    "\n\n",
    "# Title\n",
    "- an item of a list\n",
    "**bold term**",
    "Zoë",
    "word " * 150,
]


def numbered_text(count):
    return "\n\n".join(f"Village v{at} trades in goods g{at}." for at in range(count))


def quiz(text, writer=None, **order):
    outline = outline_of(text)
    return Rounds(outline, outline.statements, writer or LastWordWriter(), judge, QuizOrder(**order)).run(), outline


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join))
def test_sentences_and_evidence_point_into_the_text(text):
    outline = outline_of(text)
    for at, line in enumerate(outline.lines):
        assert text[line.start : line.end].replace("*", "").split() == line.text.replace("*", "").split()
        assert len(line.text) <= 1.2 * LONGEST_SENTENCE
        assert outline.index_at(line.start) == at
        result = Candidate(at, "What do mills grind?", "corn").result(outline)
        assert all(text[one["start"] : one["end"]] == one["text"] for one in result["evidence"])
        assert result["start"] is None or text[result["start"] : result["end"]] == "corn"


def test_a_list_item_is_read_with_its_heading_and_lead_in():
    items = [("list item", f"Use tool {name} on a burn.") for name in "ABCD"]
    outline = Outline(Document.from_blocks([("heading", "First aid"), ("paragraph", "Never do this:"), *items]))
    assert case_at(outline, 4, "?", "D").excerpt == "First aid: Never do this: Use tool D on a burn."


def test_bold_terms_and_a_summary_raise_a_sentence():
    text = "Rain falls in spring.\n\nA **delta** forms at a mouth.\n\nFloods carry silt far."
    outline = outline_of(f"{text}\n\n# Summary\n\nFloods bring silt.")
    importance = Selection(outline, outline.statements, LastWordWriter(), 1, None).importance
    assert min(importance[1], importance[2]) > importance[0]


def test_the_models_read_no_more_of_a_longer_text_and_the_quiz_covers_it():
    writers = {size: LastWordWriter() for size in (300, 3000)}
    for size, writer in writers.items():
        items, _ = quiz(numbered_text(size), writer, count=5)
        assert [item.line * 5 // size for item in items] == [0, 1, 2, 3, 4]
    assert len(writers[300].read) == len(writers[3000].read) < 300
    assert len(writers[300].written) == len(writers[3000].written)


def test_a_pair_that_the_judge_rejects_is_left_out():
    items, _ = quiz("A myth says that bats are blind.\n\nOwls hunt small mice.", count=2)
    assert [item.answer for item in items] == ["mice"]


@pytest.mark.parametrize("opening", ["## Never", "## What to avoid", "Guests must not:"])
def test_an_item_of_a_forbidding_list_must_keep_the_ban(opening):
    items, _ = quiz(f"## Do\n\n- Close the garden gate.\n\n{opening}\n\n- Feed the young goats.", count=2)
    assert [item.answer for item in items] == ["gate"]


@pytest.mark.parametrize(
    ("text", "multiple_choice", "answers"),
    [
        ("Bats eat small moths.\n\nOwls hunt small mice.", True, ["mice"]),
        ("Bats eat small moths.\n\nOwls hunt small mice.", False, ["moths", "mice"]),
        ("Bats eat small moths.", True, ["moths"]),
    ],
)
def test_a_doubtful_pair_becomes_a_choice_only_where_there_is_no_other(text, multiple_choice, answers):
    def doubting(cases):
        verdicts = zip(cases, judge(cases), strict=True)
        return [replace(verdict, right=0.8) if "Bats" in case.question else verdict for case, verdict in verdicts]

    outline, order = outline_of(text), QuizOrder(2, multiple_choice=multiple_choice)
    assert [
        item.answer for item in Rounds(outline, outline.statements, LastWordWriter(), doubting, order).run()
    ] == answers


def test_every_item_has_three_wrong_options_or_is_left_out():
    items, _ = quiz(numbered_text(30), count=4, multiple_choice=True)
    assert [len(item.distractors) for item in items] == [3] * 4
    assert quiz("Owls hunt small mice.", LastWordWriter(["rats", "voles"]), multiple_choice=True)[0] == []


def test_items_to_avoid_do_not_come_again():
    first, outline = quiz(numbered_text(6), count=3)
    more, _ = quiz(numbered_text(6), count=6, avoid=[item.result(outline) for item in first])
    assert sorted(item.line for item in first + more) == list(range(6))


def test_an_option_that_a_far_sentence_makes_right_is_replaced():
    rivals = " ".join(f"The museum opens on holiday h{at} for iron fans." for at in range(3))
    outline = outline_of(f"The museum opens on Monday. {numbered_text(40)}\n\n{rivals} The museum opens on wool day.")
    item = Candidate(0, "When does the museum open?", "Monday")
    assert len(bearing_on(outline, 0, item.question, ["iron", "wool", "glass"])) == 4
    OptionFinder(outline, LastWordWriter(["iron", "wool", "glass", "clay", "sand"]), judge).complete([item], [])
    assert sorted(item.distractors) == ["clay", "glass", "sand"]


def test_options_come_from_the_writer_the_bold_terms_and_other_answers():
    outline = outline_of("Grain first meets the **hopper** of the mill. Then it moves on to the **bedstone** within.")
    item, other = Candidate(1, "Where does grain move on to?", "the bedstone"), Candidate(0, "?", "a sack")
    pool = OptionFinder(outline, LastWordWriter(), judge).pool(item, ["the sieve", "bedstone", "the grain"], [other])
    assert pool == ["the sieve", "the hopper", "the sack"]


def test_phrases_with_the_answers_last_word_are_options_too():
    outline = outline_of("Rain strikes the outer shutter. The door and shutter move. A wicker shutter bends.")
    item = Candidate(2, "What bends?", "wicker shutter")
    assert OptionFinder(outline, LastWordWriter(), judge).pool(item, [], []) == ["outer shutter"]


@pytest.mark.parametrize(
    ("first", "second", "is_same"),
    [
        ("the inner ear", "ear", True),
        ("Hormones", "a hormone", True),
        ("the red blood cell", "a red blood cell", True),
        ("the CPI", "Consumer Price Index", True),
        ("T cells", "B cells", False),
        ("vitamin A", "vitamin C", False),
        ("from sea to land", "from land to sea", False),
    ],
)
def test_an_option_that_restates_another_is_known(first, second, is_same):
    assert restates(first, second) == is_same


@pytest.mark.parametrize(
    ("options", "even"),
    [
        (["a parsec", "luminosity", "the baseline"], ["parsec", "luminosity", "baseline"]),
        (["a parsec", "an angle"], ["a parsec", "an angle"]),
        (["A horizon", "the bedrock"], ["A horizon", "bedrock"]),
        (
            ["the air is too cold to rise", "it rains on the hills"],
            ["the air is too cold to rise", "it rains on the hills"],
        ),
    ],
)
def test_no_article_sets_the_answer_apart(options, even):
    assert evened(options) == even


@given(st.integers(3, 99_999), st.sampled_from(["{} soldiers", "about {:,} km", "{}.5 litres", "in {}"]))
def test_a_number_gets_values_on_both_sides(value, frame):
    answer = frame.format(value)
    values = [numbers.value_of(option) for option in numbers.variations(answer)]
    assert 0 < min(values) < numbers.value_of(answer) < max(values)
    assert len(set(values)) == len(values) >= 3


@pytest.mark.parametrize("answer", ["97 percent", "three sons", "in 1683", "on 25 March"])
def test_a_number_is_not_the_extreme_option(answer):
    item = Candidate(0, "What was counted?", answer)
    OptionFinder(outline_of(f"It was {answer} at last."), LastWordWriter([]), judge).complete([item], [])
    values = [numbers.value_of(option) for option in item.distractors]
    assert min(values) < numbers.value_of(answer) < max(values)


@pytest.mark.parametrize(
    ("answer", "impossible"),
    [("97 percent", "130 percent"), ("on 31 March", "on 39 March"), ("28 February", "30 February")],
)
def test_no_option_is_past_what_its_unit_allows(answer, impossible):
    assert not numbers.is_possible(impossible, answer)
    assert max(map(numbers.value_of, numbers.variations(answer))) < numbers.value_of(impossible)


def test_an_answer_that_alone_echoes_the_question_makes_a_less_fair_item():
    outline = outline_of("Producers watch the production index.")
    echoing, plain = (Candidate(0, f"What do {who} watch?", "production") for who in ("producers", "firms"))
    OptionFinder(outline, LastWordWriter(), judge).complete([echoing, plain], [])
    assert echoing.fairness < plain.fairness


def test_a_lettered_term_is_not_given_away_by_its_noun():
    assert not gives_itself_away("Which cells kill infected cells?", "T cells")
    assert gives_itself_away("Which T cell kills infected cells?", "the T cells")


@pytest.mark.parametrize("text", ["भारत की राजधानी नई दिल्ली है।", "长江是中国最长的河流。"])
def test_a_sentence_in_another_script_can_be_asked_about(text):
    assert outline_of(text).statements == [0]


def test_progress_is_told_as_the_quiz_grows():
    told = []
    quiz(numbered_text(60), count=9, progress=told.append, seed=np.int64(1))
    assert told == sorted(told)
    assert 0 < told[0] < told[-1] == 9


def test_one_fact_asked_from_both_sides_counts_once():
    term = Candidate(0, "What is the turning of water into gas called?", "evaporation")
    meaning = Candidate(7, "What is evaporation?", "the turning of water into gas")
    other = Candidate(0, "What is the turning of gas into drops called?", "condensation")
    assert is_repeat(term, meaning)
    assert assemble([term, meaning, other], lambda one: 1.0, 3, {0: 0, 7: 1}) == [term, other]


@pytest.mark.parametrize(
    ("reply", "answer", "agrees"),
    [("3 sons", "three", True), ("North Korea", "South Korea", False), ("did not go", "did go", False)],
)
def test_an_extractive_reply_agrees_in_other_words(reply, answer, agrees):
    assert agree(reply, answer, "What happened?") == agrees


def test_a_well_supported_pair_that_the_quiz_has_already_does_not_keep_the_others_out():
    def is_sure_of_one(cases):
        verdicts = zip(cases, judge(cases), strict=True)
        return [one if "v0" in case.question else replace(one, right=0.85) for case, one in verdicts]

    outline = outline_of(numbered_text(6))

    def quiz(**order):
        order = QuizOrder(5, multiple_choice=True, **order)
        return Rounds(outline, outline.statements, LastWordWriter(), is_sure_of_one, order).run()

    [first] = quiz()
    assert [one.line for one in quiz(avoid=[first.result(outline)])] == [1, 2, 3, 4, 5]
