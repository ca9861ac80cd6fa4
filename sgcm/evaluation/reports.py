"""A system's scores with their intervals, broken down, and set against another system's."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from datasets import Dataset

from sgcm.evaluation import metrics
from sgcm.evaluation.asking import Asked
from sgcm.evaluation.measures import Measure, interval

BREAKDOWNS = ("question_type", "explicitness")

Report = dict[str, Any]


def measure(asked: Asked, examples: Dataset, names: Sequence[str]) -> dict[str, Measure]:
    """A metric is left out where the system or the data has nothing for it: no salience, or no HCD questions."""
    texts, sections = (asked.questions, list(examples["question"])), list(examples["hcd_section"])
    special = {
        "salience": (asked.salience, asked.labels) if asked.salience else None,
        "hcd": (*texts, sections) if any(sections) else None,
    }
    measures = {}
    for name in names:
        if inputs := special.get(name, texts):
            measures.update(metrics.load(name).measure(*inputs))
    return measures


def report(measures: dict[str, Measure], examples: Dataset, baseline: dict[str, Measure] | None = None) -> Report:
    content: Report = {"questions": len(examples), "scores": {name: _entry(one) for name, one in measures.items()}}
    if baseline is not None:
        content["lead"] = {name: _entry(one, baseline[name]) for name, one in measures.items() if name in baseline}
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


def _entry(one: Measure, baseline: Measure | None = None) -> dict[str, Any]:
    bounds = interval(one, baseline)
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
    return "\n\n".join(map(_aligned, tables))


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
