"""Items as a class sees them: numbered, with their options in order, and matching ones in sets."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count, groupby
from string import ascii_lowercase

from sgcm.processing.results import Result
from sgcm.quiz.kinds import FEWEST_MATCHES, MOST_MATCHES, Item, Kind, as_item, digest, gap_answer, same_words


@dataclass(frozen=True)
class Question:
    item: Item
    number: int
    kind: Kind  # "open" for an item that lacks what its own kind needs
    options: tuple[str, ...] = ()  # in a matching set, the answers of the whole set

    @property
    def text(self) -> str:
        return self.item["sentence" if self.kind == "blank" else "question"]

    @property
    def answer(self) -> str:
        return gap_answer(self.item) if self.kind == "blank" else self.item["answer"]

    @property
    def lettered(self) -> list[tuple[str, str]]:
        return list(zip(ascii_lowercase, self.options, strict=False))

    @property
    def letter(self) -> str:
        """Of the right option, or empty."""
        return ascii_lowercase[self.options.index(self.answer)] if self.options else ""

    @property
    def is_doubtful(self) -> bool:
        return self.item.get("supported") is False


def groups(results: Iterable[Result], version: int = 0) -> Iterator[list[Question]]:
    """Each question alone, or a matching set. Version 0 keeps the order, and holds one group in memory at a time."""
    sets: Iterable[list[Item]] = _sets(map(as_item, results))
    if version:
        sets = [_shuffled(own, version) for own in sorted(sets, key=lambda own: digest(version, own[0]["item_id"]))]
    numbers = count(1)
    for own in sets:
        first = own[0]
        if len(own) > 1:
            bank = _shuffled(own, "answers", version)
            options = tuple(item["answer"] for item in (bank if bank != own else [*own[1:], first]))
            yield [Question(item, next(numbers), "matching", options) for item in own]
        elif first["kind"] == "choice" and first.get("distractors"):
            yield [Question(first, next(numbers), "choice", options_of(first, version))]
        else:
            yield [Question(first, next(numbers), "blank" if first["kind"] == "blank" else "open")]


def questions(results: Iterable[Result], version: int = 0) -> Iterator[Question]:
    return (question for group in groups(results, version) for question in group)


def options_of(item: Item, version: int = 0) -> tuple[str, ...]:
    """The order owes nothing to the wording, so an edited item still fits a printed sheet."""
    item_id, wrong = item["item_id"], item.get("distractors", [])
    first = int(digest(item_id), 16) * (len(wrong) + 1) >> 64
    places = sorted(range(len(wrong) + 1), key=lambda at: (at != first, digest(item_id, at)))
    if version:
        wrong = [wrong[at] for at in sorted(range(len(wrong)), key=lambda at: digest(item_id, version, at))]
    place = places[version % len(places)]  # so that neighbours with different versions cannot copy a letter
    return (*wrong[:place], item["answer"], *wrong[place:])


def _shuffled(items: list[Item], *seed: object) -> list[Item]:
    return sorted(items, key=lambda item: digest(*seed, item["item_id"]))


def _sets(items: Iterable[Item]) -> Iterator[list[Item]]:
    """Matching items in a row form sets of even size, in which no answer stands twice."""
    for is_matching, run in groupby(items, lambda item: item["kind"] == "matching"):
        if not is_matching:
            yield from ([item] for item in run)
            continue
        row = list(run)
        parts = math.ceil(len(row) / MOST_MATCHES)
        starts = {part * len(row) // parts for part in range(parts)}
        sets: list[list[Item]] = []
        for at, item in enumerate(row):
            if at in starts or any(same_words(item["answer"], other["answer"]) for other in sets[-1]):
                sets.append([])
            sets[-1].append(item)
        for own in sets:
            yield from [own] if len(own) >= FEWEST_MATCHES else ([item] for item in own)
