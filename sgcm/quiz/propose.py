"""The writer for a checkpoint that was trained to propose answers and to ask for them, one step at a time."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from sgcm.processing.answers import find_answer
from sgcm.processing.inputs import SGCMProcessor
from sgcm.processing.passages import ModelInput, Passage
from sgcm.processing.question_types import FACTUAL, nearest_trained_type
from sgcm.quiz.candidate import Candidate
from sgcm.quiz.outline import Outline
from sgcm.quiz.write import Wish, Writer
from sgcm.runtime import generation

TYPES, ANSWERS = 1, 2  # tried for a sentence, and for a type
ANSWER_TOKENS = 36


class ProposingWriter:
    """It was never taught to select sentences or to offer options. `option_writer` may lend it those."""

    def __init__(
        self, model: Any, processor: SGCMProcessor, precision: str, option_writer: Callable[[], Writer] | None
    ) -> None:
        self.model, self.processor, self.precision, self._option_writer = model, processor, precision, option_writer
        self.question_types = model.config.question_types

    def salience(self, outline: Outline, lines: Sequence[int]) -> dict[int, float]:
        return dict.fromkeys(lines, 0.5)

    def options(self, outline: Outline, candidates: Sequence[Candidate]) -> list[list[str]]:
        return self._option_writer().options(outline, candidates) if self._option_writer else [[] for _ in candidates]

    def write(self, outline: Outline, wishes: Sequence[Wish]) -> list[Candidate]:
        places = {line: self._passage(outline, line) for line, _ in wishes}
        untyped = [line for line, kind in wishes if kind is None]
        suited = self._search([ModelInput(*self.processor.proposal(*places[line], None)) for line in untyped], TYPES)
        typed = [wish for wish in wishes if wish[1]]
        for line, kinds in zip(untyped, suited, strict=True):
            trained = (nearest_trained_type(kind, self.question_types) for kind in (FACTUAL, *kinds))
            typed += [(line, kind) for kind in dict.fromkeys(filter(None, trained)) or [FACTUAL]]
        sources = [ModelInput(*self.processor.proposal(*places[line], kind)) for line, kind in typed]
        proposed = [
            (line, kind, answer.rstrip(".,;:"))
            for (line, kind), answers in zip(
                typed, self._search(sources, ANSWERS, max_length=ANSWER_TOKENS), strict=True
            )
            for answer in answers
        ]
        questions = self._search([self._asking(*places[line], answer, kind) for line, kind, answer in proposed], 1)
        return [
            Candidate(line, question, answer, kind if self.question_types else None, score)
            for (line, kind, answer), own in zip(proposed, questions, strict=True)
            for question, score in own.items()
        ]

    def _passage(self, outline: Outline, line: int) -> tuple[Passage, int]:
        """A sentence with the one before it, and its place there."""
        before = outline.joined(outline.before(line, 1)[-1:])
        passage = self.processor.read(f"{before}\n\n{outline.lines[line].text}")
        return passage, min(passage.sentences_at((len(before) + 2, len(passage.text))), default=0)

    def _asking(self, passage: Passage, index: int, answer: str, kind: str | None) -> ModelInput:
        if places := [span for span in find_answer(passage.text, answer) if span[0] >= passage.sentences[index].start]:
            passage = self.processor.mark_answer(passage, places[0])
        sentences = passage.sentences[max(index - 1, 0) : index + 1]
        labels = [int(one is sentences[-1]) for one in sentences] if self.model.config.use_salience else None
        return ModelInput(self.processor.join(self.processor.header(answer, kind), sentences), labels)

    def _search(self, sources: Sequence[ModelInput], count: int, **options: Any) -> list[dict[str, float]]:
        found = generation.search(
            self.model, sources, self.precision, num_beams=4, num_return_sequences=count, **options
        )
        return [
            {
                text: math.exp(beam.score)
                for beam in one.beams
                for text in self.processor.questions([beam.tokens])
                if text
            }
            for one in found
        ]
