"""The quizzes kept on this computer: a folder of quiz files. Each change is on the disk before it is answered."""

import copy
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
from filelock import FileLock

from sgcm.quiz.quiz import Quiz
from sgcm_cli.exports import QUIZ_SUFFIX

KEPT_IN_MEMORY = 4
SECONDS_IN_BIN = 30 * 24 * 3600


class _Cover(msgspec.Struct):
    title: str
    items: list[msgspec.Raw]


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder, self._bin = folder, folder / ".deleted"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock = FileLock(folder / ".lock")  # against other threads, and against a second server
        self._load = lru_cache(KEPT_IN_MEMORY)(lambda path, *stamp: Quiz.load(path))
        with self._lock:
            for path in _quiz_files(self._bin).values():
                if time.time() - path.stat().st_mtime > SECONDS_IN_BIN:
                    path.unlink()

    def listed(self) -> list[dict[str, Any]]:
        """The last changed first."""
        covers = []
        with self._lock:
            for name, path in _quiz_files(self.folder).items():
                try:
                    cover = msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=_Cover)
                except (OSError, ValueError, msgspec.DecodeError):  # opening it will say why
                    cover = _Cover(path.name, [])
                covers.append(
                    {"id": name, "title": cover.title, "count": len(cover.items), "changed": path.stat().st_mtime}
                )
        return sorted(covers, key=lambda cover: -cover["changed"])

    def add(self, quiz: Quiz) -> str:
        name = secrets.token_hex(6)
        quiz.save(self.folder / f"{name}{QUIZ_SUFFIX}")
        return name

    def read(self, name: str) -> Quiz:
        """A snapshot, which the caller may change."""
        with self._lock:
            status = (path := _quiz_files(self.folder)[name]).stat()
            return copy.copy(self._load(path, status.st_ino, status.st_mtime_ns, status.st_size))

    @contextmanager
    def changing(self, name: str) -> Iterator[Quiz]:
        """An error inside leaves the quiz as it was."""
        with self._lock:
            quiz = self.read(name)
            yield quiz
            quiz.save(_quiz_files(self.folder)[name])
            self._load.cache_clear()  # some file systems keep times too coarsely to tell two saves apart

    def delete(self, name: str) -> None:
        with self._lock:
            path = _quiz_files(self.folder)[name]
            self._bin.mkdir(exist_ok=True)
            path.replace(self._bin / path.name).touch()  # its time in the bin starts now

    def undelete(self, name: str) -> None:
        with self._lock:
            path = _quiz_files(self._bin)[name]
            path.replace(self.folder / path.name)


def _quiz_files(folder: Path) -> dict[str, Path]:
    """Names are looked up here, so that none leads out of the folder."""
    return {path.stem: path for path in folder.glob(f"*{QUIZ_SUFFIX}") if path.is_file()}
