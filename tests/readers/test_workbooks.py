from datetime import datetime

import openpyxl
import pytest

from sgcm.readers import read_table
from sgcm.readers.tables import read_rows

COLUMNS = ["context", "answer"]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
            if 0.07 in row:
                sheet.cell(sheet.max_row, 2).number_format = "0%"
    book.save(path)
    return path


def test_cells_read_as_they_are_shown_under_a_header_that_need_not_be_first(tmp_path):
    answers = [1902, 0.07, 0.1 + 0.2, datetime(2020, 3, 1), "Zoë", None]
    rows = [["Week 1"], [], ["Context", " ANSWER"], *(["Ben ran.", answer] for answer in answers)]
    read = list(read_table(workbook(tmp_path / "a.xlsx", One=rows), COLUMNS))
    assert [row.cells["answer"] for row in read] == ["1902", "7%", "0.3", "2020-03-01", "Zoë", ""]
    assert read[0].place.endswith("a.xlsx, sheet 'One', row 4")


def test_every_visible_sheet_with_the_columns_is_read_and_any_other_is_named(tmp_path):
    table = [COLUMNS, ["Ben ran.", "Ben"]]
    path = workbook(tmp_path / "a.xlsx", Help=[["Fill it in."]], One=table, Hidden=table, Two=table)
    with pytest.warns(UserWarning, match="sheet 'Help' lacks the columns"):
        assert [row.sheet for row in read_table(path, COLUMNS)] == ["One", "Two"]


def test_a_failed_formula_costs_only_its_row(tmp_path):
    path = workbook(tmp_path / "a.xlsx", One=[COLUMNS, ["Ben ran.", "#N/A"], ["Ana ran.", "Ana"]])
    failed, good = read_rows(path, COLUMNS)
    assert failed.fault.endswith("row 2: a formula gives #N/A.")
    assert good.cells["answer"] == "Ana"


def test_a_workbook_that_cannot_be_used_is_refused_with_the_cause(tmp_path):
    with pytest.raises(ValueError, match=r"no column 'context'\. The columns are: 'text', 'answer'"):
        list(read_table(workbook(tmp_path / "a.xlsx", One=[["text", "answer"]]), COLUMNS))
    (tmp_path / "b.xlsx").write_bytes(b"\xd0\xcf\x11\xe0")
    with pytest.raises(ValueError, match=r"b\.xlsx is encrypted, damaged"):
        list(read_table(tmp_path / "b.xlsx", COLUMNS))
