"""Which sentences to ask about, and in which order to try them."""

import random
import re
from collections import Counter
from collections.abc import Sequence

from sgcm.processing.words import content
from sgcm.quiz.outline import Outline
from sgcm.quiz.write import Writer

READ_IN_A_REGION = 24  # sentences: of a longer text only its most promising runs are read, so time follows the count
RUN = 6
TERM_WEIGHT, HEADING_WEIGHT, SUMMARY_WEIGHT = 0.3, 0.1, 0.2
SEED_NOISE = 0.5
_SUMMARY = re.compile(r"(?i)\b(summary|abstract|conclusions?|objectives|key (points|concepts|ideas|takeaways))\b")


class Selection:
    """The sentences are divided into a region for each question that is wanted."""

    def __init__(self, outline: Outline, lines: Sequence[int], writer: Writer, count: int, seed: int | None) -> None:
        self.outline = outline
        count = min(count, len(lines))
        regions = [lines[len(lines) * at // count : len(lines) * (at + 1) // count] for at in range(count)]
        self._summary = content(outline.joined(at for at in outline.statements if _SUMMARY.search(outline.heading(at))))
        draw = random.Random(seed)
        signals = {at: self._signals(at) + (seed is not None) * SEED_NOISE * draw.random() for at in lines}
        regions = [_most_promising(region, signals) for region in regions]
        salience = writer.salience(outline, [at for region in regions for at in region])
        self.importance = {at: salience[at] + signals[at] for at in salience}
        self.region_of = {at: number for number, region in enumerate(regions) for at in region}
        self._untried = sorted(self.importance, key=lambda at: -self.importance[at])
        self._tried = Counter[int]()

    def _signals(self, at: int) -> float:
        """What the document itself says of a sentence: by bold terms, by its heading, and by a summary."""
        own, heading = content(self.outline.lines[at].text), content(self.outline.heading(at))
        return (
            TERM_WEIGHT * bool(self.outline.term_spans(at))
            + HEADING_WEIGHT * len(own & heading) / (len(heading) or 1)
            + SUMMARY_WEIGHT * len(own & self._summary) / (len(own) or 1)
        )

    def next(self, count: int) -> list[int]:
        """The best sentences not yet tried. Every region gets a turn before any gets its second."""
        chosen: list[int] = []
        while self._untried and len(chosen) < count:
            best = min(self._untried, key=lambda at: min(self._tried[self.region_of[at]], 1))
            self._untried.remove(best)
            self._tried[self.region_of[best]] += 1
            chosen.append(best)
        return chosen


def _most_promising(region: Sequence[int], signals: dict[int, float]) -> list[int]:
    runs = [region[start : start + RUN] for start in range(0, len(region), RUN)]
    runs.sort(key=lambda run: -sum(signals[at] for at in run))
    return sorted(at for run in runs[: READ_IN_A_REGION // RUN] for at in run)
