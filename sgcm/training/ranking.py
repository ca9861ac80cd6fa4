"""Fits the regressions of sgcm/quiz/ranking.py to labelled candidates that the judge was not trained on."""

from collections.abc import Callable, Sequence
from typing import Any

import torch

from sgcm.quiz.candidate import Candidate
from sgcm.quiz.cases import READ_TOGETHER, bearing_on, case_at
from sgcm.quiz.judge import PAIR_TESTS, Check
from sgcm.quiz.outline import Outline
from sgcm.quiz.ranking import Signals, chance_by, option_signals, pair_signals, review_signals, set_signals

RIDGE = 0.5
STEPS = 20


def fit(rows: Sequence[dict[str, Any]], outline_of: Callable[[str], Outline], check: Check) -> dict[str, Any]:
    """A row has its writer's `score` and its sentence's `salience` beside its labels, and may have a reviewer's."""
    pairs, cases = [], []
    for row in rows:
        outline, options = outline_of(row["source"]), row.get("options", ())
        written = {name: row[name] for name in ("question", "answer", "score", "is_draft", "prominence") if name in row}
        pairs.append(one := Candidate(outline.index_at(row["at"]), **written))
        others = bearing_on(outline, one.line, one.question, options)[:READ_TOGETHER]
        cases.append(case_at(outline, one.line, one.question, one.answer, options, others))
    judged = list(zip(rows, pairs, check(cases), strict=True))
    distinct = {(one.question, one.answered): (row, one, verdict) for row, one, verdict in judged}.values()
    labelled = [
        (one, pair_signals(one, verdict, row["salience"], outline_of(row["source"])), all(map(row.get, PAIR_TESTS)))
        for row, one, verdict in distinct
    ]
    pair_weights, _ = regression(*zip(*((own, label) for one, own, label in labelled if not one.is_draft), strict=True))
    reviewed = [
        (review_signals(one, chance_by(pair_weights, own)), label)
        for one, own, label in labelled
        if one.prominence is not None
    ]
    review_weights = {"reviewed pair": regression(*zip(*reviewed, strict=True))[0]} if reviewed else {}
    rows, judged = [row for row in rows if "options" in row], [own for own in judged if "options" in own[0]]
    option_weights, chances = regression(
        [
            signals
            for row, one, verdict in judged
            for signals in option_signals(one, row["options"], verdict.good, outline_of(row["source"]))
        ],
        [label == "good" for row in rows for label in row["option_labels"]],
    )
    by_row = chances.split([len(row["options"]) for row in rows])
    sets = [
        set_signals(one, row["options"], own.tolist(), verdict.fair)
        for (row, one, verdict), own in zip(judged, by_row, strict=True)
        if "fair" in row
    ]
    set_weights, _ = regression(sets, [row["fair"] for row in rows if "fair" in row])
    return {"pair": pair_weights, "option": option_weights, "set": set_weights, **review_weights}


def regression(signals: Sequence[Signals], labels: Sequence[int]) -> tuple[dict[str, float], torch.Tensor]:
    """The weights by Newton's method, and the chance that they give each row."""
    inputs = torch.tensor([[1.0, *row.values()] for row in signals], dtype=torch.float64)
    wanted, weights = torch.tensor(labels).double(), inputs.new_zeros(inputs.shape[1])
    for _ in range(STEPS):
        chances = (inputs @ weights).sigmoid()
        curvature = (inputs.T * chances * (1 - chances)) @ inputs + RIDGE * torch.eye(len(weights))
        weights -= torch.linalg.solve(curvature, inputs.T @ (chances - wanted) + RIDGE * weights)
    names = ["bias", *signals[0]]
    return {name: round(weight, 3) for name, weight in zip(names, weights.tolist(), strict=True)}, chances
