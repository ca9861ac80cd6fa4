"""Draws many sequences for one input. Those that begin alike share one running beam until they part."""

import math
import zlib
from collections.abc import Sequence
from itertools import accumulate, pairwise

from sgcm.runtime.beams import Beam, SearchSettings

DRAWN_FROM = 10  # the likeliest tokens
LIKELY_ENOUGH = math.log(0.02)  # rarer tokens are never drawn (epsilon sampling)
FLATTENING = 0.7  # probabilities are raised to this power, so that branches part sooner


class Draws:
    """A beam's draws are dealt out to its next tokens by their probabilities (systematic sampling).

    `finished` has one beam for each draw, with its log-probability.
    """

    def __init__(self, settings: SearchSettings, count: int) -> None:
        self.settings = settings
        self.width, self.choices = count, DRAWN_FROM
        self.running = [Beam(0.0, settings.prefix)]
        self.finished: list[Beam] = []
        self._counts = [count]  # for each running beam

    def extend(self, log_probabilities: Sequence[Sequence[float]], tokens: Sequence[Sequence[int]]) -> None:
        parents = zip(self.running, self._counts, log_probabilities, tokens, strict=True)
        self.running, self._counts = [], []
        for place, (parent, count, costs, choices) in enumerate(parents):
            least = min(LIKELY_ENOUGH, costs[0])
            # In the tokens' own order, which rounding cannot change.
            likely = sorted((token, cost) for token, cost in zip(choices, costs, strict=True) if cost >= least)
            for (token, cost), share in zip(
                likely, self._deal(parent, count, [cost for _, cost in likely]), strict=True
            ):
                beam = Beam(parent.score + cost, (*parent.tokens, token), place)
                if token == self.settings.end_id or len(beam.tokens) == self.settings.max_length:
                    self.finished += [beam] * share
                elif share:
                    self.running.append(beam)
                    self._counts.append(share)

    def _deal(self, parent: Beam, count: int, costs: list[float]) -> list[int]:
        edges = [0.0, *accumulate(map(math.exp, costs))]
        # A hash stands in for a random number, so that neither a seed nor the rest of the batch matters.
        offset = zlib.crc32(repr(parent.tokens).encode()) / 2**32
        return [
            after - before for before, after in pairwise(int(count * (edge / edges[-1]) + offset) for edge in edges)
        ]


class Branches(Draws):
    """Sequences that part early and then stay likely: draws go by highest quotient, and a lone one is greedy."""

    def _deal(self, parent: Beam, count: int, costs: list[float]) -> list[int]:
        shares = [0] * len(costs)
        for _ in range(count):
            shares[max(range(len(costs)), key=lambda at: FLATTENING * costs[at] - math.log(2 * shares[at] + 1))] += 1
        return shares
