"""Documents to plain text. Headings keep a `#` and list items a `-`, so that a quiz can tell them from sentences."""

import html
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from unicodedata import normalize

from sgcm.readers.document import Document
from sgcm.readers.text import MAX_DOCUMENT_CHARACTERS, open_text

MAX_FILE_BYTES = 500_000_000
MAX_WORD_XML_BYTES = 100_000_000
MAX_PDF_PAGES = 3000
DOCUMENT_SUFFIXES = (".txt", ".text", ".md", ".markdown", ".pdf", ".docx")
_CURES = {
    **dict.fromkeys((".doc", ".odt", ".rtf", ".pages", ".html", ".htm", ".epub"), "Word (.docx), PDF or plain text"),
    **dict.fromkeys((".ppt", ".pptx", ".odp", ".key"), "PDF"),
    **dict.fromkeys((".xls", ".xlsx", ".ods", ".numbers"), "CSV (UTF-8)"),
    ".json": "JSONL, with one object a line",
}
_COMPOUND_OPENERS = (
    "well",
    "self",
    "half",
    "twenty",
    "thirty",
    "forty",
    "fifty",
    "sixty",
    "seventy",
    "eighty",
    "ninety",
)
UNREADABLE_SUFFIXES = tuple(_CURES)


def load_document(path: str | Path, pages: str | None = None, section: str | None = None) -> Document:
    if pages:
        raise ValueError(f"{path}: its pages are not known.")
    document = Document.from_text(_read(path))
    return document.section(section) if section else document


def read_document(path: str | Path, pages: str | None = None, section: str | None = None) -> str:
    return load_document(path, pages, section).text


def _read(path: str | Path) -> str:
    """A file with any other suffix, and standard input, is read as plain text."""
    suffix, pieces, size = Path(path).suffix.lower(), [], 0
    if suffix in _CURES:
        raise ValueError(f"{path}: this kind of file cannot be read. Save it as {_CURES[suffix]}.")
    if suffix in _READERS and Path(path).stat().st_size > MAX_FILE_BYTES:
        raise ValueError(f"{path} is larger than {MAX_FILE_BYTES // 10**6} MB. Split it into chapters.")
    try:
        for piece in _READERS.get(suffix, _plain)(path):
            pieces.append(piece)
            size += len(piece)
            _check_length(path, size)
    except Exception as error:  # a damaged file can make a parser raise almost anything
        if isinstance(error, OSError) or str(error).startswith(str(path)):
            raise
        raise ValueError(f"{path} is damaged, or not what its name says ({error}). Save it again.") from error
    text = "".join(pieces)
    return _unhyphenated(text) if suffix == ".pdf" else text


def _check_length(path: str | Path, characters: int) -> None:
    if characters > MAX_DOCUMENT_CHARACTERS:
        raise ValueError(f"{path} has more than {MAX_DOCUMENT_CHARACTERS:,} characters. Split it into chapters.")


def _plain(path: str | Path) -> Iterator[str]:
    with open_text(path) as file:
        text = file.read(MAX_DOCUMENT_CHARACTERS + 1)
    _check_length(path, len(text))
    if "\0" in text:
        raise ValueError(f"{path} is not UTF-8 text. Save it again with the encoding UTF-8.")
    yield text


def _markdown(path: str | Path) -> Iterator[str]:
    from markdown_it import MarkdownIt

    [source] = _plain(path)
    source = re.sub(r"\A---\r?\n(?:[\w-]+:.*\n|[ -] .*\n)+---\r?\n", "", source)  # front matter
    mark = ""
    for token in MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(source):
        item = f"{token.info}. " if len(token.info) > 2 else "- "  # "1914." opens no list
        mark = {"heading_open": "# ", "list_item_open": item}.get(token.type, mark)
        if token.type == "inline":
            yield f"{mark}{''.join(map(_inline_text, token.children or ()))}\n\n"
            mark = ""
        elif token.type in ("fence", "code_block"):
            yield f"```\n{token.content}```\n\n"
        elif token.type == "html_block" and not re.match(r"(?i)\s*<(?:!--|style|script)", token.content):
            yield html.unescape(re.sub(r"<[^<>]*>", " ", token.content)) + "\n"


