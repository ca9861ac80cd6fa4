"""A score together with what it is made of, so that it can be broken down and resampled."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

RESAMPLES = 2000
CONFIDENCE = 95


@dataclass(frozen=True)
class Measure:
    protocol: str
    counts: np.ndarray  # (units, counts)
    of_totals: Callable[[Any], float]  # from the counts summed over units, the score from 0 to 1
    unit: str = "question"  # or `section`, `sentence`, or `corpus` for a score that comes only as a whole

    def value(self, units: Sequence[int] | np.ndarray | slice = slice(None)) -> float:
        return 100 * float(self.of_totals(self.counts[units].sum(0)))


def ratio(totals: Any) -> float:
    return totals[0] / totals[1] if totals[1] else 0.0


def mean_of(protocol: str, scores: Iterable[float], unit: str = "question") -> Measure:
    return Measure(protocol, np.array([(score, 1.0) for score in scores]), ratio, unit)


def interval(measure: Measure, groups: Sequence[str], baseline: Measure | None = None) -> list[float] | None:
    """The percentile bootstrap interval of a score or, resampling both alike, of its lead over a baseline.

    `groups` names each unit's text. Whole texts are resampled, because the questions about one rise and fall together.
    """
    members = defaultdict(list)
    for unit, group in enumerate(groups):
        members[group].append(unit)
    if len(members) < 2:
        return None

    def by_text(one: Measure) -> Measure:
        return replace(one, counts=np.array([one.counts[units].sum(0) for units in members.values()]))

    ours, theirs = by_text(measure), baseline and by_text(baseline)
    random = np.random.default_rng(0)
    samples = (random.integers(len(members), size=len(members)) for _ in range(RESAMPLES))
    values = [ours.value(texts) - (theirs.value(texts) if theirs else 0) for texts in samples]
    return np.percentile(values, [50 - CONFIDENCE / 2, 50 + CONFIDENCE / 2]).tolist()
