"""What a command writes to standard error: messages that the user can act on, and no traceback."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except (ImportError, OSError, TypeError, ValueError) as error:
        if os.environ.get("SGCM_TRACEBACK"):
            raise
        raise SystemExit(f"Error: {error}") from None


def quieten_libraries() -> None:
    from transformers import logging

    logging.set_verbosity_error()
    if not sys.stderr.isatty():
        logging.disable_progress_bar()
