"""Wrong options of an answer's kind."""

import calendar
import re
from collections.abc import Iterator, Sequence

from sgcm.pipelines.quiz.checker import Checker, Guess, support
from sgcm.pipelines.quiz.faults import is_sound_answer
from sgcm.pipelines.quiz.feelings import opposites
from sgcm.pipelines.quiz.proposer import Proposer
from sgcm.pipelines.results import Result
from sgcm.processing.question_types import CAUSE, FEELING, OUTCOME
from sgcm.processing.words import NUMBER_WORDS, content, words

WANTED, FEWEST = 3, 2
WRONG = 0.01  # the most support that a distractor may have
OTHER_SENTENCES = 12
FITTING = 0.03  # of the best-fitting phrase's probability
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_SERIES = [
    NUMBER_WORDS[2:],
    _TENS,
    ["first", "second", "third", "fourth", "fifth", "sixth"],
    ["January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November", "December"],
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"],
    ["spring", "summer", "autumn", "winter"],
    ["north", "east", "south", "west"],
    ["red", "green", "blue", "yellow", "white", "black"],
]  # fmt: skip
_VAGUE = re.compile(r"\b(?:about|around|over|under|than|least|most|up to|nearly|almost|before|after|within|between)\b")
_PREPOSITION = re.compile(r"(?:in|on|at|to|from|by|with|under|into|through|near|during|inside|behind) ", re.IGNORECASE)


def variations(answer: str) -> list[str]:
    """A short answer with its number, month, colour or the like changed."""
    if len(content(answer)) > 3:
        return []
    if len(numbers := list(re.finditer(r"(?<![\w.,-])\d+(?:,\d{3})*(?:\.\d+)?(?![\w/-])", answer))) == 1:
        return [
            answer[: numbers[0].start()] + other + answer[numbers[0].end() :] for other in _near(numbers[0][0], answer)
        ]
    for series in _SERIES:
        if len(found := re.findall(rf"\b(?:{'|'.join(series)})\b", answer)) == 1 and not re.match("an? ", answer):
            ranked = sorted(series, key=lambda word: abs(series.index(word) - series.index(found[0])))
            return [re.sub(rf"\b{found[0]}\b", word, answer) for word in ranked[1:]]
    return []


def _near(number: str, answer: str) -> list[str]:
    """The right one is not always in the middle, or its place would give it away."""
    value, decimals = float(number.replace(",", "")), len(number.partition(".")[2])
    is_year = re.fullmatch(r"1\d{3}|20\d\d", number)
    rounding = (
        10 ** (len(number.replace(",", "")) - len(number.replace(",", "").rstrip("0")))
        if not decimals
        else 0.1**decimals
    )
    step = 6 if is_year else max(1, round(value * (0.5 if _VAGUE.search(answer) else 0.25) / rounding)) * rounding
    ceiling = (
        100 if re.search("%|per ?cent", answer) else 28 if any(map(answer.count, calendar.month_name[1:])) else 1e30
    )
    below = sum(map(ord, answer)) % (WANTED + 1)
    others = (value + step * count for count in (*range(-below, 0), 1, 2, 3, -1, -2, -3))
    return [f"{other:{',' * (',' in number)}.{decimals}f}" for other in others if 0 < other <= max(ceiling, value)]


def _shape(text: str) -> tuple[bool, bool, bool]:
    """Whether it is a name, holds a number, and opens with a preposition."""
    core = re.sub(r"^(?:the|an?) ", "", _PREPOSITION.sub("", text, 1) if _PREPOSITION.match(text) else text, flags=re.I)
    is_name = all(word[0].isupper() for word in core.split() if content(word))
    return is_name, any(stem[0].isdigit() for stem in content(text)), bool(_PREPOSITION.match(text))


class Distractors:
    def __init__(self, proposer: Proposer, checker: Checker) -> None:
        self.proposer, self.document, self.checker = proposer, proposer.document, checker

    def __call__(self, result: Result, guesses: Sequence[Guess]) -> list[str]:
        """Three, two, or none if the text offers no good ones. `guesses` are the checker's replies."""
        question, answer = result["question"], result["answer"]
        near = self.document.passage.sentences_at((result["evidence"][0]["start"], result["evidence"][0]["end"]))
        if not near:
            return []
        chosen: list[str] = []
        for option in self._candidates(result, near.start):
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
                    yield _cased_like(answer, option)

    def _around(self, at: int) -> str:
        return " ".join(self.document.texts[max(at - 1, 0) : at + 2])

    def _proposed(self, kind: str, at: int, is_clause: bool) -> Iterator[str]:
        """Answers from other sentences, nearest first. What stands next to the answer is too often right as well."""
        others = sorted(
            (one for one in self.document.askable if abs(one - at) > 1 + is_clause), key=lambda one: abs(one - at)
        )
        known = [other for other in others if (other, kind) in self.proposer.answers][:OTHER_SENTENCES]
        for sentences in (known, others[: (OTHER_SENTENCES - len(known) // 2)]):
            self.proposer.find_answers((other, kind) for other in sentences)
            for other in sentences:
                texts = self.document.texts[other], self._around(other)
                sound = [one for one in self.proposer.answers[other, kind] if is_sound_answer(one, kind, *texts)]
                yield from sound[:1] if is_clause else sound

    def _fitting(self, question: str, phrases: list[str]) -> list[str]:
        """Given nothing but a list of phrases, the checker still prefers those of the kind asked for."""
        [guesses] = self.checker.guesses([(question, ". ".join(phrases))]) if len(phrases) >= FEWEST else [[]]
        listed = [guess for guess in guesses if guess.text in phrases]
        return [guess.text for guess in listed if guess.probability >= FITTING * listed[0].probability]


def _cased_like(answer: str, option: str) -> str:
    """A capital letter must not mark the right option. One that may open a name stays."""
    if answer[0].isupper() and not content(answer.split()[0]):
        return option[0].upper() + option[1:]
    return option[0].lower() + option[1:] if not content(option.split()[0]) else option
