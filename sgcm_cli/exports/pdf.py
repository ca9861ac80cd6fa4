"""A worksheet and its key as PDF. Users' text reaches the Typst template as data, so it is never read as markup."""

import json
import re
import warnings
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import typst

from sgcm.processing.results import Result
from sgcm.processing.sentences import squeeze
from sgcm.quiz.layout import Question
from sgcm_cli.exports import PAPER_MILLIMETRES, Setup
from sgcm_cli.exports.evidence import DOUBT, cited, storable
from sgcm_cli.exports.sheets import KEY, MATCH, keyed_answer, lines_to_write_on, printed_sheets, printed_text

TEMPLATE = Path(__file__).with_name("worksheet.typ")


def worksheet(results: Iterable[Result], setup: Setup) -> Iterator[bytes]:
    yield _typeset(results, setup, is_key=False)


def answer_key(results: Iterable[Result], setup: Setup) -> Iterator[bytes]:
    yield _typeset(results, setup, is_key=True)


def _shown(text: str) -> str:
    return storable(squeeze(text))


def _fields(question: Question, is_key: bool) -> dict[str, Any]:
    own: dict[str, Any] = {"number": question.number, "kind": question.kind}
    if is_key:
        texts = {"text": question.text, "answer": keyed_answer(question), "evidence": cited(question.item)}
        return own | {name: _shown(text) for name, text in texts.items()} | {"doubt": DOUBT * question.is_doubtful}
    options = [(letter, _shown(text)) for letter, text in question.lettered]
    return own | {"text": _shown(printed_text(question)), "options": options, "lines": lines_to_write_on(question)}


def _typeset(results: Iterable[Result], setup: Setup, is_key: bool) -> bytes:
    data = {
        "title": _shown(setup.title),
        "key": KEY * is_key,
        "match": MATCH,
        "paper": PAPER_MILLIMETRES[setup.paper],
        "sheets": [
            {"version": sheet.version, "groups": [[_fields(one, is_key) for one in group] for group in sheet.groups]}
            for sheet in printed_sheets(results, setup)
        ],
    }
    typeset: Any = partial(typst.compile, str(TEMPLATE), sys_inputs={"quiz": json.dumps(data)})
    try:  # only for PDF/A does Typst tell of a character that no font has
        return typeset(pdf_standards=["a-2b"])
    except typst.TypstError as error:
        if missing := re.search(r'the text `"(.+?)"` could not be displayed', str(error)):
            cure = "so the PDF shows a box for it and perhaps for others. A Word file keeps every character."
            warnings.warn(f"No font on this computer has “{missing[1]}”, {cure}", stacklevel=1)
    return typeset()
