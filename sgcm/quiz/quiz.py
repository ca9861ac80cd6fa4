"""A quiz that can be edited, extended, saved and reopened."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, cast

import msgspec

from sgcm.asking.options import DEFAULT_QUESTIONS
from sgcm.files import write_whole
from sgcm.processing.results import Result
from sgcm.processing.sentences import squeeze
from sgcm.quiz.asker import models_for
from sgcm.quiz.kinds import (
    GAP,
    GAPS,
    Item,
    Kind,
    as_item,
    check_kinds,
    digest,
    gapped,
    in_kinds,
    obstacle,
    pairs_needed,
    same_words,
    with_kind,
)
from sgcm.quiz.maker import Models
from sgcm.quiz.options import WANTED
from sgcm.readers.document import Document

FORMAT, FORMAT_VERSION = "sgcm-quiz", 1
MAX_FILE_BYTES = 100_000_000
MAX_ITEMS = 1000
MAX_CHARACTERS = 2000  # of a title, a question, an answer or an option


@dataclass(frozen=True)
class Dropped:
    item: Item
    index: int  # where it stood


@dataclass
class Quiz:
    """Items are named by `item_id`. A change replaces an item and never alters it, so `copy.copy` is a snapshot.

    The methods that need models take `ask`, a question-generation pipeline, and `options` for its call, such as
    `about` or `seed`. One that fails changes nothing.
    """

    document: Document
    title: str = "Quiz"
    items: tuple[Item, ...] = ()
    dropped: tuple[Dropped, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        if not self.document.text.strip():
            raise ValueError("The text is empty.")

    @classmethod
    def of(cls, source: Document | str, results: Iterable[Result] = (), title: str | None = None) -> "Quiz":
        """`results` are the pipeline's, for this text. The title is by default the text's opening heading."""
        document = Document.from_text(source) if isinstance(source, str) else source
        quiz = cls(document)
        quiz.rename(title or title_of(document) or quiz.title)
        quiz.insert(results)
        return quiz

    def __getitem__(self, item_id: str) -> Item:
        return self.items[self.index(item_id)]

    def index(self, item_id: str) -> int:
        for at, item in enumerate(self.items):
            if item["item_id"] == item_id:
                return at
        raise KeyError(item_id)

    def rename(self, title: str) -> None:
        self.title = _written(title, "title")

    def insert(self, results: Iterable[Result], index: int | None = None) -> list[Item]:
        """By default at the end."""
        taken, new = {item["item_id"] for item in self._ever()}, []
        for result in results:
            item = as_item(result).copy()
            while item["item_id"] in taken:
                item["item_id"] = digest(item["item_id"])
            taken.add(item["item_id"])
            new.append(item)
        self._check_room(len(new))
        index = len(self.items) if index is None else index
        self.items = (*self.items[:index], *new, *self.items[index:])
        return new

    def move(self, item_id: str, index: int) -> None:
        others = list(self.items)
        item = others.pop(self.index(item_id))
        others.insert(max(index, 0), item)
        self.items = tuple(others)

    def drop(self, item_id: str) -> None:
        """The quiz keeps it, to restore it, and so that its idea does not come again."""
        at = self.index(item_id)
        self.dropped += (Dropped(self.items[at], at),)
        self.items = (*self.items[:at], *self.items[at + 1 :])

    def restore(self, item_id: str) -> None:
        one = {one.item["item_id"]: one for one in self.dropped}[item_id]
        self._check_room(1)
        self.dropped = tuple(other for other in self.dropped if other is not one)
        self.items = (*self.items[: one.index], one.item, *self.items[one.index :])

    def swap(self, item_id: str, result: Result) -> Item:
        """Drop an item, and put another in its place."""
        at = self.index(item_id)
        self.drop(item_id)
        return self.insert([result], at)[0]

    def edit(
        self,
        item_id: str,
        *,
        question: str | None = None,
        answer: str | None = None,
        distractors: Sequence[str] | None = None,
        sentence: str | None = None,
        kind: Kind | None = None,
    ) -> Item:
        """A new question or answer loses the evidence until `check` finds it again. A failed check stays marked."""
        old = self[item_id]
        item = old.copy()
        item["question"] = old["question"] if question is None else _written(question, "question")
        item["answer"] = old["answer"] if answer is None else _written(answer, "answer")
        if (item["question"], item["answer"]) != (old["question"], old["answer"]):
            item = _unchecked(item)
        if sentence is not None:
            item["sentence"], gaps = GAPS.subn(GAP, _written(sentence, "sentence"))
            if gaps != 1:
                raise ValueError("The sentence needs exactly one gap. Type ___ where the answer belongs.")
            item["is_own_sentence"] = old.get("is_own_sentence", False) or item["sentence"] != old.get("sentence")
        if kind is not None and kind != old["kind"]:
            item = with_kind(item, check_kinds(kind)[0], self.document)
        if distractors is not None:
            item["distractors"] = _distinct(item["answer"], distractors)
            if item["kind"] == "open" and kind is None and item["distractors"]:
                item["kind"] = "choice"
        elif item["kind"] != "choice" and "distractors" in item:  # out of sight, so they must not stand in the way
            item["distractors"] = [one for one in item["distractors"] if not same_words(one, item["answer"])]
        elif "distractors" in item and answer is not None:
            _distinct(item["answer"], item["distractors"])
        return self._put(item)

    def confirm(self, item_id: str, checked: Result) -> Item:
        """Take the evidence and the verdict of a check, unless the pair has been rewritten since."""
        item = self[item_id].copy()
        if (item["question"], item["answer"]) != (checked["question"], checked["answer"]):
            return item
        item["support"], item["supported"] = checked["support"], checked["supported"]
        item["evidence"], item["start"], item["end"] = checked["evidence"], checked["start"], checked["end"]
        if "sentence" in item and not item.get("is_own_sentence"):
            if not obstacle(item, "blank", self.document):
                item["sentence"] = gapped(item, self.document) or item["sentence"]
            elif item["supported"] and not self._quotes(item["sentence"], *_extent(item)):
                del item["sentence"]  # the pair is now about something else, which makes no blank
                item["kind"] = "open" if item["kind"] == "blank" else item["kind"]
        return self._put(item)

    def extend(
        self,
        ask: Any,
        count: int = DEFAULT_QUESTIONS,
        kinds: str | Sequence[str] = "open",
        progress: Callable[[int], object] = lambda count: None,
        **options: Any,
    ) -> list[Item]:
        """Add up to `count` items on ideas that the quiz has not had, and return them."""
        if count < 1:
            raise ValueError(f"Ask for at least one question, not {count}.")
        self._check_room(count)
        wanted = check_kinds(kinds)
        pairs = min(pairs_needed(count, wanted), MAX_ITEMS)
        own = {"num_questions": pairs, "multiple_choice": "choice" in wanted, "avoid": self._ever()}
        results = self._ask(ask, **own, progress=lambda found: progress(found * count // pairs), **options)
        return self.insert(in_kinds(results, wanted, count, self.document))

    def replace(self, ask: Any, item_id: str, **options: Any) -> Item:
        """Put another item of the same kind in its place."""
        spare = Quiz(self.document, dropped=tuple(Dropped(item, 0) for item in self._ever()))
        if not (found := spare.extend(ask, 1, self[item_id]["kind"], **options)):
            raise ValueError("The text gives no other good question of this kind.")
        return self.swap(item_id, found[0])

    def add(
        self, ask: Any, answer: str, question: str | None = None, multiple_choice: bool = False, **options: Any
    ) -> Item:
        """Add a pair of your own or, with no `question`, the model's question for your answer. Either is checked."""
        self._check_room(1)
        answer = _written(answer, "answer")
        if question:
            result = self._located(ask, _written(question, "question"), answer)
            if multiple_choice:
                result["distractors"] = self._wrong_options(ask, result)
        elif results := self._ask(ask, answer=answer, multiple_choice=multiple_choice, **{"check": True, **options}):
            result = results[0]
        else:
            raise ValueError("No question was found for this answer. Write one yourself.")
        return self.insert([result])[0]

    def check(self, ask: Any, item_id: str) -> Item:
        """Find an item's evidence again, and judge it."""
        return self.confirm(item_id, self._located(ask, self[item_id]["question"], self[item_id]["answer"]))

    def complete(self, ask: Any, item_id: str) -> Item:
        """Make an item multiple choice. It gets three wrong options that go together or, failing that, none."""
        item = self[item_id]
        return self.edit(item_id, distractors=item.get("distractors") or self._wrong_options(ask, item), kind="choice")

    def suggest(self, ask: Any, item_id: str) -> list[str]:
        """Wrong options that the item does not have, best first."""
        item, models = self[item_id], _models(ask)
        own = [item["answer"], *item.get("distractors", ())]
        located = item if item["evidence"] else ask.quizzes.locate(self.document, item["question"], own[0], models)
        offered = ask.quizzes.suggest(self.document, located, models, self._ever())
        return [option for option in offered if not any(same_words(option, other) for other in own)]

    def to_json(self) -> bytes:
        """Refuses what `load` would refuse, so that no good file is replaced by one that does not open."""
        own = {name: getattr(self, name) for name in ("title", "items", "dropped", "document")}
        content = msgspec.json.format(msgspec.json.encode({"format": FORMAT, "format_version": FORMAT_VERSION, **own}))
        try:
            if len(content) > MAX_FILE_BYTES:
                raise ValueError(f"it is larger than {MAX_FILE_BYTES // 10**6} MB")
            msgspec.json.decode(content, type=Quiz)._validated()
        except (ValueError, msgspec.DecodeError) as error:
            raise ValueError(f"The quiz was not saved, as its file would not open again ({error}).") from None
        return content

    def save(self, path: str | Path) -> None:
        write_whole(Path(path), [self.to_json()])

    @classmethod
    def load(cls, path: str | Path) -> "Quiz":
        if Path(path).stat().st_size > MAX_FILE_BYTES:
            raise ValueError(f"{path} is larger than a quiz file may be ({MAX_FILE_BYTES // 10**6} MB).")
        try:
            content = Path(path).read_text(encoding="utf-8-sig")
            if (version := msgspec.json.decode(content, type=_Header).format_version) <= FORMAT_VERSION:
                return msgspec.json.decode(content, type=cls)._validated()
        except (ValueError, RecursionError, msgspec.DecodeError) as error:
            raise ValueError(f"{path} is not a quiz file, or is damaged ({error}).") from None
        raise ValueError(f"{path} is in quiz format {version}, from a later sgcm. Upgrade sgcm to open it.")

    def _validated(self) -> "Quiz":
        """A file may have been edited by hand."""
        items = self._ever()
        if len({item["item_id"] for item in items}) < len(items):
            raise ValueError("two items have the same item_id")
        for item in items:
            if not (item["question"].strip() and item["answer"].strip()) or len(item.get("distractors", ())) > WANTED:
                raise ValueError(f"an item needs a question, an answer, and at most {WANTED} wrong options")
            if item["kind"] == "blank" and len(GAPS.findall(item.get("sentence", ""))) != 1:
                raise ValueError("a blank has no sentence with one gap")
            if any(self.document.text[one["start"] : one["end"]] != one["text"] for one in item["evidence"]):
                raise ValueError(f"the evidence for {item['question']!r} is not in the text")
        return self

    def _ever(self) -> list[Item]:
        return [*self.items, *(one.item for one in self.dropped)]

    def _put(self, item: Item) -> Item:
        at = self.index(item["item_id"])
        self.items = (*self.items[:at], item, *self.items[at + 1 :])
        return item

    def _check_room(self, count: int) -> None:
        if len(self.items) + count > MAX_ITEMS:
            raise ValueError(f"A quiz holds up to {MAX_ITEMS} questions.")

    def _quotes(self, sentence: str, start: int, end: int) -> bool:
        """Whether all that stands around the gap is from this stretch of the text."""
        text = self.document.wording(start, end)
        return all(squeeze(part) in text for part in re.split(rf"{GAP}|(?<=[.!?]) ", sentence))

    def _ask(self, ask: Any, **options: Any) -> list[Result]:
        [outcome] = ask.outcomes([{"context": self.document}], **options)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _located(self, ask: Any, question: str, answer: str) -> Result:
        result = ask.quizzes.locate(self.document, question, answer, _models(ask))
        if not result["supported"] and result["start"] is None:  # the closest sentence then shows nothing
            result["evidence"] = []
        return result

    def _wrong_options(self, ask: Any, result: Result) -> list[str]:
        trial = result.copy() if result["evidence"] else self._located(ask, result["question"], result["answer"])
        if trial["evidence"]:
            ask.quizzes.check(self.document, [trial], True, _models(ask))
        return trial.get("distractors", [])


