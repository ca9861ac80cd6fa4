"""Fits the semantic role labeller, and scores it against the majority rule."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

import torch

from sgcm.data.propbank import Propositions
from sgcm.german.clauses import is_finite, verb_chain
from sgcm.german.parsing import Words, parse
from sgcm.german.roles import NO_ROLE, RoleLabeller, dependents

Example = tuple[list[str], str]  # a dependent's features, and its role

PENALTY = 0.5
RAREST_ROLE, RAREST_FEATURE = 8, 2


def to_examples(sentences: Iterable[Propositions]) -> list[Example]:
    """The dependents in spaCy's parse of each verb that has roles. One takes the role whose head word it holds."""
    sentences, examples = list(sentences), []
    docs = parse(Words(one.words, [(2 * at, 2 * at + 1) for at in range(len(one.words))]) for one in sentences)
    for sentence, doc in zip(sentences, docs, strict=True):
        for verb in filter(is_finite, doc):
            verbs = {one.i for one in verb_chain(verb)}
            roles = {head: role for predicate, head, role in sentence.roles if predicate in verbs}
            for head, features in dependents(verb) if roles else ():
                held = [word for word in head.subtree if word.i in roles]
                highest = min(held, key=lambda word: len(list(word.ancestors)), default=None)
                examples.append((features, NO_ROLE if highest is None else roles[highest.i]))
    return examples


def fit(examples: Sequence[Example]) -> RoleLabeller:
    """Logistic regression."""
    roles = [role for role, count in Counter(role for _, role in examples).most_common() if count >= RAREST_ROLE]
    counts = Counter(feature for features, _ in examples for feature in features)
    columns = {feature: at for at, feature in enumerate(sorted(one for one in counts if counts[one] >= RAREST_FEATURE))}
    kept = [(features, role) for features, role in examples if role in roles]
    inputs, targets = torch.zeros(len(kept), len(columns)), torch.tensor([roles.index(role) for _, role in kept])
    for row, (features, _) in enumerate(kept):
        inputs[row, [columns[one] for one in features if one in columns]] = 1
    weights = torch.zeros(len(columns), len(roles), requires_grad=True)
    optimizer = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        value = torch.nn.functional.cross_entropy(inputs @ weights, targets, reduction="sum")
        (value := value + PENALTY * weights.square().sum()).backward()
        return value

    optimizer.step(loss)
    return RoleLabeller(
        roles, {one: [round(value, 2) for value in weights[at].tolist()] for one, at in columns.items()}
    )


def accuracies(labeller: RoleLabeller, training: Sequence[Example], held_out: Sequence[Example]) -> dict[str, dict]:
    """On all dependents, where having no role is an answer too, and on those known to have one."""
    report = {}
    for name, excluded in (("all_dependents", None), ("arguments", NO_ROLE)):
        seen, asked = ([one for one in examples if one[1] != excluded] for examples in (training, held_out))
        by_key: dict[str, Counter[str]] = defaultdict(Counter)
        for features, role in seen:
            by_key[features[0]][role] += 1
        overall, allowed = Counter(role for _, role in seen), [role for role in labeller.roles if role != excluded]
        labelled, majority = [], []
        for features, role in asked:
            scores = dict(zip(labeller.roles, labeller.scores(features), strict=True))
            labelled.append(max(allowed, key=scores.__getitem__) == role)
            majority.append(by_key.get(features[0], overall).most_common(1)[0][0] == role)
        report[name] = {
            "examples": len(asked),
            "labeller": round(100 * fmean(labelled), 1),
            "majority_rule": round(100 * fmean(majority), 1),
        }
    return report
