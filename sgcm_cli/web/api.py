"""What the page can ask for.

Slow work is done on a snapshot, and only its outcome goes into the stored quiz, which may have been edited meanwhile.
"""

import tempfile
import threading
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar
from urllib.parse import quote

from flask import Blueprint, Response, current_app, request
from msgspec import Struct, json, structs

from sgcm.asking.results import why_skipped
from sgcm.files import as_bytes
from sgcm.quiz.kinds import Kind
from sgcm.quiz.quiz import Quiz, needs_check, title_of
from sgcm.readers import DOCUMENT_SUFFIXES, Document, load_document
from sgcm.readers.limits import MAX_DOCUMENT_CHARACTERS
from sgcm_cli.exports import FORMATS, QUIZ_SUFFIX, Setup
from sgcm_cli.german import quiz_options
from sgcm_cli.web import views
from sgcm_cli.web.store import Store
from sgcm_cli.web.workshop import Task, Workshop

MAX_GERMAN_CHARACTERS = 100_000  # a browser cannot show the questions of much more
LONGEST_SELECTED_ANSWER = 30  # words

api = Blueprint("api", __name__)
Reply = dict[str, Any]
Body = TypeVar("Body")
_ITEM = "/quizzes/<name>/items/<item_id>"
_viewing, _noting = threading.Lock(), threading.Lock()


class Text(Struct):
    text: str


class GermanText(Struct):
    text: str
    answer: str = ""


class Title(Struct):
    title: str


class Order(Struct):
    count: int
    kinds: list[Kind]
    topic: str = ""
    types: list[str] = []
    span: tuple[int, int] | None = None  # the part of the text to keep to


class OwnItem(Struct):
    answer: str = ""
    question: str = ""
    span: tuple[int, int] | None = None  # the answer, as selected in the text
    choice: bool = False


class Edit(Struct):
    question: str | None = None
    answer: str | None = None
    distractors: list[str] | None = None
    sentence: str | None = None
    kind: Kind | None = None


class Move(Struct):
    by: int


def _body(shape: type[Body]) -> Body:
    return json.decode(request.get_data(), type=shape)


def _store() -> Store:
    return current_app.config["STORE"]


def _workshop() -> Workshop:
    return current_app.config["WORKSHOP"]


def _reply(name: str, **more: Any) -> Reply:
    """Replies may arrive out of order, so each says when its quiz was read."""
    with _viewing:
        quiz, read_at = _store().read(name), time.time()
    return {"quiz": views.quiz_view(quiz), "readAt": read_at, **more}


@contextmanager
def _working(task: Task) -> Iterator[tuple[Any, Quiz]]:
    """The pipeline and a snapshot, taken once earlier tasks have added their items."""
    document = _store().read(str(task.quiz)).document  # first, so that a quiz that is gone loads no model
    with (_workshop().german if _workshop().takes_for_german(document) else _workshop().english)(task) as ask:
        yield ask, _store().read(str(task.quiz))


@contextmanager
def _noted() -> Iterator[list[str]]:
    """The library's warnings, for the page to show. Python catches them for all threads at once."""
    notes: list[str] = []
    with _noting, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        yield notes
    notes += [str(one.message) for one in caught if one.category is UserWarning]


@api.get("/quizzes")
def list_quizzes() -> Reply:
    return {"quizzes": _store().listed(), "folder": str(_store().folder)}


@api.get("/formats")
def list_formats() -> Reply:
    suffixes = {name: own.suffix for name, own in FORMATS.items()}
    return {"opens": [*DOCUMENT_SUFFIXES, QUIZ_SUFFIX], "suffixes": suffixes, "types": _workshop().question_types()}


@api.get("/tasks")
def list_tasks() -> Reply:
    return {"tasks": _workshop().tasks()}


@api.post("/quizzes")
def create() -> Reply:
    """Always a quiz of its own, so that no earlier one is replaced."""
    if upload := request.files.get("file"):
        quiz, notes = _open_upload(upload)
        return {"id": _store().add(quiz), "notes": notes}
    if len(text := _body(Text).text) > MAX_DOCUMENT_CHARACTERS:
        raise ValueError(f"The text has more than {MAX_DOCUMENT_CHARACTERS:,} characters. Split it into chapters.")
    return {"id": _store().add(Quiz.of(text)), "notes": []}


