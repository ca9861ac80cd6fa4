"""Loads any supported corpus as datasets of examples."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from datasets import Dataset, DownloadManager, concatenate_datasets, load_dataset
from transformers.hf_argparser import HfArg

from sgcm.data import fairytaleqa, hotpotqa, squad
from sgcm.data.examples import to_dataset
from sgcm.processing.question_types import FACTUAL
from sgcm.readers import Row, match_columns, read_json, read_table

# Column names on the Hub's copies of FairytaleQA.
_HUB_COLUMNS = {
    "WorkInTheDark/FairytaleQA": {"context": "story_section", "answer": "answer1", "question_type": "attribute"},
    "GEM/FairytaleQA": {"context": "content"},
}
_OPTIONAL = ("question_type", "answer_start")


@dataclass
class DataArguments:
    dataset: str | None = HfArg(
        default=None, help="`fairytaleqa` (the upstream archive, and the default) or a Hub dataset id."
    )
    dataset_config: str | None = HfArg(default=None, help="The Hub dataset's configuration.")
    scheme: str = HfArg(
        default="skill",
        help="FairytaleQA's questions. skill: all. hcd: actions, causes and outcomes within one section.",
        metadata={"choices": ("skill", "hcd")},
    )
    hotpotqa_context: str = HfArg(
        default="supporting_facts",
        help="HotpotQA's passage: the supporting sentences, or the two paragraphs that hold them.",
        metadata={"choices": hotpotqa.CONTEXTS},
    )
    data_dir: str | None = HfArg(default=None, help="A local copy of FairytaleQA: its folder or its archive.")
    train_file: str | None = HfArg(
        default=None, help="A CSV, TSV, JSONL, or SQuAD or HotpotQA JSON. Replaces `dataset`."
    )
    validation_file: str | None = HfArg(default=None, help="The same, for validation.")
    test_file: str | None = HfArg(default=None, help="The same, scored only with --do_predict.")
    context_column: str | None = HfArg(default=None, help="Default: context.")
    question_column: str | None = HfArg(default=None, help="Default: question.")
    answer_column: str | None = HfArg(default=None, help="Default: answer.")
    question_type_column: str | None = HfArg(default=None, help="Default: question_type, if there is one.")
    answer_start_column: str | None = HfArg(default=None, help="Default: answer_start, if there is one.")
    max_train_samples: int | None = HfArg(default=None, help="Train on a random sample of this size.")
    added_data: str | None = HfArg(
        default=None, help="A second corpus to train on: `squad` (downloaded), a file or a Hub dataset id."
    )
    skip_repeated_answers: bool = HfArg(default=False, help="Add no example whose answer occurs twice in its passage.")
    max_added_samples: int | None = HfArg(default=None, help="Add a random sample of this size.")
    max_eval_samples: int | None = HfArg(default=None, help="Validate on a random sample of this size.")
    sample_seed: int = HfArg(default=0, help="Of those samples. Another gives a later stage other examples.")
    data_license: str | None = HfArg(default=None, help="The data's licence, as a Hub identifier, for the model card.")
    data_description: str | None = HfArg(default=None, help="What the data is and who made it, for the model card.")
    data_language: str | None = HfArg(default=None, help="Its language, such as de. Text in another is then refused.")

    @property
    def is_upstream_fairytaleqa(self) -> bool:
        return self.train_file is None and self.dataset in (None, "fairytaleqa")


def load_split(data: DataArguments, split: str) -> Dataset | None:
    """Load `train`, `validation` or `test`. None if the corpus has no such split."""
    examples = _load_one_corpus(data, split)
    if examples is None:
        return None
    examples = _sample(examples, data.max_train_samples if split == "train" else data.max_eval_samples, data)
    if split != "train" or not data.added_data:
        return examples
    return concatenate_datasets([examples, _sample(_load_added(data.added_data, data), data.max_added_samples, data)])


def _load_added(name: str, data: DataArguments) -> Dataset:
    if name == "squad":
        content = read_json(DownloadManager().download(squad.TRAIN_URL))
        added: Dataset | None = to_dataset(squad.read(content, name), name)
    else:
        source = DataArguments(train_file=name) if Path(name).is_file() else DataArguments(dataset=name)
        added = _load_one_corpus(source, "train")
    if added is None:
        raise ValueError(f"{name} has no train split.")
    if not data.skip_repeated_answers:
        return added
    pairs = zip(added["context"], added["answer"], strict=True)
    return added.select([at for at, (context, answer) in enumerate(pairs) if context.count(answer) < 2])


def _sample(examples: Dataset, size: int | None, data: DataArguments) -> Dataset:
    if not size or size >= len(examples):
        return examples
    return examples.select(sorted(random.Random(data.sample_seed).sample(range(len(examples)), size)))


def _load_one_corpus(data: DataArguments, split: str) -> Dataset | None:
    path = {"train": data.train_file, "validation": data.validation_file, "test": data.test_file}.get(split)
    records: Iterable[dict[str, Any]]
    if path is not None:
        records = (
            _read_json(path, data) if path.lower().endswith((".json", ".json.gz")) else _read_own_table(path, data)
        )
    elif data.train_file is not None:
        return None
    elif data.is_upstream_fairytaleqa:
        records = fairytaleqa.read_split(fairytaleqa.locate(data.data_dir), split)
    else:
        splits = load_dataset(data.dataset, data.dataset_config)
        if split not in splits:
            return None
        records = _read_rows(splits[split], splits[split].column_names, f"{data.dataset} {split}", data)
    if data.scheme == "hcd":
        records = [record for record in records if record.get("hcd_section")]
        if not records:
            raise ValueError("The HCD scheme needs upstream FairytaleQA, which says what section a question is about.")
    return to_dataset(records, path or f"The {split} split")


def _columns(data: DataArguments, known: dict[str, str]) -> tuple[dict[str, str], list[str], list[str]]:
    """Each field's column, then the required and the optional columns. A column named by a flag is required."""
    flags = {name: getattr(data, f"{name}_column") for name in ("context", "question", "answer", *_OPTIONAL)}
    columns = {name: flag or known.get(name, name) for name, flag in flags.items()}
    optional = [columns[name] for name in _OPTIONAL if not flags[name]]
    return columns, [column for column in columns.values() if column not in optional], [*optional, "supporting_facts"]


