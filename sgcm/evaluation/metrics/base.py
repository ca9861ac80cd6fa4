"""What the metrics share."""

import re
from abc import ABC, abstractmethod
from typing import Any, ClassVar

import evaluate
from datasets import Features, Value

from sgcm.evaluation.measures import Measure


def lower_tokens(text: str) -> list[str]:
    """Lower-cased words and marks, each a token."""
    return re.findall(r"\w+(?:[-.,]\w+)*|['’]s\b|\S", text.lower())


class QuestionMetric(evaluate.Metric, ABC):
    """`compute` gives scores from 0 to 100. `measure` gives them with their protocols and their parts."""

    inputs: ClassVar[dict[str, Any]] = {"predictions": Value("string"), "references": Value("string")}

    def _info(self) -> Any:
        return evaluate.MetricInfo(description=self.__doc__, citation="", features=Features(self.inputs))

    def _compute(self, **inputs: Any) -> dict[str, float]:
        return {name: measure.value() for name, measure in self.measure(**inputs).items()}

    def check_installation(self) -> None:
        """Raise if something that the metric needs is missing, so that long work need not end in that error."""

    @abstractmethod
    def measure(self, *inputs: Any, **named: Any) -> dict[str, Measure]: ...
