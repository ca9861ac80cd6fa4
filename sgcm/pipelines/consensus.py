"""Ranks questions by how well they agree with all that the models might ask (minimum Bayes risk)."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sgcm.pipelines.results import Candidates
from sgcm.processing.overlap import rouge_l

DRAWS = 32  # from each model
OWN_WEIGHT = 2  # of the first model's draws, against a voter's


class Drawn(NamedTuple):
    questions: list[str]
    salience: list[float]


def by_agreement(panel: Sequence[Drawn]) -> Candidates:
    """Score each question by its mean ROUGE-L against all the drawn ones. The evidence is the first model's."""
    counts = Counter(question for drawn in [*[panel[0]] * OWN_WEIGHT, *panel[1:]] for question in drawn.questions)
    agreement = {
        question: sum(count * rouge_l(question, other) for other, count in counts.items()) / counts.total()
        for question in counts
    }
    return Candidates(dict(sorted(agreement.items(), key=lambda item: -item[1])), panel[0].salience)
