"""What every format tells the teacher about an answer."""

import html
import re
from collections.abc import Iterable

from sgcm.processing.results import Evidence, Result
from sgcm.processing.sentences import squeeze
from sgcm.quiz.kinds import Item, as_item
from sgcm.quiz.layout import Question
from sgcm.readers.document import Document

DOUBT = "The text does not seem to support this answer."
DOUBT_TAG = "unsupported"


def as_read_out(document: Document, result: Result) -> Item:
    item = as_item(result).copy()
    item["evidence"] = [{**one, "text": document.wording(one["start"], one["end"])} for one in item["evidence"]]
    return item


def quotation(result: Result) -> str:
    return squeeze(" ".join(piece["text"] for piece in sorted(result["evidence"], key=lambda piece: piece["start"])))


def place_of(result: Result) -> str:
    """Of the best evidence, such as "4.2 From sea to sky, page 3"; or empty."""
    best: Evidence | dict[str, str] = result["evidence"][0] if result["evidence"] else {}
    numbers = (f"{unit} {best.get(unit)}" for unit in ("page", "slide") if unit in best)
    return ", ".join(filter(None, [squeeze(str(best.get("section", ""))), *numbers]))


def cited(result: Result) -> str:
    return f"{quotation(result)} ({place})" if (place := place_of(result)) else quotation(result)


def storable(text: str) -> str:
    """XML cannot hold these characters."""
    return re.sub("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", text)


def as_html(text: str) -> str:
    return html.escape(text, quote=False)


def feedback_html(group: Iterable[Question]) -> str:
    return "".join(
        f"<p><b>Answer:</b> {as_html(one.answer)}</p>"
        + f"<p><b>Check:</b> {DOUBT}</p>" * one.is_doubtful
        + f"<blockquote><p>{as_html(cited(one.item))}</p></blockquote>" * bool(one.item["evidence"])
        for one in group
    )


def name_of(group: list[Question]) -> str:
    """In a question bank, where names sort as text."""
    numbers = f"Questions {group[0].number:03}-{group[-1].number:03}" if group[1:] else f"Question {group[0].number:03}"
    return numbers + f" (check: {DOUBT_TAG})" * any(one.is_doubtful for one in group)
