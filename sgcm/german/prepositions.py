"""The question words for a prepositional phrase."""

import re

from sgcm.german.clauses import Clause, Part
from sgcm.german.inflection import TWO_WAY, case_after
from sgcm.german.lexicon import word_lists
from sgcm.german.nouns import ANIMATE, NOUN_TAGS, YEAR
from sgcm.german.parsing import Token

_ALWAYS_PLACE = ("innerhalb", "außerhalb", "nahe", "entlang", "oberhalb", "unterhalb", "südlich", "nördlich")
_CAUSAL = ("wegen", "aufgrund", "infolge", "dank")
_MOTIVES = ("Grund", "Angst", "Furcht", "Protest", "Rache", "Liebe", "Mangel", "Neugier", "Dankbarkeit", "Sorge")
_SOURCES = (  # "nach dieser Auffassung" names no time
    *("Auffassung", "Meinung", "Schätzung", "Vorstellung", "Überlieferung", "Untersuchung", "Berechnung", "Deutung"),
    *("Erzählung", "Einschätzung", "Verfassung", "Verordnung", "Regelung", "Darstellung", "Bestimmung", "Anschauung"),
    *("Erhebung", "Zählung", "Messung", "Überzeugung", "Einteilung", "Beschreibung", "Erklärung", "Gattung"),
)
_SURFACES = ("Seite", "Oberseite", "Unterseite", "Rückseite", "Vorderseite", "Bild", "Foto", "Karte", "Liste", "Album")
_BOUNDS = {"seit": "seit wann", "ab": "ab wann", "bis": "bis wann"}
DURATIONS = ("Jahr", "Monat", "Woche", "Tag", "Stunde", "Minute", "Sekunde", "Jahrhundert", "Jahrzehnt")
_LOCATING = ("liegen", "stehen", "befinden", "leben", "sitzen", "wachsen", "wohnen", "finden", "vorkommen", "hängen")


def ask_for_prepositional(clause: Clause, part: Part) -> str | None:
    preposition, noun = str(part.preposition), part.noun
    if noun is None or noun.tag_ not in (*NOUN_TAGS, "CARD") or part.label not in ("mo", "op", "sbp", "mnr", "pd"):
        return None
    if preposition in _CAUSAL or (preposition == "aus" and _is_a_motive(noun) and part.label == "mo"):
        return "warum"
    if _is_dated(part) or (part.noun_class == "time" and not (is_idiom(part) and noun.n_rights == 0)):
        return _ask_for_time(clause, part)
    if preposition in ("während", "seit"):
        return _BOUNDS.get(preposition, "wann") if part.noun_class not in ANIMATE else None
    if part.words[0].lower_ in ("je", "wie", "als") and part.words[0] != part.head:
        return None
    if noun.lower_ in ("laufe", "verlauf") and preposition == "in":
        return "wann"
    if is_idiom(part) or part.noun_class == "measure":
        return None
    if noun.tag_ == "CARD" or any(word.lower_ == "bis" for word in part.words[:3]):
        return "bis wann" if part.noun_class == "event" else None
    if part.label == "sbp" or (preposition == "von" and clause.is_passive and not clause.verb_is("moving")):
        return _with_preposition(part, agent=True)
    if _is_governed(clause, part):
        lacks_a_wo_form = preposition == "als" or (preposition == "in" and part.noun_class != "person")
        return f"{preposition} was" if lacks_a_wo_form else _with_preposition(part)
    if part.noun_class == "event" and preposition in ("nach", "vor", "in", "bei") and not is_accusative(part):
        return "wann"
    return _ask_for_place(clause, part) or _ask_for_circumstance(clause, part)


def _is_a_motive(noun: Token) -> bool:
    return noun.lemma_.endswith(_MOTIVES) or noun.lower_.endswith("gründen")


def is_idiom(part: Part) -> bool:
    fixed = word_lists("verbs")["fixed_phrases"].get(part.preposition, ())
    return part.noun.lemma_ in (*fixed, "Beispiel", "Regel", "Ausnahme")


def _is_dated(part: Part) -> bool:
    return bool(re.search(r"\d (?:[vn]\. |vor |nach )chr|^im alter von", part.text))


def is_accusative(part: Part, noun: Token | None = None) -> bool:
    noun = part.noun if noun is None else noun
    return (
        bool(part.preposition)
        and part.preposition != "als"
        and case_after(part.head, list(part.head.rights), noun) == "Acc"
    )


def _is_governed(clause: Clause, part: Part) -> bool:
    preposition, kind = part.preposition, part.noun_class
    if not clause.governs(preposition):
        return False
    if preposition in ("in", "auf", "über"):  # with the dative they name a place
        hides_its_case = preposition == "in" and part.head.tag_ == "APPR" and part.head.nbor().tag_ != "ART"
        return (
            is_accusative(part)
            or (hides_its_case and kind not in ("place", "time"))
            or clause.lemma in ("beruhen", "basieren", "aufbauen")
        )
    if kind == "place" and preposition in ("zu", "aus", "an"):
        return clause.lemma not in ("kommen", "führen", "sterben", "sein", "folgen") or bool(clause.labelled("ep"))
    if kind in ("event", "abstract") and preposition in ("nach", "vor") and part.head.i < clause.verbs[0].i:
        return False
    return not (preposition == "zu" and clause.lemma == "kommen" and not clause.labelled("ep") and kind != "person")


