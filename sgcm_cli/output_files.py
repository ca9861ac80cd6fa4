"""The files that an export is written to."""

import os
import uuid
from collections.abc import Iterable
from pathlib import Path

from sgcm_cli.exports import EXPORTS, Export, answer_key

DRAFT_PREFIX = ".draft-"


def files_of(name: str, path: Path) -> dict[Path, Export]:
    """A worksheet's key is a file of its own, so that it is not handed out by mistake."""
    return {path: EXPORTS[name], **({path.with_stem(f"{path.stem}-key"): answer_key} if name == "markdown" else {})}


def check_output(output: Path, name: str, overwrite: bool) -> None:
    for path in files_of(name, output):
        if path.is_dir():
            raise IsADirectoryError(f"{path} is a folder. Choose another --output.")
        if path.exists() and not overwrite:
            raise FileExistsError(f"{path} exists. Choose another --output, or pass --overwrite.")


def write_whole(path: Path, pieces: Iterable[str], folder: Path) -> None:
    """The file appears complete or not at all. `folder`, on the same disk, holds it until then."""
    # A temporary file or folder is private, and on Windows its permissions would move with the draft.
    draft = folder / f"{DRAFT_PREFIX}{uuid.uuid4().hex}"
    try:
        with draft.open("x", encoding="utf-8", newline="") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
