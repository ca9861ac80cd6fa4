"""The question words for a subordinate clause."""

from sgcm.german.clauses import Clause, Part, is_finite
from sgcm.german.parsing import Token

BY_CONJUNCTION = {
    **dict.fromkeys(("weil", "da"), "warum"),
    **dict.fromkeys(("wenn", "als", "nachdem", "bevor", "sobald"), "wann"),
    **dict.fromkeys(("um", "damit"), "wozu"),
    **dict.fromkeys(("seit", "seitdem"), "seit wann"),
    "indem": "wie",
}
_KNOWING_VERBS = ("wissen", "lernen", "erklären", "zeigen", "beschreiben", "entscheiden", "bestimmen", "untersuchen")
_PLANNING_VERBS = ("versuchen", "beschließen", "planen", "versprechen", "vorschlagen", "lernen", "hoffen")


def resumed_clause(part: Part) -> Token | None:
    """The parser hangs a clause on the "dann" or "daran" that stands for it."""
    if part.head.lower_ not in ("dann", "so") and part.head.tag_ != "PROAV":
        return None
    return next((child for child in part.head.children if child.dep_ == "re"), None)


def ask_for_clause(clause: Clause, part: Part) -> str | None:
    if resumed := resumed_clause(part):
        conjunction, pronoun = Part(resumed, []).conjunction, part.head.lower_
        if conjunction in ("wenn", "weil"):
            return BY_CONJUNCTION[conjunction] if pronoun in ("dann", "so", "deshalb", "deswegen") else None
        return f"wo{pronoun[2:]}" if pronoun.startswith("da") and pronoun not in ("dann", "daher") else None
    if part.label in ("oc", "sb"):
        if (
            part.label == "oc"
            and clause.lemma in _PLANNING_VERBS
            and part.words[0].i
            and part.words[0].nbor(-1).text == ","
        ):
            return "was" if part.words[-1].tag_.endswith(("INF", "IZU")) and not clause.labelled("oa") else None
        is_known = clause.lemma in _KNOWING_VERBS and (part.conjunction == "ob" or part.words[0].tag_.startswith("PW"))
        is_statement = (part.words[0].lower_ == "dass" or is_known) and not clause.labelled("op", "oa")
        return "was" if is_statement and (part.label == "sb" or not clause.labelled("pd")) else None
    if part.words[0].lower_ != part.conjunction or len(part.words) < 3:
        return None
    if part.conjunction == "als" and not is_finite(part.words[-1]):
        return None
    earlier = {other.text for other in clause.parts}
    if earlier & {"deshalb", "deswegen", "darum", "daher", "dann", "dazu", "so", "genug"}:
        return None
    return BY_CONJUNCTION.get(str(part.conjunction)) if part.label == "mo" else None
