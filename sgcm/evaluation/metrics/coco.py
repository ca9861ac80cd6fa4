"""The scores of the paper's Tables 1 and 5."""

from collections.abc import Sequence

from sgcm.evaluation.coco import METRIC_NAMES, bleu_4
from sgcm.evaluation.measures import Measure, mean_of
from sgcm.evaluation.metrics.base import QuestionMetric
from sgcm.processing.overlap import rouge_l


class Coco(QuestionMetric):
    """COCO's ROUGE-L and BLEU-4, on cased text split at spaces, as means over questions."""

    def measure(self, predictions: Sequence[str], references: Sequence[str]) -> dict[str, Measure]:
        pairs = list(zip(predictions, references, strict=True))
        return {
            score.__name__: mean_of(METRIC_NAMES[score.__name__], (score(*pair) for pair in pairs))
            for score in (rouge_l, bleu_4)
        }
