"""What a noun denotes: a person, a place, a time and so on. This decides between wer and was, wo and wann."""

import re
from functools import cache, lru_cache

import numpy as np

from sgcm.german.lexicon import word_lists
from sgcm.german.parsing import Token, parser

ANIMATE = ("person", "group", "animal")
NAME_TAGS = ("NE", "FM", "XY")
NOUN_TAGS = ("NN", "NE")
YEAR = re.compile(r"(?:1\d|20)\d\d(?:[/–-]\d{2,4})?")

_ENTITY_CLASSES = {"PER": "person", "LOC": "place", "ORG": "group"}
_ENDINGS = ("", "n", "e", "s", "en", "es", "nen")
_SUFFIXES = {
    "inanimate": re.compile(
        r"(?:ung|heit|keit|ion|ität|ie|ik|ur|anz|enz)(?:e?n)?$|(?:ismus|nis|nisse|tum|ium|ment|mente)$"
    ),
    "person": re.compile(r"(?:ist|isten|loge|logen|erin|erinnen|leute)$"),
}
_SHORTEST_HEAD, _SHORTEST_MODIFIER = 4, 3
_RIDGE, _SURE, _SURELY_NOT = 1.0, 0.55, 0.25


@cache
def _listed() -> dict[str, str]:
    return {word.lower(): name for name, words in word_lists("nouns").items() for word in words}


def _look_up(word: str) -> str | None:
    stems = (word.removesuffix(ending) for ending in _ENDINGS)
    return next((_listed()[stem] for stem in stems if stem in _listed()), None)


def unit_vector(word: str) -> np.ndarray:
    vector = parser().vocab.get_vector(word)
    return vector / max(float(np.linalg.norm(vector)), 1e-9)


def _inputs(word: str) -> np.ndarray:
    return np.append(unit_vector(word), 1.0)


@cache
def _classifier() -> tuple[list[str], np.ndarray]:
    """Ridge regression from word vectors to classes, on the listed nouns."""
    lists = {name: sorted(words) for name, words in word_lists("nouns").items() if name != "part"}
    known = [(word, at) for at, words in enumerate(lists.values()) for word in words if parser().vocab.has_vector(word)]
    vectors, targets = np.stack([_inputs(word) for word, _ in known]), np.eye(len(lists))[[at for _, at in known]]
    return list(lists), np.linalg.solve(vectors.T @ vectors + _RIDGE * np.eye(vectors.shape[1]), vectors.T @ targets)


@lru_cache(maxsize=100_000)
def _guess(word: str) -> str | None:
    """`inanimate` if no more than that is sure."""
    if not parser().vocab.has_vector(word):
        return None
    names, weights = _classifier()
    scores = dict(zip(names, _inputs(word) @ weights, strict=True))
    best = max(scores, key=scores.__getitem__)
    if scores[best] > _SURE:
        return best
    return "inanimate" if sum(scores[name] for name in ANIMATE) < _SURELY_NOT else None


@lru_cache(maxsize=100_000)
def _common_noun_class(word: str, lemma: str) -> str | None:
    if re.fullmatch(r"\d+er(?:n|-Jahren?)?", word):
        return "time"
    forms = [form.rpartition("-")[2].lower() for form in (word, lemma)]
    if found := _look_up(forms[0]) or _look_up(forms[1]):
        return found
    heads = (form[at:] for form in forms for at in range(_SHORTEST_MODIFIER, len(form) - _SHORTEST_HEAD + 1))
    by_head = next(filter(None, map(_look_up, heads)), None)
    if by_head not in (None, "part", "measure"):  # a Körperteil is no quantity, a Thermometer no unit
        return by_head
    is_a_woman = (man := re.sub(r"in(?:nen)?$", "", word)) != word and "person" in (_look_up(man.lower()), _guess(man))
    if is_a_woman or (_guess(word) == "inanimate" and _SUFFIXES["person"].search(word) and word.endswith("en")):
        return "person"
    return _guess(word) or next(
        (name for name, suffix in _SUFFIXES.items() if suffix.search(word)), by_head and "inanimate"
    )


def is_listed(noun: Token) -> bool:
    """Whether its class is known, and not guessed from its parts, its vector or the entity recogniser."""
    return bool(_look_up(noun.lower_) or _look_up(noun.lemma_.lower()))


def word_class(noun: Token) -> str | None:
    """One of the lexicon's classes, `inanimate`, or None if it is not known."""
    if noun.tag_ == "CARD":
        return "time" if YEAR.fullmatch(noun.text) else None
    if noun.tag_ not in NOUN_TAGS:
        return None
    entity = _ENTITY_CLASSES.get(noun.ent_type_)
    if noun.tag_ == "NN":
        found = _common_noun_class(noun.text, noun.lemma_)
        if found in (None, "inanimate") and _is_a_title(noun):
            return "person"
        return (
            "inanimate"
            if found == "person" and _is_no_woman(noun)
            else found or ("place" if entity == "place" else None)
        )
    guessed = _listed().get(noun.lower_) or _guess(noun.text)
    is_full_name = any(child.dep_ == "pnc" for child in noun.lefts)
    if entity == "person" and not is_full_name and guessed in ("place", "thing", "abstract", "domain", "animal"):
        return None
    return entity or (guessed if guessed in ("place", "time", "domain") else None)


def _is_a_title(noun: Token) -> bool:
    """As in "der Reformator Martin Luther", or a surname that is also a word, as in "Ada Stein"."""
    name = next((child for child in noun.rights if child.dep_ == "nk"), noun)
    return name.ent_type_ == "PER" and any(child.dep_ == "pnc" for child in name.lefts)


def _is_no_woman(noun: Token) -> bool:
    """A feminine word for a person is listed, or ends in -in. "Sklaverei" only resembles one."""
    is_feminine = noun.morph.get("Gender") == ["Fem"] and noun.morph.get("Number") == ["Sing"]
    return (
        is_feminine
        and not noun.lower_.endswith(("in", "frau", "mutter", "tochter", "schwester"))
        and not _look_up(noun.lower_)
    )


def phrase_class(noun: Token) -> str | None:
    """The class of a noun with its dependents: "die Hälfte der Kinder" are people, "Ende Mai" is a time."""
    own = "part" if is_partitive(noun) else word_class(noun)
    if own != "part":
        return own
    for child in noun.rights:
        whole = object_of(child) if child.lemma_ == "von" else child
        if whole is not None and whole.tag_ in (*NOUN_TAGS, "CARD"):
            return phrase_class(whole)
    return "inanimate" if noun.lemma_ in ("Ende", "Anfang", "Beginn", "Verlauf", "Bereich", "Abschnitt") else None


def is_partitive(word: Token) -> bool:
    """As in "eine der Städte"."""
    return word.tag_ in ("PIS", "CARD") and any(child.dep_ == "ag" for child in word.rights)


def object_of(preposition: Token) -> Token | None:
    words = [child for child in preposition.rights if child.dep_ == "nk"]
    return next((word for word in words if word.tag_ in NOUN_TAGS), words[-1] if words else None)


def is_a_leading_genitive(word: Token) -> bool:
    """As in "Annas Mutter"."""
    return word.dep_ == "ag" and word.head.i > word.i


def is_plural(word: Token) -> bool:
    return word.morph.get("Number") == ["Plur"]
