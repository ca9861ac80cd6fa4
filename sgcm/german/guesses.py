"""The likeliest question words for a phrase that the careful rules leave alone."""

from sgcm.german.clauses import COPULAS, Clause, Part, is_many
from sgcm.german.nominals import ask_for_subject_by_kind
from sgcm.german.nouns import NOUN_TAGS, YEAR
from sgcm.german.prepositions import DURATIONS, is_accusative, is_idiom
from sgcm.german.subordinates import BY_CONJUNCTION

_WITH_A_WO_FORM = frozenset(
    {"an", "auf", "aus", "bei", "durch", "für", "gegen", "in", "mit", "nach", "über", "um", "unter", "von", "vor", "zu"}
)
_OF_TIME = {"seit": "seit wann", "ab": "ab wann", "bis": "bis wann", "aus": "aus welcher Zeit", "für": "für wann"}
_OF_PLACE = ("in", "an", "auf", "bei", "vor", "hinter", "unter", "über", "entlang", "nahe")
_FIXED = {"wegen": "warum", "aufgrund": "warum", "infolge": "warum", "während": "wann", "mittels": "womit"}
_NAMING_VERBS = ("nennen", "heißen", "lauten", "taufen")
_SOMEONE = ("ich", "du", "wir", "ihr")


def guess_question_words(clause: Clause, part: Part) -> str | None:
    if part.is_clause:
        return "was" if part.label in ("oc", "sb") else BY_CONJUNCTION.get(str(part.conjunction))
    if part.preposition:
        return guess_for_prepositional(clause, part)
    if part.label == "sb":
        if part.text in ("man", "es"):
            return None
        return "wer" if part.text in _SOMEONE else ask_for_subject_by_kind(clause, part)
    if any(YEAR.fullmatch(word.text) for word in part.words) and (part.noun_class == "time" or len(part.words) < 3):
        return "wann"
    if part.head.lower_.endswith("mal") or part.text.startswith("jede"):
        return "wie oft"
    if part.label in ("mo", "ams") and part.noun_class == "time":
        return "wie lange" if part.head.lemma_ in DURATIONS else "wann"
    if part.head.lower_.endswith(("nördlich", "südlich", "östlich", "westlich")):
        return "wo"
    if part.head.tag_ == "ADJD" or (part.label == "pd" and part.head.tag_ == "ADV" and part.head.lower_ != "so"):
        return "wie"
    if part.head.tag_ not in (*NOUN_TAGS, "FM", "XY", "CARD", "PIS") or part.label in ("ep", "ph", "reflexive"):
        return None
    if part.words[0].lower_ in ("als", "wie"):
        return "als was" if part.words[0].lower_ == "als" else "wie"
    if clause.lemma in _NAMING_VERBS and part.words[0].tag_ != "ART":
        return "wie"
    if part.label == "da":
        return "wem"
    if part.head.tag_ == "CARD" or part.noun_class == "measure":
        return "wie viel"
    if clause.lemma in COPULAS:
        return "wer" if part.noun_class == "person" and any(word.tag_ == "NE" for word in part.words[:3]) else "was"
    return "wen" if part.noun_class == "person" else "was"


def guess_for_prepositional(clause: Clause, part: Part) -> str | None:
    preposition, kind = str(part.preposition), part.noun_class
    if part.noun is None or (is_idiom(part) and len(part.words) < 4):
        return None
    if preposition == "als":
        return "als was"
    if part.noun.lemma_ in ("Ende", "Anfang", "Beginn") and preposition in ("gegen", "an", "zu") and kind != "place":
        return "wann"
    if part.noun.tag_ not in (*NOUN_TAGS, "FM", "XY", "PPER") and not YEAR.fullmatch(part.noun.text):
        return f"{preposition} wie viel" if part.noun.tag_ == "CARD" else None
    if preposition in _FIXED:
        return _FIXED[preposition]
    words = [word.lower_ for word in part.words]
    if kind == "time" or YEAR.fullmatch(part.noun.text):
        if preposition == "von":
            return "von wann bis wann" if "bis" in words else "von wann"
        return "bis wann" if words[0] == "bis" else _OF_TIME.get(preposition, "wann")
    is_process = kind == "event" or part.noun.lemma_.endswith(("ung", "ende"))
    if preposition in ("nach", "vor", "bei") and is_process and not clause.governs(preposition):
        return "wobei" if preposition == "bei" else "wann"
    if preposition.endswith(("halb", "lich", "seits")):  # "innerhalb", "südlich", "jenseits"
        return "wo" if kind == "place" else None
    if preposition == "neben" and kind == "place":  # it also means "besides"
        return "wo" if clause.verb_is("describing") and clause.lemma not in (*COPULAS, "haben") else None
    is_named = part.noun.tag_ in ("NE", "FM")
    is_somewhere = kind == "place" or (
        preposition in ("an", "auf", "bei") and kind in ("group", "thing", None) and not is_accusative(part)
    )
    if not clause.governs(preposition) or (
        preposition in ("in", "auf", "an") and kind == "place" and not is_accusative(part)
    ):
        if preposition in _OF_PLACE and (is_somewhere or (preposition == "in" and kind != "person")):
            if not is_accusative(part) or (is_somewhere and part.head.tag_ == "APPR" and not clause.verb_is("moving")):
                return "wo" if is_named or kind not in ("abstract", "inanimate") else "worin"
            if kind == "place":
                return "wohin"
        if kind == "place" and preposition == "durch":
            return "wo"
        if kind == "place" and preposition in ("nach", "zu", "bis", "aus"):
            return {"aus": "woher", "bis": "bis wohin"}.get(preposition, "wohin")
    is_agent = part.label == "sbp" and (is_named or kind == "place" or (kind is None and is_many(part)))
    is_party = is_named and preposition in ("für", "gegen", "mit", "an") and kind == "place"
    is_someone = (
        kind == "person"
        or (kind is None and part.noun.ent_type_ == "PER")
        or (kind == "group" and preposition not in ("aus", "nach", "in"))
    )
    return with_preposition(
        part, is_someone or is_agent or is_party or part.noun.lower_ in ("ihm", "ihnen", "uns", "mir", "dir")
    )


def with_preposition(part: Part, is_someone: bool) -> str | None:
    preposition = str(part.preposition)
    if is_someone and preposition in (*_WITH_A_WO_FORM, "neben", "hinter", "laut", "gegenüber", "zwischen"):
        return f"{preposition} {'wen' if is_accusative(part) else 'wem'}"
    if preposition == "in" and is_accusative(part):
        return "in was"
    return f"wo{'r' * (preposition[0] in 'aiuü')}{preposition}" if preposition in _WITH_A_WO_FORM else None
