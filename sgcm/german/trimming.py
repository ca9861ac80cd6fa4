"""What a question in place leaves out of its sentence: what only adds to the answer, and the spare clauses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from sgcm.german.chunks import ends_a_phrase
from sgcm.german.clause_words import CONTINUING, is_an_insertion
from sgcm.german.clauses import (
    FOCUS_PARTICLES,
    PREPOSITION_TAGS,
    trimmed,
)
from sgcm.german.gaps import Gap
from sgcm.german.segments import Segment, is_verb, text_before

READABLE = 16  # words. A longer question loses the clauses at its end that it can spare.
_SPARE = CONTINUING - {"was", "wo"} | {"weil", "da", "nachdem", "bevor", "indem"}
_PARTICLES = FOCUS_PARTICLES | {"zum beispiel", "nicht nur", "sowohl", "fast", "mitten"}
_LEAVE_THEIR_NOUN = ("count", "odd count", "whose", "measure")  # rules


def widened(gap: Gap, segment: Segment, segments: Sequence[Segment], doc: Any) -> Gap:
    """With the particles before the answer, and with the relative clause or the apposition after it."""
    words = range(_start_of_particles(doc, gap.words.start), gap.words.stop)
    if gap.rule in _LEAVE_THEIR_NOUN or "clause" in gap.rule:
        return replace(gap, words=words)
    if gap.rule not in ("amount", "bare number", "adjective") and (stop := _end_of_the_front(segment, words)):
        return replace(gap, words=range(words.start, stop))
    return replace(gap, words=range(words.start, _end_of_additions(doc, segment, segments, words)))


def _start_of_particles(doc: Any, start: int) -> int:
    """One that opens an afterthought stays, as does the "noch" of "weder ... noch"."""
    start += doc[start].tag_ == "KON"
    for length in (2, 1, 1):
        is_needed = start > length and (doc[start - length - 1].text == "," or doc[start - 1].tag_ == "KON")
        if start >= length and not is_needed and doc[start - length : start].text.lower() in _PARTICLES:
            start -= length
    return start


def _end_of_the_front(segment: Segment, words: range) -> int | None:
    """Only one phrase stands before a main clause's verb, so all that is there goes with the answer."""
    verb = segment.verb
    if segment.kind != "main" or verb is None or not words.start <= segment.words[0].i < words.stop <= verb.i:
        return None
    rest = verb.doc[words.stop : verb.i - (text_before(verb) == ",")]
    return None if any(ends_a_phrase(word) or word.tag_ in ("$,", "APPO", "APZR") for word in rest) else verb.i


def _end_of_additions(doc: Any, segment: Segment, segments: Sequence[Segment], words: range) -> int:
    follows_a_comma, stop = text_before(doc[words.start]) == ",", words.stop
    additions = {one.words[0].i: one.extent.stop for one in segments if one.kind == "relative"}
    for at, item in enumerate(() if follows_a_comma else segment.items):
        if (
            isinstance(item, list)
            and item[0].tag_ not in (*PREPOSITION_TAGS, "KOKOM")
            and _is_an_apposition(segment, at)
        ):
            additions[item[0].i] = item[-1].i + 1
    while following := additions.get(stop + (doc[stop].text == ",")):
        stop = following
    has_a_comma = any(word.text == "," for word in doc[words.start : stop])
    opens_a_clause = any(one.words and one.words[0].i == stop + 1 for one in segments)
    return stop + (has_a_comma and doc[stop].text == "," and not opens_a_clause and not follows_a_comma)


def _is_an_apposition(segment: Segment, at: int) -> bool:
    """Or an afterthought. What follows one may be the rest of the clause, and stays."""
    piece, earlier = segment.items[at], segment.items[at - 1]
    resumes = at > 1 and (isinstance(earlier, Segment) or is_an_insertion(segment, at - 1))
    if not is_an_insertion(segment, at) or any(map(ends_a_phrase, piece)) or piece[-1].text.islower():
        return False
    return not resumes and not any(
        word.dep_ in ("sb", "oa", "pd", "op") and word.head == segment.verb for word in piece
    )


def _stands_alone(main: Segment) -> bool:
    """Whether it has a phrase before its verb, and a subject."""
    if main.verb is None or not any(word.tag_ != "KON" for word in main.verb.doc[main.extent.start : main.verb.i]):
        return False
    return main.earlier is None or any(word.dep_ in ("sb", "ep") for word in main.words)


def _completes(later: Segment, main: Segment) -> bool:
    """Whether what looks like the next clause holds this one's closing verbs: "erobert und gesichert werden"."""
    if not later.words or main.verb is None or not is_verb(closing := later.words[-1]):
        return False
    if any(one.verb is None for one in main.with_inner()):
        return True
    has_its_own = later.verb is not None and later.verb != closing
    is_open = not any(is_verb(word) for word in main.words if word != main.verb)
    return not has_its_own and later.words[0].tag_ == "KON" and (is_open or closing.tag_.startswith(("VA", "VM")))


def kept_words(doc: Any, mains: Sequence[Segment], segment: Segment, gap: Gap) -> range | None:
    """The answer's main clause, and those that it shares words with. None if they state nothing."""
    if segment.main.mark == "?":
        return None
    ordered = sorted(mains, key=lambda main: main.extent.start)
    first = last = ordered.index(segment.main)
    while first and not _stands_alone(ordered[first]):
        first -= 1
    last = max(last, sum(main.extent.start < gap.words.stop for main in ordered) - 1)
    while last + 1 < len(ordered) and not any(one.verb is not None for one in ordered[first : last + 1]):
        last += 1
    while last + 1 < len(ordered) and _completes(ordered[last + 1], ordered[last]):
        last += 1
    if not any(one.verb is not None for one in ordered[first : last + 1]):
        return None
    start, stop = ordered[first].extent.start, max(one.extent.stop for one in ordered[first : last + 1])
    start += doc[start].tag_ == "KON" and doc[start].lower_ not in ("sowohl", "weder", "entweder")
    for opening, describes in _spare_endings(ordered[last]):
        if opening >= gap.words.stop and (describes in gap.words or stop - start - len(gap.words) > READABLE):
            stop = opening
    words = trimmed(doc[min(start, gap.words.start) : max(stop, gap.words.stop)])
    return range(words[0].i, words[-1].i + 1)


def _spare_endings(segment: Segment) -> Iterator[tuple[int, int | None]]:
    """From the end, where each clause or afterthought that can be cut off begins, and which word it describes."""
    for at, item in reversed(list(enumerate(segment.items))[1:]):
        closing = [word for piece in segment.items[:at] if isinstance(piece, list) for word in piece][-1:]
        if segment.kind != "main" and not any(map(is_verb, closing)):
            return
        if isinstance(item, list):
            if not _is_an_apposition(segment, at):
                return
            yield item[0].i, None
            continue
        yield from _spare_endings(item)
        is_resumptive = item.conjunction in ("was", "wo") and item.verb is not None and item.verb.dep_ in ("rc", "mo")
        if item.kind != "relative" and item.conjunction not in _SPARE and not is_resumptive:
            return
        yield item.extent.start, item.verb.head.i if item.kind == "relative" and item.verb is not None else None
