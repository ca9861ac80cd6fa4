"""Chooses the quiz from the candidates: the best, spread over the text, with no two on one idea."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from sgcm.processing.words import content, shared_share
from sgcm.quiz.candidate import Candidate

ALIKE = 0.6  # the overlap of words from which two pairs are one
SAME_REGION, SAME_SENTENCE, TELLING = 0.85, 0.3, 0.7  # each multiplies a candidate's merit


def is_repeat(first: Candidate, second: Candidate) -> bool:
    """The same answer, the same question, or the same fact asked from its other side."""
    is_same_sentence, tells = first.line == second.line, (_tells(first, second), _tells(second, first))
    if first.answered == second.answered:
        return is_same_sentence or shared_share(first.asked, second.asked) > ALIKE / 2
    if first.question == second.question or all(tells):
        return True
    is_related = is_same_sentence or any(tells)
    return is_related and shared_share(first.asked | first.answered, second.asked | second.answered) > ALIKE


def _tells(first: Candidate, second: Candidate) -> bool:
    """Whether the first's question holds the second's answer."""
    return not first.asked.isdisjoint(second.answered) and content(second.answer) <= first.asked


def assemble(
    candidates: Iterable[Candidate],
    merit: Callable[[Candidate], float],
    count: int,
    region_of: Mapping[int, int],
    earlier: Sequence[Candidate] = (),
) -> list[Candidate]:
    """Up to `count`, best first. `earlier` items are in the quiz already."""
    left, chosen = {one: merit(one) for one in candidates}, list[Candidate]()
    regions = Counter[int | None]()

    def make_way_for(item: Candidate) -> None:
        regions[region_of.get(item.line)] += 1
        for one in list(left):
            if one is item or is_repeat(one, item):
                del left[one]
            elif one.line == item.line or one.answered == item.answered:
                left[one] *= SAME_SENTENCE
            elif abs(one.line - item.line) <= 2 and (_tells(one, item) or _tells(item, one)):
                left[one] *= TELLING

    for item in earlier:
        make_way_for(item)
    while left and len(chosen) < count:
        chosen.append(max(left, key=lambda one: left[one] * SAME_REGION ** regions[region_of[one.line]]))
        make_way_for(chosen[-1])
    return chosen
