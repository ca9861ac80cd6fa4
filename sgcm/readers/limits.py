"""What a file may cost. A parser that is not written in Python runs as a process, so that it can be stopped."""

import subprocess
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

MAX_DOCUMENT_CHARACTERS = 5_000_000
MAX_FILE_BYTES = 500_000_000
MAX_MARKUP_BYTES = 100_000_000
MAX_PAGES = 3000
MAX_SECONDS = 180
MAX_MEMORY_BYTES = 2_000_000_000
SPLIT_IT = "Split it into chapters."

_MARKUP_SUFFIXES = (".xml", ".rels", ".xhtml", ".html", ".htm", ".opf")


class Refusal(ValueError):
    """Its message goes on from the file's name."""


@contextmanager
def naming(path: str | Path) -> Iterator[None]:
    """Whatever goes wrong in reading a file becomes a message that begins with its name."""
    try:
        yield
    except Refusal as refusal:
        raise ValueError(f"{path} {refusal}") from None
    except RecursionError:
        raise ValueError(f"{path} is nested too deeply to be read.") from None
    except (OSError, ImportError, Warning):
        raise
    except Exception as error:  # a damaged file can make a parser raise almost anything
        if str(error).startswith((str(path), str(Path(path)))):
            raise
        raise ValueError(f"{path} is damaged, or not what its name says ({error}). Save it again.") from error


def check_length(characters: int) -> None:
    if characters > MAX_DOCUMENT_CHARACTERS:
        raise Refusal(f"has more than {MAX_DOCUMENT_CHARACTERS:,} characters. {SPLIT_IT}")


def check_size(path: Path, limit: int) -> None:
    if path.stat().st_size > limit:
        raise Refusal(f"is larger than {limit // 10**6} MB. {SPLIT_IT}")


def check_archive(path: Path) -> None:
    """Office keeps an encrypted file in a container that is no ZIP archive."""
    try:
        with zipfile.ZipFile(path) as archive:
            parts = archive.infolist()
    except zipfile.BadZipFile:
        cure = f"Open it, and save it as {path.suffix.lower()} with no password."
        raise Refusal(f"is encrypted, damaged or not what its name says. {cure}") from None
    markup = sum(part.file_size for part in parts if part.filename.lower().endswith(_MARKUP_SUFFIXES))
    if markup > MAX_MARKUP_BYTES or sum(part.file_size for part in parts) > MAX_FILE_BYTES:
        raise Refusal(f"is too large when unpacked. {SPLIT_IT}")


def run(command: Sequence[str], given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(command, input=given, capture_output=True, timeout=MAX_SECONDS)
    except subprocess.TimeoutExpired:
        raise Refusal(f"takes more than {MAX_SECONDS} seconds to read. {SPLIT_IT}") from None


def out_of_memory() -> Refusal:
    return Refusal(f"takes more than {MAX_MEMORY_BYTES / 10**9:g} GB of memory to read. {SPLIT_IT}")
