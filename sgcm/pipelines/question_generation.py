"""The pipeline. It turns rows into requests, and leaves the rest to an asker."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain
from typing import Any

from transformers import Pipeline

from sgcm.asking.asker import Outcome, on_valid
from sgcm.asking.options import Options
from sgcm.asking.pointer_quizzes import GermanQuizzes
from sgcm.asking.results import Answered
from sgcm.downloads import HUB_OPTIONS
from sgcm.pipelines import bulk
from sgcm.pipelines.askers import SGCMAskers, asker_for
from sgcm.pipelines.rows import Rows, check_one_context, is_one_row, numbered
from sgcm.processing.requests import Request, check_types, to_request
from sgcm.processing.results import Result
from sgcm.quiz.maker import QuizMaker
from sgcm.readers import Document, load_document
from sgcm.readers.languages import check_language
from sgcm.runtime.products import choose_precision

TASK = "question-generation"
FILES_KEPT = 4  # rows often name the same file


class QuestionGenerationPipeline(Pipeline):
    """Makes a quiz of a text, or asks the question that an answer answers, and shows the evidence."""

    _load_tokenizer = True
    _load_processor = _load_image_processor = _load_video_processor = _load_feature_extractor = False
    options = Options()  # an instance has those that its constructor was given

    def __init__(self, model: Any, tokenizer: Any = None, device: Any = None, **kwargs: Any) -> None:
        tokenizer = tokenizer or getattr(kwargs.get("processor"), "tokenizer", None)
        self.asker = asker_for(model, tokenizer, **{name: kwargs.pop(name) for name in HUB_OPTIONS if name in kwargs})
        super().__init__(model, tokenizer, device=bulk.place_for_this_process(model, device), **kwargs)
        self.options = self._forward_params["options"].updated(batch_size=self._batch_size)

    @property
    def quizzes(self) -> QuizMaker | GermanQuizzes:
        """For work on single items: checking a pair, finding its evidence, suggesting distractors."""
        return self.asker.quizzes if isinstance(self.asker, SGCMAskers) else GermanQuizzes()

    def __call__(self, inputs: Any = None, *, num_workers: int | None = None, **kwargs: Any) -> Any:
        """Return one input's results, a list of those for a list, or an iterator of them for a stream.

        Args:
            inputs: A context, a dict of the fields of `Request`, or a list, generator or Dataset of those.
            num_workers: Has no effect: the search has threads of its own.
            **kwargs: Fields for all inputs, such as `context` and `answer`; the `Options`; and those of `generate`,
                by name or in `generation_config` or `generate_kwargs`.
        """
        options = self.options.updated(**kwargs)
        check_one_context(inputs, options.for_all_rows)
        if is_one_row(inputs):
            return super().__call__({} if inputs is None else inputs, options=options)
        answered = super().__call__(rows := Rows(inputs), options=options)
        return answered if rows.is_stream else list(answered)

    def outcomes(self, rows: Sequence[Any], **kwargs: Any) -> list[Outcome]:
        """As a call on a list, but a bad row's error takes the place of its results, and nothing is warned of."""
        return [one.outcome for one in self.answer_each(rows, self.options.updated(**kwargs))]

    def answer_each(self, rows: Sequence[Any], options: Options) -> list[Answered]:
        """The outcomes, each with the warning that a call would give."""
        answered = on_valid(partial(self.forward, options=options), list(self._requests(rows, options)))
        return [Answered(one) if isinstance(one, Exception) else one for one in answered]

    def check_options(self, options: Options, has_answer: bool) -> None:
        """Raise what every input of this kind would raise."""
        choose_precision(options.precision, self.device)
        check_types(options.for_all_rows.get("question_type"), self.model.config.question_types)
        self.asker.check_options(options, has_answer)

    def _sanitize_parameters(self, options: Options | None = None, **kwargs: Any) -> tuple[dict[str, Any], ...]:
        parameters = {"options": options or self.options.updated(**kwargs)}
        return parameters, parameters, {}

    def preprocess(
        self, row: Any, options: Options | None = None, load: Callable[..., Document] = load_document
    ) -> list[Request]:
        """A batch of one."""
        options = options or self.options
        request = to_request(row, options.for_all_rows, self.model.config.question_types, load)
        self.check_options(options, bool(request.answer))
        if request.answer or not options.writer:  # a caller's own quiz writer may know another language
            check_language(request.document or request.context, self.model.config.language)
        return [request]

    def _forward(self, requests: Sequence[Request], options: Options | None = None) -> list[Answered]:
        options = options or self.options
        if self.asker.model.training:  # a model straight from a trainer would apply dropout
            self.model.eval()
        outcomes = zip(requests, self.asker.ask(requests, options), strict=True)
        return [Answered.of(request, outcome, self.asker.promised(request, options)) for request, outcome in outcomes]

    def postprocess(self, batch: Sequence[Answered], stacklevel: int = 5) -> list[Result]:
        [answered] = batch
        if isinstance(answered.outcome, Exception):
            raise answered.outcome
        if answered.warning:
            warnings.warn(answered.warning, stacklevel=stacklevel)  # at the caller's line
        return answered.outcome

    def get_iterator(
        self, rows: Any, num_workers: int, batch_size: int, preprocess_params: dict[str, Any], *others: Any
    ) -> Iterator[list[Result]]:
        """Rows go to the asker in pools, which it sorts by length and batches. A list is checked whole first."""
        options, is_stream = preprocess_params.get("options", self.options), getattr(rows, "is_stream", True)

        def requests() -> Iterator[Request]:
            for index, request in enumerate(self._requests(rows, options)):
                if isinstance(request, Exception):
                    raise numbered(request, index)
                yield request

        pools = bulk.pools(requests() if is_stream else list(requests()), lambda request: len(request.context))
        answer = partial(self.forward, options=options)
        shares = (is_stream if options.shard is None else options.shard) and bulk.is_launched_in_parallel()
        answered = bulk.shared_out(pools, answer, self.device) if shares else map(answer, pools)
        for index, one in enumerate(chain.from_iterable(answered)):
            if isinstance(one.outcome, Exception):
                raise numbered(one.outcome, index)
            yield self.postprocess([one], stacklevel=3 if is_stream else 4)

    def _requests(self, rows: Any, options: Options) -> Iterator[Request | Exception]:
        load = lru_cache(FILES_KEPT)(load_document)
        for row in rows:
            try:
                yield from self.preprocess(row, options, load)
            except (OSError, TypeError, ValueError) as error:
                yield error
