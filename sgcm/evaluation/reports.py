"""A system's scores with their intervals, broken down, and set against another system's."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from statistics import fmean
from typing import Any

from datasets import Dataset

from sgcm.evaluation import metrics
from sgcm.evaluation.asking import Asked
from sgcm.evaluation.measures import Measure, interval
from sgcm.modeling_pointer.pointer import DECISIONS
from sgcm.processing.sentences import split_sentences

BREAKDOWNS = ("question_type", "explicitness")

Report = dict[str, Any]


def _inputs(metric: str, asked: Asked, examples: Dataset) -> tuple[Any, ...] | None:
    """None where the system or the data has nothing for the metric: no salience, or no HCD questions."""
    if metric == "salience":
        return (asked.salience, asked.labels) if asked.salience else None
    texts, sections = (asked.questions, list(examples["question"])), list(examples["hcd_section"])
    if metric == "grouped":
        return (*texts, _source_sentences(examples))
    return texts if metric != "hcd" else (*texts, sections) if any(sections) else None


def _source_sentences(examples: Dataset) -> list[str]:
    """The sentence of each answer or, where its place is not known, the passage."""
    split, found = cache(split_sentences), []
    for context, start in zip(examples["context"], examples["answer_start"], strict=True):
        own = (context[begin:end] for begin, end in split(context) if start is not None and start < end)
        found.append(next(own, context))
    return found


def _measure(asked: Asked, examples: Dataset, names: Sequence[str]) -> dict[str, Measure]:
    measures = {}
    for name in names:
        if inputs := _inputs(name, asked, examples):
            measures.update(metrics.load(name).measure(*inputs))
    return measures


def report(asked: Asked, examples: Dataset, names: Sequence[str], other: Asked | None = None) -> Report:
    measures = _measure(asked, examples, names)
    if not measures:
        raise ValueError("Nothing to score: `salience` needs a checkpoint that has it, and `hcd` upstream FairytaleQA.")
    texts = [story or context for story, context in zip(examples["story"], examples["context"], strict=True)]
    sections = {section: text for section, text in zip(examples["hcd_section"], texts, strict=True) if section}
    texts_of = {"question": texts, "section": list(sections.values()), "corpus": []}
    if "grouped" in names:
        texts_of["sentence"] = list(dict(zip(_source_sentences(examples), texts, strict=True)).values())
    content: Report = {
        "questions": len(examples),
        "method": asked.method,
        "not_applicable": [name for name in names if not _inputs(name, asked, examples)],
        "scores": {name: _entry(one, texts_of[one.unit]) for name, one in measures.items()},
    }
    if decided := [words for words in asked.decisions or () if words]:
        shares = {kind: fmean(words.count(kind) / len(words) for words in decided) for kind in DECISIONS}
        content["decisions"] = {kind: round(100 * share, 2) for kind, share in shares.items()}
    if other is not None:
        baseline = _measure(other, examples, names)
        content["lead"] = {name: _entry(measures[name], texts_of[one.unit], one) for name, one in baseline.items()}
    by_question = {name: one for name, one in measures.items() if one.unit == "question"}
    for column in BREAKDOWNS:
        groups = defaultdict(list)
        for index, value in enumerate(examples[column]):
            groups[value or "none"].append(index)
        if len(groups) > 1 and by_question:
            content[f"by_{column}"] = {
                group: {
                    "questions": len(rows),
                    **{name: round(one.value(rows), 2) for name, one in by_question.items()},
                }
                for group, rows in sorted(groups.items())
            }
    return content


def _entry(one: Measure, texts: Sequence[str], baseline: Measure | None = None) -> dict[str, Any]:
    bounds = interval(one, texts, baseline)
    return {
        "protocol": one.protocol,
        "value": round(one.value() - (baseline.value() if baseline else 0), 2),
        "interval": bounds and [round(bound, 2) for bound in bounds],
    }


def readable(content: Report) -> str:
    tables = [_score_table(content["scores"], f"{content['questions']:,} questions", "")]
    if "lead" in content:
        tables.append(_score_table(content["lead"], "Lead over the other system (paired)", "+"))
    for column in BREAKDOWNS:
        if groups := content.get(f"by_{column}"):
            rows = [
                [group, *(f"{value:.2f}" if isinstance(value, float) else str(value) for value in scores.values())]
                for group, scores in groups.items()
            ]
            tables.append([[column, *next(iter(groups.values()))], *rows])
    notes = [f"Method: {content['method']}."]
    if shares := content.get("decisions"):
        notes.append(f"Mean share of a question: {', '.join(f'{kind} {one:.2f}%' for kind, one in shares.items())}.")
    if content["not_applicable"]:
        notes.append(f"Not applicable to this system or data: {', '.join(content['not_applicable'])}.")
    return "\n\n".join([*map(_aligned, tables), "\n".join(notes)])


def _score_table(entries: dict[str, Any], title: str, sign: str) -> list[list[str]]:
    return [
        [title, "score", "95% interval"],
        *(
            [
                f"{name}: {entry['protocol']}",
                f"{entry['value']:{sign}.2f}",
                " to ".join(f"{bound:{sign}.2f}" for bound in entry["interval"] or ()),
            ]
            for name, entry in entries.items()
        ),
    ]


def _aligned(rows: list[list[str]]) -> str:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join("  ".join([label.ljust(first), *map(str.rjust, cells, widths)]).rstrip() for label, *cells in rows)
