"""The question words for a subject, an object or a predicate, be it a noun or a pronoun."""

import re

from sgcm.german.clauses import (
    COPULAS,
    Clause,
    Part,
    is_many,
)
from sgcm.german.lexicon import word_lists
from sgcm.german.nouns import ANIMATE, is_listed, is_plural, word_class

_SUBJECT_PRONOUNS = ("er", "sie", "es", "diese", "dieser", "dieses", "viele", "manche", "einige", "andere", "jeder")
_NAMES = ("name", "titel", "bezeichnung", "abkürzung", "begriff")
_RESEMBLING_VERBS = ("entsprechen", "ähneln", "gleichen", "folgen", "liegen", "sein")  # their dative may be a thing
_VERBS_WITH_A_PERSON = ("ernennen", "wählen", "töten", "heiraten", "schicken", "verurteilen", "bitten", "besiegen")
# With a plural subject gone, these would have nothing to refer to.
_PLURAL_WORDS = frozenset(
    {"alle", "beide", "einander", "miteinander", "voneinander", "untereinander", "gegenseitig", "zusammen", "jeweils"}
    | {"aufeinander", "zueinander", "nebeneinander", "gegeneinander", "gemeinsam"}
)


def ask_for_nominal(clause: Clause, part: Part) -> str | None:
    if clause.lemma in ("nennen", "heißen") and part.label != "sb":
        if _is_the_name(clause, part):
            return "wie"
        is_named = part.label == "oa" and part.words[0].tag_ in ("ART", "PDAT") and part.words[-1] == part.head
        has_a_name = any(_is_the_name(clause, one) for one in clause.parts)
        return _ask_for_object(clause, part) if is_named and has_a_name else None
    ask = {"sb": _ask_for_subject, "oa": _ask_for_object, "da": _ask_for_dative, "pd": _ask_for_predicate}
    return ask[part.label](clause, part) if part.label in ask else None


def ask_for_pronoun(clause: Clause, part: Part) -> str | None:
    """A pronoun that points back to an earlier sentence, where the verb shows what it stands for."""
    if len(part.words) > 1 or part.trailing:
        return None
    if part.head.tag_ == "PROAV" and part.text.startswith("da"):
        is_announcing = any(other.is_clause for other in clause.parts)  # "Er sorgt dafür, dass ..."
        preposition = re.sub("^dar?", "", part.text)
        is_object = (
            clause.governs(preposition) and preposition not in ("nach", "vor") and "," not in clause.without(part)
        )
        is_object |= preposition == "mit" and clause.verb_is("human") and not clause.is_passive
        return f"wo{part.text[2:]}" if is_object and not is_announcing and clause.lemma != "kommen" else None
    predicate = clause.labelled("pd")
    if part.text in _SUBJECT_PRONOUNS and part.label == "sb" and _can_lose_its_subject(clause, part):
        asked = _ask_by_verb(clause)
        return None if asked == "wer" and part.text == "es" else asked
    if part.text in ("es", "ihn", "sie", "diese", "diesen") and part.label == "oa" and clause.verb_is("made"):
        return None if "," in clause.without(part) or clause.lemma == "machen" else "was"
    if part.text == "ihn" and part.label == "oa" and clause.lemma in _VERBS_WITH_A_PERSON:
        return "wen"
    if part.text in ("ihm", "ihnen", "uns") and part.label == "da" and clause.lemma not in _RESEMBLING_VERBS:
        return "wem"
    if part.text in ("das", "dies") and part.label in ("sb", "oa") and not (predicate and predicate.is_nominal):
        is_formula = clause.lemma in ("heißen", "bedeuten") or len(clause.parts) < 2
        return None if is_formula or (part.label == "sb" and is_plural(clause.verbs[0])) else "was"
    return None


def _ask_by_verb(clause: Clause) -> str | None:
    """For a subject that does not show whether it is a person."""
    if clause.verb_is("made" if clause.is_passive else "inanimate"):
        return "was"
    if (predicate := clause.labelled("pd")) and predicate.is_nominal:
        return _ask_by_predicate(clause)
    return "wer" if clause.verb_is("human") and clause.verbs[-1].lower_ != "gedacht" else None


def _ask_by_predicate(clause: Clause) -> str | None:
    predicate = clause.labelled("pd")
    kind = predicate.noun_class if predicate and predicate.head.tag_ == "NN" else None
    if predicate and predicate.head.lower_.endswith(_NAMES):
        return "was"
    return {"person": "wer", "place": "was", "thing": "was", "domain": "was"}.get(str(kind))


def _is_the_name(clause: Clause, part: Part) -> bool:
    """The bare noun that ends "Diese Tiere nennt man Wiederkäuer"."""
    named = [other for other in clause.parts if other.label in ("oa", "oa2", "oc", "pd")]
    needed = 1 if clause.lemma == "heißen" or clause.is_passive else 2
    has_article = any(child.tag_ == "ART" for child in part.head.lefts)
    return len(named) == needed and part is named[-1] and part.head.i > clause.verbs[0].i and not has_article