def _record(row: Row, columns: dict[str, str], data: DataArguments) -> dict[str, Any]:
    record = {name: row.cells.get(column) for name, column in columns.items()}
    answers = record["answer"]
    if isinstance(answers, dict) and "text" in answers:  # SQuAD's form on the Hub
        record["answer"] = next(iter(answers["text"]), None)
        record["answer_start"] = next(iter(answers.get("answer_start", ())), None)
        record["question_type"] = record["question_type"] or FACTUAL
    if row.cells.get("supporting_facts") and isinstance(record["context"], list | dict):
        try:
            record["context"] = hotpotqa.passage(
                record["context"], row.cells["supporting_facts"], data.hotpotqa_context
            )
        except (KeyError, TypeError, ValueError) as error:
            raise ValueError(f"{row.place}: the context is neither text nor HotpotQA's ({error!r}).") from error
        record["question_type"] = FACTUAL
    return {**record, "place": row.place}


def _read_own_table(path: str, data: DataArguments) -> Iterator[dict[str, Any]]:
    columns, required, optional = _columns(data, {})
    return (_record(row, columns, data) for row in read_table(path, required, optional))


def _read_rows(rows: Iterable[Any], names: Sequence[str], source: str, data: DataArguments) -> Iterator[dict[str, Any]]:
    squad_like = {"answer": "answers"} if "answers" in names and "answer" not in names else {}
    columns, required, optional = _columns(data, _HUB_COLUMNS.get(str(data.dataset), squad_like))
    spellings = match_columns(names, required, optional, source)
    for number, row in enumerate(rows, start=1):
        cells = {key: row.get(column) for key, column in spellings.items()}
        yield _record(Row(f"{source}, row {number}", cells), columns, data)


def _read_json(path: str, data: DataArguments) -> Iterable[dict[str, Any]]:
    """SQuAD's nested form, or a list of rows, as HotpotQA is."""
    try:
        content = read_json(path)
        if not isinstance(content, list):
            return list(squad.read(content, path))
        names = list(dict.fromkeys(name for row in content for name in {**row}))
    except (KeyError, TypeError, ValueError) as error:
        raise ValueError(
            f"{path} is not SQuAD JSON or a list of objects ({error!r}). Name a file of one object a line .jsonl."
        ) from error
    return _read_rows(content, names, path, data)
