"""A worksheet and its key as Word files, in named styles, so that a teacher can change their look at one stroke."""

import io
from collections.abc import Callable, Iterable, Iterator
from itertools import zip_longest
from typing import Any

import docx
from docx.enum.section import WD_SECTION
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor

from sgcm.processing.results import Result
from sgcm.processing.sentences import squeeze
from sgcm.quiz.layout import Question
from sgcm_cli.exports import PAPER_MILLIMETRES, Setup
from sgcm_cli.exports.evidence import DOUBT, cited, storable
from sgcm_cli.exports.sheets import KEY, MATCH, keyed_answer, lines_to_write_on, printed_sheets, printed_text

MARGIN, INDENT, LETTER, MATCH_GAP = 20, 9, 7, 11  # millimetres
GREY = RGBColor(90, 90, 90)
MAX_PROPERTY = 255  # characters


def worksheet(results: Iterable[Result], setup: Setup) -> Iterator[bytes]:
    yield _Pages(setup).filled(results, "", _Pages.ask)


def answer_key(results: Iterable[Result], setup: Setup) -> Iterator[bytes]:
    yield _Pages(setup).filled(results, KEY, _Pages.answer)


class _Pages:
    def __init__(self, setup: Setup) -> None:
        self.setup, self.file = setup, docx.Document()
        properties = self.file.core_properties
        properties.title, properties.author, properties.comments = storable(setup.title)[:MAX_PROPERTY], "", ""
        section, (width, height) = self.file.sections[0], PAPER_MILLIMETRES[setup.paper]
        section.page_width, section.page_height = Mm(width), Mm(height)
        section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Mm(MARGIN)
        self.width = width - 2 * MARGIN
        self.styles: dict[str, Any] = {}
        self._define_styles()

    def _define_styles(self) -> None:
        normal = self.file.styles["Normal"]
        normal.font.name, normal.font.size = "Calibri", Pt(11.5)
        normal.paragraph_format.space_after, normal.paragraph_format.line_spacing = Pt(0), 1.0

        def style(name: str, before: float, left: float = 0, hanging: float = 0, **font: Any) -> Any:
            own = self.styles[name] = self.file.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
            own.base_style, shape = normal, own.paragraph_format
            shape.space_before, shape.left_indent, shape.first_line_indent = Pt(before), Mm(left), Mm(-hanging)
            shape.keep_together = True
            for attribute, value in font.items():
                setattr(own.font, attribute, value)
            return shape

        def rule_to(shape: Any, *places: float) -> None:
            for place in places:
                shape.tab_stops.add_tab_stop(Mm(place), WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.LINES)

        style("Quiz Title", 0, size=Pt(18), bold=True)
        style("Version", 2)
        rule_to(style("Name Line", 18), 0.68 * self.width, self.width)
        style("Question", 16, INDENT, INDENT)
        style("Sentence", 16, INDENT, INDENT).line_spacing = 1.4
        style("Option", 4, INDENT + LETTER, LETTER)
        rule_to(style("Answer Line", 13, INDENT), self.width)
        style("Instruction", 18, italic=True)
        style("Match", 8, INDENT + MATCH_GAP, INDENT + MATCH_GAP).tab_stops.add_tab_stop(Mm(INDENT))
        style("Answer", 11, INDENT, INDENT, bold=True)
        style("Check", 3, INDENT, bold=True)
        style("Asked", 2, INDENT, size=Pt(10))
        style("Evidence", 2, INDENT, size=Pt(10), italic=True)
        self.styles["Check"].font.color.rgb, self.styles["Evidence"].font.color.rgb = RGBColor(170, 30, 20), GREY

    def filled(self, results: Iterable[Result], label: str, write: Callable[["_Pages", list[Question]], None]) -> bytes:
        for at, sheet in enumerate(printed_sheets(results, self.setup)):
            labels = list(filter(None, (label, sheet.version)))
            self._number_pages(self.file.add_section(WD_SECTION.NEW_PAGE) if at else self.file.sections[0], labels)
            self._together([("Quiz Title", sheet.title), *[("Version", " · ".join(labels))] * bool(labels)])
            if not label:
                self.file.add_paragraph("Name: \t  Date: \t", self.styles["Name Line"])
            for group in sheet.groups:
                write(self, group)
        content = io.BytesIO()
        self.file.save(content)
        return content.getvalue()

    def ask(self, group: list[Question]) -> None:
        first = group[0]
        if first.kind == "matching":
            return self._match(group)
        asked = ("Sentence" if first.kind == "blank" else "Question", f"{first.number}.", printed_text(first))
        options = (("Option", f"{letter})", text) for letter, text in first.lettered)
        return self._together([asked, *options, *[("Answer Line", "", "")] * lines_to_write_on(first)])

    def answer(self, group: list[Question]) -> None:
        for one in group:
            doubt = [("Check", f"Check: {DOUBT}")] * one.is_doubtful
            evidence = [("Evidence", cited(one.item))] * bool(one.item["evidence"])
            self._together([("Answer", f"{one.number}.", keyed_answer(one)), *doubt, ("Asked", one.text), *evidence])

    def _match(self, group: list[Question]) -> None:
        self._write(self.file.add_paragraph(), "Instruction", MATCH)
        table = self.file.add_table(1, 2)
        table.autofit = False
        row = table.rows[0]
        row._tr.get_or_add_trPr().append(OxmlElement("w:cantSplit"))
        sides: tuple[list[tuple[str, ...]], ...] = (
            [("Match", f"{one.number}.", "____", one.text) for one in group],
            [("Option", f"{letter})", text) for letter, text in group[0].lettered],
        )
        for column, cell, share, lines in zip(table.columns, row.cells, (0.62, 0.38), sides, strict=True):
            column.width = cell.width = Mm(share * self.width)
            for line, paragraph in zip_longest(lines, cell.paragraphs):
                written = self._write(paragraph or cell.add_paragraph(), *line).paragraph_format
                written.space_before, written.keep_with_next = Pt(8), False

    def _together(self, lines: list[tuple[str, ...]]) -> None:
        """Paragraphs that no page break parts, each a style and the texts between its tabs."""
        paragraphs = [self._write(self.file.add_paragraph(), *line) for line in lines]
        paragraphs[-1].paragraph_format.keep_with_next = False

    def _write(self, paragraph: Any, style: str, *texts: str) -> Any:
        paragraph._p.style = self.styles[style].style_id  # by name, every paragraph would search all styles
        paragraph.add_run("\t".join(storable(squeeze(text)) for text in texts))
        paragraph.paragraph_format.keep_with_next = True
        return paragraph

    @staticmethod
    def _number_pages(section: Any, labels: list[str]) -> None:
        section.footer.is_linked_to_previous = False
        if section._sectPr.find(qn("w:pgNumType")) is None:  # a later section is a copy, and has it
            section._sectPr.find(qn("w:pgMar")).addnext(OxmlElement("w:pgNumType", {qn("w:start"): "1"}))
        paragraph = section.footer.paragraphs[0]
        paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
        paragraph.style.font.size, paragraph.style.font.color.rgb = Pt(9), GREY
        paragraph.add_run(" · ".join([*labels, "Page "]))
        number = OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"})
        number.append(paragraph.add_run("1")._r)
        paragraph._p.append(number)
