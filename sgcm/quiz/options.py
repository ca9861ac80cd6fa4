"""Wrong options: gathered from sets of siblings, the writer and the document, judged one by one, and then as a set."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, permutations

from sgcm.processing.words import wording, words
from sgcm.quiz import numbers
from sgcm.quiz.candidate import Candidate
from sgcm.quiz.cases import READ_TOGETHER, Case, bearing_on, case_at
from sgcm.quiz.forms import in_form_of, initials, is_name, is_plural, is_term, phrases_ending_like
from sgcm.quiz.judge import Check, Verdict
from sgcm.quiz.outline import Outline
from sgcm.quiz.ranking import chance, fairness, option_signals
from sgcm.quiz.siblings import are_siblings, are_synonyms, siblings
from sgcm.quiz.write import Writer, gives_itself_away

WANTED = 3
KNOWN, DRAWN, NEARBY = 6, 8, 8  # options from sets of siblings, from the writer, and from the document
JUDGED_TOGETHER = 8
SHORTLIST = 6
TRIES = 2  # sets for one pair
LEAST_FAIRNESS, FAIR_ENOUGH = 0.02, 0.45  # to be taken at all, and to need no second try
ALSO_RIGHT = 0.5
SOUND_ENOUGH = 0.2  # for its answer to serve as an option elsewhere
REACH = 150  # sentences

Options = tuple[str, ...]


def restates(first: str, second: str) -> bool:
    """Whether one holds all the other's words, as "the inner ear" does "ear", or is short for it."""
    one, other = wording(first), wording(second)
    is_reordered = (
        len(one) > 2 and words(first)[-1:] != words(second)[-1:]
    )  # "from land to sea" is not "from sea to land"
    is_short = any(
        len(short := initials(long)) > 1 and short in text.split() for long, text in permutations((first, second))
    )
    return one < other or other < one or (one == other and not is_reordered) or is_short or are_synonyms(first, second)


