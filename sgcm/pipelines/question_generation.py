"""The pipeline."""

import math
import os
import re
import warnings
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import Any

import torch
from transformers import Pipeline, pipeline

from sgcm.checkpoints import QUIZ_JUDGE, locate
from sgcm.modeling_pointer import PointerGeneratorForQG
from sgcm.modeling_sgcm import SGCMForConditionalGeneration
from sgcm.pipelines import bulk
from sgcm.pipelines.consensus import DRAWS, Drawn, by_agreement
from sgcm.pipelines.german import GermanAsker
from sgcm.pipelines.reading import Reading, read
from sgcm.pipelines.requests import (
    FIELDS,
    MAX_BEAMS,
    MAX_QUESTIONS_FOR_AN_ANSWER,
    Request,
    check_options,
    search_options,
    to_request,
)
from sgcm.pipelines.results import Candidates, Result, good_questions, shortfall, to_results
from sgcm.processing.inputs import SGCMProcessor
from sgcm.quiz.maker import Models, QuizMaker
from sgcm.quiz.rounds import DEFAULT_QUESTIONS, QuizOrder
from sgcm.readers.document import Document
from sgcm.runtime import generation
from sgcm.runtime.engine import Found
from sgcm.runtime.products import choose_precision

TASK = "question-generation"
WIDENING = 4  # most beams are the same question in other words, so more are searched than returned


