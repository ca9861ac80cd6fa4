"""The Universal PropBank's roles, joined to the words of their Universal Dependencies treebank."""

import gzip
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Propositions:
    words: list[str]  # as written: the treebank's "in dem" is "im" again
    roles: list[tuple[int, int, str]]  # the predicate's word, the argument's head word, and the role


def _sentences(path: Path) -> Iterator[list[list[str]]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        for block in file.read().strip().split("\n\n"):
            yield [line.split("\t") for line in block.splitlines() if not line.startswith("#")]


def read(treebank: Path, propbank: Path) -> Iterator[Propositions]:
    """Leaves out the sentences that have another number of words in each file."""
    for parsed, labelled in zip(_sentences(treebank), _sentences(propbank), strict=True):
        words: list[str] = []
        written_as: dict[str, int] = {}
        for number, form, *_ in parsed:
            if number not in written_as and "." not in number:
                first, _, last = number.partition("-")
                written_as.update({str(one): len(words) for one in range(int(first), int(last or first) + 1)})
                words.append(form)
        labelled = [row for row in labelled if row[0].isdecimal()]
        if len(labelled) == len(written_as):
            arguments = (
                (row[0], *one.rsplit(":", 1)) for row in labelled if row[2] != "_" for one in row[2].split("|")
            )
            yield Propositions(words, [(written_as[verb], written_as[head], role) for verb, role, head in arguments])
