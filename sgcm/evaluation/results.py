"""A results folder: one system's recipe, questions and scores on one split."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from sgcm.processing.sentences import squeeze
from sgcm.readers import read_table, read_text

PREDICTIONS_FILE = "predictions.txt"
SCORES_FILE = "scores.json"
RECIPE_FILE = "recipe.yaml"


def read_predictions(path: Path, count: int, described: str) -> list[str]:
    """A table's `question` column, or one question a line. An empty line is an empty question, unless it is spare."""
    if path.suffix.lower() in (".csv", ".tsv", ".jsonl"):
        lines = [squeeze(str(row.cells["question"] or "")) for row in read_table(path, ["question"])]
    else:
        lines = re.split(r"\r\n|\r|\n", re.sub(r"(\r\n|\r|\n)\Z", "", read_text(path)))
        if lines[0].lstrip().startswith(("{", "[")):
            raise ValueError(
                f"{path} looks like JSON. Write one object a line, each with a `question`, in a .jsonl file."
            )
    while len(lines) > count and not lines[-1].strip():
        lines.pop()
    if len(lines) != count:
        raise ValueError(
            f"{path} has {len(lines):,} questions, and {described} has {count:,}. "
            "Check the split. A text file needs one question a line, with no header."
        )
    return lines


def read_recipe(folder: Path) -> dict[str, Any] | None:
    return yaml.safe_load(read_text(folder / RECIPE_FILE)) if (folder / RECIPE_FILE).is_file() else None


def write_predictions(folder: Path, questions: Sequence[str], recipe: dict[str, Any] | None) -> None:
    """Comes before scoring, which may download a model and fail. Scores of other questions must not stay."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in (SCORES_FILE, RECIPE_FILE):
        (folder / name).unlink(missing_ok=True)
    (folder / PREDICTIONS_FILE).write_text("".join(f"{line}\n" for line in questions), encoding="utf-8")
    if recipe:
        (folder / RECIPE_FILE).write_text(yaml.safe_dump(recipe, sort_keys=False), encoding="utf-8")


def write_scores(folder: Path, report: dict[str, Any]) -> None:
    (folder / SCORES_FILE).write_text(json.dumps(report, indent=2) + "\n", encoding="utf-8")
