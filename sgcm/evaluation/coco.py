"""COCO's ROUGE-L and BLEU, on text split at spaces."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import or_
from statistics import fmean

from sgcm.processing.overlap import rouge_l

METRIC_NAMES = {
    "rouge_l": "COCO ROUGE-L, cased, mean over questions",
    "bleu_4": "COCO BLEU-4, cased, mean over questions",
}


def bleu_counts(predicted: Sequence[str], references: Sequence[Sequence[str]], order: int) -> list[int]:
    """Both lengths, then matches and guesses for each n-gram size. Summed over questions, they give corpus BLEU."""
    closest = min(map(len, references), key=lambda length: (abs(length - len(predicted)), length))
    counts = [len(predicted), closest]
    for size in range(1, order + 1):
        guesses, *wanted = (
            Counter(zip(*(words[at:] for at in range(size)), strict=False)) for words in (predicted, *references)
        )
        targets = reduce(or_, wanted)
        counts += [(guesses & targets).total(), guesses.total()]
    return counts


def bleu_of_counts(counts: Sequence[float]) -> float:
    predicted, wanted, *rest = counts
    # The small constants are COCO's smoothing.
    precisions = [(matches + 1e-15) / (guesses + 1e-9) for matches, guesses in zip(rest[::2], rest[1::2], strict=True)]
    return math.prod(precisions) ** (1 / len(precisions)) * math.exp(min(0.0, 1 - wanted / max(predicted, 1e-9)))


def bleu_4(prediction: str, reference: str) -> float:
    return bleu_of_counts(bleu_counts(prediction.split(), [reference.split()], 4))


def coco_scores(predictions: Sequence[str], references: Sequence[str]) -> dict[str, float]:
    """The SGCM paper's two main scores, from 0 to 100."""
    pairs = list(zip(predictions, references, strict=True))
    return {score.__name__: 100 * fmean(score(*pair) for pair in pairs) for score in (rouge_l, bleu_4)}
