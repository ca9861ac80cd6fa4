import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgcm.readers import Document
from tests.readers.samples import assert_in_order, blocks, lead_in, place, prose, terms, written
from tests.support import ROOT

KEPT = ["The miller ground the corn for all the farms in the valley.", "His wife baked the bread."]


@pytest.mark.parametrize(
    "other",
    [
        *("# The mill.", "THE OLD MILL", "4.2 Water on the move", "Page 3 of 12", "- 14 -", "17", "---", "| a | b |"),
        *("Mills . . . . . . 12", "Figure 4.1: A mill at night.", "© 2020 The Mill Press.", "https://example.org/a."),
        *("```\nprint('The end.')\n```", "![A mill.](mill.png)", "Mills\n====="),
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\r\n\r\n"])
def test_what_is_not_prose_is_set_aside(other, gap):
    assert prose(Document.from_text(gap.join([KEPT[0], other, KEPT[1]]))) == KEPT


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tom has a red kite", ["Tom has a red kite"]),
        ("Tom has a kite\nAna has a drum\nBen has a bell\nZoë has a dog", None),
        ("The king died.\n\n~~~\n\nThe queen ruled.", ["The king died.", "The queen ruled."]),
        ("> The war began in the year when the\n> King crossed.", ["The war began in the year when the King crossed."]),
        ("Section 4. Staff must give notice.", ["Staff must give notice."]),
        ("A. Smith built the mill.", None),
        ("He ran.¹\n\n_She sat._\n\nIt rained.[3]", ["He ran.", "She sat.", "It rained."]),
        ("Fill the **tank** with [water](w.html) and `salt`.", ["Fill the tank with water and salt."]),
        ("It is 2**8 or 3**2, in a[1] of char* and int* x.", None),
        ("The long war came to its end in\n1648\nat last.", ["The long war came to its end in 1648 at last."]),
        *(
            (f"The fee that each pupil pays is\n{fee}\nof it.", [f"The fee that each pupil pays is {fee} of it."])
            for fee in ("$20", "50%", "3/4", "20")
        ),
        ("Key dates:\n- 1914\n- 1918", ["Key dates:", "1914", "1918"]),
        ("Water boils at 100 degrees\nIce melts at 0 degrees\nThe sun is a star.", None),
        ("This book was first published in 1851. It tells of a whale.", None),
        ("The sign © protects a work. Permission is granted by its owner.", None),
        ("Armstrong flew on Apollo 11\nConrad flew on Apollo 12\nLovell flew on Apollo 13", None),
        ("- Latin starts in Year 7\n- Greek starts in Year 9\n- Law starts in Year 12", ...),
        (
            "After you pay, you will be able to:\n- Use the gym.",
            ["After you pay, you will be able to:", "Use the gym."],
        ),
        ("Sources\n\nSpeke reached the lake in 1858.", ["Speke reached the lake in 1858."]),
        ("Problems\n\nWhy did it fail? It rained.", ["Why did it fail? It rained."]),
        ("Children under 5\nYouths under 18\nAdults over 65\nThese go free.", ...),
    ],
)
def test_prose_is_kept_whatever_stands_around_it(text, expected):
    document = Document.from_text(text)
    assert document.text == text
    if expected is ...:
        assert "front matter" not in dict(blocks(document))
    else:
        assert prose(document) == (expected or text.splitlines())


def test_a_sentence_goes_on_over_a_page_break_in_a_string_and_in_a_file(tmp_path):
    text = "Mills\nThe miller ground the corn for all the farms in the\n12\nMills\nvalley below [4]. He was rich."
    whole = "The miller ground the corn for all the farms in the valley below. He was rich."
    assert prose(Document.from_text(text)) == [whole]
    read = written(tmp_path / "a.txt", text).text
    assert " ".join(read.split()) == f"Mills {whole}"
    assert read.index("He was") == text.index("He was")


@given(st.integers(30, 120), st.sampled_from(["\n", "\r\n", "\r"]))
def test_hard_wrapping_changes_no_paragraph(width, line_end):
    paragraphs = [" ".join(one.split()) for one in (ROOT / "examples/the-lamp-keeper.txt").read_text().split("\n\n")]
    paragraphs.append("The lamp was built by King Olaf The Second Of Norway in the year 1832. It cost 40 crowns.")
    wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in paragraphs).replace("\n", line_end)
    assert prose(Document.from_text(wrapped)) == paragraphs


