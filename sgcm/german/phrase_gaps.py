"""The question words that can stand where a noun's phrase, an adjective or an adverb stands."""

from collections.abc import Sequence
from dataclasses import replace

from sgcm.german.chunks import Chunk, chunk_at, chunk_from, end_of_phrase, first_of_list, is_genitive, is_noun
from sgcm.german.clauses import COPULAS, Clause
from sgcm.german.gaps import Gap
from sgcm.german.guesses import guess_for_prepositional, guess_question_words, with_preposition
from sgcm.german.inflection import case_after
from sgcm.german.nouns import is_plural
from sgcm.german.parsing import Token
from sgcm.german.phrases import careful_question_words
from sgcm.german.places import listed_kind
from sgcm.german.prepositions import is_accusative
from sgcm.german.which_gaps import (
    gap_after_a_title,
    gap_for_a_class,
    gap_for_a_kind,
    gap_for_a_place,
    gap_for_an_adjective,
)

_LOCAL = ("in", "an", "auf", "bei", "nahe")


def gap_for_phrase(clause: Clause, answer: Sequence[Token]) -> Gap | None:
    """For an answer that is no number, date or clause."""
    if answer[-1].tag_ == "TRUNC" and (chunk := chunk_from(answer[-1])):  # "Silber- und Bronzemedaillen"
        answer = [*answer, *chunk.nouns]
    nouns = [word for word in answer if is_noun(word)]
    if not nouns:
        return _gap_for_modifier(clause, answer)
    chunks = [chunk_at(word, answer) for word in nouns]
    chunk = next(one for one in reversed(chunks) if one.start <= nouns[0].i)  # past an adjective's own phrases
    last = answer[-1]
    if last.dep_ == "ag" and last.head.i == last.i + 1 and chunk.stop == last.i + 1:
        return Gap(range(chunk.nouns[0].i, chunk.stop), "wessen", "whose")
    if any(word.lower_.startswith("kein") for word in chunk.before):
        return None
    if titled := gap_after_a_title(chunk, answer):
        return titled
    first = first_of_list(chunk) if chunk.preposition is None else chunk
    stop = max(end_of_phrase(first, answer), end_of_phrase(chunk, answer))
    if classed := gap_for_a_class(first, stop):
        return classed
    following = last.doc[chunk.stop]
    if (
        first is chunk
        and following not in answer
        and following.tag_ != "KON"
        and (gap := gap_for_a_kind(chunk, answer))
    ):
        return gap
    gap = _gap_without_a_preposition(clause, first) if first.preposition is None else _gap_with_one(clause, first)
    return gap and replace(gap, words=range(first.start, stop))


def _is_a_place_name(chunk: Chunk) -> bool:
    is_a_short_name = chunk.head.tag_ == "NE" and len(chunk.nouns) < 3
    return bool(listed_kind(chunk.head)) or (chunk.part.noun_class == "place" and is_a_short_name)


def _is_someone(chunk: Chunk) -> bool:
    kind, entity = chunk.part.noun_class, chunk.head.ent_type_
    if _is_a_place_name(chunk) or (entity == "MISC" and chunk.head.tag_ != "NN"):
        return False
    return kind in ("person", "group") or (kind is None and entity == "PER")


def _gap_without_a_preposition(clause: Clause, chunk: Chunk) -> Gap | None:
    if is_genitive(chunk) and _is_a_place_name(chunk):
        return gap_for_a_place(chunk, "Gen")
    if is_genitive(chunk):
        return Gap(chunk.extent, "von wem" if _is_someone(chunk) else "wovon", "genitive")
    if chunk.follows("wie", "als") and chunk.part.label != "sb":
        is_a_person = chunk.part.noun_class == "person" and chunk.follows("wie")
        return Gap(chunk.extent, "wer" if is_a_person else "was", "example")
    return None if _is_an_apposition(chunk) else _gap_for_an_argument(clause, chunk)


