"""Q-BLEU (Nema and Khapra 2018)."""

import re
from collections.abc import Sequence
from itertools import pairwise

from sgcm.evaluation.coco import bleu_counts, bleu_of_counts
from sgcm.evaluation.measures import Measure, mean_of
from sgcm.evaluation.metrics.base import QuestionMetric
from sgcm.processing.overlap import f_score

# Fitted by the metric's authors on SQuAD.
WEIGHTS = {"entity": 0.41, "content": 0.36, "question": 0.20, "stop": 0.03}
DELTA = 0.66

_QUESTION_WORDS = {"how", "what", "when", "where", "which", "who", "whom", "whose", "why"}
_STOP_WORDS = {
    *re.findall(
        r"\w+",
        """a an the this that these those all any both each few more most other own same some such no nor not
        i me my myself we our ours ourselves you your yours yourself yourselves he him his himself she her hers herself
        it its itself they them their theirs themselves am is are was were be been being have has had having
        do does did doing can will should don s t and as because but if or so than until while
        about above after against at before below between by down during for from in into of off on out over through
        to under up with again further here just now once only then there too very""",
    )
}


class QBleu(QuestionMetric):
    """A mix of BLEU and answerability: how well entities, content words, question words and stop words agree."""

    def measure(self, predictions: Sequence[str], references: Sequence[str], order: int = 3) -> dict[str, Measure]:
        scores = (_q_bleu(*pair, order) for pair in zip(predictions, references, strict=True))
        return {f"q_bleu_{order}": mean_of(f"Q-BLEU-{order}, SQuAD weights, mean over questions", scores)}


def _q_bleu(prediction: str, reference: str, order: int) -> float:
    (predicted, predicted_classes), (wanted, wanted_classes) = _words(prediction), _words(reference)
    if not predicted:
        return 0.0
    answerability = sum(
        weight * _agreement(predicted_classes[name], wanted_classes[name]) for name, weight in WEIGHTS.items()
    )
    return DELTA * answerability + (1 - DELTA) * bleu_of_counts(bleu_counts(predicted, [wanted], order))


def _words(question: str) -> tuple[list[str], dict[str, list[str]]]:
    """The lower-cased words, and those of each class. A word may be in two classes."""
    cased = re.findall(r"\w+(?:-\w+)*", question)
    words = [word.lower() for word in cased]
    classes: dict[str, list[str]] = {name: [] for name in WEIGHTS}
    for (previous, word), spelt in zip(pairwise(["", *words]), cased, strict=True):
        asks = word in _QUESTION_WORDS or previous in ("what", "which")
        entity = spelt[0].isupper() and not (asks and not previous)
        stop = word in _STOP_WORDS
        belongs = {"entity": entity, "question": asks, "stop": stop, "content": not (entity or asks or stop)}
        for name in filter(belongs.get, WEIGHTS):
            classes[name].append(word)
    return words, classes


def _agreement(predicted: list[str], wanted: list[str]) -> float:
    if not predicted and not wanted:
        return 1.0
    forth, back = (bleu_of_counts(bleu_counts(a, [b], 1)) for a, b in ((predicted, wanted), (wanted, predicted)))
    return f_score(forth, back, beta=1)
