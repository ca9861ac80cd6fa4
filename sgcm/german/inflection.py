"""The changes that a question makes to a sentence's words: letter case, the verb's number, and a noun's case."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from sgcm.extras import import_extra
from sgcm.german.lexicon import word_lists
from sgcm.german.nouns import NOUN_TAGS, is_plural
from sgcm.german.parsing import Token, parser

_ACCUSATIVE_ONLY = ("für", "gegen", "durch", "um", "ohne", "bis")
TWO_WAY = ("in", "an", "auf", "unter", "über", "vor", "hinter", "neben", "zwischen")
WHICH_BY_ARTICLE = {"der": "welcher", "die": "welche", "das": "welches", "den": "welchen", "dem": "welchem"}
WHICH_BY_CONTRACTION = {"m": "welchem", "r": "welcher", "s": "welches"}

_THIRD_SINGULAR, _THIRD_PLURAL = 2, 5
_PERSONS = {"ich": 0, "du": 1, "ihr": 4}
_CHANGED_VOWELS = (("", ""), ("ie", "e"), ("i", "e"), ("ä", "a"))  # du liest, du hilfst, du fährst
_DATIVE_ONLY = ("aus", "bei", "mit", "nach", "seit", "von", "zu", "ab", "außer", "gegenüber", "nahe", "laut", "gemäß")
_GENDERS = ("Masc", "Fem", "Neut", "Plur")
_ENDINGS = {"Nom": "er e es e", "Acc": "en e es e", "Dat": "em er em en", "Gen": "es er es er"}


def inside_sentence(word: Token) -> str:
    """A word's spelling once it no longer opens the sentence."""
    if word.i > 0 or word.tag_ in (*NOUN_TAGS, "FM", "XY", "TRUNC") or not word.text[1:].islower():
        return word.text
    if word.tag_ == "VVINF" and word.dep_ == "sb":  # "Wahrsagen ist ..."
        return word.text
    if word.dep_ == "ag" and word.text.endswith("s") and word.ent_type_:  # "Keanes Start"
        return word.text
    if word.ent_type_ == "PER" and not parser().vocab.has_vector(word.lower_) and word.tag_ != "ADV":
        return word.text
    is_part_of_name = word.tag_ == "ADJA" and word.ent_type_ == "LOC" and word.text.endswith("er")  # "Berliner"
    is_known = parser().vocab.has_vector(word.lower_) or (word.tag_.startswith(("AD", "PROAV")) and not word.ent_type_)
    return word.lower_ if is_known and not is_part_of_name else word.text


def singular(verb: Token) -> str | None:
    """A finite verb's third person singular. None if its form cannot be accounted for."""
    if verb.morph.get("Number") != ["Plur"]:
        return verb.text
    is_past_modal = verb.tag_ == "VMFIN" and verb.lower_.endswith("ten")  # "mussten" is often tagged as present
    return _singular(verb.lower_, verb.lemma_.lower(), verb.morph.get("Tense") == ["Pres"] and not is_past_modal)


def third_singular(verb: Token, subject: str) -> str | None:
    """The same, for a subject that may be "ich", "du" or "ihr", whose verbs the tagger has hardly seen."""
    if subject not in _PERSONS:
        return singular(verb)
    form, stem = verb.lower_, re.sub(r"e?s?t$|e$", "", verb.lower_)
    stems = (one.replace(*vowels) for one in (stem, stem + "s", stem + "t") for vowels in _CHANGED_VOWELS)
    for infinitive in (verb.lemma_.lower(), "sein", "haben", "werden", *(one + "en" for one in stems)):
        for tense in _tenses(infinitive) if parser().vocab.has_vector(infinitive) else ():
            if tense[_PERSONS[subject]] == form:
                return tense[_THIRD_SINGULAR]
    return None


@lru_cache(maxsize=20_000)
def _tenses(infinitive: str) -> tuple[Any, ...]:
    try:
        table = import_extra("ablaut", "german").conjugate(infinitive)
    except ValueError:
        return ()
    return table.present, table.preterite, table.konjunktiv2


@lru_cache(maxsize=20_000)
def _singular(form: str, lemma: str, is_present: bool) -> str | None:
    """A lemma counts only if it conjugates back to the form. In the present, the plural is the infinitive."""
    for infinitive in [lemma, *[form] * is_present]:
        for tense in _tenses(infinitive):
            if tense[_THIRD_PLURAL] == form and parser().vocab.has_vector(tense[_THIRD_SINGULAR]):
                return tense[_THIRD_SINGULAR]
    if form == "seien":
        return "sei"
    return form[:-1] if form.endswith("ten") and not is_present else None


