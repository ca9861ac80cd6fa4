"""Fits the German check to labelled questions, and measures how well its scores are calibrated.

A label points to its answer by MLQA's line and offsets, and to its question by a digest. One whose question is no
longer written is left out.
"""

import csv
import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from sgcm.asking.options import Options
from sgcm.data import mlqa
from sgcm.german.alternatives import alternative
from sgcm.german.annotation import Marked
from sgcm.german.check import BIAS, Features, features
from sgcm.german.marking import read_answers

PENALTY = 2.0
STEPS = 12
FOLDS = 10
BANDS = (0.0, 0.5, 0.7, 0.8, 0.9, 1.0)


@dataclass(frozen=True)
class Example:
    context: str
    features: Features
    is_good: bool


def digest(words: Sequence[str]) -> str:
    return hashlib.sha256("".join(words).encode()).hexdigest()[:8]


def examples(asker: Any, file: Path, labels: Path) -> list[Example]:
    contexts = {line: context for line, context, _ in mlqa.read(file, "development")}
    verdicts: dict[Any, dict[str, bool]] = defaultdict(dict)
    with labels.open(encoding="utf-8") as table:
        for row in csv.DictReader(table):
            answer = contexts[int(row["line"])], (int(row["start"]), int(row["end"]))
            verdicts[answer][row["question"]] = row["good"] == "1"
    marks = [
        (place, one)
        for place, answer in zip(verdicts, read_answers(list(verdicts)), strict=True)
        for one in (answer.marked, alternative(answer))
        if isinstance(one, Marked)
    ]
    sources = [asker.processor.encode(one.tagged, one.answer) for _, one in marks]
    candidates = asker.candidates([one for _, one in marks], sources, 1, Options())
    return [
        Example(place[0], features(one, written.words, written.weakest, by_model), verdicts[place][name])
        for (place, one), own in zip(marks, candidates, strict=True)
        for written, by_model in own
        if (name := digest(written.words)) in verdicts[place]
    ]


def _arrays(labelled: Sequence[Example]) -> tuple[list[str], np.ndarray, np.ndarray]:
    names = sorted({name for one in labelled for name in one.features})
    inputs = np.array([[1.0, *(one.features.get(name, 0.0) for name in names)] for one in labelled])
    return [BIAS, *names], inputs, np.array([one.is_good for one in labelled])


def _chances(inputs: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-inputs @ weights))


def _weights(inputs: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Logistic regression by Newton's method, with a penalty on all weights but the bias."""
    weights, penalty = np.zeros(inputs.shape[1]), np.diag([0.0] + [PENALTY] * (inputs.shape[1] - 1))
    for _ in range(STEPS):
        chances = _chances(inputs, weights)
        curvature = inputs.T * (chances * (1 - chances)) @ inputs + penalty
        weights -= np.linalg.solve(curvature, inputs.T @ (chances - targets) + penalty @ weights)
    return weights


def fit(labelled: Sequence[Example]) -> dict[str, float]:
    names, inputs, targets = _arrays(labelled)
    return dict(zip(names, _weights(inputs, targets).round(3).tolist(), strict=True))


def held_out_scores(labelled: Sequence[Example]) -> np.ndarray:
    """Each by a check that was fitted without its context."""
    _, inputs, targets = _arrays(labelled)
    folds, scores = np.array([int(digest([one.context]), 16) % FOLDS for one in labelled]), np.zeros(len(labelled))
    for fold in range(FOLDS):
        scores[folds == fold] = _chances(inputs[folds == fold], _weights(inputs[folds != fold], targets[folds != fold]))
    return scores


def calibration(labelled: Sequence[Example]) -> dict[str, Any]:
    scores, is_good = held_out_scores(labelled), np.array([one.is_good for one in labelled])
    bands = {
        f"{low} to {high}": {
            "questions": int(inside.sum()),
            "mean score": round(float(scores[inside].mean()), 3),
            "good": round(float(is_good[inside].mean()), 3),
        }
        for low, high in pairwise(BANDS)
        if (inside := (low < scores) & (scores <= high)).any()
    }
    area = (np.sign(scores[is_good, None] - scores[~is_good]).mean() + 1) / 2
    return {"questions": len(labelled), "good": int(is_good.sum()), "AUC": round(float(area), 3), "by score": bands}
