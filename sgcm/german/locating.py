"""Finds the statement that an answer belongs to, and its words there."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Any

from sgcm.german.chunks import is_in_anothers_phrase
from sgcm.german.clauses import PREPOSITION_TAGS
from sgcm.german.nouns import NOUN_TAGS, object_of, phrase_class
from sgcm.german.parsing import ADDED, Token, Words, tokenize
from sgcm.german.statements import Statement
from sgcm.processing.sentences import Span

_BRACKET = re.compile(r"\((?:[^()]|\([^()]*\))*")
_LIFE_DATE = re.compile(r"([*†]|geboren|gestorben)\s*((?:[^;*†()\[\]]|\[[^\[\]]{0,20}\]){0,80}?\d{3,4}[^;,*†()\[\]]*)")
_BORN, _DIED = ("wurde", ["geboren"]), ("starb", list[str]())
_EVENTS = {"*": _BORN, "geboren": _BORN, "†": _DIED, "gestorben": _DIED}
_MOST = 0.8
_NEAR = 30  # characters


def _touched(spans: Any, answer: Span) -> list[Span]:
    return [span for span in spans if span[0] < answer[1] and answer[0] < span[1]]


def sentence_with(sentences: Sequence[Span], answer: Span) -> Span:
    """Of an answer that runs through several, the one with most of it."""
    first = bisect_right(sentences, answer[0], key=lambda sentence: sentence[1])
    last = bisect_left(sentences, answer[1], key=lambda sentence: sentence[0])
    return max(sentences[first:last], key=lambda one: min(one[1], answer[1]) - max(one[0], answer[0]), default=answer)


def statement_with(statements: Sequence[Statement], answer: Span) -> tuple[Statement, range] | None:
    """The innermost that holds most of the answer. A whole subordinate clause is asked about from outside."""
    best, most = None, 0
    for statement in statements:
        count = len(_touched(statement.own, answer))
        has_its_verb = most > count or _touched([statement.words.spans[statement.verb]], answer)
        is_covered = has_its_verb and count >= _MOST * len(statement.own)
        if count > most or (count and count + 1 >= most and _is_inside(statement, best) and not is_covered):
            best, most = statement, count
    if best is None:
        return None
    own = set(_touched(best.own, answer))
    places = [at for at, span in enumerate(best.words.spans) if span in own]
    return best, range(places[0], places[-1] + 1)


def _is_inside(inner: Statement, outer: Statement | None) -> bool:
    return outer is not None and inner.kind != "main" and not inner.own.isdisjoint(outer.own)


def phrase_named_by(answer: Span, text: str, words: Words, doc: Any) -> Span | None:
    """For a name in brackets or in apposition, the noun that it is another name for."""
    inside = [doc[at] for at in words.within(answer)]
    earlier = [word for word in doc if words.spans[word.i][1] <= answer[0]]
    commas = [word.i for word in earlier if word.text in (",", ":", "–")]
    if inside and commas:
        opening, earlier = [*earlier[commas[-1] + 1 :], inside[0]], earlier[: commas[-1]]
        if preposition := next((word for word in opening if word.tag_ in PREPOSITION_TAGS), None):
            return _phrase_repeated_by(preposition, inside, earlier, words)
        if head := next((word for word in inside if word.dep_ == "app" and word.head not in inside), None):
            return words.spans[head.head.i]
    if re.search(r"\d", text[slice(*answer)]) or not re.search(r"[A-ZÄÖÜ]", text[slice(*answer)]):
        return None
    nouns = [words.spans[word.i] for word in earlier if word.tag_ in (*NOUN_TAGS, "FM")]
    return nouns[-1] if nouns and answer[0] - nouns[-1][1] < _NEAR else None


def _phrase_repeated_by(preposition: Token, inside: list[Token], earlier: list[Token], words: Words) -> Span | None:
    """As in "mit Sorgen, etwa mit [Schulden]" and "wenig später, am [3. Mai]"."""
    noun = object_of(preposition)
    if noun is None or not earlier or not any(word == noun or word.head == noun for word in inside):
        return None
    if phrase_class(noun) == "time":
        return words.spans[earlier[-1].i]
    same = [object_of(word) for word in earlier if word.lemma_ == preposition.lemma_]
    return words.spans[same[-1].i] if same and same[-1] is not None else None


def life_dates(text: str, sentence: Span, words: Words, doc: Any) -> list[Statement]:
    """An encyclopedia's "Ada Brandt (* 3. Mai 1901 in Ulm; † 1980)" states when she was born and died."""
    bracket = _BRACKET.search(text, *sentence)
    opening = words.within((sentence[0], bracket.start())) if bracket else range(0)
    if bracket is None or not opening or is_in_anothers_phrase(doc[opening[-1]]):
        return []
    name, statements = tokenize(text, (sentence[0], bracket.start())), []
    for match in _LIFE_DATE.finditer(text, *bracket.span()):
        date, (verb, closing) = tokenize(text, match.span(2)), _EVENTS[match[1]]
        linking = [verb, *["am"] * date.texts[0].endswith(".")]
        texts = [*name.texts, *linking, *date.texts, *closing, "."]
        spans = [*name.spans, *[ADDED] * len(linking), *date.spans, *[ADDED] * (len(closing) + 1)]
        statements.append(Statement(Words(texts, spans), "dates", len(name.texts), frozenset(date.spans)))
    return statements
