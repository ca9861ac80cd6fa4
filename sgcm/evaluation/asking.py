"""Gets a checkpoint's questions for examples. It sees no question and, unless asked for, no salience label."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from datasets import Dataset

from sgcm.asking.pointer import PointerAsker
from sgcm.data.labels import LabelArguments, salience_labels
from sgcm.evaluation.arguments import ScoringArguments
from sgcm.processing.question_types import STANDARD_TYPES
from sgcm.processing.requests import to_request
from sgcm.runtime import generation


@dataclass(frozen=True)
class Asked:
    questions: list[str]
    method: str = "read from a file"
    salience: list[list[float]] | None = None  # of the sentences that the model read
    labels: list[list[int]] | None = None
    decisions: list[list[str]] | None = None  # how a pointer-generator came by each word


def pipeline_inputs(examples: Iterable[Mapping[str, Any]], trained_types: Collection[str]) -> list[dict[str, Any]]:
    known = {*STANDARD_TYPES, *trained_types} if trained_types else set()
    return [
        {
            **{name: example[name] for name in ("context", "answer", "answer_start")},
            "question_type": example["question_type"] if example["question_type"] in known else None,
        }
        for example in examples
    ]


def predict(ask: Any, examples: Iterable[Mapping[str, Any]], **options: Any) -> list[str]:
    """The questions that a user of the pipeline would get."""
    return [result["question"] for result in _best_results(ask, examples, **options)]


def _best_results(ask: Any, examples: Iterable[Mapping[str, Any]], **options: Any) -> list[dict[str, Any]]:
    answers = ask(pipeline_inputs(examples, ask.model.config.question_types), **options)
    return [results[0] if results else {"question": "", "tokens": []} for results in answers]


def ask_about(ask: Any, examples: Dataset, scoring: ScoringArguments, labelling: LabelArguments) -> Asked:
    config, precision = ask.model.config, scoring.precision
    if scoring.untyped:
        examples = examples.remove_columns("question_type").add_column("question_type", [""] * len(examples))
    options = {name: getattr(scoring, name) for name in ("precision", "num_beams", "consensus", "voters")}
    if isinstance(ask.asker, PointerAsker):  # without the check, it is a plain search too
        results = _best_results(ask, examples, **options, check=False)
        decisions = [[token["decision"] for token in result["tokens"]] for result in results]
        return Asked([result["question"] for result in results], scoring.method, decisions=decisions)
    judges_salience = "salience" in scoring.metrics and config.use_salience
    sources, labels = [], None
    if scoring.plain_search or judges_salience:
        types = config.question_types
        readings = ask.asker.search.read(
            [to_request(row, {}, types) for row in pipeline_inputs(examples, types)], precision
        )
        if faults := [reading for reading in readings if isinstance(reading, Exception)]:
            raise faults[0]
        sources = [reading.input for reading in readings]
        if judges_salience or scoring.gold_salience:
            labels = salience_labels(examples, [reading.passage.sentence_texts for reading in readings], labelling)
        if labels and scoring.gold_salience:
            sources = [replace(source, salience_labels=own) for source, own in zip(sources, labels, strict=True)]

    if scoring.plain_search:
        beams: dict[str, Any] = {"num_beams": scoring.num_beams} if scoring.num_beams else {}
        found = generation.search(ask.model, sources, precision, ask.options.batch_size, **beams)
        questions = ask.asker.processor.questions(one.beams[0].tokens for one in found)
        salience = [one.salience for one in found]
    else:
        questions = predict(ask, examples, **options)
        salience = generation.salience(ask.model, sources, precision) if sources else []
    method = scoring.method
    if labels:
        method += f"; labels by the rule `{labelling.label_rule}`, {labelling.relevance} above {labelling.eta}"
    return Asked(questions, method, salience, labels) if judges_salience else Asked(questions, method)
