"""From German text to statements with a marked answer, for a pointer-generator that reads statements."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any

from sgcm.german.annotation import MAX_SENTENCE_WORDS, Marked, Ruling, mark_answers, tag, too_long
from sgcm.german.inflection import third_singular
from sgcm.german.locating import life_dates, phrase_named_by, sentence_with, statement_with
from sgcm.german.parsing import Words, as_sentence, parse, split_sentences, tokenize
from sgcm.german.phrases import AnswerPhrase
from sgcm.german.questions import question_for
from sgcm.german.readings import Reading
from sgcm.german.statements import Statement, statements_of
from sgcm.processing.pointer_inputs import SOURCE, Tagged
from sgcm.processing.sentences import Span

PARSED_AT_ONCE = 512
_VERB_KINDS = ("acting", "describing", "human", "inanimate", "made", "moving")


class NoQuestion(ValueError):
    """Says why a sentence or an answer gets no question."""


@dataclass(frozen=True)
class Sentence:
    span: Span
    words: Words
    doc: Any  # None if it is too long
    statements: list[Statement]


@dataclass(frozen=True)
class Answer:
    text: str
    span: Span
    sentence: Sentence
    marked: Marked | ValueError  # with the question that puts the answer's phrase first


def overruns(text: str, answer: Span, sentence: Span) -> bool:
    """Whether the answer has words outside the sentence."""
    return any(map(str.isalnum, text[answer[0] : sentence[0]] + text[sentence[1] : answer[1]]))


def _sentences(found: Sequence[tuple[Span, Words]]) -> list[Sentence]:
    usable = {words.key: words for _, words in found if 0 < len(words.texts) <= MAX_SENTENCE_WORDS}
    docs = dict(zip(usable, parse(usable.values(), whole=True), strict=True))
    return [
        Sentence(span, words, doc, [] if doc is None else statements_of(words, doc))
        for span, words in found
        for doc in [docs.get(words.key)]
    ]


def _readings(wanted: Sequence[tuple[Sentence, Statement]]) -> list[Reading]:
    """A statement is parsed anew unless it is its whole sentence."""
    new = {one.words.key: one.words for sentence, one in wanted if one.words is not sentence.words}
    docs = dict(zip(new, parse(new.values(), whole=True), strict=True))
    return [
        Reading(one, sentence.doc if one.words is sentence.words else docs[one.words.key]) for sentence, one in wanted
    ]


def read_sentences(spans: Iterable[tuple[str, Span]]) -> Iterator[tuple[Sentence, list[Reading]]]:
    """For each text and span, the sentence there and all its statements."""
    spans = iter(spans)
    while chunk := list(islice(spans, PARSED_AT_ONCE)):
        sentences = _sentences([(span, as_sentence(tokenize(text, span))) for text, span in chunk])
        readings = iter(_readings([(sentence, one) for sentence in sentences for one in sentence.statements]))
        for sentence in sentences:
            yield sentence, list(islice(readings, len(sentence.statements)))


def tag_statement(reading: Reading) -> Tagged:
    """The verb has a class too, and a claim's source follows the full stop."""
    clause, source = reading.clause, reading.statement.source
    tagged, verb, subject = tag(reading.doc, [clause]), clause.verbs[0], clause.labelled("sb")
    tags = {name: [*own, *[SOURCE] * len(source)] for name, own in tagged.tags.items()}
    tags["noun_class"][verb.i] = " ".join(filter(clause.verb_is, _VERB_KINDS))
    for part in clause.parts:
        tags["dependency"][part.head.i] = "mo" if part.label == "mnr" else part.label
        if part.preposition and clause.governs(part.preposition):
            tags["noun_class"][part.head.i] = "governed"
    singulars = [""] * (len(tagged.words) + len(source))
    singulars[verb.i] = (
        form if (form := third_singular(verb, subject.text if subject else "")) and form != verb.text else ""
    )
    return Tagged([*tagged.words, *source], tags, tagged.first_word, singulars)