def is_half_of_the_verb(clause: Clause, part: Part) -> bool:
    return part.head.lemma_ in word_lists("verbs")["fixed_objects"].get(clause.lemma, ())


def _class_by_gender(part: Part) -> str | None:
    """An unknown common noun that is not masculine is rarely a person."""
    is_thing = (
        part.head.tag_ == "NN" and not is_plural(part.head) and part.head.morph.get("Gender") in (["Fem"], ["Neut"])
    )
    return part.noun_class or ("inanimate" if is_thing and word_class(part.head) != "part" else None)


def _can_lose_its_subject(clause: Clause, part: Part) -> bool:
    is_several, others = is_many(part), clause.without(part)
    if is_plural(clause.verbs[0]) and not is_several:
        return False
    # "Wer liebt ihre Eltern?" would no longer be about the subject's own parents.
    if (is_several or part.head.morph.get("Gender") == ["Fem"]) and any(
        word == "sie" or word.startswith("ihr") for word in others
    ):
        return False
    if is_several and not _PLURAL_WORDS.isdisjoint(others):
        return False
    return clause.lemma not in COPULAS or len(clause.parts) > 1


def _ask_for_subject(clause: Clause, part: Part) -> str | None:
    kind = _class_by_gender(part)
    if not _can_lose_its_subject(clause, part):
        return None
    if (part.head.tag_ != "NN" or not is_listed(part.head)) and (
        asked := _ask_by_predicate(clause)
    ):  # it says what a name stands for
        return asked
    if kind in ("person", "animal"):
        return "wer"
    if kind == "group" and clause.is_passive:
        return "was" if clause.lemma in ("gründen", "auflösen", "bilden") else None
    if kind == "group":
        return (
            "was" if clause.lemma in ("sein", "entstehen", "bestehen", "liegen", "befinden", "stattfinden") else "wer"
        )
    if kind == "place" and not clause.is_passive and not clause.verb_is("describing"):
        return "wer" if clause.verb_is("acting") else None if part.head.tag_ == "NE" else "was"
    return _ask_by_verb(clause) if kind in (None, "measure") else "was"


def ask_for_subject_by_kind(clause: Clause, part: Part) -> str:
    """Where neither the noun nor the verb is sure: a name that does something to something is someone."""
    kind, is_name = _class_by_gender(part), part.head.tag_ in ("NE", "FM")
    if kind in ("person", "animal") or (kind == "group" and not clause.is_passive and not clause.verb_is("describing")):
        return "wer"
    if kind is None and part.head.ent_type_ == "PER":
        return "wer"
    if kind not in (None, "place", "group", "measure"):
        return "was"
    acts = not clause.is_passive and not clause.verb_is("describing")
    if kind == "place":
        return "wer" if acts and (clause.verb_is("acting") or (is_name and not clause.verb_is("inanimate"))) else "was"
    is_someone = part.text in ("er", "sie") or (acts and (is_name or part.head.tag_ == "PIS"))
    return _ask_by_verb(clause) or ("wer" if is_someone else "was")


def _ask_for_object(clause: Clause, part: Part) -> str | None:
    kind = _class_by_gender(part) or ("inanimate" if clause.verb_is("made") or clause.labelled("ep") else None)
    if kind in (None, "measure", "time") or is_half_of_the_verb(clause, part):
        return None
    if clause.lemma in ("haben", "zählen") and any(
        word.tag_ == "CARD" for word in part.words[: part.words.index(part.head)]
    ):
        return None
    if any(word.lower_ in ("der", "dem", "einem") and word.tag_ == "ART" for word in part.head.lefts):
        return None
    if (clause.lemma == "geben" and clause.labelled("ep")) or clause.lemma in ("gründen", "bilden", "haben"):
        return "was"
    is_an_institution = kind == "group" and part.head.tag_ != "NN" and part.words[0].lower_ in ("die", "das")
    if is_an_institution and clause.lemma not in _VERBS_WITH_A_PERSON:
        return "was"
    return "wen" if kind in ("person", "group") else "was"


def _ask_for_dative(clause: Clause, part: Part) -> str | None:
    """German has no "wem" for things."""
    return "wem" if part.noun_class in ANIMATE and part.head.morph.get("Case") == ["Dat"] else None


def _ask_for_predicate(clause: Clause, part: Part) -> str | None:
    subject = clause.labelled("sb")
    if subject is None or subject.is_clause or subject.trailing or subject.text == "es":
        return None
    if part.head.lemma_ in ("Fall", "Teil", "Folge", "Meinung", "Ansicht", "Auffassung") and part.head.n_rights == 0:
        return None
    is_named = any(word.tag_ == "NE" for word in (part.head, *part.head.children) if word.dep_ in ("pd", "nk"))
    if subject.head.lower_.endswith(_NAMES):
        return "was"
    is_someone = part.noun_class in ("person", "group") and part.words[0].lower_ in ("der", "die", "das")
    fills_a_role = subject.head.tag_ == "NN" and subject.noun_class == "person" and subject.head.ent_type_ != "PER"
    if (part.noun_class == "person" and is_named) or (fills_a_role and (is_named or is_someone)):
        return "wer"
    return None if part.noun_class in ("measure", "time") else "was"
