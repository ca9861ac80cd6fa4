"""The judge's training cases: labelled candidates, and our items with faults built into some."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch

from sgcm.processing.inputs import IGNORED
from sgcm.processing.words import content
from sgcm.quiz.cases import READ_TOGETHER, bearing_on, case_at, encode
from sgcm.quiz.judge import OPTION_LABELS, PAIR_TESTS
from sgcm.quiz.outline import Outline

Labelled = dict[str, Any]


def constructed(items: Sequence[Labelled], count: int, draw: random.Random) -> Iterator[Labelled]:
    """An item as it is; with a wrong option as its key; or with an option that is foreign, or part of its answer."""
    for item in draw.sample(items, min(count, len(items))):
        pair = {name: item[name] for name in ("source", "at", "question", "answer")}
        options, labels, fault = list(item["distractors"]), ["good"] * 3, draw.random()
        if fault < 0.3:  # the true answer is then an option that the text makes right
            wrong = {"answer": options[0], "options": [item["answer"], *options[1:]]}
            yield {**pair, **wrong, "right": 0, "option_labels": ["also right", None, None], "fair": 0}
            continue
        shorter = item["answer"].partition(" ")[2]
        if fault < 0.45:
            options[0], labels[0] = draw.choice(items)["answer"], "bad"
        elif fault < 0.55 and content(shorter) == content(item["answer"]):
            options[0], labels[0] = shorter, "also right"
        verdicts = {**dict.fromkeys(PAIR_TESTS, 1), "fair": int(labels[0] == "good")}
        yield {**pair, **verdicts, "options": options, "option_labels": labels}


class JudgeFeatures(torch.utils.data.Dataset):
    """The key `(epoch, index)` shuffles a case's options anew."""

    def __init__(self, rows: Sequence[Labelled], outline: Callable[[str], Outline], tokenizer: Any, seed: int) -> None:
        self.rows, self.outline, self.tokenizer, self.seed = rows, outline, tokenizer, seed

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, key: tuple[int, int]) -> dict[str, Any]:
        row = self.rows[key[1]]
        labelled = list(zip(row.get("options", ()), row.get("option_labels", ()), strict=True))
        random.Random(f"{self.seed} {key}").shuffle(labelled)
        outline, options = self.outline(row["source"]), [option for option, _ in labelled]
        at = outline.index_at(row["at"])
        others = bearing_on(outline, at, row["question"], options)[:READ_TOGETHER]
        [case] = encode(self.tokenizer, [case_at(outline, at, row["question"], row["answer"], options, others)])
        return {
            "cases": case,
            # The later tests mean little of a pair that is wrong.
            "pair_labels": [
                row.get(test, IGNORED) if row["right"] or test == "right" else IGNORED for test in PAIR_TESTS
            ],
            "option_labels": [OPTION_LABELS.index(label) if label else IGNORED for _, label in labelled],
            "set_labels": row.get("fair", IGNORED),
        }

    def collate(self, rows: Sequence[dict[str, Any]]) -> dict[str, Any]:
        return {
            "cases": [row["cases"] for row in rows],
            "pair_labels": torch.tensor([row["pair_labels"] for row in rows]),
            "option_labels": torch.tensor([label for row in rows for label in row["option_labels"]], dtype=torch.long),
            "set_labels": torch.tensor([row["set_labels"] for row in rows]),
        }
