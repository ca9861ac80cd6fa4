"""German questions by a pointer-generator that reads statements. Each is checked, and what gets none is named."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, islice
from typing import Any

from sgcm.asking.asker import Outcome
from sgcm.asking.options import Options
from sgcm.asking.pointer import PointerAsker
from sgcm.asking.pointer_quizzes import chosen
from sgcm.german.alternatives import alternative
from sgcm.german.annotation import MAX_SENTENCE_WORDS, Draft, Marked, Ruling
from sgcm.german.check import ANSWER_THRESHOLD, SENTENCE_THRESHOLD, THRESHOLD, best_chance, chance, features
from sgcm.german.marking import Answer, NoQuestion, Sentence, mark_anyhow, offered_answers, read_answers, read_sentences
from sgcm.german.parsing import split_sentences, with_its_quotes
from sgcm.german.pronouns import is_a_pronoun, rests_on_pronoun
from sgcm.modeling_pointer.search import Written, follow
from sgcm.processing.answers import find_answer
from sgcm.processing.pointer_inputs import Encoded
from sgcm.processing.requests import Request
from sgcm.processing.results import Result, Results, Skipped
from sgcm.processing.sentences import Span

SENTENCES_AT_ONCE = 512
ANSWERS_AT_ONCE = 2048
LAST_RESORTS = 2  # a sentence's likeliest answers, which are always tried
BROKEN = "the question for it may well be broken (a lower min_score lets it pass)"

Asking = tuple[Request, Marked, Span]


class StatementAsker(PointerAsker):
    def promised(self, request: Request, options: Options) -> int:
        return options.count(bool(request.answer)) if options.standalone else super().promised(request, options)

    def ask(self, requests: Sequence[Request], options: Options) -> list[Outcome]:
        outcomes: list[Any] = [self._fault(request) or Results() for request in requests]
        valid = [at for at, outcome in enumerate(outcomes) if isinstance(outcome, Results)]
        given = iter(at for at in valid if requests[at].answer)
        while chunk := list(islice(given, ANSWERS_AT_ONCE)):
            for at, outcome in zip(chunk, self._for_answers([requests[at] for at in chunk], options), strict=True):
                outcomes[at] = outcome
        texts = [at for at in valid if not requests[at].answer]
        places = ((at, span) for at in texts for span in _prose(requests[at]))
        while sentences := list(islice(places, SENTENCES_AT_ONCE)):
            found = self._for_sentences([(requests[at], span) for at, span in sentences], options)
            for (at, _), own in zip(sentences, found, strict=True):
                outcomes[at] += own
                outcomes[at].skipped += own.skipped
        for at in texts:
            outcomes[at] = chosen(outcomes[at], options)
        return outcomes

    def _for_answers(self, requests: list[Request], options: Options) -> Iterator[Outcome]:
        checks = options.check is not False
        lowest = (ANSWER_THRESHOLD * checks) if options.min_score is None else options.min_score
        places = [(request.context, request.occurrences[0]) for request in requests]
        answers = list(read_answers(places)) if checks else []
        firsts = [answer.marked for answer in answers] if checks else mark_anyhow(places)
        found = self._for_marks(requests, firsts, options)
        if checks:
            seconds = [_second(answer, own, lowest) for answer, own in zip(answers, found, strict=True)]
            found = [more + own for own, more in zip(found, self._for_marks(requests, seconds, options), strict=True)]
        for request, first, own in zip(requests, firsts, found, strict=True):
            if isinstance(first, ValueError) and not isinstance(first, NoQuestion):
                yield first
                continue
            good = [result for result in own if result["score"] >= lowest][: options.count(has_answer=True)]
            reason = BROKEN if own or isinstance(first, Marked) else str(first)
            yield Results(good, [] if good else [_skipped(request, request.occurrences[0], reason)])

    def _for_marks(self, requests: list[Request], marks: Sequence[object], options: Options) -> list[list[Result]]:
        """For each request, the questions for its given answer, or none where that is not marked."""
        askings = [
            (request, one, request.occurrences[0])
            for request, one in zip(requests, marks, strict=True)
            if isinstance(one, Marked)
        ]
        asked = self._questions(askings, options.count(has_answer=True), options)
        return [next(asked) if isinstance(one, Marked) else [] for one in marks]

    def _for_sentences(self, places: list[tuple[Request, Span]], options: Options) -> Iterator[Results]:
        read = list(read_sentences((request.context, span) for request, span in places))
        askings = [
            [
                (request, one, with_its_quotes(request.context, answer, span))
                for one, answer in _promising(offered_answers(span, readings), options)
            ]
            for (request, span), (_, readings) in zip(places, read, strict=True)
        ]
        asked = iter(self._questions([one for own in askings for one in own], 1, options))
        for (request, span), (sentence, _), own in zip(places, read, askings, strict=True):
            results = [(result, is_a_pronoun(one)) for _, one, _ in own for result in next(asked)]
            good = _good(results, options)
            has_words = any(character.isalpha() for character in request.context[slice(*span)])
            yield Results(good, [_skipped(request, span, _reason(sentence, bool(own)))] * (has_words and not good))

    def _questions(self, askings: Sequence[Asking], count: int, options: Options) -> Iterator[list[Result]]:
        """For each answer, up to `count` questions, the best first."""
        marks = [one for _, one, _ in askings]
        sources = [self.processor.encode(one.tagged, one.answer) for one in marks]
        checks = options.check is not False
        for (request, one, span), source, found in zip(
            askings, sources, self.candidates(marks, sources, count, options), strict=True
        ):
            if checks:
                scored = (
                    replace(written, score=chance(features(one, written.words, written.weakest, by_model)))
                    for written, by_model in found
                )
                ranked = sorted(scored, key=lambda written: -written.score)
            else:
                ranked = [written for written, by_model in found if by_model]
            results: dict[str, Result] = {}
            for written in (written for written in ranked if written.words):
                result = self._result(request, one, span, source, written)
                result["rests_on_pronoun"] = rests_on_pronoun(one, written.words)
                result["in_place"] = isinstance(one.ruling, Draft) and one.ruling.in_place
                if checks and (options.check or options.standalone):
                    result["support"], result["supported"] = written.score, True
                results.setdefault(result["question"], result)
            yield list(results.values())[:count]

    def candidates(
        self, marks: Sequence[Marked], sources: Sequence[Encoded], count: int, options: Options
    ) -> list[list[tuple[Written, bool]]]:
        """The model's questions and the rules', each with whether the model wrote it.

        The rules' question is a draft. Where greedy search would give the same words, there is no need to search.
        """
        drafts = [one.ruling.question if one.ruling else [] for one in marks]
        followed = follow(
            self.model, self.processor, sources, drafts, options.batch_size, options.attention, options.precision
        )
        defaults = self.model.generation_config
        is_greedy = count == 1 and not (
            options.generation or defaults.do_sample or defaults.min_new_tokens or (defaults.num_beams or 1) > 1
        )
        open_ones = [
            at
            for at, written in enumerate(followed)
            if not (is_greedy and written.is_greedy) and not isinstance(marks[at].ruling, Draft)
        ]
        searched = dict(zip(open_ones, self._search([sources[at] for at in open_ones], count, options), strict=True))
        found = []
        for at, draft in enumerate(followed):
            own = searched.get(at, [draft] * (not isinstance(marks[at].ruling, Draft)))
            is_new = all(written.words != draft.words for written in own)
            found.append([*((written, True) for written in own), *[(draft, False)] * is_new])
        return found


def _second(answer: Answer, first: list[Result], lowest: float) -> Marked | None:
    """A question that opens with its question words reads better, so one that passes stays.

    That does not hold if it only asks for what the answer is another name for.
    """
    ruling = answer.marked.ruling if isinstance(answer.marked, Marked) else None
    is_alias = isinstance(ruling, Ruling) and ruling.is_alias
    best = max((result["score"] for result in first), default=-1.0)
    return None if best >= max(ANSWER_THRESHOLD, lowest) and not is_alias else alternative(answer, to_beat=best)


def _limits(options: Options) -> tuple[float, float]:
    """The lowest score for a sentence's questions, and for its best one if it has no other."""
    if options.min_score is not None:
        return options.min_score, options.min_score
    return (0.0, 0.0) if options.check is False else (THRESHOLD, SENTENCE_THRESHOLD)


