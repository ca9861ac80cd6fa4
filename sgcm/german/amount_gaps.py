"""The question words that can stand where a number stands."""

import re
from collections.abc import Sequence
from typing import Any

from sgcm.german.chunks import (
    DETERMINER_TAGS,
    Chunk,
    chunk_from,
    end_of_phrase,
    is_genitive,
    is_noun,
    run_around,
    without_small_words,
)
from sgcm.german.clauses import PREPOSITION_TAGS, Clause
from sgcm.german.date_gaps import shows_a_date
from sgcm.german.gaps import Gap
from sgcm.german.inflection import adjective_stem, case_after
from sgcm.german.modifiers import ABOUT, LARGE_NUMBERS
from sgcm.german.nouns import is_plural, word_class
from sgcm.german.numbers import DIMENSIONS, RANGE_LINKS, counts_in_the_dative, is_unit
from sgcm.german.parsing import Token

_SPELT_OUT = {"%": "Prozent", "$": "Dollar", "€": "Euro", "°": "Grad", "m": "Meter", "km": "Kilometer"}
_BOUNDS = ("mehr als", "weniger als", "bis zu")
_BEFORE_A_WHOLE = ("der", "dieser", "von", "davon", "seiner", "ihrer")  # "drei der Söhne"


def _is_a_numeral(word: Token) -> bool:
    return word.tag_ == "CARD" or word.lower_ in LARGE_NUMBERS or bool(re.fullmatch(r"\d[\d.,–-]*\d|\d", word.text))


def _number_at(answer: Sequence[Token]) -> list[Token]:
    """The whole number or range that the answer begins in."""
    if not (core := without_small_words(answer)) or not _is_a_numeral(core[0]) or shows_a_date(core[0]):
        return []
    doc, number = core[0].doc, run_around(core[0], _is_a_numeral, RANGE_LINKS)
    if sum(word.lower_ == "und" for word in number) > (doc[number[0].i - 1].lower_ == "zwischen"):
        number = run_around(core[0], _is_a_numeral, ("bis", "-", "–"))
    following = number[-1].nbor()
    is_a_name = number[0].i and is_noun(number[0].nbor(-1)) and not (is_unit(following) or chunk_from(following))
    return [] if is_a_name else number  # as in "Platz 7"


def _start_of_bounds(doc: Any, start: int) -> int:
    """Before words such as "etwa" and "mehr als". After a noun, "bis zu" is a preposition."""
    while start:
        pair, word = doc[max(start - 2, 0) : start].text.lower(), doc[start - 1].lower_
        if pair in _BOUNDS and not (pair == "bis zu" and doc[start - 3].tag_ == "NN"):
            start -= 2
        elif word in ABOUT or (word == "über" and doc[start - 2].tag_ in (*PREPOSITION_TAGS, "ART")):
            start -= 1
        else:
            break
    return start


def _is_a_dimension(word: Token) -> bool:
    return (adjective_stem(word) if word.tag_ == "ADJA" else word.lower_) in DIMENSIONS


def gap_for_amount(clause: Clause, answer: Sequence[Token]) -> Gap | None:
    if not (number := _number_at(answer)):
        return None
    doc, following = number[0].doc, number[-1].nbor()
    start, stop = _start_of_bounds(doc, number[0].i), following.i
    if (is_unit(following) or word_class(following) == "time") and _is_a_dimension(following.nbor()):
        return Gap(range(start, stop + 1), "wie", "measure")  # "wie hoch"
    start -= start > 0 and doc[start - 1].tag_ in DETERMINER_TAGS
    preposition = doc[start - 1] if start and doc[start - 1].tag_ in PREPOSITION_TAGS else None
    if preposition is not None and preposition.tag_ == "APPRART":
        return None
    links = [word.lower_ for word in number if word.lower_ in ("bis", "und")]
    is_range = links and preposition is not None and preposition.lower_ in ("von", "zwischen")
    how_much = f"wie viel {links[0]} wie viel" if is_range else "wie viel"
    if is_unit(following) and not (following.text.endswith("n") and word_class(following) == "measure"):
        has_a_scale = following.text == "°" and following.nbor().text in ("C", "F")
        return Gap(range(start, stop + 1 + has_a_scale), _ask_for_unit(how_much, preposition, following), "amount")
    may_be_counted = following.tag_ in ("ADJA", "ADJD", "ADV", "TRUNC") or is_noun(following)
    if not may_be_counted or (counted := chunk_from(following)) is None:
        is_a_count = following.lower_ in _BEFORE_A_WHOLE or number[0].text.isalpha()
        return Gap(range(start, stop), "wie viele" if is_a_count else how_much, "bare number")
    if doc[start].tag_ == "ART" and doc[start].lower_.startswith("ein"):  # the number only describes the noun
        return None
    noun, *names = [word for word in counted.nouns if word.i >= stop]
    shows_the_dative = following.tag_ == "ADJA" and following.text.endswith("en")
    is_bare = doc[start].tag_ not in DETERMINER_TAGS
    asked = how_much + ("en" if shows_the_dative and is_bare else _ending(clause, preposition, counted, noun))
    if names and is_plural(noun):  # their names would give the answer away
        kept = " ".join(word.text for word in doc[stop : noun.i + 1])
        return Gap(range(start, end_of_phrase(counted, ())), f"{asked} {kept}", "odd count")
    return Gap(range(start, stop), asked, "odd count" if names or number[0].lower_ in ("1", "ein") else "count")


def _ask_for_unit(how_much: str, preposition: Token | None, unit: Token) -> str:
    name = _SPELT_OUT.get(unit.text, unit.text)
    if not name.lower().endswith("meter"):
        return f"{how_much} {name}"
    is_dative = preposition is not None and case_after(preposition, [], unit) == "Dat"
    return f"{how_much}en {name}n" if is_dative else f"{how_much}e {name}"


def _ending(clause: Clause, preposition: Token | None, counted: Chunk, noun: Token) -> str:
    """Of "viele"."""
    if preposition is None:
        is_dative = noun.dep_ == "da" and noun.morph.get("Case") == ["Dat"]
        return "er" if is_genitive(counted) else "en" if is_dative else "e"
    if counts_in_the_dative(clause, preposition, noun):
        return "en"
    return "er" if case_after(preposition, [], noun) == "Gen" else "e"
