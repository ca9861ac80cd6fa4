"""What `sgcm ask` is to ask about: a document, a folder of them, or a table."""

import argparse
import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from sgcm.readers import read_document
from sgcm.readers.documents import DOCUMENT_SUFFIXES, cure_for
from sgcm.readers.tables import TABLE_SUFFIXES, read_rows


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
            return Input(self.place, {"context": read_document(self.document)}, self.origin)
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
        self._text = "" if self.is_bulk else read_document(args.file)
        self._documents = self._find_documents() if self.path.is_dir() else []
        self.has_answers = (
            any("answer" in one.fields for one in self._read_rows()) if self.is_table else bool(args.answer)
        )

    def _find_documents(self) -> list[Path]:
        """Those that cannot be read are listed too, so that they are reported and not passed over."""
        output = self.args.output and self.args.output.resolve()
        if output and output.is_relative_to(self.path.resolve()) and output.suffix.lower() in DOCUMENT_SUFFIXES:
            raise ValueError(f"{self.args.output} would be read as a document of {self.path}. Write it elsewhere.")
        found = sorted(
            path
            for path in self.path.rglob("*")
            if (path.suffix.lower() in DOCUMENT_SUFFIXES or cure_for(path))
            and path.is_file()
            and not any(
                part.startswith((".", "~$")) or part.endswith(".partial") for part in path.relative_to(self.path).parts
            )
        )
        if not found:
            raise ValueError(f"{self.path} holds no text, Markdown, PDF or Word file.")
        return found

    def __iter__(self) -> Iterator[Input]:
        if self.is_table:
            for one in self._read_rows():  # among rows with answers, one without is a gap, not a wish for a quiz
                yield replace(one, fields={"answer": None, **one.fields}) if self.has_answers else one
        elif self._documents:
            for path in self._documents:
                yield Input(str(path), {}, {"source": path.relative_to(self.path).as_posix()}, document=path)
        else:
            for fields in [{"answer": answer} for answer in self.args.answer or ()] or [{}]:
                yield Input(str(self.path), {"context": self._text, **fields})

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
                "row": row.number,
                **({"id": fields.pop("id")} if "id" in fields else {}),
            }
            yield Input(row.place, fields, origin, row.fault)

    def fingerprint(self) -> str:
        digest = hashlib.sha256(self._text.encode())
        for path in [self.path] if self.is_table else self._documents:
            with suppress(OSError), path.open("rb") as file:  # one that cannot be opened is reported in its turn
                digest.update(os.fsencode(path.name) + hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()
