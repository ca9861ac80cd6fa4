"""Optional dependencies."""

import importlib
from typing import Any


def import_extra(module: str, extra: str) -> Any:
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise ImportError(f'This needs {error.name}. In a clone of sgcm-qg, run: pip install ".[{extra}]"') from error
