"""The scores of the HCD scheme (Zhao et al. 2022), in the paper's Table 2."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, ClassVar

from datasets import Value
from rouge_score.rouge_scorer import RougeScorer

from sgcm.evaluation.measures import Measure, mean_of
from sgcm.evaluation.metrics.base import QuestionMetric


class Hcd(QuestionMetric):
    """Stemmed ROUGE-L of each section's joined questions, as means over sections. One with no section is left out."""

    inputs: ClassVar[dict[str, Any]] = {**QuestionMetric.inputs, "sections": Value("string")}

    def measure(
        self, predictions: Sequence[str], references: Sequence[str], sections: Sequence[str | None]
    ) -> dict[str, Measure]:
        groups = defaultdict(list)
        for prediction, reference, section in zip(predictions, references, sections, strict=True):
            if section:
                groups[section].append((reference, prediction))
        if not groups:
            raise ValueError("The HCD scores need questions of the HCD scheme, from upstream FairytaleQA.")
        scorer = RougeScorer(["rougeL"], use_stemmer=True)
        scores = [scorer.score(*map(" ".join, zip(*pairs, strict=True)))["rougeL"] for pairs in groups.values()]
        return {
            f"hcd_{name.lower()}": mean_of(f"HCD ROUGE-L {name}, stemmed, mean over sections", column, unit="section")
            for name, column in zip(("precision", "recall", "F1"), zip(*scores, strict=True), strict=True)
        }
