import pypdfium2
import pytest
from fpdf import FPDF
from PIL import Image

from sgcm.readers import limits, load_document, pdf, read_document
from tests.readers.samples import FAULTS, blocks, lead_in, place, prose, terms
from tests.support import write_pdf

BEFORE = [
    "The miller ground the corn for all the farms in the valley,",
    "and he kept a tenth of it as his wage. In the great flood of",
]
AFTER = [
    "March the river rose over the weir and carried the wheel",
    "away to the sea, so that the mill stood still for a year.",
]


class Pages(FPDF):
    def __init__(self, **options):
        super().__init__(unit="pt", **options)
        self.add_page()

    def put(self, top, *lines, left=72, size=11, style="", font="times"):
        self.set_font(font, style, size)
        for at, line in enumerate(lines):
            self.text(left, top + at * 1.2 * size, line)
        return left + self.get_string_width(lines[-1])

    def read(self, folder, **part):
        self.output(folder / "a.pdf")
        return load_document(folder / "a.pdf", **part)


def book(heads):
    pages = Pages()
    pages.put(640, "1 Floods", size=14, style="B")
    pages.put(664, BEFORE[0])
    pages.put(677, BEFORE[1])
    pages.put(726, "1", size=6)
    pages.put(730, "The parish records give the date.", left=76, size=8)
    for number, head in enumerate(heads, start=1):
        if number > 1:
            pages.add_page()
            pages.put(90, *(AFTER if number == 2 else [f"Mill {number} was never built again, as nobody paid for it."]))
        if head:
            pages.put(45, head, style="I")
        pages.put(790, str(number + 10), left=290)
    return pages


@pytest.mark.parametrize("heads", [["Mills of the North"] * 3, ["11 Mills", "Floods 12", "Dams 13"]])
def test_a_sentence_that_crosses_a_page_past_a_footnote_and_a_running_head_is_whole(tmp_path, heads):
    document = book(heads).read(tmp_path)
    assert blocks(document) == [
        ("heading", "1 Floods"),
        ("paragraph", " ".join(BEFORE + AFTER)),
        ("note", "The parish records give the date."),
        ("paragraph", "Mill 3 was never built again, as nobody paid for it."),
    ]
    assert [place(document, words)["page"] for words in ("flood of", "March", "parish", "Mill 3")] == [1, 2, 1, 3]
    assert place(document, "March")["section"] == "1 Floods"


def test_a_running_head_that_appears_once_is_known_by_the_sentence_that_it_cuts(tmp_path):
    pages = Pages()
    pages.put(700, *BEFORE)
    pages.add_page()
    pages.put(45, "Mills of the North")
    pages.put(90, "that spring the river rose over the weir.")
    assert prose(pages.read(tmp_path)) == [" ".join([*BEFORE, "that spring the river rose over the weir."])]


def test_a_footnote_in_the_bodys_own_type_is_known_by_its_mark(tmp_path):
    pages = Pages()
    pages.put(656, "7", left=pages.put(660, BEFORE[0]), size=7)
    pages.put(673, BEFORE[1])
    pages.put(720, "7 The parish records give the date.")
    pages.add_page()
    pages.put(90, *AFTER)
    assert prose(pages.read(tmp_path)) == [" ".join(BEFORE + AFTER)]


def test_a_paragraphs_lone_first_line_under_a_table_is_no_running_head(tmp_path):
    pages = Pages()
    pages.put(600, "Mills and weirs by the river and by the year", size=8)
    pages.put(700, "Nobody ever paid for a new")
    pages.add_page()
    pages.put(90, "wheel, so the mill stood still.")
    assert prose(pages.read(tmp_path)) == ["Nobody ever paid for a new wheel, so the mill stood still."]


def test_a_running_head_needs_no_gap(tmp_path):
    write_pdf(tmp_path / "a.pdf", "\n".join(BEFORE * 6 + AFTER))
    assert read_document(tmp_path / "a.pdf") == " ".join(BEFORE * 6 + AFTER)


def test_chosen_pages_keep_their_numbers_their_section_and_whole_sentences(tmp_path):
    pages = book(["Mills of the North"] * 4)
    part = pages.read(tmp_path, pages="2-3")
    assert prose(part) == [" ".join(BEFORE + AFTER), "Mill 3 was never built again, as nobody paid for it."]
    assert place(part, "Mill 3") == {"section": "1 Floods", "page": 3}
    with pytest.raises(ValueError, match="has only 4 pages"):
        load_document(tmp_path / "a.pdf", pages="5-6")


