"""A file to a Document, by its suffix."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sgcm.readers import limits, pandoc
from sgcm.readers.document import Document
from sgcm.readers.drafts import Draft, assembled
from sgcm.readers.html_blocks import read_web_page
from sgcm.readers.pdf import read_pdf
from sgcm.readers.slides import read_slides
from sgcm.readers.subtitles import read_subtitles
from sgcm.readers.tables import TABLE_SUFFIXES
from sgcm.readers.text import read_text
from sgcm.readers.wording import without_citations_and_furniture

Pages = str | int | range


class _Format(NamedTuple):
    read: Callable[[Path], Iterator[Draft]]
    is_archive: bool = False
    is_markup: bool = False


_FORMATS = {
    ".pdf": _Format(read_pdf),
    ".docx": _Format(pandoc.read_word, is_archive=True),
    ".pptx": _Format(read_slides, is_archive=True),
    ".odt": _Format(pandoc.read_open_document, is_archive=True),
    ".epub": _Format(pandoc.read_epub, is_archive=True),
    ".rtf": _Format(pandoc.read_rtf, is_markup=True),
    **dict.fromkeys((".html", ".htm", ".xhtml"), _Format(read_web_page, is_markup=True)),
    **dict.fromkeys((".md", ".markdown"), _Format(pandoc.read_markdown, is_markup=True)),
    ".rst": _Format(partial(pandoc.read_source, language="rst"), is_markup=True),
    ".tex": _Format(partial(pandoc.read_source, language="latex"), is_markup=True),
    ".ipynb": _Format(pandoc.read_notebook, is_markup=True),
    **dict.fromkeys((".srt", ".vtt"), _Format(read_subtitles, is_markup=True)),
}
_CURES = {
    **dict.fromkeys((".doc", ".pages", ".wpd"), "Save it as Word (.docx) or PDF."),
    **dict.fromkeys((".ppt", ".odp", ".key"), "Save it as PowerPoint (.pptx) or PDF."),
    **dict.fromkeys((".xls", ".ods", ".numbers"), "Save it as Excel (.xlsx) or CSV (UTF-8)."),
    **dict.fromkeys((".mobi", ".azw3"), "Save it as EPUB."),
    **dict.fromkeys((".mht", ".mhtml", ".webarchive"), "Save it as HTML or PDF."),
    ".json": "Save it as JSONL, with one object a line.",
}
_NOT_DOCUMENTS = {
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".tif", ".tiff", ".heic"), "It is a picture, and needs OCR first."),
    **dict.fromkeys((".mp3", ".m4a", ".wav", ".mp4", ".mov"), "It is a recording. Its subtitles could be read."),
    ".xlsx": "It is a table, which `sgcm ask` takes by itself.",
    ".zip": "It is an archive. Unpack it first.",
}
DOCUMENT_SUFFIXES = (".txt", ".text", *_FORMATS)


def is_document(path: Path) -> bool:
    """By its suffix, even if it must first be saved in another format."""
    return path.suffix.lower() in (*DOCUMENT_SUFFIXES, *_CURES)


def why_no_document(path: Path) -> str:
    suffix = ".xlsx" if path.suffix.lower() in TABLE_SUFFIXES else path.suffix.lower()
    return _NOT_DOCUMENTS.get(suffix, "Its suffix is not that of a document. If it is plain text, name it .txt.")


def load_document(path: str | Path, pages: Pages | None = None, section: str | None = None) -> Document:
    """A file with an unknown suffix, and standard input (`-`), is read as plain text.

    `pages` is "12-30", "12-" or 12, counted from the file's first page or slide. `section` is a heading, or its number.
    """
    wanted = None if pages is None else page_range(pages)
    if cure := {**_CURES, **_NOT_DOCUMENTS}.get(Path(path).suffix.lower()):
        raise ValueError(f"{path}: this kind of file cannot be read as a document. {cure}")
    if wanted and Path(path).suffix.lower() not in (".pdf", ".pptx"):
        raise ValueError(f"{path} has no fixed pages, as PDF and PowerPoint files have. Choose a section instead.")
    document = _read(path, wanted)
    try:
        document = document.pages(wanted[0], wanted[-1]) if wanted else document
        return document if section is None else document.section(section)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def read_document(path: str | Path, pages: Pages | None = None, section: str | None = None) -> str:
    """The text to which offsets refer."""
    return load_document(path, pages, section).text


def page_range(pages: Pages) -> range:
    written = f"{pages.start}-{pages.stop - 1}" if isinstance(pages, range) and pages.step == 1 else str(pages)
    if found := re.fullmatch(r"\s*(\d{1,6})\s*(?:([-–])\s*(\d{1,6})?\s*)?", written):
        first, last = int(found[1]), int(found[3] or (10**6 if found[2] else found[1]))
        if 1 <= first <= last:
            return range(first, last + 1)
    raise ValueError(f"Give pages as 12-30, 12- or 12, counted from 1, not as {pages!r}.")


def _read(path: str | Path, pages: range | None) -> Document:
    file, suffix = Path(path), Path(path).suffix.lower()
    with limits.naming(path):
        if (format := _FORMATS.get(suffix)) is None:
            return _plain(path)
        limits.check_size(file, limits.MAX_MARKUP_BYTES if format.is_markup else limits.MAX_FILE_BYTES)
        file.open("rb").close()  # so that a file that cannot be opened is not called damaged
        if format.is_archive:
            limits.check_archive(file)
        drafts = read_pdf(file, pages) if suffix == ".pdf" else format.read(file)
        return assembled(drafts, "slide" if suffix == ".pptx" else "page")


def _plain(path: str | Path) -> Document:
    text = read_text(path, limits.MAX_DOCUMENT_CHARACTERS + 1)
    limits.check_length(len(text))
    return Document.from_text(without_citations_and_furniture(text))