class OptionFinder:
    def __init__(self, outline: Outline, writer: Writer, check: Check) -> None:
        self.outline, self.writer, self.check = outline, writer, check

    def complete(self, candidates: Sequence[Candidate], others: Sequence[Candidate]) -> None:
        """Give each its `distractors`, where three are found. The answers of `others` may serve."""
        self.offer(candidates, others)
        for _ in range(TRIES):
            sets = {
                one: options for one in candidates if one.fairness < FAIR_ENOUGH and (options := self._best_set(one))
            }
            cases = {one: list(self._readings(one, options)) for one, options in sets.items()}
            verdicts = iter(self.check([case for own in cases.values() for case in own]))
            for one, options in sets.items():
                self._settle(one, options, [next(verdicts) for _ in cases[one]])

    def offer(self, candidates: Sequence[Candidate], others: Sequence[Candidate]) -> None:
        """Set each one's `offered`."""
        cases, owners = [], []
        lacking = [one for one in candidates if len(self._known(one)) <= WANTED]
        drawn = dict(zip(lacking, self.writer.options(self.outline, lacking), strict=True))
        for one in candidates:
            pool = self.pool(one, drawn.get(one, ()), others)
            parts = math.ceil(len(pool) / JUDGED_TOGETHER)
            cases += [next(self._readings(one, tuple(pool[part::parts]))) for part in range(parts)]
            owners += [one] * parts
        scores: dict[Candidate, dict[str, float]] = {one: {} for one in candidates}
        for one, case, verdict in zip(owners, cases, self.check(cases), strict=True):
            rows = zip(case.options, self._chances(one, case.options, verdict.good), verdict.also_right, strict=True)
            scores[one].update({text: good for text, good, also_right in rows if also_right < ALSO_RIGHT})
        for one, own in scores.items():
            one.offered = dict(sorted(own.items(), key=lambda item: -item[1]))

    def _chances(self, candidate: Candidate, options: Sequence[str], good: Sequence[float]) -> list[float]:
        return [chance("option", signals) for signals in option_signals(candidate, options, good, self.outline)]

    def pool(self, candidate: Candidate, drawn: Sequence[str], others: Sequence[Candidate]) -> list[str]:
        answer, taken = candidate.answer, set[frozenset[str]]()

        def usable(options: Iterable[str], count: int) -> list[str]:
            kept: list[str] = []
            for option in (in_form_of(option, answer) for option in options):
                is_echo = gives_itself_away(candidate.question, option)
                is_new = option and wording(option) not in taken and not self._is_same(option, answer)
                if len(kept) < count and is_new and not is_echo and numbers.is_possible(option, answer):
                    taken.add(wording(option))
                    kept.append(option)
            return kept

        known = usable(self._known(candidate), KNOWN)
        written = usable(drawn, DRAWN - len(known))
        nearby = numbers.variations(answer) + self._nearby(candidate, others)
        return known + written + usable(nearby, NEARBY if written or not known else JUDGED_TOGETHER - len(known))

    def _known(self, one: Candidate) -> list[str]:
        names = siblings(one.question, one.answer, self.outline)
        return [name for name in names if not gives_itself_away(one.question, name)]

    def _is_same(self, first: str, second: str) -> bool:
        """A text's "X, or Y" gives two names of one thing, unless they are known to be siblings."""
        return restates(first, second) or (self.outline.equates(first, second) and not are_siblings(first, second))

    def _nearby(self, candidate: Candidate, others: Sequence[Candidate]) -> list[str]:
        """Terms of the document and other answers, in the answer's form: first with its last word, then the nearest."""
        line, answer = candidate.line, candidate.answer
        near = range(max(line - REACH, 0), min(line + REACH, len(self.outline)))
        terms = [(at, self.outline.in_running_case(term, at)) for at in near for term in self.outline.terms(at)]
        terms += [
            (other.line, other.answer) for other in others if other.line in near and other.soundness > SOUND_ENOUGH
        ]
        if is_term(answer):
            terms += [(at, term) for at in near for term in phrases_ending_like(answer, self.outline.lines[at].text)]
        size, head = len(wording(answer)), wording(answer.split()[-1])

        def distance(term: tuple[int, str]) -> tuple[bool, int, int]:
            unlike = sum(has(term[1]) != has(answer) for has in (is_plural, is_name))
            return not head <= wording(term[1]), unlike, abs(term[0] - line)

        alike = (term for term in terms if is_term(term[1]) == is_term(answer))
        fitting = (term for term in alike if abs(len(wording(term[1])) - size) <= 1 + size // 4)
        return [term for _, term in sorted(fitting, key=distance)]

    def _readings(self, candidate: Candidate, options: Options) -> Iterator[Case]:
        """Cases that together show the judge the sentences that bear on the options."""
        pair = candidate.line, candidate.question
        others = bearing_on(self.outline, *pair, options)
        for start in range(0, len(others) or 1, READ_TOGETHER):
            yield case_at(self.outline, *pair, candidate.answer, options, others[start : start + READ_TOGETHER])

    def _settle(self, candidate: Candidate, options: Options, readings: Sequence[Verdict]) -> None:
        """Take the set if it is the best so far. Its weakest option is withdrawn, so that the next set differs."""
        doubts = [max(shares) for shares in zip(*(reading.also_right for reading in readings), strict=True)]
        good = [min(shares) for shares in zip(*(reading.good for reading in readings), strict=True)]
        chances, is_wrong = self._chances(candidate, options, good), max(doubts) < ALSO_RIGHT
        own = fairness(candidate, options, chances, readings[0].fair) * is_wrong
        if own > max(candidate.fairness, LEAST_FAIRNESS):
            candidate.distractors, candidate.fairness = list(options), own
        weakest = chances.index(min(chances)) if is_wrong else doubts.index(max(doubts))
        del (candidate.offered or {})[options[weakest]]

    def _best_set(self, candidate: Candidate) -> Options | None:
        offered = candidate.offered or {}
        same = {two for two in combinations(list(offered)[:SHORTLIST], 2) if self._is_same(*two)}
        sets = (own for own in combinations(list(offered)[:SHORTLIST], WANTED) if same.isdisjoint(combinations(own, 2)))
        return max(sets, key=lambda own: fairness(candidate, own, [offered[text] for text in own], 0.5), default=None)
