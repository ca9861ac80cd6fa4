"""Causes that a sentence states. A checker accepts almost any neighbouring event as the answer to a why."""

import re
from typing import NamedTuple

_CLAUSE = (
    r"(?:[^,;:.!?\"“”()]|[.,:](?=\d)|\.(?= ?[A-Za-z])|(?<=[A-Z]\.[A-Z])\.)+"  # numbers and abbreviations stay whole
)
_SUBJECT = r"(?:s?he|they|it|there|you)"
_PURPOSE = "avoid|escape|ensure|get|help|keep|make|prevent|protect|reduce|remove|save|see|seek|show|stop|thank|fetch"
_KEPT_LINKS = "because of|due to(?= (?:the|an?|its|their|his|her) )|so that|in order to|so as to"
_DROPPED_LINKS = rf",? because|, since(?! [A-Z\d]| then)|[,;] (?:for|as)(?= {_SUBJECT} )"
_WORDINGS = [
    re.compile(pattern)
    for pattern in (
        rf"^(?:Because|Since(?= {_SUBJECT} )) (?P<reason>(?!of){_CLAUSE}), (?P<effect>.+)",
        rf"(?P<effect>[^;]+?),? (?P<reason>(?:{_KEPT_LINKS}) {_CLAUSE})",
        rf"(?P<effect>[^;]+?)(?:{_DROPPED_LINKS}) (?P<reason>{_CLAUSE})",
        rf"(?P<reason>{_CLAUSE})[,;] (?:and )?(?:so|therefore) (?!that|much|many|far)(?P<effect>[^;]+)",
        rf"(?P<reason>{_CLAUSE} (?:was|were|is|are) so \w+) that (?P<effect>[^;]+)",
        rf"(?P<effect>[^;]+? (?:\w+(?<!ed)(?<!ing))),? (?P<reason>to (?:{_PURPOSE}) {_CLAUSE})",
    )
]
_TAKES_INFINITIVE = re.compile(
    r"\b(?:ha(?:ve|s|d)|able|began|ought|enough|how|way|time|is|was|not|him|her|them|you|wants?|and|needs?|too \w+),?$"
)


class Cause(NamedTuple):
    reason: str
    effect: str


def stated_cause(sentence: str) -> Cause | None:
    for wording in _WORDINGS:
        if found := wording.search(sentence):
            reason = re.sub(r"^(?:and|but|then) ", "", found["reason"].strip(), flags=re.IGNORECASE)
            is_comparison = re.search(r"\bas (?:much|well|many)\b", found["effect"])
            if not is_comparison and not (reason.startswith("to ") and _TAKES_INFINITIVE.search(found["effect"])):
                return Cause(reason, found["effect"])
    return None
