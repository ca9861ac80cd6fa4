"""The blocks of an HTML tree."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sgcm.readers import marks
from sgcm.readers.blocks import Kind, ends_sentence
from sgcm.readers.drafts import Draft, table_rows
from sgcm.readers.formulas import formula_text
from sgcm.readers.html_pages import HEADINGS, hints, main_content, parsed
from sgcm.readers.marks import cleaned, unmarked
from sgcm.readers.text import read_text

MOSTLY_LINKS = 0.7  # of a block's letters
FIRST_YEAR = 100  # a list that starts at such a number is a sentence that starts with one, as "1914. The war began."

_BLOCK_TAGS = {
    *HEADINGS,
    *("p", "div", "section", "article", "main", "aside", "header", "footer", "blockquote", "center", "form", "body"),
    *("ul", "ol", "li", "dl", "dt", "dd", "table", "tr", "td", "th", "caption", "pre", "hr"),
    *("figure", "figcaption", "address", "details", "summary", "fieldset", "label"),
}
_AROUND = {
    **dict.fromkeys(("b", "strong", "dfn"), (marks.BOLD, marks.END_BOLD)),
    **dict.fromkeys(("code", "kbd", "samp", "tt"), (marks.CODE, marks.END_CODE)),
    "sup": (marks.RAISED, marks.END_RAISED),
    "sub": (marks.LOWERED, marks.END_LOWERED),
    "q": ("“", "”"),
    "br": (marks.LINE_BREAK, ""),
}
_NAMES_OF_KINDS: dict[Kind, str] = {
    "note": "footnote footnotes endnote endnotes rearnotes doc-footnote doc-endnotes footnotetext hatnote",
    "references": "references reflist refbegin bibliography thebibliography doc-bibliography csl-entry index",
    "caption": "caption figcaption imagecaption tablecaption thumbcaption wp-caption-text gallerytext title",
    "exercise": "exercise exercises quiz assessment",
    "front matter": "toc toctree doc-toc tocheading titlepage halftitlepage copyright-page colophon imprint dedication "
    "acknowledgments frontmatter subtitle author byline date address",
    "code": "sourcecode",
}
_KINDS = {name: kind for kind, names in _NAMES_OF_KINDS.items() for name in names.split()}
_NOTE_LINKS = {
    "footnote-ref",
    "footnote-back",
    "footnote-reference",
    "doc-noteref",
    "noteref",
    "doc-backlink",
    "citation",
}
_TARGETS = {"fig": "the figure", "tab": "the table", "eq": "the equation"}
_NEEDS_AN_OBJECT = re.compile(r"(?i)\b(?:in|see|of|to|from|by|at|with|and)\s+$")


def read_web_page(path: Path) -> Iterator[Draft]:
    return _Walk().drafts_of(main_content(parsed(read_text(path))))


def html_drafts(source: str) -> Iterator[Draft]:
    return _Walk().drafts_of(parsed(source))


@dataclass(frozen=True)
class _Context:
    kind: Kind = "paragraph"
    level: int = 0
    depth: int = 0  # of lists
    is_set_aside: bool = False  # then all within it is of its kind, headings apart


class _Walk:
    def __init__(self) -> None:
        self._drafts: list[Draft] = []
        self._pieces: list[str] = []
        self._linked_letters, self._mark = 0, ""

    def drafts_of(self, root: Any) -> Iterator[Draft]:
        self._children(root, _Context())
        self._finish(_Context())
        return iter(self._drafts)

    def _children(self, element: Any, context: _Context) -> None:
        self._add(element.text)
        for child in element:
            (self._block if child.tag in _BLOCK_TAGS else self._inline)(child, context)
            self._add(child.tail)

    def _add(self, text: str | None) -> None:
        if text:
            self._pieces.append(re.sub(r"\s+", " ", cleaned(text)))

    def _finish(self, context: _Context) -> None:
        text, linked = "".join(self._pieces), self._linked_letters
        self._pieces, self._linked_letters = [], 0
        if bare := unmarked(text).strip():
            is_links = linked > MOSTLY_LINKS * sum(map(str.isalpha, bare)) and not ends_sentence(bare)
            kind = "references" if is_links and context.kind in ("paragraph", "list item") else context.kind
            self._drafts.append(Draft(kind, text, context.level if kind == context.kind else 0, self._mark))
            self._mark = ""

    def _inline(self, element: Any, context: _Context) -> None:
        if element.tag == "math" or element.tag.endswith(":math"):
            self._pieces.append(f"{marks.CODE}{formula_text(element)}{marks.END_CODE}")
        elif self._is_pointer(element):
            if self._pieces and not (element.tail or "")[:1].isalnum():
                self._pieces[-1] = self._pieces[-1].rstrip()
        else:
            names = hints(element)
            before, after = _AROUND.get("b" if "term" in names else _styled_as(element), ("", ""))
            self._pieces.append(before)
            self._children(element, context)
            self._pieces.append(after)
            if element.tag == "a" and element.get("href"):
                self._linked_letters += sum(map(str.isalpha, element.text_content()))

    def _is_pointer(self, link: Any) -> bool:
        """A note's mark, or a reference that was never given its number, as in "shown in [fig:cell]"."""
        if link.tag != "a":
            return link.get("data-cites") is not None and not link.text_content()  # LaTeX's \cite
        target, label = link.get("href", ""), link.text_content().strip()
        is_raised = link.getparent().tag == "sup" or (link.find("sup") is not None and len(label) < 6)
        if _NOTE_LINKS.intersection(hints(link)) or ("#" in target and is_raised) or label in ("¶", "↩", "↩︎"):
            return True
        if not (target.startswith("#") and label.startswith("[") and label.endswith("]")):
            return False
        if not label[1].isdigit() and _NEEDS_AN_OBJECT.search("".join(self._pieces[-3:])[-10:]):
            self._add(next((name for key, name in _TARGETS.items() if target[1:].startswith(key)), "another part"))
        return True

    def _block(self, element: Any, outer: _Context) -> None:
        self._finish(outer)
        context = _within(element, outer)
        if element.tag == "pre":
            for line_break in element.iter("br"):
                line_break.text = "\n"
            self._drafts.append(Draft("code", cleaned(element.text_content())))
        elif element.tag in ("ul", "ol"):
            self._list(element, context)
        elif element.tag == "dl" and not element.xpath("text()[normalize-space()]"):
            self._definitions(element, context)
        elif element.tag == "table" and (rows := _rows_of_data(element)) and not context.is_set_aside:
            self._table(element, rows, context)
        else:
            self._children(element, context)
        self._finish(context)

    def _list(self, element: Any, context: _Context) -> None:
        start = element.get("start", "")
        number = int(start) if start.isdecimal() and len(start) < 10 else 1
        is_year = number >= FIRST_YEAR
        inner = context if context.is_set_aside else _Context("list item", context.depth, context.depth + 1)
        self._add(element.text)
        for child in element:
            if child.tag != "li":
                (self._block if child.tag in _BLOCK_TAGS else self._inline)(child, inner)
            else:
                self._finish(context)
                letter = chr(ord("a") + (number - 1) % 26)
                self._mark = "-" if element.tag == "ul" else f"{letter if 'a' in hints(element) else number}."
                first = len(self._drafts)
                self._block(child, inner)
                if is_year and len(self._drafts) > first:
                    self._drafts[first] = replace(self._drafts[first], text=f"{number}. {self._drafts[first].text}")
                number += 1
            self._add(child.tail)
        self._mark = ""

    def _definitions(self, element: Any, context: _Context) -> None:
        """Each reads "term: definition"."""
        term = ""
        for child in element:
            first = len(self._drafts)
            self._block(child, context)
            own = self._drafts[first:]
            if child.tag == "dt" and len(own) == 1 and child.getnext() is not None and child.getnext().tag == "dd":
                term = self._drafts.pop().text.strip().removesuffix(":")
            elif term and own and own[0].kind == context.kind:
                self._drafts[first] = replace(own[0], text=f"{marks.styled(term, bold=True)}: {own[0].text}")
                term = ""
            elif term:
                self._drafts.insert(first, Draft(context.kind, f"{term}:"))
                term = ""

    def _table(self, element: Any, rows: list[list[Any]], context: _Context) -> None:
        for caption in element.findall("caption"):
            self._block(caption, context)
        texts = [[" ".join(draft.text for draft in _Walk().drafts_of(cell)) for cell in row] for row in rows]
        has_header = len(rows[0]) > 1 and all(cell.tag == "th" or not cell.text_content().strip() for cell in rows[0])
        self._drafts += table_rows(texts, has_header)


