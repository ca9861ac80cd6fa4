import numpy as np
import pytest

from sgcm.evaluation.measures import interval, mean_of

SCORES = np.random.default_rng(1).uniform(size=400)
APART = list(map(str, range(400)))


def test_the_interval_of_a_mean_is_two_standard_errors_wide_on_each_side():
    margin = 1.96 * SCORES.std() / 20
    expected = [100 * (SCORES.mean() - margin), 100 * (SCORES.mean() + margin)]
    assert interval(mean_of("", SCORES), APART) == pytest.approx(expected, abs=0.25)


def test_pairing_shows_a_small_steady_lead():
    assert interval(mean_of("", SCORES + 0.001), APART, mean_of("", SCORES)) == pytest.approx([0.1, 0.1])
    low, high = interval(mean_of("", SCORES[::-1] + 0.001), APART, mean_of("", SCORES))
    assert low < 0 < high


def test_a_score_of_the_whole_corpus_has_no_interval():
    assert interval(mean_of("", [0.3], unit="corpus"), ["all"]) is None


def test_repeating_a_texts_questions_does_not_narrow_the_interval():
    assert interval(mean_of("", [*SCORES] * 5), APART * 5) == pytest.approx(interval(mean_of("", SCORES), APART))
