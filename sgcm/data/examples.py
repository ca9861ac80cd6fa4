"""The form that every corpus takes for training and evaluation."""

from collections.abc import Iterable
from typing import Any

from datasets import Dataset, Features, Value

from sgcm.processing.answers import answer_at
from sgcm.processing.question_types import spell_type
from sgcm.readers.cells import is_blank, whole_number

FEATURES = Features(
    {
        "context": Value("string"),
        "question": Value("string"),
        "answer": Value("string"),
        "question_type": Value("string"),
        "answer_start": Value("int64"),
        "text_before": Value("string"),  # the neighbouring sections, where the corpus has them
        "text_after": Value("string"),
        "story": Value("string"),
        "explicitness": Value("string"),  # whether the answer is `explicit` in the text or `implicit`
        "hcd_section": Value("string"),  # for a question of the HCD scheme, the section that it is scored with
        "place": Value("string"),  # file and row, for messages
    }
)
MAX_LISTED_FAULTS = 10


def to_dataset(records: Iterable[dict[str, Any]], source: str) -> Dataset:
    """Check every record, and raise one error that names the faulty rows."""
    examples, faults = [], []
    for record in records:
        try:
            examples.append(_checked(record))
        except ValueError as error:
            faults.append(f"{record['place']}: {error}")
    if faults:
        more = [f"... and {len(faults) - MAX_LISTED_FAULTS} more."] if len(faults) > MAX_LISTED_FAULTS else []
        raise ValueError("\n".join(faults[:MAX_LISTED_FAULTS] + more))
    if not examples:
        raise ValueError(f"{source} has no examples.")
    return Dataset.from_list(examples, features=FEATURES)


def _checked(record: dict[str, Any]) -> dict[str, Any]:
    example: dict[str, Any] = {name: None if is_blank(record.get(name)) else record[name] for name in FEATURES}
    for name in ("context", "question", "answer"):
        value = example[name]
        if value is None or not str(value).strip():
            raise ValueError(f"the {name} is empty.")
        if isinstance(value, list | dict):
            raise ValueError(f"the {name} must be text, not a {type(value).__name__}.")
        example[name] = str(value)
    example["question_type"] = spell_type(str(example["question_type"] or "")) or None
    start = whole_number(example["answer_start"], "answer_start")
    example["answer_start"] = None if start is None else answer_at(example["context"], example["answer"], start)[0]
    return example