def _promising(offered: list[tuple[Marked, Span]], options: Options) -> list[tuple[Marked, Span]]:
    """Spares the model the answers whose question would fail the check whatever it wrote."""
    if options.check is False:
        return offered
    chances = [best_chance(one) for one, _ in offered]
    lowest = min([_limits(options)[0], *sorted(chances)[-LAST_RESORTS:]])
    return [one for one, own in zip(offered, chances, strict=True) if own >= lowest]


def _good(results: list[tuple[Result, bool]], options: Options) -> list[Result]:
    """A sentence's good questions or, failing those, its best if that is likely enough. A pronoun is a last resort."""
    lowest, lowest_alone = _limits(options)
    distinct: dict[str, Result] = {}
    for result, is_pronoun in results:
        if result["score"] >= lowest and not is_pronoun:
            distinct.setdefault(result["question"], result)
    best = sorted((result for result, _ in results), key=lambda result: -result["score"])[:1]
    return list(distinct.values()) or [result for result in best if result["score"] >= lowest_alone]


def _prose(request: Request) -> Iterator[Span]:
    document = request.document
    quoted = sorted(span for words in request.about for span in find_answer(request.context, words))
    reach = list(accumulate((end for _, end in quoted), max))  # one quotation can lie inside another
    for start, end in split_sentences(request.context):
        earlier = bisect_left(quoted, (end,))
        is_wanted = not quoted or (earlier and reach[earlier - 1] > start)
        if is_wanted and (document is None or document.is_prose_at(start)):
            yield start, end


def _skipped(request: Request, span: Span, reason: str) -> Skipped:
    return {"text": request.context[slice(*span)], "start": span[0], "end": span[1], "reason": reason}


def _reason(sentence: Sentence, has_answers: bool) -> str:
    if len(sentence.words.texts) > MAX_SENTENCE_WORDS:
        return f"it has more than {MAX_SENTENCE_WORDS} words"
    if not sentence.statements:
        return "no statement was found in it"
    return "the questions for it may well be broken" if has_answers else "no question word fits any of its phrases"
