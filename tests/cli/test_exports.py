"""Each format is read back by its own consumer's library, or by a parser that is not ours."""

import csv
import html
import io
import json
import re
import warnings
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import docx
import pypandoc
import pypdfium2
import pytest
from anki.collection import Collection, ImportCsvRequest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from lxml import etree
from markdown_it import MarkdownIt

from sgcm import Quiz
from sgcm.files import as_bytes
from sgcm.readers import read_table
from sgcm_cli.exports import FORMATS, Setup
from sgcm_cli.exports.evidence import DOUBT
from tests.support import ROOT

AWKWARD = [*"=+-@'\"#*_`[]<>&|~\\{}:;,$!éΩ", "1.", "2)", "]]>", "&amp;", "<b>", "SUM(A1)", "[sound:a]", " a ", "--"]
texts = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=6).map(lambda parts: " ".join("".join(parts).split()))
QTI = {"": "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"}


def result(question, answer, *distractors, **more):
    evidence = [{"text": question, "start": 0, "end": len(question), "score": 1.0}]
    fields = {"question_type": None, "score": 0.5, "start": 0, "end": 1, "evidence": evidence}
    return {"question": question, "answer": answer, **fields, "distractors": list(distractors), **more}


def for_any_result(test):
    results = st.lists(texts, min_size=2, max_size=5, unique=True).map(lambda own: result(*own))
    for answer in ("yes #1 ~ café", "=SUM(A1)"):
        test = example(one=result("What is {x}: 2 = 1 + 1?", answer))(test)
    return given(one=results)(test)


def files(name, results, **setup):
    writers = FORMATS[name].files(Path("quiz")).values()
    return [b"".join(map(as_bytes, write(results, Setup(**setup)))) for write in writers]


def written(name, *results):
    return files(name, results)[0].decode()


def pdf_pages(content):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(content)]


def as_text(name, content):
    """With single spaces."""
    if name == "qti":
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            content = b"".join(map(archive.read, archive.namelist()))
    if name == "word":
        body = docx.Document(io.BytesIO(content)).element.body
        return " ".join(" ".join(paragraph.text for paragraph in body.xpath(".//w:p")).split())
    text = " ".join(pdf_pages(content)) if name == "pdf" else content.decode()
    return " ".join((text.replace("\\", "") if name == "markdown" else text).split())


@pytest.fixture(scope="module")
def mixed():
    """Two multiple-choice items, a blank, two open ones and a matching set."""
    return Quiz.load(ROOT / "tests/quiz/format-1.quiz")


@pytest.fixture
def printable(mixed):
    """Without the emoji, which a computer may have no font for."""
    return [{**item, "evidence": item["evidence"] * bool(at)} for at, item in enumerate(mixed.items)]


@for_any_result
def test_json_lines_read_back(one):
    assert json.loads(written("jsonl", one)) == one


@for_any_result
def test_csv_reads_back_and_holds_no_formula(tmp_path_factory, one):
    path = tmp_path_factory.getbasetemp() / "export.csv"
    path.write_bytes(files("csv", [one])[0])
    [row] = read_table(path, ["question", "answer", "distractor_1"])
    assert list(row.cells.values()) == [one["question"], one["answer"], next(iter(one["distractors"]), "")]
    cells = [cell for row in csv.reader(io.StringIO(written("csv", one))) for cell in row]
    assert not any(re.match(r"[=+@]|-(?!\d+$)", cell) for cell in cells)


@for_any_result
def test_a_markdown_worksheet_and_its_key_render_as_the_same_text(one):
    def paragraphs(content):
        tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(content.decode())
        parts = [token.children for token in tokens if token.type == "inline"]
        assert {part.type for own in parts for part in own} == {"text"}
        return ["".join(part.content for part in own) for own in parts]

    (title, _, question, *lines), (_, answer, evidence) = map(paragraphs, files("markdown", [one], title=one["answer"]))
    assert (title, question, evidence) == (one["answer"], one["question"], one["question"])
    if one["distractors"]:
        assert sorted(line[3:] for line in lines) == sorted([one["answer"], *one["distractors"]])
        assert (answer in lines, answer[3:]) == (True, one["answer"])
    else:
        assert (set(lines), answer) == ({"_" * 40}, one["answer"])


