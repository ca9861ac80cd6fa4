"""Makes long training sentences out of short ones, by hanging other sentences' attributes on their nouns.

A model that has seen only short sentences loses its place in long ones. The results are nonsense, but grammatical.
"""

import random
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sgcm.processing.pointer_inputs import Tagged

Triple = tuple[Tagged, range, list[str]]  # a sentence, its answer's word indices, and its question's words

_NOMINAL = r"(?:(?:ART|ADJA|CARD|PPOSAT)/nk )*N[NE]"
_ATTRIBUTE = re.compile(
    rf"(?<!\S)(?:APPR\w*/(?:mnr|pg) {_NOMINAL}/nk |ART/nk {_NOMINAL}/ag "
    r"|\$,/punct PRELS/\w+ (?:\w+/\w+ ){1,12}?\w+/rc )"
)
_CLOSING = (",", ".", "?")


@dataclass(frozen=True)
class Attribute:
    words: list[str]
    tags: dict[str, list[str]]


def attributes(sentences: Iterable[Tagged]) -> list[Attribute]:
    """Genitives, prepositional attributes and relative clauses."""
    found = []
    for sentence in sentences:
        line = "".join(
            f"{pos}/{label} " for pos, label in zip(sentence.tags["pos"], sentence.tags["dependency"], strict=True)
        )
        for match in _ATTRIBUTE.finditer(line):
            part = slice(line.count(" ", 0, match.start()), line.count(" ", 0, match.end()))
            found.append(Attribute(sentence.words[part], {name: own[part] for name, own in sentence.tags.items()}))
    return found


def lengthened(triple: Triple, stock: Sequence[Attribute], count: int, draw: random.Random) -> Triple:
    for attribute in draw.choices(stock, k=count) if stock else ():
        if hosts := _hosts(triple, is_clause=attribute.words[0] == ","):
            triple = _attached(triple, draw.choice(hosts), attribute)
    return triple


def _hosts(triple: Triple, is_clause: bool) -> list[int]:
    """Nouns whose place in the question is plain. One that the question words take along gets no clause."""
    sentence, answer, question = triple
    words, pos = sentence.words, sentence.tags["pos"]
    return [
        at
        for at, word in enumerate(words[:-1])
        if pos[at] == "NN"
        and pos[at + 1] not in ("NN", "NE", "CARD")
        and words.count(word) == 1
        and question.count(word) <= (at not in answer)
        and not (is_clause and (word in question[:4] or at + 1 in (answer.start, answer.stop) or at == answer.stop))
    ]


def _attached(triple: Triple, host: int, attribute: Attribute) -> Triple:
    (sentence, answer, question), at = triple, host + 1

    def closing_comma(following: Sequence[str]) -> list[str]:
        return [","] * (attribute.words[0] == "," and any(word not in _CLOSING for word in following[:1]))

    comma = closing_comma(sentence.words[at:])
    added = attribute.words + comma
    tags = {name: own + own[:1] * len(comma) for name, own in attribute.tags.items()}
    tags["role"] = [sentence.tags["role"][host].replace("B-", "I-")] * len(added)
    longer = Tagged(
        [*sentence.words[:at], *added, *sentence.words[at:]],
        {name: [*own[:at], *tags[name], *own[at:]] for name, own in sentence.tags.items()},
        sentence.first_word,
        [*sentence.singulars[:at], *[""] * len(added), *sentence.singulars[at:]],
    )
    if sentence.words[host] in question:
        place = question.index(sentence.words[host]) + 1
        question = [*question[:place], *attribute.words, *closing_comma(question[place:]), *question[place:]]
    start, stop = answer.start + len(added) * (host < answer.start), answer.stop + len(added) * (host < answer.stop)
    return longer, range(start, stop), question
