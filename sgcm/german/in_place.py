"""Questions that keep their sentence's word order: "Die Stadt liegt an welchem Fluss?".

Nothing moves, so they reach answers that cannot go to the front, and a bad parse seldom breaks them.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from sgcm.german.annotation import Draft
from sgcm.german.chunks import chunk_at, ends_a_phrase, is_noun, narrowed
from sgcm.german.clause_words import CONTINUING, is_an_insertion
from sgcm.german.clauses import FOCUS_PARTICLES, Clause, mend_agreement, mend_labels, parts_of, trimmed
from sgcm.german.gap_signs import signs_of_a_gap
from sgcm.german.gaps import Gap, gap_for_a_title, gap_for_phrase
from sgcm.german.inflection import singular
from sgcm.german.nouns import word_class
from sgcm.german.number_gaps import gap_for_amount, gap_for_date
from sgcm.german.parsing import Token, Words
from sgcm.german.segments import Segment, is_verb, main_segments
from sgcm.processing.sentences import Span

READABLE = 16  # words. A longer question loses the clauses at its end that it can spare.
LONGEST = 45
_FOR_A_CLAUSE = {
    **dict.fromkeys(("weil", "da"), "aus welchem Grund"),
    **dict.fromkeys(("um", "damit"), "zu welchem Zweck"),
    **dict.fromkeys(("wenn", "falls"), "in welchem Fall"),
    **dict.fromkeys(("als", "nachdem", "bevor", "sobald"), "wann"),
    **dict.fromkeys(("dass", "daß", "ob", ""), "was"),
    "indem": "auf welche Weise",
}
_SPARE = CONTINUING - {"was", "wo"} | {"weil", "da", "nachdem", "bevor", "indem"}


def ask_in_place(doc: Any, marked: range) -> Draft | None:
    if doc[-1].text == "?" or not (answer := _trimmed(doc[marked.start : marked.stop])):
        return None
    mains = main_segments(doc)
    segments = [one for main in mains for one in main.with_inner()]
    gap = gap_for_a_title(answer) or _gap_for_a_clause(segments, answer)
    core = answer if gap else narrowed(answer)
    segment = next((one for one in segments if core[0] in one.words), None)
    if segment is None or (gap is None and segment.conjunction in ("dass", "daß")):  # that reads as a mere echo
        return None
    if gap is None and (clause := _as_clause(segment, core[0])):
        gap = gap_for_date(core) or gap_for_amount(clause, core) or gap_for_phrase(clause, core)
    if not gap:
        return None
    return _worded(doc, mains, segment, _widened(gap, segment, segments, doc), answer)


def ask_for_a_bracketed_year(text: str, answer: Span, words: Words, doc: Any) -> Draft | None:
    """ "Nach dem Verkauf (1927) zog er fort" says "nach dem Verkauf im Jahr 1927"."""
    at = sum(end <= answer[0] for _, end in words.spans)
    if not 0 < at < len(doc) or not is_noun(doc[at - 1]) or word_class(doc[at - 1]) == "person":
        return None
    mains = main_segments(doc)
    segment = next((one for main in mains for one in main.with_inner() if doc[at - 1] in one.words), None)
    year = re.fullmatch(r"\W*\((\d{4})(–\d{2,4})?\)\s*", text[words.spans[at - 1][1] : words.spans[at][0]])
    if segment is None or year is None:
        return None
    is_a_work = word_class(doc[at - 1]) == "domain" or doc[at - 1].ent_type_ == "MISC"
    asked = "in welchem Zeitraum" if year[2] else f"{'aus' if is_a_work else 'in'} welchem Jahr"
    gap = Gap(range(at, at), asked, "bracketed date")
    return _worded(doc, mains, segment, gap, [doc[at - 1]])


def _worded(doc: Any, mains: Sequence[Segment], segment: Segment, gap: Gap, answer: Sequence[Token]) -> Draft | None:
    kept = _kept(doc, mains, segment, gap)
    if kept is None or len(kept) - len(gap.words) > LONGEST:
        return None
    texts = {word.i: word.text for word in doc[kept.start : kept.stop]}
    if gap.is_subject and segment.verb is not None:
        texts[segment.verb.i] = singular(segment.verb) or segment.verb.text
    before = [texts[at] for at in kept if at < gap.words.start]
    first, *rest = [*before, *gap.asked.split(), *(texts[at] for at in kept if at >= gap.words.stop)]
    signs = signs_of_a_gap(gap, doc[kept.start : kept.stop], segment, answer)
    return Draft(
        [first[0].upper() + first[1:], *rest, "?"],
        range(answer[0].i, answer[-1].i + 1),
        tuple(signs),
        in_place=len(before) > 1,
    )


def _trimmed(words: Sequence[Token]) -> list[Token]:
    inner = [word.i for word in words if (word.text[0].isalnum() or word.text in "%$€°") and word.tag_ != "KON"]
    return [word for word in words if inner and inner[0] <= word.i <= inner[-1]]


def _extent(segment: Segment) -> range:
    places = [word.i for one in segment.with_inner() for word in one.words]
    return range(min(places), max(places) + 1)


def _as_clause(segment: Segment, word: Token) -> Clause | None:
    """Enough of a clause for the rules that choose question words."""
    while segment.verb is None and (outer := segment.earlier or segment.parent):
        segment = outer
    if (verb := segment.verb) is None:
        return None
    words = segment.words
    others = [one for one in words if is_verb(one) and one != verb] if verb.tag_ != "VVFIN" else []
    verbs = [verb, *reversed(others)]
    clause = Clause(verbs, [one for one in words if one.i < verb.i], [one for one in words if one.i > verb.i], [])
    clause.parts = parts_of(verbs, words) or [chunk_at(word).part]
    mend_labels(clause)
    mend_agreement(clause)
    return clause


def _gap_for_a_clause(segments: Sequence[Segment], answer: Sequence[Token]) -> Gap | None:
    """For an answer that is a subordinate clause, with or without its conjunction."""
    for segment in (one for one in segments if one.kind in ("subordinate", "infinitive") and one.verb in answer):
        start, stop, doc = (extent := _extent(segment)).start, extent.stop, answer[0].doc
        asked = _FOR_A_CLAUSE.get(segment.conjunction)
        if asked is None or not start <= answer[0].i <= start + len(segment.opener) or segment.earlier:
            continue
        start, stop = start - (start > 0 and doc[start - 1].text == ","), stop + (start == 0)
        outer = segment.parent.words if segment.parent else []
        pointers = [word for word in outer if word.tag_ == "PROAV" and start - 3 <= word.i < start]
        if asked == "was" and pointers:  # "Er zielt darauf ab, ..."
            following = " ".join(word.text for word in doc[pointers[-1].i + 1 : start])
            return Gap(range(pointers[-1].i, stop), f"wo{pointers[-1].lower_[2:]} {following}", "pointed clause")
        if asked == "was" and start and is_noun(doc[start - 1]) and segment.verb.head == doc[start - 1]:
            return None
        return Gap(range(start, stop), asked, "object clause" if asked == "was" else "clause")
    return None


def _widened(gap: Gap, segment: Segment, segments: Sequence[Segment], doc: Any) -> Gap:
    """With the particles before the answer, and with the relative clause or the apposition after it."""
    start, stop = gap.words.start + (doc[gap.words.start].tag_ == "KON"), gap.words.stop
    for length in (2, 1, 1):
        is_needed = start > length and (doc[start - length - 1].text == "," or doc[start - 1].tag_ == "KON")
        if (
            not is_needed
            and start >= length
            and doc[start - length : start].text.lower()
            in (*FOCUS_PARTICLES, "zum beispiel", "nicht nur", "sowohl", "fast", "mitten")
        ):
            start -= length
    if gap.rule in ("count", "odd count", "whose", "measure") or "clause" in gap.rule:
        return replace(gap, words=range(start, stop))
    verb = segment.verb
    opens = segment.kind == "main" and verb is not None and start <= segment.words[0].i < stop <= verb.i
    if (
        opens
        and gap.rule not in ("amount", "bare number", "adjective")
        and not any(
            ends_a_phrase(word) or word.tag_ in ("$,", "APPO", "APZR")
            for word in doc[stop : verb.i - (doc[verb.i - 1].text == ",")]
        )
    ):
        return replace(gap, words=range(start, verb.i))  # one phrase stands before the verb
    additions = {one.words[0].i: _extent(one) for one in segments if one.kind == "relative"}
    for at, item in enumerate(segment.items):
        if (
            isinstance(item, list)
            and _is_an_apposition(segment, at)
            and doc[start - 1].text != ","
            and item[0].tag_ not in ("APPR", "APPRART", "KOKOM")
        ):
            additions[item[0].i] = range(item[0].i, item[-1].i + 1)
    while stop < len(doc) and (added := additions.get(stop + (doc[stop].text == ","))):
        stop = added.stop
    closes = any(word.text == "," for word in doc[start:stop])
    opens_a_clause = any(one.words and one.words[0].i == stop + 1 for one in segments)
    is_set_off = closes and doc[stop].text == "," and not opens_a_clause and doc[start - 1].text != ","
    return replace(gap, words=range(start, stop + is_set_off))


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
    if main.verb is None or not any(word.tag_ != "KON" for word in main.verb.doc[_extent(main).start : main.verb.i]):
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


def _kept(doc: Any, mains: Sequence[Segment], segment: Segment, gap: Gap) -> range | None:
    """The answer's main clause, and those that it shares words with. None if they state nothing."""
    while segment.parent is not None:
        segment = segment.parent
    ordered = sorted(mains, key=lambda main: _extent(main).start)
    first = last = ordered.index(segment)
    while first and not _stands_alone(ordered[first]):
        first -= 1
    last = max(last, sum(_extent(main).start < gap.words.stop for main in ordered) - 1)
    while last + 1 < len(ordered) and not any(one.verb is not None for one in ordered[first : last + 1]):
        last += 1
    while last + 1 < len(ordered) and _completes(ordered[last + 1], ordered[last]):
        last += 1
    if not any(one.verb is not None for one in ordered[first : last + 1]):
        return None
    start, stop = _extent(ordered[first]).start, max(_extent(one).stop for one in ordered[first : last + 1])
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
        yield _extent(item).start, item.verb.head.i if item.kind == "relative" and item.verb is not None else None
