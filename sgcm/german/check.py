"""The chance that a question is well formed and fits its answer: a logistic regression, fitted to labelled questions.

It looks at how sure the rules were, at whether the model agrees with them, and at signs of a bad parse.
"""

import json
import math
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from sgcm.german.annotation import Draft, Marked
from sgcm.german.signs import signs_of_a_question

WEIGHTS_FILE = "check_weights.json"
BIAS = "bias"
THRESHOLD = 0.87  # for the questions of a text
SENTENCE_THRESHOLD = 0.5  # for the best question of a sentence that has no other
ANSWER_THRESHOLD = 0.85  # for the question of a given answer

Features = dict[str, float]


@cache
def _weights() -> dict[str, float]:
    return json.loads(files("sgcm.german").joinpath(WEIGHTS_FILE).read_text(encoding="utf-8"))


def chance(found: Features) -> float:
    weights = _weights()
    return 1 / (1 + math.exp(-weights[BIAS] - sum(weights.get(name, 0.0) * value for name, value in found.items())))


def best_chance(marked: Marked) -> float:
    """That of the rules' question, if the model is sure of it too."""
    return chance(features(marked, marked.ruling.question if marked.ruling else [], 1.0, by_model=True))


def features(marked: Marked, question: Sequence[str], weakest: float, by_model: bool) -> Features:
    """`weakest` is the model's probability for the question's least likely word."""
    ruling = marked.ruling
    if ruling is None:
        raise ValueError("Only a statement's question can be checked.")
    if isinstance(ruling, Draft):
        return _features_of_a_draft(ruling)
    return {
        **dict.fromkeys(signs_of_a_question(marked, ruling, question, by_model), 1.0),
        "doubt" if by_model else "doubt of the rules": min(-math.log(max(weakest, 1e-9)), 3.0) / 3,
        "length": _length(question),
    }


def draft_chance(draft: Draft) -> float:
    return chance(_features_of_a_draft(draft))


def _features_of_a_draft(draft: Draft) -> Features:
    """The model has not learnt such questions, so its doubts say nothing."""
    return {**dict.fromkeys(draft.signs, 1.0), "length of a draft": _length(draft.question)}


def _length(question: Sequence[str]) -> float:
    return math.log(max(len(question), 8) / 8)