def marked(
    sentence: Span, reading: Reading, tagged: Tagged, phrase: AnswerPhrase, is_alias: bool = False
) -> Marked | None:
    """None if the rules cannot word the question."""
    statement = reading.statement
    if not (question := question_for(phrase, statement.source)):
        return None
    return Marked(sentence, statement.words, tagged, phrase.answer, Ruling(question, phrase, statement, is_alias))


def offered_answers(sentence: Span, readings: Sequence[Reading]) -> list[tuple[Marked, Span]]:
    """The whole phrases of what a sentence asserts, each with its place, in the text's order."""
    found: dict[Span, Marked] = {}
    for reading in (reading for reading in readings if reading.statement.kind != "conditional"):
        tagged = tag_statement(reading)
        for phrase in reading.whole_phrases():
            span = reading.span_of(phrase.answer)
            if span and span not in found and (one := marked(sentence, reading, tagged, phrase)):
                found[span] = one
    return [(found[span], span) for span in sorted(found, key=lambda span: (span[0], -span[1]))]


def read_answers(answers: Sequence[tuple[str, Span]]) -> Iterator[Answer]:
    """For each text and span, its sentence, its statement and the first question. Nothing is parsed twice."""
    split = cache(split_sentences)
    for start in range(0, len(answers), PARSED_AT_ONCE):
        chunk = answers[start : start + PARSED_AT_ONCE]
        places = [(text, sentence_with(split(text), span)) for text, span in chunk]
        distinct = list(dict.fromkeys(places))
        sentences = dict(
            zip(distinct, _sentences([(at, as_sentence(tokenize(text, at))) for text, at in distinct]), strict=True)
        )
        located = [_located(text, span, sentences[place]) for (text, span), place in zip(chunk, places, strict=True)]
        wanted = {
            id(one[0]): (sentences[place], one[0])
            for place, one in zip(places, located, strict=True)
            if isinstance(one, tuple)
        }
        readings, tags = dict(zip(wanted, _readings(list(wanted.values())), strict=True)), cache(tag_statement)
        for (text, span), place, one in zip(chunk, places, located, strict=True):
            if isinstance(one, ValueError):
                yield Answer(text, span, sentences[place], one)
                continue
            statement, words, is_alias = one
            reading = readings[id(statement)]
            phrase = reading.phrase_at(words)
            found = phrase and marked(place[1], reading, tags(reading), phrase, is_alias)
            first = found or NoQuestion("no question word can take its place")
            yield Answer(text, span, sentences[place], first)


def mark_statements(answers: Sequence[tuple[str, Span]]) -> Iterator[Marked | ValueError]:
    """For each text and span, the statement with that answer, or why there is none."""
    return (answer.marked for answer in read_answers(answers))


def _located(text: str, span: Span, sentence: Sentence) -> tuple[Statement, range, bool] | ValueError:
    if not any(character.isalnum() for character in text[slice(*span)]):
        return ValueError("The answer holds no word.")
    if overruns(text, span, sentence.span):
        return NoQuestion("it runs through more than one sentence")
    if sentence.doc is None:
        return too_long(sentence.words) if sentence.words.texts else NoQuestion("it stands in brackets")
    found = statement_with(sentence.statements, span)
    if found := found or statement_with(life_dates(text, sentence.span, sentence.words, sentence.doc), span):
        return *found, False
    named = phrase_named_by(span, text, sentence.words, sentence.doc)
    if named and (found := statement_with(sentence.statements, named)):
        return *found, True
    if not sentence.statements:
        return NoQuestion("its sentence is no statement")
    return NoQuestion("it stands in an aside, or in a clause that states nothing")


def mark_anyhow(answers: Sequence[tuple[str, Span]]) -> list[Marked | ValueError]:
    """An answer that no statement can be asked about is marked in its whole sentence."""
    found = list(mark_statements(answers))
    whole = mark_answers([answer for answer, one in zip(answers, found, strict=True) if isinstance(one, NoQuestion)])
    return [next(whole) if isinstance(one, NoQuestion) else one for one in found]
