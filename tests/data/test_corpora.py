import gzip
import io
import json
import tarfile

import pytest

from sgcm.data import fairytaleqa
from sgcm.data.corpora import DataArguments, load_split
from tests.support import HOTPOT_ITEM

SECTIONS = 'section,text\r\n1,"Ola owns\r\na goat."\r\n2,It ran.\r\n2,It hid.\r\n3,Ola wept.\r\n'
QUESTIONS = 'question,cor_section,answer1,attribute1\nWhat ran?,"1, 2",a goat,character\nWho wept?,3,Ola,Character\n'


@pytest.fixture
def upstream(tmp_path):
    splits = tmp_path / "FairytaleQAData-abc" / "data-by-train-split"
    for story in ("b", "a"):
        for folder, name, text in [("questions", "questions", QUESTIONS), ("section-stories", "story", SECTIONS)]:
            (splits / folder / "val").mkdir(parents=True, exist_ok=True)
            (splits / folder / "val" / f"{story}-{name}.csv").write_bytes(text.encode())
    return splits.parent


def test_fairytaleqa_joins_sections_and_knows_their_neighbours(upstream):
    examples = load_split(DataArguments(data_dir=str(upstream)), "validation")
    assert list(examples["context"]) == ["Ola owns a goat. It ran. It hid.", "Ola wept."] * 2
    assert (examples[0]["text_before"], examples[0]["text_after"]) == (None, "Ola wept.")
    assert set(examples["question_type"]) == {"character"}
    assert examples[0]["place"].endswith("a-questions.csv, row 2")


def test_with_no_data_flags_the_archive_is_downloaded(upstream, hub, tmp_path, monkeypatch):
    with tarfile.open(fileobj=(archive := io.BytesIO()), mode="w:gz") as tar:
        tar.add(upstream, upstream.name)
    hub.repos["org/data"] = {"archive.tar.gz": archive.getvalue()}
    monkeypatch.setattr(fairytaleqa, "ARCHIVE_URL", f"{hub.url}/org/data/resolve/main/archive.tar.gz")
    monkeypatch.setattr("datasets.config.DOWNLOADED_DATASETS_PATH", tmp_path / "downloads")
    monkeypatch.setattr("datasets.config.EXTRACTED_DATASETS_PATH", tmp_path / "extracted")
    assert len(load_split(DataArguments(), "validation")) == 4
    monkeypatch.setattr(fairytaleqa, "ARCHIVE_URL", f"{hub.url}/org/data/resolve/main/absent.tar.gz")
    with pytest.raises(OSError, match="--data_dir"):
        load_split(DataArguments(), "validation")


def test_squad_keeps_its_offsets_and_is_factual(tmp_path):
    items = [
        {"id": "1", "question": "Whom?", "answers": [{"text": "Ben", "answer_start": 8}]},
        {"id": "2", "question": "Why?", "answers": [], "is_impossible": True},
    ]
    squad = {"data": [{"paragraphs": [{"context": "Ben saw Ben.", "qas": items}]}]}
    (tmp_path / "a.json.gz").write_bytes(gzip.compress(json.dumps(squad).encode()))
    [example] = load_split(DataArguments(train_file=str(tmp_path / "a.json.gz")), "train")
    assert (example["answer_start"], example["question_type"]) == (8, "factual")


def test_a_datasets_repository_in_squads_hub_form_needs_no_flags(tmp_path, monkeypatch):
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "cache")
    monkeypatch.setattr("datasets.config.HF_UPDATE_DOWNLOAD_COUNTS", False)
    (tmp_path / "repo").mkdir()
    row = {"context": "Ben saw Ben.", "question": "Whom?", "answers": {"text": ["Ben"], "answer_start": [8]}}
    (tmp_path / "repo" / "train.jsonl").write_text(json.dumps(row))
    data = DataArguments(dataset=str(tmp_path / "repo"))
    assert [(example["answer"], example["answer_start"]) for example in load_split(data, "train")] == [("Ben", 8)]
    assert load_split(data, "validation") is None


def test_own_columns_are_named_by_flags_and_faults_by_row(tmp_path):
    path = tmp_path / "own.csv"
    path.write_text("passage,q,a\nIt was 1999.,When?,1999\n")
    with pytest.raises(ValueError, match=r"no column 'context'.*'passage', 'q', 'a'"):
        load_split(DataArguments(train_file=str(path)), "train")
    flags = {"train_file": str(path), "context_column": "passage", "question_column": "q", "answer_column": "a"}
    assert load_split(DataArguments(**flags), "train")[0]["answer"] == "1999"
    with pytest.raises(ValueError, match="no column 'kind'"):
        load_split(DataArguments(**flags, question_type_column="kind"), "train")
    path.write_text("passage,q,a\nText., ,x\n\nText.,Why?\n")
    with pytest.raises(ValueError, match=r"row 2: the question is empty.\n.*row 4: the answer is empty"):
        load_split(DataArguments(**flags), "train")


