"""Runs `sgcm ask`: from its source, through the pipeline, to the terminal or a file."""

import argparse
import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from typing import Any

from tqdm import tqdm

from sgcm.asking.options import Options
from sgcm.pipelines import QuestionGenerationPipeline, bulk, load_pipeline
from sgcm.processing.results import Result
from sgcm_cli.delivery import note_doubts, print_results, setup_for, write_results
from sgcm_cli.german import model_for, quiz_options
from sgcm_cli.jobs import Outcome, SavedChunks, chunks, work
from sgcm_cli.printing import note
from sgcm_cli.sources import Source

PASSED_ON = (
    *("answer_start", "question_type", "about", "num_questions", "multiple_choice", "check", "checker", "seed"),
    *("writer", "quality", "min_score"),
    *("num_beams", "precision", "consensus", "voters"),
)


class Asking:
    def __init__(self, args: argparse.Namespace) -> None:
        """Refuses what it can before the model is loaded."""
        self.args, self.faults = args, 0
        self.flags = {name: getattr(args, name) for name in PASSED_ON if getattr(args, name) is not None}
        self.options = Options().updated(**self.flags, batch_size=args.batch_size)
        if bulk.is_launched_in_parallel() and not args.output:
            raise ValueError("Several processes need --output.")
        self.source = Source(args)
        self.setup = setup_for(args, self.source.document)
        counts = Counter(bool(one.fault) for one in self.source)  # a table that cannot be read fails here, not midway
        self.total = counts.total()
        if not counts[False]:
            raise ValueError(next((one.fault for one in self.source), f"{args.file} has no rows."))
        if self.source.is_table and not self.source.has_answers and self.wants_quiz:
            note("The table has no column `answer`, so each row gets a quiz. --answer-column names another.")
        self.is_one_quiz = not (self.source.has_answers or self.source.is_bulk)

    @property
    def wants_quiz(self) -> bool:
        """Of a text with no answer, where the model could also ask every question."""
        return True

    def _load(self) -> QuestionGenerationPipeline:
        """The pipeline, once it is clear that the flags would not make every row fail."""
        ask = load_pipeline(self.args.model or model_for(self.source.sample(), None), self.args.device)
        if self.wants_quiz and not self.source.has_answers:
            self.options = self.options.updated(**quiz_options(ask))
        ask.check_options(self.options, self.source.has_answers)
        return ask

    def run(self) -> None:
        if self.args.output:
            self._to_files()
        else:
            self._to_terminal()
        if self.faults:
            raise ValueError(f"{self.faults:,} of {self.total:,} inputs failed, as listed above. The rest are written.")

    def _progress(self, is_shown: bool = True) -> tuple[Any, Options]:
        """The bar, and the pipeline's options."""
        total, unit = (
            (self.options.count(has_answer=False), " questions") if self.is_one_quiz else (self.total, " inputs")
        )
        bar = tqdm(total=total, unit=unit, delay=2, leave=False, disable=None if is_shown else True)
        return bar, self.options.updated(
            progress=(lambda count: bar.update(count - bar.n)) if self.is_one_quiz else None
        )

    def _results(self, outcomes: Iterable[Outcome]) -> Iterator[Result]:
        for outcome in outcomes:
            if "note" in outcome:
                note(outcome["note"])
            for line in outcome.get("skipped", ()):
                note(line)
            if "fault" in outcome:
                self.faults += 1
                note(outcome["fault"], "Failed")
            note_doubts(outcome["results"])
            yield from outcome["results"]

    def _work(self, ask: QuestionGenerationPipeline, chunk: list[Any], options: Options) -> list[Outcome]:
        outcomes = work(ask, chunk, options)
        if self.total == 1 and "fault" in outcomes[0]:
            raise ValueError(outcomes[0]["fault"])
        return outcomes

    def _to_terminal(self) -> None:
        ask = self._load()
        bar, options = self._progress()

        def outcomes() -> Iterator[Outcome]:
            for chunk in chunks(self.source):
                yield from self._work(ask, chunk, options)
                bar.update(len(chunk) * (not self.is_one_quiz))

        with bar:
            self._print(self._results(outcomes()), bar.clear)

    def _print(self, results: Iterator[Result], before_each: Callable[[], object]) -> None:
        print_results(results, self.args.format, self.setup, before_each)

    def _to_files(self) -> None:
        args, ask = self.args, self._load()
        job = {name: getattr(args, name) for name in ("model", "answer", "context_column", "answer_column")}
        job |= {"standalone": True} if self.options.standalone else {}
        saved = SavedChunks(args.output, {**job, **self.flags, "input": self.source.fingerprint()})
        processes = bulk.Processes(ask.device)
        is_first, numbers = processes.index == 0, itertools.count()
        bar, options = self._progress(is_first)
        with saved.claimed(args.overwrite) if is_first else nullcontext():
            processes.wait()
            with bar:
                for chunk, number in processes.own_share(zip(chunks(self.source), numbers, strict=False)):
                    if number not in saved:
                        saved.save(number, self._work(ask, chunk, options))
                    bar.update(len(chunk) * processes.count * (not self.is_one_quiz))
            processes.wait()
            if is_first:
                self._deliver(saved, next(numbers))

    def _deliver(self, saved: SavedChunks, count: int) -> None:
        written = sum(1 for _ in self._results(saved.read(count)))

        def results() -> Iterator[Result]:
            return (one for own in saved.read(count) for one in own["results"])

        if not written:
            saved.clear()
        write_results(results, written, self.args, self.setup, saved.folder)
        saved.clear()
