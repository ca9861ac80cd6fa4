"""What the page is told of a quiz, its text, and German questions. Offsets count characters, as Python's do."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from sgcm.quiz.kinds import FEWEST_MATCHES
from sgcm.quiz.layout import Question, options_of, questions
from sgcm.quiz.quiz import Quiz, needs_check
from sgcm.readers.document import Document
from sgcm_cli.exports.evidence import place_of

_LACKING = {
    "choice": "It has no wrong options yet, so it counts as an open question.",
    "matching": f"Matching needs {FEWEST_MATCHES} such questions in a row, with different answers. "
    "Until then, this counts as an open question.",
}


def quiz_view(quiz: Quiz) -> dict[str, Any]:
    return {
        "title": quiz.title,
        "items": [_card(quiz.document, question) for question in questions(quiz.items)],
        "dropped": [
            {"id": one.item["item_id"], "question": one.item["question"], "answer": one.item["answer"]}
            for one in reversed(quiz.dropped)
        ],
    }


def _card(document: Document, question: Question) -> dict[str, Any]:
    item = question.item
    return {
        "id": item["item_id"],
        "kind": item["kind"],
        "question": item["question"],
        "answer": item["answer"],
        "sentence": item.get("sentence", ""),
        "distractors": item.get("distractors", []),
        "answerAt": options_of(item).index(item["answer"]),
        "matchLetter": question.letter * (question.kind == "matching"),
        "lacks": _LACKING.get(item["kind"]) if question.kind != item["kind"] else None,
        "isDoubtful": question.is_doubtful,
        "needsCheck": needs_check(item),
        "answerSpan": None if item["start"] is None else [item["start"], item["end"]],
        "evidence": [
            _stretch(document, *span) for span in sorted((one["start"], one["end"]) for one in item["evidence"])
        ],
        "place": place_of(item),
    }


def text_view(document: Document) -> list[dict[str, Any]]:
    blocks = [
        {"kind": block.kind, "mark": block.mark, **_stretch(document, block.start, block.end)}
        for block in document.blocks
    ]
    return blocks or [{"kind": "paragraph", "mark": "", **_stretch(document, 0, len(document.text))}]


def _stretch(document: Document, start: int, end: int) -> dict[str, Any]:
    spans = [
        (name, *span)
        for name, own in (("term", document.terms), ("aside", document.asides))
        for span in own[bisect_left(own, (start,)) : bisect_left(own, (end,))]
    ]
    return {"start": start, "end": end, "text": document.text[start:end], "spans": spans}


def german_view(results: Sequence[Any]) -> list[dict[str, Any]]:
    return [
        {
            "sentence": sentence["text"],
            "questions": [{"text": one["question"], "words": one["tokens"], "answer": one["answer"]} for one in own],
        }
        for sentence, own in groupby(results, key=lambda result: result["evidence"][0])
    ]
