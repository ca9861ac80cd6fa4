"""Makes one quiz in rounds: write for more sentences, judge, complete the best, until enough items are strong."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sgcm.asking.options import DEFAULT_QUESTIONS
from sgcm.processing.results import Result
from sgcm.processing.words import is_negated
from sgcm.quiz.assemble import assemble
from sgcm.quiz.candidate import Candidate
from sgcm.quiz.cases import case_at
from sgcm.quiz.forms import evened, is_name, is_term
from sgcm.quiz.judge import Check
from sgcm.quiz.options import WANTED, OptionFinder
from sgcm.quiz.outline import Outline
from sgcm.quiz.ranking import chance, pair_signals, review_signals
from sgcm.quiz.select import Selection
from sgcm.quiz.siblings import siblings
from sgcm.quiz.write import Reviewer, Writer, gives_itself_away
from sgcm.runtime.allocator import return_free_memory

LEAST_SUPPORT, LEAST_SOUNDNESS = 0.7, 0.1
WELL_SUPPORTED = 0.9  # below it, a quarter of labelled pairs are wrong
STRONG = 0.75  # the search ends early once all items have this merit
FAIRNESS_POWER = 0.7  # the labels of sets are stricter than teachers, who would still use many that fail
# For each question: sentences to write for, and pairs to find options for. Only a short quiz gets the last three.
ROUNDS = ((2.5, 1.1), (1.5, 1.2), (1.2, 1.3), (2, 1.5), (3, 2), (4, 2))
USUAL_ROUNDS = 3
FEWEST_IN_A_ROUND = 4
JUDGED_FOR_A_SENTENCE = 3
SEED_NOISE = 0.6
REVIEWED, READ_FOR_A_QUESTION = 3.5, 1600  # for each question: pairs, and characters of the text


@dataclass(frozen=True)
class QuizOrder:
    count: int = DEFAULT_QUESTIONS
    question_types: Sequence[str] = ()
    about: Sequence[str] = ()  # quotations or topics
    multiple_choice: bool = False
    seed: int | None = None
    avoid: Sequence[Result] = ()  # items that the quiz has or had, whose ideas are not to come again
    progress: Callable[[int], object] = lambda count: None


def _is_sound(one: Candidate) -> bool:
    return one.verdict is None or (one.verdict.right >= LEAST_SUPPORT and one.verdict.sound >= LEAST_SOUNDNESS)


class Rounds:
    def __init__(
        self, outline: Outline, lines: Sequence[int], writer: Writer, check: Check | None, order: QuizOrder
    ) -> None:
        self.outline, self.writer, self.check, self.order = outline, writer, check, order
        self.earlier = [Candidate.of_result(result, outline) for result in order.avoid]
        taken = {one.line for one in self.earlier}
        free = [line for line in lines if line not in taken]
        self.selection = Selection(outline, free if len(free) > order.count else lines, writer, order.count, order.seed)
        self.candidates: list[Candidate] = []
        self._spare: list[Candidate] = []  # written, and not yet judged

    def run(self) -> list[Candidate]:
        """Up to `count` items, in the text's order."""
        order, chosen = self.order, list[Candidate]()
        is_reviewed = self._review()
        for number, shares in enumerate(ROUNDS, start=1):
            sentences, completed = (self._count(share) for share in shares)
            if number > USUAL_ROUNDS or not is_reviewed:
                self._judge(self._write(self.selection.next(sentences)))
            if number == len(ROUNDS):
                self._judge(self._spare)
                self._spare = []
            if order.multiple_choice:
                self._complete(completed)
            return_free_memory()
            finished = [one for one in self._sound() if one.distractors or not order.multiple_choice]
            chosen = self._best(finished, self._merit, order.count)
            is_last = number >= USUAL_ROUNDS or all(self._merit(one) >= STRONG for one in chosen)
            if is_last and len(chosen) == order.count:
                break
            order.progress(min(len(chosen), order.count * number // USUAL_ROUNDS))
        order.progress(len(chosen))
        return sorted(chosen, key=lambda one: one.line)

    def _count(self, share: float) -> int:
        return max(round(share * self.order.count), FEWEST_IN_A_ROUND)

    def _review(self) -> bool:
        """A reviewer reads only once, so the usual rounds' pairs are all written before it does."""
        if not isinstance(self.writer, Reviewer) or not self.selection.salience:
            return False
        self._judge(self._write(self.selection.next(sum(self._count(share) for share, _ in ROUNDS[:USUAL_ROUNDS]))))
        best = self._best(self._sound(), self._promise, self._count(REVIEWED))
        lines = self.selection.best(
            max(self.order.count, DEFAULT_QUESTIONS) * READ_FOR_A_QUESTION, {one.line for one in best}
        )
        wanted = 0 if self.order.question_types else self.order.count  # its pairs come in any type
        self.candidates += self.writer.review(self.outline, lines, wanted, self._sift, best)
        return True

    def _sift(self, pairs: list[Candidate]) -> list[Candidate]:
        return list(filter(_is_sound, self._judged(list(filter(self._is_admissible, pairs)))))

    def _is_admissible(self, one: Candidate) -> bool:
        drops_a_ban = self.outline.is_forbidden(one.line) and not is_negated(f"{one.question} {one.answer}")
        return bool(one.answer) and not (drops_a_ban or gives_itself_away(one.question, one.answer))

    def _write(self, lines: Sequence[int]) -> list[Candidate]:
        """Each sentence's best pairs: its different answers first, then other wordings of them."""
        kinds: Sequence[str | None] = self.order.question_types or [None]
        by_line: dict[int, dict[tuple[str, str], Candidate]] = {}
        for one in self.writer.write(self.outline, [(line, kind) for line in lines for kind in kinds]):
            if self._is_admissible(one):
                by_line.setdefault(one.line, {}).setdefault((one.question, one.answer), one)
        new = []
        for own in by_line.values():
            ranked = sorted(own.values(), key=lambda one: -one.score)
            answers = [one.answered for one in ranked]
            turns = {one: answers[:at].count(answers[at]) for at, one in enumerate(ranked)}
            ranked.sort(key=turns.__getitem__)
            new += ranked[:JUDGED_FOR_A_SENTENCE]
            self._spare += ranked[JUDGED_FOR_A_SENTENCE:]
        return new

    def _judge(self, new: list[Candidate]) -> None:
        self.candidates += self._judged(new)

    def _judged(self, new: list[Candidate]) -> list[Candidate]:
        if self.check:
            cases = [case_at(self.outline, one.line, one.question, one.answer) for one in new]
            for one, verdict in zip(new, self.check(cases), strict=True):
                one.verdict = verdict
        return new

    def _sound(self) -> list[Candidate]:
        """A choice is marked unread, so there the less well supported serve only where there is no other."""
        sound = list(filter(_is_sound, self.candidates))
        well = [one for one in sound if one.verdict and one.verdict.right >= WELL_SUPPORTED]
        may_serve = self._best([one for one in well if one.offered is None or one.distractors], self._pair_merit, 1)
        return well if may_serve and self.order.multiple_choice else sound

    def _complete(self, count: int) -> None:
        assert self.check, "Multiple choice needs the check."
        waiting = self._best([one for one in self._sound() if one.offered is None], self._promise, count)
        OptionFinder(self.outline, self.writer, self.check).complete(waiting, self.candidates)
        for one in waiting:
            is_alone = one.distractors and not any(map(is_name, one.distractors))  # in having a capital
            answer = self.outline.in_running_case(one.answer, one.line) if is_alone else one.answer
            one.answer, *one.distractors = evened([answer, *one.distractors])

    def _best(self, candidates: list[Candidate], merit: Callable[[Candidate], float], count: int) -> list[Candidate]:
        return assemble(candidates, merit, count, self.selection.region_of, self.earlier)

    def _pair_merit(self, one: Candidate) -> float:
        seed = self.order.seed
        luck = 0 if seed is None else SEED_NOISE * random.Random(f"{seed} {one.line} {one.answer}").random()
        if one.verdict is None:
            return one.score * (1 - luck)
        signals = pair_signals(one, one.verdict, self.selection.salience[one.line], self.outline)
        own = chance("pair", signals)
        return (own if one.prominence is None else chance("reviewed pair", review_signals(one, own))) * (1 - luck)

    def _promise(self, one: Candidate) -> float:
        """Fair options are found most often for a term with known siblings, and least often for a clause."""
        if not self.order.multiple_choice:
            return self._pair_merit(one)
        has_siblings = len(siblings(one.question, one.answer, self.outline)) >= WANTED
        return self._pair_merit(one) * (1 if has_siblings else 0.5 if is_term(one.answer) else 0.35)

    def _merit(self, one: Candidate) -> float:
        return self._pair_merit(one) * (one.fairness**FAIRNESS_POWER if self.order.multiple_choice else 1)