def test_past_the_limit_of_pages_a_part_can_still_be_read(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PAGES", 2)
    with pytest.raises(ValueError, match="more than 2 pages"):
        book([""] * 3).read(tmp_path)
    assert "Mill 3" in read_document(tmp_path / "a.pdf", pages="2-")


def test_a_sentence_goes_on_in_the_next_column_under_a_caption(tmp_path):
    pages = Pages(format=(700, 842))
    pages.put(700, *BEFORE, left=40)
    pages.put(200, "Figure 1: The weir at night.", left=360)
    pages.put(240, *AFTER, left=360)
    assert blocks(pages.read(tmp_path)) == [
        ("paragraph", " ".join(BEFORE + AFTER)),
        ("caption", "Figure 1: The weir at night."),
    ]


def test_type_and_place_give_lists_tables_code_terms_and_struck_text(tmp_path):
    pages = Pages()
    pages.put(150, "A", left=72)
    pages.put(150, "holds back the river. Never do these things:", left=pages.put(150, "weir", left=83, style="B") + 3)
    pages.put(170, "- Swim below it.", "- Fish from it.")
    for top, cells in ((220, ("Town", "Mills")), (234, ("Ely", "4"))):
        for left, cell in zip((72, 200), cells, strict=True):
            pages.put(top, cell, left=left, style="B" * (top == 220))
    pages.put(270, "x = flow(weir)", font="courier")
    start = pages.put(300, "It has ")
    pages.line(start, 297, end := pages.put(300, "3", left=start), 297)
    pages.put(300, "5 gates.", left=end)
    with pages.rotation(45, 200, 500):
        pages.put(500, "DRAFT", size=60)
    document = pages.read(tmp_path)
    assert [kind for kind, _ in blocks(document)][:-1] == ["paragraph", *["list item"] * 2, *["table row"] * 2, "code"]
    assert blocks(document)[-1] == ("paragraph", "It has 5 gates.")
    assert lead_in(document, "Fish").endswith("these things:")
    assert lead_in(document, "Ely: 4") == "Town: Mills"
    assert terms(document) == ["weir"]


def test_divided_words_are_joined_unless_the_hyphen_is_their_own(tmp_path):
    write_pdf(
        tmp_path / "a.pdf", "A self-taught mil-\nler met a self-\ntaught Anglo-\nSaxon of the pre-\nand post-war age."
    )
    assert read_document(tmp_path / "a.pdf") == (
        "A self-taught miller met a self-taught Anglo-Saxon of the pre- and post-war age."
    )


def test_a_text_that_divides_no_words_keeps_all_its_hyphens(tmp_path, monkeypatch):
    monkeypatch.setattr(pdf, "TELLING_VOCABULARY", 3)
    lines = "The mill had a two-\ntier loft, a fee-\npaying ferry, an oak-\nlined race and a full-\nblooded horse."
    write_pdf(tmp_path / "a.pdf", lines)
    assert read_document(tmp_path / "a.pdf") == lines.replace("\n", "")


def test_a_few_unreadable_letters_cost_only_their_sentences(tmp_path):
    pages = Pages()
    for top in range(150, 600, 50):
        pages.put(top, *AFTER)
    pages.output(tmp_path / "a.pdf")
    both = pypdfium2.PdfDocument(tmp_path / "a.pdf")
    both.import_pages(pypdfium2.PdfDocument(FAULTS / "ligature_null.pdf"))
    both.save(tmp_path / "b.pdf")
    with pytest.warns(UserWarning, match="“o\ufffdce” on page 2"):
        assert set(prose(load_document(tmp_path / "b.pdf"))) == {" ".join(AFTER)}


def with_pictures(path, texts, password=None):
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
        read_document(with_pictures(tmp_path / "a.pdf", [""]))
    with pytest.warns(UserWarning, match="only pictures on page 2"):
        assert "Ben" in read_document(with_pictures(tmp_path / "b.pdf", ["Ben ran.", ""]))


def test_only_a_pdf_that_needs_a_password_is_refused(tmp_path):
    assert "Ben" in read_document(with_pictures(tmp_path / "a.pdf", ["Ben ran."], password=""))
    with pytest.raises(ValueError, match="encrypted"):
        read_document(with_pictures(tmp_path / "b.pdf", ["Ben ran."], password="secret"))
