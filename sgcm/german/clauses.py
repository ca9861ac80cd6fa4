"""The main clauses of a declarative sentence, divided into the fields of German word order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from sgcm.german.inflection import infinitive_of
from sgcm.german.lexicon import word_lists
from sgcm.german.nouns import NOUN_TAGS, is_partitive, is_plural, object_of, phrase_class
from sgcm.german.parsing import Token

PREPOSITION_TAGS = ("APPR", "APPRART")
COPULAS = ("sein", "werden", "bleiben")
FOCUS_PARTICLES = frozenset(
    {"auch", "nur", "erst", "schon", "bereits", "sogar", "selbst", "besonders", "insbesondere", "etwa", "noch"}
    | {"lediglich", "hauptsächlich", "vorwiegend", "überwiegend", "ausschließlich", "vor allem", "unter anderem"}
)

_LOCAL = ("in", "an", "auf")
_BREAKS = (":", ";", "-", "–", "—")
# These tie two parts of a sentence together, so that neither can be taken out.
_BINDING = frozenset({"?", "!", "desto", "umso"})
_CONTRASTS = ("aber", "jedoch", "dagegen", "hingegen", "allerdings", "wiederum", "beispielsweise")


@dataclass(eq=False)
class Part:
    """A dependent of the clause's verbs. `words` are adjacent. `trailing` stand apart, as a relative clause may."""

    head: Token
    words: list[Token]
    trailing: list[Token] = field(default_factory=list)
    label: str = ""  # its TIGER dependency label

    def __post_init__(self) -> None:
        self.label = self.label or ("reflexive" if self.head.tag_ == "PRF" else self.head.dep_)

    @cached_property
    def noun(self) -> Token:
        """None for a preposition without an object."""
        return object_of(self.head) if self.preposition else self.head

    @cached_property
    def noun_class(self) -> str | None:
        return None if self.noun is None else phrase_class(self.noun)

    @cached_property
    def preposition(self) -> str | None:
        return self.head.lemma_.lower() if self.head.tag_ in PREPOSITION_TAGS else None

    @property
    def is_nominal(self) -> bool:
        return self.head.tag_ in NOUN_TAGS or is_partitive(self.head)

    @cached_property
    def conjunction(self) -> str | None:
        """What introduces a subordinate clause."""
        return next((child.lower_ for child in self.head.lefts if child.dep_ == "cp"), None)

    @property
    def is_clause(self) -> bool:
        return is_finite(self.head) or self.conjunction is not None or _is_zu_infinitive(self.head)

    @property
    def text(self) -> str:
        return " ".join(word.lower_ for word in self.words)


@dataclass(eq=False)
class Clause:
    verbs: list[Token]  # the finite one, then those that it governs
    front: list[Token]  # before the finite verb
    body: list[Token]  # after it
    parts: list[Part]  # in the order of the sentence
    borrows_subject: bool = False  # from the clause before "und", as its front
    is_plausible: bool = True  # whether its parse is one that German allows

    def labelled(self, *labels: str) -> Part | None:
        return next((part for part in self.parts if part.label in labels), None)

    def after(self, part: Part) -> Part | None:
        return next((other for other in self.parts if other.words[0].i == part.words[-1].i + 1), None)

    def before(self, part: Part) -> Part | None:
        return next((other for other in self.parts if other.words[-1].i == part.words[0].i - 1), None)

    @cached_property
    def lemma(self) -> str:
        """Of the main verb, with its separable particle."""
        main = self.verbs[-1]
        return "".join(child.lower_ for child in main.children if child.dep_ == "svp") + infinitive_of(main)

    @cached_property
    def predicates(self) -> frozenset[str]:
        """The main verb or, after a copula, the adjective or participle."""
        predicate = self.labelled("pd")
        if predicate is None or predicate.is_nominal:
            return frozenset([self.lemma])
        return frozenset([predicate.head.lemma_.lower(), predicate.head.lower_])

    @cached_property
    def is_passive(self) -> bool:
        return self.verbs[-1].tag_ == "VVPP" and len(self.verbs) > 1 and self.verbs[-2].lemma_ == "werden"

    def without(self, part: Part) -> list[str]:
        """The other words but the finite verb, in lower case."""
        return [word.lower_ for word in self.front + self.body if word not in part.words and word not in part.trailing]

    def verb_is(self, kind: str) -> bool:
        return not self.predicates.isdisjoint(word_lists("verbs")[kind])

    def governs(self, preposition: str | None) -> bool:
        return not self.predicates.isdisjoint(word_lists("verbs")["governing"].get(preposition, ()))


