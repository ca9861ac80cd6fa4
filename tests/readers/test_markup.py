"""Web pages, Markdown and Word."""

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st

from sgcm.readers import load_document
from sgcm.readers.drafts import assembled
from sgcm.readers.html_blocks import html_drafts
from tests.readers.samples import assert_in_order, blocks, lead_in, prose, terms, written


def from_html(source):
    return assembled(html_drafts(source))


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("3 × 10<sup>8</sup> m s<sup>−1</sup>", "3 × 10⁸ m s⁻¹"),
        ("5 km<sup>2</sup>, 4 metres<sup>3</sup>, 9m<sup>2</sup>", "5 km², 4 metres³, 9m²"),
        ("Ca<sup>2+</sup>, CO<sub>2</sub> and <sup>14</sup>C", "Ca²⁺, CO₂ and ¹⁴C"),
        ("(a+b)<sup>2</sup>, 2<sup>n</sup>, e<sup>x+1</sup>", "(a+b)², 2^n, e^(x+1)"),
        ("the 19<sup>th</sup> at 20<sup>o</sup>C", "the 19th at 20°C"),
        ("Mills<sup>1</sup> grind.<sup>2,3</sup> Since 1932<sup>4</sup>.", "Mills grind. Since 1932."),
        ("So.<sup>1</sup> AB<sup>2</sup> + BC<sup>2</sup> = P(1 + rate)<sup>n</sup>", "So. AB² + BC² = P(1 + rate)^n"),
        ("CO<sup>2</sup>, 5 units<sup>3</sup>, 1500<sup>2</sup>", "CO², 5 units³, 1500²"),
        ("So.<sup>1</sup> Mills<sup>2</sup> and dams <sup>3</sup> hold.", "So. Mills and dams hold."),
        ("1s<sup>2</sup>2s<sup>2</sup>2p<sup>6</sup>, 2<sup>2<sup>3</sup></sup>", "1s²2s²2p⁶, 2^2³"),
        ("<sup>1</sup>/<sub>2</sub> or 2<sup>1</sup>/<sub>4</sub> cups", "1/2 or 2 1/4 cups"),
        ("10 <sup>8</sup> m at 20 <sup>o</sup>C and 90<sup>o</sup>", "10 ⁸ m at 20 °C and 90°"),
        ("It is 85<sup>7</sup> in all.", "It is 85⁷ in all."),
        ("So.<sup>1</sup> Take 12<sup>2</sup>, and 85<sup>7</sup> = x.", "So. Take 12², and 85⁷ = x."),
        ('It is 10<sup><a href="#n6">6</a></sup> m.', "It is 10 m."),
        ("It is so.[12] Mills grind [3]. Dams hold[citation needed].", "It is so. Mills grind. Dams hold."),
        ("Take a[1], the interval [1, 5], and <code>f.[2]</code>.", "Take a[1], the interval [1, 5], and f.[2]."),
        ("A.[1] B.[2] C.[3] Mills[4] use x[5].", "A. B. C. Mills use x[5]."),
        ("Mills grind (Lind et al., 2019; Lo, 2020). See it (Paris, 1889).", "Mills grind. See it (Paris, 1889)."),
        ('Cells (<a href="#f">[f]</a>) are in <a href="#fig2">[link]</a>.', "Cells are in the figure."),
        ('Pay <span style="text-decoration: line-through">3</span>5<i hidden>0</i>.', "Pay 5."),
        ("2<math><mfrac><mn>1</mn><mn>5</mn></mfrac></math> cups", "2 1/5 cups"),
    ],
)
def test_facts_keep_their_value_and_pointers_go(source, text):
    assert from_html(source).text == text


