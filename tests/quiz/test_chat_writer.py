"""`quality="high"`, with a chat model whose replies are given."""

from dataclasses import replace

import pytest

from sgcm.quiz.cases import case_at
from sgcm.quiz.chat_writer import READ_TOGETHER, ChatWriter, _tidy
from sgcm.quiz.rounds import QuizOrder, Rounds
from sgcm.runtime.chat import Line
from tests.quiz.fakes import LastWordWriter, judge, outline_of

TEXT = "# Night\n\nBats eat small moths. Owls hunt small mice. Foxes dig deep dens because cubs need shelter."


class FakeChat:
    """Whatever holds the `main` word is a main point."""

    def __init__(self, main, *pairs):
        self.main, self.pairs, self.texts = main, pairs, []

    def read(self, text):
        self.texts.append(text)
        return self

    def reply(self, prompts, lines, most_tokens):
        texts = ["slugs | ants. | | **wasps**"] if lines == 1 else self.pairs
        return [[Line(text, 0.9) for text in texts] for _ in prompts]

    def log_odds(self, prompts, word, other):
        return [12.0 if self.main in prompt.request else -5.0 for prompt in prompts]


def quiz(chat, text=TEXT, count=1, judge=judge, **order):
    outline, writer = outline_of(text), ChatWriter(chat, LastWordWriter(options=()))
    return [
        one.result(outline) | {"distractors": one.distractors}
        for one in Rounds(outline, outline.statements, writer, judge, QuizOrder(count, **order)).run()
    ]


@pytest.mark.parametrize("main", ["moths", "mice"])
def test_the_small_writers_pair_on_the_main_point_is_chosen(main):
    assert [one["answer"] for one in quiz(FakeChat(main))] == [main]


def test_a_draft_is_tidied_typed_and_placed_at_its_sentence():
    [one] = quiz(FakeChat("Why", "Why do foxes dig dens?", "Answer: Because **cubs need shelter**."))
    assert (one["question"], one["question_type"]) == ("Why do foxes dig dens?", "causal relationship")
    assert TEXT[one["start"] : one["end"]] == one["answer"] == "cubs need shelter"
    assert one["evidence"][0]["text"].startswith("Foxes dig")


@pytest.mark.parametrize(
    ("lines", "order"),
    [
        (["Why does a myth say that foxes dig?", "Answer: cubs need shelter"], {}),
        (["Why do foxes dig deep dens?", "Answer: deep dens"], {}),
        (["Why do foxes dig dens?", "Answer: " + "cubs need shelter " * 6], {}),
        (["Why do foxes dig dens?", "A) cubs need shelter"], {}),
        (["Why do foxes dig dens?", "Answer: cubs need shelter"], {"question_types": ["factual"]}),
    ],
)
def test_a_draft_that_is_wrong_malformed_or_of_another_type_is_left_out(lines, order):
    [one] = quiz(FakeChat("Why", *lines), **order)
    assert "Why" not in one["question"]


def test_its_options_are_used():
    [one] = quiz(FakeChat("moths"), multiple_choice=True)
    assert sorted(one["distractors"]) == ["ants", "slugs", "wasps"]


def test_it_reads_a_short_text_whole_and_no_more_of_a_longer_book():
    chats = {size: FakeChat("none") for size in (3, 1000, 10_000)}
    for size, chat in chats.items():
        quiz(chat, " ".join(f"Clerk c{at:05} keeps {'very ' * 20}old item i{at:05}." for at in range(size)), count=10)
    sizes = [sum(text.count("Clerk") for text in chat.texts) for chat in chats.values()]
    assert sizes[0] == 3
    assert 100 < sizes[1] == sizes[2] < READ_TOGETHER / 100


@pytest.mark.parametrize(
    ("options", "message"),
    [({"quality": "best"}, "standard, high"), ({"quality": "high", "check": False}, "needs the check")],
)
def test_what_cannot_be_done_is_refused(tiny_ask, options, message):
    with pytest.raises(ValueError, match=message):
        tiny_ask(TEXT, **options)


def test_only_high_quality_loads_the_chat_model(make_quiz, monkeypatch):
    chat = FakeChat("Owls", "What do owls hunt?", "Answer: small mice")
    monkeypatch.setattr("sgcm.quiz.maker.ChatModel", lambda *arguments, **hub: chat)
    assert make_quiz(TEXT, num_questions=1)
    assert not chat.texts
    [result] = make_quiz(TEXT, num_questions=1, quality="high")
    assert "Owls hunt small mice." in chat.texts[0]
    assert result["supported"]


def test_a_draft_stays_at_its_own_sentence_when_the_judge_likes_a_neighbour_better():
    def likes_the_first_sentence(cases):
        first = case_at(outline_of(TEXT), 0, "Why do foxes dig dens?", "cubs need shelter")
        return [
            one if case == first else replace(one, right=0.8) for case, one in zip(cases, judge(cases), strict=True)
        ]

    [one] = quiz(FakeChat("Why", "Why do foxes dig dens?", "Answer: cubs need shelter"), judge=likes_the_first_sentence)
    assert one["evidence"][0]["text"].startswith("Foxes dig")


def test_a_short_quiz_is_chosen_from_the_whole_of_a_short_text():
    chat = FakeChat("none")
    quiz(chat, " ".join(f"Clerk c{at} keeps item i{at}." for at in range(200)))
    assert sum(text.count("Clerk") for text in chat.texts) == 200


@pytest.mark.parametrize(
    ("written", "tidy"),
    [
        ("**Because cubs dig.**", "cubs dig"),
        ("pH 7.4.", "pH 7.4"),
        *((one, one) for one in ("2**10", "**kw", "the U.S.")),
    ],
)
def test_tidying_takes_only_markup_and_a_sentences_frame(written, tidy):
    assert _tidy(written) == tidy


@pytest.mark.parametrize("quality", ["standard", "high"])
def test_a_sentence_that_is_too_long_for_the_writer_gives_no_question(make_quiz, monkeypatch, quality):
    monkeypatch.setattr("sgcm.quiz.maker.ChatModel", lambda *arguments, **hub: FakeChat("none"))
    text = (
        f"The sign reads thus {'የኢትዮጵያዋናከተማአዲስአበባናት' * 22}.\n\n"
        + "The temple stands on a hill and it is very old. " * 30
    )
    with pytest.warns(UserWarning, match="question"):
        assert make_quiz(text, num_questions=1, about="The sign reads thus", quality=quality) == []
