"""Moodle XML."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from sgcm.processing.results import Result
from sgcm.quiz.layout import Question, groups
from sgcm_cli.exports import Setup
from sgcm_cli.exports.evidence import DOUBT_TAG, as_html, feedback_html, name_of, storable
from sgcm_cli.exports.marking import Number, Words, posed


def questions_xml(results: Iterable[Result], setup: Setup) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n'
    for group in groups(results):
        element = _question(group, setup.document.text if setup.document else "")
        indent(element, level=1)
        yield f"  {tostring(element, encoding='unicode')}\n"
    yield "</quiz>\n"


def _add(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = storable(text)
    return element


def _set(parent: Element, **settings: object) -> None:
    for name, value in settings.items():
        SubElement(parent, name).text = storable(str(value))


def _question(group: list[Question], text: str) -> Element:
    element, (asked, typed) = Element("question"), posed(group, text)
    _add(element, "name", name_of(group))
    _add(element, "questiontext", as_html(asked), format="html")
    _add(element, "generalfeedback", feedback_html(group), format="html")
    _set(element, defaultgrade=len(group))
    element.set("type", _answers(element, group, typed))
    if any(one.is_doubtful for one in group):
        _add(SubElement(element, "tags"), "tag", DOUBT_TAG)
    return element


def _answers(element: Element, group: list[Question], typed: Number | Words | None) -> str:
    """Add them, and return the question's type."""
    first = group[0]
    if group[1:]:
        _set(element, shuffleanswers="true")
        for one in group:
            _add(_add(element, "subquestion", as_html(one.text), format="html"), "answer", as_html(one.answer))
        return "matching"
    if first.options:
        _set(element, single="true", shuffleanswers="true", answernumbering="abc")
        for letter, option in first.lettered:
            _add(element, "answer", as_html(option), fraction="100" if letter == first.letter else "0", format="html")
        return "multichoice"
    if isinstance(typed, Number):
        for value in typed.values:
            _set(_add(element, "answer", f"{value:f}", fraction="100"), tolerance=0)
        _set(element, unitgradingtype=0, showunits=0)  # a unit may follow the number, and costs nothing
        return "numerical"
    if typed:
        _set(element, usecase=0)
        for reply in typed.accepted:
            _add(element, "answer", reply.replace("*", "\\*"), fraction="100", format="plain_text")  # * is a wildcard
        return "shortanswer"
    _set(element, responseformat="plain", responserequired=1, responsefieldlines=5)
    _add(element, "graderinfo", as_html(first.answer), format="html")
    return "essay"
