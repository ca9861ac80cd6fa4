"""Chooses the part of a passage that the model reads."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sgcm.processing.answers import find_answer
from sgcm.processing.overlap import overlap_scores
from sgcm.processing.passages import ModelInput, Passage, Sentence
from sgcm.processing.requests import Request
from sgcm.processing.windows import covering_windows

SalienceOfGroups = Callable[[list[list[Sentence]]], list[list[float]]]  # each group is one input

FINALISTS = 8


@dataclass(frozen=True)
class Reading:
    request: Request
    passage: Passage  # with only the sentences that the model reads
    steered: set[int]  # the ones among them that the caller made salient
    input: ModelInput


def without_other_occurrences(request: Request, passage: Passage) -> Passage:
    """Keep the sentences between the answer's other occurrences. Marking alone does not keep the model from those."""
    own = passage.sentences_at(request.occurrences[0])
    others = [passage.sentences_at(span) for span in find_answer(request.context, request.answer)]
    start = max((other.stop for other in others if other.stop <= own.start), default=0)
    stop = min((other.start for other in others if other.start >= own.stop), default=len(passage.sentences))
    return passage.part(range(start, stop))


def centre_of(
    request: Request, passage: Passage, steered: set[int], room: int, salience: SalienceOfGroups | None
) -> range:
    """The sentences that the window grows from."""
    if sum(passage.sizes) <= room:
        return range(len(passage.sentences))
    if steered:
        return range(min(steered), max(steered) + 1)
    if len(request.occurrences) == 1:
        return passage.sentences_at(request.occurrences[0])
    best = _most_relevant(request, passage, room, salience)
    return range(best, best + 1)


def _most_relevant(request: Request, passage: Passage, room: int, salience: SalienceOfGroups | None) -> int:
    """Among the sentences that hold the answer, or all if none does, the best by salience plus word overlap."""
    overlap, sizes = overlap_scores(passage.sentence_texts, request.answer), passage.sizes
    candidates = {passage.sentences_at(span).start for span in request.occurrences} or set(range(len(sizes)))
    if salience is None:
        return max(sorted(candidates), key=overlap.__getitem__)

    def winners(indices: Sequence[int]) -> list[int]:
        """Each window's best candidate, best first."""
        windows = covering_windows([sizes[index] for index in indices], room)
        groups = [indices[window.start : window.stop] for window in windows]
        groups = [group for group in groups if not candidates.isdisjoint(group)]
        rows = salience([[passage.sentences[index] for index in group] for group in groups])
        best = (
            min(
                (-value - overlap[index], index) for index, value in zip(group, row, strict=True) if index in candidates
            )
            for group, row in zip(groups, rows, strict=True)
        )
        return [index for _, index in sorted(best)]

    # Some sentence is salient in any window, so the best of different windows are compared in one input.
    finalists = winners(range(len(sizes)))[:FINALISTS]
    return finalists[0] if len(finalists) == 1 else winners(sorted(finalists))[0]
