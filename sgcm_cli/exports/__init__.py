"""The formats that people take a quiz elsewhere in. Their writers are imported on use, so that `--help` is quick."""

import pkgutil
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sgcm.readers.document import Document

MAX_VERSIONS = 26
PAPER_MILLIMETRES = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}


@dataclass(frozen=True)
class Setup:
    """What an export knows beside the items."""

    title: str = "Quiz"
    document: "Document | None" = None
    versions: int = 1
    paper: str = "a4"

    def __post_init__(self) -> None:
        if not 1 <= self.versions <= MAX_VERSIONS:
            raise ValueError(f"A worksheet can have 1 to {MAX_VERSIONS} versions, not {self.versions}.")
        if self.paper not in PAPER_MILLIMETRES:
            raise ValueError(f"The paper can be {' or '.join(PAPER_MILLIMETRES)}, not {self.paper!r}.")


Export = Callable[[Iterable[Any], Setup], Iterator[str | bytes]]


@dataclass(frozen=True)
class Format:
    suffix: str
    writer: str
    key_writer: str | None = None  # a worksheet's key is a file of its own, so that it is not handed out by mistake
    is_binary: bool = False
    is_verbatim: bool = False  # its evidence is the text at its offsets, with any markup and citation marks

    def files(self, path: Path) -> dict[Path, Export]:
        key = {path.with_stem(f"{path.stem}-key"): self._imported(self.key_writer)} if self.key_writer else {}
        return {path: self._imported(self.writer), **key}

    def _imported(self, name: str) -> Export:
        def export(results: Iterable[Any], setup: Setup) -> Any:
            from sgcm_cli.exports.evidence import as_read_out

            if setup.document and not self.is_verbatim:
                results = map(partial(as_read_out, setup.document), results)
            return pkgutil.resolve_name(f"{__name__}.{name}")(results, setup)

        return export


FORMATS = {
    "text": Format(".txt", "plain:readable"),
    "jsonl": Format(".jsonl", "plain:json_lines", is_verbatim=True),
    "csv": Format(".csv", "plain:csv_rows", is_verbatim=True),
    "pdf": Format(".pdf", "pdf:worksheet", "pdf:answer_key", is_binary=True),
    "word": Format(".docx", "word:worksheet", "word:answer_key", is_binary=True),
    "markdown": Format(".md", "markdown:worksheet", "markdown:answer_key"),
    "qti": Format(".zip", "qti:package", is_binary=True),
    "moodle": Format(".xml", "moodle:questions_xml"),
    "anki": Format(".tsv", "anki:notes"),
    "quiz": Format(".quiz", "plain:quiz_file", is_verbatim=True),
}
QUIZ_SUFFIX = FORMATS["quiz"].suffix
