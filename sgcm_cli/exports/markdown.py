"""A worksheet and its key in Markdown."""

import re
from collections.abc import Iterable, Iterator

from sgcm.processing.results import Result
from sgcm_cli.exports import Setup
from sgcm_cli.exports.evidence import DOUBT, cited
from sgcm_cli.exports.sheets import KEY, MATCH, Sheet, keyed_answer, lines_to_write_on, sheets

LINE = "\\_" * 40


def worksheet(results: Iterable[Result], setup: Setup) -> Iterator[str]:
    for at, sheet in enumerate(sheets(results, setup)):
        yield "\n" * bool(at) + _heading(sheet) + f"\nName: {LINE}\n"
        for group in sheet.groups:
            options = [f"{letter}) {_escaped(text)}" for letter, text in group[0].lettered]
            if group[0].kind == "matching":
                yield "".join(f"\n{paragraph}\n" for paragraph in (MATCH, *options))
                options = []
            for one in group:
                yield _numbered(one.number, _escaped(one.text), *options, *[LINE] * lines_to_write_on(one))


def answer_key(results: Iterable[Result], setup: Setup) -> Iterator[str]:
    for at, sheet in enumerate(sheets(results, setup)):
        yield "\n" * bool(at) + _heading(sheet, KEY)
        for one in (one for group in sheet.groups for one in group):
            doubt = [f"**Check:** {DOUBT}"] * one.is_doubtful
            evidence = [f"> {_escaped(cited(one.item))}"] * bool(one.item["evidence"])
            yield _numbered(one.number, _escaped(keyed_answer(one)), *doubt, *evidence)


def _heading(sheet: Sheet, *more: str) -> str:
    return f"# {' · '.join(filter(None, (_escaped(sheet.title), *more, sheet.version)))}\n"


def _escaped(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<>&#|~$]|^[-+=]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", text)


def _numbered(number: int, first: str, *others: str) -> str:
    mark = f"{number}. "
    return f"\n{mark}{first}\n" + "".join(f"\n{' ' * len(mark)}{paragraph}\n" for paragraph in others)
