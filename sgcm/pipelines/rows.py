"""The shapes in which a caller may pass inputs."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from torch.utils.data import IterableDataset

from sgcm.processing.requests import Context


class Rows(IterableDataset):
    """Many inputs. `Pipeline` passes a dataset on as it is, where it would read some lists and generators as chats."""

    def __init__(self, inputs: Any) -> None:
        if isinstance(inputs, bytes) or not (isinstance(inputs, Iterable) or hasattr(inputs, "__getitem__")):
            raise TypeError(
                f"Pass a text, a dict, or a list, generator or Dataset of them, not {type(inputs).__name__}."
            )
        is_frame = hasattr(inputs, "columns") and hasattr(inputs, "to_dict")  # it would iterate over its column names
        self._inputs = inputs.to_dict("records") if is_frame else inputs
        self.is_stream = not isinstance(self._inputs, list | tuple)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._inputs)


def is_one_row(inputs: Any) -> bool:
    return inputs is None or isinstance(inputs, Context | Mapping)


def check_one_context(inputs: Any, for_all_rows: Mapping[str, Any]) -> None:
    has_own = isinstance(inputs, Context) or (isinstance(inputs, Mapping) and "context" in inputs)
    if has_own and "context" in for_all_rows:
        raise TypeError("The context was given twice.")


def numbered(error: Exception, index: int) -> Exception:
    """Some errors, such as Unicode's, cannot be made from a message alone."""
    kinds = (kind for kind in (FileNotFoundError, OSError, TypeError) if isinstance(error, kind))
    return next(kinds, ValueError)(f"Input {index}: {error}")
