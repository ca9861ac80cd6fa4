"""Stands in for the quiz's writer and judge: it knows the facts of one text."""

import threading

from sgcm.processing.answers import find_answer
from sgcm.processing.words import content
from sgcm.quiz.candidate import Candidate
from sgcm.quiz.outline import Outline

TEXT = """# The mill

## People

The 🌾 miller had three sons. Walter Reed built the **mill** in 1820. His daughter kept a goat in the yard.

## Work

The wheel is turned by the river. The stones grind wheat into flour. The mill stops in winter because the water
freezes. Each sack is closed with twine. The baker pays with bread. Mice are kept away by owls.
"""
FACTS = {
    "How many sons did the miller have?": "three",
    "Who built the mill?": "Walter Reed",
    "What did the daughter keep in the yard?": "a goat",
    "What turns the wheel?": "the river",
    "What do the stones make of wheat?": "flour",
    "Why does the mill stop in winter?": "because the water freezes",
    "What is each sack closed with?": "twine",
    "What does the baker pay with?": "bread",
    "What keeps mice away?": "owls",
}
OPTIONS = ["salt", "copper", "the wind", "clay", "wool"]


def _result(document, question, answer):
    outline = Outline(document, everything=True)
    words = content(f"{question} {answer}")
    lines = range(len(outline))
    holding = [at for at in lines if find_answer(outline.lines[at].text, answer)]
    line = max(holding or lines, key=lambda at: len(words & content(outline.lines[at].text)))
    result = Candidate(line, question, answer, "factual").result(outline)
    return {**result, "evidence": result["evidence"][:1], "support": float(bool(holding)), "supported": bool(holding)}


class FakeQuizzes:
    """An answer is supported if it stands in the text. With `go` cleared, every call waits halfway."""

    def __init__(self):
        self.go, self.waiting, self.failure, self.orders = threading.Event(), threading.Event(), None, []
        self.go.set()

    def _wait(self):
        self.waiting.set()
        assert self.go.wait(60)
        self.waiting.clear()
        if self.failure:
            raise self.failure

    def require_writer(self, models):
        pass

    def make(self, document, order, models):
        self.orders.append(order)
        had = {one["answer"] for one in order.avoid}
        results = [_result(document, *pair) for pair in FACTS.items() if pair[1] not in had]
        results = [one for one in results if one["supported"]]
        results = [one for one in results if all(find_answer(part, one["answer"]) for part in order.about)]
        order.progress(order.count // 2)
        self._wait()
        wrong = {"distractors": OPTIONS[:3]} if order.multiple_choice else {}
        return [{**one, **wrong} for one in results[: order.count]]

    def locate(self, document, question, answer, models):
        self._wait()
        return _result(document, question, answer)

    def check(self, document, results, multiple_choice, models):
        self._wait()
        for result in results:
            result["supported"] = result["start"] is not None
            result["support"] = float(result["supported"])
            if multiple_choice:
                result["distractors"] = OPTIONS[:3] * result["supported"]

    def suggest(self, document, result, models, others):
        self._wait()
        return [result["answer"].upper(), *OPTIONS]
