"""The phrases of a clause that answer a question, each with its question words. An unsure one is left out."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from sgcm.german.adverbials import ask_for_adverbial
from sgcm.german.clauses import Clause, Part, is_finite, is_many, subtree, trimmed
from sgcm.german.modifiers import ask_for_modifier
from sgcm.german.nominals import ask_for_nominal, ask_for_pronoun, is_half_of_the_verb
from sgcm.german.parsing import Token
from sgcm.german.prepositions import ask_for_prepositional
from sgcm.german.subordinates import ask_for_clause, resumed_clause

_NEGATIONS = frozenset({"nicht", "nie", "niemals", "kaum", "weder", "nichts", "niemand"})
# "Wie ist es?" is not answered by these.
_RELATIONAL_ADJECTIVES = frozenset(
    {"möglich", "bekannt", "vorhanden", "verbreitet", "nötig", "notwendig", "erforderlich", "üblich", "tätig", "klar"}
    | {"unklar", "unbekannt", "umstritten", "sicher", "wichtig", "gleich", "ähnlich", "fertig", "gemeinsam", "übrig"}
    | {"zuständig", "verantwortlich", "abhängig", "typisch", "selten", "häufig", "tot", "weiter", "bereit", "sichtbar"}
)
_AMOUNT_VERBS = {"betragen": "wie viel", "kosten": "wie viel", "wiegen": "wie viel", "dauern": "wie lange"}


@dataclass(frozen=True)
class AnswerPhrase:
    clause: Clause
    part: Part  # what the question leaves out
    question_words: str
    answer: range  # word indices: the part, or only its number
    fronted: tuple[Token, ...] = ()  # words that follow the question words, as in "wie viele Kinder"
    leading: tuple[Token, ...] = ()  # words before them, as in "am Ufer welches Flusses"
    verb: str = ""  # in place of the clause's own
    rule: str = "careful"  # or the name of the less sure rule that found the question words

    @property
    def needs_singular(self) -> bool:
        """Wer and was are singular, but "sein" agrees with a plural predicate."""
        predicate = self.clause.labelled("pd")
        if self.part.label != "sb" or self.fronted or self.leading:
            return False
        return not (self.clause.lemma == "sein" and predicate and predicate.is_nominal and is_many(predicate))


def careful_phrases(clause: Clause) -> list[AnswerPhrase]:
    found = [phrase for part in clause.parts for phrase in _phrases(clause, part)]
    # With a second place or time left standing, the question would hold half of its answer.
    rivals = Counter(phrase.question_words for phrase in found if phrase.question_words in ("wo", "wann"))
    return [phrase for phrase in found if rivals[phrase.question_words] < 2 or phrase.part is clause.parts[0]]


def indices(words: list[Token]) -> range:
    return range(words[0].i, words[-1].i + 1)


def _phrases(clause: Clause, part: Part) -> Iterator[AnswerPhrase]:
    if not _can_be_taken_out(clause, part):
        return
    if words := careful_question_words(clause, part):
        yield AnswerPhrase(clause, part, words, indices(_answering_words(part)))
    is_free = not (part.is_nominal and (is_half_of_the_verb(clause, part) or _leaves_a_remnant(clause, part)))
    if is_free and clause.lemma not in _AMOUNT_VERBS and (modifier := ask_for_modifier(clause, part, bool(words))):
        yield AnswerPhrase(clause, part, modifier.question_words, indices(modifier.answer), modifier.fronted)


def _answering_words(part: Part) -> list[Token]:
    """Of "daran, dass ..." and "wenn ..., dann", the clause."""
    resumed = resumed_clause(part)
    return part.words if resumed is None else trimmed(subtree(resumed))


def _can_be_taken_out(clause: Clause, part: Part) -> bool:
    first, earlier = part.words[0], clause.before(part)
    if part.trailing and not (part.trailing[0].i > first.i and part.trailing[0].nbor(-1).text == ","):
        return False
    if not part.is_clause and any(
        word.lower_.startswith("kein") or word.lower_ in (*_NEGATIONS, "solche", "so")
        for word in part.words[:3]
        if part.text != "so"
    ):
        return False
    if (
        first.i
        and first.nbor(-1).text == ","
        and first.i > clause.verbs[0].i
        and not (part.is_clause or _follows_a_clause(clause, part))
    ):
        return False  # an afterthought, or the rest of a clause that has lost its verb
    if part.is_nominal and any(one.words[0].tag_ == "PRELS" and one.head.i > first.i for one in clause.parts):
        return False  # a relative clause that the parser hung on the verb may be this noun's
    if clause.parts[0].words[0].tag_ == "PWS":  # "Wer früh stirbt, ..."
        return False
    if first.lower_ in ("mehr", "weniger") and "als" in clause.without(part):
        return False
    if earlier and earlier.words[-1].lower_ in (*_NEGATIONS, "sowohl", "entweder"):
        return False
    if part.label == "sb" or part.is_clause:
        return True
    # A negated statement rarely answers a question about its objects or circumstances.
    return not any(
        other.text in _NEGATIONS or other.label == "ng" or other.text.startswith("kein") for other in clause.parts
    ) or (part.head.i < clause.verbs[0].i)


def _follows_a_clause(clause: Clause, part: Part) -> bool:
    return is_finite(part.words[0].nbor(-2)) and part.words[0].nbor(-2) != clause.verbs[0]


def careful_question_words(clause: Clause, part: Part) -> str | None:
    if part.is_clause or resumed_clause(part):
        return ask_for_clause(clause, part)
    if part.preposition:
        return ask_for_prepositional(clause, part)
    if asked := ask_for_pronoun(clause, part):
        return asked
    if clause.lemma in _AMOUNT_VERBS and part.is_nominal and part.label != "sb":
        return _AMOUNT_VERBS[clause.lemma] if any(word.tag_ == "CARD" for word in part.words) else None
    if part.label == "mo":
        return ask_for_adverbial(clause, part)
    if part.label == "pd" and part.head.tag_ == "ADJD":
        return _ask_for_quality(clause, part)
    return ask_for_nominal(clause, part) if part.is_nominal and not _leaves_a_remnant(clause, part) else None


def _ask_for_quality(clause: Clause, part: Part) -> str | None:
    subject = clause.labelled("sb")
    if clause.lemma != "sein" or subject is None or subject.is_clause or subject.trailing or subject.text == "es":
        return None
    if (
        part.head.lower_ in _RELATIONAL_ADJECTIVES
        or part.head.lower_.endswith("bar")
        or part.head.i < clause.verbs[0].i
    ):
        return None
    if any(child.dep_ in ("ams", "cc") for child in part.head.children):
        return None
    others = [
        other for other in clause.parts if other.label not in ("sb", "pd") and other.head.tag_ not in ("ADV", "PROAV")
    ]
    return "wie" if all(careful_question_words(clause, other) in ("wo", "wann") for other in others) else None


def _leaves_a_remnant(clause: Clause, part: Part) -> bool:
    """Whether what follows a noun may be its attribute, which the parser hung on the verb."""
    following = clause.after(part)
    if following is None:
        return False
    if following.preposition:
        return part.label != "sb" and not ask_for_prepositional(clause, following)
    return following.head.morph.get("Case") == ["Gen"] or (following.head.tag_ == "PROAV" and part.label != "sb")
