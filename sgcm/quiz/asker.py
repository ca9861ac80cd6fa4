"""The quiz as the pipeline sees it: one asker for texts with no answer, and one that checks another's results."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from sgcm.asking.asker import Asker, Outcome, attempt
from sgcm.asking.options import Options
from sgcm.checkpoints import QUIZ_JUDGE
from sgcm.processing.requests import Request
from sgcm.processing.results import Result
from sgcm.quiz.maker import Models, QuizMaker
from sgcm.quiz.rounds import QuizOrder


class QuizAsker:
    def __init__(self, maker: QuizMaker) -> None:
        self.maker = maker

    def check_options(self, options: Options, has_answer: bool) -> None:
        self.maker.require_writer(models_for(options, has_answer))

    def ask(self, requests: Sequence[Request], options: Options) -> list[Outcome]:
        order = QuizOrder(
            options.count(has_answer=False),
            multiple_choice=options.multiple_choice,
            seed=options.seed,
            avoid=options.avoid,
        )
        order = replace(order, progress=options.progress or order.progress)

        def make(request: Request) -> list[Result]:
            own = replace(order, question_types=request.question_types, about=request.about)
            return self.maker.make(request.as_document(), own, models_for(options, has_answer=False))

        return [attempt(make, request) for request in requests]


class CheckingAsker:
    """Marks the results of another asker as supported or not and, for multiple choice, adds distractors."""

    def __init__(self, asker: Asker, maker: QuizMaker) -> None:
        self.asker, self.maker = asker, maker

    def check_options(self, options: Options, has_answer: bool) -> None:
        self.asker.check_options(options, has_answer)
        if options.multiple_choice:
            self.maker.require_writer(models_for(options, has_answer))

    def ask(self, requests: Sequence[Request], options: Options) -> list[Outcome]:
        outcomes = self.asker.ask(requests, options)
        answered = {at: outcome for at, outcome in enumerate(outcomes) if isinstance(outcome, list)}
        by_text = defaultdict(list)
        for at in answered:
            by_text[requests[at].context, id(requests[at].document)].append(at)

        def check(places: list[int]) -> None:
            results = [result for at in places for result in answered[at]]
            document = requests[places[0]].as_document()
            self.maker.check(document, results, options.multiple_choice, models_for(options, has_answer=True))

        for places in by_text.values():
            if error := attempt(check, places):
                for at in places:
                    outcomes[at] = error
        return outcomes


def models_for(options: Options, has_answer: bool) -> Models:
    checker = (options.checker or QUIZ_JUDGE) if options.checks(has_answer) else None
    return Models(options.precision, options.writer, checker, options.quality)