def test_a_web_page_loses_what_stands_around_its_text(tmp_path):
    page = """<title>Site</title><header><p>The best site of all.</p></header><nav>Go home now.</nav>
    <div class="cookie-banner">We use cookies.</div><div class="page has-menu"><h1>Mills</h1>
    <section id="navigation"><p>Barges carried the flour down the river, to the towns by the sea.</p></section>
    <p>Millers kept a tenth of all the flour that they ground for the farms.</p><script>let a = "No."</script>
    <figure><img alt="A mill."><figcaption>A mill stood here.</figcaption></figure>
    <ul><li><a href="b.html">Read more about dams</a></li></ul></div><footer>Write to us today.</footer>"""
    document = written(tmp_path / "a.html", page)
    assert [text.split()[0] for text in prose(document)] == ["Barges", "Millers"]
    assert [kind for kind, _ in blocks(document)] == ["heading", "paragraph", "paragraph", "caption", "references"]


def test_text_outside_paragraphs_and_in_folded_parts_is_read(tmp_path):
    page = """<div>Bees make honey from the nectar of flowers.</div><ul class="summary"><li>Hives hum</ul>
    <h2><button>Who lays?</button></h2><div role="region" hidden>The queen lays.</div>
    <div><article><p>News.</p></article></div><footer><p>Write.</p></footer>"""
    assert [text.split()[0] for _, text in blocks(written(tmp_path / "a.html", page))] == [
        *("Bees", "Hives", "Who", "The", "News.")
    ]


def test_a_row_follows_its_header_and_a_definition_its_term():
    table = "<table><tr><th>Town<th>Mills<th>River<tr><td>Ely<td>4<td>Ouse</table>"
    document = from_html(f"{table}<dl><dt>weir<dd>a low dam</dl><table><tr><td><p>This only lays out.</table>")
    assert lead_in(document, "Ely: 4; Ouse") == "Town: Mills; River"
    assert prose(document) == ["weir: a low dam", "This only lays out."]
    assert terms(document) == ["weir"]


def test_only_a_row_that_holds_a_sentence_is_asked_about():
    document = from_html("<table><tr><td>Ely<td>4 mills<tr><td>Weir<td>It holds the river back.</table>")
    assert [document.text[block.start : block.end] for block in document.prose] == ["Weir: It holds the river back."]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("The *old* [mill](m.html) &amp; `dam`\r\nstood.", ["The old mill & dam stood."]),
        ("It costs $5-$10, or US$4/CA$5.", None),
        ("It is 2**8 or 3**2, and (1+2)*(3*4).", None),
        ("The *i*th is **big**, and __very big__.", ["The ith is big, and very big."]),
        (r"It is $3 \times 10^8$, $\frac{a+b}{2}$ or $\sqrt{x_1}$.", ["It is 3 × 10⁸, (a+b)/2 or √x₁."]),
        ("Do:\n-\u00a0Grind it.\n-\u00a0Bake it.", ["Do:", "Grind it.", "Bake it."]),
        (r"It is $\binom{n}{k}$, $\bar{x}$ or $x_i^n y$.", ["It is (n choose k), x\u0304 or x_i^n y."]),
        ("1914. The war began.", None),
        ("A List<String> stops if x<y and y>z, and <title> or <s> prints {:.2f} or {:d}.", None),
        ("- [x] Use `<name>`,<br>not <s>this</s> that.", ["Use <name>, not that."]),
        ('---\ntitle: "A: b"\ntags: [a\n---\nA **weir**{: .term} holds.', ["A weir holds."]),
        ('<div markdown="1">\nA *weir* holds.\n</div>', ["A weir holds."]),
        ("Which is a dam?\n\na. A weir is.\nb. A mill is.", []),
    ],
)
def test_markdown_loses_its_markup_and_nothing_else(tmp_path, source, expected):
    assert prose(written(tmp_path / "a.MD", f"\ufeff{source}")) == ([source] if expected is None else expected)


def test_latex_loses_its_citations_and_sets_its_bibliography_aside(tmp_path):
    works = r"\begin{thebibliography}{9}\bibitem{a} Mills are good.\end{thebibliography}"
    assert prose(written(tmp_path / "a.tex", r"Mills grind 5\% more~\cite{a}. % Or less." + f"\n{works}")) == [
        "Mills grind 5% more."
    ]


