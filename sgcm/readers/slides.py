"""PowerPoint: each slide's title, its text from top to bottom, and the speaker's notes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from sgcm.readers import limits
from sgcm.readers.blocks import LIST_MARK, Kind, is_label
from sgcm.readers.drafts import Draft, table_rows
from sgcm.readers.formulas import formula_text
from sgcm.readers.marks import LINE_BREAK, cleaned, from_symbol_font, styled, unmarked

_DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
_TITLES = ("TITLE", "CENTER_TITLE", "VERTICAL_TITLE")
_FURNITURE = ("FOOTER", "HEADER", "DATE", "SLIDE_NUMBER")
_LISTS = ("BODY", "OBJECT", "VERTICAL_BODY")
_FIXED_WIDTH = re.compile(r"courier|consolas|mono\b|menlo|monaco|console| code", re.IGNORECASE)


def read_slides(path: Path) -> Iterator[Draft]:
    from pptx import Presentation

    slides = Presentation(str(path)).slides
    if len(slides) > limits.MAX_PAGES:
        raise limits.Refusal(f"has more than {limits.MAX_PAGES:,} slides. {limits.SPLIT_IT}")
    for number, slide in enumerate(slides, start=1):
        if slide.element.get("show") not in ("0", "false"):
            yield from (replace(draft, page=number) for draft in _slide(slide))


def _slide(slide: Any) -> Iterator[Draft]:
    for choices in list(slide.element.iter("{*}AlternateContent")):  # the library skips shapes that hold a formula
        for shape in choices.findall("{*}Choice/{*}sp"):
            choices.addprevious(shape)
    yield from _shapes(slide.shapes)
    if slide.has_notes_slide and (notes := slide.notes_slide.notes_placeholder) is not None:
        yield from (Draft("paragraph", _text(paragraph)) for paragraph in notes.element.iter(f"{_DRAWING}p"))


def _role(shape: Any) -> str:
    return shape.placeholder_format.type.name if shape.is_placeholder else ""


def _shapes(shapes: Iterable[Any]) -> Iterator[Draft]:
    """Placeholders keep their own order, which holds a column's title above its column."""

    def place(shape: Any) -> tuple[int, int, int]:
        return (_role(shape) not in _TITLES, 0, 0) if shape.is_placeholder else (2, shape.top or 0, shape.left or 0)

    for shape in sorted(shapes, key=place):
        if hasattr(shape, "shapes"):
            yield from _shapes(shape.shapes)
        elif getattr(shape, "has_table", False):
            rows = [[" ".join(_texts(cell._tc)) for cell in row.cells] for row in shape.table.rows]
            yield from table_rows(rows, shape.table.first_row)
        elif _role(shape) in _TITLES:
            yield Draft("heading", " ".join(_texts(shape.element)), level=1)
        elif _role(shape) not in _FURNITURE:
            yield from _text_box(shape.element, _role(shape))
            yield from _diagram(shape)


def _diagram(shape: Any) -> Iterator[Draft]:
    """SmartArt keeps its words in a part of their own."""
    from pptx.oxml import parse_xml

    for name in shape.element.xpath(".//*[local-name() = 'relIds']/@r:dm"):
        yield from (Draft("list item", text) for text in _texts(parse_xml(shape.part.related_part(name).blob)))


def _text_box(element: Any, role: str) -> Iterator[Draft]:
    paragraphs, texts = list(element.iter(f"{_DRAWING}p")), _texts(element)
    fonts = [run.find(f"{_DRAWING}rPr/{_DRAWING}latin") for run in element.iter(f"{_DRAWING}r")]
    fixed = sum(font is not None and bool(_FIXED_WIDTH.search(font.get("typeface", ""))) for font in fonts)
    if 2 * fixed > len(fonts) or (not role and any(unmarked(text).startswith(">>>") for text in texts)):
        yield Draft("code", "\n".join(texts))
    elif not role and is_label(unmarked(" ".join(texts))):
        yield Draft("caption", " ".join(texts))
    else:
        for paragraph, text in zip(paragraphs, texts, strict=True):
            yield _paragraph(paragraph.find(f"{_DRAWING}pPr"), text, role)


def _paragraph(format: Any, text: str, role: str) -> Draft:
    bullets = [child.tag.removeprefix(_DRAWING) for child in format] if format is not None else []
    is_item = "buNone" not in bullets and (role in _LISTS or "buChar" in bullets or "buAutoNum" in bullets)
    level = 2 * int(format.get("lvl", 0)) if format is not None else 0
    if LIST_MARK.match(unmarked(text)):  # a typed dash makes a point under the one before
        return Draft("list item", text, level + 1)
    numbering = format.find(f"{_DRAWING}buAutoNum").get("type", "") if "buAutoNum" in bullets else ""
    kind: Kind = "list item" if is_item else "paragraph"
    return Draft(kind, text, level * is_item, ("a." if numbering.startswith("alpha") else "-") * is_item)


def _texts(element: Any) -> list[str]:
    return [_text(paragraph) for paragraph in element.iter(f"{_DRAWING}p")]


def _text(paragraph: Any) -> str:
    pieces = []
    for run in paragraph:
        format = run.find(f"{_DRAWING}rPr")
        look = {} if format is None else format.attrib
        if run.tag == f"{_DRAWING}br":
            pieces.append(LINE_BREAK)
        elif run.tag.endswith("}m"):
            pieces.append(formula_text(run))
        elif look.get("strike", "noStrike") == "noStrike" and (text := run.findtext(f"{_DRAWING}t")):
            is_symbol = format is not None and format.find(f"{_DRAWING}sym[@typeface='Symbol']") is not None
            shift = float(look.get("baseline", "0").rstrip("%"))
            text = cleaned(from_symbol_font(text) if is_symbol else text)
            pieces.append(styled(text, look.get("b") in ("1", "true"), (shift > 0) - (shift < 0)))
    return "".join(pieces)
