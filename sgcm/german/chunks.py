"""The phrase around an answer, in a whole sentence.

It is found by parts of speech, and the parse only breaks ties, so that a wrong attachment far away does no harm.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile, groupby, takewhile
from typing import Any

from sgcm.german.clauses import PREPOSITION_TAGS, Part, is_break
from sgcm.german.modifiers import APPROXIMATE
from sgcm.german.nouns import NAME_TAGS, NOUN_TAGS, YEAR, is_a_leading_genitive, is_plural
from sgcm.german.parsing import Token
from sgcm.german.segments import is_verb

DETERMINER_TAGS = ("ART", "PPOSAT", "PDAT", "PIAT")
_CLAUSE_TAGS = ("KOUS", "KOUI", "PRELS", "PRELAT", "PWAV", "PWS", "PTKZU", "PTKVZ")
_REGNAL_NUMBER = re.compile(r"[IVX]+\.")
_ARGUMENTS = ("sb", "oa", "da", "pd")
_LIST_LINKS = ("und", "oder", "sowie", "bzw.", "&", "/")


@dataclass(frozen=True)
class Chunk:
    """A preposition, a determiner, adjectives and a noun or name. Only the last is sure to be there."""

    preposition: Token | None
    before: list[Token]  # the determiner and the adjectives
    nouns: list[Token]  # adjacent, as in "Hauptstadt Buenos Aires"

    @property
    def start(self) -> int:
        return self.preposition.i if self.preposition is not None else [*self.before, *self.nouns][0].i

    @property
    def stop(self) -> int:
        return self.nouns[-1].i + 1

    @property
    def extent(self) -> range:
        return range(self.start, self.stop)

    @cached_property
    def head(self) -> Token:
        return next((word for word in self.nouns if word.head not in self.nouns), self.nouns[0])

    @property
    def determiner(self) -> Token | None:
        return self.before[0] if self.before and self.before[0].tag_ in DETERMINER_TAGS else None

    @property
    def shows_its_case(self) -> bool:
        is_contracted = self.preposition is not None and self.preposition.tag_ == "APPRART"
        return is_contracted or any(word.tag_ in (*DETERMINER_TAGS, "ADJA") for word in self.before)

    @property
    def is_nominative(self) -> bool:
        """Where the article leaves no doubt."""
        is_masculine = self.nouns[0].morph.get("Gender") == ["Masc"] and not is_plural(self.nouns[0])
        return is_masculine and self.determiner is not None and self.determiner.lower_ in ("der", "ein")

    @property
    def previous(self) -> Token | None:
        return self.head.doc[self.start - 1] if self.start else None

    def follows(self, *texts: str) -> bool:
        return self.previous is not None and self.previous.lower_ in texts

    @property
    def follows_a_noun(self) -> bool:
        return self.previous is not None and is_noun(self.previous)

    @cached_property
    def part(self) -> Part:
        """As the rules for whole phrases take it."""
        top = self.head if self.preposition is None else self.preposition
        part = Part(top, list(top.doc[self.start : self.stop]), label="mo" if top.dep_ == "mnr" else top.dep_)
        part.noun = self.head
        return part


def is_noun(word: Token) -> bool:
    is_a_misread_name = word.i > 0 and word.text[0].isupper() and word.tag_.startswith(("V", "ADJD", "ADV"))
    is_a_misread_name |= word.i > 0 and bool(_REGNAL_NUMBER.fullmatch(word.text)) and word.nbor(-1).tag_ == "NE"
    is_a_misread_verb = word.text.islower() and len(word.text) > 4 and word.text.endswith(("t", "te", "en"))
    return is_a_misread_name or (
        word.tag_ in (*NOUN_TAGS, *NAME_TAGS) and word.text[0].isalnum() and not is_a_misread_verb
    )


def ends_a_phrase(word: Token) -> bool:
    return is_verb(word) or (word.tag_ in _CLAUSE_TAGS and word.text.islower()) or word.i + 1 == len(word.doc)


def narrowed(answer: Sequence[Token]) -> list[Token]:
    """Of an answer with a verb, the longest run of phrases, or the one that a relative clause describes."""
    runs = [list(run) for ends, run in groupby(answer, ends_a_phrase) if not ends]
    runs = [list(dropwhile(lambda word: not _opens_a_phrase(word), run)) for run in runs]
    runs = [run for run in runs if any(is_noun(word) or word.tag_ == "CARD" for word in run)]
    if not runs or not any(map(ends_a_phrase, answer)):
        return list(answer)
    closed = next((at for at, run in enumerate(runs) if any(word.text == "," for word in run[-2:])), len(runs))
    longest = max(runs[: closed + 1], key=lambda run: (run[0].i > answer[0].i and len(run) > 1, len(run)))
    chunk = chunk_from(longest[0])
    stop = longest[-1].i + 1 if chunk is None else end_of_phrase(chunk, ())
    return [word for word in longest if word.i < stop and word.text != ","]


def without_small_words(answer: Sequence[Token]) -> list[Token]:
    """From its number or date on."""
    small = (*PREPOSITION_TAGS, *DETERMINER_TAGS, "ADV", "KOKOM")
    return list(dropwhile(lambda word: word.tag_ in small or word.lower_ in APPROXIMATE, answer))


def run_around(word: Token, belongs: Callable[[Token], bool], links: Sequence[str]) -> list[Token]:
    """Adjacent words of one kind, across up to two linking words."""
    doc, ends = word.doc, []
    for step in (-1, 1):
        end = at = word.i
        while 0 <= (at := at + step) < len(doc) - 1 and abs(at - end) <= 3:
            if belongs(doc[at]):
                end = at
            elif doc[at].lower_ not in links:
                break
        ends.append(end)
    return list(doc[ends[0] : ends[1] + 1])


def _opens_a_phrase(word: Token) -> bool:
    return is_noun(word) or word.tag_ in (*PREPOSITION_TAGS, *DETERMINER_TAGS, "ADJA", "CARD", "TRUNC")


def continues_a_name(word: Token) -> bool:
    """By the entity recogniser, which now and then takes half a sentence for a title."""
    earlier = takewhile(lambda one: one.ent_iob_ == "I", reversed(word.doc[: word.i + 1]))
    return word.ent_iob_ == "I" and not any(map(is_verb, earlier))


def _are_one_name(left: Token, right: Token) -> bool:
    """Two adjacent nouns can also be a subject and an object."""
    if not is_noun(left) or not (is_noun(right) or (right.tag_ == "CARD" and not YEAR.fullmatch(right.text))):
        return False
    if _REGNAL_NUMBER.fullmatch(right.text) or (_REGNAL_NUMBER.fullmatch(left.text) and right.tag_ == "NE"):
        return True
    if right.tag_ == "CARD":
        return right.head in (left, left.head) and right.dep_ in ("nk", "pnc") and not is_noun(right.nbor())
    last = right.head if right.dep_ == "pnc" else right
    if last.dep_ == "ag" and last.text.endswith("s") and left.tag_ == "NN" and left.head != last:
        return False
    is_linked = left.head == right or right.head == left or (left.head == right.head and not is_verb(left.head))
    is_linked |= right.dep_ == "pnc" and right.head.head in (left, left.head)
    return not is_a_leading_genitive(left) and (
        is_linked or (left.tag_ in NAME_TAGS and right.tag_ in NAME_TAGS) or continues_a_name(right)
    )


def chunk_at(noun: Token, answer: Sequence[Token] = ()) -> Chunk:
    """Adjacent nouns of the answer are one name, whatever the parser says."""
    doc, first, last = noun.doc, noun.i, noun.i

    def joined(at: int) -> bool:
        pair = doc[at], doc[at + 1]
        is_a_title = pair[0].tag_ == "NN" and pair[1].dep_ not in (*_ARGUMENTS, "ag", "pnc")
        is_marked = pair[1] in answer and all(map(is_noun, pair)) and (pair[0] in answer or is_a_title)
        return is_marked or _are_one_name(*pair)

    while first > 0 and joined(first - 1):
        first -= 1
    while last + 2 < len(doc) and joined(last):
        last += 1
    start = _start_of_adjectives(doc, first)
    start -= start > 0 and doc[start - 1].tag_ in DETERMINER_TAGS
    start -= start > 0 and doc[start - 1].tag_ in DETERMINER_TAGS and doc[start].tag_ == "PIAT"
    has_preposition = start > 0 and doc[start - 1].tag_ in PREPOSITION_TAGS
    return Chunk(doc[start - 1] if has_preposition else None, list(doc[start:first]), list(doc[first : last + 1]))


def _start_of_adjectives(doc: Any, noun: int) -> int:
    """An adjective brings its own phrases along: "ein von Bienen erzeugtes Wachs"."""
    start = noun
    while start > 0:
        word = doc[start - 1]
        is_between = start > 1 and doc[start - 2].tag_ in (("ADJA", "TRUNC") if start < noun else ("TRUNC",))
        if word.tag_ in ("ADJA", "CARD") and not (
            YEAR.fullmatch(word.text) and word.head.i not in range(start, noun + 1)
        ):
            own = takewhile(lambda one: not ends_a_phrase(one), reversed(doc[word.left_edge.i : word.i]))
            start = min([word.i, *(one.i for one in own)])
        elif word.tag_ == "TRUNC" or (is_between and (word.tag_ == "KON" or word.text == ",")):
            start -= 1
        elif word.dep_ == "ag" and word.head.i >= noun and is_noun(word):  # "Annas Mutter"
            start = min([word.i, *(one.i for one in word.lefts if one.dep_ == "pnc")])
        else:
            break
    return start


def is_in_anothers_phrase(name: Token) -> bool:
    """Whether a sentence opens with something other than the name and its titles: "Das Haus von Ada Brandt"."""
    while name.i and continues_a_name(name) and name.ent_type_ == "PER":
        name = name.nbor(-1)
    return name.doc[0].tag_ in DETERMINER_TAGS and chunk_at(name).start > 0


def chunk_from(word: Token) -> Chunk | None:
    """The chunk that a word opens, or stands in before its noun."""
    for later in takewhile(lambda one: not ends_a_phrase(one), word.doc[word.i : word.i + 12]):
        if is_noun(later) and (chunk := chunk_at(later)).start <= word.i:
            return chunk
    return None


def is_genitive(chunk: Chunk) -> bool:
    if chunk.preposition is not None or not chunk.follows_a_noun:
        return False
    first = chunk.before[0].lower_ if chunk.before else ""
    may_be = first.endswith(("er", "es")) or not first
    may_be &= not chunk.is_nominative
    return first in ("des", "eines") or (may_be and any(word.dep_ == "ag" for word in chunk.nouns))


def _next_member(link: Token, first: Chunk) -> Chunk | None:
    """Of a list. It must not be the subject of a new clause, nor repeat a clause that has lost its verb."""
    if link.text != "," and link.lower_ not in _LIST_LINKS:
        return None
    if (member := chunk_from(link.nbor(1 + (link.text == "," and link.nbor().lower_ in _LIST_LINKS)))) is None:
        return None
    if member.preposition is not None and (
        first.preposition is None or member.preposition.lemma_ != first.preposition.lemma_
    ):
        return None
    top = member.part.head
    is_coordinated = top.dep_ in ("cj", "app") and not is_verb(top.head.head if top.head.tag_ == "KON" else top.head)
    is_closed = link.doc[member.stop].text in (",", ".", *_LIST_LINKS) and top.dep_ not in ("sb", "oa")
    return member if is_coordinated or is_closed else None


def end_of_phrase(chunk: Chunk, answer: Sequence[Token]) -> int:
    """Where the chunk's attributes and the rest of its list end."""
    doc, stop = chunk.head.doc, chunk.stop
    while stop + 1 < len(doc) and not ends_a_phrase(word := doc[stop]):
        if (
            word.lower_ in ("von", "vom")
            and word.nbor().tag_ == "CARD"
            and word.dep_ in ("mnr", "pg")
            and not chunk_from(word)
        ):
            stop += 2  # "die Verfassung von 2010"
            continue
        following = _next_member(word, chunk) or chunk_from(word)
        if following is None or following.stop <= stop:
            break
        top = following.part.head
        is_attribute = top.dep_ in ("mnr", "pg", "cc") and chunk.start <= top.head.i < stop
        is_marked = following.nouns[0] in answer and (following.preposition is not None or not following.before)
        is_marked |= not following.before and following.preposition is None and following.head.dep_ not in _ARGUMENTS
        if not (following.start > stop or is_attribute or is_marked or is_genitive(following)) or is_break(word):
            break
        stop = following.stop
    if (
        doc[stop].lower_ in ("eines", "einer")
        and doc[stop].nbor().lower_ == "der"
        and (whole := chunk_from(doc[stop + 1]))
    ):
        stop = whole.stop  # "der Erfinder eines der Sprünge"
    opens_another = doc[stop].tag_ in ("ART", "ADV", "PRF") and doc[stop].text.islower()
    return answer[-1].i + 1 if doc[stop] in answer and not opens_another else stop


def first_of_list(chunk: Chunk) -> Chunk:
    """The member that has the list's preposition."""
    doc, end = chunk.head.doc, end_of_phrase(chunk, ())
    is_listed = any(word.lower_ in _LIST_LINKS for word in doc[max(chunk.start - 1, 0) : end])
    while chunk.start > 1 and is_noun(doc[chunk.start - 2]):
        earlier = chunk_at(doc[chunk.start - 2])
        member = _next_member(doc[chunk.start - 1], earlier)
        is_of_the_owner = is_genitive(earlier) and chunk.before and not chunk.before[0].lower_.endswith(("er", "es"))
        is_an_apposition = doc[chunk.start - 1].text == "," and not is_listed
        if member is None or member.stop > chunk.stop or is_of_the_owner or is_an_apposition:
            break
        chunk = earlier
    return chunk
