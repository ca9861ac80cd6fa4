"""Chooses the part of a passage that the model reads."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sgcm.pipelines.requests import Request
from sgcm.processing.answers import find_answer
from sgcm.processing.inputs import Passage, SGCMProcessor
from sgcm.processing.overlap import overlap_scores
from sgcm.processing.windows import covering_windows, window_around
from sgcm.runtime.engine import Source

FindSalience = Callable[[Sequence[Source]], list[list[float]]]

FINALISTS = 8


@dataclass(frozen=True)
class Reading:
    request: Request
    passage: Passage  # with only the sentences that the model reads
    steered: set[int]  # the ones among them that the caller made salient
    source: Source


def read(request: Request, passage: Passage, processor: SGCMProcessor, find_salience: FindSalience) -> Reading:
    if request.salient and not processor.config.use_salience:
        raise ValueError("This model was trained without salience, so `salient` cannot steer it.")
    if len(request.occurrences) == 1:
        passage = processor.mark_answer(passage, request.occurrences[0])
        if not request.salient:
            passage = _without_other_occurrences(request, passage)
    header = processor.header(request.answer, request.question_type)
    room, sizes = processor.room(header), passage.sizes
    steered = {index for span in request.salient for index in passage.sentences_at(span)}
    if sum(sizes) <= room:
        centre = range(len(sizes))
    elif steered:
        centre = range(min(steered), max(steered) + 1)
    elif len(request.occurrences) == 1:
        centre = passage.sentences_at(request.occurrences[0])
    else:
        best = _most_relevant(request, passage, header, processor, find_salience)
        centre = range(best, best + 1)
    window = window_around(sizes, centre, room)
    if not steered <= set(window):
        raise ValueError(f"The salient sentences span more than the {room} tokens that the model can read at once.")
    labels = [int(index in steered) for index in window] if steered else None
    part = passage.part(window)
    source = Source(processor.join(header, part.sentences), labels)
    return Reading(request, part, {index - window.start for index in steered}, source)


def _without_other_occurrences(request: Request, passage: Passage) -> Passage:
    """Keep the sentences between the answer's other occurrences. Marking alone does not keep the model from those."""
    own = passage.sentences_at(request.occurrences[0])
    others = [passage.sentences_at(span) for span in find_answer(request.context, request.answer)]
    start = max((other.stop for other in others if other.stop <= own.start), default=0)
    stop = min((other.start for other in others if other.start >= own.stop), default=len(passage.sentences))
    return passage.part(range(start, stop))


def _most_relevant(
    request: Request, passage: Passage, header: list[int], processor: SGCMProcessor, find_salience: FindSalience
) -> int:
    """Among the sentences that hold the answer, or all if none does, the best by salience plus word overlap."""
    overlap, sizes = overlap_scores(passage.sentence_texts, request.answer), passage.sizes
    candidates = {passage.sentences_at(span).start for span in request.occurrences} or set(range(len(sizes)))
    if not processor.config.use_salience:
        return max(sorted(candidates), key=overlap.__getitem__)

    def winners(indices: Sequence[int]) -> list[int]:
        """Each window's best candidate, best first."""
        windows = covering_windows([sizes[index] for index in indices], processor.room(header))
        groups = [indices[window.start : window.stop] for window in windows]
        groups = [group for group in groups if not candidates.isdisjoint(group)]
        sources = [Source(processor.join(header, (passage.sentences[index] for index in group))) for group in groups]
        best = (
            min(
                (-value - overlap[index], index) for index, value in zip(group, row, strict=True) if index in candidates
            )
            for group, row in zip(groups, find_salience(sources), strict=True)
        )
        return [index for _, index in sorted(best)]

    # Some sentence is salient in any window, so the best of different windows are compared in one input.
    finalists = winners(range(len(sizes)))[:FINALISTS]
    return finalists[0] if len(finalists) == 1 else winners(sorted(finalists))[0]
