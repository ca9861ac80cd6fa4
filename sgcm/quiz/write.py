"""Writers: they score sentences, and offer many more pairs and options than a quiz needs."""

import math
from collections.abc import Callable, Sequence
from typing import Any, Protocol, runtime_checkable

from sgcm.processing.inputs import SGCMProcessor
from sgcm.processing.passages import ModelInput
from sgcm.processing.question_types import FEELING, type_of_question
from sgcm.processing.words import wording
from sgcm.quiz.candidate import Candidate
from sgcm.quiz.outline import Outline
from sgcm.quiz.prompts import Prompt, Prompts
from sgcm.runtime import generation
from sgcm.runtime.draws import Branches

PAIRS, OPTION_SETS = 5, 4  # written for one sentence, and for one pair
PAIR_TOKENS, OPTION_TOKENS = 64, 56

Wish = tuple[int, str | None]  # a sentence, and a type or None for the one that suits it
Sift = Callable[[list[Candidate]], list[Candidate]]  # judges candidates, and returns those that may serve


class Writer(Protocol):
    question_types: Sequence[str]

    def salience(self, outline: Outline, lines: Sequence[int]) -> dict[int, float]:
        """How likely each sentence is to be worth a question."""

    def write(self, outline: Outline, wishes: Sequence[Wish]) -> list[Candidate]: ...

    def options(self, outline: Outline, candidates: Sequence[Candidate]) -> list[list[str]]: ...


@runtime_checkable
class Reviewer(Writer, Protocol):
    """A writer that reads many sentences together, and so can tell what matters in them."""

    def review(
        self, outline: Outline, lines: Sequence[int], count: int, sift: Sift, others: Sequence[Candidate]
    ) -> list[Candidate]:
        """Pairs of its own, for a quiz of `count`. It sets their `prominence`, and that of the `others`."""


def gives_itself_away(question: str, answer: str) -> bool:
    return wording(answer) <= wording(question) | {"the", "of"}


class JointWriter:
    """An SGCM that writes type, answer and question in one go."""

    def __init__(self, model: Any, processor: SGCMProcessor, precision: str) -> None:
        self.model, self.prompts, self.precision = model, Prompts(processor), precision
        self.question_types = model.config.question_types

    def salience(self, outline: Outline, lines: Sequence[int]) -> dict[int, float]:
        prompts = list(self.prompts.select(outline, lines))
        if not prompts:
            return {}
        rows = generation.salience(self.model, [ModelInput(prompt.token_ids) for prompt in prompts], self.precision)
        pairs = (
            pair for prompt, row in zip(prompts, rows, strict=True) for pair in zip(prompt.lines, row, strict=True)
        )
        return {line: salience for line, salience in pairs if line is not None}

    def write(self, outline: Outline, wishes: Sequence[Wish]) -> list[Candidate]:
        written = self._branches([self.prompts.write(outline, *wish) for wish in wishes], PAIRS, PAIR_TOKENS)
        return [
            Candidate(line, fields[2], fields[1], fields[0], score)
            for (line, wanted), own in zip(wishes, written, strict=True)
            for fields, score in own
            if len(fields) == 3 and fields[2].endswith("?")
            if fields[0] in ([wanted] if wanted else self.question_types)
            if wanted != FEELING or type_of_question(fields[2], self.question_types) == FEELING
        ]

    def options(self, outline: Outline, candidates: Sequence[Candidate]) -> list[list[str]]:
        prompts = [self.prompts.options(outline, one.line, one.question, one.answer) for one in candidates]
        written = self._branches(prompts, OPTION_SETS, OPTION_TOKENS)
        return [[option for fields, _ in own for option in fields] for own in written]

    def _branches(
        self, prompts: Sequence[Prompt | None], count: int, tokens: int
    ) -> list[list[tuple[list[str], float]]]:
        """For each prompt, the fields and the score of each sequence that ended in time, best first."""
        sources = [ModelInput(prompt.token_ids, prompt.salience_labels) for prompt in prompts if prompt]
        found = iter(generation.draw(self.model, sources, count, self.precision, kind=Branches, max_length=tokens))
        written = []
        for prompt in prompts:
            beams = dict.fromkeys(beam for beam in next(found).beams if len(beam.tokens) < tokens) if prompt else {}
            scores = (math.exp(beam.score / len(beam.tokens)) for beam in beams)
            written.append(list(zip(self.prompts.fields(beam.tokens for beam in beams), scores, strict=True)))
        return written
