"""Documents to plain text. Headings keep a `#` and list items a `-`, so that a quiz can tell them from sentences."""

import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from unicodedata import normalize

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
UNREADABLE_SUFFIXES = tuple(_CURES)


def read_document(path: str | Path) -> str:
    """A file with any other suffix, and standard input, is read as plain text."""
    suffix, pieces, size = Path(path).suffix.lower(), [], 0
    if suffix in _CURES:
        raise ValueError(f"{path}: this kind of file cannot be read. Save it as {_CURES[suffix]}.")
    if suffix in _READERS and Path(path).stat().st_size > MAX_FILE_BYTES:
        raise ValueError(f"{path} is larger than {MAX_FILE_BYTES // 10**6} MB. Split it into chapters.")
    for piece in _READERS.get(suffix, _plain)(path):
        pieces.append(piece)
        size += len(piece)
        _check_length(path, size)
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
    mark = ""
    for token in MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(source):
        mark = {"heading_open": "# ", "list_item_open": "- "}.get(token.type, mark)
        if token.type == "inline":
            parts = (
                "\n" if part.type.endswith("break") else part.content * (part.type in ("text", "code_inline"))
                for part in token.children or ()
            )
            yield f"{mark}{''.join(parts)}\n\n"
            mark = ""
        elif token.type in ("fence", "code_block"):
            yield f"```\n{token.content}```\n\n"
        elif token.type == "html_block":
            yield re.sub(r"<!--.*?(?:-->|\Z)|<[^<>]*>", "", token.content, flags=re.DOTALL) + "\n"


def _pdf(path: str | Path) -> Iterator[str]:
    import pypdf

    pictures, has_text = [], False
    try:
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
    except (pypdf.errors.PyPdfError, AttributeError, KeyError) as error:
        raise ValueError(f"{path} is not a readable PDF ({error}). Save or download it again.") from None
    if not has_text:
        raise ValueError(f"{path} holds no text. If it is a scan, run text recognition (OCR) on it first.")
    if pictures:
        warnings.warn(f"{path} has only pictures on page {', '.join(pictures)}. Scans need OCR first.", stacklevel=3)


def _unhyphenated(text: str) -> str:
    """Join words divided at a line's end. One that has its hyphen elsewhere too keeps it."""
    compounds = set(re.findall(r"\b\w+-\w+", text))

    def joined(found: re.Match[str]) -> str:
        return found[1] + "-" * (f"{found[1]}-{found[2]}" in compounds) + found[2]

    return re.sub(r"\b([^\W\d]+) ?[-\u00ad\u2010]\n([a-zäöüß]+)", joined, text)


def _word(path: str | Path) -> Iterator[str]:
    import docx

    try:
        with zipfile.ZipFile(path) as archive:
            sizes = {part.filename: part.file_size for part in archive.infolist()}
        markup = sum(size for name, size in sizes.items() if name.endswith((".xml", ".rels")))
        if markup > MAX_WORD_XML_BYTES or sum(sizes.values()) > MAX_FILE_BYTES:
            raise ValueError(f"{path} is too large when unpacked. Split it into chapters.")
        document = docx.Document(str(path))
    except (zipfile.BadZipFile, KeyError, SyntaxError):
        raise ValueError(
            f"{path} is encrypted, damaged or not a Word file. Open it in Word, and save it as .docx with no password."
        ) from None
    styles = {style.style_id: style.name or "" for style in document.styles}
    # The library's own `paragraphs` and `text` leave out tables, content controls and tracked insertions.
    for element in document.element.body.xpath(".//w:p[not(ancestor::*[local-name() = 'Fallback'])]"):
        runs = (
            run
            for run in element.xpath(".//w:r[not(ancestor::w:moveFrom)]")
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
