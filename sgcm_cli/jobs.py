"""Work on many inputs, in chunks. With an output file, each chunk is saved, so that a killed job loses only one."""

import json
import shutil
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from sgcm.pipelines.bulk import POOL_CHARACTERS
from sgcm.pipelines.results import shortfall
from sgcm_cli.exports import write_whole
from sgcm_cli.sources import Input

CHUNK_ROWS = 128

Outcome = dict[str, Any]  # of one input: its `results`, and perhaps a `fault` or a `note`


def chunks(inputs: Iterable[Input]) -> Iterator[list[Input]]:
    """A quiz takes as long as many answers, so it ends its chunk."""
    chunk: list[Input] = []
    characters = 0
    for one in inputs:
        chunk.append(one)
        characters += len(str(one.fields.get("context")))
        if len(chunk) == CHUNK_ROWS or characters > POOL_CHARACTERS or not (one.fault or "answer" in one.fields):
            yield chunk
            chunk, characters = [], 0
    if chunk:
        yield chunk


def work(ask: Any, chunk: Sequence[Input], options: dict[str, Any]) -> list[Outcome]:
    inputs = [one.loaded() for one in chunk]
    answered = iter(ask.outcomes([one.fields for one in inputs if not one.fault], **options))
    wanted, outcomes = options.get("num_questions") or 1, []
    for one in inputs:
        if one.fault or isinstance(results := next(answered), Exception):
            outcomes.append({"results": [], "fault": one.fault or f"{one.place}: {results}"})
        else:
            note = {"note": f"{one.place}: {shortfall(len(results), wanted)}"} if len(results) < wanted else {}
            outcomes.append({"results": [{**result, **one.origin} for result in results], **note})
    return outcomes


class SavedChunks:
    """A folder beside the output. `job` says what is being done, so that no other job continues it."""

    def __init__(self, output: Path, job: dict[str, Any], overwrite: bool) -> None:
        self.folder = output.with_name(f"{output.name}.partial")
        self._record, self._job = self.folder / "job.json", json.dumps(job, sort_keys=True)
        if not self._record.exists() and any(path.is_file() for path in self.folder.glob("*")):
            raise FileExistsError(f"{self.folder} is in the way. Move it, or choose another --output.")
        self._is_stale = self._record.exists() and self._record.read_text(encoding="utf-8") != self._job
        if self._is_stale and not overwrite:
            raise FileExistsError(
                f"{self.folder} holds an unfinished job with other input or options. "
                "Repeat that job's command to finish it, or pass --overwrite to drop it."
            )

    def drop_if_stale(self) -> None:
        if self._is_stale:
            self.remove()

    def _path(self, number: int) -> Path:
        return self.folder / f"{number:08}.jsonl"

    def __contains__(self, number: int) -> bool:
        return self._path(number).exists()

    def save(self, number: int, outcomes: Iterable[Outcome]) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        write_whole(self._record, [self._job], self.folder)
        write_whole(self._path(number), (json.dumps(outcome) + "\n" for outcome in outcomes), self.folder)

    def read(self, count: int) -> Iterator[Outcome]:
        for number in range(count):
            yield from map(json.loads, self._path(number).read_text(encoding="utf-8").splitlines())

    def remove(self) -> None:
        shutil.rmtree(self.folder)
