"""Gives options one form, so that an article does not show the answer."""

import re
from collections.abc import Sequence

from sgcm.processing.words import ARTICLES, FUNCTION_WORDS, words

TERM_WORDS = 4
# Endings whose plural cannot be told from the spelling: nucleus, ovum, larva, mitochondrion, leaf, epoch, tooth, woman.
_UNSURE_PLURAL = re.compile(r" of |(?:[^s]s|um|[ai]|ae|ing|[^st]ion|en?on|fe?|[aeo]ch|rch|ooth?|man|child|[^a-z])$")


def _split_article(text: str) -> tuple[str, str]:
    """A capital makes it part of a name, as in "The Hague"."""
    first, _, rest = text.partition(" ")
    return (first, rest) if first in ARTICLES and rest else ("", text)


def is_term(text: str) -> bool:
    """A short noun phrase, as far as that shows without a parse."""
    own = _split_article(text)[1].split()
    return 0 < len(own) <= TERM_WORDS and own[0] not in FUNCTION_WORDS


def is_plural(text: str) -> bool:
    return text.endswith("s") and not text.endswith(("ss", "us", "is"))


def singulars(word: str) -> set[str]:
    """The word, and those that it may be the regular plural of."""
    endings = (("(?<=[^s])s$", ""), ("(?<=[sxzho])es$", ""), ("ies$", "y"))
    return {word, *(re.sub(plural, singular, word) for plural, singular in endings)}


def is_same_term(first: str, second: str) -> bool:
    """But for an article, capitals and number. Stems would make one of "community" and "communism"."""
    own, other = (words(re.sub(r"(?i)^(an?|the) ", "", term)) for term in (first, second))
    pairs = zip(own, other, strict=False)
    return len(own) == len(other) and all(one in singulars(two) or two in singulars(one) for one, two in pairs)


def is_name(text: str) -> bool:
    return _split_article(text)[1][:1].isupper()


def in_form_of(option: str, answer: str) -> str:
    """With the answer's "the", or with no article if it has none. Only a word's own use shows whether "a" fits it."""
    article, bare = _split_article(answer)[0], _split_article(option)[1]
    if not (is_term(option) and is_term(answer)) or article in ("a", "an") or is_name(option):
        return option
    return f"{article} {bare}".strip()


def changed_like(term: str, listed: str, used: str) -> str:
    """With the capitals and the plural that turn the listed form of another term into the one that is used."""
    used = _split_article(used.partition(" (")[0])[1]
    if listed.islower() and term.islower() and " " in used and is_name(used) and used.split()[-1][0].isupper():
        term = " ".join(word if word in FUNCTION_WORDS else word.capitalize() for word in term.split())
    if not is_plural(used) or is_plural(listed) or _UNSURE_PLURAL.search(term):
        return term
    return re.sub(r"(?<=[^aeiou])y$", "ie", term) + "e" * term.endswith(("ch", "sh", "x", "ss")) + "s"


def evened(options: Sequence[str]) -> list[str]:
    """Terms lose their articles, unless all have one kind."""
    articles, bare = zip(*map(_split_article, options), strict=True)
    is_mixed = len({article[:1] for article in articles}) > 1 and all(map(is_term, options))
    return list(bare if is_mixed else options)


def phrases_ending_like(term: str, sentence: str) -> list[str]:
    """Others of a term's kind, as "the inner ear" is for "middle ear". An article shows where one begins."""
    *modifiers, head = _split_article(term)[1].split()
    found = (
        re.findall(rf"\b(?:[Tt]he|[Aa]n?) ((?:[\w'’-]+ ){{1,2}}?{re.escape(head)})\b", sentence) if modifiers else []
    )
    return [phrase for phrase in found if FUNCTION_WORDS.isdisjoint(phrase.split())]


def initials(text: str) -> str:
    return "".join(word[0] for word in words(text) if word not in FUNCTION_WORDS).upper()
