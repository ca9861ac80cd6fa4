"""Gives a German text the German model."""

from typing import Any

from sgcm.checkpoints import GERMAN_CHECKPOINT
from sgcm.german.parsing import parser
from sgcm.readers import Document
from sgcm.readers.languages import language_other_than


def is_german(text: Any) -> bool:
    return isinstance(text, str | Document) and language_other_than("en", text) == "de"


def model_for(text: Any, named: str | None) -> str | None:
    """The model that the user named, or else the shipped one for the text's language. None is the English one."""
    if named or not is_german(text):
        return named
    try:
        parser()
    except ImportError as error:
        raise ImportError(f"The text is in German. {error}") from error
    return GERMAN_CHECKPOINT


def quiz_options(ask: Any) -> dict[str, Any]:
    """What makes this pipeline write a quiz, and not every question."""
    return {"standalone": True} if getattr(ask.model.config, "read_statements", False) else {}
