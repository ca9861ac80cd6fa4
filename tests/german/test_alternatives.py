"""The rules alone: questions that keep their sentence's word order, and those about words in brackets."""

import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgcm.german.alternatives import alternative
from sgcm.german.marking import NoQuestion, read_answers
from sgcm.german.parsing import join_words


def question(marked_sentence):
    before, words, after = re.split(r"[\[\]]", marked_sentence)
    text = before + words + after
    [answer] = read_answers([(text, (len(before), len(before + words)))])
    found = alternative(replace(answer, marked=NoQuestion()))
    return found and join_words(found.ruling.question, found.words, text)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Die Stadt liegt am Fluss [Main].", "Die Stadt liegt an welchem Fluss?"),
        ("Der Vertrag wurde [1648] unterzeichnet.", "Der Vertrag wurde in welchem Jahr unterzeichnet?"),
        ("Er regierte von Mai bis [Oktober].", "Er regierte in welchem Zeitraum?"),
        ("Der Turm hat eine Höhe von etwa [80] m.", "Der Turm hat eine Höhe von wie vielen Metern?"),
        ("Das Land ist in [fünf] Provinzen unterteilt.", "Das Land ist in wie viele Provinzen unterteilt?"),
        ("Die Flagge [Perus] ist rot und weiß.", "Die Flagge welches Landes ist rot und weiß?"),
        ("Sie leitet eine Firma mit Sitz in [Lyon].", "Sie leitet eine Firma mit Sitz in welcher Stadt?"),
        ("Sie ist die Tochter von [Paul Weber].", "Sie ist die Tochter von wem?"),
        ("Der Uhu ist ein Vogel aus der Familie der [Eulen].", "Der Uhu ist ein Vogel aus welcher Familie?"),
        ("Er stammt aus einer [reichen] Familie.", "Er stammt aus was für einer Familie?"),
        ("Sie hofft darauf, [dass der Zug kommt].", "Sie hofft worauf?"),
        (
            "Nach dem Verkauf der Fabrik ([1927]) zog er fort.",
            "Nach dem Verkauf der Fabrik in welchem Jahr zog er fort?",
        ),
    ],
)
def test_only_the_answers_words_are_replaced(sentence, expected):
    assert question(sentence) == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Sie besuchte die Stadt [Ulm], die an der Donau liegt.", "Sie besuchte welche Stadt?"),
        ("Es regnete, und die Gäste blieben [drei] Tage.", "Die Gäste blieben wie viele Tage?"),
        ("Sie heiratete 1992 und hat [zwei] Töchter.", "Sie heiratete 1992 und hat wie viele Töchter?"),
        (
            "Die Burg musste [1702] erobert und dann gesichert werden.",
            "Die Burg musste in welchem Jahr erobert und dann gesichert werden?",
        ),
    ],
)
def test_other_clauses_go_unless_the_answers_clause_needs_their_words(sentence, expected):
    assert question(sentence) == expected


@pytest.mark.parametrize(
    ("sentence", "source"),
    [
        ("Der Anwalt behauptete, die Firma habe einen Sitz in [Lyon].", "behauptete der Anwalt"),
        ("Die Firma habe einen Sitz in [Lyon], behauptete der Anwalt.", "behauptete der Anwalt"),
        ("Die Firma habe einen Sitz in [Lyon], so der Anwalt.", "so der Anwalt"),
    ],
)
def test_a_reported_claim_keeps_its_source(sentence, source):
    assert question(sentence) == f"Die Firma habe einen Sitz in welcher Stadt, {source}?"


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Bienenwachs (lateinisch [cera]) ist gelb.", "Wie heißt Bienenwachs auf Lateinisch?"),
        ("Die Vereinten Nationen ([UNO]) haben viele Mitglieder.", "Wie werden die Vereinten Nationen abgekürzt?"),
        ("Oslo (früher [Christiania]) liegt in Norwegen.", "Wie hieß Oslo früher?"),
        ("Anna Brandt (1901–[1980]) war eine Malerin.", "Wann starb Anna Brandt?"),
        ("Anna Brandt ([1901–1980]) war eine Malerin.", "Wann lebte Anna Brandt?"),
    ],
)
def test_words_in_brackets_are_asked_for_by_what_introduces_them(sentence, expected):
    assert question(sentence) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "Er bestreitet, dass die Stadt [eine Brücke] baut.",
        "Die Stadt hat keine [Brücke].",
        "Liegt die Stadt am Fluss [Main]?",
        "Die Stadt liegt am Fluss [Main]?!",
        "„Die Stadt liegt am Fluss [Main]?“, fragte Anna.",
        "Geschichte der Stadt [Ulm]",
    ],
)
def test_what_is_not_stated_gets_no_question(sentence):
    assert question(sentence) is None


TEXT = "Die Stadt liegt seit 1902 von bis zu drei % m der Ulm , und ( ) : – die hoch ist dass alten ."


@given(st.lists(st.sampled_from(TEXT.split()), min_size=1, max_size=12), st.data())
def test_any_words_give_a_question_or_none(words, data):
    start = data.draw(st.integers(0, len(words) - 1))
    stop = data.draw(st.integers(start + 1, len(words)))
    asked = question(" ".join([*words[:start], f"[{' '.join(words[start:stop])}]", *words[stop:]]))
    assert asked is None or asked.endswith("?")
