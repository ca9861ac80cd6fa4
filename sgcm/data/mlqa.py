"""MLQA's questions, as JSON Lines with `context` and `answers`, halved by context."""

import gzip
import hashlib
import json
from pathlib import Path

PARTS = ("development", "test")


def read(path: Path, part: str) -> list[tuple[int, str, str]]:
    """The line number, context and first answer of each row in the `development` part or the `test` part."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        rows = enumerate(map(json.loads, file), start=1)
        return [
            (line, row["context"], row["answers"][0]["text"])
            for line, row in rows
            if PARTS[hashlib.sha256(row["context"].encode()).digest()[0] % 2] == part
        ]
