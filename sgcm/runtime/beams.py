"""The bookkeeping of beam search for one input. Unpruned, it makes the same choices as transformers' beam search."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

# Pruning drops a beam that is far behind the ones to be returned (in nats; longer beams drift further apart)...
MARGIN, MARGIN_PER_TOKEN = 1.0, 0.03
# ...or that could not beat the finished ones even if this many more tokens cost it nothing.
FREE_TOKENS = 2


@dataclass(frozen=True)
class SearchSettings:
    beams: int
    returned: int
    max_length: int
    length_penalty: float
    early_stopping: bool | str
    prefix: tuple[int, ...]  # the start token, and the forced first token if there is one
    end_id: int
    forced_last_id: int | None
    prune: bool
    banned_first: tuple[int, ...] = ()  # tokens that may not follow the prefix


class Beam(NamedTuple):
    score: float
    tokens: tuple[int, ...]
    parent: int = 0  # its place among the previous step's running beams


class Beams:
    """`running` scores are log-probabilities; `finished` ones are divided by length ** length_penalty."""

    def __init__(self, settings: SearchSettings) -> None:
        self.settings = settings
        self.width = settings.beams
        self.choices = settings.beams + 1  # next tokens to see for each beam: one of them may end the sequence
        self.running = [Beam(0.0, settings.prefix)]
        self.finished: list[Beam] = []

    def extend(self, log_probabilities: Sequence[Sequence[float]], tokens: Sequence[Sequence[int]]) -> None:
        """Take each running beam's candidates for the next token. The search is over when `running` is empty."""
        settings, parents = self.settings, self.running
        generated = len(parents[0].tokens)
        candidates = sorted(
            (-beam.score - cost, place, token)
            for place, beam in enumerate(parents)
            for cost, token in zip(log_probabilities[place], tokens[place], strict=True)
        )
        self.running = []
        for rank, (cost, place, token) in enumerate(candidates):
            sequence = (*parents[place].tokens, token)
            if token != settings.end_id and len(sequence) < settings.max_length:
                self.running.append(Beam(-cost, sequence, place))
                if len(self.running) == settings.beams:
                    break
            elif rank < settings.beams:
                self.finished.append(Beam(-cost / generated**settings.length_penalty, sequence))
        self.finished = sorted(self.finished, reverse=True)[: settings.beams]
        if self.running and self._is_settled(generated):
            self.running = []
        elif settings.prune:
            self._prune(generated)

    def _is_settled(self, generated: int) -> bool:
        settings = self.settings
        if len(self.finished) < settings.beams:
            return False
        if settings.early_stopping is True or settings.beams == 1:
            return True
        hopeful = settings.early_stopping == "never" and settings.length_penalty > 0
        length = settings.max_length - 1 if hopeful else generated
        return self.running[0].score / length**settings.length_penalty <= self.finished[-1].score

    def _prune(self, generated: int) -> None:
        last = self.settings.returned - 1
        margin = MARGIN + MARGIN_PER_TOKEN * generated
        floor = self.running[last].score - margin if len(self.running) > last else -float("inf")
        if len(self.finished) > last:
            lengths = (generated + 1, generated + FREE_TOKENS)
            floor = max(floor, min(self.finished[last].score * n**self.settings.length_penalty for n in lengths))
        self.running = [beam for beam in self.running if beam.score >= floor]