def infinitive_of(verb: Token) -> str:
    """spaCy leaves some strong verbs' forms as they are. Those of the lexicon's verbs are looked up."""
    lemma = verb.lemma_.lower()
    return lemma if lemma.endswith("n") else _infinitives().get(verb.lower_, lemma)


@cache
def _infinitives() -> dict[str, str]:
    listed = sorted(
        verb for kind in ("acting", "human", "describing", "inanimate") for verb in word_lists("verbs")[kind]
    )
    return {tense[_THIRD_SINGULAR]: verb for verb in listed for tense in _tenses(verb)}


def is_past(verb: Token) -> bool:
    return verb.morph.get("Tense") == ["Past"]


def without_particle(verb: Token) -> tuple[str, list[str]]:
    """At the end of a clause, a separable verb is one word: "ankommt" gives "kommt" and "an"."""
    for infinitive in (verb.lemma_.lower(), re.sub(r"(?:te|e)?[nt]?$", "en", verb.lower_, count=1)):
        for tense in _tenses(infinitive)[:1]:
            particle = tense[0].partition(" ")[2]
            if (
                particle
                and verb.lower_.startswith(particle)
                and parser().vocab.has_vector(verb.lower_[len(particle) :])
            ):
                return verb.lower_.removeprefix(particle), [particle]
    return verb.text, []


def adjective_stem(adjective: Token) -> str | None:
    """None if it takes no ending, as "Berliner" and "10." do."""
    stem = re.sub(r"e[mnrs]?$", "", adjective.text)
    if stem == adjective.text or (
        adjective.text[0].isupper() and adjective.i > 0 and adjective.text.endswith("er") and "-" not in stem
    ):
        return None
    return stem.lower() if adjective.i == 0 else stem


def without_case_ending(noun: Token, is_dative_plural: bool, is_nominative: bool) -> str:
    """A noun's form after another article than its own."""
    text, case = noun.text, noun.morph.get("Case")
    if not is_plural(noun):
        has_ending = case == ["Gen"] or (is_nominative and case != ["Nom"] and text.endswith(("e", "n")))
        return noun.lemma_ if has_ending and text.startswith(noun.lemma_) else text
    if is_dative_plural:
        return text + "n" * text.endswith(("e", "er", "el"))
    is_marked = case == ["Dat"] and text.endswith(("en", "ern", "eln")) and not noun.lemma_.endswith(("e", "en"))
    is_weak = noun.morph.get("Gender") == ["Fem"] and text.startswith(noun.lemma_)
    return text[:-1] if is_marked and not is_weak and parser().vocab.has_vector(text[:-1]) else text


def which(noun: Token, before: list[Token], preposition: Token | None) -> str | None:
    """The form of "welch" for a noun. Its article or adjective shows that more surely than the tagger does."""
    if preposition is not None and preposition.tag_ == "APPRART":
        return WHICH_BY_CONTRACTION.get(preposition.lower_[-1])
    first = before[0] if before else None
    if first is not None and first.lower_ in (*WHICH_BY_ARTICLE, "des"):
        return WHICH_BY_ARTICLE.get(first.lower_, "welches")
    shows_it = first is not None and (
        first.tag_ in ("ART", "PPOSAT", "PDAT") or (first.tag_ == "ADJA" and adjective_stem(first))
    )
    if shows_it and (ending := re.search(r"(?<!^uns)e[mnrs]?$", before[0].lower_)):
        return f"welch{ending[0]}"
    case = "".join(noun.morph.get("Case")) if preposition is None else case_after(preposition, before, noun)
    gender = "Plur" if is_plural(noun) else "".join(noun.morph.get("Gender"))
    return which_for(case, gender) if case in _ENDINGS and gender in _GENDERS else None


def which_for(case: str, gender: str) -> str:
    return "welch" + _ENDINGS[case].split()[_GENDERS.index(gender)]


def case_after(preposition: Token, before: Sequence[Token], noun: Token) -> str:
    """Most prepositions have one case. With the others, the word after them shows it more surely than the tagger."""
    name = preposition.lemma_.lower()
    if name not in TWO_WAY:
        fixed = "Acc" if name in _ACCUSATIVE_ONLY else "Dat" if name in _DATIVE_ONLY else "Gen"
        return "".join(noun.morph.get("Case")) or "Nom" if name == "als" else fixed
    if preposition.tag_ == "APPRART":
        return "Acc" if preposition.lower_.endswith("s") else "Dat"
    article = next((word.lower_ for word in before if word.tag_ == "ART"), None)
    if article not in (None, "den"):
        return "Acc" if article in ("die", "das", "ein", "eine", "einen") else "Dat"
    if article == "den" and not noun.text.endswith(("n", "s")):  # no dative plural
        return "Acc"
    return "Acc" if noun.morph.get("Case") == ["Acc"] else "Dat"
