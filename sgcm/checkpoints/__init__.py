"""The checkpoints that ship in the package."""

from pathlib import Path

DEFAULT_CHECKPOINT = "sgcm-bart-base"
GERMAN_CHECKPOINT = "pointer-generator-de"
QUIZ_WRITER, QUIZ_JUDGE = "sgcm-quiz-writer", "sgcm-quiz-judge"
SHIPPED = (DEFAULT_CHECKPOINT, GERMAN_CHECKPOINT, QUIZ_WRITER, QUIZ_JUDGE)


def checkpoint(name: str) -> str:
    """Return the folder of a shipped checkpoint, to pass as `model=`."""
    if name not in SHIPPED:
        raise ValueError(f"No checkpoint named {name!r} ships with sgcm. Choose from: {', '.join(SHIPPED)}.")
    return str(Path(__file__).parent / name)


def locate(model: str) -> str:
    """A shipped checkpoint's folder if `model` is its name, and no folder has that name. Otherwise `model`."""
    return checkpoint(model) if model in SHIPPED and not Path(model).exists() else model


def locate_generator(model: str) -> str:
    """As `locate`, for a checkpoint that is to write questions."""
    if Path(location := locate(model)) == Path(checkpoint(QUIZ_JUDGE)):
        raise ValueError(f"{QUIZ_JUDGE} judges questions, and writes none. It is a `checker`, not a `model`.")
    return location
