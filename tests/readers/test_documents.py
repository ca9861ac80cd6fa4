import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from fpdf import FPDF
from PIL import Image

from sgcm.readers import documents, read_document
from tests.support import write_pdf


def test_markdown_loses_its_markup_and_keeps_its_words(tmp_path):
    source = "Mills\r\n=====\r\n\r\nThe *old* [mill](m.html) &amp; `dam`\r\nstood.\r\n\r\n1. Grind it.\r\n"
    (tmp_path / "a.MD").write_text(source, encoding="utf-8-sig", newline="")
    assert read_document(tmp_path / "a.MD") == "# Mills\n\nThe old mill & dam\nstood.\n\n- Grind it.\n\n"


def test_word_gives_headings_lists_tables_and_tracked_insertions(tmp_path):
    document = docx.Document()
    document.add_heading("Mills")
    paragraph = document.add_paragraph("The mill ")
    changes = (
        "<w:ins {}><w:r><w:t>stood.</w:t></w:r></w:ins>",
        "<w:del {}><w:r><w:delText>fell.</w:delText></w:r></w:del>",
    )
    paragraph._p.extend(parse_xml(change.format(nsdecls("w"))) for change in changes)
    document.add_paragraph("Grind it.", "List Number")
    document.add_table(1, 1).cell(0, 0).text = "Zoë baked."
    document.save(tmp_path / "a.docx")
    assert read_document(tmp_path / "a.docx") == "# Mills\n\nThe mill stood.\n\n- Grind it.\n\nZoë baked.\n\n"


def test_a_pdfs_divided_words_are_joined(tmp_path):
    write_pdf(tmp_path / "a.pdf", "A well-known mil-\nler met a well-\nknown baker.")
    assert read_document(tmp_path / "a.pdf").startswith("A well-known miller met a well-known baker.")


def pdf(path, texts, password=None):
    document = FPDF()
    document.set_font("helvetica")
    if password is not None:
        document.set_encryption(owner_password="owner", user_password=password)
    for text in texts:
        document.add_page()
        document.cell(text=text) if text else document.image(Image.new("L", (8, 8)))
    document.output(path)
    return path


def test_a_scan_is_named_as_one(tmp_path):
    with pytest.raises(ValueError, match="OCR"):
        read_document(pdf(tmp_path / "a.pdf", [""]))
    with pytest.warns(UserWarning, match="only pictures on page 2"):
        assert "Ben" in read_document(pdf(tmp_path / "b.pdf", ["Ben ran.", ""]))


def test_only_a_pdf_that_needs_a_password_is_refused(tmp_path):
    assert "Ben" in read_document(pdf(tmp_path / "a.pdf", ["Ben ran."], password=""))
    with pytest.raises(ValueError, match="encrypted"):
        read_document(pdf(tmp_path / "b.pdf", ["Ben ran."], password="secret"))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", b"Ben ran.", "is damaged"),
        ("a.pdf", b"", "is damaged"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "encrypted, damaged"),
        ("a.doc", b"", r"Save it as Word \(.docx\)"),
        ("a.xlsx", b"", "Save it as CSV"),
        ("a.txt", "Ben".encode("utf-16-le"), "not UTF-8"),
        ("a.md", "Zoë".encode("cp1252"), "not UTF-8"),
    ],
)
def test_the_message_names_cause_and_cure(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match=message):
        read_document(tmp_path / name)


def test_an_overlong_document_is_refused_not_cut(tmp_path, monkeypatch):
    monkeypatch.setattr(documents, "MAX_DOCUMENT_CHARACTERS", 10)
    (tmp_path / "a.txt").write_text("Ben fed the dog.")
    for path in (tmp_path / "a.txt", pdf(tmp_path / "a.pdf", ["Ben ran.", "Ana ran."])):
        with pytest.raises(ValueError, match="more than 10 characters"):
            read_document(path)