def _open_upload(upload: Any) -> tuple[Quiz, list[str]]:
    name = PurePosixPath(upload.filename)
    suffix = name.suffix.lower() if name.suffix[1:].isalnum() else ""
    with tempfile.TemporaryDirectory(prefix="sgcm-") as folder:
        upload.save(path := Path(folder, f"upload{suffix}"))
        try:
            if not path.stat().st_size:
                raise ValueError(f"{path} is empty.")
            if suffix == QUIZ_SUFFIX:
                return Quiz.load(path), []
            part = {key: request.form.get(key, "").strip() or None for key in ("pages", "section")}
            with _noted() as notes:
                document = load_document(path, **part)
            quiz = Quiz.of(document, title=title_of(document) or name.stem)
        except ValueError as error:
            raise ValueError(str(error).replace(str(path), name.name)) from None
    return quiz, [note.replace(str(path), name.name) for note in notes]


@api.get("/quizzes/<name>")
def show(name: str) -> Reply:
    return _reply(name)


@api.get("/quizzes/<name>/text")
def show_text(name: str) -> Reply:
    return {"blocks": views.text_view(_store().read(name).document)}


@api.patch("/quizzes/<name>")
def rename(name: str) -> Reply:
    with _store().changing(name) as quiz:
        quiz.rename(_body(Title).title)
    return _reply(name)


@api.delete("/quizzes/<name>")
def delete(name: str) -> Reply:
    _store().delete(name)
    return {}


@api.post("/quizzes/<name>/undelete")
def undelete(name: str) -> Reply:
    _store().undelete(name)
    return {}


@api.post("/quizzes/<name>/more")
def extend(name: str) -> Reply:
    order = _body(Order)
    task = Task("Making questions", name, total=order.count)
    with _working(task) as (ask, snapshot):
        about = _selected(snapshot, order.span)[0] if order.span else order.topic.strip() or None
        kinds = order.kinds if _has_options(ask) else ["open" if kind == "choice" else kind for kind in order.kinds]
        new = snapshot.extend(
            ask, order.count, kinds, task.report, about=about, question_type=order.types, **quiz_options(ask)
        )
        with _store().changing(name) as quiz:
            new = quiz.insert(new)
    return _reply(name, added=[item["item_id"] for item in new])


@api.post("/quizzes/<name>/items")
def add(name: str) -> Reply:
    own = _body(OwnItem)
    answer, start = _selected(_store().read(name), own.span) if own.span else (own.answer, None)
    if own.span and len(answer.split()) > LONGEST_SELECTED_ANSWER:
        raise ValueError("That is too long for an answer. Select fewer words, or ask about the whole part.")
    with _working(Task("Checking your question" if own.question else "Writing the question", name)) as (ask, snapshot):
        item = snapshot.add(ask, answer, own.question.strip(), own.choice and _has_options(ask), answer_start=start)
        with _store().changing(name) as quiz:
            [item] = quiz.insert([item])
    return _reply(name, added=[item["item_id"]])


def _has_options(ask: Any) -> bool:
    """The page asks for multiple choice by default, and German questions are then open."""
    return not quiz_options(ask)


def _selected(quiz: Quiz, span: tuple[int, int]) -> tuple[str, int]:
    """The whole words that a selection touches, and where they start."""
    text, (start, end) = quiz.document.text, span
    if not (0 <= start < end <= len(text) and any(map(str.isalnum, text[start:end]))):
        raise ValueError("Select some words of the text first.")
    while text[start].isspace() or (text[start] in ".,;:*" and not text[start + 1].isdigit()):
        start += 1
    while text[end - 1].isspace() or text[end - 1] in ".,;:*":
        end -= 1
    while start and text[start - 1 : start + 1].isalnum():
        start -= 1
    while end < len(text) and text[end - 1 : end + 1].isalnum():
        end += 1
    return text[start:end], start


