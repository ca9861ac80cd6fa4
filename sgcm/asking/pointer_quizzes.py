"""Makes a quiz of a text's German questions, and serves the editing of one."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from sgcm.asking.options import Options
from sgcm.german.parsing import sentence_around, split_sentences
from sgcm.processing.answers import find_answer
from sgcm.processing.overlap import closest_sentence
from sgcm.processing.results import Result, Results
from sgcm.readers import Document

LONGEST_QUIZ_ANSWER = 12  # words
FEWEST_QUIZ_WORDS = 5  # in a question: "Was gibt es?" has many answers


def chosen(results: Results, options: Options) -> Results:
    """Those of a text's questions that the options ask for. What was skipped matters only if they fall short."""
    had = {one["question"] for one in options.avoid} | {one["answer"] for one in options.avoid}
    new = [one for one in results if had.isdisjoint([one["question"], one["answer"]])]
    if not (options.num_questions or options.standalone):
        return Results(new, results.skipped)
    if options.standalone:
        new = list({one["question"]: one for one in new if not one["rests_on_pronoun"]}.values())
    count = options.count(has_answer=False)
    return Results(best_questions(new, count, options.avoid), results.skipped * (len(new) < count))


def best_questions(results: Sequence[Result], count: int, earlier: Sequence[Result] = ()) -> list[Result]:
    """In the text's order. Each sentence gives one before any gives two, as they would give each other away."""

    def weakness(result: Result) -> tuple[bool, bool, float]:
        is_vague = len(result["question"].split()) < FEWEST_QUIZ_WORDS
        return (
            result["rests_on_pronoun"],
            is_vague or len(result["answer"].split()) > LONGEST_QUIZ_ANSWER,
            -result["score"],
        )

    taken = Counter(piece["start"] for result in earlier for piece in result["evidence"][:1])
    ranks = {}
    for at in sorted(range(len(results)), key=lambda at: weakness(results[at])):
        sentence, (on_pronoun, *others) = results[at]["evidence"][0]["start"], weakness(results[at])
        ranks[at] = on_pronoun, taken[sentence], *others
        taken[sentence] += 1
    return [results[at] for at in sorted(sorted(ranks, key=ranks.__getitem__)[:count])]


class GermanQuizzes:
    """What `Quiz` needs for single items. There is no German judge, and there are no wrong options."""

    def locate(self, document: Document, question: str, answer: str, models: Any = None) -> Result:
        """A pair that someone wrote counts as supported if its answer is words of the text."""
        text, places = document.text, find_answer(document.text, answer)
        result: Result = {
            "question": question,
            "answer": answer,
            "question_type": None,
            "score": 1.0,
            "start": None,
            "end": None,
            "evidence": [],
        }
        if places:
            spans = split_sentences(text)
            sentences = [sentence_around(spans, place) for place in places]
            best = closest_sentence([text[start:end] for start, end in sentences], question)
            (result["start"], result["end"]), (start, end) = places[best], sentences[best]
            evidence: Any = {"text": text[start:end], "start": start, "end": end, "score": 1.0}
            result["evidence"] = [evidence | document.place_of(start)]
        result["support"], result["supported"] = float(bool(places)), bool(places)
        return result

    def check(self, *args: Any) -> None:
        raise ValueError("Wrong options are found only for English. Type your own, or make this an open question.")

    suggest = check
