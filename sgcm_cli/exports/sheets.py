"""What stands on a worksheet and on its key, whichever format draws them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from string import ascii_uppercase

from sgcm.processing.results import Result
from sgcm.quiz.kinds import GAP, GAPS
from sgcm.quiz.layout import Question, groups
from sgcm_cli.exports import Setup

MATCH = "Write the letter of the answer that fits."
KEY = "Answer key"
WORDS_IN_A_LINE = 8  # of handwriting
SHORT_ANSWER_WORDS = 3
MOST_LINES = 6
MOST_PRINTED = 5000  # questions, over all versions: a page format is laid out in memory


@dataclass(frozen=True)
class Sheet:
    title: str
    version: str  # such as "Version B", or empty
    groups: Iterable[list[Question]]


def sheets(results: Iterable[Result], setup: Setup) -> Iterator[Sheet]:
    """The first version has the quiz's own order."""
    results = list(results) if setup.versions > 1 else results
    for version in range(setup.versions):
        yield Sheet(setup.title, f"Version {ascii_uppercase[version]}" * (setup.versions > 1), groups(results, version))


def printed_sheets(results: Iterable[Result], setup: Setup) -> Iterator[Sheet]:
    results = list(results)
    if len(results) * setup.versions > MOST_PRINTED:
        raise ValueError(f"A PDF or Word worksheet holds up to {MOST_PRINTED:,} questions. Choose another format.")
    return sheets(results, setup)


def lines_to_write_on(question: Question) -> int:
    if question.kind != "open":
        return 0
    words = len(question.answer.split())
    return 1 if words <= SHORT_ANSWER_WORDS else min(2 + words // WORDS_IN_A_LINE, MOST_LINES)


def printed_text(question: Question) -> str:
    """A gap is wide enough to write in, and as wide for any answer of as many words."""
    if question.kind != "blank":
        return question.text
    return GAPS.sub(GAP * min(2 + len(question.answer.split()), 6), question.text)


def keyed_answer(question: Question) -> str:
    return f"{question.letter}) {question.answer}" if question.letter else question.answer
