"""Results in the terminal."""

import json
import sys
import textwrap
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def warnings_as_notes() -> Iterator[None]:
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always", UserWarning)
        yield
    for note in notes:
        print(f"Note: {printable(str(note.message))}", file=sys.stderr)


def print_json_lines(results: Iterable[dict[str, Any]]) -> None:
    for result in results:
        print(json.dumps(result))


def labelled(label: str, text: str) -> str:
    return textwrap.fill(printable(text), 100, initial_indent=label, subsequent_indent=" " * len(label))


def printable(text: str) -> str:
    """Control characters in a file must not reach the terminal as commands."""
    return "".join("\ufffd" if unicodedata.category(char) == "Cc" else char for char in " ".join(text.split()))
