"""The protocol of Du et al. (2017), in which lmqg reports its SQuAD scores."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from datasets import Value

from sgcm.evaluation.coco import bleu_counts, bleu_of_counts
from sgcm.evaluation.measures import Measure, mean_of
from sgcm.evaluation.metrics.base import QuestionMetric, lower_tokens
from sgcm.processing.overlap import best_rouge_l


class Grouped(QuestionMetric):
    """The first question about each source sentence, against all of that sentence's references."""

    inputs: ClassVar[dict[str, Any]] = {**QuestionMetric.inputs, "sentences": Value("string")}

    def measure(
        self, predictions: Sequence[str], references: Sequence[str], sentences: Sequence[str]
    ) -> dict[str, Measure]:
        first: dict[str, list[str]] = {}
        wanted = defaultdict(list)
        for prediction, reference, sentence in zip(predictions, references, sentences, strict=True):
            first.setdefault(sentence, lower_tokens(prediction))
            wanted[sentence].append(lower_tokens(reference))
        overlaps = (best_rouge_l(first[sentence], own) for sentence, own in wanted.items())
        counts = np.array([bleu_counts(first[sentence], own, 4) for sentence, own in wanted.items()])
        protocol = "lower-cased and tokenised, grouped by sentence"
        return {
            "grouped_rouge_l": mean_of(f"COCO ROUGE-L, {protocol}", overlaps, unit="sentence"),
            "grouped_bleu_4": Measure(f"COCO corpus BLEU-4, {protocol}", counts, bleu_of_counts, unit="sentence"),
        }
