"""A score together with what it is made of, so that it can be broken down and resampled."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

RESAMPLES = 2000
CONFIDENCE = 95


@dataclass(frozen=True)
class Measure:
    protocol: str
    counts: np.ndarray  # (units, counts)
    of_totals: Callable[[Any], float]  # from the counts summed over units, the score from 0 to 1
    unit: str = "question"  # or `section`, or `corpus` for a score that comes only as a whole

    def value(self, units: Sequence[int] | np.ndarray | slice = slice(None)) -> float:
        return 100 * float(self.of_totals(self.counts[units].sum(0)))


def ratio(totals: Any) -> float:
    return totals[0] / totals[1] if totals[1] else 0.0


def mean_of(protocol: str, scores: Iterable[float], unit: str = "question") -> Measure:
    return Measure(protocol, np.array([(score, 1.0) for score in scores]), ratio, unit)


def interval(measure: Measure, baseline: Measure | None = None) -> list[float] | None:
    """The percentile bootstrap interval of a score or, resampling both alike, of its lead over a baseline."""
    if measure.unit == "corpus":
        return None
    random, size = np.random.default_rng(0), len(measure.counts)
    samples = (random.integers(size, size=size) for _ in range(RESAMPLES))
    values = [measure.value(units) - (baseline.value(units) if baseline else 0) for units in samples]
    return np.percentile(values, [50 - CONFIDENCE / 2, 50 + CONFIDENCE / 2]).tolist()
