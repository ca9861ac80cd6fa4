import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgcm.quiz.causes import stated_cause
from sgcm.quiz.checker import agree
from sgcm.quiz.document import Document, excerpt_around
from sgcm.quiz.faults import is_repeat, is_sound_question
from sgcm.quiz.feelings import opposites
from sgcm.quiz.variations import variations

LAMP = "The old keeper lit the great lamp so that the fishermen could find their way home."


@pytest.mark.parametrize(
    ("reply", "answer", "question", "same"),
    [
        ("a spare barrel", "The barrel", "What did he keep?", True),
        ("three sons", "3", "How many sons had the miller?", True),
        ("40 long minutes", "20 long minutes", "When?", False),
        ("North Korea", "South Korea", "Where?", False),
        ("the US", "The US", "Where?", True),
        ("1,500", "1500", "How many?", True),
        ("he could swim", "he could not swim", "Why?", False),
        ("wept all day", "sad", "How did he feel?", True),
        ("wept all day", "happy", "How did he feel?", False),
        ("the king's horse ran", "the king's horse slept", "What did the king's horse do?", False),
    ],
)
def test_two_answers_agree_only_if_they_say_the_same(reply, answer, question, same):
    assert agree(reply, answer, question) == same


@pytest.mark.parametrize(
    ("question", "sound"),
    [
        ("What did the old keeper light?", True),
        ("What did the old keeper lit?", False),
        ("What did he light?", False),
        ("What did Olaf the keeper light?", False),
        ("What didn't the old keeper light?", False),
        ("Which great lamp did the keeper light?", False),
        ("What did the old keeper and the old keeper light?", False),
        ("The old keeper lit it.", False),
    ],
)
def test_plain_faults_of_a_question_are_seen(question, sound):
    assert is_sound_question(question, "the great lamp", LAMP, "") == sound


def test_a_pair_turned_round_is_a_repeat():
    assert is_repeat(("Who stole a hen?", "the fox"), ("What did the fox steal?", "a hen"))
    assert not is_repeat(("Who stole a hen?", "the fox"), ("Who wept all day?", "the farmer"))


@pytest.mark.parametrize("answer", ["97 percent", "in 1628", "2,500 men", "0.5 litres", "30 May", "three years", "1"])
def test_variations_are_distinct_and_keep_the_other_words(answer):
    options = set(variations(answer))
    assert len(options) >= 3
    assert answer not in options
    assert all(len(set(option.split()) ^ set(answer.split())) == 2 for option in options)


def test_wrong_feelings_are_of_the_other_kind_and_absent_from_the_passage():
    assert set(opposites("scared", "She trembled, but was proud.")) == {"happy", "grateful", "relieved", "calm"}


@given(st.lists(st.integers(1, 6), min_size=1, max_size=6), st.integers(1, 40))
def test_regions_hold_every_sentence_once_and_keep_to_paragraphs(processor, sizes, count):
    text = "\n\n".join(
        " ".join(f"The goat ate {at} and {own} pears." for own in range(size)) for at, size in enumerate(sizes)
    )
    document = Document(text, processor)
    regions = document.regions(count)
    assert [at for region in regions for at in region] == list(range(sum(sizes)))
    assert len(regions) == min(count, sum(sizes))
    assert all(regions)
    assert count < len(sizes) or all(len({document.paragraph[at] for at in region}) == 1 for region in regions)
    for at, sentence in enumerate(document.passage.sentences):
        start, end = excerpt_around(document.passage, at)
        assert start <= sentence.start < sentence.end <= end


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("Ana ran home because it thundered.", "it thundered"),
        ("Because it thundered, Ana ran home.", "it thundered"),
        ("It thundered, so Ana ran home.", "It thundered"),
        ("Ana was so cold that she ran home.", "Ana was so cold"),
        ("Ana ran home to fetch her coat.", "to fetch her coat"),
        ("Ana wanted to fetch her coat.", None),
        ("It shut because Mr. Li lost $2.5 million.", "Mr. Li lost $2.5 million"),
        ("Since 1990, Ana has run home.", None),
        ("Ana ran home, and it thundered.", None),
    ],
)
def test_only_a_stated_cause_is_a_cause(sentence, reason):
    cause = stated_cause(sentence)
    assert (cause and cause.reason) == reason


@given(
    st.lists(
        st.sampled_from(["Press the button.", "Do  not\nopen it.", "Never use oil.", "Type 2 diabetes is common."]),
        min_size=1,
    )
)
def test_instructions_become_statements_that_keep_their_places(processor, sentences):
    text = " ".join(sentences)
    document = Document(text, processor)
    assert [text[slice(*document.place(at))] for at in range(len(document))] == sentences
    assert set(document.texts) <= {
        *(
            "You should press the button.",
            "You should not open it.",
            "You should never use oil.",
            "Type 2 diabetes is common.",
        )
    }
