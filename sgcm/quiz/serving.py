"""Serves the pipeline's requests for quizzes, checks and multiple choice."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from sgcm.pipelines.requests import Request
from sgcm.pipelines.results import Result
from sgcm.processing.inputs import SGCMProcessor
from sgcm.processing.question_types import attributes_of
from sgcm.processing.sentences import squeeze
from sgcm.quiz.checker import DEFAULT_CHECKER, SUPPORTED, Checker, support
from sgcm.quiz.distractors import Distractors, with_distractors
from sgcm.quiz.document import Document, excerpt_around
from sgcm.quiz.making import QuizMaker, Write
from sgcm.quiz.paraphrases import ParaphraseJudge
from sgcm.quiz.planning import Planner
from sgcm.quiz.proposer import Proposer
from sgcm.runtime.products import choose_precision

DEFAULT_QUESTIONS = 10
CHECKED_TOKENS = 250  # around the evidence for a caller's answer


class QuizServer:
    """The checking models are loaded on first use."""

    def __init__(self, model: Any, processor: SGCMProcessor) -> None:
        self.model, self.processor = model, processor
        self._load_checker, self._load_judge = cache(Checker), cache(ParaphraseJudge)

    def _placement(self, options: dict[str, Any]) -> tuple[Any, str]:
        return self.model.device, choose_precision(options.get("precision", "auto"), self.model.device)

    def _checker(self, options: dict[str, Any]) -> Checker:
        return self._load_checker(str(options.get("checker", DEFAULT_CHECKER)), *self._placement(options))

    def _check_proposes(self) -> None:
        if not self.model.config.proposal_prefix:
            raise ValueError(
                "This checkpoint was not trained to propose answers, which a quiz and multiple choice need. "
                "Give an answer, or train it with proposal_share."
            )

    def _proposer(self, request: Request, options: dict[str, Any]) -> Proposer:
        self._check_proposes()
        document = Document(request.context, self.processor, request.about)
        return Proposer(self.model, self.processor, document, options.get("precision", "auto"))

    def types_of(self, request: Request) -> list[str]:
        """Raises if the checkpoint cannot make this quiz."""
        self._check_proposes()
        trained = self.model.config.question_types
        return list(dict.fromkeys(name for given in request.question_types for name in attributes_of(given, trained)))

    def quiz(self, request: Request, write: Write, options: dict[str, Any]) -> list[Result]:
        proposer = self._proposer(request, options)
        planner = Planner(proposer.document, proposer, self.types_of(request), options.get("seed"))
        checker = self._checker(options) if options.get("check", True) else None
        count, progress = options.get("num_questions", DEFAULT_QUESTIONS), options.get("progress", lambda _: None)
        items = QuizMaker(planner, write, checker).make(count, progress)
        if checker and options.get("multiple_choice"):
            find = Distractors(proposer, checker)
            return [with_distractors(item.result, find(item.result, item.guesses), False) for item in items]
        return [item.result for item in items]

    def check(self, answered: Sequence[tuple[Request, list[Result]]], options: dict[str, Any]) -> None:
        """Add the verdict, and any distractors, to the results for callers' own answers."""
        read, checker = cache(self.processor.read), self._checker(options)
        rows = [(request, result) for request, results in answered for result in results]
        passages = []
        for request, result in rows:
            passage, best = read(request.context), result["evidence"][0]
            span = excerpt_around(passage, passage.sentences_at((best["start"], best["end"])).start, CHECKED_TOKENS)
            passages.append(squeeze(request.context[slice(*span)]))
        replies = checker.guesses([(one["question"], text) for (_, one), text in zip(rows, passages, strict=True)])
        doubted = []
        for (_, result), guesses, text in zip(rows, replies, passages, strict=True):
            result["support"] = support(guesses, result["answer"], result["question"])
            if result["support"] < SUPPORTED and result["start"] is None:
                doubted.append((result, (text, result["question"], result["answer"])))
        if doubted:
            opinions = self._load_judge(*self._placement(options))([case for _, case in doubted])
            for (result, _), opinion in zip(doubted, opinions, strict=True):
                result["support"] = opinion
        finders = cache(lambda context: Distractors(self._proposer(Request(context), options), checker))
        for (request, result), guesses in zip(rows, replies, strict=True):
            result["supported"] = result["support"] >= SUPPORTED
            if options.get("multiple_choice"):
                found = finders(request.context)(result, guesses) if result["supported"] else []
                result.update(with_distractors(result, found, is_own_answer=True))