class QuestionGenerationPipeline(Pipeline):
    """Makes a quiz of a text, or asks the question that an answer answers, and shows the evidence."""

    _load_tokenizer = True
    _load_processor = _load_image_processor = _load_video_processor = _load_feature_extractor = False

    def __init__(self, model: Any, tokenizer: Any = None, device: Any = None, **kwargs: Any) -> None:
        self._sgcm = model.get_base_model() if hasattr(model, "get_base_model") else model
        if not isinstance(self._sgcm, SGCMForConditionalGeneration | PointerGeneratorForQG):
            raise TypeError(
                f"The {TASK} pipeline needs an SGCM checkpoint or a pointer-generator, and this one loads as "
                f"{type(self._sgcm).__name__}. If you trained it, pass the run's output folder, "
                "not a checkpoint-N folder inside it."
            )
        if tokenizer is None:
            raise TypeError("With a model object, pass its tokenizer too.")
        if bulk.is_launched_in_parallel() and not hasattr(model, "hf_device_map"):
            if device is None and torch.cuda.is_available():
                device = int(os.environ.get("LOCAL_RANK", "0"))
            if device not in (None, -1):
                model.to(device)  # within a process group, Pipeline leaves a model where it is
        kwargs.pop("local_files_only", None)  # `pipeline` has used it, and passes it on
        super().__init__(model, tokenizer, device=device, **kwargs)
        self.german = GermanAsker(model, tokenizer) if isinstance(model, PointerGeneratorForQG) else None
        if self.german is None:
            self.inputs = SGCMProcessor(tokenizer, model.config)
            self.quizzes = QuizMaker(self._sgcm, self.inputs)
        self._load_voter = cache(partial(load_pipeline, device=self.device))

    def _sanitize_parameters(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
        options = {name: value for name, value in options.items() if value is not None}
        check_options(options)
        choose_precision(options.get("precision", "auto"), self.device)
        return {}, options, {}

    def __call__(self, inputs: Any = None, **kwargs: Any) -> Any:
        """Ask about one input, or many.

        Args:
            inputs: A context, a dict of the fields below, or a list, generator or Dataset of those.
            context: The passage, of any length.
            answer: What the question should be answered by: words of the passage or, for SGCM, a paraphrase.
                Without one, SGCM makes a quiz, and a pointer-generator asks about every phrase.
            answer_start: Which occurrence of the answer is meant.
            question_type: An attribute such as "causal relationship", a skill, or "factual". For a quiz, also a list.
            salient: Text, or a list of texts, quoted from the passage. The question is steered to those sentences.
            about: A quotation or a topic, or a list of them, that a quiz keeps to.
            num_questions: How many distinct questions to return for each input. A quiz has 10 by default.
            check: Judge each pair. A quiz does so by default, and drops the pairs that fail.
            checker: Another judge, or an extractive question-answering model, to check with.
            writer: Another checkpoint to write the quiz with.
            multiple_choice: Add distractors.
            seed: Draw a different quiz.
            progress: A function that is told how many questions a quiz has so far.
            consensus: Draw many questions, and return those that agree best with the rest. Slower.
            voters: More checkpoints to draw from, which turns `consensus` on.
            precision: "auto", "fp32", "bf16" or "int8".
            attention: With a pointer-generator, add the decoder's attention scores to each result.
            batch_size: Inputs searched at once. By default it follows their length.
            shard: Whether processes under `accelerate launch` share the work. By default they do for a stream.
            **kwargs: Options of `generate`, such as `num_beams`.

        Returns:
            For one input, a list of results. For a list, a list of those; for a stream, an iterator of them.
        """
        options = self._options(kwargs)
        if "context" in options and (isinstance(inputs, str) or (isinstance(inputs, Mapping) and "context" in inputs)):
            raise TypeError("The context was given twice.")
        if inputs is None or isinstance(inputs, str | Mapping):
            (results,) = self._stream([{} if inputs is None else inputs], {**options, "shard": False}, numbered=False)
            return results
        if isinstance(inputs, bytes) or not (isinstance(inputs, Iterable) or hasattr(inputs, "__getitem__")):
            raise TypeError(
                f"Pass a text, a dict, or a list, generator or Dataset of them, not {type(inputs).__name__}."
            )
        if hasattr(inputs, "columns") and hasattr(inputs, "to_dict"):  # a DataFrame would iterate over its column names
            inputs = inputs.to_dict("records")
        if isinstance(inputs, list | tuple):
            return list(self._stream(inputs, {"shard": False, **options}, check_first=True))
        return self._stream(inputs, options)

    def outcomes(self, rows: Sequence[Any], **kwargs: Any) -> list[list[Result] | Exception]:
        """As a call on a list, but a bad row's error takes the place of its results, and nothing is warned of."""
        options, checked = self._options(kwargs), list[Any]()
        for row in rows:
            try:
                checked.append(self._request(row, options))
            except (TypeError, ValueError) as error:
                checked.append(error)
        answered = iter(self._answer([one for one in checked if isinstance(one, Request)], options))
        return [next(answered) if isinstance(one, Request) else one for one in checked]

    def to_request(self, row: Any, **kwargs: Any) -> Request:
        """Check a row and the options, and raise what a call would, without asking."""
        return self._request(row, self._options(kwargs))

    def _options(self, given: dict[str, Any]) -> dict[str, Any]:
        return {**self._forward_params, **self._sanitize_parameters(**{"batch_size": self._batch_size, **given})[1]}

    def _request(self, row: Any, options: dict[str, Any]) -> Request:
        defaults = {name: options[name] for name in FIELDS if name in options}
        request = to_request(row, defaults, self.model.config.question_types)
        if request.answer and options.get("num_questions", 1) > MAX_QUESTIONS_FOR_AN_ANSWER:
            raise ValueError(f"For one answer, num_questions may be up to {MAX_QUESTIONS_FOR_AN_ANSWER}.")
        return request

    def _stream(
        self, rows: Iterable[Any], options: dict[str, Any], numbered: bool = True, check_first: bool = False
    ) -> Iterator[list[Result]]:
        usual = deque[int]()  # how many results each input in progress gets by default

        def named(error: Exception, index: int) -> Exception:
            return type(error)(f"Input {index}: {error}") if numbered else error

        def requests() -> Iterator[Request]:
            for index, row in enumerate(rows):
                try:
                    request = self._request(row, options)
                    usual.append(0 if self.german else 1 if request.answer else DEFAULT_QUESTIONS)
                    yield request
                except (TypeError, ValueError) as error:
                    raise named(error, index) from None

        pools = bulk.pools(list(requests()) if check_first else requests())
        answer = partial(self._answer, options=options)
        sharing = options.get("shard", True) and bulk.is_launched_in_parallel()
        answered = bulk.shared_out(pools, answer, self.device) if sharing else map(answer, pools)
        for index, outcome in enumerate(outcome for pool in answered for outcome in pool):
            if isinstance(outcome, Exception):
                raise named(outcome, index)
            if len(outcome) < (wanted := options.get("num_questions", usual.popleft())):
                warnings.warn(shortfall(len(outcome), wanted), stacklevel=3)
            yield outcome

    def _answer(self, requests: Sequence[Request], options: dict[str, Any]) -> list[list[Result] | Exception]:
        if self._sgcm.training:  # a model straight from a trainer would apply dropout
            self.model.eval()
        if self.german:
            return self.german(requests, options)
        if options.get("attention"):
            raise ValueError("Only a pointer-generator returns its attention. An SGCM checkpoint gives evidence.")
        given = [request for request in requests if request.answer]
        answered = self._ask(given, options)
        if given and options.get("check", options.get("checker") or options.get("multiple_choice")):
            by_context = defaultdict(list)
            for request, results in zip(given, answered, strict=True):
                by_context[request.context] += results if isinstance(results, list) else []
            for context, results in by_context.items():
                wants_options = options.get("multiple_choice", False)
                self.quizzes.check(Document.from_text(context), results, wants_options, _models(options))
        outcomes = iter(answered)
        return [next(outcomes) if request.answer else self._quiz(request, options) for request in requests]

    def _quiz(self, request: Request, options: dict[str, Any]) -> list[Any] | Exception:
        order = QuizOrder(
            options.get("num_questions", DEFAULT_QUESTIONS),
            request.question_types,
            request.about,
            **{name: options[name] for name in ("multiple_choice", "seed", "progress") if name in options},
        )
        try:
            return self.quizzes.make(Document.from_text(request.context), order, _models(options))
        except ValueError as error:
            return error

    def _ask(self, requests: Sequence[Request], options: dict[str, Any]) -> list[Any]:
        """For each request with an answer, its results or the error that it raised."""
        panel = [self, *(self._load_voter(str(name)) for name in options.get("voters", ()))]
        splits = [cache(member.inputs.read) for member in panel]  # rows often share a passage
        precision = options.get("precision", "auto")
        outcomes: list[Any] = []
        for request in requests:
            try:
                outcomes.append(
                    [one.preprocess(request, split, precision) for one, split in zip(panel, splits, strict=True)]
                )
            except ValueError as error:
                outcomes.append(error)
        readings = [outcome for outcome in outcomes if isinstance(outcome, list)]  # each member's, for each request
        count = options.get("num_questions", 1)
        if len(panel) > 1 or options.get("consensus"):
            drawn = [member._draw([row[at] for row in readings], options) for at, member in enumerate(panel)]
            found: Iterator[Candidates] = map(by_agreement, zip(*drawn, strict=True))
        else:
            own = [reading for (reading,) in readings]
            found = iter(self._forward(own, **options))
        return [self.postprocess((one[0], next(found)), count) if isinstance(one, list) else one for one in outcomes]

    def preprocess(self, request: Request, split: Any, precision: str) -> Reading:
        find_salience = partial(generation.salience, self._sgcm, precision=precision)
        return read(request, split(request.context), self.inputs, find_salience)

    def _forward(self, readings: Sequence[Reading], **options: Any) -> list[Candidates]:
        wanted = options.get("num_questions", 1)
        candidates = 1 if wanted == 1 else min(WIDENING * wanted, MAX_BEAMS)
        found = self._search(readings, candidates, options)
        wider = min(WIDENING * candidates, MAX_BEAMS)
        if wider == candidates:
            return found
        wanting = [
            at
            for at, reading in enumerate(readings)
            if len(good_questions(found[at].scores, reading.request.answer)) < wanted
        ]
        for at, one in zip(wanting, self._search([readings[at] for at in wanting], wider, options), strict=True):
            found[at] = one
        return found

    def _search(self, readings: Sequence[Reading], returned: int, options: dict[str, Any]) -> list[Candidates]:
        if not readings:
            return []
        search = search_options(options)
        sampling = search.get("do_sample", self.model.generation_config.do_sample)
        beams = search.get("num_beams", 1 if sampling else self.model.generation_config.num_beams) or 1
        search.update(num_return_sequences=returned, num_beams=1 if sampling and beams == 1 else max(beams, returned))
        with self.device_placement():
            searched = generation.search(self._sgcm, [reading.source for reading in readings], **search)
        candidates = [Candidates({}, found.salience) for found in searched]
        for own, found in zip(candidates, searched, strict=True):
            for question, beam in zip(self._questions(found), found.beams, strict=True):
                own.scores.setdefault(question, math.exp(beam.score))
        return candidates

    def _draw(self, readings: Sequence[Reading], options: dict[str, Any]) -> list[Drawn]:
        if "num_beams" in options:
            raise ValueError("Consensus draws its questions, so it takes no num_beams.")
        sources = [reading.source for reading in readings]
        with self.device_placement():
            drawn = generation.draw(self._sgcm, sources, DRAWS, **search_options(options))
        return [Drawn(self._questions(found), found.salience) for found in drawn]

    def _questions(self, found: Found) -> list[str]:
        return self.inputs.questions(beam.tokens for beam in found.beams)

    def postprocess(self, searched: tuple[Reading, Candidates], count: int = 1) -> list[Result]:
        return to_results(*searched, self.model.config.question_types, count)


def _models(options: dict[str, Any]) -> Models:
    checker = options.get("checker", QUIZ_JUDGE) if options.get("check", True) else None
    return Models(options.get("precision", "auto"), options.get("writer"), checker)


def load_pipeline(model: str | None = None, device: Any = None) -> QuestionGenerationPipeline:
    """`model` is a folder, a Hub id, or the name of a shipped checkpoint. No code of its own is run."""
    try:
        return pipeline(TASK, model=model and locate(model), device=device, trust_remote_code=False)
    except ValueError as error:  # `pipeline` puts the tracebacks of its tries into its message
        if causes := re.findall(r"(?m)^OSError: (.+(?:\n.+)*)", str(error)):
            raise OSError(causes[0]) from error
        raise
