"""Finds what a sentence cites, as in "[12]" and "(Lo et al., 2020)", and tells it from `scores[0]` and "[1, 5]"."""

import re
from collections.abc import Iterable, Iterator

from sgcm.readers.blocks import Span
from sgcm.readers.marks import CODE, END_CODE

HABIT = 3  # from this many clear citations, a text's doubtful ones are citations too

_NUMBERS = r"\[[1-9]\d{0,2}(?: ?[,;–-] ?\d{1,3}){0,20}\]"
_REMARK = r"\[(?:(?:citation|clarification|page) needed|edit|(?:note|nb|n) \d{1,3})\]"
_NAME = r"(?:[a-z]{2,3} ){0,2}[^\W\da-z][\w'’-]{1,30}"
_YEAR = r"(?:1[5-9]|20)\d\d[a-z]?"
_YEARS = rf"{_YEAR}(?:, ?(?:{_YEAR}|[a-z]\b)){{0,9}}(?:[,:] (?:pp?\. )?\d[\d–-]*)?"
_WORK = rf"{_NAME}(?:,? (?:and |& )?{_NAME}){{0,5}}(?: et al\.)?,? {_YEARS}"
_CANDIDATE = re.compile(
    rf"{CODE}[^{CODE}{END_CODE}]*{END_CODE}"
    rf"| ?(?:(?P<remark>{_REMARK})|(?P<numbers>{_NUMBERS}(?:,? ?{_NUMBERS}){{0,20}})"
    rf"|(?P<works>\((?:(?:see|e\.g\.,?|cf\.) )?{_WORK}(?:; {_WORK}){{0,20}}\)))"
)
_NAMES_A_VALUE = re.compile(r"(?i)(?:[=∈+]|\s\*|\b(?:interval|range|list|array|vector|is|are|returns?|gives|be))\s*$")


class Citations:
    """For one document, whose habits settle the doubtful cases."""

    def __init__(self, texts: Iterable[str]) -> None:
        clear = [found.lastgroup for text in texts for found in _candidates(text) if _is_clear(found)]
        self._habits = {style for style in ("numbers", "works") if clear.count(style) >= HABIT}

    def spans(self, text: str) -> Iterator[Span]:
        """Each with the space before it."""
        for found in _candidates(text):
            if _is_clear(found) or (found.lastgroup in self._habits and not _is_value(found)):
                yield found.span()

    def removed(self, text: str) -> str:
        pieces, done = [], 0
        for start, end in self.spans(text):
            pieces.append(text[done:start])
            done = end
        return "".join([*pieces, text[done:]])


def _candidates(text: str) -> Iterator[re.Match[str]]:
    return (found for found in _CANDIDATE.finditer(text) if found.lastgroup and not _opens_line(found))


def _opens_line(found: re.Match[str]) -> bool:
    return found.lastgroup == "numbers" and found.string[max(found.start() - 1, 0) : found.start()] in ("", "\n", "\r")


def _before(found: re.Match[str]) -> str:
    return found.string[max(found.start() - 12, 0) : found.start()]


def _is_value(found: re.Match[str]) -> bool:
    if found.lastgroup != "numbers":
        return False
    is_index = found[0][0] != " " and re.search(r"(?:\b[^\W\d]|_\w*|\])$", _before(found))
    return bool(is_index or _NAMES_A_VALUE.search(_before(found)))


def _is_clear(found: re.Match[str]) -> bool:
    if found.lastgroup == "works":
        return " et al." in found[0] or " & " in found[0]
    if found.lastgroup == "remark" or re.search(r"""[.!?"”]$""", _before(found)):
        return True
    is_attached = found[0][0] != " "
    if is_attached:
        return _before(found).endswith((",", ";", ":"))
    is_one_number = found["numbers"][1:-1].isdecimal()
    return is_one_number and found.string[found.end() : found.end() + 1] in ".,;" and not _is_value(found)
