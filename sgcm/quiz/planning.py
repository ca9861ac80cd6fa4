"""Decides which sentence to ask about next, with which type and which answer."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sgcm.processing.question_types import CAUSE, FACTUAL, FEELING, OUTCOME
from sgcm.processing.words import content, shared_share
from sgcm.quiz.causes import stated_cause
from sgcm.quiz.document import Document
from sgcm.quiz.faults import is_sound_answer
from sgcm.quiz.feelings import feelings_in
from sgcm.quiz.proposer import Proposer

# Against how often the training data asks each type. Questions that need thought are preferred.
PREFERENCE = {FACTUAL: 1, "action": 1, "character": 1.5, "setting": 1.5, CAUSE: 2, OUTCOME: 2, FEELING: 2}
TRIES_OF_A_SENTENCE = 5
LONG_REGION = 15  # sentences
_CONSEQUENCE = re.compile(r"\b(?:when|after|as soon as)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Attempt:
    sentence: int
    question_type: str
    answer: str


class Planner:
    def __init__(self, document: Document, proposer: Proposer, types: Sequence[str], seed: int | None) -> None:
        self.document, self.proposer, self.given_types = document, proposer, types
        self.types = types or [name for name in proposer.model.config.question_types if name in PREFERENCE]
        self.types = self.types or proposer.model.config.question_types or [FACTUAL]
        self.draw = None if seed is None else random.Random(int(seed))
        self.tries, self.type_counts = Counter[int](), Counter[str]()
        self._uses, self._spent = Counter[tuple[int, str]](), dict[int, list[frozenset[str]]]()
        self._promising = {
            at for at in document.askable if self._cues(at) & set(self.types) and not document.is_speech(at)
        }
        bonus = 1 if types else 0.4
        self._worth = {
            at: self._jitter(0.1 + document.importance(at) + bonus * (at in self._promising)) for at in document.askable
        }

    def _jitter(self, weight: float) -> float:
        return weight * (self.draw.uniform(0.3, 1) if self.draw else 1)

    def _cues(self, at: int) -> set[str]:
        text = self.document.texts[at]
        signs = {CAUSE: stated_cause(text), FEELING: feelings_in(text), OUTCOME: _CONSEQUENCE.search(text)}
        return {name for name, found in signs.items() if found}

    def pick(self, sentences: Sequence[int], asked: Counter[int]) -> int | None:
        """The best sentence of those that have had fewest tries and questions. It is counted as tried."""
        # A long region always has a sentence with a cause or a feeling, and the quiz would ask for nothing else.
        wants_plain = len(sentences) > LONG_REGION and not self.given_types and self.tries.total() % 2
        left = [at for at in sentences if self.tries[at] < TRIES_OF_A_SENTENCE]
        left = [at for at in left if wants_plain and at not in self._promising] or left
        best = max(left, key=lambda at: self._worth[at] / (1 + 2 * self.tries[at] + 8 * asked[at]), default=None)
        if best is not None:
            self.tries[best] += 1
        return best

    def attempts(self, sentences: Sequence[int]) -> list[Attempt]:
        """One for each sentence for which the model proposes a new, sound answer."""
        if len(self.types) > 1:
            self.proposer.find_types(sentences)
        keys = [(at, self._next_type(at)) for at in sentences]
        self.proposer.find_answers(keys)
        return [attempt for key in keys if (attempt := self._next_answer(*key))]

    def _next_type(self, at: int) -> str:
        suited, cues = self.proposer.types.get(at, {}), self._cues(at)
        is_story = suited.get(FACTUAL, 0) < 0.5

        def weight(name: str) -> float:
            if name in (CAUSE, FEELING):  # nothing could check one that the text does not show
                fit = (name in cues and (name == CAUSE or is_story or bool(self.given_types))) + 1e-6
                fit *= not self._uses[at, name]
            else:
                fit = suited.get(name, 0) + 0.5 * (name == OUTCOME and is_story and name in cues) + 0.01
            balance = 1 if name == FACTUAL else 1 + self.type_counts[name] / 3
            return self._jitter(fit * PREFERENCE.get(name, 1) / balance / 4 ** self._uses[at, name])

        chosen = max(self.types, key=weight)
        self._uses[at, chosen] += 1
        self.type_counts[chosen] += 1
        return chosen

    def _next_answer(self, at: int, question_type: str) -> Attempt | None:
        document, spent = self.document, self._spent.setdefault(at, [])
        texts = document.texts[at], document.joined(document.lead_in(at))
        for answer in self.proposer.answers[at, question_type]:
            is_new = all(shared_share(content(answer), earlier) < 0.7 for earlier in spent)
            if is_new and is_sound_answer(answer, question_type, *texts):
                spent.append(content(answer))
                return Attempt(at, question_type, answer)
        return None
