"""Turns what the search found into results."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sgcm.asking.asker import Outcome
from sgcm.processing.answers import find_answer
from sgcm.processing.overlap import overlap_scores
from sgcm.processing.question_types import type_of_question
from sgcm.processing.reading import Reading
from sgcm.processing.requests import Request
from sgcm.processing.results import Result, Results, Skipped
from sgcm.processing.sentences import squeeze

EVIDENCE_THRESHOLD = 0.5
NAMED_SKIPS, QUOTED_CHARACTERS = 3, 70
_FILLERS = {
    *("a", "an", "the", "that", "do", "does", "did", "is", "are", "was", "were", "has", "have", "had"),
    *("who", "whom", "what", "which", "where", "when", "why", "how"),
}


@dataclass(frozen=True)
class Candidates:
    scores: dict[str, float]  # of each question, best first
    salience: list[float]


@dataclass(frozen=True)
class Answered:
    outcome: Outcome
    shortfall: str = ""  # what to tell a caller who gets fewer questions than were due

    @property
    def skipped(self) -> list[Skipped]:
        return self.outcome.skipped if isinstance(self.outcome, Results) else []

    @property
    def warning(self) -> str:
        return f"{self.shortfall} {_what_was_skipped(self.skipped)}".strip()

    @classmethod
    def of(cls, request: Request, outcome: Outcome, due: int) -> "Answered":
        """Evidence in a document learns its section and its page."""
        if isinstance(outcome, Exception):
            return cls(outcome)
        if request.document:
            for piece in (piece for result in outcome for piece in result["evidence"]):
                piece.update(request.document.place_of(piece["start"]))  # type: ignore[typeddict-item]
        is_explained = isinstance(outcome, Results) and outcome.skipped and not outcome
        return cls(outcome, _shortfall(len(outcome), due) if len(outcome) < due and not is_explained else "")


def good_questions(questions: Iterable[str], answer: str) -> list[str]:
    """The questions that do not hold their own answer, and differ in substance from earlier ones."""
    core = re.sub(r"^\s*(a|an|the)\s+", "", answer, flags=re.IGNORECASE)
    distinct: dict[frozenset[str], str] = {}
    for question in questions:
        if question and not find_answer(question, core):
            distinct.setdefault(frozenset(re.findall(r"\w+", question.casefold())) - _FILLERS, question)
    return list(distinct.values())


def why_skipped(skipped: Skipped) -> str:
    text = squeeze(skipped["text"])
    quoted = text if len(text) <= QUOTED_CHARACTERS else text[:QUOTED_CHARACTERS] + "…"
    return f"No question for “{quoted}”: {skipped['reason']}."


def _what_was_skipped(skipped: Sequence[Skipped]) -> str:
    others = len(skipped) - NAMED_SKIPS
    return " ".join(
        [*map(why_skipped, skipped[:NAMED_SKIPS]), *[f"Nor for {others:,} more: see `.skipped`."] * (others > 0)]
    )


def _shortfall(found: int, wanted: int) -> str:
    if not found:
        return "Found no good question. The text needs full statements in the model's language."
    return f"Found {found} distinct question{'s' * (found > 1)} of the {wanted} asked for."


def to_results(reading: Reading, found: Candidates, types: Sequence[str], count: int) -> list[Result]:
    """Up to `count` good questions or, if there is none, the best of the others."""
    chosen = good_questions(found.scores, reading.request.answer)[:count] or list(filter(None, found.scores))[:1]
    return [_result(reading, found, question, types) for question in chosen]


def _result(reading: Reading, found: Candidates, question: str, types: Sequence[str]) -> Result:
    request, passage = reading.request, reading.passage
    texts = passage.sentence_texts
    scores = overlap_scores(texts, f"{question} {request.answer}")
    if found.salience:  # which was judged before the question existed, so the question's words count too
        scores = [(2 * salience + overlap) / 3 for salience, overlap in zip(found.salience, scores, strict=True)]
    ranked = sorted(range(len(texts)), key=lambda index: (index not in reading.steered, -scores[index]))
    span = min(
        request.occurrences,
        key=lambda occurrence: min(map(ranked.index, passage.sentences_at(occurrence)), default=len(ranked)),
        default=None,
    )
    needed = {ranked[0], *reading.steered, *(passage.sentences_at(span) if span else ())}
    return {
        "question": question,
        "answer": request.answer,
        "question_type": (request.question_type or type_of_question(question, types)) if types else None,
        "score": found.scores[question],
        "start": span[0] if span else None,
        "end": span[1] if span else None,
        "evidence": [
            {
                "text": texts[at],
                "start": passage.sentences[at].start,
                "end": passage.sentences[at].end,
                "score": scores[at],
            }
            for at in ranked
            if at in needed or scores[at] >= EVIDENCE_THRESHOLD
        ],
    }