def test_list_items_start_after_their_marks_and_know_what_introduces_them():
    document = Document.from_text("Never do this:\n1. Fill the **tank** with\n   Salt.\n   - Sea salt\n2) Shake it.")
    assert prose(document) == ["Never do this:", "Fill the tank with Salt.", "Sea salt", "Shake it."]
    assert lead_in(document, "Shake") == lead_in(document, "Fill") == "Never do this:"
    assert lead_in(document, "Sea").startswith("Fill")
    assert terms(document) == ["tank"]


@pytest.mark.parametrize(
    ("aside", "kind"),
    [
        ("References\n\nLind, M. The mills of the north. Harbour Press, 2019.", "references"),
        ("Lind, M. (2019). The mills of the north. Harbour Press.", "references"),
        ("[1] M. Lind. The mills of the north. 2019.", "references"),
        ("What turns the wheel?\na) The wind turns it.\nb) A horse turns it.", "exercise"),
        ("Which of these is true?\n- The wind turns it.\n- A horse turns it.", "exercise"),
        ("What turns the wheel?\nA. The wind turns it.\nB. A horse turns it.", "exercise"),
        ("The wheel is turned by ______ in the valley.", "exercise"),
        ("Exercises\n\n1. A mill grinds 4 sacks a day. How many is that a week?", "exercise"),
        ("The First Mills 3\nHow Water Drives a Wheel 27\nSteam Takes Over 61", "front matter"),
        ("By the end of this unit, you will be able to:\n- Name the parts of a mill.", "front matter"),
    ],
)
def test_references_exercises_and_front_matter_are_told_from_prose(aside, kind):
    document = Document.from_text(f"{KEPT[0]}\n\n{aside}")
    assert prose(document) == KEPT[:1]
    assert document.blocks[-1].kind == kind


@pytest.mark.parametrize(
    "title",
    ["References", "Exercises", "Problems", "Contents", "Sources", "Abstract", "Check your tyres", "Self assessment"],
)
def test_a_title_with_a_second_meaning_sets_no_prose_aside(title):
    assert prose(Document.from_text(f"{KEPT[0]}\n\n{title}\n\n{KEPT[1]}")) == KEPT


def test_the_answers_to_a_plain_question_are_facts():
    assert len(prose(Document.from_text("What must you bring?\n- Bring a warm coat.\n- Bring a torch."))) == 3


BOOK = "# 1 Mills\nThey grind.\n## 1.1 Wind mills\nThey **turn**.\n# 2 Dams\nThey hold.\n## 2.1 Low dams\nSome leak."


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("mills", ["They grind.", "They turn."]),
        ("1.1", ["They turn."]),
        ("WIND", ["They turn."]),
        ("2.1", ["Some leak."]),
    ],
)
def test_a_section_is_found_by_title_number_or_word_and_holds_its_subsections(name, expected):
    part = Document.from_text(BOOK).section(name)
    assert prose(part) == expected
    assert terms(part) == ["turn"] * ("They turn." in expected)
    assert place(Document.from_text(BOOK), "leak") == {"section": "2.1 Low dams"}


@pytest.mark.parametrize(("name", "message"), [("Ponds", "include: 1 Mills; 1.1 Wind"), ("w", "2 sections match")])
def test_a_missing_or_ambiguous_section_is_refused_with_the_choices(name, message):
    with pytest.raises(ValueError, match=message):
        Document.from_text(BOOK).section(name)


PIECES = [
    "# ",
    "- ",
    "1.",
    "a) ",
    "\n",
    "\r\n",
    "\f",
    "```",
    "**",
    "[a](b)",
    "Ben ran.",
    "12",
    " ",
    "\t",
    "[3]",
    "Mills",
]


@given(st.lists(st.sampled_from([*PIECES, "#", "|", "===", "References", "?", ":", "and"]), max_size=40))
def test_any_string_gives_ordered_blocks_over_the_same_text(pieces):
    document = Document.from_text("".join(pieces))
    assert document.text == "".join(pieces)
    assert_in_order(document)
