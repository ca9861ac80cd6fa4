"""Questions that keep their sentence's word order: "Die Stadt liegt an welchem Fluss?".

Nothing moves, so they reach answers that cannot go to the front, and a bad parse seldom breaks them.
"""

import re
from collections.abc import Sequence
from typing import Any

from sgcm.german.amount_gaps import gap_for_amount
from sgcm.german.annotation import Draft
from sgcm.german.chunks import chunk_at, is_noun, narrowed
from sgcm.german.clauses import Clause, mend_agreement, mend_labels, parts_of
from sgcm.german.date_gaps import gap_for_date
from sgcm.german.gap_signs import signs_of_a_gap
from sgcm.german.gaps import Gap
from sgcm.german.inflection import singular
from sgcm.german.nouns import word_class
from sgcm.german.parsing import Token, Words
from sgcm.german.phrase_gaps import gap_for_phrase
from sgcm.german.phrases import indices
from sgcm.german.segments import Segment, is_verb, main_segments
from sgcm.german.sources import source_of_main
from sgcm.german.trimming import kept_words, widened
from sgcm.german.which_gaps import gap_for_a_title
from sgcm.processing.sentences import Span

LONGEST = 45  # words
_FOR_A_CLAUSE = {
    **dict.fromkeys(("weil", "da"), "aus welchem Grund"),
    **dict.fromkeys(("um", "damit"), "zu welchem Zweck"),
    **dict.fromkeys(("wenn", "falls"), "in welchem Fall"),
    **dict.fromkeys(("als", "nachdem", "bevor", "sobald"), "wann"),
    **dict.fromkeys(("dass", "daß", "ob", ""), "was"),
    "indem": "auf welche Weise",
}


def ask_in_place(doc: Any, marked: range) -> Draft | None:
    if not _is_a_statement(doc) or not (answer := _trimmed(doc[marked.start : marked.stop])):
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
    return _worded(doc, mains, segment, widened(gap, segment, segments, doc), answer)


def ask_for_a_bracketed_year(text: str, answer: Span, words: Words, doc: Any) -> Draft | None:
    """ "Nach dem Verkauf (1927) zog er fort" says "nach dem Verkauf im Jahr 1927"."""
    at = sum(end <= answer[0] for _, end in words.spans)
    if (
        not (_is_a_statement(doc) and 0 < at < len(doc))
        or not is_noun(doc[at - 1])
        or word_class(doc[at - 1]) == "person"
    ):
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


def _is_a_statement(doc: Any) -> bool:
    """The rules count on a closing mark after the last word."""
    return doc[-1].text in (".", "!", ":", ";") and doc[-1].tag_ == "$."


def _worded(doc: Any, mains: Sequence[Segment], segment: Segment, gap: Gap, answer: Sequence[Token]) -> Draft | None:
    kept = kept_words(doc, mains, segment, gap)
    if kept is None or len(kept) - len(gap.words) > LONGEST:
        return None
    texts = {word.i: word.text for word in doc[kept.start : kept.stop]}
    if gap.is_subject and segment.verb is not None:
        texts[segment.verb.i] = singular(segment.verb) or segment.verb.text
    before = [texts[at] for at in kept if at < gap.words.start]
    question = [*before, *gap.asked.split(), *(texts[at] for at in kept if at >= gap.words.stop)]
    source = source_of_main(segment.main, mains)
    lacks_its_source = not {word.lower() for word in source} <= {word.lower() for word in question}
    question += [",", *source, "?"] if lacks_its_source else ["?"]
    question[0] = question[0][0].upper() + question[0][1:]
    signs = signs_of_a_gap(gap, doc[kept.start : kept.stop], segment, answer)
    return Draft(question, indices(list(answer)), tuple(signs), in_place=len(before) > 1)


def _trimmed(words: Sequence[Token]) -> list[Token]:
    inner = [word.i for word in words if (word.text[0].isalnum() or word.text in "%$€°") and word.tag_ != "KON"]
    return [word for word in words if inner and inner[0] <= word.i <= inner[-1]]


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
        start, stop, doc = segment.extent.start, segment.extent.stop, answer[0].doc
        asked = _FOR_A_CLAUSE.get(segment.conjunction)
        if asked is None or not start <= answer[0].i <= start + len(segment.opener) or segment.earlier:
            continue
        start, stop = start - (start > 0 and doc[start - 1].text == ","), stop + (start == 0)
        outer = segment.parent.words if segment.parent else []
        pointers = [word for word in outer if word.tag_ == "PROAV" and start - 3 <= word.i < start]
        if asked == "was" and pointers:  # "Er zielt darauf ab, ..."
            following = " ".join(word.text for word in doc[pointers[-1].i + 1 : start])
            return Gap(range(pointers[-1].i, stop), f"wo{pointers[-1].lower_[2:]} {following}", "pointed clause")
        if asked == "was" and start and is_noun(doc[start - 1]) and segment.verb in doc[start - 1].children:
            return None
        return Gap(range(start, stop), asked, "object clause" if asked == "was" else "clause")
    return None
