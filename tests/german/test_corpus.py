import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgcm.data.corpora import DataArguments, load_split
from sgcm.german.corpus import build_corpus, split_by_article
from sgcm_cli.__main__ import main
from tests.support import PICNIC, PICNIC_QUESTIONS


def rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def test_the_command_writes_splits_that_share_no_article_and_that_training_reads(tmp_path, capsys):
    (tmp_path / "texts").mkdir()
    for year in range(1800, 1820):
        text = f"Chronik\r\n\r\nDer König baute {year} eine Burg.\r\n{PICNIC}"
        (tmp_path / f"texts/{year}.txt").write_text(text, encoding="utf-8-sig", newline="")
    main(["corpus", str(tmp_path / "texts"), "--output", str(tmp_path / "out"), "--held-out", "5"])

    splits = {name: rows(tmp_path / f"out/{name}.jsonl") for name in ("train", "validation", "test")}
    articles = [{row["article"] for row in split} for split in splits.values()]
    assert sum(map(len, articles)) == len(set().union(*articles)) == 20
    picnic = [row for split in splits.values() for row in split if row["context"] == PICNIC]
    assert sorted((row["answer"], row["question"]) for row in picnic) == sorted(PICNIC_QUESTIONS.items())
    report = json.loads((tmp_path / "out/coverage.json").read_text(encoding="utf-8"))
    assert report["triples"] == {name: len(split) for name, split in splits.items()}
    assert report["question_words"]["wer"] == 21
    assert capsys.readouterr().out.startswith("21 of 22 sentences gave a question.")
    assert len(load_split(DataArguments(train_file=str(tmp_path / "out/train.jsonl")), "train")) == len(splits["train"])
    with pytest.raises(FileExistsError, match="not empty"):
        build_corpus([tmp_path / "texts"], tmp_path / "out")


def test_with_statements_the_corpus_has_inner_clauses_and_keeps_to_its_sample(tmp_path):
    texts = [f"Sie spart {number} Euro, um ein Fahrrad zu kaufen." for number in range(2, 9)]
    (tmp_path / "t.txt").write_text(" ".join(texts), encoding="utf-8")
    main(["corpus", str(tmp_path / "t.txt"), "--output", str(tmp_path / "out"), "--statements", "--max-sentences", "3"])
    found = rows(tmp_path / "out/train.jsonl")
    assert [row["question"] for row in found if row["answer"] == "ein Fahrrad"] == ["Was will sie kaufen?"] * 3


def test_a_table_names_its_articles(tmp_path):
    (tmp_path / "t.csv").write_text(f"Article;Satz\nFest;{PICNIC}\n", encoding="utf-8")
    build_corpus([tmp_path / "t.csv"], tmp_path / "out", text_column="satz")
    assert {row["article"] for row in rows(tmp_path / "out/train.jsonl")} == {"Fest"}


@pytest.mark.parametrize("text", ["", "Inhalt"])
def test_text_without_a_statement_is_refused(text, tmp_path):
    (tmp_path / "t.txt").write_text(text)
    with pytest.raises(ValueError, match="No sentence gave a question"):
        build_corpus([tmp_path / "t.txt"], tmp_path / "out")


@given(st.dictionaries(st.text(max_size=3), st.integers(1, 50), min_size=1), st.integers(0, 100))
def test_every_article_has_a_split_and_training_has_one(sizes, held_out):
    splits = split_by_article(Counter(sizes), held_out)
    assert set(splits) == set(sizes)
    assert "train" in splits.values()
