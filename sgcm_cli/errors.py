"""What a command writes to standard error: messages that the user can act on, and no traceback."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from sgcm_cli.printing import printable


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    except (ImportError, OSError, TypeError, ValueError) as error:
        if os.environ.get("SGCM_TRACEBACK"):
            raise
        raise SystemExit("Error: " + "\n".join(map(printable, str(error).splitlines()))) from None


def quieten_libraries() -> None:
    from transformers import logging

    logging.set_verbosity_error()
    if not sys.stderr.isatty():
        logging.disable_progress_bar()
