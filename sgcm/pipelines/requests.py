"""Checks what a caller passes to the pipeline."""

import difflib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from os import PathLike
from typing import Any

from transformers import GenerationConfig

from sgcm.processing.answers import answer_at, find_answer
from sgcm.processing.question_types import check_type
from sgcm.processing.sentences import Span, squeeze
from sgcm.readers.cells import is_blank, whole_number
from sgcm.readers.limits import MAX_DOCUMENT_CHARACTERS

FIELDS = ("context", "answer", "answer_start", "question_type", "salient", "about")
QUIZ_OPTIONS = ("check", "checker", "writer", "multiple_choice", "seed")
OWN_OPTIONS = (
    "num_questions",
    *QUIZ_OPTIONS,
    "consensus",
    "voters",
    "batch_size",
    "precision",
    "shard",
    "attention",
    "progress",
)
# The pipeline sets these itself, or has no use for what they return.
_WITHHELD = (
    "num_return_sequences",
    "return_dict_in_generate",
    "output_",
    "stop_strings",
    "token_healing",
    "transformers_version",
    "_",
)
GENERATION_OPTIONS = tuple(name for name in vars(GenerationConfig()) if not name.startswith(_WITHHELD))

MAX_ANSWER_CHARACTERS = 10_000
MAX_BEAMS = 128
MAX_QUESTIONS_FOR_AN_ANSWER = 50
_MAXIMA = {"num_questions": 1000, "num_beams": MAX_BEAMS, "batch_size": 4096}


@dataclass(frozen=True)
class Request:
    context: str
    answer: str = ""  # empty if the model is to find the answers
    question_types: Sequence[str] = ()  # several only without an answer
    occurrences: Sequence[Span] = ()  # where the answer may be: only one place if the caller gave `answer_start`
    salient: Sequence[Span] = ()  # text that the caller wants the question to rest on
    about: Sequence[str] = ()  # quotations or topics that a quiz is to keep to

    @property
    def question_type(self) -> str | None:
        return next(iter(self.question_types), None)


def check_options(options: Mapping[str, Any]) -> None:
    for name, value in options.items():
        if name not in (*FIELDS, *OWN_OPTIONS, *GENERATION_OPTIONS):
            close = difflib.get_close_matches(name, (*FIELDS, *OWN_OPTIONS, *GENERATION_OPTIONS), n=1)
            hint = (
                f"Did you mean {close[0]!r}?"
                if close
                else f"Use {', '.join(FIELDS + OWN_OPTIONS)} or a generation option."
            )
            raise TypeError(f"Unknown argument {name!r}. {hint}")
        if name in _MAXIMA and not (isinstance(value, Integral) and 1 <= int(value) <= _MAXIMA[name]):
            raise ValueError(f"{name} must be a whole number from 1 to {_MAXIMA[name]}, not {value!r}.")
    if not isinstance(options.get("seed", 0), Integral):
        raise TypeError(f"seed must be a whole number, not {options['seed']!r}.")
    if options.get("multiple_choice") and not options.get("check", True):
        raise ValueError("Multiple choice needs the check, which tells that a distractor is wrong.")
    voters = options.get("voters", [])
    if not isinstance(voters, list | tuple) or not all(isinstance(name, str | PathLike) for name in voters):
        raise TypeError("voters must be a list of checkpoints: folders, Hub ids or shipped names.")


def search_options(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: options[name] for name in (*GENERATION_OPTIONS, "precision", "batch_size") if name in options}


def to_request(row: Any, defaults: Mapping[str, Any], trained_types: Sequence[str]) -> Request:
    """`row` is a context or a mapping. `defaults` holds the fields that were passed for all rows."""
    if isinstance(row, str):
        row = {"context": row}
    if not isinstance(row, Mapping):
        raise TypeError(f"An input must be a text or a dict with 'context' and 'answer', not {type(row).__name__}.")
    _check_keys(row.keys())
    fields = {**defaults, **{name: row[name] for name in FIELDS if not is_blank(row.get(name))}}
    context = _text(fields, "context", MAX_DOCUMENT_CHARACTERS)
    start = whole_number(fields.get("answer_start"), "answer_start")
    # An empty cell in a table of answers is a gap, not a wish for a quiz.
    has_answer = "answer" in fields or "answer" in row or start is not None
    answer = _text(fields, "answer", MAX_ANSWER_CHARACTERS) if has_answer else ""
    given = fields.get("question_type") or []
    types = [check_type(name, trained_types) for name in (given if isinstance(given, list | tuple) else [given])]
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
    return Request(context, answer, types, places, salient, about)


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