def test_a_table_written_by_pandas_has_gaps_not_the_word_nan(tmp_path):
    row = {
        "context": "Ben ran.",
        "question": "Who?",
        "answer": "Ben",
        "question_type": float("nan"),
        "answer_start": 0.0,
    }
    (tmp_path / "a.jsonl").write_text(json.dumps(row))
    [example] = load_split(DataArguments(train_file=str(tmp_path / "a.jsonl")), "train")
    assert (example["question_type"], example["answer_start"]) == (None, 0)
    (tmp_path / "a.jsonl").write_text(json.dumps({**row, "answer": float("nan")}))
    with pytest.raises(ValueError, match="row 1: the answer is empty"):
        load_split(DataArguments(train_file=str(tmp_path / "a.jsonl")), "train")


def test_the_hcd_scheme_keeps_actions_causes_and_outcomes_within_one_section(fairytales, train_file):
    examples = load_split(DataArguments(data_dir=str(fairytales), scheme="hcd"), "test")
    assert list(examples["hcd_section"]) == ["tale 1", "tale 3"]
    with pytest.raises(ValueError, match="needs upstream FairytaleQA"):
        load_split(DataArguments(train_file=str(train_file), scheme="hcd"), "train")


@pytest.mark.parametrize(
    ("setting", "context"),
    [
        ("supporting_facts", "Vik lies on the Lin. He lives in Vik."),
        ("full_documents", "Vik lies on the Lin. It has a mill. Ola is a smith. He lives in Vik."),
    ],
)
def test_hotpotqa_reads_the_same_upstream_and_from_the_hub(setting, context, hotpot_file, tmp_path, monkeypatch):
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "cache")
    monkeypatch.setattr("datasets.config.HF_UPDATE_DOWNLOAD_COUNTS", False)
    columns = {
        field: dict(zip(("title", second), zip(*HOTPOT_ITEM[field], strict=True), strict=True))
        for field, second in [("supporting_facts", "sent_id"), ("context", "sentences")]
    }
    (tmp_path / "repo").mkdir()
    (tmp_path / "repo/train.jsonl").write_text(json.dumps({**HOTPOT_ITEM, **columns}))
    for source in (
        {"train_file": str(hotpot_file)},
        {"train_file": str(tmp_path / "repo/train.jsonl")},
        {"dataset": str(tmp_path / "repo")},
    ):
        example = load_split(DataArguments(**source, hotpotqa_context=setting), "train")[0]
        assert (example["context"], example["answer"]) == (context, "the Lin")


def test_a_sample_keeps_the_order_of_a_json_list(tmp_path):
    rows = [{"context": "Text.", "question": "What?", "answer": f"{number:02}"} for number in range(50)]
    (tmp_path / "rows.json").write_text(json.dumps(rows))
    data = DataArguments(validation_file=str(tmp_path / "rows.json"), max_eval_samples=10)
    answers = list(load_split(data, "validation")["answer"])
    assert answers == sorted(answers) != [row["answer"] for row in rows[:10]]
    assert len(answers) == 10


def test_squad_is_added_by_name_without_repeated_answers_and_drawn_by_seed(fairytales, tmp_path, monkeypatch):
    context = "Ann met Bo. Ann met Cy, Di, Ed and Flo."
    answers = [{"text": name, "answer_start": context.index(name)} for name in ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")]
    paragraph = {"context": context, "qas": [{"question": "Who?", "answers": [answer]} for answer in answers]}
    (tmp_path / "train.json").write_text(json.dumps({"data": [{"paragraphs": [paragraph]}]}))
    monkeypatch.setattr("sgcm.data.squad.TRAIN_URL", str(tmp_path / "train.json"))

    def added(**settings):
        examples = load_split(DataArguments(data_dir=str(fairytales), added_data="squad", **settings), "train")
        return [row["answer"] for row in examples if row["context"] == context]

    assert added() == ["Ann", *added(skip_repeated_answers=True)]
    assert added(max_added_samples=2) == added(max_added_samples=2) != added(max_added_samples=2, sample_seed=1)
