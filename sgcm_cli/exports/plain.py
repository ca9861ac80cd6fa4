"""Text, JSON Lines and CSV, written piece by piece so that memory stays flat; and the quiz file."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from typing import Any

from sgcm.processing.results import Result
from sgcm.quiz.layout import questions
from sgcm.quiz.quiz import Quiz
from sgcm.readers.cells import guarded
from sgcm_cli.exports import Setup
from sgcm_cli.exports.evidence import DOUBT, place_of, quotation
from sgcm_cli.printing import labelled

CSV_COLUMNS = (
    *("question", "answer", "question_type", "distractor_1", "distractor_2", "distractor_3", "evidence"),
    *("score", "support", "start", "end", "source", "row", "id"),
    *("check", "section", "page", "slide", "kind", "sentence"),
)


def readable(results: Iterable[Result], setup: Setup | None = None) -> Iterator[str]:
    for one in questions(results):
        item: Any = one.item
        lines = []
        if "source" in item:
            lines += [("Source:   ", f"{item['source']}" + f", row {item.get('row')}" * ("row" in item))]
        lines += [("Question: ", one.text), *((f"          {letter}) ", text) for letter, text in one.lettered)]
        lines += [("Answer:   ", one.answer)]
        lines += [("Check:    ", DOUBT)] * one.is_doubtful
        lines += [("Evidence: ", sentence["text"]) for sentence in item["evidence"]]
        lines += [("Place:    ", place)] if (place := place_of(item)) else []
        yield "\n" * (one.number > 1) + "".join(labelled(label, text) + "\n" for label, text in lines)


def json_lines(results: Iterable[Result], setup: Setup | None = None) -> Iterator[str]:
    return (json.dumps(result) + "\n" for result in results)


def csv_rows(results: Iterable[Result], setup: Setup | None = None) -> Iterator[str]:
    def line(cells: Iterable[Any]) -> str:
        text = io.StringIO()
        csv.writer(text, quoting=csv.QUOTE_ALL).writerow("" if cell is None else guarded(str(cell)) for cell in cells)
        return text.getvalue()

    yield "\ufeff" + line(CSV_COLUMNS)  # without the mark, Excel does not read UTF-8
    for one in questions(results):
        item = one.item
        wrong = item.get("distractors", ()) if one.kind == "choice" else ()
        cells: dict[str, Any] = {
            **(item["evidence"][0] if item["evidence"] else {}),
            **item,
            **{f"distractor_{number}": text for number, text in enumerate(wrong, start=1)},
            "evidence": quotation(item),
            "check": DOUBT if one.is_doubtful else None,
            "kind": one.kind,
            "sentence": one.text if one.kind == "blank" else None,
        }
        yield line(map(cells.get, CSV_COLUMNS))


def quiz_file(results: Iterable[Result], setup: Setup) -> Iterator[bytes]:
    if setup.document is None:
        raise ValueError("A quiz file holds the quiz of one document.")
    yield Quiz.of(setup.document, results, setup.title).to_json()
