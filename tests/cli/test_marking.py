"""Typed replies to Moodle questions, marked by the rules of Moodle's shortanswer and numerical question types."""

import re
from xml.etree import ElementTree

import pytest

from sgcm.readers import Document
from sgcm_cli.exports import Setup
from sgcm_cli.exports.moodle import questions_xml


def exported(question, answer, text="", **more):
    result = {"question": question, "answer": answer, "question_type": None, "start": 0, "evidence": [], **more}
    [element] = ElementTree.fromstring("".join(questions_xml([result], Setup(document=Document.from_text(text)))))
    return element


def is_right(question, reply):
    keys = [answer.text for answer in question.findall("answer[@fraction='100']/text")]
    if question.get("type") == "numerical":  # a leading number counts, and what follows it is a unit
        number = re.match(r"[+-]?(\d+(\.\d*)?|\.\d+)", reply.replace(" ", "").replace(",", ""))
        return bool(number) and float(number[0]) in map(float, keys)
    patterns = (".*".join(re.escape(part.replace("\\*", "*")) for part in re.split(r"(?<!\\)\*", key)) for key in keys)
    return any(re.fullmatch(pattern, reply.strip(), re.IGNORECASE) for pattern in patterns)


@pytest.mark.parametrize(
    ("question", "answer", "right", "wrong"),
    [
        ("Who studied yellow fever?", "Walter Reed", ["Reed", "walter reed.", "Reed."], ["Walter", "Reeder"]),
        ("Who studied bees?", "Karl von Frisch", ["von Frisch", "Frisch"], ["von"]),
        ("Who had six wives?", "Henry VIII", ["henry viii"], ["VIII"]),
        ("Who sold it?", "Zoë O’Neil", ["Zoe O'Neil", "O'Neil"], ["Neil"]),
        ("Which ocean is largest?", "the Pacific Ocean", ["Pacific", "The Pacific.", "Pacific Ocean"], ["Ocean"]),
        ("Where did she hide it?", "in the well", ["well", "the well.", "In the well"], ["not in the well"]),
        ("Where does water collect?", "aquifers", ["aquifer", "the aquifers", "an aquifer"], ["aqua"]),
        ("What fights germs?", "antibodies", ["antibody", "An antibody."], ["body"]),
        ("What holds the leaves?", "the branches", ["a branch"], ["bran"]),
        ("What does Ola own?", "a goat", ["goat", "goats", "A goat."], ["a boat"]),
        ("What shows bones?", "an X-ray", ["x ray", "xray"], ["ray"]),
        ("What did the miller have?", "three sons", ["3 sons", "Three sons."], ["3", "sons"]),
        ("What do plants take in?", "CO₂", ["CO2"], ["CO"]),
        ("Which vitamin is made in the skin?", "vitamin D", ["D", "Vitamin D."], ["vitamin"]),
        ("Which type holds text?", "char*", ["char*"], ["character"]),
        ("Which platform is it?", ".NET", [".net"], ["net"]),
    ],
)
def test_a_short_answer_accepts_its_ordinary_variants(question, answer, right, wrong):
    own = exported(question, answer)
    assert own.get("type") == "shortanswer"
    assert [reply for reply in right + wrong if is_right(own, reply)] == right


@pytest.mark.parametrize(
    ("question", "answer", "hint", "right", "wrong"),
    [
        ("When was it built?", "in 1820", "digits.)", ["1820", "1820."], ["1821"]),
        ("How many sons had he?", "three", "digits.)", ["3", "3 sons"], ["4"]),
        ("How many days does it take?", "Twenty-one days", "… days)", ["21"], ["20"]),
        ("What is its width?", ".5 mm", "… mm)", ["0.5", ".5 mm", "0.50mm"], ["5 mm", "5"]),
        ("What share is salt water?", "About 97 percent", "… percent)", ["97", "97%"], ["0.97"]),
        ("What is the lowest temperature?", "−20°C", "… °C)", ["-20"], ["20"]),
        ("What did it cost?", "$1,500.", "without the $.)", ["1500", "1,500"], ["1.5"]),
        ("How many people live there?", "2.5 million", "… million)", ["2.5", "2,500,000"], ["25"]),
    ],
)
def test_a_number_is_marked_as_a_number(question, answer, hint, right, wrong):
    own = exported(question, answer)
    assert (own.get("type"), own.findtext("questiontext/text").endswith(hint)) == ("numerical", True)
    assert [reply for reply in right + wrong if is_right(own, reply)] == right


@pytest.mark.parametrize(
    ("question", "answer", "more"),
    [
        ("Why did Ana run home?", "thunder", {}),
        ("How did the farmer feel?", "sad", {}),
        ("What did the fox do?", "stole hens", {}),
        ("What is the dance for?", "to show food", {}),
        ("What falls from clouds?", "rain and snow", {}),
        ("What stopped the mill?", "it froze", {}),
        ("When was it built?", "before 1820", {}),
        ("When was it built?", "4 July 1776", {}),
        ("When was it built?", "July 4", {}),
        ("How many came?", "over 100", {}),
        ("How many came?", "5 to 10", {}),
        ("How many came?", "more than 100 people", {}),
        ("How much is left?", "1/2", {}),
        ("How much is left?", "two thirds", {}),
        ("How long did it take?", "two and a half hours", {}),
        ("What was she?", "poor", {"start": None}),
        ("Which doctor studied it?", "Walter Reed", {}),
        ("Where did he work?", "in South Africa", {"text": "He toured Africa, and worked in South Africa."}),
        ("What does sodium form with chlorine?", "sodium chloride", {}),
    ],
)
def test_what_cannot_be_marked_fairly_is_left_to_the_teacher(question, answer, more):
    own = exported(question, answer, **more)
    assert (own.get("type"), own.findtext("graderinfo/text")) == ("essay", answer)


def test_a_surname_counts_only_where_it_names_one_person():
    assert not is_right(exported("Who found it?", "Marie Curie", "Marie Curie married Pierre Curie."), "Curie")
    assert is_right(exported("Who came?", "Walter Reed", "Walter Reed came. In May, Reed left."), "Reed")
