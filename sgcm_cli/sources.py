"""What `sgcm ask` is to ask about: a document, a folder of them, or a table."""

import argparse
import hashlib
import os
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

from sgcm.readers import DOCUMENT_SUFFIXES, TABLE_SUFFIXES, load_document
from sgcm.readers.documents import is_document, why_no_document
from sgcm.readers.tables import read_rows
from sgcm_cli.printing import note

SAMPLED_ROWS = 10


@dataclass(frozen=True)
class Input:
    place: str  # for messages
    fields: dict[str, Any]  # for the pipeline
    origin: dict[str, Any] = field(default_factory=dict)  # added to its results
    fault: str = ""
    document: Path | None = None  # read only when its turn comes

    def loaded(self) -> "Input":
        if self.document is None:
            return self
        try:
            return Input(self.place, {"context": load_document(self.document)}, self.origin)
        except (OSError, ValueError) as error:
            return Input(self.place, {}, self.origin, str(error))


class Source:
    """It can be read more than once. A table is never held in memory."""

    def __init__(self, args: argparse.Namespace) -> None:
        self.args, self.path = args, Path(args.file)
        self.is_table = self.path.suffix.lower() in TABLE_SUFFIXES and not self.path.is_dir()
        self.is_bulk = self.is_table or self.path.is_dir()
        if self.is_bulk and (args.answer or args.answer_start is not None):
            raise ValueError("--answer is for one document. In a table, the answers stand in the column `answer`.")
        if self.is_bulk and (args.pages is not None or args.section is not None):
            raise ValueError("--pages and --section are for one document, not for a folder or a table.")
        self.document = None if self.is_bulk else load_document(args.file, args.pages, args.section)
        self._stamp = self._table_stamp()
        self._documents = self._find_documents() if self.path.is_dir() else []
        self.has_answers = (
            any("answer" in one.fields for one in self._read_rows()) if self.is_table else bool(args.answer)
        )

    def _find_documents(self) -> list[Path]:
        """A document in a format that cannot be read is listed too, and fails in its turn."""
        output = self.args.output and self.args.output.resolve()
        if output and output.is_relative_to(self.path.resolve()) and output.suffix.lower() in DOCUMENT_SUFFIXES:
            raise ValueError(f"{self.args.output} would be read as a document of {self.path}. Write it elsewhere.")
        found = []
        for path, reason in _files_in(self.path):
            if reason:
                note(f"{path}: {reason}", "Skipped")
            else:
                found.append(path)
        if not found:
            raise ValueError(f"{self.path} holds no document. These can be read: {' '.join(DOCUMENT_SUFFIXES)}.")
        return found

    def __iter__(self) -> Iterator[Input]:
        if self.is_table:
            for one in self._read_rows():  # among rows with answers, one without is a gap, not a wish for a quiz
                self._check_unchanged()
                yield replace(one, fields={"answer": None, **one.fields}) if self.has_answers else one
            self._check_unchanged()
        elif self._documents:
            for path in self._documents:
                yield Input(str(path), {}, {"source": path.relative_to(self.path).as_posix()}, document=path)
        elif self.document is not None:
            for fields in [{"answer": answer} for answer in self.args.answer or ()] or [{}]:
                yield Input(str(self.path), {"context": self.document, **fields})

    def sample(self) -> Any:
        """Text that shows the language: the document, a table's first rows, or a folder's first readable document."""
        if self.is_table:
            return " ".join(str(one.fields.get("context") or "") for one in islice(self, SAMPLED_ROWS))
        with warnings.catch_warnings(action="ignore"):  # they are given when the document's turn comes
            return next((own.fields["context"] for one in self if not (own := one.loaded()).fault), None)

    def _table_stamp(self) -> tuple[int, int] | None:
        status = self.path.stat() if self.is_table and self.path.exists() else None
        return status and (status.st_size, status.st_mtime_ns)

    def _check_unchanged(self) -> None:
        if self._table_stamp() != self._stamp:
            raise ValueError(f"{self.path} changed while it was being read, so the job was stopped unfinished.")

    def _read_rows(self) -> Iterator[Input]:
        flags = {"context": self.args.context_column or "context", "answer": self.args.answer_column}
        columns = {
            name: flags.get(name) or name for name in ("context", "answer", "answer_start", "question_type", "id")
        }
        required = list(filter(None, flags.values()))
        for row in read_rows(self.path, required, [column for column in columns.values() if column not in required]):
            fields = {name: row.cells[column] for name, column in columns.items() if column in row.cells}
            if type(fields.get("answer")) in (int, float):  # as JSON holds a year
                fields["answer"] = str(fields["answer"])
            if fields.get("question_type") == "":
                del fields["question_type"]
            origin = {
                "source": self.path.name,
                **({"sheet": row.sheet} if row.sheet else {}),
                "row": row.number,
                **({"id": fields.pop("id")} if "id" in fields else {}),
            }
            yield Input(row.place, fields, origin, row.fault)

    def fingerprint(self) -> str:
        digest = hashlib.sha256(self.document.text.encode() if self.document else b"")
        for path in [self.path] if self.is_table else self._documents:
            with suppress(OSError), path.open("rb") as file:  # one that cannot be opened is reported in its turn
                digest.update(os.fsencode(path.name) + hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()


def _files_in(folder: Path) -> Iterator[tuple[Path, str]]:
    """Each file in or below a folder, with the reason to skip it, if any. A skipped folder stands for its files."""
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        yield folder, f"It cannot be opened ({error.strerror})."
        return
    for path in paths:
        if path.name.startswith((".", "~$")):
            yield path, "It is hidden."
        elif path.name.endswith(".partial"):
            yield path, "It is unfinished work."
        elif path.is_dir():
            yield from [(path, "It is a link to a folder.")] if path.is_symlink() else _files_in(path)
        elif not path.is_file():
            yield path, "It is a broken link, or no ordinary file."
        else:
            yield path, "" if is_document(path) else why_no_document(path)
