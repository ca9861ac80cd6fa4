"""Word overlap between a query and sentences: a cheap sign of relevance that needs no model."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from rapidfuzz.distance import LCSseq

COMPARED_LETTERS = 5
ROUGE_BETA = 1.2


def _beginnings(text: str) -> set[str]:
    """These match a word's forms in any language. The English stems of `words.py` would move the evidence scores."""
    return {word[:COMPARED_LETTERS] for word in re.findall(r"\w+", text.casefold())}


def overlap_scores(sentences: Sequence[str], query: str) -> list[float]:
    """For each sentence, the share of the query's words that it holds, with rare words counting most."""
    wanted = _beginnings(query)
    shared = [wanted & _beginnings(sentence) for sentence in sentences]
    counts = Counter(word for words in shared for word in words)
    weights = {word: math.log(1 + len(sentences) / max(counts[word], 1)) for word in wanted}
    total = math.fsum(weights.values()) or 1.0
    return [math.fsum(weights[word] for word in words) / total for words in shared]


def closest_sentence(sentences: Sequence[str], query: str) -> int:
    scores = overlap_scores(sentences, query)
    return scores.index(max(scores))


def f_score(precision: float, recall: float, beta: float) -> float:
    return (1 + beta**2) * precision * recall / (beta**2 * precision + recall) if precision else 0.0


def rouge_l(prediction: str, reference: str) -> float:
    """COCO's ROUGE-L, on text split at spaces."""
    return best_rouge_l(prediction.split(), [reference.split()])


def best_rouge_l(predicted: Sequence[str], references: Sequence[Sequence[str]]) -> float:
    """With several references, COCO takes the best precision and the best recall."""
    numbers: dict[str, int] = {}
    own, *wanted = ([numbers.setdefault(word, len(numbers)) for word in words] for words in (predicted, *references))
    shared = [(count, len(one)) for one in wanted if (count := LCSseq.similarity(own, one))]
    if not shared:
        return 0.0
    return f_score(max(shared)[0] / len(own), max(count / length for count, length in shared), ROUGE_BETA)
