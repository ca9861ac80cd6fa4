"""The chance that a pair is sound, an option good and a set fair: the judge's verdict, with what it is not shown.

Each is a logistic regression, which training/fit_ranking.py fits to labelled candidates.
"""

import json
import math
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from sgcm.processing.words import content, wording
from sgcm.quiz import numbers
from sgcm.quiz.candidate import Candidate
from sgcm.quiz.forms import is_term
from sgcm.quiz.judge import Verdict
from sgcm.quiz.outline import Outline
from sgcm.quiz.siblings import sets_of, siblings

Signals = dict[str, float]
STANDS_OUT = 0.3  # multiplies the merit of a set for each way in which its answer stands out
ECHO_LETTERS = 5
MUCH_LONGER = 1.6
LEAST_CHANCE = 1e-3


@cache
def _weights() -> dict[str, dict[str, float]]:
    return json.loads(files(__package__).joinpath("ranking.json").read_text(encoding="utf-8"))


def chance(model: str, signals: Signals) -> float:
    return chance_by(_weights()[model], signals)


def chance_by(weights: Signals, signals: Signals) -> float:
    return 1 / (1 + math.exp(-weights["bias"] - sum(weights[name] * value for name, value in signals.items())))


def _log_odds(probability: float) -> float:
    return math.log(max(probability, LEAST_CHANCE) / max(1 - probability, LEAST_CHANCE))


def pair_signals(one: Candidate, verdict: Verdict, salience: float, outline: Outline) -> Signals:
    return {
        "right": _log_odds(verdict.right),
        "stands alone": _log_odds(verdict.stands_alone),
        "matters": _log_odds(verdict.matters),
        "writer": math.log(one.score),
        "salience": salience,
        "sentence has a bold term": bool(outline.term_spans(one.line)),
        "answer is bold": one.answered in outline.term_wordings,
    }


def review_signals(one: Candidate, pair_chance: float) -> Signals:
    return {"pair": _log_odds(pair_chance), "prominence": one.prominence or 0, "is the reviewer's": one.is_draft}


def option_signals(one: Candidate, options: Sequence[str], good: Sequence[float], outline: Outline) -> list[Signals]:
    suits = {wording(name): suit for name, suit in siblings(one.question, one.answer, outline).items()}
    rows = []
    for option, verdict in zip(options, good, strict=True):
        is_sibling, is_in_text = wording(option) in suits, outline.mentions(option)
        rows.append(
            {
                "judge": _log_odds(verdict),
                "is a sibling": is_sibling,
                "its set suits the text": suits.get(wording(option), 0),
                "is in the text": is_in_text,
                "is bold": wording(option) in outline.term_wordings,
                "is a known term": bool(sets_of(option)),
            }
        )
    return rows


def set_signals(one: Candidate, options: Sequence[str], chances: Sequence[float], fair: float) -> Signals:
    return {
        "all are good": sum(map(math.log, chances)),
        "judge": _log_odds(fair),
        "answer is a term": is_term(one.answer),
        "only the options share a word": bool(frozenset.intersection(*map(content, options)) - one.answered),
        "only the answer echoes the question": _echoes_alone(one, options),
    }


def evenness(one: Candidate, options: Sequence[str]) -> float:
    """Below 1 where the answer is much the longest, or the extreme number."""
    is_longest = len(one.answer) > MUCH_LONGER * max(map(len, options))
    return STANDS_OUT ** (is_longest + numbers.stands_out(one.answer, options))


def fairness(one: Candidate, options: Sequence[str], chances: Sequence[float], fair: float) -> float:
    return chance("set", set_signals(one, options, chances, fair)) * evenness(one, options)


def _echoes_alone(one: Candidate, options: Sequence[str]) -> bool:
    asked, own, others = (
        {stem[:ECHO_LETTERS] for stem in content(text)} for text in (one.question, one.answer, " ".join(options))
    )
    return bool(asked & own - others)
