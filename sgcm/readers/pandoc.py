"""Word, OpenDocument, RTF, EPUB, Markdown, reStructuredText, LaTeX and notebooks, by way of pandoc's HTML."""

import io
import json
import re
import warnings
import zipfile
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from typing import Any

from sgcm.readers import limits
from sgcm.readers.drafts import Draft
from sgcm.readers.html_blocks import html_drafts
from sgcm.readers.limits import Refusal
from sgcm.readers.marks import from_symbol_font
from sgcm.readers.text import read_text

_OUT_OF_MEMORY = 251  # the exit status of a Haskell program
_MARKDOWN = "gfm-emoji-yaml_metadata_block-autolink_bare_uris+definition_lists+fancy_lists+fenced_divs"
_WORD = {"w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main"}
_FONT_PROTECTION = ("http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC")
_RTF_SYMBOL_FONT = re.compile(rb"\\f(\d+)(?:(?!\\f\d)[^;]){0,99}\\fcharset2(?!\d)[^;]{0,99}Symbol;")
_RTF_RUN = re.compile(rb"(\\f(\d++)(?:\s*\\(?!f\d|plain|u-?\d)[a-z]++-?\d*+){0,30}+ ?+)([ -:<-\[\]-z]++)(?!;)")

_METADATA = re.compile(r"\A---[ \t]*\n(?=[\w-]+:)((?:[\w\"'-].*\n|[ \t#].*\n|\n){1,500}?)(?:---|\.\.\.)[ \t]*\n")
_ATTRIBUTES = re.compile(
    r"\{: ?(?:[.#][A-Za-z_][\w-]|[\w-]{1,50}=|toc)[^{}\n]{0,500}\}|(?<= )\{#[\w-]+\}$|^\^$|^> ?\[![A-Z]+\]$"
    r"|(?<=[-*+] )\[[ xX]\] ",
    re.MULTILINE,
)
_BARE_TAG = re.compile(r"(?<!\]\()(?<!\\)<(?=([A-Za-z][\w-]*)(?:\s[^<>=/$]{0,200})?>)")
_NEEDS_NO_END = {"br", "hr", "wbr", "p", "li", "dt", "dd", "tr", "td", "th", "thead", "tbody", "col"}
_SKIPPED_COMMAND = re.compile(r"Skipped '\\(\w+)\{")
_COMMAND_IN_SENTENCE = re.compile(r"[\w,;:.][ ~]\\(?!label|index|[hv]space|color)(\w+)\{")
_SPHINX_LINK = re.compile(r":[a-z]{1,20}:`([^`<]{1,200}) <[^`<>]{1,200}>`")
_LINE_OF_TAGS = re.compile(
    r"^(?:<[^<>\n]+>[ \t]*)+\n(?=\S)", re.MULTILINE
)  # CommonMark takes the next lines as HTML too
_EQUATION = re.compile(r"(?<!\$\n)^\\begin\{((?:equation|align|gather)\*?)\}.{1,2000}?\\end\{\1\}", re.M | re.S)
# Markdown would read these as emphasis or as a formula: 2*3*4, __init__, and $5-$10.
_AS_WRITTEN = re.compile(
    r"(?P<formula>\$\$[^$]{1,2000}\$\$|\$(?:[\d.,]+|(?=[^$\n]{0,200}[\\^_=])[^\s$][^$\n]{0,200}(?<=\S))\$(?!\w))"
    r"|(?<![\w*])\*{1,2}\w+\*{1,2}(?P<emphasis>)"
    r"|(?<=[^\W_])\*{1,2}(?=[^\W_]|\()|(?<=\))\*(?=[\d(])|(?<!\w)__[a-z]+(?:_[a-z]+)*__(?!\w)|(?<!\\)\$(?=\d)"
)
_DISGUISE, _LESS_THAN = str.maketrans("*_$", "\ufde0\ufde1\ufde2"), "\ufde3"
_UNDISGUISE = str.maketrans({"\ufde0": "*", "\ufde1": "_", "\ufde2": "$", _LESS_THAN: "&lt;"})


