"""Question words that keep a noun of the answer's phrase: "an welchem Fluss". They fit whatever the verb is."""

from collections.abc import Sequence

from sgcm.german.chunks import Chunk, chunk_at, chunk_from, continues_a_name, end_of_phrase, is_genitive
from sgcm.german.gaps import Gap
from sgcm.german.inflection import adjective_stem, which, which_for
from sgcm.german.nouns import NOUN_TAGS, is_listed, is_plural, word_class
from sgcm.german.parsing import Token
from sgcm.german.places import kind_of_place, listed_kind

_CLASSES = ("familie", "gattung", "ordnung", "klasse", "gruppe", "kategorie", "dynastie")


def gap_for_a_title(answer: Sequence[Token]) -> Gap | None:
    """The name of a work may be any words: "der Film Der Teufel trägt Prada"."""
    first = answer[0]
    if not first.i or first.nbor(-1).tag_ != "NN" or not first.text.istitle() or first.tag_ in NOUN_TAGS:
        return None
    chunk = chunk_at(first.nbor(-1))
    asked = _which(chunk, chunk.nouns[0]) if chunk.shows_its_case and chunk.nouns[0] == first.nbor(-1) else None
    return Gap(range(chunk.start, max(chunk.stop, answer[-1].i + 1)), asked, "title") if asked else None


def _which(chunk: Chunk, noun: Token, kept: Sequence[Token] = ()) -> str | None:
    """As in "auf welcher Insel"."""
    if (determiner := which(noun, chunk.before, chunk.preposition)) is None:
        return None
    return " ".join([*_preposition(chunk), determiner, *(word.text for word in (*kept, noun))])


def _preposition(chunk: Chunk) -> list[str]:
    word = chunk.preposition
    return [] if word is None else [word.lemma_.lower() if word.tag_ == "APPRART" else word.lower_]


def _is_definite(chunk: Chunk) -> bool:
    if chunk.determiner is None:
        return chunk.preposition is not None and chunk.preposition.tag_ == "APPRART"
    return chunk.determiner.lower_.startswith("d")


def gap_after_a_title(chunk: Chunk, answer: Sequence[Token]) -> Gap | None:
    """ "In der Hauptstadt Lima" answers "in welcher Hauptstadt"."""
    title, *name = chunk.nouns
    if not name or not (title.tag_ == "NN" or is_listed(title)) or not chunk.shows_its_case or answer[-1].i <= title.i:
        return None
    is_of_the_name = (
        continues_a_name(name[0]) and not is_listed(title) and (title in answer or title.ent_type_ == "PER")
    )
    if title.text.endswith(".") or is_of_the_name:
        return None
    if word_class(title) == "time" and name[0].tag_ == "NN":  # "als er eines Tages Holz holte"
        return None
    if title in answer and (
        title.dep_ == "pnc" or name[-1].tag_ == "NN" or (word_class(title) is None and len(name) > 1)
    ):
        return None
    keeps_adjectives = _is_definite(chunk) and not any(word in answer for word in chunk.before)
    kept = [word for word in chunk.before if word != chunk.determiner] if keeps_adjectives else []
    asked = _which(chunk, title, kept if all(word.tag_ == "ADJA" for word in kept) else [])
    stop = end_of_phrase(chunk, answer)
    if chunk.stop < stop and answer[-1].i < chunk.stop and title.doc[chunk.stop].tag_ in ("APPR", "APPRART"):
        stop = chunk.stop
    rule = "unsure title" if title in answer and not is_listed(title) else "title"
    return Gap(range(chunk.start, stop), asked, rule) if asked else None


def gap_for_a_kind(chunk: Chunk, answer: Sequence[Token]) -> Gap | None:
    """ "In einem langen Krieg" answers "in welchem Krieg", whatever the verb makes of the phrase."""
    noun = chunk.nouns[-1]
    is_described = any(word in answer and word.tag_ == "ADJA" for word in chunk.before)
    is_named = len(chunk.nouns) > 1 and chunk.nouns[0] in answer and _is_definite(chunk) and is_listed(noun)
    modifier, _, kind = noun.text.rpartition("-")
    is_compound = modifier and kind.istitle() and len(kind) > 3 and chunk.shows_its_case
    is_described |= bool(is_compound)
    if noun.tag_ != "NN" or listed_kind(noun) or not (is_named or (is_described and len(chunk.nouns) == 1)):
        return None
    is_a_name = any(word.text[0].isupper() and word.i and adjective_stem(word) for word in chunk.before)
    if is_a_name and word_class(noun) not in ("event", "place", "group", "domain"):
        return None
    if chunk.part.label == "pd" or _preposition(chunk) == ["als"] or word_class(noun) in ("part", "measure"):
        return None
    asked = _which(chunk, noun)
    if asked and is_compound:  # "das Hubble-Teleskop" answers "welches Teleskop"
        return Gap(chunk.extent, asked.replace(noun.text, kind), "compound")
    return Gap(chunk.extent, asked, "named kind" if is_named or is_a_name else "kind") if asked else None


def gap_for_a_place(chunk: Chunk, case: str) -> Gap:
    noun, gender = kind_of_place(chunk.head)
    preposition = _preposition(chunk)
    if noun == "Land" and preposition in (["an"], ["über"]):  # a name shows no case, and nothing is "an einem Land"
        case = "Acc"
    if preposition == ["nach"] and not chunk.follows("bis"):
        preposition, case = ["in"], "Acc"
    preposition = ["an"] if noun == "Ort" and preposition == ["in"] else preposition
    ending = "es" * (case == "Gen" and gender != "Fem")
    is_unsure = noun in ("Ort", "Gebiet")
    asked = " ".join([*preposition, which_for(case, gender), noun + ending])
    return Gap(chunk.extent, asked, "some place" if is_unsure else "place")


def gap_for_a_class(first: Chunk, stop: int) -> Gap | None:
    """ "Aus der Familie der Eulen" answers "aus welcher Familie"."""
    owner = chunk_at(first.previous) if is_genitive(first) else first
    if not owner.head.lower_.endswith(_CLASSES) or (members := chunk_from(owner.head.doc[owner.stop])) is None:
        return None
    asked = _which(owner, owner.head) if is_genitive(members) and is_plural(members.head) else None
    return Gap(range(owner.start, stop), asked, "title") if asked else None


def gap_for_an_adjective(chunk: Chunk) -> Gap | None:
    noun = chunk.nouns[0]
    if noun.tag_ != "NN" or _preposition(chunk) == ["als"] or (asked := _which(chunk, noun)) is None:
        return None
    article = next((word.lower_ for word in chunk.before[:1] if word.tag_ == "ART"), "")
    if article.startswith("ein") and not is_genitive(chunk):
        asked = " ".join([*_preposition(chunk), "was für", article, noun.text])
    return Gap(chunk.extent, asked, "adjective" if len(chunk.nouns) == 1 else "name's adjective")
