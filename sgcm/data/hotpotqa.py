"""HotpotQA (Yang et al. 2018), in its upstream form or as the Hub's `hotpotqa/hotpot_qa`."""

from collections.abc import Iterator, Mapping
from typing import Any

from sgcm.processing.sentences import squeeze

CONTEXTS = ("supporting_facts", "full_documents")


def passage(paragraphs: Any, supporting_facts: Any, setting: str) -> str:
    """It keeps the order of the paragraphs. The order of the facts would give away the reasoning."""
    facts = set(_pairs(supporting_facts, "sent_id"))
    titles = {title for title, _ in facts}
    sentences = [
        sentence
        for title, paragraph in _pairs(paragraphs, "sentences")
        for index, sentence in enumerate(paragraph)
        if ((title, index) in facts if setting == "supporting_facts" else title in titles)
    ]
    return squeeze(" ".join(sentences))


def _pairs(field: Any, second: str) -> Iterator[tuple[str, Any]]:
    """Upstream has a list of pairs, and the Hub a pair of lists."""
    return zip(field["title"], field[second], strict=True) if isinstance(field, Mapping) else map(tuple, field)