def read_markdown(path: Path) -> Iterator[Draft]:
    source = read_text(path).replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")
    limits.check_length(len(source))
    if metadata := _METADATA.match(source):
        source = source[metadata.end() :]
        if title := re.search(r"^title: *(\S.*)", metadata[1], re.MULTILINE):
            source = "# " + title[1].strip().strip("\"'") + f"\n\n{source}"
    return _markdown(source)


def read_notebook(path: Path) -> Iterator[Draft]:
    """Outputs are left out."""
    cells = []
    for cell in json.loads(read_text(path))["cells"]:
        source = "".join(cell["source"])
        cells.append(source if cell["cell_type"] == "markdown" else f"~~~~~~~~~~\n{source}\n~~~~~~~~~~")
    limits.check_length(sum(map(len, cells)))
    return _markdown("\n\n".join(cells))


def _markdown(source: str) -> Iterator[Draft]:
    # What is never closed is no tag, as in List<String>. A lone <title> would swallow the rest of the text.
    tags = {*_NEEDS_NO_END, *re.findall(r"</([\w-]+)", source.lower())}
    source = _BARE_TAG.sub(lambda found: "<" if found[1].lower() in tags else _LESS_THAN, source)
    source = _EQUATION.sub(r"$$\g<0>$$", _LINE_OF_TAGS.sub(r"\g<0>\n", _ATTRIBUTES.sub("", source)))
    source = _AS_WRITTEN.sub(lambda found: found[0] if found.lastgroup else found[0].translate(_DISGUISE), source)
    return html_drafts(_converted(source.encode(), _MARKDOWN).translate(_UNDISGUISE))


def read_source(path: Path, language: str) -> Iterator[Draft]:
    source = read_text(path)
    limits.check_length(len(source))
    source = _SPHINX_LINK.sub(r"\1", source) if language == "rst" else source
    return html_drafts(_converted(source.encode(), language, path))


def read_rtf(path: Path) -> Iterator[Draft]:
    if not (source := path.read_bytes()).lstrip().startswith(rb"{\rtf"):
        raise ValueError("it does not begin as RTF does")
    symbol_fonts = set(_RTF_SYMBOL_FONT.findall(source))
    source = _RTF_RUN.sub(lambda run: run[1] + _rtf_symbols(run[3]) if run[2] in symbol_fonts else run[0], source)
    source = re.sub(rb"(\\u-?\d+)\?", rb"\1\\'3f", source)  # pandoc loses the character after WordPad's \u8722?
    # The star lets a reader skip a group, and pandoc does.
    return html_drafts(_converted(source.replace(rb"{\*\footnote", rb"{\footnote"), "rtf"))


def _rtf_symbols(text: bytes) -> bytes:
    shown = from_symbol_font("".join(chr(0xF000 + byte) for byte in text))
    return "".join(letter if letter.isascii() else f"\\u{ord(letter)}\\'3f" for letter in shown).encode()


def read_open_document(path: Path) -> Iterator[Draft]:
    with zipfile.ZipFile(path) as archive:
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise Refusal("is encrypted. Open it with its password, and save a copy without one.")
    return html_drafts(_converted(path.read_bytes(), "odt"))


def read_epub(path: Path) -> Iterator[Draft]:
    with zipfile.ZipFile(path) as archive:
        locks = archive.read("META-INF/encryption.xml") if "META-INF/encryption.xml" in archive.namelist() else b""
    if set(re.findall(r'EncryptionMethod[^>]*Algorithm="([^"]*)"', locks.decode())) - set(_FONT_PROTECTION):
        raise Refusal("is copy-protected (DRM), so its text cannot be read.")
    return html_drafts(_converted(path.read_bytes(), "epub"))


def read_word(path: Path) -> Iterator[Draft]:
    copy = io.BytesIO()
    with zipfile.ZipFile(path) as archive, zipfile.ZipFile(copy, "w") as mended:
        styles = archive.read("word/styles.xml") if "word/styles.xml" in archive.namelist() else b"<none/>"
        for name in archive.namelist():
            content = archive.read(name) if name.endswith((".xml", ".rels")) else b""
            is_body = re.fullmatch(r"word/document\d*\.xml", name)
            mended.writestr(name, _as_shown(content, styles) if is_body else content)
    return html_drafts(_converted(copy.getvalue(), "docx+styles"))


