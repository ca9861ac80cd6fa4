"""Work on many inputs, in chunks. With an output file, each chunk is saved, so that a killed job loses only one."""

import json
import math
import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from sgcm.asking.options import Options
from sgcm.asking.results import why_skipped
from sgcm.files import DRAFT_PREFIX, write_whole
from sgcm.pipelines import QuestionGenerationPipeline, bulk
from sgcm.readers import Document
from sgcm_cli.sources import Input

CHUNK_ROWS = 128
_OWN_FILE = re.compile(rf"\d+\.jsonl|job\.json|lock|{re.escape(DRAFT_PREFIX)}\w+")

Outcome = dict[str, Any]  # of one input: its `results`, and perhaps a `fault`, a `note` or what was `skipped`


def chunks(inputs: Iterable[Input]) -> Iterator[list[Input]]:
    def characters(one: Input) -> float:
        """A quiz takes as long as many answers, so it fills its chunk."""
        context = one.fields.get("context")
        return (
            len(context.text if isinstance(context, Document) else str(context))
            if one.fault or "answer" in one.fields
            else math.inf
        )

    return bulk.pools(inputs, characters, CHUNK_ROWS, whole_only=True)


def work(ask: QuestionGenerationPipeline, chunk: Sequence[Input], options: Options) -> list[Outcome]:
    inputs = [one.loaded() for one in chunk]
    answers = iter(ask.answer_each([one.fields for one in inputs if not one.fault], options))
    outcomes = list[Outcome]()
    for one in inputs:
        if one.fault or isinstance(results := (answered := next(answers)).outcome, Exception):
            outcomes.append({"results": [], "fault": one.fault or f"{one.place}: {results}"})
        else:
            note: Outcome = {"note": f"{one.place}: {answered.shortfall}"} if answered.shortfall else {}
            note |= (
                {"skipped": [f"{one.place}: {why_skipped(own)}" for own in answered.skipped]}
                if answered.skipped
                else {}
            )
            outcomes.append({"results": [{**result, **one.origin} for result in results], **note})
    return outcomes


class SavedChunks:
    """A folder beside the output. `job` says what is being done, so that no other job continues it."""

    def __init__(self, output: Path, job: dict[str, Any]) -> None:
        self.folder, self._job = output.with_name(f"{output.name}.partial"), json.dumps(job, sort_keys=True)
        self._record = self.folder / "job.json"

    @contextmanager
    def claimed(self, overwrite: bool) -> Iterator[None]:
        """Keep other commands out. The folder goes at the end, unless it holds work."""
        if not all(_OWN_FILE.fullmatch(path.name) for path in self.folder.glob("*")):
            raise FileExistsError(f"{self.folder} is in the way. Move it, or choose another --output.")
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            held = FileLock(self.folder / "lock").acquire(blocking=False)
        except Timeout:
            raise FileExistsError(f"Another command is at work in {self.folder}.") from None
        try:
            with held:
                if not (self._record.exists() and self._record.read_text(encoding="utf-8") == self._job):
                    self._begin(overwrite)
                yield
        finally:
            if not self._saved():
                shutil.rmtree(self.folder)

    def _begin(self, overwrite: bool) -> None:
        if self._saved() and not overwrite:
            raise FileExistsError(
                f"{self.folder} holds an unfinished job with other input or options. "
                "Repeat that job's command to finish it, or pass --overwrite to drop it."
            )
        self.clear()
        write_whole(self._record, [self._job], self.folder)

    def _saved(self) -> list[Path]:
        return list(self.folder.glob("*.jsonl"))

    def _path(self, number: int) -> Path:
        return self.folder / f"{number:08}.jsonl"

    def __contains__(self, number: int) -> bool:
        return self._path(number).exists()

    def save(self, number: int, outcomes: Iterable[Outcome]) -> None:
        write_whole(self._path(number), (json.dumps(outcome) + "\n" for outcome in outcomes), self.folder)

    def read(self, count: int) -> Iterator[Outcome]:
        for number in range(count):
            yield from map(json.loads, self._path(number).read_text(encoding="utf-8").splitlines())

    def clear(self) -> None:
        for path in self._saved():
            path.unlink()
