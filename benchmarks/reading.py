"""Seconds to read a book of 300 pages in each format, and the share of its sentences that come back whole."""

import random
import re
import subprocess
import tempfile
from pathlib import Path

import pypandoc
from fpdf import FPDF

from benchmarks.common import parser, report, timed
from sgcm.readers import load_document

EXAMPLES = Path(__file__).parent.parent / "examples"
SUFFIXES = (".docx", ".odt", ".epub", ".rtf", ".html", ".md", ".rst", ".tex")
PARAGRAPHS_IN_A_CHAPTER = 80
SENTENCE = re.compile(r"[A-Z][^.\n]{20,}\.")


class Book(FPDF):
    """Each page has a running head, a footnote and a number. Paragraphs run on over them."""

    def header(self) -> None:
        self.set_font("times", "I", 9)
        self.text(72, 45, "A Book of Lamps and Rivers")

    def footer(self) -> None:
        self.set_font("times", size=8)
        self.text(72, self.h - 70, f"{self.page} This note is no part of the sentence above it.")
        self.text(self.w / 2, self.h - 40, str(self.page))


def write_book(path: Path, pages: int) -> list[str]:
    """Returns the same book as blocks of Markdown."""
    lines = (line for file in sorted(EXAMPLES.iterdir()) for line in file.read_text(encoding="utf-8").split("\n\n"))
    sentences = SENTENCE.findall("\n".join(" ".join(line.replace("*", "").split()) for line in lines))
    book, draw, blocks = Book(unit="pt"), random.Random(0), list[str]()
    book.set_margins(72, 72)
    book.set_auto_page_break(True, 95)
    book.add_page()
    while book.page < pages:
        if len(blocks) % PARAGRAPHS_IN_A_CHAPTER == 0:
            blocks.append(f"# Chapter {len(blocks) // PARAGRAPHS_IN_A_CHAPTER + 1}")
            book.set_font("times", "B", 16)
            book.cell(h=40, text=blocks[-1][2:], new_x="LMARGIN", new_y="NEXT")
        blocks.append(" ".join(draw.sample(sentences, 8)))
        book.set_font("times", size=12)
        book.multi_cell(0, 15, blocks[-1], new_x="LMARGIN", new_y="NEXT")
        book.ln(8)
    book.output(str(path))
    return blocks


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--pages", type=int, default=300)
    args = arguments.parse_args()
    figures = {}
    with tempfile.TemporaryDirectory() as folder:
        book = Path(folder, "book.pdf")
        markdown = "\n\n".join(write_book(book, args.pages))
        book.with_suffix(".txt").write_text(markdown, encoding="utf-8")
        for suffix in SUFFIXES:
            command = [pypandoc.get_pandoc_path(), "--from=gfm", "-s", "--quiet", "-o", str(book.with_suffix(suffix))]
            subprocess.run(command, input=markdown.encode(), check=True)
        written = SENTENCE.findall(markdown)
        for suffix in (".pdf", *SUFFIXES, ".txt"):
            document, seconds = timed(load_document, book.with_suffix(suffix))
            prose = [document.wording(one.start, one.end) for one in document.blocks if one.kind == "paragraph"]
            known, read = set(written), SENTENCE.findall("\n".join(prose).replace("’", "'"))
            whole = sum(sentence in known for sentence in read) / len(written)
            figures[suffix] = {"seconds": round(seconds, 2), "whole_sentences": round(whole, 4)}
    report({"pages": args.pages, "characters": len(markdown), "formats": figures}, args.output)


if __name__ == "__main__":
    main()
