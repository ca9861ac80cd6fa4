"""What the check looks at in a question that keeps its sentence's word order."""

from collections.abc import Iterator, Sequence
from typing import Any

from sgcm.german.chunks import DETERMINER_TAGS, is_noun
from sgcm.german.clauses import PREPOSITION_TAGS, is_finite
from sgcm.german.gaps import Gap
from sgcm.german.nouns import is_a_leading_genitive, is_listed, is_plural, word_class
from sgcm.german.parsing import Token
from sgcm.german.segments import Segment, is_verb

_LOCAL_FORMS = ("worin", "worauf", "wobei", "worunter", "worüber", "wovor", "woran")  # few verbs take them


def signs_of_a_gap(gap: Gap, kept: Any, segment: Segment, answer: Sequence[Token]) -> Iterator[str]:
    """`kept` is the stretch of the sentence that the question is made of."""
    yield from ("gap", f"gap {gap.rule}")
    replaced = list(kept.doc[gap.words.start : gap.words.stop])
    is_a_pronoun = not ("welch" in gap.asked or "viel" in gap.asked or "date" in gap.rule)
    if is_a_pronoun:
        last = gap.asked.split()[-1]
        kind = "a local wo-form" if last in _LOCAL_FORMS else "a wo-form"
        yield f"gap asks {last if last in ('wer', 'was', 'wen', 'wem', 'wo', 'wie', 'wovon', 'wann') else kind}"
        if not any(map(word_class, replaced[:4])):
            yield "gap for an unknown noun"
        elif not any(map(is_listed, replaced[:4])):
            yield "gap for an unlisted noun"
    else:
        yield "gap keeps its noun"
    if gap.is_subject and segment.verb is not None and is_plural(segment.verb):
        yield "gap changes the verb"
    if segment.kind != "main":
        yield "gap in an inner clause"
        yield from ["gap asks by a pronoun in an inner clause"] * is_a_pronoun
    if any(map(is_verb, answer)) and "clause" not in gap.rule:
        yield "gap in a wide answer"
    elif sum(is_noun(word) and word.i >= gap.words.stop for word in answer) > 1:
        yield "gap leaves part of the answer"
    if sum(is_noun(word) and word not in answer for word in replaced) > 2:
        yield "gap takes more than the answer"
    if any(
        piece[0].i and piece[0].nbor(-1).text == "," and {word.i for word in piece} <= {*gap.words}
        for piece in segment.pieces
    ):
        yield "gap fills an insertion"
    if kept.end + 1 < len(kept.doc) and not any(is_verb(word) for word in kept.doc[kept.end : kept.end + 12]):
        yield "gap's sentence loses phrases"
    if kept.end + 1 < len(kept.doc) and kept.doc[kept.end].text == ":":
        yield "gap's sentence is cut off"
    yield from _signs_of_the_edges(gap, kept, is_a_pronoun)
    yield from _signs_of_the_rest([word for word in kept if word.i not in gap.words], kept)


def _signs_of_the_edges(gap: Gap, kept: Any, is_a_pronoun: bool) -> Iterator[str]:
    doc, (start, stop) = kept.doc, (gap.words.start, gap.words.stop)
    counts = gap.rule in ("count", "amount", "measure", "whose", "bare number")
    if start > kept.start:
        before = doc[start - 1]
        if (
            is_a_leading_genitive(before)
            or before.tag_ in (*DETERMINER_TAGS, "ADJA", "TRUNC", "CARD")
            or (before.tag_ in PREPOSITION_TAGS and not counts)
        ):
            yield "gap after half a phrase"
        elif before.tag_ == "KON" or before.text == ",":
            yield "gap after a link"
        elif before.tag_ in ("ADV", "ADJD") and before.head.i in gap.words:
            yield "gap after its adverb"
        elif is_noun(before) and is_a_pronoun:
            yield "gap after a noun"
    if stop < kept.end:
        after = doc[stop]
        if after.text != "," and not is_verb(after) and any(word.text == "," for word in doc[start:stop]):
            yield "gap swallows a comma"
        if (is_noun(after) or not after.text[0].isalpha()) and after.text != "," and not counts:
            yield "gap before a name"
        elif after.tag_ in ("APPO", "APZR") or (after.tag_ == "ADJA" and is_a_pronoun):
            yield "gap before half a phrase"
        elif after.tag_ == "KON" or after.text == ",":
            yield "gap before a link"
        elif is_a_pronoun and (after.lower_ in ("des", "von", "vom") or after.head.dep_ == "ag"):
            yield "gap before an attribute"


def _signs_of_the_rest(rest: Sequence[Token], kept: Any) -> Iterator[str]:
    if not any(map(is_finite, rest)):
        yield "gap without a verb"
    if any(word.text != "," and not any(map(str.isalnum, word.text)) and word.text not in "%$€°&" for word in rest):
        yield "gap among symbols"
    if sum(word.text == "," for word in rest) > 1:
        yield "gap among commas"
    if not any(map(is_noun, rest)):
        yield "gap among no nouns"
    if any(word.i >= kept.end and word.dep_ in ("oc", "svp", "pd", "sb", "oa") for one in rest for word in one.rights):
        yield "gap's clause is cut short"