@pytest.mark.parametrize("name", ["pdf", "word"])
@settings(max_examples=4)
@given(st.lists(texts, min_size=20, max_size=20))
def test_a_printed_sheet_and_its_key_hold_the_text_as_written(name, own):
    results = [result("What is {x}: 2 = 1 + 1?", "yes #1 ~ café"), result("#read('/x') or $x$?", "=SUM(A1)")]
    results += [result(*own[at : at + 4]) for at in range(0, len(own), 4)]
    sheet, key = (as_text(name, content).replace(" ", "") for content in files(name, results))
    for one in results:
        assert all(text.replace(" ", "") in sheet for text in (one["question"], *one["distractors"]))
        assert one["answer"].replace(" ", "") in key


@pytest.mark.parametrize("name", ["pdf", "word", "markdown"])
def test_each_version_has_a_title_and_a_name_line_and_fits_its_key(printable, name):
    sheet, key = (as_text(name, content) for content in files(name, printable, title="The mill", versions=3))
    sheets, keys = (re.split("The mill(?= (?:· )?(?:Answer key|Version))", text)[1:] for text in (sheet, key))
    assert len({own.partition("Name:")[2][:300] for own in sheets}) == len(keys) == 3
    assert "because the water freezes" not in sheet
    for letter, sheet, key in zip("ABC", sheets, keys, strict=True):
        assert f"Version {letter} Name:" in sheet
        assert f"Version {letter}" in key
        lettered = re.findall(r"(\d)\. ([a-d]\) \w+)", key)
        assert len(lettered) == 5
        assert all(option in sheet for _, option in lettered)
        [number] = [number for number, option in lettered if option.endswith("Walter")]
        assert f"{number}. Who built the mill?" in sheet


def test_pandoc_reads_the_word_sheet_which_has_room_to_write(printable, tmp_path):
    (tmp_path / "w.docx").write_bytes(files("word", printable, paper="letter")[0])
    assert "Who built the mill?" in pypandoc.convert_file(tmp_path / "w.docx", "plain")
    file = docx.Document(tmp_path / "w.docx")
    assert [paragraph.style.name for paragraph in file.paragraphs].count("Answer Line") == 3
    assert round(file.sections[0].page_width.inches, 2) == 8.5


def test_no_page_break_parts_a_question_from_its_options_and_a_long_one_is_not_cut():
    results = [result(f"Question {at}?", *(f"option {at}{letter}" for letter in "abcd")) for at in range(30)]
    pages = pdf_pages(files("pdf", [*results, result("word " * 2000 + "last?", "a")])[0])
    assert all(page.count("option") == 4 * page.count("Question") for page in pages)
    assert ("".join(pages).count("word"), "last?" in "".join(pages), len(pages) > 3) == (2000, True, True)


def test_a_character_that_no_font_has_is_warned_of():
    with pytest.warns(UserWarning, match="No font on this computer has"):
        assert "Who" in pdf_pages(files("pdf", [result("Who \U000e0fff\U0003fff0?", "Ben")])[0])[0]


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_marks_an_unsupported_pair_and_names_the_place_of_evidence(name):
    quiz = Quiz.of("Who had sons? The miller.")
    one = result("Who had sons?", "had", support=0.1, supported=False)
    one["evidence"][0] |= {"section": "Families", "page": 47}
    marked, unmarked = (
        as_text(name, files(name, [own], document=quiz.document)[-1]) for own in (one, {**one, "supported": True})
    )
    mark = '"supported": false' if name in ("jsonl", "quiz") else DOUBT
    assert (mark in marked, mark in unmarked) == (True, False)
    assert re.search(r"Families\W+(page\W+)?47", marked)


@pytest.mark.parametrize("name", FORMATS)
def test_a_control_character_breaks_no_format(name):
    quiz = Quiz.of("Who\x02ran? Ben.")
    with warnings.catch_warnings(action="ignore"):  # of a missing font
        content = files(name, [result("Who\x02ran?", "Ben")], document=quiz.document, title="A\x02B")[0]
    assert re.search(r"Who.{1,6}ran\?", as_text(name, content))
    if name == "moodle":
        ElementTree.fromstring(content)


def test_evidence_is_quoted_without_the_markup_of_a_pasted_text(mixed):
    assert "built the mill in 1820. (People)" in files("anki", mixed.items, document=mixed.document)[0].decode()
    assert "built the **mill** in" in files("jsonl", mixed.items, document=mixed.document)[0].decode()


def moodle_text(element):
    own = element.findtext("text")
    assert element.get("format") != "html" or "<" not in own
    return html.unescape(own) if element.get("format") == "html" else own.replace("\\*", "*")


@for_any_result
def test_moodle_xml_reads_back_with_one_right_option(one):
    [question] = ElementTree.fromstring(written("moodle", one))
    assert moodle_text(question.find("questiontext")).partition(" (Type")[0] == one["question"]
    if question.get("type") != "numerical":
        right = question.findall("answer[@fraction='100']") or question.findall("graderinfo")
        assert moodle_text(right[0]) == one["answer"]
    assert sorted(map(moodle_text, question.findall("answer[@fraction='0']"))) == sorted(one["distractors"])


