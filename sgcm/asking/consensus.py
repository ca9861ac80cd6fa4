"""Ranks questions by how well they agree with all that the models might ask (minimum Bayes risk)."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from sgcm.asking.asker import Outcome, on_valid
from sgcm.asking.options import Options
from sgcm.asking.results import Candidates
from sgcm.asking.search import SearchAsker, load_sgcm
from sgcm.downloads import LoadOnce
from sgcm.processing.overlap import rouge_l
from sgcm.processing.reading import Reading
from sgcm.processing.requests import Request
from sgcm.processing.results import Result
from sgcm.runtime import generation

DRAWS = 32  # from each model
OWN_WEIGHT = 2  # of the first model's draws, against a voter's


class Drawn(NamedTuple):
    questions: list[str]
    salience: list[float]


def by_agreement(panel: Sequence[Drawn]) -> Candidates:
    """Score each question by its mean ROUGE-L against all the drawn ones. The evidence is the first model's."""
    counts = Counter(question for drawn in [*[panel[0]] * OWN_WEIGHT, *panel[1:]] for question in drawn.questions)
    agreement = {
        question: sum(count * rouge_l(question, other) for other, count in counts.items()) / counts.total()
        for question in counts
    }
    return Candidates(dict(sorted(agreement.items(), key=lambda item: -item[1])), panel[0].salience)


class ConsensusAsker:
    """`hub` holds the options for downloading voters."""

    def __init__(self, own: SearchAsker, **hub: Any) -> None:
        self.own, self.hub, self._once = own, hub, LoadOnce()

    def check_options(self, options: Options, has_answer: bool) -> None:
        self.own.check_options(options, has_answer)
        if "num_beams" in options.generation:
            raise ValueError("Consensus draws its questions, so it takes no num_beams.")

    def ask(self, requests: Sequence[Request], options: Options) -> list[Outcome]:
        voters = (self._once(load_sgcm, str(name), self.own.model.device, **self.hub) for name in options.voters)
        panel = [self.own, *(SearchAsker(*voter) for voter in voters)]

        def answer(rows: list[Any]) -> list[list[Result]]:
            by_member = list(zip(*rows, strict=True))
            drawn = [_draw(member, readings, options) for member, readings in zip(panel, by_member, strict=True)]
            return self.own.results(by_member[0], list(map(by_agreement, zip(*drawn, strict=True))), options)

        rows = zip(*(member.read(requests, options.precision) for member in panel), strict=True)
        return on_valid(answer, [next((one for one in row if isinstance(one, Exception)), row) for row in rows])


def _draw(member: SearchAsker, readings: Sequence[Reading], options: Options) -> list[Drawn]:
    outputs = generation.draw(member.model, [reading.input for reading in readings], DRAWS, **options.for_search)
    return [Drawn(member.questions(output), output.salience) for output in outputs]
