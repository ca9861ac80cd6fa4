"""The question words for an adverb, or for a noun that acts as one."""

from sgcm.german.clauses import FOCUS_PARTICLES, Clause, Part
from sgcm.german.lexicon import word_lists
from sgcm.german.nouns import YEAR, word_class
from sgcm.german.prepositions import DURATIONS

_PRONOMINAL_VERBS = ("kommen", "stammen", "rühren", "gehen", "kümmern", "handeln", "bitten")  # "daher kommen"


def ask_for_adverbial(clause: Clause, part: Part) -> str | None:
    head, adverbs = part.head, word_lists("adverbs")
    if part.text in ("daher", "darum") and clause.lemma in _PRONOMINAL_VERBS:
        return None
    if (measure := next((child for child in head.lefts if child.dep_ == "ams"), None)) and word_class(
        measure
    ) == "time":
        return {"lang": "wie lange", "später": "wann", "zuvor": "wann", "danach": "wann"}.get(head.lower_)
    if part.text in ("lange", "lange zeit", "sehr lange", "jahrelang", "jahrhundertelang", "jahrzehntelang"):
        return "wie lange"
    if part.text == "immer wieder" or (part.text.startswith("jede") and part.noun_class == "time"):
        return "wie oft"
    if head.lemma_ in DURATIONS and head.i > 0 and head == part.words[-1] and head.nbor(-1).tag_ in ("CARD", "PIAT"):
        return "wie lange" if head.nbor().tag_ not in ("APPR", "PROAV", "ADV", "ADJD") else None
    if part.text in ("dann", "so", "dabei"):
        return _ask_for_opener(part) if head.i == 0 else None
    listed = (words for words, members in adverbs["by_question_words"].items() if head.lower_ in members)
    if asked := "wann" if YEAR.fullmatch(head.text) else next(listed, None):
        allowed = {"wann": FOCUS_PARTICLES, "wie oft": {"sehr", "nur", "recht"}}.get(asked, {*FOCUS_PARTICLES, "sehr"})
        return asked if all(word.lower_ in allowed for word in part.words if word != head) else None
    if head.lower_ in ("anfang", "mitte", "ende") and part.noun_class == "time":
        return "wann"
    is_bearing = head.lower_.endswith(("nördlich", "südlich", "östlich", "westlich")) and head.n_rights > 0
    return "wo" if is_bearing or part.text in adverbs["places_when_alone"] else None


def _ask_for_opener(part: Part) -> str | None:
    """These have many senses, and a sure one only at the start of a sentence."""
    if part.text == "dann":
        return "wann" if all(word.lower_ != "wenn" for word in part.head.doc) else None
    has_a_result = part.head.head.lemma_ in word_lists("verbs")["resulting"]
    return {"so": "wie", "dabei": "wobei"}[part.text] if has_a_result else None
