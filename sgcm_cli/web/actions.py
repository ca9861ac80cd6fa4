"""What the page's buttons do. A quiz is a list of results, each with the `context` that its offsets refer to."""

import tempfile
import warnings
from collections.abc import Callable
from functools import cache, wraps
from html import escape
from pathlib import Path
from typing import Any

import gradio as gr

from sgcm.checkpoints import GERMAN_CHECKPOINT
from sgcm.pipelines import load_pipeline
from sgcm.processing.answers import find_answer
from sgcm.readers import read_document
from sgcm_cli.exports import SUFFIXES, Result
from sgcm_cli.output_files import files_of, write_whole
from sgcm_cli.web.markup import copied_and_generated

Quiz = list[Result]

MAX_GERMAN_CHARACTERS = 100_000  # a browser cannot show the questions of much more
MAX_DISTRACTORS = 3


def reported(action: Callable[..., Any]) -> Callable[..., Any]:
    """Expected errors and warnings become messages on the page, which would read them as HTML."""

    @wraps(action)
    def run(*args: Any) -> Any:
        with warnings.catch_warnings(record=True) as notes:
            warnings.simplefilter("always", UserWarning)
            try:
                outcome = action(*args)
            except (ImportError, OSError, TypeError, ValueError) as error:
                raise gr.Error(escape(str(error)), print_exception=False) from None
        for note in notes:
            if note.category is UserWarning:
                gr.Info(escape(str(note.message)))
        return outcome

    return run


class Actions:
    def __init__(self, model: str | None, folder: str) -> None:
        self.ask, self.folder = load_pipeline(model), folder
        self._german = cache(lambda: load_pipeline(GERMAN_CHECKPOINT))

    @staticmethod
    def read(path: str) -> str:
        try:
            return read_document(path)
        except ValueError as error:
            raise ValueError(str(error).replace(path, Path(path).name)) from None

    def make_quiz(self, text: str, count: int, types: list[str], multiple_choice: bool) -> tuple[Quiz, int]:
        results = self.ask(text, num_questions=int(count), question_type=types, multiple_choice=multiple_choice)
        return [{**result, "context": text} for result in results], 0

    def add(self, quiz: Quiz, text: str, answer: str, question_type: str, multiple_choice: bool) -> tuple[Quiz, int]:
        [result] = self.ask(
            text, answer=answer, question_type=question_type, check=True, multiple_choice=multiple_choice
        )
        if not result["supported"]:
            warnings.warn("The text does not seem to support this answer.", stacklevel=1)
        return [*quiz, {**result, "context": text}], len(quiz)

    @staticmethod
    def edit(quiz: Quiz, at: int, question: str, answer: str, wrong: str) -> tuple[Quiz, int]:
        question, answer = question.strip(), answer.strip()
        distractors = list(dict.fromkeys(filter(None, map(str.strip, wrong.splitlines()))))
        if not (question and answer) or answer in distractors or len(distractors) > MAX_DISTRACTORS:
            raise ValueError(
                f"Give a question, an answer, and up to {MAX_DISTRACTORS} wrong options that differ from it."
            )
        edited = {**quiz[at], "question": question, "answer": answer, "distractors": distractors}
        if answer != quiz[at]["answer"]:
            first = min(one["start"] for one in edited["evidence"])
            places = find_answer(edited["context"], answer)
            edited["start"], edited["end"] = min(places, key=lambda place: abs(place[0] - first), default=(None, None))
        if (question, answer) != (quiz[at]["question"], quiz[at]["answer"]):  # the figures were of another pair
            edited = {name: value for name, value in edited.items() if name not in ("support", "supported")}
            edited["score"] = None
        return [*quiz[:at], edited, *quiz[at + 1 :]], at

    @staticmethod
    def drop(quiz: Quiz, at: int) -> tuple[Quiz, int]:
        return [*quiz[:at], *quiz[at + 1 :]], max(min(at, len(quiz) - 2), 0)

    def export(self, quiz: Quiz, name: str) -> list[str] | None:
        results = [{key: value for key, value in result.items() if key != "context"} for result in quiz]
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        files = files_of(name, folder / f"quiz{SUFFIXES[name]}")
        for path, export in files.items():
            write_whole(path, export(results), folder)
        return list(map(str, files)) if quiz else None

    def ask_german(self, text: str) -> str:
        if len(text) > MAX_GERMAN_CHARACTERS:
            raise ValueError(f"The page takes up to {MAX_GERMAN_CHARACTERS:,} characters. For more, use `sgcm qud`.")
        if not (results := self._german()(text)):
            raise ValueError("No sentence gave a question. The model needs German statements.")
        return copied_and_generated(results)
