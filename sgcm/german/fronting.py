"""Questions that take a noun along to the front: "in welchem Jahr", "der Bau welcher Brücke"."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile

from sgcm.german.clauses import FOCUS_PARTICLES, PREPOSITION_TAGS, Clause, Part
from sgcm.german.inflection import which
from sgcm.german.nouns import NOUN_TAGS, YEAR, is_a_leading_genitive
from sgcm.german.parsing import Token
from sgcm.german.phrases import AnswerPhrase

_LIES = {"ist": "liegt", "sind": "liegen", "war": "lag", "waren": "lagen"}
_COMES_FROM = {"ist": "stammt", "sind": "stammen", "war": "stammte", "waren": "stammten"}


def opening_of(noun: Token, part: Part) -> tuple[list[Token], Token | None, list[Token]]:
    """The part's words before a noun's phrase, its preposition, and the noun's determiner and adjectives."""
    earlier = part.words[: part.words.index(noun)]
    start = len(earlier)
    while start and earlier[start - 1].tag_ in ("ADJA", "ADJD", "ADV", "CARD", "TRUNC", "PIAT"):
        start -= 1
    start = min([start, *(earlier.index(one) for one in noun.lefts if one in earlier and one.dep_ == "nk")])
    start -= start > 0 and earlier[start - 1].tag_ in ("ART", "PPOSAT", "PDAT")
    has_preposition = start > 0 and earlier[start - 1].tag_ in PREPOSITION_TAGS
    before = list(dropwhile(lambda word: word.lower_ in FOCUS_PARTICLES, earlier[: start - has_preposition]))
    return before, earlier[start - 1] if has_preposition else None, earlier[start:]


def in_place(
    clause: Clause, part: Part, leading: list[Token], asked: str, fronted: Sequence[Token], rule: str
) -> AnswerPhrase | None:
    """The whole phrase goes to the front, with the question words where the answer was."""
    if any(word.text == "," or (word.tag_ == "KON" and word.nbor().tag_ != "ADJA") for word in leading):
        return None
    if leading and (leading[-1].tag_ in ("KON", "ART", "PDAT", "ADJA", "CARD") or is_a_leading_genitive(leading[-1])):
        return None
    rule = f"deep {rule}" if any(word.tag_ in NOUN_TAGS for word in leading) else rule
    return AnswerPhrase(clause, part, asked, range(0), tuple(fronted), tuple(leading), rule=rule)


def loose_attribute(clause: Clause, part: Part, preposition: Token | None) -> Part | None:
    """A prepositional attribute at the end of a phrase after the verb, which can leave it."""
    if preposition is None or preposition == part.head or preposition.i < clause.verbs[0].i:
        return None
    if preposition.dep_ not in ("mnr", "mo", "op") or preposition.lemma_ == "von" or preposition.head != part.noun:
        return None
    return Part(preposition, part.words[part.words.index(preposition) :], part.trailing, "mo")


def verb_of_place(clause: Clause, part: Part, preposition: Token | None) -> str:
    """ "Ulm ist eine Stadt an der Donau" answers "Wo liegt Ulm?". With "aus", the verb is "stammen"."""
    if preposition is None or preposition.lemma_ not in ("in", "an", "auf", "bei", "aus") or part.label != "pd":
        return ""
    if preposition.lemma_ == "aus":
        is_origin = Part(preposition, []).noun_class in ("place", "time", "group") and part.head.i > clause.verbs[0].i
        return _COMES_FROM.get(clause.verbs[-1].lower_, "") * is_origin
    is_a_place = part.noun_class == "place" or (part.noun_class != "person" and part.words[0].lower_.startswith("ein"))
    if not is_a_place or Part(preposition, []).noun_class != "place" or part.head.i < clause.verbs[0].i:
        return ""
    return _LIES.get(clause.verbs[-1].lower_, "")


def _attributes(noun: Token, part: Part) -> list[Token]:
    following = part.words[part.words.index(noun) + 1 :]
    return list(takewhile(lambda word: word.text != "," and word.tag_ != "KON" and noun.is_ancestor(word), following))


def ask_which(clause: Clause, part: Part, noun: Token, words: list[Token], rule: str = "which") -> AnswerPhrase | None:
    leading, preposition, own = opening_of(noun, part)
    if words[0].tag_ == "PPOSAT" and len(words) == 1:
        determiner = "wessen"
    elif noun.tag_ != "NN" or not (determiner := which(noun, own, preposition)):  # type: ignore[assignment]
        return None
    attributes = _attributes(noun, part)
    fronted = [noun, *(attributes if set(attributes).isdisjoint(words) else [])]
    asked = f"{preposition.lemma_.lower()} {determiner}" if preposition else determiner
    if verb := verb_of_place(clause, part, preposition):
        return AnswerPhrase(clause, part, asked, range(0), (noun,), verb=verb, rule="place")
    if alone := loose_attribute(clause, part, preposition):
        return in_place(clause, alone, [], asked, fronted, f"loose {rule}")
    if leading[:1] and leading[-1].lower_ == "als":
        return in_place(clause, part, leading[:-1], f"als {asked}", fronted, rule)
    return in_place(clause, part, leading, asked, fronted, rule)


def which_date(phrase: Part) -> str | None:
    """ "Am 3. Mai" answers "an welchem Tag"."""
    if phrase.noun_class != "time" or phrase.preposition not in ("an", "in", "aus", "von", "seit", "ab"):
        return None
    if phrase.noun.lemma_ == "Jahr" or YEAR.fullmatch(phrase.noun.text):
        return f"{phrase.preposition} welchem Jahr"
    has_a_day = phrase.noun.i > 0 and phrase.noun.nbor(-1).text.endswith(".") and phrase.noun.lemma_ != "Jahrhundert"
    return f"{phrase.preposition} welchem Tag" if has_a_day else None
