"""The options of a call to the pipeline."""

import difflib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from numbers import Integral, Real
from os import PathLike
from typing import Any

from transformers import GenerationConfig

from sgcm.processing.requests import FIELDS
from sgcm.processing.results import Result
from sgcm.runtime.products import check_precision

DEFAULT_QUESTIONS = 10  # in a quiz
QUALITIES = ("standard", "high")
MAX_BEAMS = 128
_MAXIMA = {"num_questions": 1000, "num_beams": MAX_BEAMS, "batch_size": 4096}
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


@dataclass(frozen=True)
class Options:
    """Each attribute but the last two is a keyword argument of the pipeline.

    Attributes:
        num_questions: How many distinct questions to return for each input: by default 1, or 10 for a quiz.
        check: Judge each pair. A quiz and the German model do so by default, and drop the pairs that fail.
        checker: Another judge, or an extractive question-answering model, to check with.
        writer: Another checkpoint to write the quiz with.
        quality: "high" has a chat model read the text too, for a better and much slower quiz.
        multiple_choice: Add distractors.
        seed: Draw a different quiz.
        avoid: Earlier results for the same text, whose ideas a quiz leaves out.
        progress: A function that is told how many questions a quiz has so far.
        consensus: Draw many questions, and return those that agree best with the rest. Slower.
        voters: More checkpoints to draw from, which turns `consensus` on.
        precision: "auto", "fp32", "bf16" or "int8".
        attention: With a pointer-generator, add the decoder's attention scores to each result.
        standalone: With the German model, make a quiz: by default 10 questions, none of which rests on a pronoun.
        min_score: With the German model, the lowest score to return, in place of the check's own limits.
        batch_size: Inputs searched at once. By default it follows their length.
        shard: Whether processes under `accelerate launch` share the work. By default they do for a stream.
        for_all_rows: Fields of a request, such as `question_type`, that were given to the call.
        generation: Options of transformers' `generate`, such as `num_beams`.
    """

    num_questions: int | None = None
    check: bool | None = None
    checker: str | None = None
    writer: str | None = None
    quality: str = "standard"
    multiple_choice: bool = False
    seed: int | None = None
    avoid: Sequence[Result] = ()
    progress: Callable[[int], object] | None = None
    consensus: bool = False
    voters: Sequence[str] = ()
    precision: str = "auto"
    attention: bool = False
    standalone: bool = False
    min_score: float | None = None
    batch_size: int | None = None
    shard: bool | None = None
    for_all_rows: Mapping[str, Any] = field(default_factory=dict)
    generation: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name, most in _MAXIMA.items():
            value = getattr(self, name, self.generation.get(name))
            if value is not None and not (isinstance(value, Integral) and 1 <= int(value) <= most):
                raise ValueError(f"{name} must be a whole number from 1 to {most}, not {value!r}.")
        check_precision(self.precision)
        if self.min_score is not None and not (isinstance(self.min_score, Real) and 0 <= self.min_score <= 1):
            raise ValueError(f"min_score must be a number from 0 to 1, not {self.min_score!r}.")
        if not isinstance(self.seed, Integral | None):
            raise TypeError(f"seed must be a whole number, not {self.seed!r}.")
        if self.multiple_choice and not (self.check is None or self.check):
            raise ValueError("Multiple choice needs the check, which tells that a distractor is wrong.")
        if self.quality not in QUALITIES:
            raise ValueError(f"quality must be one of {', '.join(QUALITIES)}, not {self.quality!r}.")
        if self.quality == "high" and not (self.check is None or self.check):
            raise ValueError("quality='high' needs the check, which holds the chat model's pairs to the text.")
        if not _is_list_of(lambda name: isinstance(name, str | PathLike), self.voters):
            raise TypeError("voters must be a list of checkpoints: folders, Hub ids or shipped names.")
        if not _is_list_of(_is_result, self.avoid):
            raise TypeError("avoid must be a list of earlier results, each with its keys.")

    def updated(
        self,
        generation_config: GenerationConfig | None = None,
        generate_kwargs: Mapping[str, Any] | None = None,
        **given: Any,
    ) -> "Options":
        """With a caller's keyword arguments on top. None stands for an argument that was left out."""
        if not isinstance(generation_config, GenerationConfig | None):
            raise TypeError(f"generation_config must be a GenerationConfig, not {type(generation_config).__name__}.")
        layers = (
            {name: getattr(generation_config, name, None) for name in GENERATION_OPTIONS},
            generate_kwargs or {},
            given,
        )
        given = {name: value for layer in layers for name, value in layer.items() if value is not None}
        for name in given:
            _check_name(name)

        def among(names: Sequence[str]) -> dict[str, Any]:
            return {name: value for name, value in given.items() if name in names}

        return replace(
            self,
            **among(_OWN),
            for_all_rows={**self.for_all_rows, **among(FIELDS)},
            generation={**self.generation, **among(GENERATION_OPTIONS)},
        )

    def count(self, has_answer: bool) -> int:
        """How many questions an input is to get."""
        return self.num_questions or (1 if has_answer else DEFAULT_QUESTIONS)

    def checks(self, has_answer: bool) -> bool:
        """Whether pairs go to the judge."""
        return bool(not has_answer or self.checker or self.multiple_choice) if self.check is None else bool(self.check)

    @property
    def draws(self) -> bool:
        """Whether consensus takes the place of search."""
        return bool(self.consensus or self.voters)

    @property
    def for_search(self) -> dict[str, Any]:
        return {**self.generation, "precision": self.precision, "batch_size": self.batch_size}


_OWN = tuple(own.name for own in fields(Options) if own.name not in ("for_all_rows", "generation"))


def _check_name(name: str) -> None:
    if name not in (known := (*FIELDS, *_OWN, *GENERATION_OPTIONS)):
        close = difflib.get_close_matches(name, known, n=1)
        hint = f"Did you mean {close[0]!r}?" if close else f"Use {', '.join(FIELDS + _OWN)} or a generation option."
        raise TypeError(f"Unknown argument {name!r}. {hint}")


def _is_list_of(fits: Callable[[Any], bool], value: Any) -> bool:
    return isinstance(value, list | tuple) and all(map(fits, value))


def _is_result(value: Any) -> bool:
    return isinstance(value, Mapping) and {"question", "answer", "question_type", "evidence"} <= value.keys()
