"""Where in a text to look for the support of a pair that came without its sentence."""

from collections.abc import Sequence

from sgcm.processing.overlap import overlap_scores
from sgcm.quiz.outline import Outline

PLACES = 4


def places_of(question: str, answer: str, outline: Outline, lines: Sequence[int]) -> list[int]:
    """Those that share most of its words, best first. The judge reads neighbours too, so it cannot choose alone."""
    overlap = overlap_scores([outline.lines[at].text for at in lines], f"{question} {answer}")
    closest = sorted(range(len(lines)), key=lambda at: -overlap[at])[:PLACES]
    return [lines[at] for at in closest if 2 * overlap[at] >= overlap[closest[0]]]
