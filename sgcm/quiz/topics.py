"""The sentences that a quiz is to keep to: those that the caller quotes, or that are on a topic in their own words."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

import torch
from transformers import AutoModel, AutoTokenizer

from sgcm.downloads import load_pinned
from sgcm.processing.answers import find_answer
from sgcm.processing.overlap import overlap_scores
from sgcm.quiz.outline import Outline

EMBEDDER, EMBEDDER_COMMIT = "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
TOPIC_WORDS = 2  # so few words name a topic, even if the text has them
PASSAGE_SENTENCES = 3
FINALISTS = 200  # passages: of a longer text, those that share most words with the topic
ON_TOPIC = 0.25  # the least cosine
NEARLY_AS_CLOSE = 0.75  # as the closest passage
BATCH_SIZE = 16


class Embedder:
    def __init__(self, device: torch.device, **hub: Any) -> None:
        self.model = load_pinned(AutoModel, EMBEDDER, EMBEDDER_COMMIT, **hub).to(device)
        self.tokenizer = load_pinned(AutoTokenizer, EMBEDDER, EMBEDDER_COMMIT, **hub)

    @torch.inference_mode()
    def __call__(self, texts: Sequence[str]) -> torch.Tensor:
        rows = []
        for start in range(0, len(texts), BATCH_SIZE):
            batch = self.tokenizer(
                texts[start : start + BATCH_SIZE], padding=True, truncation=True, return_tensors="pt"
            )
            batch = batch.to(self.model.device)
            rows.append((self.model(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(1))
        return torch.nn.functional.normalize(torch.cat(rows))


def lines_about(outline: Outline, wishes: Sequence[str], embedder: Callable[[], Embedder]) -> list[int]:
    if not wishes or not outline.statements:
        return outline.statements
    lines = set[int]()
    for wish in wishes:
        quoted = {
            at
            for start, end in find_answer(outline.document.text, wish)
            for at in range(outline.index_at(start), outline.index_at(end - 1) + 1)
            if outline.lines[at].start < end and start < outline.lines[at].end
        }
        is_quotation = quoted and len(wish.split()) > TOPIC_WORDS
        on_topic = set() if is_quotation else _on_topic(outline, wish, embedder())
        if not (quoted or on_topic):
            raise ValueError(f"The text says nothing about {wish!r}. Quote it, or name a topic that it covers.")
        lines |= quoted | on_topic
    return sorted(lines)


def _on_topic(outline: Outline, topic: str, embed: Embedder) -> set[int]:
    blocks = (list(own) for _, own in groupby(outline.statements, lambda at: outline.lines[at].block))
    passages = [own[at : at + PASSAGE_SENTENCES] for own in blocks for at in range(0, len(own), PASSAGE_SENTENCES)]
    texts = [f"{outline.heading(own[0])} {outline.joined(own)}" for own in passages]
    overlap = overlap_scores(texts, topic)
    finalists = sorted(range(len(texts)), key=lambda at: -overlap[at])[:FINALISTS]
    vectors = embed([topic, *(texts[at] for at in finalists)])
    cosines = (vectors[1:] @ vectors[0]).tolist()
    least = max(ON_TOPIC, NEARLY_AS_CLOSE * max(cosines))
    return {line for at, cosine in zip(finalists, cosines, strict=True) if cosine >= least for line in passages[at]}
