"""What a question that keeps its sentence's word order puts in place of the answer."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Gap:
    words: range  # that the question words replace
    asked: str
    rule: str
    is_subject: bool = False  # and asked for by wer or was, which are singular
