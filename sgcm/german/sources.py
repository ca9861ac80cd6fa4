"""Who made a claim that a sentence reports. Its question keeps that as a parenthesis."""

from collections.abc import Sequence

from sgcm.german.clause_words import own_subject, subject_of
from sgcm.german.inflection import inside_sentence
from sgcm.german.lexicon import word_lists
from sgcm.german.nouns import NOUN_TAGS
from sgcm.german.segments import Segment, is_verb, text_before

LONGEST_SOURCE = 10


def _lemmas(segment: Segment) -> set[str]:
    particle = "".join(word.lower_ for word in segment.words if word.tag_ == "PTKVZ")
    lemmas = {word.lemma_.lower() for word in segment.words if is_verb(word) or word.dep_ == "pd"}
    return {particle + lemma for lemma in lemmas}


def is_reporting(segment: Segment) -> bool:
    return segment.verb is not None and not _lemmas(segment).isdisjoint(word_lists("verbs")["reporting"])


def _is_negated(segment: Segment) -> bool:
    return any(word.lower_ in ("nicht", "nie", "niemand") or word.lower_.startswith("kein") for word in segment.words)


def _as_source(segment: Segment) -> list[str]:
    """A reporting clause as a parenthesis, with its verb first: "hat der Minister gesagt"."""
    verb, subject = segment.verb, subject_of(segment)[:LONGEST_SOURCE]
    own = next((piece for piece in segment.pieces if verb in piece), [])
    closing = [word for word in own if word != verb and (is_verb(word) or word.tag_ in ("PTKVZ", "PRF"))]
    closing += [word for word in segment.words if word.lower_ == "davon" and word not in closing]
    texts = [word if isinstance(word, str) else inside_sentence(word) for word in subject]
    is_filler = texts == ["es"] and any(word.tag_ == "VVPP" for word in closing)
    return [verb.lower_, *([] if is_filler else texts), *(word.lower_ for word in sorted(closing))] if verb else []


def source_of_complement(segment: Segment) -> list[str] | None:
    """Of a dass-clause: nothing if the sentence holds it true, and None if it is wished, denied or doubted."""
    outer = segment.parent
    if outer is None or segment.opener[0].lower_ == "so":
        return []
    if _is_negated(outer) or segment.opener[0].lower_ in ("ohne", "als", "anstatt"):
        return None
    if is_reporting(outer):
        return _as_source(outer)
    is_result = any(word.lower_ in ("so", "dadurch", "darin", "daran") for word in outer.words)
    return [] if is_result or not _lemmas(outer).isdisjoint(word_lists("verbs")["affirming"]) else None


def source_of_main(segment: Segment, mains: Sequence[Segment]) -> list[str]:
    """As in "Er sagte, sie sei fort", "Sie ist fort, sagte er" and "Sie sei fort, so der Wirt"."""
    if segment.verb is None or is_reporting(segment):
        return []
    for later in mains[mains.index(segment) :]:
        last = later.pieces[-1] if later.pieces else []
        if len(last) > 1 and last[0].lower_ == "so" and last[-1].tag_ in NOUN_TAGS and not any(map(is_verb, last)):
            return [word.text for word in last]
        if later is not segment and is_reporting(later) and later.verb == later.words[0] and own_subject(later):
            return _as_source(later)
    is_subjunctive = segment.verb.morph.get("Mood") == ["Sub"] or segment.verb.dep_ == "oc"
    for earlier in reversed(mains[: mains.index(segment)]):
        opens_a_quotation = earlier is segment.earlier and text_before(segment.words[0]) == ":"
        if is_reporting(earlier) and (is_subjunctive or opens_a_quotation):
            return _as_source(earlier)
    return []
