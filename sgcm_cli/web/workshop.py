"""The models: loaded when first needed, and used by one task at a time, whose progress the page can ask for."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from huggingface_hub import try_to_load_from_cache
from huggingface_hub.errors import HFValidationError
from transformers.utils import CONFIG_NAME, SAFE_WEIGHTS_NAME

from sgcm.checkpoints import DEFAULT_CHECKPOINT, GERMAN_CHECKPOINT, QUIZ_JUDGE, QUIZ_WRITER, SHIPPED, locate
from sgcm.pipelines import load_pipeline
from sgcm.readers import Document, read_json
from sgcm_cli.german import model_for

DOWNLOADING = "Downloading the language models. This happens only once, and can take some minutes."
NOT_DOWNLOADED = "The language models could not be downloaded. Check the internet connection, and try again."


@dataclass(eq=False)
class Task:
    label: str
    quiz: str | None = None
    item: str | None = None
    total: int | None = None  # of the questions to make
    done: int = 0

    def report(self, done: int) -> None:
        self.done = max(done, self.done)


class Workshop:
    def __init__(self, model: str | None = None, device: str | None = None) -> None:
        self.model, self.device = model or DEFAULT_CHECKPOINT, device
        self._tasks: list[Task] = []
        self._running: Task | None = None
        self._turn = threading.Lock()
        self._pipelines: dict[str, Any] = {}
        self._has_worked = False

    @contextmanager
    def english(self, task: Task) -> Iterator[Any]:
        """The pipeline, when the task's turn has come."""
        with self._in_turn(task):
            self._running = task
            try:
                yield self._pipeline(self.model)
            except OSError as error:
                if self._lacks_downloads():
                    raise OSError(f"{NOT_DOWNLOADED} ({str(error).splitlines()[0]})") from error
                raise
            finally:
                self._running = None
            self._has_worked = True

    @contextmanager
    def german(self, task: Task) -> Iterator[Any]:
        with self._in_turn(task):
            yield self._pipeline(GERMAN_CHECKPOINT)

    def takes_for_german(self, document: Document) -> bool:
        """A model that the user named gets every text."""
        return self.model == DEFAULT_CHECKPOINT and model_for(document, None) is not None

    def question_types(self) -> list[str]:
        """Those that a quiz can keep to, told without loading a model."""
        return _config(_config(self.model).get("quiz_writer") or self.model).get("question_types", [])

    def tasks(self) -> list[dict[str, Any]]:
        is_downloading = self._running and not self._has_worked and self._lacks_downloads()
        waiting = {"label": DOWNLOADING, "total": None} if is_downloading else {}
        return [vars(task) | (waiting if task is self._running else {}) for task in list(self._tasks)]

    @contextmanager
    def _in_turn(self, task: Task) -> Iterator[None]:
        self._tasks.append(task)
        try:
            with self._turn:
                yield
        finally:
            self._tasks.remove(task)

    def _pipeline(self, name: str) -> Any:
        if name not in self._pipelines:
            self._pipelines[name] = load_pipeline(name, self.device)
        return self._pipelines[name]

    def _lacks_downloads(self) -> bool:
        return not all(map(is_downloaded, (self.model, QUIZ_WRITER, QUIZ_JUDGE)))


def is_downloaded(checkpoint: str) -> bool:
    """With the model that it is an adapter for."""
    config = _config(checkpoint)
    if base := config.get("base_model_name"):
        return Path(base).is_dir() or bool(_cached(base, SAFE_WEIGHTS_NAME, config.get("base_model_revision")))
    return _is_local(checkpoint) or bool(_cached(checkpoint, SAFE_WEIGHTS_NAME))


def _is_local(checkpoint: str) -> bool:
    return checkpoint in SHIPPED or Path(checkpoint).exists()


def _config(checkpoint: str) -> dict[str, Any]:
    """Empty until it has been downloaded."""
    path = Path(locate(checkpoint), CONFIG_NAME) if _is_local(checkpoint) else _cached(checkpoint, CONFIG_NAME)
    return read_json(path) if path and Path(path).is_file() else {}


def _cached(name: str, file: str, revision: str | None = None) -> str | None:
    with suppress(HFValidationError):  # neither a folder nor a Hub id, as loading it will say
        if isinstance(found := try_to_load_from_cache(name, file, revision=revision), str):
            return found
    return None
