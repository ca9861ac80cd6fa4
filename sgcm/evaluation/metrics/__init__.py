"""The metrics, as `evaluate` modules. Each loads from this folder, with no network."""

import importlib
from pathlib import Path
from typing import Any

_CLASSES = {
    "coco": "Coco",
    "q_bleu": "QBleu",
    "sacrebleu": "SacreBleu",
    "bertscore": "BertScore",
    "hcd": "Hcd",
    "coco_corpus": "CocoCorpus",
    "grouped": "Grouped",
    "meteor": "Meteor",
    "salience": "Salience",
}
NAMES = tuple(_CLASSES)


def path(name: str) -> str:
    """What to pass to `evaluate.load`."""
    if name not in _CLASSES:
        raise ValueError(f"Unknown metric {name!r}. Choose from: {', '.join(NAMES)}.")
    return str(Path(__file__).with_name(f"{name}.py"))


def load(name: str) -> Any:
    """The same module as `evaluate.load(path(name))`, without copying its script."""
    return getattr(importlib.import_module(f"{__name__}.{Path(path(name)).stem}"), _CLASSES[name])()
