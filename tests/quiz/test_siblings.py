"""The sets of sibling terms, and the options that come from them."""

from importlib.resources import files

import pytest

from sgcm.quiz.candidate import Candidate
from sgcm.quiz.forms import changed_like
from sgcm.quiz.options import OptionFinder, restates
from sgcm.quiz.siblings import sets_of, siblings
from tests.quiz.fakes import LastWordWriter, judge, outline_of


def test_every_set_has_a_kind_and_distinct_members():
    subjects = [file for file in files("sgcm.quiz.siblings").iterdir() if file.name.endswith(".txt")]
    lines = [line for file in subjects for line in file.read_text(encoding="utf-8").splitlines()]
    assert len(lines) > 10_000
    for line in lines:
        kind, _, listed = line.partition(": ")
        members = [member.split(" = ")[0] for member in listed.split(" | ")]
        assert all([kind, *members]), line
        assert len(set(members)) == len(members) >= 3, line


@pytest.mark.parametrize("term", ["ionic bond", "Ionic Bonds", "an ionic bond", "the ionic bond (IB)"])
def test_a_term_is_found_in_any_form(term):
    assert any("covalent bond" in names for one in sets_of(term) for names in one.others)


def test_a_word_gets_the_siblings_of_the_texts_subject():
    biology = outline_of("The nucleus is an organelle of the cell, like the ribosome and the lysosome.")
    physics = outline_of("The nucleus is the part of an atom that the electron cloud surrounds.")
    in_biology, in_physics = (list(siblings("What is it?", "nucleus", one))[:3] for one in (biology, physics))
    assert {"ribosome", "lysosome"} & set(in_biology)
    assert not set(in_biology) & set(in_physics)


def test_a_set_that_nothing_in_the_text_suits_is_not_used():
    assert sets_of("prophase")
    assert siblings("Who baked?", "Prophase", outline_of("Prophase baked buns.")) == {}


def test_an_answer_without_its_noun_gets_siblings_without_it():
    outline = outline_of("In salt, the chemical bond is ionic.")
    assert "covalent" in siblings("Which kind of bond does salt have?", "ionic", outline)


@pytest.mark.parametrize(
    ("term", "used", "changed"),
    [
        ("covalent bond", "the ionic bonds", "covalent bonds"),
        ("artery", "ionic bonds", "arteries"),
        ("reflex", "ionic bonds", "reflexes"),
        *((unsure, "ionic bonds", unsure) for unsure in ("nucleus", "mitochondrion", "leaf", "epoch", "fungi")),
        ("law of supply", "Ionic Bond (IB)", "Law of Supply"),
        ("covalent bond", "Ionic bond", "covalent bond"),
    ],
)
def test_a_sibling_takes_the_answers_number_and_capitals(term, used, changed):
    assert changed_like(term, "ionic bond", used) == changed


def test_a_listed_synonym_is_no_wrong_option():
    assert restates("the eardrum", "tympanic membrane")
    assert not restates("the eardrum", "cochlea")


@pytest.mark.parametrize("link", [", or", " (or the", ", also called a", ", which is also known as"])
def test_another_name_that_the_text_gives_is_no_wrong_option(link):
    outline = outline_of(f"Sailors fear the grey wall{link} sea smoke. They like the trade breeze.")
    item = Candidate(0, "What do sailors fear?", "grey wall")
    assert OptionFinder(outline, LastWordWriter(), judge).pool(item, ["sea smoke", "hail"], []) == ["hail"]


def test_known_siblings_joined_by_or_stay_options_and_the_writer_is_spared():
    outline = outline_of("In that phase of mitosis, a cell is in prophase or metaphase.")
    item, writer = Candidate(0, "Which phase of mitosis comes first?", "prophase"), LastWordWriter()
    OptionFinder(outline, writer, judge).offer([item], [])
    assert {"metaphase", "anaphase", "telophase"} < set(item.offered)
    assert set(writer.offered).isdisjoint(item.offered)


@pytest.mark.parametrize("answer", ["Ca(OH)2", "sodium (Na) and chlorine (Cl)", "+"])
def test_a_formula_or_a_list_is_not_taken_for_a_term_in_it(answer):
    outline = outline_of(f"Each ion of sodium and calcium reacts with {answer}.")
    assert siblings("What does each ion react with?", answer, outline) == {}
    assert not restates("three plain words", answer)


@pytest.mark.parametrize(("one", "other"), [("organ", "organism"), ("community", "communism"), ("animal", "animism")])
def test_terms_that_share_a_stem_are_not_one(one, other):
    assert sets_of(one)
    assert set(sets_of(one)).isdisjoint(sets_of(other))


@pytest.mark.parametrize(("one", "many"), [("city", "cities"), ("gas", "gases"), ("base", "bases")])
def test_a_plural_has_its_singulars_sets(one, many):
    assert set() < set(sets_of(one)) <= set(sets_of(many))


def test_only_the_noun_that_is_asked_for_completes_an_answer():
    outline = outline_of("The chemical bond is ionic.")
    assert "covalent" in siblings("Which bond is it?", "ionic", outline)
    assert "covalent" not in siblings("What breaks the bond?", "ionic", outline)
