"""Text files."""

import gzip
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

STANDARD_INPUT = "-"


@contextmanager
def open_text(path: str | Path) -> Iterator[TextIO]:
    """Open a UTF-8 file with its line ends as they are, so that offsets refer to the file's own characters."""
    try:
        is_piped = str(path) == STANDARD_INPUT
        with open(
            sys.stdin.fileno() if is_piped else path, encoding="utf-8-sig", newline="", closefd=not is_piped
        ) as file:
            yield file
    except UnicodeDecodeError:
        raise _not_utf8(path) from None


def read_text(path: str | Path, limit: int = -1) -> str:
    with open_text(path) as file:
        text = file.read(limit)
    if "\0" in text:  # as UTF-16 does
        raise _not_utf8(path)
    return text


def _not_utf8(path: str | Path) -> ValueError:
    return ValueError(f"{path} is not UTF-8 text. Save it again with the encoding UTF-8.")


def read_json(path: str | Path) -> Any:
    with (gzip.open if Path(path).suffix.lower() == ".gz" else open)(path, "rt", encoding="utf-8-sig") as file:
        return json.load(file)
