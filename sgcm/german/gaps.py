"""The question words that can stand where an answer stands, and the words that they replace."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sgcm.german.chunks import Chunk, chunk_at, chunk_from, end_of_phrase, first_of_list, is_genitive, is_noun
from sgcm.german.clauses import COPULAS, Clause
from sgcm.german.guesses import guess_for_prepositional, guess_question_words, with_preposition
from sgcm.german.inflection import adjective_stem, case_after, which, which_for
from sgcm.german.nouns import NOUN_TAGS, is_listed, is_plural, phrase_class, word_class
from sgcm.german.parsing import Token
from sgcm.german.phrases import careful_question_words
from sgcm.german.places import kind_of_place, listed_kind
from sgcm.german.prepositions import is_accusative

_CLASSES = ("familie", "gattung", "ordnung", "klasse", "gruppe", "kategorie", "dynastie")
_LOCAL = ("in", "an", "auf", "bei", "nahe")


@dataclass(frozen=True)
class Gap:
    words: range
    asked: str
    rule: str
    is_subject: bool = False  # and asked for by wer or was, which are singular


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
    if titled := _gap_after_a_title(chunk, answer):
        return titled
    first = first_of_list(chunk) if chunk.preposition is None else chunk
    stop = max(end_of_phrase(first, answer), end_of_phrase(chunk, answer))
    owner = chunk_at(first.previous) if is_genitive(first) else first  # "aus der Familie der Eulen"
    if owner.head.lower_.endswith(_CLASSES) and (member := chunk_from(owner.head.doc[owner.stop])):
        if is_genitive(member) and is_plural(member.head) and (asked := _which(owner, owner.head)):
            return Gap(range(owner.start, stop), asked, "title")
    is_alone = first is chunk and chunk.head.doc[chunk.stop] not in answer and chunk.head.doc[chunk.stop].tag_ != "KON"
    if is_alone and (gap := _gap_for_a_kind(chunk, answer)):
        return replace(gap, words=range(chunk.start, chunk.stop))
    gap = _gap_for_a_whole(clause, first)
    return gap and replace(gap, words=range(first.start, stop))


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


def _gap_after_a_title(chunk: Chunk, answer: Sequence[Token]) -> Gap | None:
    """ "In der Hauptstadt Lima" answers "in welcher Hauptstadt"."""
    title, *name = chunk.nouns
    if not name or title.tag_ != "NN" or not chunk.shows_its_case or answer[-1].i <= title.i:
        return None
    is_of_the_name = name[0].ent_iob_ == "I" and not is_listed(title) and (title in answer or title.ent_type_ == "PER")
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


def _gap_for_a_kind(chunk: Chunk, answer: Sequence[Token]) -> Gap | None:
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
        return Gap(range(0), asked.replace(noun.text, kind), "compound")
    return Gap(range(0), asked, "named kind" if is_named or is_a_name else "kind") if asked else None


def _which_place(chunk: Chunk, case: str) -> Gap:
    noun, gender = kind_of_place(chunk.head)
    preposition = _preposition(chunk)
    if noun == "Land" and preposition in (["an"], ["über"]):  # a name shows no case, and nothing is "an einem Land"
        case = "Acc"
    if preposition == ["nach"] and not (chunk.previous is not None and chunk.previous.lower_ == "bis"):
        preposition, case = ["in"], "Acc"
    preposition = ["an"] if noun == "Ort" and preposition == ["in"] else preposition
    ending = "es" * (case == "Gen" and gender != "Fem")
    is_unsure = noun in ("Ort", "Gebiet")
    asked = " ".join([*preposition, which_for(case, gender), noun + ending])
    return Gap(range(0), asked, "some place" if is_unsure else "place")


def _gap_for_a_whole(clause: Clause, chunk: Chunk) -> Gap | None:
    part, kind = chunk.part, phrase_class(chunk.head)
    is_a_place = listed_kind(chunk.head) or (kind == "place" and chunk.head.tag_ == "NE" and len(chunk.nouns) < 3)
    is_a_work = chunk.head.ent_type_ == "MISC" and chunk.head.tag_ != "NN"
    is_someone = not (is_a_place or is_a_work) and (
        kind in ("person", "group") or (kind is None and chunk.head.ent_type_ == "PER")
    )
    if is_genitive(chunk):
        if is_a_place:
            return _which_place(chunk, "Gen")
        return Gap(range(0), "von wem" if is_someone else "wovon", "genitive")
    previous = chunk.previous
    if chunk.preposition is None and previous is not None and previous.lower_ in ("wie", "als") and part.label != "sb":
        return Gap(range(0), "wer" if kind == "person" and previous.lower_ == "wie" else "was", "example")
    if chunk.preposition is None:
        return None if _is_an_apposition(chunk) else _gap_for_an_argument(clause, chunk)
    if part.preposition == "zwischen" and listed_kind(chunk.head) == "Land":
        return Gap(range(0), "zwischen welchen Ländern", "place")
    is_attribute = chunk.follows_a_noun and (chunk.preposition.dep_ in ("mnr", "pg") or part.preposition == "von")
    if (
        part.preposition in ("nach", "zu", "an")
        and previous is not None
        and previous.lower_ == "bis"
        and not is_a_place
    ):
        return Gap(range(0), "wann" if kind in ("time", "event") else "wohin", "guessed")
    asked = None if is_attribute else careful_question_words(clause, part)
    is_free = part.preposition != "zwischen" and not clause.governs(part.preposition)
    if listed_kind(chunk.head) or (is_a_place and asked is None and is_free):
        return _which_place(chunk, case_after(chunk.preposition, chunk.before, chunk.head))
    if asked:
        return Gap(range(0), asked, "careful")
    if is_attribute and (part.preposition not in _LOCAL or (is_accusative(part) and kind != "place")):
        asked = with_preposition(part, is_someone)
    asked = asked or guess_for_prepositional(clause, part)
    if asked in ("woran", "worauf", "worin") and chunk.head.ent_type_ == "LOC" and not clause.governs(part.preposition):
        asked = "wo"
    if asked is None and part.preposition == "zwischen" and (is_someone or clause.verb_is("describing")):
        return Gap(range(0), "zwischen wem" if is_someone else "wo", "bare preposition")
    if asked is None and case_after(chunk.preposition, chunk.before, chunk.head) != "Gen":
        return Gap(range(0), with_preposition(part, is_someone) or f"{part.preposition} was", "bare preposition")
    return Gap(range(0), asked, "attribute" if is_attribute else "guessed") if asked else None


def _is_an_apposition(chunk: Chunk) -> bool:
    """ "Der Maler, wer, starb" is no German."""
    follows_a_noun = chunk.start > 1 and chunk.previous.text == "," and is_noun(chunk.previous.nbor(-1))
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
    return Gap(range(0), asked, f"{'careful' if careful else 'guessed'} argument", is_subject) if asked else None


def _gap_for_modifier(clause: Clause, answer: Sequence[Token]) -> Gap | None:
    """For an adjective or an adverb."""
    last = answer[-1]
    if last.tag_ in ("ADJA", "PIAT") and not last.lower_.startswith("kein") and (chunk := chunk_from(last)):
        noun = chunk.nouns[0]
        if noun.tag_ != "NN" or _preposition(chunk) == ["als"] or (asked := _which(chunk, noun)) is None:
            return None
        article = chunk.before[0].lower_ if chunk.before[0].tag_ == "ART" else ""
        if article.startswith("ein") and not is_genitive(chunk):
            asked = " ".join([*_preposition(chunk), "was für", article, noun.text])
        return Gap(range(chunk.start, chunk.stop), asked, "adjective" if len(chunk.nouns) == 1 else "name's adjective")
    if last.lower_.endswith("wärts"):
        return Gap(range(answer[0].i, last.i + 1), "in welche Richtung", "adjective")
    if last.tag_ not in ("ADJD", "ADV") or not last.text.islower():
        return None
    own = chunk_at(last).part
    asked = careful_question_words(clause, own) or guess_question_words(clause, own)
    start = answer[0].i
    while (
        start
        and (word := last.doc[start - 1]).tag_ in ("ADV", "ADJD", "PTKA")
        and word.head.i in range(start, last.i + 1)
    ):
        start -= 1
    return Gap(range(start, last.i + 1), asked, "adverb") if asked else None
