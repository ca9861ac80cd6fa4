"""One input of a caller, checked."""

import difflib
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any

from sgcm.processing.answers import answer_at, find_answer
from sgcm.processing.question_types import check_type
from sgcm.processing.sentences import Span, squeeze
from sgcm.readers import Document, load_document
from sgcm.readers.cells import is_blank, whole_number
from sgcm.readers.limits import MAX_DOCUMENT_CHARACTERS

FIELDS = ("context", "answer", "answer_start", "question_type", "salient", "about")
MAX_ANSWER_CHARACTERS = 10_000

Context = str | PathLike | Document  # a string is always the text itself


@dataclass(frozen=True)
class Request:
    """A caller gives these fields.

    context: The passage, of any length: a text, a `Path` to a file, or a `Document`.
    answer: What the question should be answered by: words of the passage or, for SGCM, a paraphrase.
        Without one, SGCM makes a quiz, and a pointer-generator asks about every phrase.
    answer_start: Which occurrence of the answer is meant.
    question_type: An attribute such as "causal relationship", a skill, or "factual". For a quiz, also a list.
    salient: Text, or a list of texts, quoted from the passage. The question is steered to those sentences.
    about: A quotation or a topic, or a list of them, that a quiz keeps to.
    """

    context: str
    answer: str = ""  # empty if the model is to find the answers
    question_types: Sequence[str] = ()  # several only without an answer
    occurrences: Sequence[Span] = ()  # where the answer may be: only one place if the caller gave `answer_start`
    salient: Sequence[Span] = ()  # text that the caller wants the question to rest on
    about: Sequence[str] = ()  # quotations or topics that a quiz is to keep to
    document: Document | None = None  # if the caller passed one, or a file

    def as_document(self) -> Document:
        return self.document or Document.from_text(self.context)

    @property
    def question_type(self) -> str | None:
        return next(iter(self.question_types), None)


def check_types(given: Any, trained_types: Sequence[str]) -> list[str]:
    """The standard spellings of no type, one, or a list."""
    given = given or []
    return [check_type(name, trained_types) for name in (given if isinstance(given, list | tuple) else [given])]


def to_request(
    row: Any, defaults: Mapping[str, Any], trained_types: Sequence[str], load: Callable[..., Document] = load_document
) -> Request:
    """`row` is a context or a mapping. `defaults` holds the fields that were passed for all rows."""
    if isinstance(row, Context):
        row = {"context": row}
    if not isinstance(row, Mapping):
        raise TypeError(f"An input must be a text or a dict with 'context' and 'answer', not {type(row).__name__}.")
    _check_keys(row.keys())
    fields = {**defaults, **{name: row[name] for name in FIELDS if not is_blank(row.get(name))}}
    source = fields.get("context")
    document = load(source) if isinstance(source, PathLike) else source if isinstance(source, Document) else None
    context = _text({"context": document.text} if document else fields, "context", MAX_DOCUMENT_CHARACTERS)
    start = whole_number(fields.get("answer_start"), "answer_start")
    # An empty cell in a table of answers is a gap, not a wish for a quiz.
    has_answer = "answer" in fields or "answer" in row or start is not None
    answer = _text(fields, "answer", MAX_ANSWER_CHARACTERS) if has_answer else ""
    types = check_types(fields.get("question_type"), trained_types)
    salient = _quoted_spans(context, fields.get("salient", []), "salient")
    topics = fields.get("about", [])
    about = [
        _text({"about": one}, "about", MAX_ANSWER_CHARACTERS)
        for one in ([topics] if isinstance(topics, str) else topics)
    ]
    if answer and len(types) > 1:
        raise ValueError("With an answer, give one question_type. Several are for a quiz.")
    if about if answer else salient:
        raise ValueError("`salient` steers the question for an answer, and `about` a quiz. Use the other one here.")
    places = find_answer(context, answer) if start is None else [answer_at(context, answer, start)]
    return Request(context, answer, types, places, salient, about, document)


def _check_keys(keys: Collection[Any]) -> None:
    """Rows may have other columns, but not one that is surely meant for us."""
    absent = [name for name in FIELDS if name not in keys]
    for key in (str(key) for key in keys if key not in FIELDS):
        if key in ("num_questions", "num_beams"):
            raise TypeError(f"Pass {key} to the call, not in an input.")
        if close := difflib.get_close_matches(key.lower(), absent, n=1, cutoff=0.9):
            raise TypeError(f"Unknown key {key!r}. Did you mean {close[0]!r}?")


def _text(fields: Mapping[str, Any], name: str, limit: int) -> str:
    if name not in fields:
        raise ValueError(f"No {name} was given. Pass it as {name}=...")
    text = fields[name]
    if not isinstance(text, str):
        raise TypeError(
            f"The {name} must be a string, not {type(text).__name__}. For several inputs, pass a list of dicts."
        )
    if len(text) > limit:
        raise ValueError(f"The {name} has {len(text):,} characters, and the limit is {limit:,}.")
    if not squeeze(text):
        raise ValueError(f"The {name} is empty.")
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise ValueError(f"The {name} holds a broken character at {error.start}. Read its source as UTF-8.") from None
    return text


def _quoted_spans(context: str, quotes: Any, name: str) -> list[Span]:
    spans = []
    for quote in [quotes] if isinstance(quotes, str) else quotes:
        if not isinstance(quote, str) or not (found := find_answer(context, quote)):
            raise ValueError(f"{name} must quote the context, and {quote!r} is not in it.")
        spans += found
    return spans
