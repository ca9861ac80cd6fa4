"""The ROUGE-L and BLEU-4 of the paper's Tables 3 and 4."""

from collections.abc import Sequence

import numpy as np

from sgcm.evaluation.coco import bleu_counts, bleu_of_counts
from sgcm.evaluation.measures import Measure, mean_of
from sgcm.evaluation.metrics.base import QuestionMetric, lower_tokens
from sgcm.processing.overlap import best_rouge_l


class CocoCorpus(QuestionMetric):
    """COCO's ROUGE-L and corpus BLEU-4, on lower-cased text with its punctuation split off."""

    def measure(self, predictions: Sequence[str], references: Sequence[str]) -> dict[str, Measure]:
        pairs = list(zip(map(lower_tokens, predictions), map(lower_tokens, references), strict=True))
        overlaps = (best_rouge_l(predicted, [wanted]) for predicted, wanted in pairs)
        counts = np.array([bleu_counts(predicted, [wanted], 4) for predicted, wanted in pairs])
        return {
            "uncased_rouge_l": mean_of("COCO ROUGE-L, lower-cased and tokenised", overlaps),
            "corpus_bleu_4": Measure("COCO corpus BLEU-4, lower-cased and tokenised", counts, bleu_of_counts),
        }
