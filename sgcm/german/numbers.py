"""Questions about a number, wherever it stands in a phrase."""

from itertools import takewhile

from sgcm.german.clauses import PREPOSITION_TAGS, Clause, Part
from sgcm.german.fronting import ask_which, in_place, loose_attribute
from sgcm.german.inflection import TWO_WAY, adjective_stem, case_after
from sgcm.german.modifiers import APPROXIMATE, LARGE_NUMBERS
from sgcm.german.nouns import NOUN_TAGS, YEAR, word_class
from sgcm.german.parsing import Token
from sgcm.german.phrases import AnswerPhrase

RANGE_LINKS = ("bis", "und", "oder", "-", "–", "/", "zu", "zum", "zur")
DIMENSIONS = ("groß", "hoch", "hoh", "lang", "breit", "tief", "schwer", "alt", "dick", "weit", "schnell", "warm")


def dates_a_noun(word: Token) -> bool:
    if not (word.i and YEAR.fullmatch(word.text)) or is_unit(word.nbor()):
        return False
    return word.nbor(-1).tag_ in NOUN_TAGS and word_class(word.nbor(-1)) not in ("time", "part")


def is_number(word: Token) -> bool:
    is_a_year = YEAR.fullmatch(word.text) and not is_unit(word.nbor())
    return (word.tag_ == "CARD" or word.lower_ in LARGE_NUMBERS) and not is_a_year


def is_unit(word: Token) -> bool:
    is_symbol = word.lower_.rstrip("²³.") in ("%", "°", "€", "$", "m", "km", "cm", "mm", "kg", "ha")
    is_symbol |= word.text in ("USD", "EUR", "GBP", "CHF", "DM")
    return is_symbol or word_class(word) == "measure" or word.lower_ == "prozent"


def ask_for_measure(clause: Clause, part: Part, words: list[Token]) -> AnswerPhrase | None:
    """The question is "Wie lang ist ...?"."""
    unit = next(
        (word for word in part.words if word.i > words[0].i and (is_unit(word) or word_class(word) == "time")), None
    )
    if unit is None or part.label != "pd" or unit.i > words[-1].i + 1 or unit.nbor() not in part.words:
        return None
    stem = adjective_stem(unit.nbor()) if unit.nbor().tag_ == "ADJA" else unit.nbor().lower_
    if stem not in DIMENSIONS:
        return None
    return AnswerPhrase(clause, part, f"wie {'hoch' if stem == 'hoh' else stem}", range(0), rule="measure")


def ask_how_many(clause: Clause, part: Part, words: list[Token]) -> AnswerPhrase | None:
    number = list(takewhile(lambda word: is_number(word) or word.lower_ in (*APPROXIMATE, "-", "–"), words))
    if not any(map(is_number, number)) or number[-1] not in part.words:
        return None
    if measure := ask_for_measure(clause, part, words):
        return measure
    following = part.words[part.words.index(number[-1]) + 1 :]
    counted = list(takewhile(lambda word: word.text != "," and word.tag_ != "KON", following))
    noun = next((word for word in counted[:4] if word.tag_ == "NN" or is_unit(word)), None)
    if noun is not None and noun.lower_ == "uhr":
        return None
    if noun is None or counted[0].tag_ in (*PREPOSITION_TAGS, "ART"):
        return _amount(clause, part, number)
    if noun in words and not is_unit(noun) and (len(words) > len(number) + 2 or noun.tag_ != "NN"):
        return None
    before = part.words[: part.words.index(number[0])] if number[0] in part.words else []
    while before and (before[-1].tag_ in ("ADV", "ADJD", "ART", "PDAT") or before[-1].lower_ in APPROXIMATE - {"zu"}):
        before.pop()
    preposition = before.pop() if before and before[-1].tag_ in PREPOSITION_TAGS else None
    is_dative = preposition is not None and counts_in_the_dative(clause, preposition, noun)
    asked = (
        "wie viel"
        if is_unit(noun)
        else "wie vielen"
        if is_dative
        else "wie vieler"
        if noun.dep_ == "ag"
        else "wie viele"
    )
    asked = f"{preposition.lemma_.lower()} {asked}" if preposition else asked
    if alone := loose_attribute(clause, part, preposition):
        return in_place(clause, alone, [], asked, counted, "loose count")
    return in_place(clause, part, before, asked, counted, "count")


def counts_in_the_dative(clause: Clause, preposition: Token, noun: Token) -> bool:
    """A number shows the tagger no case, but the endings and the verb do."""
    if preposition.lemma_ not in TWO_WAY:
        return case_after(preposition, [], noun) == "Dat"
    has_the_ending = noun.text[-1] in "ns" and not (noun.nbor(-1).tag_ == "ADJA" and noun.nbor(-1).text.endswith("e"))
    is_a_goal = clause.governs(preposition.lemma_) or clause.verb_is("moving") or preposition.lemma_ == "über"
    is_a_goal |= preposition.lemma_ == "auf" and not clause.verb_is("describing")
    return has_the_ending and (not is_a_goal or preposition.lemma_ in ("vor", "unter", "zwischen"))


def _amount(clause: Clause, part: Part, number: list[Token]) -> AnswerPhrase | None:
    """As in "eine Höhe von [7]"."""
    before = part.words[: part.words.index(number[0])] if number[0] in part.words else []
    if len(before) > 1 and before[-1].lower_ == "von" and before[-2].tag_ == "NN":
        return ask_which(clause, part, before[-2], number)
    if before and before[-1].tag_ == "NN":  # "Platz [7]"
        return ask_which(clause, part, before[-1], number)
    return None
