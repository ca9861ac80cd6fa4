"""Wrong options of an answer's kind."""

import re
from collections.abc import Iterator, Sequence

from sgcm.pipelines.results import Result
from sgcm.processing.question_types import CAUSE, FEELING, OUTCOME
from sgcm.processing.words import content, words
from sgcm.quiz.causes import stated_cause
from sgcm.quiz.checker import Checker, Guess, support
from sgcm.quiz.faults import is_sound_answer
from sgcm.quiz.feelings import opposites
from sgcm.quiz.proposer import Proposer
from sgcm.quiz.variations import variations

WANTED, FEWEST = 3, 2
WRONG = 0.01  # the most support that a distractor may have
PERSON = "character"
REACH = 300  # sentences
OTHER_SENTENCES = 12  # that the model proposes answers for
FITTING = 0.03  # of the best-fitting phrase's probability
_RENAMING = re.compile(r"\b(?:was called|was named|known as)\b")  # another name for the answer would be right too
_PREPOSITION = re.compile(r"(?:in|on|at|to|from|by|with|under|into|through|near|during|inside|behind) ", re.IGNORECASE)


def _shape(text: str) -> tuple[bool, ...]:
    """Whether it is a name, holds a number, opens with a preposition, and is a common noun with its article."""
    core = re.sub(r"^(?:the|an?) ", "", _PREPOSITION.sub("", text, 1) if _PREPOSITION.match(text) else text, flags=re.I)
    is_name = all(word[0].isupper() for word in core.split() if content(word))
    return (
        is_name,
        any(stem[0].isdigit() for stem in content(text)),
        bool(_PREPOSITION.match(text)),
        core != text and not is_name,
    )


class Distractors:
    def __init__(self, proposer: Proposer, checker: Checker) -> None:
        self.proposer, self.document, self.checker = proposer, proposer.document, checker

    def __call__(self, result: Result, guesses: Sequence[Guess]) -> list[str]:
        """Three, two, or none if the text offers no good ones. `guesses` are the checker's replies."""
        question, answer = result["question"], result["answer"]
        if not len(self.document):
            return []
        at = self.document.sentence_at(result["evidence"][0]["start"])
        chosen: list[str] = []
        for option in self._candidates(result, at):
            is_new = all(content(option) != content(other) for other in (answer, *chosen))
            if is_new and support(guesses, option, question) <= WRONG:
                chosen.append(option)
            if len(chosen) == WANTED:
                break
        return chosen if len(chosen) >= FEWEST else []

    def _candidates(self, result: Result, at: int) -> Iterator[str]:
        question, answer, kind = result["question"], result["answer"], result["question_type"]
        near = self._around(at)
        if kind == FEELING:
            yield from opposites(answer, near)
        elif varied := variations(answer):
            yield from (option for option in varied if option.casefold() not in near.casefold())
        else:
            is_clause = kind in (CAUSE, OUTCOME) or bool(re.search(r"^What \w+ .* do\b", question))
            if (
                question.startswith("Who")
                and not _shape(answer)[0]
                and PERSON in self.proposer.model.config.question_types
            ):
                kind = PERSON  # other phrases would have the shape of "a farmer" too
            taken, size = content(answer), len(words(answer))
            alike = (
                option
                for option in self._proposed(kind, at, is_clause)
                if size / 3 <= len(words(option)) <= 2 * size + 2 and (is_clause or _shape(option) == _shape(answer))
            )
            for option in alike if is_clause else self._fitting(question, list(dict.fromkeys(alike))):
                own = content(option)
                if 3 * len(own & taken) < len(own) and 2 * len(own & content(question)) < len(own):
                    taken |= own
                    yield option

    def _around(self, at: int) -> str:
        return " ".join(self.document.texts[max(at - 1, 0) : at + 2])

    def _proposed(self, kind: str, at: int, is_clause: bool) -> Iterator[str]:
        """Answers from other sentences, nearest first. What stands next to the answer is too often right as well."""
        others = sorted(
            (one for one in self.document.statements if abs(one - at) > 1 + is_clause), key=lambda one: abs(one - at)
        )
        if kind == CAUSE:
            causes = (stated_cause(self.document.texts[other]) for other in others[:REACH])
            yield from (
                cause.reason for cause in causes if cause and is_sound_answer(cause.reason, kind, cause.reason, "")
            )
            return
        others = [other for other in others[:REACH] if not _RENAMING.search(self.document.texts[other])]
        known = [other for other in others if (other, kind) in self.proposer.answers][:OTHER_SENTENCES]
        for sentences in (known, others[: (OTHER_SENTENCES - len(known) // 2)]):
            self.proposer.find_answers((other, kind) for other in sentences)
            for other in sentences:
                texts = self.document.texts[other], self.document.joined(self.document.lead_in(other))
                sound = [one for one in self.proposer.answers[other, kind] if is_sound_answer(one, kind, *texts)]
                yield from sound[:1] if is_clause else sound

    def _fitting(self, question: str, phrases: list[str]) -> list[str]:
        """Given nothing but a list of phrases, the checker still prefers those of the kind asked for."""
        [guesses] = self.checker.guesses([(question, ". ".join(phrases))]) if len(phrases) >= FEWEST else [[]]
        listed = [guess for guess in guesses if guess.text in phrases]
        return [guess.text for guess in listed if guess.probability >= FITTING * listed[0].probability]


def with_distractors(result: Result, distractors: list[str], is_own_answer: bool) -> Result:
    """A capital letter must not mark the right option. So all get one, unless the caller's answer has none."""

    def capital(text: str) -> str:
        return text[0].upper() + text[1:] if text.split()[0].islower() else text

    def small(text: str) -> str:
        return text if content(text.split()[0]) else text[0].lower() + text[1:]

    answer = capital(result["answer"]) if distractors and not is_own_answer else result["answer"]
    return {
        **result,
        "answer": answer,
        "distractors": list(map(small if answer[0].islower() else capital, distractors)),
    }
