import math

import pytest

from sgcm.evaluation.coco import bleu_4, coco_scores
from sgcm.processing.overlap import rouge_l


def test_rouge_l_on_a_worked_example():
    precision, recall = 3 / 5, 3 / 6  # "did the fox" is shared: case and punctuation count
    expected = 2.44 * precision * recall / (recall + 1.44 * precision)
    assert rouge_l("why did the fox run?", "Why did the fox run away?") == pytest.approx(expected)


def test_bleu_4_on_a_worked_example():
    expected = (4 / 5 * 3 / 4 * 2 / 3 * 1 / 2) ** 0.25 * math.exp(1 - 6 / 5)
    assert bleu_4("Why did the fox run?", "Why did the fox run away?") == pytest.approx(expected)


def test_scores_are_means_and_an_empty_question_scores_nothing():
    assert coco_scores(["a b c d", ""], ["a b c d", "x"]) == pytest.approx({"rouge_l": 50, "bleu_4": 50})