def is_finite(token: Token) -> bool:
    """The tagger takes some past tenses for adjectives, where the parser does not."""
    is_mistagged = token.tag_ == "ADJA" and token.dep_ == "ROOT" and token.text.endswith("te")
    return token.tag_.endswith("FIN") or is_mistagged


def _is_zu_infinitive(token: Token) -> bool:
    return token.tag_ == "VVIZU" or any(child.dep_ == "pm" and child.lower_ == "zu" for child in token.lefts)


def main_clauses(doc: Any) -> list[Clause]:
    """None if the sentence is no statement, and without those whose parse is implausible."""
    roots = [token for token in doc if token.dep_ == "ROOT"]
    if not roots or doc[-1].text not in (".", "!") or not is_finite(roots[0]):
        return []
    if len(roots) > 1 and roots[0].right_edge.text not in (",", ";", ":", "."):  # the parser cut a clause in two
        return []
    clauses: list[Clause] = []
    previous = None
    for verb in coordinated(roots[0]):
        if previous := _clause(verb, previous):
            clauses.append(previous)
    return clauses


def _conjuncts(verb: Token) -> list[Token]:
    return [child for child in verb.rights if child.dep_ in ("cd", "cj")]


def coordinated(verb: Token) -> Iterator[Token]:
    yield verb
    for link in _conjuncts(verb):
        for conjunct in [link] if link.dep_ == "cj" else _conjuncts(link):
            if is_finite(conjunct):
                yield from coordinated(conjunct)


def verb_chain(verb: Token) -> list[Token]:
    """A verb and the bare infinitives and participles under it."""
    for child in verb.children:
        if child.dep_ == "oc" and child.tag_.endswith(("INF", "PP")) and not Part(child, []).is_clause:
            return [verb, *verb_chain(child)]
    return [verb]


def subtree(word: Token) -> list[Token]:
    """In the sentence's order, which spaCy's own does not keep where branches cross."""
    return sorted(word.subtree)


def trimmed(words: Sequence[Token]) -> list[Token]:
    """Without separators at either end."""
    inner = [at for at, word in enumerate(words) if word.text not in (",", ".", ";", "!")]
    return list(words[inner[0] : inner[-1] + 1]) if inner else []


def _clause(verb: Token, previous: Clause | None) -> Clause | None:
    verbs = verb_chain(verb)
    links = [link for one in verbs for link in _conjuncts(one)]
    if any(link.lower_ in ("sondern", "oder", "noch") or link.left_edge.i == verb.i + 1 for link in links):
        return None
    # A later conjunct is left out, unless it is a bare verb that shares this clause's phrases.
    cuts = [link.left_edge.i for link in links if link.head == verb or link.right_edge.i > link.left_edge.i + 1]
    breaks = [word.i for word in subtree(verb) if is_break(word)]
    if any(at < verb.i for at in breaks) or sum(verb.doc[at].text in "-–—" for at in breaks) > 1:
        return None
    end = min(cuts + breaks, default=verb.right_edge.i + 1)
    words = trimmed([word for word in subtree(verb) if word.i < end])
    if words and words[0].tag_ == "KON":
        words = trimmed(words[1:])
    if not set(verbs) <= set(words) or words[-1].i - words[0].i >= len(words):
        return None
    if not all(word.is_punct or word.tag_ == "KON" for word in verb.doc[words[-1].i + 1 : words[-1].i + 2]):
        return None
    if is_finite(words[0]) and words[0] != verb:  # "Regnet es, bleiben wir hier."
        return None
    if any(word.lower_ in _BINDING for word in words):
        return None
    front, body = [word for word in words if word.i < verb.i], [word for word in words if word.i > verb.i]
    if len(front) > 1 and front[-1].lower_ in _CONTRASTS and front[-2].tag_ in NOUN_TAGS:  # "Der Wal dagegen ist ..."
        words.remove(front.pop())
    clause = Clause(verbs, front, body, parts_of(verbs, words))
    if not front and previous and not clause.labelled("sb", "ep") and (subject := previous.labelled("sb")):
        if subject.trailing or verb.morph.get("Number") != previous.verbs[0].morph.get("Number"):
            return None
        comma = [word for word in [subject.words[-1].nbor()] if word.text == "," and "," in subject.text]
        clause = Clause(verbs, subject.words + comma, body, [subject, *clause.parts], borrows_subject=True)
    mend_attachments(clause)
    mend_labels(clause)
    is_lead_in = end in breaks and verb.doc[end].text == ":" and len(clause.parts) < 3  # "Er sagte:"
    is_reported = verb.morph.get("Mood") == ["Sub"] and verb.morph.get("Tense") == ["Pres"]
    return clause if is_plausible(clause) and not is_lead_in and not is_reported else None