@api.patch(_ITEM)
def edit(name: str, item_id: str) -> Reply:
    with _store().changing(name) as quiz:
        quiz.edit(item_id, **structs.asdict(_body(Edit)))
    return _reply(name)


@api.post(f"{_ITEM}/move")
def move(name: str, item_id: str) -> Reply:
    with _store().changing(name) as quiz:
        quiz.move(item_id, quiz.index(item_id) + _body(Move).by)
    return _reply(name)


@api.post(f"{_ITEM}/drop")
def drop(name: str, item_id: str) -> Reply:
    with _store().changing(name) as quiz:
        quiz.drop(item_id)
    return _reply(name)


@api.post(f"{_ITEM}/restore")
def restore(name: str, item_id: str) -> Reply:
    with _store().changing(name) as quiz:
        quiz.restore(item_id)
    return _reply(name)


@api.post(f"{_ITEM}/replace")
def replace(name: str, item_id: str) -> Reply:
    with _working(Task("Finding another question", name, item_id)) as (ask, snapshot):
        new = snapshot.replace(ask, item_id, **quiz_options(ask))
        with _store().changing(name) as quiz:
            new = quiz.swap(item_id, new)
    return _reply(name, added=[new["item_id"]])


@api.post(f"{_ITEM}/check")
def check(name: str, item_id: str) -> Reply:
    with _working(Task("Finding the evidence", name, item_id)) as (ask, snapshot):
        if needs_check(snapshot[item_id]):
            checked = snapshot.check(ask, item_id)
            with _store().changing(name) as quiz:
                quiz.confirm(item_id, checked)
    return _reply(name)


@api.post(f"{_ITEM}/complete")
def complete(name: str, item_id: str) -> Reply:
    with _working(Task("Finding wrong options", name, item_id)) as (ask, snapshot):
        made = snapshot.complete(ask, item_id)
        with _store().changing(name) as quiz:
            item = quiz[item_id]
            if not item.get("distractors") and item["answer"] == made["answer"]:
                quiz.edit(item_id, distractors=made["distractors"], kind=item["kind"])
    return _reply(name)


@api.post(f"{_ITEM}/suggestions")
def suggest(name: str, item_id: str) -> Reply:
    with _working(Task("Finding other options", name, item_id)) as (ask, snapshot):
        return {"options": snapshot.suggest(ask, item_id)}


@api.get("/quizzes/<name>/export/<format_name>")
def export(name: str, format_name: str) -> Response:
    quiz, given = _store().read(name), request.args
    if format_name not in FORMATS:
        raise ValueError(f"There is no format {format_name!r}.")
    if not quiz.items and format_name != "quiz":
        raise ValueError("The quiz has no questions yet.")
    setup = Setup(quiz.title, quiz.document, int(given.get("versions", 1)), given.get("paper", "a4"))
    write = list(FORMATS[format_name].files(Path("quiz")).values())[-1 if "key" in given else 0]
    with _noted() as notes:
        content = b"".join(map(as_bytes, write(quiz.items, setup)))
    return Response(content, headers={"X-Notes": quote(" ".join(notes))}, mimetype="application/octet-stream")


@api.post("/german")
def ask_german() -> Reply:
    results = _german_results(_body(GermanText))
    return {"sentences": views.german_view(results), "skipped": list(map(why_skipped, results.skipped))}


@api.post("/german/quiz")
def keep_german() -> Reply:
    """The best questions, or the one for the answer."""
    given = _body(GermanText)
    if not (results := _german_results(given, standalone=True)):
        raise ValueError("The text gives no question that can stand alone in a quiz.")
    return {"id": _store().add(Quiz.of(given.text, results))}


def _german_results(given: GermanText, **options: Any) -> Any:
    if not given.text.strip():
        raise ValueError("Type or paste a German text first.")
    if len(given.text) > MAX_GERMAN_CHARACTERS:
        raise ValueError(f"The page takes up to {MAX_GERMAN_CHARACTERS:,} characters. For more, use `sgcm qud`.")
    with _workshop().german(Task("Writing the German questions")) as ask:
        [outcome] = ask.outcomes([Document.from_text(given.text)], answer=given.answer.strip() or None, **options)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome
