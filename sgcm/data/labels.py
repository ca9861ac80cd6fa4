"""Salience labels (paper, 2.1): the sentences that match the statement made of question and answer."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from datasets import Dataset
from filelock import FileLock
from huggingface_hub import cached_assets_path
from tqdm.auto import tqdm
from transformers.hf_argparser import HfArg

from sgcm.data import qa2d, relevance
from sgcm.data.relevance import RELEVANCES, Relevance
from sgcm.processing import english_verbs

LABEL_RULES = ("paper", "always")


@dataclass
class LabelArguments:
    label_rule: str = HfArg(
        default="always",
        help="paper: above eta. always: the closest sentence too.",
        metadata={"choices": LABEL_RULES},
    )
    eta: float = HfArg(default=0.51, help="The relevance above which a sentence is salient.")
    relevance: str = HfArg(
        default="rouge",
        help="rouge: ROUGE-L F1. embedding: the cosine from a sentence embedder. pair: a learned pair scorer.",
        metadata={"choices": RELEVANCES},
    )
    relevance_model: str | None = HfArg(default=None, help="The embedder or pair scorer: a Hub id or a folder.")

    def __post_init__(self) -> None:
        if (self.relevance == "rouge") != (self.relevance_model is None):
            raise ValueError("Give relevance_model with the relevance `embedding` or `pair`, and not with `rouge`.")


def salience_labels(examples: Dataset, sentences: Sequence[list[str]], settings: LabelArguments) -> list[list[int]]:
    """Label each example's sentences."""
    passages = _cached_relevances(list(examples["question"]), list(examples["answer"]), sentences, settings)
    return [label(passage, settings.label_rule, settings.eta) for passage in passages]


def label(passage: Sequence[Relevance], rule: str, eta: float) -> list[int]:
    labels = [int(sentence.score > eta) for sentence in passage]
    if rule == "always":
        labels[max(range(len(passage)), key=lambda index: passage[index].closeness)] = 1
    return labels


def _cached_relevances(
    questions: list[str], answers: list[str], sentences: Sequence[list[str]], settings: LabelArguments
) -> list[list[Relevance]]:
    kind, model = settings.relevance, settings.relevance_model
    rules = [Path(str(module.__file__)).read_text(encoding="utf-8") for module in (relevance, qa2d, english_verbs)]
    # A model in a folder may be retrained under the same name.
    saved = sorted(path.stat().st_mtime_ns for path in Path(model).glob("*")) if model else []
    key = hashlib.sha256(json.dumps([rules, kind, model, saved, questions, answers, sentences]).encode()).hexdigest()
    path = cached_assets_path("sgcm", subfolder="labels") / f"{key}.json"
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            statements = list(tqdm(qa2d.statements(questions, answers), "Labelling", len(questions)))
            path.with_suffix(".part").write_text(json.dumps(relevance.relevances(statements, sentences, kind, model)))
            path.with_suffix(".part").replace(path)
        return [[Relevance(*sentence) for sentence in passage] for passage in json.loads(path.read_text())]
