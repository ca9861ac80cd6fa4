"""Approximate semantic roles: a linear classifier over the parse, fitted to the Universal PropBank."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from sgcm.german.clauses import COPULAS, Clause, Part, coordinated, is_finite, verb_chain
from sgcm.german.parsing import Token

WEIGHTS_FILE = "role_weights.json"
NO_ROLE = "O"


def dependents(verb: Token) -> Iterator[tuple[Token, list[str]]]:
    """Each dependent of a finite verb and of the verbs under it, with its features."""
    clause = Clause(verb_chain(verb), [], [], [])
    heads = [child for one in clause.verbs for child in one.children if child not in clause.verbs]
    voice = "copula" if clause.lemma in COPULAS else "passive" if clause.is_passive else "active"
    has_object = any(head.dep_ == "oa" for head in heads)
    for head in heads:
        if head.dep_ in ("punct", "svp", "cd", "cj"):
            continue
        part = Part(head, [])
        marker = part.preposition or part.conjunction or ("" if part.is_nominal else head.lower_)
        kind = part.noun_class
        yield (
            head,
            [
                f"{part.label} {part.preposition} {voice == 'copula'}",  # first, for it is the majority rule's key
                f"label {part.label}",
                f"voice {part.label} {voice} {has_object}",
                f"tag {part.label} {head.tag_}",
                f"marker {marker}",
                f"class {part.label} {kind}",
                f"marked class {marker} {kind}",
                f"verb {part.label} {clause.lemma}",
                f"marked verb {marker} {clause.lemma}",
                f"side {part.label} {head.i < verb.i}",
                f"case {part.label} {part.noun and ''.join(part.noun.morph.get('Case'))}",
            ],
        )


class RoleLabeller:
    def __init__(self, roles: Sequence[str], weights: Mapping[str, Sequence[float]]) -> None:
        self.roles, self.weights = roles, {feature: np.array(row) for feature, row in weights.items()}

    def scores(self, features: Sequence[str]) -> np.ndarray:
        return sum((self.weights[one] for one in features if one in self.weights), np.zeros(len(self.roles)))

    def __call__(self, features: Sequence[str]) -> str:
        return self.roles[int(self.scores(features).argmax())]


@cache
def _labeller() -> RoleLabeller:
    content = json.loads(files("sgcm.german").joinpath(WEIGHTS_FILE).read_text(encoding="utf-8"))
    return RoleLabeller(content["roles"], content["weights"])


def role_tags(doc: Any) -> list[str]:
    """Each word's role in its main clause, in IOB form, and V for the verbs."""
    tags = [NO_ROLE] * len(doc)
    for verb in (one for root in doc if root.dep_ == "ROOT" and is_finite(root) for one in coordinated(root)):
        for head, features in dependents(verb):
            if (role := _labeller()(features)) != NO_ROLE:
                for word in head.subtree:
                    tags[word.i] = f"{'B' if word == head.left_edge else 'I'}-{role}"
        for one in verb_chain(verb):
            tags[one.i] = "V"
    return tags
