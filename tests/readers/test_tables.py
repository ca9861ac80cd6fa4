import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgcm.readers import read_table, read_text

COLUMNS = ["context", "answer"]


def read(tmp_path, content, name="table.csv"):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_table(tmp_path / name, COLUMNS, ["question_type"]))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("clean.csv", 'context,answer\n"Zoë ran, then hid.",Zoë\n'),
        ("excel.CSV", "\ufeffsep=;\r\nContext;ANSWER;\r\nZoë ran, then hid.;Zoë;\r\n;;\r\n"),
        ("title.csv", 'My quiz, week 3\n\nanswer, context\n\nZoë, "Zoë ran, then hid."\n'),
        ("quoted title.csv", '"Tales" for week 3\ncontext,answer\n"Zoë ran, then hid.",Zoë\n'),
        ("tabs.tsv", "context\tanswer\tnotes\nZoë ran, then hid.\tZoë\n"),
        ("lines.jsonl", '\ufeff\n{"Context": "Zoë ran, then hid.", "answer": "Zoë", "id": 1}\r\n\n'),
    ],
)
def test_a_table_as_people_save_it_reads_like_a_clean_one(tmp_path, name, content):
    assert [row.cells for row in read(tmp_path, content, name)] == [{"context": "Zoë ran, then hid.", "answer": "Zoë"}]


def test_speech_in_a_tab_separated_file_keeps_its_quotation_marks(tmp_path):
    rows = read(tmp_path, 'context\tanswer\n"Run!" said Tom.\tTom\nHe ran.\the\n', "a.tsv")
    assert [row.cells["context"] for row in rows] == ['"Run!" said Tom.', "He ran."]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "Title\npassage;answer\nx;y\n", "row 2: there is no column 'context'.*'passage', 'answer'"),
        ("a.csv", "", "no column 'context'"),
        ("a.csv", "context,answer,Answer\n", "'answer' appears 2 times"),
        ("a.csv", "context,answer\n\nShe ran, then hid.,She\n", "row 3: more cells than columns"),
        ("a.csv", 'context,answer\na,b\n"open,b\nc,d\n', "row 3: .*quotation marks"),
        ("a.csv", "context,answer\nZoë,x\n".encode("cp1252"), "not UTF-8"),
        ("a.jsonl", '{"context": "a", "answer": "b"}\n{"context": "a"}\n', "row 2: there is no column 'answer'"),
        ("a.jsonl", "{broken\n", "row 1: not valid JSON"),
        ("a.jsonl", "[1]\n", "row 1: expected a JSON object"),
        ("a.tsv", 'context\tanswer\n"Go\tTom\naway."\tno\n', "row 2: a quotation mark"),
        ("a.xls", "", "Save it as Excel"),
    ],
)
def test_a_faulty_table_is_refused_with_its_cause_and_row(tmp_path, name, content, message):
    with pytest.raises(ValueError, match=message):
        read(tmp_path, content, name)


CELL = st.text('ab;,|"\r\n é0', max_size=12).map("x{}".format)


@given(st.lists(st.tuples(CELL, CELL), max_size=5), st.sampled_from(",;\t|"))
def test_what_a_spreadsheet_writes_reads_back_the_same(tmp_path, rows, separator):
    with open(tmp_path / "a.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator).writerows([COLUMNS, *rows])
    assert [tuple(row.cells.values()) for row in read_table(tmp_path / "a.csv", COLUMNS)] == rows


def test_a_cell_may_hold_a_whole_book(tmp_path):
    assert len(read(tmp_path, f"context,answer\n{'a' * 500_000},b\n")[0].cells["context"]) == 500_000


def test_text_keeps_its_line_ends_and_loses_its_byte_order_mark(tmp_path):
    (tmp_path / "a.txt").write_bytes("\ufeffOne.\r\nTwo.".encode())
    assert read_text(tmp_path / "a.txt") == "One.\r\nTwo."


@pytest.mark.parametrize("title", ["Context, with answers;", "Context;", "Reading, context, class 5"])
def test_a_title_that_names_a_column_is_not_the_header(tmp_path, title):
    (tmp_path / "a.csv").write_text(f"{title}\ncontext;answer\nBen ran.;Ben\n")
    assert [row.cells for row in read_table(tmp_path / "a.csv", ["context"], ["answer"])] == [
        {"context": "Ben ran.", "answer": "Ben"}
    ]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (",,\nBen ran, and Ann sat.,Ann,", "more cells"),
        ('\n"Run, said Ann.,Ann\nTom sat.,Tom\nHe was 6",tall', "takes in"),
    ],
)
def test_split_cells_and_merged_rows_are_not_misread(tmp_path, rows, message):
    (tmp_path / "a.csv").write_text(f"context,answer{rows}\n")
    with pytest.raises(ValueError, match=message):
        list(read_table(tmp_path / "a.csv", ["context", "answer"]))
