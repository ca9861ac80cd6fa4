"""Question types: FairytaleQA's attributes, the comprehension skills that group them, and `factual`."""

import re
from collections.abc import Sequence

FACTUAL, CAUSE, FEELING, OUTCOME = "factual", "causal relationship", "feeling", "outcome resolution"
SKILL_OF_ATTRIBUTE = {
    "character": "remember",
    "setting": "remember",
    "action": "understand",
    "feeling": "evaluate",
    "causal relationship": "analyze",
    "outcome resolution": "analyze",
    "prediction": "create",
}
KINDS_OF_FACT = ("definition", "purpose", "comparison")  # a quiz tells these from other facts
STANDARD_TYPES = (*SKILL_OF_ATTRIBUTE, *dict.fromkeys(SKILL_OF_ATTRIBUTE.values()), FACTUAL, *KINDS_OF_FACT)

_WORDING_OF_ATTRIBUTE = {
    "prediction": r"^\w+( \w+)? will\b",
    "causal relationship": r"^why\b",
    "feeling": r"^(how|what)\b.*\b(feel|felt)\b",
    "outcome resolution": r"^what happen",
    "character": r"^(who|whom|whose)\b|\bwhat (kind|type) of (person|man|woman)\b",
    "setting": r"^(where|when)\b",
}


def spell_type(name: str) -> str:
    return " ".join(name.lower().replace("_", " ").split())


def check_type(name: str, trained: Sequence[str]) -> str:
    """Return the type's standard spelling, or raise if it is neither standard nor one of the model's own."""
    valid = dict.fromkeys([*STANDARD_TYPES, *trained])
    if not isinstance(name, str) or spell_type(name) not in valid:
        raise ValueError(f"Unknown question_type {name!r}. Choose from: {', '.join(valid)}.")
    return spell_type(name)


def nearest_trained_type(name: str | None, trained: Sequence[str]) -> str | None:
    """The word to put in the input. A word that the model never saw would only disturb it."""
    wider = FACTUAL if name in KINDS_OF_FACT else SKILL_OF_ATTRIBUTE.get(name or "")
    return next((word for word in (name, wider) if word in trained), None)


def known_attributes(name: str, trained: Sequence[str]) -> list[str]:
    """The types that answers are proposed for. A skill stands for its attributes."""
    own = [attribute for attribute, skill in SKILL_OF_ATTRIBUTE.items() if skill == name and attribute in trained]
    return own or [name] * (name in trained)


def attributes_of(name: str, trained: Sequence[str]) -> list[str]:
    if not (known := known_attributes(name, trained)):
        raise ValueError(
            f"This checkpoint cannot propose answers of the type {name!r}. It knows: {', '.join(trained)}."
        )
    return known


def type_of_question(question: str, trained: Sequence[str]) -> str | None:
    """Tell from its wording which of the model's types a question has."""
    matches = (name for name, wording in _WORDING_OF_ATTRIBUTE.items() if re.search(wording, question, re.IGNORECASE))
    return nearest_trained_type(next(matches, "action"), trained) or nearest_trained_type(FACTUAL, trained)
