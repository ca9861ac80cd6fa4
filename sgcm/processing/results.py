"""What every asker returns. Features may add keys."""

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
