"""Puts a parser's usual mistakes into the tags of training sentences, so that the model does not trust them blindly."""

import random
from dataclasses import replace

from sgcm.processing.pointer_inputs import Tagged

# Each tag may be taken for another of its group.
_CONFUSED = {
    "pos": ("NN NE FM", "ADJD ADV", "VVFIN VVINF VVPP", "VAFIN VAINF", "ART PRELS", "APPR PTKVZ"),
    "dependency": ("sb oa da pd", "mo mnr op pg", "ag app pnc", "oc rc cj"),
    "noun_class": ("None inanimate abstract", "person group"),
}
_MISTAKES = {
    feature: {tag: [other for other in group.split() if other != tag] for group in groups for tag in group.split()}
    for feature, groups in _CONFUSED.items()
}


def with_mistakes(sentence: Tagged, share: float, draw: random.Random) -> Tagged:
    if not share:
        return sentence
    wrong = {
        feature: [
            draw.choice(mistakes[tag]) if tag in mistakes and draw.random() < share else tag
            for tag in sentence.tags[feature]
        ]
        for feature, mistakes in _MISTAKES.items()
    }
    return replace(sentence, tags={**sentence.tags, **wrong})
