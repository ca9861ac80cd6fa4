"""How well the classifier finds the salient sentences."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from datasets import List, Value

from sgcm.evaluation.measures import Measure, ratio
from sgcm.evaluation.metrics.base import QuestionMetric


class Salience(QuestionMetric):
    """Precision and recall over all sentences. Each passage is a list of probabilities or of labels."""

    inputs: ClassVar[dict[str, Any]] = {"predictions": List(Value("float32")), "references": List(Value("int8"))}

    def measure(
        self, predictions: Sequence[Sequence[float]], references: Sequence[Sequence[int]]
    ) -> dict[str, Measure]:
        counts = []
        for probabilities, labels in zip(predictions, references, strict=True):
            chosen = [label for probability, label in zip(probabilities, labels, strict=True) if probability > 0.5]
            counts.append((sum(chosen), len(chosen), sum(labels)))
        return {
            f"salience_{name}": Measure(
                f"Salience {name}, over sentences, against rule-made labels", np.array(counts)[:, [0, total]], ratio
            )
            for name, total in (("precision", 1), ("recall", 2))
        }
