"""Small files that were once misread. Each stands for a kind of fault."""

import pytest

from sgcm.readers import load_document, read_document
from tests.readers.samples import FAULTS, place, prose

POWERS = ["A healthy sample holds 10⁶ bacteria.", "One byte can store 2⁸ different values."]
RIGHT_PROSE = {
    "superscript.docx": [POWERS[0], "The reservoir was built in 1932. The dam is 85 metres high.", POWERS[1]],
    "superscript.pdf": POWERS,
    "symbol.docx": ["The daily dose of the vitamin is 50 μg.", "The vaccine is stored at −20 degrees."],
    "equation.docx": ["The bread needs 2½ cups of flour.", "The dough rests for 45 minutes in a warm bowl."],
    "struck.docx": ["The library closes on Monday.", "Members may borrow 5 books."],
    "struck.md": ["Entry is now free.", "Members may borrow 5 books.", POWERS[0]],
    "stars.md": [
        "The box has a volume of 2*3*4 cubic metres.",
        "Python calls the __init__ method when it creates an object.",
    ],
    "stars.txt": [(FAULTS / "stars.txt").read_text().strip()],
    "lecture.srt": [
        "Bees collect nectar from flowers and turn it into honey. A colony holds about 50,000 workers. "
        "The queen lays her eggs in wax cells."
    ],
    "front_matter.txt": [(FAULTS / "front_matter.txt").read_text().splitlines()[-1]],
    "contents.txt": [],
    "review_options.txt": ["Photosynthesis takes place in the chloroplasts. Plants release oxygen during the day."],
}


@pytest.mark.parametrize("name", RIGHT_PROSE)
def test_the_prose_is_what_the_author_meant(name):
    assert prose(load_document(FAULTS / name)) == RIGHT_PROSE[name]


def test_letters_that_a_pdf_does_not_name_are_reported():
    with pytest.raises(ValueError, match="fonts do not name, as in “\ufffdrst” on page 1, “o\ufffdce”"):
        read_document(FAULTS / "ligature_null.pdf")


def test_a_list_keeps_the_heading_that_negates_it():
    assert place(load_document(FAULTS / "dont_list.md"), "Give aspirin") == {"section": "Don't"}