def _as_shown(markup: bytes, styles: bytes) -> bytes:
    """pandoc keeps hidden and doubly struck text, and loses the paragraph to which a text box is anchored."""
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False)
    root = etree.fromstring(markup, parser)
    _apply_styles(root, etree.fromstring(styles, parser))
    is_on = "not(@w:val = '0' or @w:val = 'false')"
    unseen = f"//w:r[w:rPr/w:vanish[{is_on}] or w:rPr/w:dstrike[{is_on}]]"
    second_copies = "//*[local-name() = 'Fallback'][preceding-sibling::*//w:txbxContent]"
    for query in (unseen, second_copies):
        for element in root.xpath(query, namespaces=_WORD):
            element.getparent().remove(element)
    for box in reversed(root.xpath("//w:p//w:txbxContent", namespaces=_WORD)):
        [anchor] = box.xpath("ancestor::w:p[1]", namespaces=_WORD)
        for block in reversed(box):
            anchor.addnext(block)
        box.getparent().remove(box)
    return etree.tostring(root)


def _apply_styles(root: Any, styles: Any) -> None:
    """pandoc only names a style, even one that raises, strikes or hides its text."""
    w = f"{{{_WORD['w']}}}"
    looks: dict[str, list[Any]] = {}
    for look in styles.iter(f"{w}vertAlign", f"{w}strike", f"{w}dstrike", f"{w}vanish"):
        if name := look.getparent().getparent().get(f"{w}styleId"):
            looks.setdefault(name, []).append(look)
    for paragraph in root.iter(f"{w}p") if looks else ():
        around = paragraph.xpath("w:pPr/w:pStyle/@w:val", namespaces=_WORD)
        for run in paragraph.xpath("w:r[w:t] | */w:r[w:t]", namespaces=_WORD):
            names = [*run.xpath("w:rPr/w:rStyle/@w:val", namespaces=_WORD), *around]
            for look in (look for name in names for look in looks.get(name, ())):
                if run[0].tag != f"{w}rPr":
                    run.insert(0, run.makeelement(f"{w}rPr"))
                if run[0].find(look.tag) is None:
                    run[0].append(deepcopy(look))


def _converted(source: bytes, format: str, path: Path | None = None) -> str:
    """In its sandbox, pandoc opens no file and no address that a document names."""
    import pypandoc

    memory = ["+RTS", f"-M{limits.MAX_MEMORY_BYTES}", "-RTS"]
    output = ["--to=html5", "--standalone", "--mathml", "--wrap=none", "--syntax-highlighting=none"]
    output += ["--verbose"] * (format == "latex")  # which names the commands that it skips
    done = limits.run([pypandoc.get_pandoc_path(), *memory, "--sandbox", f"--from={format}", *output], source)
    messages = done.stderr.decode(errors="replace")
    if done.returncode == _OUT_OF_MEMORY:
        raise limits.out_of_memory()
    if needed := done.returncode and re.search(r"File (.+) not found in resource path", messages):
        raise Refusal(f"needs {needed[1]}, which is not opened. Put its content in the file itself.")
    if done.returncode:
        raise ValueError(" ".join(re.sub(r"(?m)^\[(?:INFO|WARNING)\].*(?:\n .*)*", "", messages).split())[:200])
    included = re.findall(r"Could not load include file (.+?) at ", messages)
    if names := ", ".join(name for name in dict.fromkeys(included) if not name.endswith((".sty", ".cls"))):
        warnings.warn(f"{path} includes other files, which are not opened: {names}.", stacklevel=2)
    if skipped := set(_SKIPPED_COMMAND.findall(messages)):
        lost = skipped.intersection(_COMMAND_IN_SENTENCE.findall(source.decode()))
        if names := ", ".join(f"\\{name}" for name in sorted(lost)):
            cure = "Define them in the file, or use its PDF."
            warnings.warn(f"{path} has unknown commands, whose words are left out: {names}. {cure}", stacklevel=2)
    if len(done.stdout) > limits.MAX_MARKUP_BYTES:
        raise Refusal(f"is too large when unpacked. {limits.SPLIT_IT}")
    return done.stdout.decode()
