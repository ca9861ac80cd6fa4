"""Text files."""

import gzip
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO


@contextmanager
def open_text(path: str | Path) -> Iterator[TextIO]:
    """Open a UTF-8 file with its line ends as they are, so that offsets refer to the file's own characters."""
    try:
        with open(path, encoding="utf-8-sig", newline="") as file:
            yield file
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not UTF-8 text. Save it again with the encoding UTF-8.") from None


def read_text(path: str | Path) -> str:
    with open_text(path) as file:
        return file.read()


def read_json(path: str | Path) -> Any:
    with (gzip.open if Path(path).suffix.lower() == ".gz" else open)(path, "rt", encoding="utf-8-sig") as file:
        return json.load(file)
