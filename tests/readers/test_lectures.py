"""Slides and subtitles."""

import pptx
import pytest

from sgcm.readers import load_document, read_document
from tests.readers.samples import blocks, converted, lead_in, place, prose, written

DECK = r"""## Bees

- A colony holds 10^4^ workers, ~~3~~5 guards and $\frac{1}{2}$ a comb
    - Most of them forage

::: notes
The queen lays all the eggs.
:::

## Draft

Wasps make honey.

## Ants

| Kind | Task |
|------|------|
| Worker | Digs |
"""


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    path = converted(tmp_path_factory.mktemp("deck") / "a.pptx", DECK)
    slides = pptx.Presentation(path)
    slides.slides[1].element.set("show", "0")
    shapes = slides.slides.add_slide(slides.slide_layouts[6]).shapes
    for top, text in ((300, "x = count(ants)"), (200, "Nest"), (100, "A nest has many rooms.")):
        shapes.add_textbox(0, top, 100, 100).text_frame.text = text
    shapes[0].text_frame.paragraphs[0].runs[0].font.name = "Courier New"
    slides.save(path)
    return path


def test_slides_give_titles_points_notes_tables_and_code(deck):
    document = load_document(deck)
    assert blocks(document) == [
        ("heading", "Bees"),
        ("list item", "A colony holds 10⁴ workers, 5 guards and ½ a comb"),
        ("list item", "Most of them forage"),
        ("paragraph", "The queen lays all the eggs."),
        ("heading", "Ants"),
        ("table row", "Kind: Task"),
        ("table row", "Worker: Digs"),
        ("paragraph", "A nest has many rooms."),
        ("caption", "Nest"),
        ("code", "x = count(ants)"),
    ]
    assert lead_in(document, "Most").startswith("A colony")
    assert place(document, "queen") == {"section": "Bees", "slide": 1}
    assert place(document, "rooms") == {"slide": 4}


def test_pages_are_slides(deck):
    assert place(load_document(deck, pages="3-"), "Digs") == {"section": "Ants", "slide": 3}
    assert "Bees" not in read_document(deck, pages=3)
    with pytest.raises(ValueError, match="no text on slides 7 to 9"):
        read_document(deck, pages=range(7, 10))


CAPTIONS = """WEBVTT
Kind: captions

NOTE The first comment.

intro
00:01.000 --> 00:03.000 align:start
<v Ana>[Music] The war<00:02.000><c> ended</c> in
1945

NOTE Check this date.

00:03.000 --> 00:05.000
1945
and bread &amp; milk were scarce.

00:05.000 --> 00:06.000
>> BEN: It was -5 outside.

00:20.000 --> 00:21.000
♪ La la ♪ Spring came, as x<y and y>z.
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_subtitles_give_each_spoken_word_once(tmp_path, line_end):
    assert prose(written(tmp_path / "a.vtt", CAPTIONS.replace("\n", line_end))) == [
        "The war ended in 1945 and bread & milk were scarce.",
        "It was -5 outside.",
        "Spring came, as x<y and y>z.",
    ]


def test_captions_without_full_stops_are_divided_at_pauses_with_a_warning(tmp_path):
    cues = (f"{at}\n00:00:{at * 5:02},000 --> 00:00:{at * 5 + 1:02},000\nbee {at} flies home\n" for at in range(6))
    with pytest.warns(UserWarning, match="no full stops"):
        assert prose(written(tmp_path / "a.srt", "\n".join(cues))) == [f"bee {at} flies home" for at in range(6)]