def _inline_text(part: Any) -> str:
    is_break = part.type.endswith("break") or (part.type == "html_inline" and part.content.lower().startswith("<br"))
    return "\n" if is_break else part.content * (part.type in ("text", "code_inline"))


def _pdf(path: str | Path) -> Iterator[str]:
    import pypdf

    pictures, has_text = [], False
    reader = pypdf.PdfReader(path)
    if reader.is_encrypted and not reader.decrypt(""):
        raise ValueError(f"{path} is encrypted. Open it with its password, and save a copy without one.")
    if len(reader.pages) > MAX_PDF_PAGES:
        raise ValueError(f"{path} has more than {MAX_PDF_PAGES:,} pages. Split it into chapters.")
    for number, page in enumerate(reader.pages, start=1):
        text = re.sub("[\ufb00-\ufb06]", lambda ligature: normalize("NFKC", ligature[0]), page.extract_text())
        if re.search(r"[^\W\d]", text):
            has_text = True
        elif len(page.images):
            pictures.append(str(number))
        yield text.strip() + "\n"
    if not has_text:
        raise ValueError(f"{path} holds no text. If it is a scan, run text recognition (OCR) on it first.")
    if pictures:
        warnings.warn(f"{path} has only pictures on page {', '.join(pictures)}. Scans need OCR first.", stacklevel=3)


def _unhyphenated(text: str) -> str:
    """Join words divided at a line's end. The rest of the text tells whether the hyphen belongs to the word."""
    divided = re.compile(r"\b([^\W\d]+) ?[-\u00ad\u2010]\n(?!(?:and|or|to|und|oder)\b)([a-zäöüß]+)")
    known = set(re.findall(r"\w+", rest := divided.sub(" ", text).lower())) | set(re.findall(r"\b\w+-\w+", rest))

    def joined(found: re.Match[str]) -> str:
        first, second = found[1].lower(), found[2]
        is_compound = f"{first}-{second}" in known or first in _COMPOUND_OPENERS or {first, second} <= known
        return found[1] + "-" * (is_compound and first + second not in known) + second

    return divided.sub(joined, text)


def _word(path: str | Path) -> Iterator[str]:
    import docx

    try:
        with zipfile.ZipFile(path) as archive:
            sizes = {part.filename: part.file_size for part in archive.infolist()}
        markup = sum(size for name, size in sizes.items() if name.endswith((".xml", ".rels")))
        if markup > MAX_WORD_XML_BYTES or sum(sizes.values()) > MAX_FILE_BYTES:
            raise ValueError(f"{path} is too large when unpacked. Split it into chapters.")
        document = docx.Document(str(path))
    except zipfile.BadZipFile:
        raise ValueError(
            f"{path} is encrypted, damaged or not a Word file. Open it in Word, and save it as .docx with no password."
        ) from None
    styles = {style.style_id: style.name or "" for style in document.styles}
    # The library's own `paragraphs` and `text` leave out tables, content controls and tracked insertions.
    for element in document.element.body.xpath(".//w:p[not(ancestor::*[local-name() = 'Fallback'])]"):
        runs = (
            run
            for run in element.xpath(".//w:r[not(ancestor::w:moveFrom or w:rPr/w:vanish[not(@w:val)])]")
            if next(run.iterancestors(element.tag)) is element
        )
        style = styles.get(element.style, "")
        is_item = style.startswith("List") or element.xpath("w:pPr/w:numPr")
        mark = "# " if style.startswith(("Heading", "Title", "Subtitle", "Caption", "toc")) else "- " * bool(is_item)
        if text := "".join(run.text for run in runs).strip():
            yield f"{mark}{text}\n\n"


_READERS: dict[str, Callable[[str | Path], Iterator[str]]] = {
    ".md": _markdown,
    ".markdown": _markdown,
    ".pdf": _pdf,
    ".docx": _word,
}
