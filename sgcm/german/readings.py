"""A statement with its parse, and the answers that it offers."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import Any

import numpy as np

from sgcm.german.clauses import (
    Clause,
    Part,
    is_finite,
    is_plausible,
    mend_agreement,
    mend_attachments,
    mend_labels,
    parts_of,
    trimmed,
    verb_chain,
)
from sgcm.german.nouns import NOUN_TAGS, YEAR
from sgcm.german.parsing import Token
from sgcm.german.phrases import AnswerPhrase, careful_phrases, indices
from sgcm.german.segments import text_before
from sgcm.german.spans import phrase_at
from sgcm.german.statements import Statement
from sgcm.processing.sentences import Span


@dataclass(eq=False)
class Reading:
    statement: Statement
    doc: Any

    @cached_property
    def clause(self) -> Clause:
        """Whatever the parser made of the statement, it is one main clause with one phrase before its verb."""
        at = self.statement.verb
        was_found = self.doc[at].dep_ == "ROOT" and is_finite(self.doc[at])
        self.doc = doc = self.doc if was_found else _rooted_at(self.doc[at])
        verb = doc[at]
        for word in takewhile(lambda word: word.text != "," and word.tag_ != "KON", doc[verb.i + 1 :]):
            if is_finite(word) and verb.tag_ != "VVFIN":  # a clause has one finite verb
                word.tag_ = "VVPP"
        verbs = [word for word in verb_chain(verb) if word.i >= verb.i]
        front, body = list(doc[: verb.i]), list(doc[verb.i + 1 : -1])
        clause = Clause(verbs, front, body, parts_of(verbs, list(doc[:-1])))
        _join_additions(clause)
        mend_attachments(clause)
        mend_labels(clause)
        mend_agreement(clause)
        clause.is_plausible = was_found and is_plausible(clause)
        if not clause.is_plausible:
            _mend_front(clause)
        return clause

    @cached_property
    def careful(self) -> list[AnswerPhrase]:
        return careful_phrases(self.clause)

    def phrase_at(self, answer: range) -> AnswerPhrase | None:
        return phrase_at(self.clause, answer, self.careful)

    def span_of(self, answer: range) -> Span | None:
        """None if the words are mere symbols, are borrowed from another clause, or stand otherwise in the text."""
        words = self.statement.words
        if not any(character.isalnum() for at in answer for character in words.texts[at]):
            return None
        spans = [words.spans[at] for at in answer if words.texts[at] != ","]
        return (
            (spans[0][0], spans[-1][1]) if spans and self.statement.own >= {*spans} and spans == sorted(spans) else None
        )

    def whole_phrases(self) -> Iterator[AnswerPhrase]:
        """The careful rules' phrases, then a guess for each other one."""
        yield from self.careful
        asked = {phrase.answer for phrase in self.careful}
        for part in self.clause.parts:
            if (answer := indices(part.words)) not in asked and (phrase := self.phrase_at(answer)):
                yield replace(phrase, rule="unsure") if phrase.rule == "whole" else phrase


def _rooted_at(verb: Token) -> Any:
    """A copy of the parse, with everything under the verb."""
    doc = verb.doc.copy()
    heads, labels = [word.head.i for word in doc], [word.dep_ for word in doc]
    for root in (word for word in doc if word.head == word):
        heads[root.i], labels[root.i] = verb.i, "oc" if root.tag_.startswith("V") else "sb" if root.i < verb.i else "oa"
    heads[verb.i], labels[verb.i] = verb.i, "ROOT"
    tree = [
        [(head - at) % 2**64, doc.vocab.strings.add(label)]
        for at, (head, label) in enumerate(zip(heads, labels, strict=True))
    ]
    doc.from_array(["HEAD", "DEP"], np.array(tree, dtype=np.uint64))
    doc[verb.i].tag_ = verb.tag_ if is_finite(verb) else "VVFIN"
    return doc


def _join_additions(clause: Clause) -> None:
    """A relative clause or a list's next member belongs to the noun before its comma."""
    parts: list[Part] = []
    for part in clause.parts:
        first, last = part.words[0], parts[-1] if parts else None
        adds = any(word.tag_ == "PRELS" for word in part.words[:2]) or (part.is_nominal and not part.is_clause)
        if (
            last
            and adds
            and last.words[-1].i + 2 == first.i
            and text_before(first) == ","
            and last.words[-1].tag_ in NOUN_TAGS
        ):
            parts[-1] = Part(last.head, [*last.words, first.nbor(-1), *part.words], last.trailing, last.label)
        elif last and part.is_nominal and last.words[-1].i + 1 == first.i and _counts(last, first):
            parts[-1] = Part(part.head, [*last.words, *part.words], part.trailing, part.label)
        else:
            parts.append(part)
    clause.parts = parts


def _counts(number: Part, noun: Token) -> bool:
    return number.head.tag_ == "CARD" and not YEAR.fullmatch(number.head.text) and noun.tag_ in ("NN", "ADJA")


def _mend_front(clause: Clause) -> None:
    verb, front = clause.verbs[0], trimmed(clause.front)
    earlier = [part for part in clause.parts if part.head.i < verb.i]
    later = [part for part in clause.parts if part.head.i > verb.i]
    for part in later:
        part.trailing = [word for word in part.trailing if word.i > verb.i]
    tops = [part.head for part in earlier] or [word for word in front if word.head not in front] or front
    head = next((word for word in tops if word.tag_ != "ADV"), tops[0])
    first = Part(head, front, [word for part in earlier for word in part.trailing if word.i > verb.i])
    first.label = next((part.label for part in earlier if part.head == head), first.label)
    is_noun = first.is_nominal or head.tag_ in ("FM", "XY", "PPER")
    if (
        is_noun
        and (first.noun_class != "time" or front[0].lower_ in ("das", "der"))
        and not any(part.label in ("sb", "ep") for part in later)
    ):
        first.label = "sb"
    clause.parts = [first, *later]
    if not clause.labelled("sb", "ep") and (
        noun := next((one for one in later if one.is_nominal and one.label != "da"), None)
    ):
        noun.label = "sb"
    if first.label == "sb":
        for part in later:
            part.label = part.label if part.label != "sb" else "pd" if verb.lemma_ in ("sein", "werden") else "oa"
