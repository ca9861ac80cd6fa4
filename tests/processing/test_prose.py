import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgcm.processing.prose import running_text
from sgcm.processing.sentences import split_sentences, squeeze
from tests.support import ROOT


def sentences(text):
    prose = running_text(text)
    return [squeeze(prose[start:end]) for start, end in split_sentences(prose)]


@pytest.mark.parametrize(
    "furniture",
    [
        *("# The mill.", "THE OLD MILL", "4.2 Water on the move", "Page 3 of 12", "- 14 -", "17", "---", "| a | b |"),
        *("Mills . . . . . . 12", "Figure 4.1: A mill at night.", "© 2020 The Mill Press.", "https://example.org/a."),
        *("```\nprint('The end.')\n```", "- flour\n- two eggs", "![A mill.](mill.png)"),
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\r\n\r\n"])
def test_what_is_not_running_text_is_left_out(furniture, gap):
    kept = ["The miller ground the corn for all the farms in the valley.", "His wife baked the bread."]
    assert sentences(gap.join([kept[0], furniture, kept[1]])) == kept


def test_a_sentence_goes_on_over_a_page_break_with_a_running_head():
    text = "Mills\nThe miller ground the corn for all the farms in the\n12\nMills\nvalley below. He was rich."
    assert sentences(text) == ["The miller ground the corn for all the farms in the valley below.", "He was rich."]


def test_list_items_are_sentences_without_their_marks():
    text = "Do this:\n1. Fill the **tank** with [water](w.html) now.\n2) Press the button.\n• Wait a minute."
    assert sentences(text) == ["Do this:", "Fill the tank with water now.", "Press the button.", "Wait a minute."]


@given(st.integers(30, 120), st.sampled_from(["\n", "\r\n"]))
def test_hard_wrapping_loses_no_word(width, line_end):
    paragraphs = list(map(squeeze, (ROOT / "examples/the-lamp-keeper.txt").read_text().split("\n\n")))
    paragraphs.append("The lamp was built by King Olaf The Second Of Norway in the year 1832. It cost 40 crowns.")
    wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in paragraphs).replace("\n", line_end)
    assert sentences(wrapped) == sentences("\n\n".join(paragraphs))


@given(st.lists(st.sampled_from(["# ", "- ", "1.", "\n", "\r\n", "\f", "```", "**", "[a](b)", "Ben ran.", "12", " "])))
def test_every_character_stays_in_its_place_or_becomes_space(pieces):
    text = "".join(pieces)
    assert all(new == old or new.isspace() for new, old in zip(running_text(text), text, strict=True))


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("The king died.\n\n~~~\n\nThe queen ruled.", ["The king died.", "The queen ruled."]),
        ("> The war began in the year when the\n> King crossed.", ["The war began in the year when the King crossed."]),
        ("Section 4. Staff must give notice.", ["Staff must give notice."]),
        ("He ran.¹\n\n_She sat._\n\nIt rained.", ["He ran.", "She sat.", "It rained."]),
        ("- Staff get twenty days of leave\n- Pens", ["Staff get twenty days of leave"]),
        ("The long war came to its end in\n1648\nat last.", ["The long war came to its end in 1648 at last."]),
    ],
)
def test_running_text_is_kept_whatever_stands_around_it(text, kept):
    assert sentences(text) == kept
