"""Results in the terminal."""

import re
import sys
import textwrap
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import contextmanager


def note(message: str, kind: str = "Note") -> None:
    from tqdm import tqdm

    tqdm.write(f"{kind}: {printable(message)}", file=sys.stderr)


@contextmanager
def warnings_as_notes() -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.simplefilter("always", UserWarning)
        warnings.showwarning = lambda message, *args, **kwargs: note(str(message))
        yield


def labelled(label: str, text: str) -> str:
    return textwrap.fill(printable(text), 100, initial_indent=label, subsequent_indent=" " * len(label))


def printable(text: str) -> str:
    """Control characters in a file must not reach the terminal as commands."""
    return "".join("\ufffd" if unicodedata.category(char) == "Cc" else char for char in " ".join(text.split()))


def print_highlighted(entry: str) -> None:
    """One result of the readable view: the question in bold, and the answer lit up in its evidence."""
    from rich.console import Console
    from rich.text import Text

    text = Text(entry)
    text.highlight_regex(r"(?ms)^Question: .*?(?=^\S)", "bold")
    if (answer := re.search(r"(?ms)^Answer: (.*?)(?=^\S)", entry)) and (evidence := entry.find("\nEvidence: ")) > 0:
        text.stylize("cyan", evidence)
        pattern = re.compile(r"(?<!\w)" + r"\s+".join(map(re.escape, answer[1].split())) + r"(?!\w)", re.IGNORECASE)
        for found in pattern.finditer(entry, evidence):
            text.stylize("reverse", *found.span())
    Console(soft_wrap=True).print(text, end="")
