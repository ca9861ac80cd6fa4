"""How closely each sentence of a passage matches a statement (paper, 2.1 and 3.5)."""

import re
from collections.abc import Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

import torch
from rouge_score.rouge_scorer import RougeScorer

from sgcm.extras import import_extra
from sgcm.processing.overlap import f_score
from sgcm.processing.words import porter_stem

RELEVANCES = ("rouge", "embedding", "pair")


class Relevance(NamedTuple):
    score: float  # held against eta
    closeness: float  # chooses the best sentence


class _StemmedWords:
    """rouge_score's tokenizer for any alphabet."""

    def tokenize(self, text: str) -> list[str]:
        return [porter_stem(word) if len(word) > 3 else word for word in re.findall(r"[^\W_]+", text.lower())]


def relevances(
    statements: Sequence[str], passages: Sequence[list[str]], kind: str, model: str | None
) -> list[list[Relevance]]:
    pairs = [(statement, text) for statement, texts in zip(statements, passages, strict=True) for text in texts]
    if kind == "rouge":
        scorer = RougeScorer(["rougeL"], tokenizer=_StemmedWords())
        overlaps = (scorer.score(*pair)["rougeL"] for pair in pairs)
        # Recall counts double for closeness: F1 prefers any short sentence to the long one that holds the statement.
        found = (Relevance(one.fmeasure, f_score(one.precision, one.recall, beta=2)) for one in overlaps)
    else:
        library = import_extra("sentence_transformers", "papers")
        scores = (_cosines if kind == "embedding" else _pair_scores)(library, model, pairs)
        found = (Relevance(score, score) for score in scores)
    return [list(islice(found, len(texts))) for texts in passages]


def _cosines(library: Any, model: str | None, pairs: list[tuple[str, str]]) -> list[float]:
    texts = list(dict.fromkeys(chain.from_iterable(pairs)))
    encoded = library.SentenceTransformer(model).encode(texts, normalize_embeddings=True, show_progress_bar=True)
    vectors = dict(zip(texts, encoded, strict=True))
    return [float(vectors[statement] @ vectors[text]) for statement, text in pairs]


def _pair_scores(library: Any, model: str | None, pairs: list[tuple[str, str]]) -> list[float]:
    """The model's raw output, as BLEURT's is read."""
    scores = library.CrossEncoder(model).predict(pairs, activation_fn=torch.nn.Identity(), show_progress_bar=True)
    if scores.ndim != 1:
        raise ValueError(f"{model} gives {scores.shape[1]} scores for a pair, and relevance needs one.")
    return scores.tolist()
