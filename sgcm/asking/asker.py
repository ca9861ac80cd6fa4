"""What the pipeline needs of whatever answers its requests."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from sgcm.asking.options import Options
from sgcm.processing.requests import Request
from sgcm.processing.results import Result

Item = TypeVar("Item")
Made = TypeVar("Made")

Outcome = list[Result] | Exception  # one request's fault does not cost the others their results


class Asker(Protocol):
    def check_options(self, options: Options, has_answer: bool) -> None:
        """Raise, before any work, if no request of this kind can be served with these options."""

    def ask(self, requests: Sequence[Request], options: Options) -> list[Outcome]:
        """An outcome for each request, in their order."""


def attempt(work: Callable[[Item], Made], item: Item) -> Made | Exception:
    """What `work` gives, or the error with which it refuses the item."""
    try:
        return work(item)
    except ValueError as error:
        return error


def on_valid(
    work: Callable[[list[Item]], Sequence[Made | Exception]], items: Sequence[Item | Exception]
) -> list[Made | Exception]:
    """Work on all items at once. Errors among them keep their places."""
    valid = [item for item in items if not isinstance(item, Exception)]
    made = iter(work(valid) if valid else ())
    return [item if isinstance(item, Exception) else next(made) for item in items]