def _models(ask: Any) -> Models:
    return models_for(ask.options.updated(check=True), has_answer=True)


class _Header(msgspec.Struct):
    format: Literal["sgcm-quiz"]
    format_version: int


def title_of(document: Document) -> str | None:
    heading = document.section_at(document.blocks[0].start) if document.blocks else None
    return squeeze(heading) if heading and len(heading) <= MAX_CHARACTERS else None


def needs_check(item: Item) -> bool:
    """Whether it was rewritten after its last check."""
    return "support" not in item and not item["evidence"]


def _extent(item: Item) -> tuple[int, int]:
    """Of its evidence."""
    edges = [edge for piece in item["evidence"] for edge in (piece["start"], piece["end"])]
    return min(edges, default=0), max(edges, default=0)


def _unchecked(item: Item) -> Item:
    kept = {name: value for name, value in item.items() if name != "support" and (name, value) != ("supported", True)}
    return cast(Item, {**kept, "score": 1.0, "start": None, "end": None, "evidence": []})


def _written(text: str, name: str) -> str:
    if not (text := squeeze(text)):
        raise ValueError(f"The {name} is empty.")
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"The {name} has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}.")
    return text


def _distinct(answer: str, distractors: Sequence[str]) -> list[str]:
    if isinstance(distractors, str) or len(distractors) > WANTED:
        raise ValueError(f"Give a list of up to {WANTED} wrong options.")
    wrong = [_written(option, "option") for option in distractors]
    for at, option in enumerate(wrong):
        if same_words(option, answer):
            raise ValueError(f"“{option}” is the right answer, so it cannot be a wrong option.")
        if any(same_words(option, other) for other in wrong[:at]):
            raise ValueError(f"“{option}” stands twice among the options.")
    return wrong
