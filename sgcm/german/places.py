"""What kind of place a name is: "in Peru" answers "in welchem Land"."""

from functools import cache

import numpy as np

from sgcm.german.lexicon import word_lists
from sgcm.german.nouns import unit_vector
from sgcm.german.parsing import Token

_GENDERS = {"Land": "Neut", "Gebiet": "Neut", "Stadt": "Fem", "Bundesstaat": "Masc", "Ort": "Masc"}
_NEAR = 0.55  # as a cosine


@cache
def _centres() -> dict[str, np.ndarray]:
    sums = {kind: sum(map(unit_vector, sorted(names))) for kind, names in word_lists("places").items()}
    return {kind: vector / np.linalg.norm(vector) for kind, vector in sums.items()}


def listed_kind(name: Token) -> str | None:
    forms = {name.text, name.text.removesuffix("s")}
    return next((kind for kind, names in word_lists("places").items() if not forms.isdisjoint(names)), None)


def kind_of_place(name: Token) -> tuple[str, str]:
    """A noun for it, and that noun's gender."""
    if (kind := listed_kind(name)) is None:
        likeness = {kind: float(unit_vector(name.text) @ centre) for kind, centre in _centres().items()}
        nearest = max(likeness, key=likeness.__getitem__)
        kind = "Ort" if likeness[nearest] < _NEAR else "Stadt" if nearest == "Stadt" else "Gebiet"
    return kind, _GENDERS[kind]
