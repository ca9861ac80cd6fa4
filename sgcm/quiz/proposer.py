"""Asks the model which types of question suit a sentence, and for answers of a type."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import Any

from sgcm.processing.answers import find_answer
from sgcm.processing.inputs import SGCMProcessor
from sgcm.processing.question_types import CAUSE
from sgcm.processing.words import content
from sgcm.quiz.causes import stated_cause
from sgcm.quiz.document import Document
from sgcm.runtime import generation
from sgcm.runtime.engine import Source

TYPE_BEAMS = 4
TYPE_TOKENS = 4  # the opening token, one or two that tell the type, and the end
ANSWER_BEAMS = 4
ANSWER_TOKENS = 36
_ARTICLE = re.compile(r"\b(?:[Tt]he|[Aa]n?) $")
_COUNT = re.compile(r"(?:(?<![\d-])\d{1,3}|illion)$")
_RATE = re.compile(r" per [a-z]+")
_UNIT = re.compile(rf" (?:[a-z]+s|percent)\b(?:{_RATE.pattern})?")


class Proposer:
    """It remembers what it was asked about one document."""

    def __init__(self, model: Any, processor: SGCMProcessor, document: Document, precision: str) -> None:
        self.model, self.processor, self.document, self.precision = model, processor, document, precision
        self.types: dict[int, dict[str, float]] = {}  # for a sentence, each type's probability
        self.answers: dict[tuple[int, str], list[str]] = {}  # for a sentence and a type, best first

    def find_types(self, sentences: Iterable[int]) -> None:
        new = [at for at in dict.fromkeys(sentences) if at not in self.types]
        for at, beams in zip(new, self._search([(at, None) for at in new], TYPE_BEAMS, TYPE_TOKENS), strict=True):
            self.types[at] = {
                name: sum(math.exp(score) for text, score, _ in beams if text and name.startswith(text))
                for name in self.model.config.question_types
            }

    def find_answers(self, wanted: Iterable[tuple[int, str]]) -> None:
        new = [key for key in dict.fromkeys(wanted) if key not in self.answers]
        for at, kind in new:
            if kind == CAUSE and (cause := stated_cause(self.document.texts[at])):
                self.answers[at, kind] = [cause.reason]
        new = [key for key in new if key not in self.answers]
        for key, beams in zip(new, self._search(new, ANSWER_BEAMS, ANSWER_TOKENS, 0.7), strict=True):
            whole = (
                _completed(_tidy(text), self.document.texts[key[0]])
                for text, _, length in beams
                if length <= ANSWER_TOKENS
            )
            self.answers[key] = list(dict.fromkeys(filter(None, whole)))

    def _search(
        self, keys: Sequence[tuple[int, str | None]], beams: int, tokens: int, length_penalty: float = 0.0
    ) -> list[list[tuple[str, float, int]]]:
        """Each beam's text, score and length."""
        sources = [Source(*self.processor.proposal(self.document.passage, *key)) for key in keys]
        options: dict[str, Any] = {"num_beams": beams, "num_return_sequences": beams, "max_new_tokens": tokens}
        found = generation.search(self.model, sources, self.precision, length_penalty=length_penalty, **options)
        return [
            [(self.processor.questions([beam.tokens])[0], beam.score, len(beam.tokens)) for beam in one.beams]
            for one in found
        ]


def _completed(answer: str, sentence: str) -> str:
    """Words of the sentence are spelt as there, and keep their article and a number its unit."""
    if len(places := find_answer(sentence, answer)) != 1:
        return answer
    [(start, end)] = places
    if article := _ARTICLE.search(sentence[:start]):
        start = article.start()
    unit = _UNIT.match(sentence, end)
    if unit and _COUNT.search(sentence[start:end]) and content(unit[0].split()[0]):
        end = unit.end()
    elif rate := _RATE.match(sentence, end):
        end = rate.end()
    return sentence[start:end]


def _tidy(answer: str) -> str:
    """Without quotation marks that do not pair, and without a full stop, unless it ends an abbreviation."""
    if answer.count('"') % 2:
        answer = answer.replace('"', "")
    return re.sub(r"(?<!\.\w)[.,;:]+$", "", answer).strip()
