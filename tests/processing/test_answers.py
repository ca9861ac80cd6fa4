import pytest

from sgcm.processing.answers import answer_at, find_answer


@pytest.mark.parametrize(
    ("context", "answer", "found"),
    [
        ("The Red\r\nKite flew.", "red kite.", ["Red\r\nKite"]),
        ("Ben fed Benjamin, then Ben.", "Ben", ["Ben", "Ben"]),
        ("It was Tom’s (big) hat.", "Tom's (big) hat", ["Tom’s (big) hat"]),
        ("İİ and then the well.", "the well", ["the well"]),
        ("She had no coins.", "she was poor", []),
        ("Not 1,500 or 500.5 but 500.", "500", ["500"]),
        ("She can't, but Tom's dog can.", "can", ["can"]),
        ("The U.S. team won.", "U.S.", ["U.S."]),
        ("Wait... what?", "...", []),
    ],
)
def test_occurrences_are_whole_words_in_any_case_and_wrapping(context, answer, found):
    assert [context[start:end] for start, end in find_answer(context, answer)] == found


def test_an_offset_may_point_inside_a_word():
    assert answer_at("In the 1990s.", "1990", 7) == (7, 11)


@pytest.mark.parametrize("start", [-3, 1, 99])
def test_a_wrong_offset_is_refused_with_the_right_ones(start):
    with pytest.raises(ValueError, match=r"starts at \[0, 8\]"):
        answer_at("Ben saw Ben", "Ben", start)


def test_an_invisible_mark_inside_the_answer_does_not_hide_it():
    assert answer_at("At 29°S\ufeff / 167°E.", "29°S\ufeff / 167°E", 3) == (3, 16)
