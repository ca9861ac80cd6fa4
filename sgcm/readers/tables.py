"""Tables as people save them: CSV, TSV, JSON Lines and Excel."""

import csv
import json
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

from sgcm.readers.cells import unguarded
from sgcm.readers.text import open_text
from sgcm.readers.workbooks import is_error, open_sheets, sheet_rows

TABLE_SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson", ".xlsx")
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
    sheet: str = ""  # of a workbook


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
        raise ValueError(f"{path} is not a table that can be read. Save it as Excel (.xlsx), CSV, TSV or JSONL.")
    if suffix == ".xlsx":
        yield from _read_workbook(path, required, optional)
        return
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


def _best_header(
    rows: Iterable[list[str]], required: Sequence[str], optional: Sequence[str]
) -> tuple[tuple[int, int, int], int]:
    """The fit and number of the row in which most of the wanted names appear, then the most cells."""
    needed, wanted = set(map(_plain, required)), set(map(_plain, [*required, *optional]))
    best = (0, 0, 0), 1
    for number, cells in enumerate(islice(rows, ROWS_ABOVE_HEADER + 1), start=1):
        names = set(map(_plain, cells))
        short_cells = 0 if needed <= names else sum(0 < len(cell) < 30 for cell in cells)
        if (fit := (len(needed & names), len(wanted & names), short_cells)) > best[0]:
            best = fit, number
    return best


def _find_header(file: TextIO, required: Sequence[str], optional: Sequence[str]) -> tuple[str, int]:
    """The separator that gives the best header, and that row's number."""
    headers = {}
    for separator in SEPARATORS:
        file.seek(0)
        headers[separator] = _best_header(_separated_rows(file, separator, strict=False), required, optional)
    separator = max(headers, key=lambda one: headers[one][0])
    return separator, headers[separator][1]


def _read_workbook(path: str | Path, required: Sequence[str], optional: Sequence[str]) -> Iterator[Row]:
    """Every sheet that has the required columns."""
    with open_sheets(path) as sheets:
        headers = {sheet: _best_header(sheet_rows(path, sheet), required, optional) for sheet in sheets}
        chosen = [sheet for sheet, (fit, _) in headers.items() if fit[0] == len(set(map(_plain, required)))]
        if chosen and (
            others := [repr(sheet.title) for sheet, (fit, _) in headers.items() if any(fit) and sheet not in chosen]
        ):
            warnings.warn(f"{path}: sheet {', '.join(others)} lacks the columns, and is left out.", stacklevel=2)
        for sheet in chosen or sorted(sheets, key=lambda one: headers[one][0])[-1:]:
            name, first = f"{path}, sheet {sheet.title!r}", headers[sheet][1]
            rows = islice(sheet_rows(path, sheet), first - 1, None)
            header = next(rows, [])
            columns = match_columns(header, required, optional, f"{name}, row {first}")
            indices = {key: header.index(column) for key, column in columns.items()}
            for number, cells in enumerate(rows, start=first + 1):
                own, place = _cells_at(cells, indices), f"{name}, row {number}"
                if error := next(filter(is_error, own.values()), None):
                    yield Row(place, {}, number, f"{place}: a formula gives {error}.", sheet.title)
                elif any(cell.strip() for cell in cells):
                    yield Row(place, own, number, sheet=sheet.title)


def _cells_at(cells: list[str], indices: dict[str, int]) -> dict[str, Any]:
    return {key: unguarded(cells[index]) if index < len(cells) else "" for key, index in indices.items()}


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
                yield Row(place, _cells_at(cells, indices), number)
    except csv.Error as error:
        raise ValueError(f"{name}, row {number + 1}: {error}. Check the quotation marks in this row.") from None
