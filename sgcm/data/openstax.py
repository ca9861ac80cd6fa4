"""Sections of OpenStax textbooks, at the last commits that are under CC BY 3.0.

Our quiz data points into the text that this module returns, so a change to that text breaks the pointers.
"""

import html
import re
from collections.abc import Iterator
from pathlib import Path

from sgcm.readers import read_text
from sgcm.readers.document import Kind

COMMITS = {"anatomy": "eadaa6b", "biology": "cf3dc8c", "sociology": "8f29e07", "us-history": "635ed59"}

_END_MATTER = re.compile(
    r"^#+ (Glossary|Review Questions|(Section )?Summary|Chapter Review|References|Section Quiz|Footnotes)\s*$", re.M
)
_NOT_TEXT = re.compile(
    r"\A---.*?^---|<table.*?</table>|<math.*?</math>|<sup[^>]*footnote.*?</sup>|<!--.*?-->|^\|.*?$|^\[\d+\]: .*?$"
    r'|^[^\n]*(?:!\[|\]\(\.\./resources).*?$|<div data-type="(?:problem|solution)".*?</div>|\{:[^{}]*\}',
    re.M | re.S,
)
_TITLE = re.compile(r'<div data-type="title"[^>]*>\s*(.*?)\s*</div>', re.S)
_LIST_MARK = re.compile(r"\s*(?:\*|\d+\.)\s+")


def archive_url(book: str) -> str:
    return f"https://github.com/philschatz/{book}-book/archive/{COMMITS[book]}.tar.gz"


def read_section(path: Path) -> Iterator[tuple[Kind, str]]:
    """The headings, paragraphs and list items before the end matter, with `**` around terms."""
    source = read_text(path)
    if title := re.search(r'^title: "(.*)"', source, re.M):
        yield "heading", _plain(title[1])
    body = _TITLE.sub(r"\n# \1\n", _NOT_TEXT.sub("", _END_MATTER.split(source)[0]))
    for line in body.splitlines():
        mark = _LIST_MARK.match(line)
        if len(text := _plain(line[mark.end() :] if mark else line.lstrip("#> "))) > 1:
            yield "heading" if line.startswith("#") else "list item" if mark else "paragraph", text


def _plain(line: str) -> str:
    line = line.replace(r"[\[link\]]", "[Figure 1]")
    line = re.sub(r"\[([^\[\]]*)\](?:\([^()]*\)|\[\d+\])", r"\1", line)
    line = re.sub(r"<[^<>]+>|(?<!\*)\*(?!\*)|\\(?=\W)", "", line.replace("***", "**"))
    return " ".join(html.unescape(line if line.count("**") % 2 == 0 else line.replace("**", "")).split())
