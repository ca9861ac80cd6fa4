"""The files that an export is written to."""

from pathlib import Path

from sgcm_cli.exports import FORMATS


def check_output(output: Path, name: str, overwrite: bool) -> None:
    for path in FORMATS[name].files(output):
        if path.is_dir():
            raise IsADirectoryError(f"{path} is a folder. Choose another --output.")
        if path.exists() and not overwrite:
            raise FileExistsError(f"{path} exists. Choose another --output, or pass --overwrite.")
