"""Rewrites each clause of a sentence as a short main clause, which the parser and the model both get right more often.

"Sie spart Geld, um ein Rad zu kaufen" holds the statement "Sie will ein Rad kaufen".
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sgcm.german.antecedents import spelt_out
from sgcm.german.clause_words import CONTINUING, Word, needed_words, own_subject, place_of, subject_of, tidied, without
from sgcm.german.clauses import is_break
from sgcm.german.inflection import inside_sentence, is_past, without_particle
from sgcm.german.nouns import ANIMATE, YEAR, is_plural, word_class
from sgcm.german.parsing import ADDED, Token, Words
from sgcm.german.segments import Segment, is_verb, main_segments
from sgcm.german.sources import is_reporting, source_of_complement, source_of_main
from sgcm.processing.sentences import Span

_CIRCUMSTANTIAL = frozenset({"weil", "da", "als", "nachdem", "bevor", "indem", "seit", "seitdem", "bis", "ehe", "um"})
_CONDITIONAL = frozenset({"wenn", "falls", "sobald", "solange", "sofern", "damit"})
_LINKS = ("KON", "PTKZU")  # a main clause has no use for them
_STANDS_FOR = {"wo": ["dort"], "was": ["das"]}


@dataclass(frozen=True)
class Statement:
    words: Words
    kind: str  # main, coordinated, relative, subordinate, conditional, purpose, reported or dates
    verb: int  # the finite verb's index
    own: frozenset[Span]  # the words that it does not borrow from another clause
    source: tuple[str, ...] = ()  # of a reported claim, as in "sagte der Minister"
    left_out: tuple[str, ...] = ()  # the parts of speech of the clause's words that it lacks
    is_cut_off: bool = False  # by a colon or a dash, which may be inside a title


def statements_of(words: Words, doc: Any) -> list[Statement]:
    """Outer clauses come before those inside them. A question or a command gives none."""
    if doc[-1].text == "?":
        return []
    mains = main_segments(doc)
    said = (main for main in mains if main.mark != "?")
    return [one for main in said for one in _statements(main, source_of_main(main, mains), words)]


def _statements(segment: Segment, source: list[str], words: Words) -> Iterator[Statement]:
    kind, said = _rewritten(segment)
    if kind and segment.conjunction in ("dass", "daß") and segment.parent:
        if (reported := source_of_complement(segment)) is None:
            return
        source = reported or source
    if kind and (statement := _statement("reported" if source else kind, said, segment, words, source)):
        yield statement
    for item in segment.items:
        if isinstance(item, Segment):
            yield from _statements(item, source, words)


def _statement(
    kind: str, said: tuple[list[Word], Word, list[Word]], segment: Segment, words: Words, source: list[str]
) -> Statement | None:
    front, verb, body = tidied(said[0], ends=False), said[1], tidied(said[2], starts=False)
    if not front or not (body or isinstance(verb, str) or verb.tag_.startswith("VV")):
        return None
    texts: list[str] = []
    spans: list[Span] = []
    for word in [*front, verb, *body, "."]:
        if isinstance(word, str):
            spans.append((spans[-1][1],) * 2 if word in ",." else ADDED)
            texts.append(word)
        else:
            spans.append(words.spans[word.i])
            texts.append(inside_sentence(word) if texts else word.text)
    texts[0] = texts[0][0].upper() + texts[0][1:] if texts[0].islower() else texts[0]
    own = {words.spans[word.i] for inner in segment.with_inner() for word in inner.words}
    rewritten = words if texts == words.texts else Words(texts, spans)
    kept = own.intersection(spans)
    end, doc = segment.extent.stop, segment.words[0].doc
    is_cut_off = end < len(doc) and is_break(doc[end]) and doc[end].text != ";"
    lost = (word for word in segment.words[len(segment.opener) :] if word != segment.verb and word.tag_ not in _LINKS)
    left_out = tuple(word.tag_ for word in lost if words.spans[word.i] not in kept)
    return Statement(rewritten, kind, len(front), frozenset(kept), tuple(source), left_out, is_cut_off)


def _rewritten(segment: Segment) -> tuple[str, Any]:
    """The kind of statement, and its front, finite verb and body. The kind is empty if the clause states nothing."""
    verb, said = segment.verb, needed_words(segment)
    if segment.kind == "main":
        return _main(segment, said)
    if verb is None or (at := place_of(said, verb)) is None:
        return "", None
    if segment.kind == "infinitive":
        return _purpose(segment, said, verb)
    conjunction = segment.conjunction
    known = CONTINUING | _CIRCUMSTANTIAL | _CONDITIONAL | {"dass", "daß"}
    if segment.kind != "relative" and conjunction not in known:
        return "", None
    finite, particle = without_particle(verb)
    subject, own = subject_of(segment), own_subject(segment)
    linked: list[Word] = spelt_out(segment) if segment.kind == "relative" else [*_STANDS_FOR.get(conjunction, [])]
    if segment.kind == "relative" and not linked:
        return "", None
    if conjunction in ("dessen", "deren") and segment.opener[-1] in own:
        linked = []
    elif not subject or segment.opener in (subject, own or (segment.earlier and own_subject(segment.earlier))):
        subject, linked = linked, []
    if not subject and segment.earlier is None:  # any phrase can stand first
        rest = segment.pieces[0][len(segment.opener) :]
        own = rest[: next((at + 1 for at, word in enumerate(rest) if word.tag_ == "NN"), 0)]
        subject = list(own)
    body = tidied(without([*said[:at], *particle, *said[at + 1 :]], [*segment.opener, *own]))
    weak = 1 if body and not isinstance(body[0], str) and body[0].tag_ in ("PRF", "PPER") else 0
    kind = "conditional" if conjunction in _CONDITIONAL else segment.kind
    return kind, (subject, verb if finite == verb.text else finite, [*body[:weak], *linked, *body[weak:]])


def _main(segment: Segment, said: list[Word]) -> tuple[str, Any]:
    verb, earlier = segment.verb, segment.earlier
    follows_a_participle = earlier is not None and earlier.words[-1:] != [] and earlier.words[-1].tag_ == "VVPP"
    if verb is None or (follows_a_participle and verb == segment.words[-1]):  # "Er hat gebaut und das Haus verkauft."
        if earlier is None or earlier.verb is None or not segment.words or segment.words[0].tag_ != "KON":
            return "", None
        own = own_subject(segment)
        body = tidied(without(said, own))
        return "coordinated", (list(own) or subject_of(earlier), earlier.verb, body)
    if (at := place_of(said, verb)) is None:
        return "", None
    front, body = tidied(said[:at], ends=False), _without_gapping(said[at + 1 :], verb)
    if (
        front
        and not isinstance(last := front[-1], str)
        and last.tag_ in ("VVPP", "VVINF")
        and last.dep_ in ("oc", "pd")
    ):
        own = [word for word in own_subject(segment) if word.i > verb.i]  # "Gegründet wurde die Stadt 1200."
        if own and not any(isinstance(word, str) or is_verb(word) for word in tidied(body)):
            return "main", (own, verb, [*tidied(without(body, own)), *front])
    if front:
        return "main" if earlier is None or earlier.verb is None else "coordinated", (front, verb, body)
    if earlier is None or earlier.verb is None or earlier.mark or is_reporting(segment):
        return "", None
    own = own_subject(segment)
    if segment.words[0].tag_ == "KON" and not any(
        word.tag_ in ("PPER", "PIS") or word.lower_ == "der" for word in own[:1]
    ):
        own = []  # after "und" and the verb, it is an object
    if earlier.verb.i == 0:  # "Regnet es, bleiben wir hier."
        finite, condition = earlier.verb.lower_, tidied(needed_words(earlier)[1:])
        if condition and not isinstance(last := condition[-1], str) and last.tag_ == "PTKVZ":
            finite, condition = last.lower_ + finite, condition[:-1]
        body += [",", "wenn", *condition, finite]
    return "coordinated", (list(own) or subject_of(earlier), verb, without(body, own))


def _without_gapping(body: list[Word], verb: Token) -> list[Word]:
    """Cuts off a second clause that has lost its verb: "Sie zog 1990 nach Ulm und 1995 nach Bonn"."""
    for at, word in enumerate(body):
        if isinstance(word, str) or word.lower_ not in ("und", "sowie"):
            continue
        rest = [one for one in body[at + 1 :] if not isinstance(one, str)]
        if len(rest) > 2 and not any(is_verb(one) or one.tag_ == "PTKVZ" for one in rest):
            is_dated = YEAR.fullmatch(rest[0].text) and word.nbor(-1).tag_ != "CARD"
            if is_dated or (word.head == verb and rest[0].tag_ in ("APPR", "APPRART", "ADV")):
                return body[:at]
    return body


def _purpose(segment: Segment, said: list[Word], verb: Token) -> tuple[str, Any]:
    outer = segment.parent
    if segment.conjunction != "um" or outer is None or outer.verb is None or not (subject := subject_of(outer)):
        return "", None
    nouns = [word for word in subject if not isinstance(word, str)]
    is_someone = any(word.tag_ in ("PPER", "PIS") or word_class(word) in ANIMATE for word in nouns)
    is_passive = outer.verb.lemma_ == "werden" and any(word.tag_ == "VVPP" for word in outer.words)
    if is_passive or [word.lower_ for word in nouns] == ["es"]:
        subject, is_someone = ["man"], True
    stem = "woll" if is_someone else "soll"
    pronoun = nouns[0].lower_ if len(subject) == len(nouns) == 1 else ""
    if is_past(outer.verb):
        modal = stem + (
            "test" if pronoun == "du" else "ten" if is_plural(outer.verb) and nouns[:1] == subject[:1] else "te"
        )
    elif is_plural(outer.verb) and not isinstance(subject[-1], str):
        modal = stem + ("t" if pronoun == "ihr" else "en")
    else:
        modal = stem.replace("woll", "will") + "st" * (pronoun == "du")
    body: list[Word] = []
    for word in tidied(without(said, segment.opener)):
        if isinstance(word, str) or word not in segment.words or word.tag_ not in ("PTKZU", "VVIZU"):
            body.append(word)
        elif word.tag_ == "VVIZU":
            body.append(word.text[:2] + word.text[2:].replace("zu", "", 1))
    return "purpose", (subject, modal, body)
