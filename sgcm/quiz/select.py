"""Which sentences to ask about, and in which order to try them."""

import random
import re
from collections.abc import Collection, Sequence
from itertools import accumulate

from sgcm.processing.windows import evenly
from sgcm.processing.words import content
from sgcm.quiz.outline import Outline
from sgcm.quiz.write import Writer

RUN, RUNS_AT_ONCE = 6, 4  # only a region's most promising runs of sentences are read, so time follows the count
TERM_WEIGHT, HEADING_WEIGHT, SUMMARY_WEIGHT = 0.3, 0.1, 0.2
SEED_NOISE, TIE_NOISE = 0.5, 1e-3  # ties would else go to the start of a region
_SUMMARY = re.compile(r"(?i)\b(summary|abstract|conclusions?|objectives|key (points|concepts|ideas|takeaways))\b")


class Selection:
    """The sentences are divided into a region for each question that is wanted."""

    def __init__(self, outline: Outline, lines: Sequence[int], writer: Writer, count: int, seed: int | None) -> None:
        self.outline, self.writer = outline, writer
        regions = evenly(lines, min(count, len(lines)))
        self.region_of = {at: number for number, region in enumerate(regions) for at in region}
        self._summary = content(outline.joined(at for at in outline.statements if _SUMMARY.search(outline.heading(at))))
        draw, noise = random.Random(int(seed or 0)), TIE_NOISE if seed is None else SEED_NOISE
        self._signal = {at: self._signals(at) + noise * draw.random() for at in lines}
        self._unread = [self._runs(region) for region in regions]
        self.salience: dict[int, float] = {}
        self.importance: dict[int, float] = {}  # of the sentences that were read and not yet tried
        self._tried = set[int]()  # regions
        self._read()

    def _runs(self, region: Sequence[int]) -> list[Sequence[int]]:
        runs = [region[start : start + RUN] for start in range(0, len(region), RUN)]
        return sorted(runs, key=lambda run: -sum(self._signal[at] for at in run))

    def _read(self) -> None:
        lines = sorted(at for runs in self._unread for run in runs[:RUNS_AT_ONCE] for at in run)
        self._unread = [runs[RUNS_AT_ONCE:] for runs in self._unread]
        salience = self.writer.salience(self.outline, lines)
        self.salience.update(salience)
        self.importance.update({at: salience[at] + self._signal[at] for at in salience})

    def _signals(self, at: int) -> float:
        """What the document itself says of a sentence: by bold terms, by its heading, and by a summary."""
        own, heading = content(self.outline.lines[at].text), content(self.outline.heading(at))
        return (
            TERM_WEIGHT * bool(self.outline.term_spans(at))
            + HEADING_WEIGHT * len(own & heading) / (len(heading) or 1)
            + SUMMARY_WEIGHT * len(own & self._summary) / (len(own) or 1)
        )

    def best(self, characters: int, first: Collection[int]) -> list[int]:
        """The best sentences, up to a length, in the text's order."""
        while any(self._unread) and sum(len(self.outline.lines[at].text) for at in self.salience) < characters:
            self._read()
        ranked = sorted(self.salience, key=lambda at: (at not in first, -self.salience[at] - self._signal[at]))
        ends = accumulate(len(self.outline.lines[at].text) for at in ranked)
        return sorted(at for at, end in zip(ranked, ends, strict=True) if end <= characters or at in first)

    def next(self, count: int) -> list[int]:
        """The best sentences not yet tried. Every region gets a turn before any gets its second."""
        if len(self.importance) < count and any(self._unread):
            self._read()
        ranked = sorted(self.importance, key=lambda at: -self.importance[at])
        firsts = {self.region_of[at]: at for at in reversed(ranked) if self.region_of[at] not in self._tried}
        chosen = sorted(ranked, key=lambda at: firsts.get(self.region_of[at]) != at)[:count]
        for at in chosen:
            del self.importance[at]
            self._tried.add(self.region_of[at])
        return chosen
