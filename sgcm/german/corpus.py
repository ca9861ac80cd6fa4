"""Builds a corpus of sentence, answer and question triples from German text, by the rules."""

import hashlib
import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from datasets import Dataset, Features, Value

from sgcm.german.annotation import parsed_sentences
from sgcm.german.marking import read_sentences
from sgcm.german.parsing import join_words, parser, split_sentences, with_its_quotes
from sgcm.german.phrases import AnswerPhrase
from sgcm.german.questions import question_for, questions_of
from sgcm.german.spans import inner_answers
from sgcm.processing.sentences import Span, squeeze
from sgcm.readers import read_table, read_text

COLUMNS = ("context", "answer", "answer_start", "question", "question_words", "article")
SPLITS = ("test", "validation", "train")
REPORT_FILE = "coverage.json"
LARGEST_HELD_OUT_SHARE = 0.1
INNER_ANSWERS = 2  # for each statement, beside its whole phrases
_FEATURES = Features({name: Value("int64" if name == "answer_start" else "string") for name in COLUMNS})

Triple = tuple[int, Span, str, AnswerPhrase]  # a sentence's index, an answer's place in it, and the question


def read_articles(paths: Sequence[Path], text_column: str = "text") -> Iterator[tuple[str, str]]:
    """Titles and texts, from text files, folders of them, and tables whose rows may name their `article`."""
    for path in (
        one for given in paths for one in (sorted(given.rglob("*.[tT][xX][tT]")) if given.is_dir() else [given])
    ):
        if path.suffix.lower() in (".csv", ".tsv", ".jsonl"):
            for row in read_table(path, [text_column], ["article"]):
                yield str(row.cells.get("article") or row.place), str(row.cells[text_column] or "")
        else:
            yield str(path), read_text(path)


def _careful_triples(sentences: Sequence[str]) -> Iterator[Triple]:
    for at, _, words, doc in parsed_sentences((at, text, (0, len(text))) for at, text in enumerate(sentences)):
        for phrase, question in questions_of(doc):
            yield at, words.span_of(phrase.answer), join_words(question, words, sentences[at]), phrase


def _triples(sentences: Sequence[str]) -> Iterator[Triple]:
    for at, (_, readings) in enumerate(read_sentences((text, (0, len(text))) for text in sentences)):
        draw, seen = random.Random(sentences[at]), set()
        for reading in readings:
            inner = list(inner_answers(reading.clause))
            drawn = map(reading.phrase_at, draw.sample(inner, min(len(inner), INNER_ANSWERS)))
            for phrase in filter(None, [*reading.whole_phrases(), *drawn]):
                span = reading.span_of(phrase.answer)
                if span and span not in seen and (question := question_for(phrase, reading.statement.source)):
                    seen.add(span)
                    yield at, span, join_words(question, reading.statement.words, sentences[at]), phrase


def _batch_of_triples(batch: dict[str, list[str]], statements: bool) -> dict[str, list[Any]]:
    rows = []
    for at, span, question, phrase in (_triples if statements else _careful_triples)(batch["sentence"]):
        sentence = batch["sentence"][at]
        start, end = with_its_quotes(sentence, span, (0, len(sentence)))
        rows.append((sentence, sentence[start:end], start, question, phrase.question_words, batch["article"][at]))
    return {name: [row[at] for row in rows] for at, name in enumerate(COLUMNS)}


def _shuffled(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()


def split_by_article(sizes: Counter[str], held_out: int) -> dict[str, str]:
    """Whole articles fill the test split and then the validation split, in an order that their titles decide."""
    wanted, filled, splits = min(held_out, int(LARGEST_HELD_OUT_SHARE * sizes.total())), Counter[str](), {}
    *smaller, largest = sorted(sizes, key=sizes.__getitem__)
    for article in sorted(smaller, key=_shuffled):
        splits[article] = next((name for name in SPLITS[:2] if filled[name] < wanted), "train")
        filled[splits[article]] += sizes[article]
    return {**splits, largest: "train"}


def build_corpus(
    paths: Sequence[Path],
    folder: Path,
    held_out: int = 15_000,
    text_column: str = "text",
    processes: int = 1,
    max_sentences: int | None = None,
    statements: bool = False,
) -> dict[str, Any]:
    """Write a table for each split and a report of the coverage, and return the report.

    Without `statements`, only whole phrases of main clauses are asked about, and only where the rules are sure.
    """
    if folder.exists() and any(folder.iterdir()):
        raise FileExistsError(f"{folder} is not empty. Choose another --output.")
    parser()
    articles: dict[str, str] = {}  # of each sentence. One that occurs twice counts once, so that no two splits share it
    for article, text in read_articles(paths, text_column):
        for start, end in split_sentences(text):
            articles.setdefault(squeeze(text[start:end]), article)
    if max_sentences is not None:
        articles = {sentence: articles[sentence] for sentence in sorted(articles, key=_shuffled)[:max_sentences]}
    sentences = Dataset.from_dict({"sentence": list(articles), "article": list(articles.values())})
    found = sentences.map(
        _batch_of_triples,
        fn_kwargs={"statements": statements},
        batched=True,
        remove_columns=sentences.column_names,
        features=_FEATURES,
        num_proc=processes if processes > 1 else None,
        desc="Parsing",
    ).to_list()
    if not found:
        raise ValueError("No sentence gave a question. The rules need German statements.")

    split_of = split_by_article(Counter(row["article"] for row in found), held_out)
    splits = defaultdict(list)
    for row in found:
        splits[split_of[row["article"]]].append(row)
    folder.mkdir(parents=True, exist_ok=True)
    for name, rows in splits.items():
        with (folder / f"{name}.jsonl").open("w", encoding="utf-8") as file:
            file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    report = {
        "sentences": len(articles),
        "sentences_with_a_question": len({row["context"] for row in found}),
        "triples": {name: len(splits[name]) for name in reversed(SPLITS)},
        "articles": {name: list(split_of.values()).count(name) for name in reversed(SPLITS)},
        "question_words": dict(Counter(row["question_words"] for row in found).most_common()),
    }
    (folder / REPORT_FILE).write_text(json.dumps(report, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")
    return report
