"""Turns a clause into the question that one of its phrases answers."""

from collections.abc import Sequence
from typing import Any

from sgcm.german.clauses import FOCUS_PARTICLES, Clause, Part, main_clauses, trimmed
from sgcm.german.inflection import inside_sentence, third_singular
from sgcm.german.parsing import Token
from sgcm.german.phrases import AnswerPhrase, careful_phrases

# These link a statement to the one before it, or comment on it. A question has no use for them.
_CONNECTIVES = frozenset(
    {"aber", "jedoch", "doch", "allerdings", "nämlich", "also", "zwar", "hingegen", "übrigens", "natürlich", "sogar"}
    | {"zum beispiel", "beispielsweise", "z. b.", "z.b.", "wiederum", "leider", "freilich", "indes", "eben", "ja"}
    | {"einerseits", "andererseits", "zum einen", "zum anderen", "vielmehr", "unter anderem", "u. a.", "vor allem"}
)
_MANNER_VERBS = ("nennen", "heißen", "aussehen", "sein", "bezeichnen", "lauten", "entstehen")
LONG_CLAUSE = 16  # words. Its question does without the clauses that give a reason, a purpose or a time.
_CIRCUMSTANCES = ("weil", "da", "um", "damit", "nachdem", "bevor", "bis", "indem", "obwohl", "während")
_WEAK_PRONOUNS = ("PPER", "PRF")


def questions_of(doc: Any) -> list[tuple[AnswerPhrase, list[str]]]:
    """Each answer phrase with its question. A subject that two clauses share is asked about once."""
    found: dict[range, tuple[AnswerPhrase, list[str]]] = {}
    for phrase in (phrase for clause in main_clauses(doc) for phrase in careful_phrases(clause)):
        if phrase.answer not in found and (question := question_for(phrase)):
            found[phrase.answer] = phrase, question
    return list(found.values())


def question_for(phrase: AnswerPhrase, source: Sequence[str] = ()) -> list[str] | None:
    """Question words, finite verb, then the rest of the clause with its first phrase put back in place."""
    clause = phrase.clause
    verb = third_singular(clause.verbs[0], phrase.part.text) if phrase.needs_singular else clause.verbs[0].text
    if (verb := phrase.verb or verb) is None:
        return None
    gone = _left_out(phrase)
    body = [word for word in clause.body if word not in gone]
    first = clause.parts[0]
    if not gone.issuperset(first.words):
        at = _place_for(first, [part for part in clause.parts[1:] if not gone.issuperset(part.words)], body, clause)
        moved = [inside_sentence(word) for word in clause.front if word not in gone]
        is_set_off = first.is_clause or first.words[0].tag_ == "KOUS"
        rest = [*(word.text for word in body[:at]), *[","] * is_set_off, *moved, *(word.text for word in body[at:])]
    else:
        rest = [word.text for word in body]
    if phrase.needs_singular:  # "Wir freuen uns" gives "Wer freut sich?"
        reflexive = {word.text for word in body if word.tag_ == "PRF"}
        rest = ["sich" if word in reflexive else word for word in rest]
    first_word, *opening = [word.text for word in phrase.leading] + phrase.question_words.split()
    opening += [*map(inside_sentence, phrase.fronted), *([",", *source, ","] if source else [])]
    return [first_word[0].upper() + first_word[1:], *opening, verb, *_tidy_commas(rest), "?"]


def _left_out(phrase: AnswerPhrase) -> set[Token]:
    clause, part = phrase.clause, phrase.part
    gone = {*part.words, *_with_commas(clause, part.words, part.is_clause)}
    if part.trailing:
        doc = part.head.doc
        gone.update(_with_commas(clause, list(doc[part.trailing[0].i : part.trailing[-1].i + 1]), True))
    if (earlier := clause.before(part)) and earlier.text in FOCUS_PARTICLES:
        gone.update(earlier.words)
    for other in clause.parts:
        is_filler = other.label == "ph" and other is clause.parts[0]  # the "es" of "Es kamen viele Gäste"
        is_link = other.text in ("so", "dagegen") and other is clause.parts[0] and other.label == "mo"
        if (
            other.text in _CONNECTIVES
            or is_filler
            or (other.text == "dort" and phrase.question_words == "wo")
            or (
                other.conjunction in _CIRCUMSTANCES
                and other.label == "mo"
                and len(clause.body) + len(clause.front) > LONG_CLAUSE
            )
            or (is_link and (clause.lemma not in _MANNER_VERBS or clause.labelled("pd")))
        ):
            gone.update(_with_commas(clause, other.words, True) if other.is_clause else other.words)
        elif other.head.lower_ in ("dann", "so") and other.head == other.words[-1] and "," in other.text:
            gone.add(other.head)
    return gone


def _with_commas(clause: Clause, words: list[Token], is_set_off: bool) -> list[Token]:
    """The words with the commas that they brought along, but not one that opens the next clause."""
    doc = words[0].doc
    before = [doc[words[0].i - 1]] if is_set_off and words[0].i else []
    after = doc[words[-1].i + 1 : words[-1].i + 2]
    openers = {part.words[0].i for part in clause.parts if part.is_clause}
    openers.update(part.trailing[0].i for part in clause.parts if part.trailing)
    closes = (is_set_off or any(word.text == "," for word in words)) and words[-1].i + 2 not in openers
    return [*words, *(word for word in [*before, *(after if closes else ())] if word.text == ",")]


def _place_for(first: Part, parts: list[Part], body: list[Token], clause: Clause) -> int:
    """Where in the body the phrase that stood before the verb belongs."""
    if first.is_clause or first.words[0].tag_ == "KOUS":
        return len(body)
    if (first.head.tag_ in _WEAK_PRONOUNS and first.label in ("sb", "ep")) or first.text == "man":
        return 0
    if (
        first.label in ("pd", "op")
        or (clause.governs(first.preposition) and first.noun_class != "time")
        or first.text == "so"
    ):
        return _end_of_middle(parts, body, clause)
    at = 0
    for part in parts:
        is_pronoun = part.head.tag_ in _WEAK_PRONOUNS or part.text in ("man", "das", "dies")
        if body[at : at + 1] != part.words[:1] or not (is_pronoun or (part.label == "sb" and _is_given(part, first))):
            break
        at += len(part.words)
        at += "," in part.text and [word.text for word in body[at : at + 1]] == [","]
    return at


def _is_given(subject: Part, first: Part) -> bool:
    """A definite subject precedes an adverbial, and any subject an object."""
    opening = subject.words[0]
    is_definite = opening.tag_ in ("NE", "PPOSAT", "PDAT", "PDS") or opening.lower_ in ("der", "die", "das")
    return first.label in ("oa", "da") or (is_definite and "," not in subject.text)


def _end_of_middle(parts: list[Part], body: list[Token], clause: Clause) -> int:
    """Before the predicate, the closing verbs and any clause that follows them."""
    closing = {*clause.verbs[1:], *(child for child in clause.verbs[0].rights if child.dep_ == "svp")}
    closing.update(part.words[0] for part in parts if part.label == "pd" or part.is_clause)
    closing.update(part.trailing[0] for part in [clause.parts[0], *parts] if part.trailing)
    at = next((at for at, word in enumerate(body) if word in closing), len(body))
    return len(trimmed(body[:at]))


def _tidy_commas(words: list[str]) -> list[str]:
    following = [*words[1:], ","]
    return [word for word, later in zip(words, following, strict=False) if word != "," or later != ","]
