"""Which asker serves a request."""

from collections.abc import Sequence
from typing import Any

from sgcm.asking.asker import Asker, Outcome
from sgcm.asking.consensus import ConsensusAsker
from sgcm.asking.options import Options
from sgcm.asking.pointer import PointerAsker
from sgcm.asking.pointer_statements import StatementAsker
from sgcm.asking.search import SearchAsker
from sgcm.downloads import hub_options_of
from sgcm.modeling_pointer import PointerGeneratorForQG
from sgcm.modeling_sgcm import SGCMForConditionalGeneration
from sgcm.processing.inputs import SGCMProcessor
from sgcm.processing.requests import Request
from sgcm.quiz.asker import CheckingAsker, QuizAsker
from sgcm.quiz.maker import QuizMaker


class SGCMAskers:
    """A text with no answer gets a quiz. An answer's question comes from search or consensus, and may be checked."""

    def __init__(self, model: SGCMForConditionalGeneration, tokenizer: Any, **hub: Any) -> None:
        self.model, self.processor = model, SGCMProcessor(tokenizer, model.config)
        self.search = SearchAsker(model, self.processor)
        self.consensus = ConsensusAsker(self.search, **hub)
        self.quizzes = QuizMaker(model, self.processor, **hub)

    def check_options(self, options: Options, has_answer: bool) -> None:
        if options.attention:
            raise ValueError("Only a pointer-generator returns its attention. An SGCM checkpoint gives evidence.")
        if options.standalone or options.min_score is not None:
            raise ValueError("`standalone` and `min_score` are for the German model. Leave them out.")
        if options.avoid and has_answer:
            raise ValueError("`avoid` is for a quiz. For another question with this answer, raise num_questions.")
        self._asker(options, has_answer).check_options(options, has_answer)

    def promised(self, request: Request, options: Options) -> int:
        return options.count(bool(request.answer))

    def ask(self, requests: Sequence[Request], options: Options) -> list[Outcome]:
        outcomes = {}
        for has_answer in (True, False):
            if own := [request for request in requests if bool(request.answer) == has_answer]:
                outcomes[has_answer] = iter(self._asker(options, has_answer).ask(own, options))
        return [next(outcomes[bool(request.answer)]) for request in requests]

    def _asker(self, options: Options, has_answer: bool) -> Asker:
        if not has_answer:
            return QuizAsker(self.quizzes)
        asker = self.consensus if options.draws else self.search
        return CheckingAsker(asker, self.quizzes) if options.checks(has_answer) else asker


def asker_for(model: Any, tokenizer: Any, **hub: Any) -> SGCMAskers | PointerAsker:
    """Further models are downloaded as this one was, unless `hub` says otherwise."""
    model = model.get_base_model() if hasattr(model, "get_base_model") else model
    if not isinstance(model, SGCMForConditionalGeneration | PointerGeneratorForQG):
        raise TypeError(
            "The pipeline needs an SGCM checkpoint or a pointer-generator, and this one loads as "
            f"{type(model).__name__}. If you trained it, pass the run's output folder, "
            "not a checkpoint-N folder inside it."
        )
    if tokenizer is None:
        raise TypeError("With a model object, pass its tokenizer too.")
    if isinstance(model, PointerGeneratorForQG):
        return (StatementAsker if model.config.read_statements else PointerAsker)(model, tokenizer)
    return SGCMAskers(model, tokenizer, **{**hub_options_of(model), **hub})
