"""A writer and a judge whose every verdict a test can foresee."""

from sgcm.quiz.candidate import Candidate
from sgcm.quiz.judge import Verdict
from sgcm.quiz.outline import Outline
from sgcm.readers.document import Document


def outline_of(text):
    return Outline(Document.from_text(text))


class LastWordWriter:
    """Asks for each sentence's last word."""

    question_types = ("factual",)

    def __init__(self, options=("iron", "wool", "glass", "clay")):
        self.offered, self.read, self.written = options, [], []

    def salience(self, outline, lines):
        self.read += lines
        return dict.fromkeys(lines, 0.5)

    def write(self, outline, wishes):
        self.written += [line for line, _ in wishes]
        parts = ((line, *outline.lines[line].text.rstrip(".").rsplit(" ", 1)) for line, _ in wishes)
        return [Candidate(line, f"{start} what?", last, "factual") for line, start, last in parts]

    def options(self, outline, candidates):
        return [list(self.offered) for _ in candidates]


def judge(cases):
    """A pair is wrong in a text that says "myth". An option is right too if another sentence that is shown holds it."""
    verdicts = []
    for case in cases:
        also_right = [0.9 * (option in case.elsewhere) for option in case.options]
        good = [0.95 - share for share in also_right]
        verdicts.append(Verdict(0.1 if "myth" in case.question else 0.95, 1.0, 1.0, good, also_right, 0.9))
    return verdicts