def _gap_with_one(clause: Clause, chunk: Chunk) -> Gap | None:
    part, name = chunk.part, chunk.part.preposition
    case = case_after(chunk.preposition, chunk.before, chunk.head)
    if name == "zwischen" and listed_kind(chunk.head) == "Land":
        return Gap(chunk.extent, "zwischen welchen Ländern", "place")
    if name in ("nach", "zu", "an") and chunk.follows("bis") and not _is_a_place_name(chunk):
        return Gap(chunk.extent, "wann" if part.noun_class in ("time", "event") else "wohin", "guessed")
    is_attribute = chunk.follows_a_noun and (part.head.dep_ in ("mnr", "pg") or name == "von")
    asked = None if is_attribute else careful_question_words(clause, part)
    is_free = name != "zwischen" and not clause.governs(name)
    if listed_kind(chunk.head) or (_is_a_place_name(chunk) and asked is None and is_free):
        return gap_for_a_place(chunk, case)
    if asked:
        return Gap(chunk.extent, asked, "careful")
    if asked := _guess(clause, chunk, is_attribute):
        return Gap(chunk.extent, asked, "attribute" if is_attribute else "guessed")
    if name == "zwischen" and clause.verb_is("describing") and not _is_someone(chunk):
        return Gap(chunk.extent, "wo", "bare preposition")
    asked = with_preposition(part, _is_someone(chunk)) or f"{name} was"
    return None if case == "Gen" else Gap(chunk.extent, asked, "bare preposition")


def _guess(clause: Clause, chunk: Chunk, is_attribute: bool) -> str | None:
    """A noun's attribute keeps its preposition, unless it names a place."""
    part = chunk.part
    is_local = part.preposition in _LOCAL and (part.noun_class == "place" or not is_accusative(part))
    asked = with_preposition(part, _is_someone(chunk)) if is_attribute and not is_local else None
    asked = asked or guess_for_prepositional(clause, part)
    is_somewhere = chunk.head.ent_type_ == "LOC" and not clause.governs(part.preposition)
    return "wo" if asked in ("woran", "worauf", "worin") and is_somewhere else asked


def _is_an_apposition(chunk: Chunk) -> bool:
    """ "Der Maler, wer, starb" is no German."""
    follows_a_noun = chunk.start > 1 and chunk.follows(",") and is_noun(chunk.head.doc[chunk.start - 2])
    return follows_a_noun and chunk.head.dep_ not in ("sb", "oa", "pd", "cj")


def _gap_for_an_argument(clause: Clause, chunk: Chunk) -> Gap | None:
    part = next((one for one in clause.parts if one.head in chunk.nouns), chunk.part)
    if clause.lemma in COPULAS and part.label == "oa":
        part = replace(part, label="pd")
    elif part.label in ("oa", "da") and chunk.is_nominative:
        part = replace(part, label="sb")
    if part.label not in ("sb", "oa", "da", "pd", "oc", "oa2"):
        return None
    careful = careful_question_words(clause, part)
    asked = careful or guess_question_words(clause, part)
    has_a_noun = clause.lemma in COPULAS and (other := clause.labelled("pd")) and other.is_nominal
    is_subject = part.label == "sb" and not (has_a_noun and is_plural(clause.verbs[0]))
    return Gap(chunk.extent, asked, f"{'careful' if careful else 'guessed'} argument", is_subject) if asked else None


def _gap_for_modifier(clause: Clause, answer: Sequence[Token]) -> Gap | None:
    start, last = answer[0].i, answer[-1]
    if last.tag_ in ("ADJA", "PIAT") and not last.lower_.startswith("kein") and (chunk := chunk_from(last)):
        return gap_for_an_adjective(chunk)
    if last.lower_.endswith("wärts"):
        return Gap(range(start, last.i + 1), "in welche Richtung", "adjective")
    if last.tag_ not in ("ADJD", "ADV") or not last.text.islower():
        return None
    for word in reversed(last.doc[:start]):  # "sehr", "relativ"
        if word.tag_ not in ("ADV", "ADJD", "PTKA") or not start <= word.head.i <= last.i:
            break
        start -= 1
    own = chunk_at(last).part
    asked = careful_question_words(clause, own) or guess_question_words(clause, own)
    return Gap(range(start, last.i + 1), asked, "adverb") if asked else None