def is_break(word: Token) -> bool:
    """A colon, semicolon or dash, but not one between numbers."""
    if word.text not in _BREAKS or not 0 < word.i < len(word.doc) - 1:
        return False
    return not (word.nbor(-1).text[0].isdigit() and word.nbor().text[0].isdigit())


def parts_of(verbs: list[Token], words: list[Token]) -> list[Part]:
    inside = {word.i for word in words}
    adjectives = [child for verb in verbs for child in verb.children if child.dep_ == "pd" and child.pos_ != "NOUN"]
    adjectives = [word for word in adjectives if word.tag_ in ("ADJD", "VVPP")]
    heads = [child for verb in verbs for child in verb.children if child not in verbs]
    # A predicate's own phrases move as freely as the verb's.
    lifted = [
        child
        for adjective in adjectives
        for child in adjective.children
        if child.tag_ in PREPOSITION_TAGS or child.dep_ == "da" or (adjective.tag_ == "VVPP" and child.dep_ == "mo")
    ]
    # An adverbial before the verb is the clause's, wherever the parser hung it.
    lifted += [
        word
        for word in words
        if word.i < verbs[0].i < word.head.i and word.dep_ in ("mo", "mnr", "op") and word not in (*heads, *lifted)
    ]
    parts = []
    for head in [*heads, *lifted]:
        if head.i in inside and head.dep_ not in ("punct", "svp", "cd", "cj"):
            others = {word.i for one in lifted if head.is_ancestor(one) for word in one.subtree}
            parts.append(_part(head, [word for word in subtree(head) if word.i in inside and word.i not in others]))
    return sorted(parts, key=lambda part: part.head.i)


def _part(head: Token, under: list[Token]) -> Part:
    doc, own = head.doc, {word.i for word in under}
    start, end = head.i, head.i + 1
    while start > 0 and (start - 1 in own or doc[start - 1].is_punct):
        start -= 1
    while end < len(doc) and (end in own or doc[end].is_punct):
        end += 1
    content = [word.i for word in doc[start:end] if word == head or (word.i in own and word.text not in ",.;:!-–")]
    first, last = content[0], content[-1]
    trailing = [word for word in under if not first <= word.i <= last and not word.is_punct]
    return Part(head, list(doc[first : last + 1]), trailing)


def mend_attachments(clause: Clause) -> None:
    """The parser often hangs a prepositional phrase on the wrong word. Some cases can be told from the words."""
    parts: list[Part] = []
    for part in clause.parts:
        last = parts[-1] if parts else None
        if last and last.words[-1].i + 1 == part.words[0].i and _is_one_phrase(last, part, clause):
            head = part.head if last.text in FOCUS_PARTICLES else last.head
            parts[-1] = Part(head, last.words + part.words, last.trailing + part.trailing)
        else:
            parts += _divided(part, clause) if part.head.i > clause.verbs[0].i else [part]
    clause.parts = parts


def _is_one_phrase(left: Part, right: Part, clause: Clause) -> bool:
    if right.head.i < clause.verbs[0].i:  # only one phrase stands before the verb
        return bool(right.preposition) or left.text in FOCUS_PARTICLES
    if not right.preposition:
        return False
    if left.preposition == "von" and right.words[0].lower_ == "bis":
        return True
    if left.preposition in _LOCAL and right.preposition in _LOCAL and left.noun_class == right.noun_class == "place":
        return True
    if left.words[-1].tag_ not in NOUN_TAGS or clause.governs(right.preposition):
        return False
    if right.preposition == "von":
        return right.label != "sbp" and right.noun_class != "time" and not clause.verb_is("moving")
    if left.label == "oa" and clause.lemma in ("haben", "geben", "besitzen"):
        return right.preposition in ("für", "zu", "mit", "über", "gegen", "aus") and right.noun_class != "time"
    return left.label == "pd"


