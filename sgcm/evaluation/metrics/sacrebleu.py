"""sacreBLEU (Post 2018)."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sacrebleu import BLEU

from sgcm.evaluation.measures import Measure
from sgcm.evaluation.metrics.base import QuestionMetric


class SacreBleu(QuestionMetric):
    """Corpus BLEU-4 with sacreBLEU's defaults."""

    def measure(self, predictions: Sequence[str], references: Sequence[str]) -> dict[str, Measure]:
        bleu = BLEU()
        scores = [bleu.corpus_score([one], [[wanted]]) for one, wanted in zip(predictions, references, strict=True)]
        counts = np.array([[score.sys_len, score.ref_len, *score.counts, *score.totals] for score in scores])

        def of_totals(totals: Any) -> float:
            predicted, wanted, *rest = totals.tolist()
            return BLEU.compute_bleu(rest[:4], rest[4:], predicted, wanted, bleu.smooth_method).score / 100

        return {"sacrebleu": Measure("sacreBLEU, corpus, cased, 13a tokens", counts, of_totals)}
