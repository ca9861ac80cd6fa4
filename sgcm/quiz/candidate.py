"""An item on its way into a quiz."""

from dataclasses import dataclass, field
from functools import cached_property

from sgcm.processing.answers import find_answer
from sgcm.processing.results import Evidence, Result
from sgcm.processing.words import content, wording
from sgcm.quiz.judge import Verdict
from sgcm.quiz.outline import Outline

SUPPORTED = 0.5


@dataclass(eq=False)
class Candidate:
    line: int  # the sentence that it rests on
    question: str
    answer: str
    question_type: str | None = None
    score: float = 1.0  # the writer's confidence
    is_draft: bool = False  # whether a reviewer wrote it
    prominence: float | None = None  # a reviewer's log-odds that it is a main point of the whole text
    verdict: Verdict | None = None
    offered: dict[str, float] | None = None  # options, best first, with the judge's probability that each is good
    distractors: list[str] = field(default_factory=list)
    fairness: float = 0.0  # of the distractors together

    @classmethod
    def of_result(cls, result: Result, outline: Outline, evidence: Evidence | None = None) -> "Candidate":
        """At this piece of its evidence, or else at the best."""
        pieces = [evidence] if evidence else result["evidence"]
        place = (pieces[0]["start"] + pieces[0]["end"]) // 2 if pieces else 0
        return cls(outline.index_at(place), result["question"], result["answer"], result["question_type"])

    @cached_property
    def asked(self) -> frozenset[str]:
        return content(self.question)

    @cached_property
    def answered(self) -> frozenset[str]:
        return wording(self.answer)

    @property
    def soundness(self) -> float:
        return self.verdict.sound if self.verdict else self.score

    def result(self, outline: Outline) -> Result:
        own = outline.lines[self.line]
        places = find_answer(outline.document.text[own.start : own.end], self.answer)
        result = Result(
            question=self.question,
            answer=self.answer,
            question_type=self.question_type,
            score=self.score,
            start=own.start + places[0][0] if places else None,
            end=own.start + places[0][1] if places else None,
            evidence=self._evidence(outline),
        )
        if self.verdict:
            mark(result, self.verdict)
        return result

    def _evidence(self, outline: Outline) -> list[Evidence]:
        """Its sentence, and any nearby that the pair takes words from. A score is the share of the pair's words."""
        pair = left = content(f"{self.question} {self.answer}")
        evidence = []
        for at in (self.line, *reversed(outline.before(self.line)), *outline.after(self.line)):
            line, document = outline.lines[at], outline.document
            if (shared := left & content(line.text)) or at == self.line:
                own = {"text": document.text[line.start : line.end], "start": line.start, "end": line.end}
                evidence.append({**own, "score": len(shared) / (len(pair) or 1), **document.place_of(line.start)})
            left -= shared
        return evidence  # type: ignore[return-value]


def mark(result: Result, verdict: Verdict) -> None:
    result["support"], result["supported"] = verdict.right, verdict.right >= SUPPORTED