def test_moodle_gets_each_kind_as_its_own_type(mixed):
    bank = ElementTree.fromstring(written("moodle", *mixed.items))
    types = ["multichoice", "multichoice", "shortanswer", "shortanswer", "essay", "matching"]
    assert [question.get("type") for question in bank] == types
    pairs = {moodle_text(one): one.findtext("answer/text") for one in bank[-1].findall("subquestion")}
    assert pairs == {item["question"]: item["answer"] for item in mixed.items[-3:]}


def qti_questions(*results):
    """The file that the manifest names."""
    with zipfile.ZipFile(io.BytesIO(files("qti", results)[0])) as archive:
        manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
        assert {file.get("href") for file in manifest.iterfind(".//{*}file")} | {"imsmanifest.xml"} == {
            *archive.namelist()
        }
        return archive.read(manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href"))


def qti_right_answers(item):
    labels = {
        own.get("ident"): own.findtext(".//mattext", None, QTI) for own in item.iterfind(".//response_label", QTI)
    }
    return [labels.get(own.text) or own.text for own in item.iterfind(".//varequal", QTI)]


@for_any_result
def test_qti_reads_back_with_one_right_option(one):
    [item] = ElementTree.fromstring(qti_questions(one)).iterfind(".//item", QTI)
    asked = ElementTree.fromstring(item.findtext("presentation/material/mattext", None, QTI))
    assert asked.findtext("p").partition(" (Type")[0] == one["question"]
    assert one["answer"] in html.unescape(item.findtext("itemfeedback//mattext", None, QTI))
    if one["distractors"]:
        assert qti_right_answers(item) == [one["answer"]]


def test_every_kind_is_valid_qti_and_canvas_is_told_its_type(mixed):
    content = qti_questions(*mixed.items, result("When was it built?", "in 1820"))
    items = list(ElementTree.fromstring(content).iterfind(".//item", QTI))
    types = ["multiple_choice"] * 2 + ["short_answer"] * 2 + ["essay", "matching", "numerical"]
    assert [item.findtext(".//fieldentry", None, QTI) for item in items] == [f"{name}_question" for name in types]
    assert (qti_right_answers(items[5]), qti_right_answers(items[6])) == (["twine", "bread", "owls"], ["1820"])
    assert len({item.get("ident") for item in items}) == 7

    etree.DTD(Path(__file__).with_name("qti-subset.dtd")).assertValid(etree.fromstring(content))
    for item in items:
        responses = {own.get("ident") for own in item.find("presentation", QTI)}
        assert {own.get("respident") for own in item.iterfind(".//*[@respident]")} <= responses


@pytest.fixture
def anki(tmp_path):
    """Imports a file as Anki's dialog does, and returns every note."""
    collection = Collection(str(tmp_path / "collection.anki2"))
    collection.models.set_current(collection.models.by_name("Cloze"))

    def notes(*results):
        (path := tmp_path / "notes.tsv").write_bytes(files("anki", results)[0])
        metadata = collection.get_csv_metadata(str(path), None)
        collection.import_csv(ImportCsvRequest(path=str(path), metadata=metadata))
        return [collection.get_note(note) for note in sorted(collection.find_notes(""))]

    yield notes
    collection.close()


def test_anki_keeps_an_earlier_card_with_the_same_question_and_updates_a_reworded_one(anki, mixed):
    anki(result("Who ran?", "Ben"))
    notes = anki(result("Who ran?", "Ana", supported=False))
    assert [(note.note_type()["name"], note["Back"][:3], note.tags) for note in notes] == [
        ("Basic", "Ben", []),
        ("Basic", "Ana", ["unsupported"]),
    ]
    assert len(anki(*mixed.items)) == 10
    notes = anki({**mixed.items[4], "question": "Reworded?"})
    assert (len(notes), [note["Front"] for note in notes].count("Reworded?")) == (10, 1)


def test_anki_reads_awkward_text_back_as_text(anki):
    pairs = [("What is {x}: 2 = 1 + 1?", "=SUM(A1)"), *((f"{one} x", f"{one} #1 ~ café") for one in AWKWARD)]
    notes = anki(*(result(*pair) for pair in pairs))
    assert not any("[" in field for note in notes for field in note.fields)
    read = [tuple(html.unescape(field.partition("<")[0]).strip() for field in note.fields) for note in notes]
    assert read == [(question.strip(), answer.strip()) for question, answer in pairs]
