"""Triples, parsed and tagged. That takes minutes, so the result is cached."""

import hashlib
from importlib.resources import files
from pathlib import Path
from typing import Any

import datasets
from datasets import Dataset

from sgcm.configuration.pointer import FEATURES
from sgcm.german.annotation import mark_answers
from sgcm.german.marking import mark_anyhow
from sgcm.german.parsing import parser, question_words
from sgcm.processing.answers import find_answer
from sgcm.processing.pointer_inputs import Tagged

TAGGED_FEATURES = tuple(name for name in FEATURES if name != "answer")
_READ = ("context", "answer", "answer_start", "question")
_SEPARATOR = "\t"  # joined, a sentence's words are stored and read several times faster than as a list


def _parsed_batch(batch: dict[str, list[Any]], read_statements: bool) -> dict[str, list[Any]]:
    answers = []
    for context, answer, start, place in zip(*(batch[name] for name in (*_READ[:3], "place")), strict=True):
        spans = find_answer(context, answer) if start is None else [(start, start + len(answer))]
        if not spans:
            raise ValueError(f"{place}: the answer {answer!r} is not in the context. This model needs words of it.")
        answers.append((context, spans[0]))
    rows = []
    found = mark_anyhow(answers) if read_statements else mark_answers(answers)
    for marked, question, place in zip(found, batch["question"], batch["place"], strict=True):
        if isinstance(marked, ValueError):
            raise ValueError(f"{place}: {marked}")
        tagged = marked.tagged
        lists = {"words": tagged.words, "singulars": tagged.singulars, **tagged.tags}
        lists["question"] = question_words(question, tagged.words)
        rows.append(
            {
                **{name: _SEPARATOR.join(values) for name, values in lists.items()},
                "first_word": tagged.first_word,
                "answer": [marked.answer.start, marked.answer.stop],
            }
        )
    return {name: [row[name] for row in rows] for name in rows[0]}


def _cache_file(examples: Dataset, read_statements: bool) -> Path:
    """Named after the data, the parser and the code that reads its output."""
    digest = hashlib.sha256(f"{parser().meta['name']} {parser().meta['version']} {read_statements}".encode())
    sources = (path for path in Path(str(files("sgcm.german"))).rglob("*") if path.suffix in (".py", ".yaml", ".json"))
    for path in [Path(__file__), *sorted(sources)]:
        digest.update(path.read_bytes())
    for rows in examples.select_columns(list(_READ)).iter(10_000):
        digest.update(repr(rows).encode())
    return Path(datasets.config.HF_DATASETS_CACHE, "sgcm", f"{digest.hexdigest()[:32]}.arrow")


class Parsed:
    """Each example as its tagged sentence, its answer's word indices, and its question's words."""

    def __init__(self, examples: Dataset, processes: int = 1, read_statements: bool = False) -> None:
        cache = _cache_file(examples, read_statements)
        cache.parent.mkdir(parents=True, exist_ok=True)
        parsed = examples.map(
            _parsed_batch,
            fn_kwargs={"read_statements": read_statements},
            batched=True,
            remove_columns=examples.column_names,
            cache_file_name=str(cache),
            load_from_cache_file=True,
            num_proc=processes if processes > 1 else None,
            desc="Parsing",
        )
        self._columns = parsed.to_dict()

    def __len__(self) -> int:
        return len(self._columns["words"])

    def __getitem__(self, index: int) -> tuple[Tagged, range, list[str]]:
        def listed(name: str) -> list[str]:
            return self._columns[name][index].split(_SEPARATOR)

        tags = {name: listed(name) for name in TAGGED_FEATURES}
        tagged = Tagged(listed("words"), tags, self._columns["first_word"][index], listed("singulars"))
        return tagged, range(*self._columns["answer"][index]), listed("question")

    def size(self, index: int) -> tuple[int, int]:
        return self._columns["words"][index].count(_SEPARATOR), self._columns["question"][index].count(_SEPARATOR)
