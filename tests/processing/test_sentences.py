import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgcm.processing.sentences import split_sentences, squeeze

PROSE = 'Mr. Fox came home. "Where is it?" asked Tom. "Gone!" she cried. It cost 3.50 dollars.'


def sentences(text):
    return [squeeze(text[start:end]) for start, end in split_sentences(text)]


def test_abbreviations_and_speech_tags_stay_in_their_sentence():
    expected = ["Mr. Fox came home.", '"Where is it?" asked Tom.', '"Gone!" she cried.', "It cost 3.50 dollars."]
    assert sentences(PROSE) == expected


def test_a_plain_word_that_looks_like_an_abbreviation_ends_its_sentence():
    expected = ["She went to bed.", "Mia held her hand.", '"I am ill."', "It was Smith vs. Jones."]
    assert sentences(" ".join(expected)) == expected


@pytest.mark.parametrize("line_end", ["\n", "\r\n", " \n"])
def test_hard_wrapping_changes_nothing(line_end):
    assert sentences(line_end.join(textwrap.wrap(PROSE, 17))) == sentences(PROSE)


def test_a_heading_is_its_own_sentence():
    assert sentences("The Fox\r\n\r\nHe was hungry.") == ["The Fox", "He was hungry."]


@given(
    st.lists(st.sampled_from([*'.!?"\n\r\t \ufeff\u00a0', "Mr.", "Tom", " ran", "é", "雨。", "\n\n"])).map("".join)
    | st.text()
)
def test_sentences_hold_every_word_once_and_in_order(text):
    assert " ".join(sentences(text)) == squeeze(text)
    assert all(sentences(text))
