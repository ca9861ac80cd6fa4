"""Each format is read back by a parser that is not ours, or by our reader of tables."""

import csv
import html
import io
import json
import re
from xml.etree import ElementTree

from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from sgcm.readers import read_table
from sgcm_cli import exports
from sgcm_cli.output_files import write_whole

AWKWARD = [*"=+-@'\"#*_`[]<>&|~\\{}:;,$!é😀", "1.", "2)", "]]>", "&amp;", "<b>", "SUM(A1)", "[sound:a]", " a "]
texts = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=6).map(lambda parts: " ".join("".join(parts).split()))


def result(question, answer, *distractors):
    evidence = [{"text": question, "start": 0, "end": len(question), "score": 1.0}]
    fields = {"question_type": None, "score": 0.5, "start": 0, "end": 1, "evidence": evidence}
    return {"question": question, "answer": answer, **fields, "distractors": list(distractors)}


def for_any_result(test):
    results = st.lists(texts, min_size=2, max_size=5, unique=True).map(lambda own: result(*own))
    for answer in ("yes #1 ~ café", "=SUM(A1)"):
        test = example(one=result("What is {x}: 2 = 1 + 1?", answer))(test)
    return given(one=results)(test)


def written(export, one):
    return "".join(export([one]))


@for_any_result
def test_json_lines_read_back(one):
    assert json.loads(written(exports.json_lines, one)) == one


@for_any_result
def test_csv_reads_back_and_holds_no_formula(tmp_path_factory, one):
    path = tmp_path_factory.getbasetemp() / "export.csv"
    write_whole(path, exports.csv_rows([one]), path.parent)
    [row] = read_table(path, ["question", "answer", "distractor_1"])
    assert list(row.cells.values()) == [one["question"], one["answer"], next(iter(one["distractors"]), "")]
    cells = [cell for row in csv.reader(io.StringIO(written(exports.csv_rows, one))) for cell in row]
    assert not any(re.match(r"[=+@]|-(?!\d+$)", cell) for cell in cells)


@for_any_result
def test_a_worksheet_and_its_key_render_as_the_same_text(one):
    def paragraphs(export):
        tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(written(export, one))
        parts = [token.children for token in tokens if token.type == "inline"]
        assert {part.type for own in parts for part in own} == {"text"}
        return ["".join(part.content for part in own) for own in parts][1:]

    (question, *lines), (answer, evidence) = paragraphs(exports.worksheet), paragraphs(exports.answer_key)
    assert question == evidence == one["question"]
    if one["distractors"]:
        assert sorted(line[3:] for line in lines) == sorted([one["answer"], *one["distractors"]])
        assert (answer in lines, answer[3:]) == (True, one["answer"])
    else:
        assert (lines, answer) == (["_" * 40], one["answer"])


@for_any_result
def test_moodle_xml_reads_back_with_one_right_option(one):
    def text(element):
        own = element.findtext("text")
        assert element.get("format") != "html" or "<" not in own
        return html.unescape(own) if element.get("format") == "html" else own.replace("\\*", "*")

    [question] = ElementTree.fromstring(written(exports.moodle, one))
    assert text(question.find("questiontext")) == one["question"]
    right = question.findall("answer[@fraction='100']") or question.findall("graderinfo")
    assert text(right[0]) == one["answer"]
    assert sorted(map(text, question.findall("answer[@fraction='0']"))) == sorted(one["distractors"])


def test_moodle_xml_is_well_formed_whatever_the_text_holds():
    [question] = ElementTree.fromstring(written(exports.moodle, result("Who\x0cran?", "Ben")))
    assert question.findtext("questiontext/text") == "Who\ufffdran?"


@for_any_result
def test_an_anki_card_is_one_line_of_two_inert_fields(one):
    lines = [line for line in written(exports.anki, one).splitlines() if not line.startswith("#")]
    [(front, back)] = csv.reader(lines, delimiter="\t")
    assert [html.unescape(field.partition("<")[0]) for field in (front, back)] == [one["question"], one["answer"]]
    assert not any(field[0] in "=+-@" or "[" in field for field in (front, back))


def test_the_right_option_stands_in_every_place():
    assert {exports.options_of(result(f"Q{at}?", "a", "b", "c", "d")).index("a") for at in range(40)} == {0, 1, 2, 3}
