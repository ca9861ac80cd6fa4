"""The rules alone: what a sentence states, and the question for any of its words."""

import re

import pytest

from sgcm.german.marking import NoQuestion, mark_statements, read_sentences
from sgcm.german.parsing import join_words


def question(marked_sentence):
    before, answer, after = re.split(r"[\[\]]", marked_sentence)
    text = before + answer + after
    [found] = mark_statements([(text, (len(before), len(before + answer)))])
    return None if isinstance(found, NoQuestion) else join_words(found.ruling.question, found.words, text)


@pytest.mark.parametrize(
    ("sentence", "statements"),
    [
        (
            "Die Katze frisst den Fisch und der Hund trinkt Wasser.",
            ["Die Katze frisst den Fisch", "Der Hund trinkt Wasser"],
        ),
        ("Der Maler wohnte in Paris und starb in Rom.", ["Der Maler wohnte in Paris", "Der Maler starb in Rom"]),
        ("Er hat das Haus gekauft und den Garten verkauft.", ["Er hat das Haus gekauft", "Er hat den Garten verkauft"]),
        ("Der Bürgermeister, ein alter Mann, hielt eine Rede.", ["Der Bürgermeister hielt eine Rede"]),
        ("Er blieb, obwohl der Zug schon abfuhr.", ["Er blieb", "Der Zug fuhr schon ab"]),
        ("Wo wohnt der König?", []),
        ("Geschichte der Stadt", []),
        ("Der König wohnt in Rom?!", []),
        ("Der König wohnt in Rom!!!", ["Der König wohnt in Rom"]),
        ("Der König wohnt in Rom …", ["Der König wohnt in Rom"]),
        ("„Ich fahre nach Berlin!“, sagte Paul.", ["Ich fahre nach Berlin"]),
        ("„Der König wohnt in Rom?“, fragte Anna.", []),
        ("„Wo wohnt der König?“, fragte Anna.", []),
        ("„Kommst du morgen?“, fragte Anna.", []),
        ("„Gib mir das Buch!“, rief Anna.", []),
    ],
)
def test_each_clause_becomes_a_main_clause(sentence, statements):
    [(_, readings)] = read_sentences([(sentence, (0, len(sentence)))])
    assert [" ".join(reading.statement.words.texts[:-1]) for reading in readings] == statements


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Sie wohnt in einem alten Haus, das [ihr Großvater] gebaut hat.", "Wer hat das alte Haus gebaut?"),
        ("Er blieb zu Hause, [weil er krank war].", "Warum blieb er zu Hause?"),
        ("Der Minister sagte, dass die Stadt [eine Brücke] baut.", "Was, sagte der Minister, baut die Stadt?"),
        ("Die Stadt baue [eine Brücke], sagte der Minister.", "Was, sagte der Minister, baue die Stadt?"),
        ("Man vermutet, dass die Burg [1200] gebaut wurde.", "Wann, vermutet man, wurde die Burg gebaut?"),
        ("Der Minister bestreitet, dass die Stadt [eine Brücke] baut.", None),
        ("Er glaubt nicht, dass die Stadt [eine Brücke] baut.", None),
        ("Sie fragt, ob die Stadt [eine Brücke] baut.", None),
    ],
)
def test_an_inner_clause_is_asked_about_with_its_source_unless_it_is_not_claimed(sentence, expected):
    assert question(sentence) == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Die Familie fuhr nach [Italien].", "Wohin fuhr die Familie?"),
        ("Die Stadt wurde am 3. Mai [1902] gegründet.", "Wann wurde die Stadt gegründet?"),
        ("Der Bau der [alten] Brücke dauerte lange.", "Der Bau welcher Brücke dauerte lange?"),
        ("Die Mannschaft besteht aus [elf] Spielern.", "Aus wie vielen Spielern besteht die Mannschaft?"),
        ("Der Turm ist [80 Meter] hoch.", "Wie hoch ist der Turm?"),
        ("Ulm ist eine Stadt in [Deutschland].", "Wo liegt Ulm?"),
        ("Der Bürgermeister, [Paul Weber], hielt eine Rede.", "Wer hielt eine Rede?"),
        ("Anna Brandt (* [3. Mai 1901] in Ulm; † 1980) war eine Malerin.", "Wann wurde Anna Brandt in Ulm geboren?"),
        ("Die Malerin Anna Brandt (* [1901]) wohnte in Ulm.", "Wann wurde die Malerin Anna Brandt geboren?"),
        ("Der Turm steht auf einer Höhe von [1600] m.", "Auf einer Höhe von wie viel m steht der Turm?"),
        ("Daher gehört [der Wal] zu den Säugetieren.", "Wer gehört daher zu den Säugetieren?"),
        ("[Das Museum besitzt eine große Sammlung].", "Was besitzt das Museum?"),
    ],
)
def test_an_answer_may_be_less_or_more_than_a_phrase(sentence, expected):
    assert question(sentence) == expected


@pytest.mark.parametrize(
    ("sentence", "word"),
    [
        ("[Anna Stein] öffnete die Tür.", "Wer"),
        ("[Der Verein] kaufte ein Haus.", "Wer"),
        ("[Frankreich] lehnte den Vertrag ab.", "Wer"),
        ("[Polen] protestierte heftig.", "Wer"),
        ("[Frankreich] liegt in Europa.", "Was"),
        ("[Der Sturm] zerstörte das Dach.", "Was"),
    ],
)
def test_names_groups_and_countries_that_act_are_someone(sentence, word):
    assert question(sentence).split()[0] == word


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("[Ich] esse einen Apfel.", "Wer isst einen Apfel?"),
        ("[Du] kaufst ein Brot.", "Wer kauft ein Brot?"),
        ("[Wir] freuen uns auf das Fest.", "Wer freut sich auf das Fest?"),
    ],
)
def test_the_first_and_second_person_become_the_third(sentence, expected):
    assert question(sentence) == expected
