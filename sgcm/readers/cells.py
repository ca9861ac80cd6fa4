"""Values as tables and data frames deliver them."""

import re
from typing import Any

_FORMULA = re.compile(r"'*\s*(?!-\d+(?:\.\d+)?\Z)[=+\-@＝＋－＠]")


def guarded(text: str) -> str:
    """With an apostrophe in front, if a spreadsheet would run it as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def is_blank(value: Any) -> bool:
    """pandas writes an empty cell as NaN."""
    return value is None or (isinstance(value, float) and value != value)


def whole_number(value: Any, name: str) -> int | None:
    """pandas writes 7 as 7.0 in a column with gaps."""
    text = "" if is_blank(value) else str(value).strip()
    if text and not re.fullmatch(r"-?\d+(\.0*)?", text):
        raise ValueError(f"{name} must be a whole number, not {value!r}.")
    return int(text.partition(".")[0]) if text else None
