"""Makes a quiz in rounds: propose answers, ask for them, check, and try again where the text has no question yet."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sgcm.pipelines.quiz.checker import Checker, Guess, support
from sgcm.pipelines.quiz.faults import is_repeat, is_sound_question
from sgcm.pipelines.quiz.planning import Attempt, Planner
from sgcm.pipelines.requests import Request
from sgcm.pipelines.results import Result
from sgcm.processing.answers import find_answer
from sgcm.processing.question_types import CAUSE, FACTUAL, FEELING, OUTCOME, type_of_question
from sgcm.processing.sentences import squeeze

KEPT = 0.7  # the least support of a pair in a quiz
TRIES_FOR_EACH_QUESTION = 12
ROUNDS_IN_OWN_REGION = 4
FEWEST_IN_A_ROUND = 6  # a round takes about as long with fewer

Write = Callable[[Sequence[Request]], list[list[Result]]]  # each request's questions, best first


@dataclass(frozen=True)
class Item:
    attempt: Attempt
    result: Result
    guesses: list[Guess]

    @property
    def pair(self) -> tuple[str, str]:
        return self.result["question"], self.result["answer"]

    @property
    def merit(self) -> float:
        needs_thought = self.result["question_type"] in (CAUSE, FEELING, OUTCOME)
        return self.result.get("support", 1) + self.result["score"] + 0.3 * needs_thought


class QuizMaker:
    def __init__(self, planner: Planner, write: Write, checker: Checker | None) -> None:
        self.planner, self.document, self.write, self.checker = planner, planner.document, write, checker
        self.chosen: list[Item] = []
        self._spare: list[Item] = []

    def make(self, count: int, progress: Callable[[int], object]) -> list[Item]:
        """Up to `count` items, in the text's order."""
        bare = self.document.regions(count)  # those with no question yet
        for _ in range(ROUNDS_IN_OWN_REGION):
            if bare and self._try(bare * max(2, math.ceil(FEWEST_IN_A_ROUND / len(bare)))):
                bare = [region for region in bare if not self._choose(set(region))]
                progress(len(self.chosen))
        while len(self.chosen) < count:
            wanted = max(2 * (count - len(self.chosen)), FEWEST_IN_A_ROUND)
            has_time = self.planner.tries.total() < TRIES_FOR_EACH_QUESTION * count
            if not (self._choose(None) or (has_time and self._try(self.document.regions(wanted)))):
                break
            progress(len(self.chosen))
        return sorted(self.chosen, key=lambda item: (item.attempt.sentence, item.result["start"] or 0))

    def _asked(self) -> Counter[int]:
        return Counter(item.attempt.sentence for item in self.chosen)

    def _choose(self, among: set[int] | None) -> bool:
        """Move the best spare item into the quiz, if one repeats nothing there."""
        asked = self._asked()
        fitting = [item for item in self._spare if among is None or item.attempt.sentence in among]
        for item in sorted(fitting, key=lambda item: (asked[item.attempt.sentence], -item.merit)):
            self._spare.remove(item)
            if not any(is_repeat(item.pair, other.pair) for other in self.chosen):
                self.chosen.append(item)
                return True
        return False

    def _try(self, regions: Sequence[Sequence[int]]) -> bool:
        """Try one more sentence of each region. False if none is left."""
        asked = self._asked()
        sentences = [at for region in regions if (at := self.planner.pick(region, asked)) is not None]
        attempts = self.planner.attempts(sentences)
        written = self.write([self._request(attempt) for attempt in attempts])
        found = [
            (attempt, result)
            for attempt, results in zip(attempts, written, strict=True)
            if (result := next((one for one in results if self._is_sound(attempt, one)), None))
        ]
        pairs = [(result["question"], self._excerpt(attempt)) for attempt, result in found]
        replies = self.checker.guesses(pairs) if self.checker else [[] for _ in pairs]
        for (attempt, result), guesses in zip(found, replies, strict=True):
            result = self._in_document(attempt, result)
            if self.checker:
                result.update(support=support(guesses, attempt.answer, result["question"]), supported=True)
            if result.get("support", 1) >= KEPT:
                self._spare.append(Item(attempt, result, guesses))
        return bool(sentences)

    def _excerpt(self, attempt: Attempt) -> str:
        return squeeze(self.document.passage.text[slice(*attempt.excerpt)])

    def _request(self, attempt: Attempt) -> Request:
        sentence, (first, last) = self.document.passage.sentences[attempt.sentence], attempt.excerpt
        context, own = self.document.passage.text[first:last], (sentence.start - first, sentence.end - first)
        places = find_answer(context, attempt.answer)
        nearest = sorted(places, key=lambda place: max(own[0] - place[0], place[1] - own[1], 0))[:1]
        return Request(context, attempt.answer, [attempt.question_type], nearest, [own])

    def _is_sound(self, attempt: Attempt, result: Result) -> bool:
        question, given = result["question"], self.planner.given_types
        follows_type = not given or self._type_of(attempt, question) in given
        is_sound = is_sound_question(
            question, attempt.answer, self.document.texts[attempt.sentence], self._excerpt(attempt)
        )
        return follows_type and is_sound

    def _type_of(self, attempt: Attempt, question: str) -> str | None:
        """The type that the wording shows, where the wording can."""
        worded = type_of_question(question, self.planner.proposer.model.config.question_types)
        is_told_by_wording = attempt.question_type in (CAUSE, FEELING, OUTCOME) or worded in (CAUSE, FEELING, OUTCOME)
        keeps_type = attempt.question_type == FACTUAL and self.planner.given_types
        return worded if is_told_by_wording and not keeps_type else attempt.question_type

    def _in_document(self, attempt: Attempt, result: Result) -> Result:
        """With offsets and evidence from the caller's text, not the excerpt."""
        shift, original = attempt.excerpt[0], self.document.original
        places = [(one["start"] + shift, one["end"] + shift, one["score"]) for one in result["evidence"]]
        return {
            **result,
            "question_type": result["question_type"] and self._type_of(attempt, result["question"]),
            **{name: None if result[name] is None else result[name] + shift for name in ("start", "end")},
            "evidence": [{"text": original[a:b], "start": a, "end": b, "score": score} for a, b, score in places],
        }
