"""What holds for every format."""

import json
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from sgcm.readers import DOCUMENT_SUFFIXES, limits, load_document, read_document
from tests.readers.samples import LESSON_PROSE, blocks, converted, lead_in, place, prose, terms, written
from tests.support import write_pdf


@pytest.mark.parametrize("suffix", [".docx", ".odt", ".epub", ".html", ".tex", ".rtf", ".rst"])
def test_each_format_gives_the_same_lesson(tmp_path, suffix):
    document = load_document(converted(tmp_path / f"a{suffix}"))
    if suffix == ".rst":  # it cannot strike text, so pandoc spells that out
        assert prose(document)[1:] == LESSON_PROSE[1:]
    else:
        assert prose(document) == LESSON_PROSE
    assert place(document, "Shake") == {"section": "Care"}
    assert lead_in(document, "Block") == "Never do these things:"
    assert ("note", "Counted in June.") in blocks(document)
    assert terms(document) == ["colony"]
    assert suffix in DOCUMENT_SUFFIXES


def test_a_notebook_gives_its_text_and_code_but_no_output(tmp_path):
    cells = [
        {"cell_type": "markdown", "source": ["# Sums\n", "A **sum** is $a^2$."]},
        {"cell_type": "code", "source": "# Add them.\n1 + 2", "outputs": [{"text": ["The sum is 3."]}]},
    ]
    assert blocks(written(tmp_path / "a.ipynb", json.dumps({"cells": cells}))) == [
        ("heading", "Sums"),
        ("paragraph", "A sum is a²."),
        ("code", "# Add them. 1 + 2"),
    ]


def test_a_section_of_a_file_has_its_own_text(tmp_path):
    written(tmp_path / "a.md", "# Bees\n\nThey fly.\n\n# Ants\n\nThey dig.")
    assert read_document(tmp_path / "a.md", section="ants") == "Ants\n\nThey dig."
    with pytest.raises(ValueError, match=r"a\.md: There is no section 'Moths'"):
        read_document(tmp_path / "a.md", section="Moths")
    with pytest.raises(ValueError, match="no fixed pages"):
        read_document(tmp_path / "a.md", pages="1-2")


@pytest.mark.parametrize("pages", ["0-3", "5-2", "two", "1,3", "", range(0, 3), range(1, 9, 2)])
def test_pages_that_are_no_range_are_refused(pages):
    with pytest.raises(ValueError, match="Give pages as 12-30"):
        read_document("a.pdf", pages=pages)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        *((f"a{suffix}", b"Ben ran.", "is damaged") for suffix in (".pdf", ".rtf", ".ipynb", ".srt")),
        *((f"a{suffix}", b"\xd0\xcf\x11\xe0", "encrypted, damaged") for suffix in (".docx", ".pptx", ".odt", ".epub")),
        *((f"a{suffix}", "Zoë".encode("cp1252"), "not UTF-8") for suffix in (".md", ".html", ".tex", ".vtt")),
        *((f"a{suffix}", "Ben".encode("utf-16-le"), "not UTF-8") for suffix in (".txt", ".md", ".html")),
        ("a.pdf", b"", "is damaged"),
        ("a.tex", rb"\begin{itemize} \item {", "is damaged"),
        ("a.html", b"<div>" * 3000 + b"Ben ran.", "nested too deeply"),
        ("a.doc", b"", r"Save it as Word \(.docx\)"),
        ("a.xls", b"", "Save it as Excel"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_message_names_file_cause_and_cure(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match=f"{name}.*{message}"):
        read_document(tmp_path / name)


def test_a_copy_protected_book_is_named_as_one(tmp_path):
    with zipfile.ZipFile(converted(tmp_path / "a.epub"), "a") as book:
        book.writestr("META-INF/encryption.xml", '<EncryptionMethod Algorithm="xmlenc#aes128-cbc"/>')
    with pytest.raises(ValueError, match="copy-protected"):
        read_document(tmp_path / "a.epub")


@pytest.fixture
def server():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.server.visits.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.visits = []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    ("name", "source", "warns"),
    [
        ("a.tex", "Ben ran.\n\n\\input{FILE}\n\\includegraphics{URL}", True),
        ("a.rst", "Ben ran.\n\n.. include:: FILE\n\n.. image:: URL\n", True),
        ("a.html", '<!DOCTYPE p [<!ENTITY e SYSTEM "FILE">]><p>Ben ran.</p>&e;<iframe src="URL"></iframe>', False),
        ("a.md", 'Ben ran.\n\n![](URL)\n\n<iframe src="URL"></iframe>', False),
    ],
)
def test_no_document_makes_a_reader_open_or_fetch_anything(tmp_path, server, recwarn, name, source, warns):
    (other := tmp_path / "other.tex").write_text("A private word.")
    source = source.replace("FILE", other.as_posix()).replace("URL", f"http://127.0.0.1:{server.server_port}/a.png")
    text = written(tmp_path / name, source).text
    assert "Ben ran." in text
    assert "private" not in text
    assert not server.visits
    assert any("other.tex" in str(warning.message) for warning in recwarn) == warns


def test_a_document_that_cannot_do_without_another_is_refused(tmp_path, server):
    with pytest.raises(ValueError, match=r"needs http://\S+, which is not opened"):
        written(tmp_path / "a.rst", f".. csv-table::\n   :url: http://127.0.0.1:{server.server_port}/a.csv\n")
    assert not server.visits


@pytest.mark.parametrize("suffix", [".txt", ".md", ".docx", ".pptx", ".odt", ".epub", ".rtf", ".html", ".pdf", ".srt"])
def test_an_overlong_document_is_refused_not_cut(tmp_path, monkeypatch, suffix):
    path = tmp_path / f"a{suffix}"
    if suffix == ".pdf":
        write_pdf(path, "Ben fed the dog.")
    elif suffix == ".srt":
        path.write_text("1\n00:00:01,000 --> 00:00:02,000\nBen fed the dog.")
    else:
        converted(path, "Ben fed the dog.")
    monkeypatch.setattr(limits, "MAX_DOCUMENT_CHARACTERS", 10)
    with pytest.raises(ValueError, match="more than 10 characters"):
        read_document(path)


@pytest.mark.parametrize("suffix", [".docx", ".pptx", ".odt", ".epub"])
def test_an_archive_is_measured_before_it_is_unpacked(tmp_path, monkeypatch, suffix):
    monkeypatch.setattr(limits, "MAX_MARKUP_BYTES", 100_000)
    with zipfile.ZipFile(tmp_path / f"a{suffix}", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", " " * 100_001)
    with pytest.raises(ValueError, match="too large when unpacked"):
        read_document(tmp_path / f"a{suffix}")


def test_a_parser_that_takes_too_much_memory_or_time_is_stopped(tmp_path, monkeypatch):
    notebook = {"cells": [{"cell_type": "markdown", "source": ["Ben *ran* far.\n\n"] * 20_000}]}
    monkeypatch.setattr(limits, "MAX_MEMORY_BYTES", 20_000_000)
    with pytest.raises(ValueError, match="GB of memory"):
        written(tmp_path / "a.ipynb", json.dumps(notebook))
    monkeypatch.setattr(limits, "MAX_SECONDS", 0)
    write_pdf(tmp_path / "a.pdf", "Ben ran.")
    with pytest.raises(ValueError, match="more than 0 seconds"):
        read_document(tmp_path / "a.pdf")
