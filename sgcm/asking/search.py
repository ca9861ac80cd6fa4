"""The question for a given answer, by SGCM's search."""

import math
from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from sgcm.asking.asker import Outcome, attempt, on_valid
from sgcm.asking.options import MAX_BEAMS, Options
from sgcm.asking.results import Candidates, good_questions, to_results
from sgcm.checkpoints import locate_generator
from sgcm.configuration import SGCMConfig
from sgcm.modeling_sgcm import SGCMForConditionalGeneration
from sgcm.processing.inputs import SGCMProcessor
from sgcm.processing.reading import Reading
from sgcm.processing.requests import Request
from sgcm.processing.results import Result
from sgcm.runtime import generation
from sgcm.runtime.engine import SearchOutput

MAX_QUESTIONS_FOR_AN_ANSWER = 50
WIDENING = 4  # most beams are the same question in other words, so more are searched than returned


def load_sgcm(name: str, device: Any, **hub: Any) -> tuple[SGCMForConditionalGeneration, SGCMProcessor]:
    """From a folder, a Hub id or a shipped name. Plain BART would load too, and write nonsense."""
    location = locate_generator(name)
    if (kind := SGCMConfig.get_config_dict(location, **hub)[0].get("model_type")) != SGCMConfig.model_type:
        raise ValueError(f"{name} is not an SGCM checkpoint: its model type is {kind!r}.")
    model = SGCMForConditionalGeneration.from_pretrained(location, **hub)
    return model.to(device), SGCMProcessor.from_pretrained(location, config=model.config, **hub)


class SearchAsker:
    def __init__(self, model: SGCMForConditionalGeneration, processor: SGCMProcessor) -> None:
        self.model, self.processor = model, processor

    def check_options(self, options: Options, has_answer: bool) -> None:
        if options.count(has_answer) > MAX_QUESTIONS_FOR_AN_ANSWER:
            raise ValueError(f"For one answer, num_questions may be up to {MAX_QUESTIONS_FOR_AN_ANSWER}.")

    def ask(self, requests: Sequence[Request], options: Options) -> list[Outcome]:
        def answer(readings: list[Reading]) -> list[list[Result]]:
            return self.results(readings, self._candidates(readings, options), options)

        return on_valid(answer, self.read(requests, options.precision))

    def read(self, requests: Sequence[Request], precision: str) -> list[Reading | Exception]:
        """Each request's model input. In a long passage, the model's salience helps to choose the window."""
        split = cache(self.processor.read)  # rows often share a passage
        find_salience = partial(generation.salience, self.model, precision=precision)
        return [
            attempt(
                partial(self.processor.prepare, passage=split(request.context), find_salience=find_salience), request
            )
            for request in requests
        ]

    def results(self, readings: Sequence[Reading], found: Sequence[Candidates], options: Options) -> list[list[Result]]:
        types, count = self.model.config.question_types, options.count(has_answer=True)
        return [to_results(*pair, types, count) for pair in zip(readings, found, strict=True)]

    def questions(self, output: SearchOutput) -> list[str]:
        return self.processor.questions(beam.tokens for beam in output.beams)

    def _candidates(self, readings: Sequence[Reading], options: Options) -> list[Candidates]:
        """An input that the first search leaves short of good questions gets a wider one."""
        wanted = options.count(has_answer=True)
        width = 1 if wanted == 1 else min(WIDENING * wanted, MAX_BEAMS)
        found = self._search(readings, width, options)
        short = [
            at
            for at, reading in enumerate(readings)
            if len(good_questions(found[at].scores, reading.request.answer)) < wanted
        ]
        if short and width < MAX_BEAMS:
            again = self._search([readings[at] for at in short], min(WIDENING * width, MAX_BEAMS), options)
            for at, candidates in zip(short, again, strict=True):
                found[at] = candidates
        return found

    def _search(self, readings: Sequence[Reading], returned: int, options: Options) -> list[Candidates]:
        search, defaults = options.for_search, self.model.generation_config
        sampling = search.get("do_sample", defaults.do_sample)
        beams = search.get("num_beams", 1 if sampling else defaults.num_beams) or 1
        search.update(num_return_sequences=returned, num_beams=1 if sampling and beams == 1 else max(beams, returned))
        found = []
        for output in generation.search(self.model, [reading.input for reading in readings], **search):
            found.append(Candidates({}, output.salience))
            for question, beam in zip(self.questions(output), output.beams, strict=True):
                found[-1].scores.setdefault(question, math.exp(beam.score))
        return found