def test_latex_names_the_commands_whose_words_it_loses(tmp_path):
    with pytest.warns(UserWarning, match=r"left out: \\ce\. Define"):
        written(tmp_path / "a.tex", "\\pagestyle{empty}\nWe drink \\ce{H2O} daily \\vspace{1cm} at \\emph{noon}.")


def test_word_is_read_as_it_is_shown(tmp_path):
    document = docx.Document()
    document.add_paragraph().add_run("Mills").bold = True
    paragraph = document.add_paragraph("The mill ")
    paragraph.add_run("never ").font.hidden = True
    paragraph.add_run("hardly ").font.double_strike = True
    box = "<w:pict><w:txbxContent><w:p><w:r><w:t>A box says so.</w:t></w:r></w:p></w:txbxContent></w:pict>"
    changes = (
        f"<w:r {{}}>{box}</w:r>",
        "<w:ins {} w:id='1' w:author='A'><w:r><w:t>stood.</w:t></w:r></w:ins>",
        "<w:del {} w:id='2' w:author='A'><w:r><w:delText>fell.</w:delText></w:r></w:del>",
    )
    paragraph._p.extend(parse_xml(change.format(nsdecls("w"))) for change in changes)
    document.add_paragraph("A mill stood here.", "Caption")
    document.add_paragraph("1. Grind it.\n2. Bake it.")
    document.add_table(1, 1).cell(0, 0).text = "Zoë baked."
    document.save(tmp_path / "a.docx")
    assert blocks(load_document(tmp_path / "a.docx")) == [
        ("heading", "Mills"),
        ("paragraph", "The mill stood."),
        ("paragraph", "A box says so."),
        ("caption", "A mill stood here."),
        ("list item", "Grind it."),
        ("list item", "Bake it."),
        ("paragraph", "Zoë baked."),
    ]


def test_a_word_style_raises_strikes_and_hides_as_direct_formatting_does(tmp_path):
    document = docx.Document()
    for look in ("superscript", "strike"):
        setattr(document.styles.add_style(look, WD_STYLE_TYPE.CHARACTER).font, look, True)
        paragraph = document.add_paragraph("Take 10")
        paragraph.add_run("3", look)
        paragraph.add_run(" cells.")
    document.styles.add_style("Key", WD_STYLE_TYPE.PARAGRAPH).font.hidden = True
    document.add_paragraph("Nobody sees this.", "Key")
    document.add_paragraph(style="Key").add_run("This shows.").font.hidden = False
    document.save(tmp_path / "a.docx")
    assert prose(load_document(tmp_path / "a.docx")) == ["Take 10³ cells.", "Take 10 cells.", "This shows."]


def test_rtf_keeps_its_symbols_and_what_follows_them(tmp_path):
    fonts = r"{\fonttbl{\f0\fcharset0 Segoe UI Symbol;}{\f1\fnil\fcharset2 Symbol;}}"
    source = rf"{{\rtf1\ansi{fonts}\f0 Keep 50 \f1\fs20 m\f0 g at \u8722?5 or {{\f1 -}}20.\par}}"
    assert prose(written(tmp_path / "a.rtf", source)) == ["Keep 50 μg at −5 or −20."]


TAGS = ["p", "b", "sup", "sub", "li", "ul", "ol", "h1", "td", "tr", "table", "dl", "dt", "dd", "pre", "code", "br"]
WORDS = ["Ben ran.", "10", " ", "- ", "a)", "[1]", "\ufdd0", "\n", "(", ")"]


@given(st.lists(st.sampled_from([*(f"<{end}{tag}>" for tag in TAGS for end in ("", "/")), *WORDS * 3]), max_size=40))
def test_any_page_gives_ordered_blocks_with_every_sentence_and_no_mark(pieces):
    document = from_html("".join(pieces))
    assert_in_order(document)
    assert document.text.count("Ben ran.") == pieces.count("Ben ran.")
    assert not any("\ufdd0" <= character <= "\ufdef" for character in document.text)
    assert all(term == term.strip() != "" for term in terms(document))