def _divided(part: Part, clause: Clause) -> list[Part]:
    """A place hardly modifies a time or a bare object, as in "isst Kuchen im Garten", nor a time a name."""
    if part.noun is None or part.trailing:
        return [part]
    for child in part.noun.rights:
        if child.dep_ == "mnr" and child.right_edge == part.words[-1] and _completes_the_verb(child, part, clause):
            at = part.words.index(child)
            return [Part(part.head, part.words[:at]), Part(child, part.words[at:], label="op")]
        if child.dep_ == "mnr" and child.lemma_ in _LOCAL and child.right_edge == part.words[-1]:
            inner = Part(child, list(child.doc[child.left_edge.i : child.right_edge.i + 1]))
            is_bare_object = part.label == "oa" and part.words[0] == part.head and clause.lemma != "haben"
            is_time = part.noun_class == "time" and bool(part.preposition)
            if (inner.noun_class == "place" and (is_bare_object or is_time)) or (
                inner.noun_class == "time" and not is_time and (is_bare_object or part.noun.tag_ == "NE")
            ):
                return [Part(part.head, part.words[: -len(inner.words)]), inner]
    return [part]


def _completes_the_verb(preposition: Token, part: Part, clause: Clause) -> bool:
    """In "Daher gehört der Wal zu den Säugern", nothing but the subject is left for the verb."""
    others = (one for one in clause.parts if one is not part and one.head.i > clause.verbs[0].i)
    is_alone = all(one.head.tag_ in ("ADV", "PRF", "PROAV") for one in others)
    return part.label == "sb" and is_alone and preposition in part.words and clause.governs(preposition.lemma_)


def mend_labels(clause: Clause) -> None:
    """The parser often finds two subjects, two predicates or no subject. There is one subject."""
    objects = [part for part in clause.parts if part.label == "oa"]
    if len(objects) == 2 and (times := [part for part in objects if part.noun_class == "time"]):
        times[0].label = "mo"  # "jeden Samstag"
    pair = [part for part in clause.parts if part.label in ("sb", "pd")]
    if (
        len(pair) == 2
        and pair[0].label == pair[1].label
        and pair[1].is_nominal
        and clause.lemma in (*COPULAS, "heißen")
    ):
        opens_with_predicate = pair[0].head.tag_ in ("ADJD", "VVPP")
        pair[0].label, pair[1].label = ("pd", "sb") if opens_with_predicate else ("sb", "pd")
    elif (
        len(pair) == 2
        and pair[0].label == pair[1].label == "sb"
        and not clause.is_passive
        and not clause.labelled("oa")
    ):
        possible = [part for part in pair if _agrees(part, clause.verbs[0])]
        likely = [part for part in possible if part.head.tag_ == "PPER" or part.text == "man"] or possible
        if likely and clause.lemma not in COPULAS and (other := pair[pair[0] is likely[0]]).is_nominal:
            other.label = "oa"
    elif not clause.labelled("sb", "ep") and clause.is_passive and (patient := clause.labelled("oa")):
        patient.label = "sb" if _agrees(patient, clause.verbs[0]) else "oa"


def mend_agreement(clause: Clause) -> None:
    """In "Das Drehbuch schrieben Ada und Ben", the verb shows which is the subject."""
    subject, other = clause.labelled("sb"), clause.labelled("oa")
    if not (subject and other and subject.head.tag_ == "NN" and other.is_nominal):
        return
    if is_plural(clause.verbs[0]) and is_many(other) and not is_many(subject):
        subject.label, other.label = "oa", "sb"


def _agrees(part: Part, verb: Token) -> bool:
    return is_many(part) == is_plural(verb)


def is_many(part: Part) -> bool:
    return is_plural(part.head) or any(word.dep_ in ("cd", "cj") for word in part.head.rights)


def is_plausible(clause: Clause) -> bool:
    labels, verb = [part.label for part in clause.parts], clause.verbs[0]
    subject, front = clause.labelled("sb"), trimmed(clause.front)
    if labels.count("sb") + labels.count("ep") != 1 or labels.count("pd") > 1:
        return False
    if not clause.body and (verb.tag_ != "VVFIN" or verb.i + 2 != len(verb.doc)):
        return False
    if labels.count("oa") > 1 + (clause.lemma == "nennen") or not {"dep", "par", "cp", "rs", "vo"}.isdisjoint(labels):
        return False
    if "pd" in labels and clause.lemma not in (*COPULAS, "heißen"):
        return False
    if "oa" in labels and (clause.is_passive or clause.lemma in COPULAS):
        return False
    if subject and any(word.lower_ in ("den", "dem", "einen", "einem") for word in subject.head.lefts):
        return False
    return bool(front) and front == clause.parts[0].words
