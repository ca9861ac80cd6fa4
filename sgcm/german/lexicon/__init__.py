"""The word lists."""

from functools import cache
from importlib.resources import files
from typing import Any

import yaml


def _as_sets(entry: Any) -> Any:
    return frozenset(entry.split()) if isinstance(entry, str) else {key: _as_sets(one) for key, one in entry.items()}


@cache
def word_lists(name: str) -> dict[str, Any]:
    return _as_sets(yaml.safe_load(files(__name__).joinpath(f"{name}.yaml").read_text(encoding="utf-8")))
