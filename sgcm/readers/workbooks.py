"""Excel workbooks: each visible sheet's rows, with cells as text."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, time
from pathlib import Path
from typing import Any

from sgcm.readers import limits

LAST_ROW = 2**20  # Excel's own


@contextmanager
def open_sheets(path: str | Path) -> Iterator[list[Any]]:
    from openpyxl import load_workbook

    with limits.naming(path), warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # of styles and extensions, which do not matter here
        limits.check_archive(Path(path))
        workbook = load_workbook(path, read_only=True, data_only=True, keep_links=False)
    with closing(workbook):
        yield [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]


def sheet_rows(path: str | Path, sheet: Any) -> Iterator[list[str]]:
    with limits.naming(path):
        sheet.reset_dimensions()  # some programs write wrong ones, and the rest would be lost
        for number, row in enumerate(sheet.iter_rows(), start=1):
            if number > LAST_ROW:
                raise ValueError(f"it has a row after row {LAST_ROW:,}")
            yield [_shown(cell) for cell in row]


def is_error(cell: str) -> bool:
    return bool(re.fullmatch(r"#(?:N/A|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC)!|NAME\?)", cell))


def _shown(cell: Any) -> str:
    """Excel stores a typed 25% as 0.25."""
    value = cell.value
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if type(value) in (int, float):
        return f"{value * 100:.15g}%" if "%" in cell.number_format else f"{value:.15g}"
    return "" if value is None else str(value).replace("_x000D_", "\r")
