"""Writing a file that a crash cannot leave half written."""

import os
import uuid
from collections.abc import Iterable
from pathlib import Path

DRAFT_PREFIX = ".draft-"


def write_whole(path: Path, pieces: Iterable[str | bytes], folder: Path | None = None) -> None:
    """The file appears complete or not at all. `folder`, on the same disk, holds it until then."""
    draft = draft_in(folder or path.parent)
    try:
        with draft.open("xb") as file:
            file.writelines(map(as_bytes, pieces))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def draft_in(folder: Path) -> Path:
    """A temporary file or folder is private, and on Windows its permissions would move with the draft."""
    return folder / f"{DRAFT_PREFIX}{uuid.uuid4().hex}"


def as_bytes(piece: str | bytes) -> bytes:
    return piece.encode() if isinstance(piece, str) else piece
