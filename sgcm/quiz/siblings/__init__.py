"""Sets of terms that pupils confuse, model-written, with a file for each school subject.

change of state: evaporation = vaporization | condensation | sublimation | freezing
"""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

from sgcm.processing.words import ARTICLES, content, wording, words
from sgcm.quiz.forms import changed_like, is_same_term, is_term, singulars
from sgcm.quiz.outline import Outline

Names = tuple[str, ...]  # of one thing
_ASKED_FOR = re.compile(r"(?i)\b(?:which|what) (?:(?:kind|type|sort|form)s? of )?(\w+)")
LONGEST_TERM = 7  # words


@dataclass(frozen=True)
class SiblingSet:
    """As one of its members sees it."""

    kind: str
    own: Names
    others: tuple[Names, ...]


@cache
def _lines() -> list[tuple[str, str]]:
    subjects = sorted((file for file in files(__name__).iterdir() if file.name.endswith(".txt")), key=str)
    return [(line.casefold(), line) for file in subjects for line in file.read_text(encoding="utf-8").splitlines()]


@lru_cache(10_000)
def sets_of(term: str) -> tuple[SiblingSet, ...]:
    """Only lines that might hold the term are parsed, as parsing all would delay the first quiz."""
    term = re.sub(r"\s+\([^()]*\)$", "", term)  # an abbreviation
    own, lines = [word for word in words(term) if word not in ARTICLES], _lines()
    if not 0 < len(own) <= LONGEST_TERM or max(map(len, own)) == 1:  # a letter alone is in nearly every line
        return ()
    for word in sorted(own, key=len, reverse=True):
        opening = min(singulars(word), key=len).removesuffix("y")
        lines = [line for line in lines if opening in line[0]]
    found = []
    for _, line in lines:
        kind, _, listed = line.partition(": ")
        members = [tuple(member.split(" = ")) for member in listed.split(" | ")]
        for member in members:
            if any(opening in name.casefold() and is_same_term(name, term) for name in member):
                found.append(SiblingSet(kind, member, tuple(other for other in members if other is not member)))
    return tuple(found)


def are_synonyms(first: str, second: str) -> bool:
    return any(is_same_term(name, second) for one in sets_of(first) for name in one.own)


def are_siblings(first: str, second: str) -> bool:
    return any(is_same_term(name, second) for one in sets_of(first) for names in one.others for name in names)


def siblings(question: str, answer: str, outline: Outline) -> dict[str, float]:
    """The answer's siblings, best first, each with how well its set suits the question and the text, from 0 to 1."""
    term, head = _as_term(question, answer)
    suits: dict[str, float] = {}
    for one in sets_of(term):
        # The text's own name for a sibling, if it has one.
        names = [next(filter(outline.mentions, names), names[0]) for names in one.others]
        suit = _suit(one.kind, names, question, outline)
        for name in names if suit else ():
            if not head:
                option = changed_like(
                    name, next((own for own in one.own if wording(own) <= wording(term)), one.own[0]), answer
                )
            elif " " in name and is_same_term(name.rpartition(" ")[2], head):
                option = name.rpartition(" ")[0]
            else:
                continue
            suits[option] = max(suits.get(option, 0), suit)
    return dict(sorted(suits.items(), key=lambda item: -item[1] - 0.1 * outline.mentions(item[0])))


def _as_term(question: str, answer: str) -> tuple[str, str]:
    """The answer and no head, or else with the noun that the question holds for it: "Which kind of bond?" "Ionic"."""
    heads = (
        (word for word in _ASKED_FOR.findall(question) if content(word) - content(answer)) if is_term(answer) else ()
    )
    return next(((f"{answer} {head}", head) for head in heads if sets_of(f"{answer} {head}")), (answer, ""))


def _suit(kind: str, names: list[str], question: str, outline: Outline) -> float:
    """A word has sets in several subjects, as "mass" has in physics and in religion."""
    stems = content(kind) or frozenset([kind])
    in_question = len(stems & content(question)) / len(stems)
    in_text = sum(bool(outline.holding(stem)) for stem in stems) / len(stems)
    return (in_question + in_text + 2 * sum(map(outline.mentions, names)) / len(names)) / 4
