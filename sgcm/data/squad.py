"""SQuAD (Rajpurkar et al. 2016) in its upstream JSON."""

from collections.abc import Iterator
from typing import Any

from sgcm.processing.question_types import FACTUAL

# The training split of Du et al. (2017), which leaves some articles out for testing.
TRAIN_URL = "https://raw.githubusercontent.com/xinyadu/nqg/7f8bb00af7881bb8d8eaedc61e38e4114ff43ac6/data/raw/train.json"


def read(content: dict[str, Any], source: str) -> Iterator[dict[str, Any]]:
    for paragraph in (paragraph for article in content["data"] for paragraph in article["paragraphs"]):
        for item in paragraph["qas"]:
            if item.get("is_impossible"):  # SQuAD 2.0: no answer to ask about
                continue
            answer: dict[str, Any] = next(iter(item["answers"]), {})
            yield {
                "context": paragraph["context"],
                "question": item["question"],
                "answer": answer.get("text"),
                "answer_start": answer.get("answer_start"),
                "question_type": FACTUAL,
                "place": f"{source}, question {item.get('id', item['question'])}",
            }
