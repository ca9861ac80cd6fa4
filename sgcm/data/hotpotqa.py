"""HotpotQA (Yang et al. 2018), in its upstream JSON or as the Hub's `hotpotqa/hotpot_qa`."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from sgcm.processing.sentences import squeeze

CONTEXTS = ("supporting_facts", "full_documents")


def read(items: Iterable[Mapping[str, Any]], source: str, context: str) -> Iterator[dict[str, Any]]:
    """The passage keeps the order of the item's paragraphs. The order of the facts would give away the reasoning."""
    for number, item in enumerate(items, start=1):
        facts = set(_pairs(item["supporting_facts"], "sent_id"))
        titles = {title for title, _ in facts}
        sentences = [
            sentence
            for title, paragraph in _pairs(item["context"], "sentences")
            for index, sentence in enumerate(paragraph)
            if ((title, index) in facts if context == "supporting_facts" else title in titles)
        ]
        yield {
            "context": squeeze(" ".join(sentences)),
            "question": item["question"],
            "answer": item["answer"],
            "question_type": "factual",
            "place": f"{source}, item {number}",
        }


def _pairs(field: Any, second: str) -> Iterator[tuple[str, Any]]:
    """Upstream has a list of pairs, and the Hub a pair of lists."""
    return zip(field["title"], field[second], strict=True) if isinstance(field, Mapping) else map(tuple, field)
