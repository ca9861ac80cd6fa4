"""English words as they are compared: by stem, and without those that carry no content."""

import re
from functools import cache, lru_cache
from typing import Any

from sgcm.processing.english_verbs import BASE_OF_PAST
from sgcm.random_state import keeping_random_state

_FUNCTION_WORDS = """a an the and or but so as if than then that this these those there here it its he him his she her
hers they them their i me my we us our you your s t of to in on at by for from with about into onto over up out off am
is are was were be been being do does did done have has had having will would shall should can could may might must who
whom whose what which where when why how because very also too just some any himself herself themselves itself"""
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())
ARTICLES = ("a", "an", "the")
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = _NUMBERS.split()
_NEGATION = re.compile(
    r"\b(?:not|no|never|cannot|nothing|nobody|none|neither|without|avoid\w*)\b|n['’]t\b", re.IGNORECASE
)


@cache
@keeping_random_state()
def _stemmer() -> Any:
    from nltk.stem.porter import PorterStemmer  # slow to import, and given answers do not need it

    return PorterStemmer()


@lru_cache(50_000)
def porter_stem(word: str) -> str:
    return _stemmer().stem(word)


def _stem(word: str) -> str:
    return str(NUMBER_WORDS.index(word)) if word in NUMBER_WORDS else porter_stem(BASE_OF_PAST.get(word, word))


def words(text: str) -> list[str]:
    return re.findall(r"\d+(?:[.,]\d+)+|[^\W_]+", re.sub(r"(?<=\d),(?=\d{3})", "", text.casefold()))


@lru_cache(10_000)
def content(text: str) -> frozenset[str]:
    return frozenset(_stem(word) for word in words(text) if word not in FUNCTION_WORDS)


@lru_cache(10_000)
def wording(text: str) -> frozenset[str]:
    """The stems of all words but an opening article: "T cells" and "B cells" differ, as "in" and "after" do."""
    own = words(text)
    return frozenset(map(_stem, own[own[0] in ARTICLES and len(own) > 1 :] if own else [text]))


def is_negated(text: str) -> bool:
    return bool(_NEGATION.search(text))


def shared_share(first: frozenset[str], second: frozenset[str]) -> float:
    """F1 of two sets of words."""
    return 2 * len(first & second) / (len(first) + len(second) or 1)