def _with_preposition(part: Part, agent: bool = False) -> str | None:
    """For people "mit wem", for things "womit"."""
    preposition, kind = str(part.preposition), part.noun_class
    if kind is None:
        return None
    is_someone = kind == "person" or (kind == "group" and preposition in ("von", "mit", "für", "gegen", "an"))
    is_someone |= agent and (part.noun.ent_type_ == "ORG" or (kind == "inanimate" and part.noun.ent_type_ == "PER"))
    is_someone |= agent and (kind == "animal" or (kind == "place" and part.noun.ent_type_ == "LOC" and _is_state(part)))
    if is_someone and preposition not in ("zu", "aus", "in", "unter"):
        return f"{preposition} {'wen' if is_accusative(part) else 'wem'}"
    return f"wo{'r' * (preposition[0] in 'aiuü')}{preposition}"


def _is_state(part: Part) -> bool:
    return part.head.head.lemma_ in word_lists("verbs")["acting"]


def _ask_for_time(clause: Clause, part: Part) -> str | None:
    preposition, words = str(part.preposition), [word.lower_ for word in part.words]
    is_span = part.noun.lemma_ in DURATIONS and any(
        child.dep_ == "nk"
        and child.i < part.noun.i
        and child.tag_ in ("CARD", "PIAT")
        and not YEAR.fullmatch(child.text)
        for child in part.head.rights
    )
    if preposition == "von":
        return "von wann bis wann" if "bis" in words else None
    if "bis" in words[: words.index(part.head.lower_) + 1]:
        return None if is_span else "bis wann"
    if preposition in _BOUNDS:
        return _BOUNDS[preposition]
    if preposition == "für":
        return "wie lange" if is_span and not clause.governs("für") else None
    if preposition == "mit":
        return "in welchem Alter" if is_span and part.noun.lemma_ == "Jahr" and clause.lemma != "sein" else None
    if preposition == "aus":
        return "aus welcher Zeit" if clause.lemma == "stammen" else None
    if preposition in ("vor", "nach"):
        return None if clause.lemma in ("benennen", "schützen") else "wann"
    if preposition in ("in", "an", "zu", "während", "zwischen", "um", "gegen"):
        is_object = clause.governs(preposition) and preposition != "in" and part.label == "op"
        is_rate = part.noun.lemma_ in DURATIONS and part.head.tag_ == "APPRART" and part.head.i + 1 == part.words[-1].i
        is_span |= part.noun.lemma_ == "Zeit" and not {"kurzer", "kürzester", "langer"}.isdisjoint(words)
        is_goal = preposition in ("in", "an") and is_accusative(part)
        return None if is_span or is_object or is_goal or (is_rate and part.head.i > 0) else "wann"
    return None


def _ask_for_place(clause: Clause, part: Part) -> str | None:
    preposition, kind, moves = part.preposition, part.noun_class, clause.verb_is("moving")
    if preposition in TWO_WAY and is_accusative(part):
        return "wohin" if moves and kind in ("place", "thing") and preposition != "über" else None
    if preposition == "in" and kind in ("place", "thing", "domain", "group"):
        return "wo"
    if (preposition in ("an", "auf") and kind in ("place", "thing")) or (
        preposition == "auf" and part.noun.lemma_ in _SURFACES
    ):
        return "wo"
    if preposition in (*TWO_WAY, "bei") and kind in ("place", "thing") and clause.lemma in _LOCATING:
        return "wo"
    if preposition == "aus" and clause.lemma in ("stammen", "kommen") and kind not in ("time", None):
        return "woher"
    if kind != "place":
        return None
    if preposition in _ALWAYS_PLACE or preposition in ("bei", "vor", "hinter", "unter"):
        return "wo"
    if preposition in ("nach", "zu"):
        return "wohin" if moves else None
    return "woher" if preposition in ("aus", "von") and moves and "bis" not in part.text.split() else None


def _ask_for_circumstance(clause: Clause, part: Part) -> str | None:
    """Means, company and purpose. Right after a noun, such a phrase is too often its attribute."""
    preposition, kind, earlier = part.preposition, part.noun_class, clause.before(part)
    if clause.lemma in ("sein", "haben") and preposition != "bei":
        return None
    if earlier and earlier.words[-1].tag_ in NOUN_TAGS and earlier.label != "sb" and preposition != "durch":
        return None
    if preposition == "mithilfe" or part.text.startswith("mit hilfe"):
        return "womit"
    if any(child.tag_ == "CARD" for child in part.head.rights):
        return None
    if preposition == "durch" and kind == "place" and clause.verb_is("moving"):
        return None
    opens = part.head.i < clause.verbs[0].i
    if preposition == "durch" or (
        preposition == "mit" and (kind in ("person", "thing") or (opens and clause.labelled("oa")))
    ):
        return _with_preposition(part)
    if preposition == "als" and opens and part.noun.tag_ == "NN" and clause.is_passive:
        return "als was"
    is_process = part.noun.text.endswith(("ung", "ungen")) or (
        part.head.lower_ == "beim" and part.noun.text.endswith("en")
    )
    if preposition in ("bei", "nach") and opens and is_process and part.noun.lemma_ not in _SOURCES:
        return "wann"
    if preposition in ("für", "gegen") and kind is not None:
        return _with_preposition(part)
    if preposition == "bei" and opens and kind == "group":
        return "wo"
    if preposition == "bei" and kind in ("person", "animal"):
        return "bei wem"
    is_purpose = part.head.lower_ in ("zum", "zur") and part.noun.text.endswith(("ung", "en", "Schutz"))
    return "wozu" if is_purpose and kind in ("abstract", "inanimate", "event") and part.label == "mo" else None
