"""Tables as people save them: CSV, TSV and JSON Lines."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

from sgcm.readers.cells import unguarded
from sgcm.readers.text import open_text

TABLE_SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson")
SEPARATORS = ",;\t|"
ROWS_ABOVE_HEADER = 50
MAX_CELL_CHARACTERS = 10_000_000


@dataclass(frozen=True)
class Row:
    """`cells` holds the columns that were asked for and exist. `place` names the row in messages."""

    place: str
    cells: dict[str, Any]
    number: int = 0
    fault: str = ""  # why it could not be read


def read_table(path: str | Path, required: Sequence[str], optional: Sequence[str] = ()) -> Iterator[Row]:
    """Yield the rows that are not empty. Column names match whatever their case, spaces, hyphens and underscores."""
    for row in read_rows(path, required, optional):
        if row.fault:
            raise ValueError(row.fault)
        yield row


def read_rows(path: str | Path, required: Sequence[str], optional: Sequence[str] = ()) -> Iterator[Row]:
    """The same, but a row that is broken in itself is yielded with its fault."""
    suffix = Path(path).suffix.lower()
    if suffix not in (*TABLE_SUFFIXES, ".txt"):
        raise ValueError(f"{path} is not a table that can be read. Save it as CSV, TSV or JSONL.")
    with open_text(path) as file:
        read = _read_json_lines if suffix in (".jsonl", ".ndjson") else _read_separated
        yield from read(file, str(path), required, optional)


def match_columns(
    header: Iterable[str], required: Sequence[str], optional: Sequence[str], place: str
) -> dict[str, str]:
    """Map each wanted column to its spelling in the header."""
    header = list(header)
    matched = {}
    for name in [*required, *optional]:
        spellings = [column for column in header if _plain(column) == _plain(name)]
        if len(spellings) > 1:
            raise ValueError(f"{place}: the column {name!r} appears {len(spellings)} times. Rename all but one.")
        if spellings:
            matched[name] = spellings[0]
        elif name in required:
            found = ", ".join(repr(column[:40]) for column in header if column)
            raise ValueError(f"{place}: there is no column {name!r}. The columns are: {found}.")
    return matched


def _plain(column: str) -> str:
    return re.sub(r"[\s_-]+", " ", column).strip().casefold()


def _read_json_lines(file: TextIO, name: str, required: Sequence[str], optional: Sequence[str]) -> Iterator[Row]:
    for number, line in enumerate(file, start=1):
        if not line.strip():
            continue
        place = f"{name}, row {number}"
        try:
            if not isinstance(record := json.loads(line), dict):
                raise ValueError(f"{place}: expected a JSON object, not {type(record).__name__}.")
            columns = match_columns(record, required, optional, place)
        except json.JSONDecodeError as error:
            yield Row(place, {}, number, f"{place}: not valid JSON ({error.msg}). Write one object a line.")
        except ValueError as error:
            yield Row(place, {}, number, str(error))
        else:
            yield Row(place, {key: record[column] for key, column in columns.items()}, number)


def _find_header(file: TextIO, required: Sequence[str], optional: Sequence[str]) -> tuple[str, int]:
    """The separator and row number under which most of the wanted names appear, then the most cells."""
    needed, wanted = set(map(_plain, required)), set(map(_plain, [*required, *optional]))
    best, best_fit = (SEPARATORS[0], 1), (0, 0, 0)
    for separator in SEPARATORS:
        file.seek(0)
        rows = islice(_separated_rows(file, separator, strict=False), ROWS_ABOVE_HEADER + 1)
        for number, cells in enumerate(rows, start=1):
            names = set(map(_plain, cells))
            short_cells = 0 if needed <= names else sum(0 < len(cell) < 30 for cell in cells)
            if (fit := (len(needed & names), len(wanted & names), short_cells)) > best_fit:
                best, best_fit = (separator, number), fit
    return best


def _separated_rows(file: TextIO, separator: str, strict: bool) -> Iterator[list[str]]:
    """In a tab-separated file, a line with speech in bare quotation marks is one row, as its writer meant."""
    lines: list[str] = []

    def remembered() -> Iterator[str]:
        for line in file:
            lines.append(line)
            yield line

    reader = csv.reader(remembered(), delimiter=separator, skipinitialspace=True, strict=strict)
    while True:
        lines.clear()
        try:
            yield next(reader)
        except StopIteration:
            return
        except csv.Error:
            if separator != "\t" or len(lines) > 1:
                raise
            yield lines[0].rstrip("\r\n").split(separator)


def _takes_in_rows(cell: str, separator: str, width: int) -> bool:
    """Prose holds commas and semicolons too, but hardly a row's number of them on every line, with no space after."""
    if separator == "\t":
        return bool(re.search(r"\S\t[^\r\n]*[\r\n]", cell))
    *lines, _ = re.split(r"\r\n|\r|\n", cell)
    counts = [len(re.findall(rf"{re.escape(separator)}(?=[^\W\d]{{2}})", line)) for line in lines]
    return width > 1 and set(counts) == {width - 1}


def _read_separated(file: TextIO, name: str, required: Sequence[str], optional: Sequence[str]) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS))
    number = 0
    try:
        separator, number = _find_header(file, required, optional)
        file.seek(0)
        header = next(islice(_separated_rows(file, separator, strict=False), number - 1, None), [])
        columns = match_columns(header, required, optional, f"{name}, row {number}")
        indices = {key: header.index(column) for key, column in columns.items()}
        # Spreadsheets pad the header with separators. Text under that padding is a cell that was split.
        width = max(at for at, column in enumerate(header, start=1) if column.strip())
        for cells in _separated_rows(file, separator, strict=True):
            number += 1
            place = f"{name}, row {number}"
            if any(_takes_in_rows(cell, separator, width) for cell in cells):
                raise ValueError(f"{place}: a quotation mark opens a cell that takes in the next row. Close it.")
            if any(cell.strip() for cell in cells[width:]):
                cure = f"Put quotes around text that holds {separator!r}."
                yield Row(place, {}, number, f"{place}: more cells than columns. {cure}")
            elif any(cell.strip() for cell in cells):
                own = {key: unguarded(cells[index]) if index < len(cells) else "" for key, index in indices.items()}
                yield Row(place, own, number)
    except csv.Error as error:
        raise ValueError(f"{name}, row {number + 1}: {error}. Check the quotation marks in this row.") from None
