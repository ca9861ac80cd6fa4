"""From German text to what a pointer-generator reads."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import tee
from typing import Any

from sgcm.german.clauses import Clause, coordinated, is_finite, main_clauses
from sgcm.german.inflection import inside_sentence, singular
from sgcm.german.nouns import NOUN_TAGS, phrase_class
from sgcm.german.parsing import Words, as_sentence, parse, sentence_around, split_sentences, tokenize, with_its_quotes
from sgcm.german.phrases import AnswerPhrase
from sgcm.german.questions import questions_of
from sgcm.german.roles import role_tags
from sgcm.german.statements import Statement
from sgcm.processing.pointer_inputs import Tagged
from sgcm.processing.sentences import Span

MAX_SENTENCE_WORDS = 250


@dataclass(frozen=True)
class Ruling:
    """What the rules make of an answer."""

    question: list[str]
    phrase: AnswerPhrase
    statement: Statement
    is_alias: bool  # the answer is another name for the marked words


@dataclass(frozen=True)
class Draft:
    """A question that is worded without a statement, and that the model has not learnt to write."""

    question: list[str]
    answer: range  # the sentence's words that it asks for, or that an aside belongs to
    signs: tuple[str, ...]  # for the check
    in_place: bool = False  # it keeps a statement's word order


@dataclass(frozen=True)
class Marked:
    """A sentence of a text or one of its statements, and the answer in it."""

    span: Span
    words: Words
    tagged: Tagged
    answer: range  # word indices
    ruling: Ruling | Draft | None = None  # the rules' question


def too_long(words: Words) -> ValueError:
    return ValueError(f"The answer's sentence has {len(words.texts):,} words, and the limit is {MAX_SENTENCE_WORDS}.")


def _dependencies(doc: Any, clauses: Sequence[Clause]) -> list[str]:
    """A phrase that the parser hung on a noun, and that the rules give back to the verb, is labelled as the verb's."""
    has_attribute = any(word.dep_ == "mnr" for word in doc)
    parts = {part.head for clause in clauses or main_clauses(doc) for part in clause.parts} if has_attribute else set()
    return ["mo" if word.dep_ == "mnr" and word in parts else word.dep_ for word in doc]


def tag(doc: Any, clauses: Sequence[Clause] = ()) -> Tagged:
    singulars = [""] * len(doc)
    for root in (word for word in doc if word.dep_ == "ROOT" and is_finite(word)):
        for verb in coordinated(root):
            singulars[verb.i] = form if (form := singular(verb)) and form != verb.text else ""
    tags = {
        "pos": [word.tag_ for word in doc],
        "role": role_tags(doc),
        "dependency": _dependencies(doc, clauses),
        "noun_class": [str(phrase_class(word)) if word.tag_ in (*NOUN_TAGS, "CARD", "PIS") else "" for word in doc],
    }
    return Tagged([word.text for word in doc], tags, inside_sentence(doc[0]), singulars)


def parsed_sentences(sentences: Iterable[tuple[int, str, Span]]) -> Iterator[tuple[int, Span, Words, Any]]:
    """Parse spans of numbered texts, and give each with its words. One that is too long is left out, with a warning."""

    def usable() -> Iterator[tuple[int, Span, Words]]:
        for number, text, span in sentences:
            words = as_sentence(tokenize(text, span))
            if len(words.texts) > MAX_SENTENCE_WORDS:
                opening = " ".join(words.texts[:6])
                warnings.warn(
                    f"Left out a sentence of more than {MAX_SENTENCE_WORDS} words: {opening} ...", stacklevel=2
                )
            elif words.texts:
                yield number, span, words

    kept, ahead = tee(usable())
    return ((*one, doc) for one, doc in zip(kept, parse(words for _, _, words in ahead), strict=True))


def mark_phrases(texts: Sequence[str]) -> Iterator[tuple[int, Marked, Span]]:
    """Every answer phrase of every sentence, with its text's index and its place there."""
    sentences = ((at, text, span) for at, text in enumerate(texts) for span in split_sentences(text))
    for at, sentence, words, doc in parsed_sentences(sentences):
        if answers := [phrase.answer for phrase, _ in questions_of(doc)]:
            tagged = tag(doc)
            for answer in sorted(answers, key=lambda one: (one.start, -one.stop)):
                span = with_its_quotes(texts[at], words.span_of(answer), sentence)
                yield at, Marked(sentence, words, tagged, answer), span


def mark_answers(answers: Sequence[tuple[str, Span]]) -> Iterator[Marked | ValueError]:
    """For each text and span, the sentence with that answer, or what is wrong. A sentence is parsed only once."""
    split, found = cache(split_sentences), []

    @cache
    def words_of(text: str, sentence: Span, keep: Span | None) -> Words:
        return as_sentence(tokenize(text, sentence, keep))

    for text, span in answers:
        sentence = sentence_around(split(text), span)
        has_aside = "(" in text[slice(*sentence)] or "[" in text[slice(*sentence)]
        words = words_of(text, sentence, span if has_aside else None)
        found.append((sentence, words, words.within(span)))
    distinct = {words.key: words for _, words, answer in found if answer and len(words.texts) <= MAX_SENTENCE_WORDS}
    tagged = dict(zip(distinct, map(tag, parse(distinct.values())), strict=True))
    for sentence, words, answer in found:
        if not answer:
            yield ValueError("The answer holds no word.")
        elif len(words.texts) > MAX_SENTENCE_WORDS:
            yield too_long(words)
        else:
            yield Marked(sentence, words, tagged[words.key], answer)
