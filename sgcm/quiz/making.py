"""Makes a quiz in rounds: propose answers, ask for them, check, and try again where the text has no question yet."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

from sgcm.pipelines.requests import Request
from sgcm.pipelines.results import Result
from sgcm.processing.answers import find_answer
from sgcm.processing.question_types import CAUSE, FACTUAL, FEELING, OUTCOME, type_of_question
from sgcm.processing.sentences import squeeze
from sgcm.processing.words import content
from sgcm.quiz.checker import Checker, Guess, support
from sgcm.quiz.document import excerpt_around
from sgcm.quiz.faults import is_repeat, is_sound_question
from sgcm.quiz.planning import Attempt, Planner

# The model's confidence in its question tells good from bad even better than the checker's in the answer does.
LEAST_SCORE, LEAST_SUPPORT = 0.3, 0.7
STRONG_SCORE, STRONG_SUPPORT = 0.43, 0.85  # weaker pairs are taken only when no strong ones are found
PATIENT_TRIES, MOST_TRIES = 6, 12  # for each question: before weaker pairs are taken, and in all
ROUNDS_IN_OWN_REGION = 2
FEWEST_IN_A_ROUND = 6  # a round takes about as long with fewer

Write = Callable[[Sequence[Request]], list[list[Result]]]  # each request's questions, best first


@dataclass(frozen=True)
class Item:
    attempt: Attempt
    result: Result
    guesses: list[Guess]
    is_speech: bool

    @property
    def pair(self) -> tuple[str, str]:
        return self.result["question"], self.result["answer"]

    @property
    def is_strong(self) -> bool:
        is_sure = self.result["score"] >= STRONG_SCORE and self.result.get("support", 1) >= STRONG_SUPPORT
        return is_sure and not self.is_speech

    @property
    def merit(self) -> float:
        needs_thought = self.result["question_type"] in (CAUSE, FEELING, OUTCOME)
        return self.result.get("support", 1) + self.result["score"] + 0.1 * needs_thought - 0.4 * self.is_speech


class QuizMaker:
    def __init__(self, planner: Planner, write: Write, checker: Checker | None) -> None:
        self.planner, self.document, self.write, self.checker = planner, planner.document, write, checker
        self.chosen: list[Item] = []
        self._spare: list[Item] = []

    def make(self, count: int, progress: Callable[[int], object]) -> list[Item]:
        """Up to `count` items, in the text's order."""
        document = self.document
        bare = document.regions(count)  # those with no question yet
        for _ in range(ROUNDS_IN_OWN_REGION):
            if bare and self._try(bare * max(2, math.ceil(FEWEST_IN_A_ROUND / len(bare)))):
                bare = [region for region in bare if not self._choose(set(region))]
                progress(len(self.chosen))
        if 2 * count >= len(document.askable):  # so full a quiz leaves out no paragraph
            for _, sentences in groupby(document.askable, document.paragraph.__getitem__):
                self._cover(list(sentences), count)
        for tries, strong in ((PATIENT_TRIES, True), (MOST_TRIES, False)):
            while len(self.chosen) < count:
                regions = document.regions(max(3 * (count - len(self.chosen)), FEWEST_IN_A_ROUND))
                has_time = self.planner.tries.total() < tries * count
                if not (self._choose(None, strong) or (has_time and self._try(regions))):
                    break
                progress(len(self.chosen))
        return sorted(self.chosen, key=lambda item: (item.attempt.sentence, item.result["start"] or 0))

    def _cover(self, sentences: list[int], count: int) -> None:
        if len(self.chosen) < count and self._asked().keys().isdisjoint(sentences):
            while not self._choose(set(sentences), strong=False) and self._try([sentences] * FEWEST_IN_A_ROUND):
                pass

    def _asked(self) -> Counter[int]:
        return Counter(item.attempt.sentence for item in self.chosen)

    def _choose(self, among: set[int] | None, strong: bool = True) -> bool:
        """Move the best spare item into the quiz, if one repeats nothing there."""
        asked = self._asked()
        fitting = [item for item in self._spare if among is None or item.attempt.sentence in among]
        for item in sorted(fitting, key=lambda item: (asked[item.attempt.sentence], -item.merit)):
            if item.is_strong or not strong:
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
            if result.get("support", 1) >= LEAST_SUPPORT:
                self._spare.append(Item(attempt, result, guesses, self.document.is_speech(attempt.sentence)))
        return bool(sentences)

    def _excerpt(self, attempt: Attempt) -> str:
        """What the checker reads: more than the model did, so that a rival answer shows."""
        passage = self.document.passage
        return squeeze(passage.text[slice(*excerpt_around(passage, attempt.sentence))])

    def _texts(self, attempt: Attempt) -> tuple[str, str]:
        return self.document.texts[attempt.sentence], self.document.joined(self.document.lead_in(attempt.sentence))

    def _request(self, attempt: Attempt) -> Request:
        sentence, before = self._texts(attempt)
        context = f"{before} {sentence}"
        places = [place for place in find_answer(context, attempt.answer) if place[0] > len(before)]
        salient = [(len(before) + 1, len(context))] * self.planner.proposer.model.config.use_salience
        return Request(context, attempt.answer, [attempt.question_type], places[:1], salient)

    def _is_sound(self, attempt: Attempt, result: Result) -> bool:
        question, given = result["question"], self.planner.given_types
        follows_type = not given or self._type_of(attempt, question) in given
        is_likely = result["score"] >= (STRONG_SCORE if self.document.is_speech(attempt.sentence) else LEAST_SCORE)
        return follows_type and is_likely and is_sound_question(question, attempt.answer, *self._texts(attempt))

    def _type_of(self, attempt: Attempt, question: str) -> str | None:
        """The type that the wording shows, where the wording can."""
        worded = type_of_question(question, self.planner.proposer.model.config.question_types)
        is_told_by_wording = attempt.question_type in (CAUSE, FEELING, OUTCOME) or worded in (CAUSE, FEELING, OUTCOME)
        keeps_type = attempt.question_type == FACTUAL and self.planner.given_types
        return worded if is_told_by_wording and not keeps_type else attempt.question_type

    def _in_document(self, attempt: Attempt, result: Result) -> Result:
        """With places in the caller's text. An earlier sentence is evidence if the pair takes words from it."""
        document, own = self.document, attempt.sentence
        pair = content(f"{result['question']} {attempt.answer}")
        shares = {own: pair & document.stems[own]}
        for at in reversed(document.lead_in(own)):
            shares[at] = pair.difference(*shares.values()) & document.stems[at]
        places = {at: document.place(at) for at in shares if at == own or shares[at]}
        first, last = places[own]
        found = [
            (first + start, first + end) for start, end in find_answer(document.original[first:last], attempt.answer)
        ]
        start, end = next(iter(found), (None, None))
        return {
            **result,
            "question_type": result["question_type"] and self._type_of(attempt, result["question"]),
            "start": start,
            "end": end,
            "evidence": [
                {"text": document.original[a:b], "start": a, "end": b, "score": len(shares[at]) / len(pair)}
                for at, (a, b) in places.items()
            ],
        }