def _styled_as(element: Any) -> str:
    """Word processors export their formatting as styles."""
    style = element.get("style", "").replace(" ", "")
    if shift := re.search(r"vertical-align:(sup|sub)", style):
        return shift[1]
    return "b" if re.search(r"font-weight:(?:bold|[6-9]00)", style) else element.tag


def _within(element: Any, outer: _Context) -> _Context:
    if element.tag in HEADINGS:
        return _Context("heading", int(element.tag[1]))
    if "abstract-title" in hints(element):
        return _Context("heading", 1)
    if outer.is_set_aside or outer.kind == "heading" or element.tag == "body":
        return outer
    kind = next((_KINDS[name] for name in [element.tag, *hints(element)] if name in _KINDS), None)
    # A long `title` or `index` is a part of the text that merely has this name.
    if kind and not ({"title", "index", "author", "date"} & set(hints(element)) and _is_prose(element)):
        return _Context(kind, is_set_aside=True)
    return outer


def _is_prose(element: Any) -> bool:
    return bool(re.search(r"[a-z]{2}\.\s+[A-Z]|[a-z]{2}\.\s*$", element.text_content()))


def _rows_of_data(table: Any) -> list[list[Any]]:
    """No rows for a table that only lays out the page."""
    rows = [row.xpath("td | th") for row in table.xpath("tr | thead/tr | tbody/tr | tfoot/tr")]
    holds_blocks = table.xpath("boolean(.//h1 | .//h2 | .//h3 | .//pre | .//td[count(p) > 2])")
    is_grid = len(rows) > 1 and max(map(len, rows)) > 1
    words = "".join(part.text_content() for part in [*table.findall("caption"), *(one for row in rows for one in row)])
    has_stray_text = len("".join(words.split())) < len("".join(table.text_content().split()))
    return rows if is_grid and not (holds_blocks or has_stray_text or table.get("role") == "presentation") else []
