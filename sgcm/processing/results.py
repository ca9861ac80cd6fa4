"""What every asker returns. Features may add keys."""

from collections.abc import Iterable
from typing import NotRequired, TypedDict


class Evidence(TypedDict):
    text: str
    start: int
    end: int
    score: float
    section: NotRequired[str]
    page: NotRequired[int]
    slide: NotRequired[int]


class Token(TypedDict):
    text: str
    decision: str


class Attention(TypedDict):
    words: list[str]
    scores: list[list[float]]


class Result(TypedDict):
    question: str
    answer: str
    question_type: str | None
    score: float
    start: int | None
    end: int | None
    evidence: list[Evidence]
    support: NotRequired[float]
    supported: NotRequired[bool]
    distractors: NotRequired[list[str]]
    tokens: NotRequired[list[Token]]  # from a pointer-generator
    attention: NotRequired[Attention]
    rests_on_pronoun: NotRequired[bool]
    in_place: NotRequired[bool]  # a German question that keeps its sentence's word order


class Skipped(TypedDict):
    """A sentence or an answer that got no question."""

    text: str
    start: int
    end: int
    reason: str


class Results(list[Result]):
    """One input's results, with what was left without a question."""

    def __init__(self, results: Iterable[Result] = (), skipped: Iterable[Skipped] = ()) -> None:
        super().__init__(results)
        self.skipped = list(skipped)
