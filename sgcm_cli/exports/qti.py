"""A QTI 1.2 package, with the question types and the layout that Canvas itself exports."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from sgcm.processing.results import Result
from sgcm.quiz.kinds import digest
from sgcm.quiz.layout import Question, groups
from sgcm_cli.exports import Setup
from sgcm_cli.exports.evidence import as_html, feedback_html, name_of, storable
from sgcm_cli.exports.marking import Number, Words, posed

QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
PACKAGING = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
CANVAS_RESOURCE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
RESPONSE, FEEDBACK = "response1", "general_fb"


def package(results: Iterable[Result], setup: Setup) -> Iterator[bytes]:
    own = list(groups(results))
    ident = "q" + digest(setup.title, *(group[0].item["item_id"] for group in own))
    root = Element("questestinterop", xmlns=QTI)
    section = _add(_add(root, "assessment", ident=ident, title=setup.title), "section", ident="root_section")
    for group in own:
        _item(section, f"{ident}_{group[0].number}", group, setup.document.text if setup.document else "")

    settings = Element("quiz", identifier=ident, xmlns=CANVAS)
    values = {"title": setup.title, "quiz_type": "assignment", "shuffle_answers": "true", "available": "false"}
    for name, value in {**values, "points_possible": str(sum(map(len, own)))}.items():
        _add(settings, name, value)

    paths = f"{ident}/{ident}.xml", f"{ident}/assessment_meta.xml"
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, tree in {"imsmanifest.xml": _manifest(ident, *paths), paths[0]: root, paths[1]: settings}.items():
            indent(tree)
            archive.writestr(path, tostring(tree, encoding="UTF-8", xml_declaration=True))
    yield content.getvalue()


def _add(parent: Element, path: str, text: str | None = None, **attributes: str) -> Element:
    """Nested elements, of which the innermost gets the text and the attributes."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text = text and storable(text)
    parent.attrib.update({name.rstrip("_"): storable(value) for name, value in attributes.items()})
    return parent


def _manifest(ident: str, questions: str, settings: str) -> Element:
    manifest = Element("manifest", identifier=f"{ident}_manifest", xmlns=PACKAGING)
    metadata = _add(manifest, "metadata")
    _add(metadata, "schema", "IMS Content")
    _add(metadata, "schemaversion", "1.1.3")
    _add(manifest, "organizations")
    resources = _add(manifest, "resources")
    resource = _add(resources, "resource", identifier=ident, type="imsqti_xmlv1p2")
    _add(resource, "file", href=questions)
    _add(resource, "dependency", identifierref=f"{ident}_settings")
    resource = _add(resources, "resource", identifier=f"{ident}_settings", type=CANVAS_RESOURCE, href=settings)
    _add(resource, "file", href=settings)
    return manifest


def _item(section: Element, ident: str, group: list[Question], text: str) -> None:
    asked, typed = posed(group, text)
    item = _add(section, "item", ident=ident, title=name_of(group))
    metadata, shown = _add(item, "itemmetadata/qtimetadata"), _add(item, "presentation")
    _add(shown, "material/mattext", f"<div><p>{as_html(asked)}</p></div>", texttype="text/html")

    rules = _add(item, "resprocessing")
    _add(rules, "outcomes/decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    always = _add(rules, "respcondition", continue_="Yes")
    _add(always, "conditionvar/other")
    _add(always, "displayfeedback", feedbacktype="Response", linkrefid=FEEDBACK)
    question_type = _choices(shown, rules, group) if group[0].options else _typed(shown, rules, typed)

    for label, entry in {"question_type": question_type, "points_possible": str(len(group))}.items():
        field = _add(metadata, "qtimetadatafield")
        _add(field, "fieldlabel", label)
        _add(field, "fieldentry", entry)
    feedback = _add(item, "itemfeedback", ident=FEEDBACK)
    _add(feedback, "flow_mat/material/mattext", feedback_html(group), texttype="text/html")


def _rule(rules: Element, parts: int = 1) -> Element:
    """The condition under which one of the item's parts is right."""
    rule = _add(rules, "respcondition", continue_="No" if parts == 1 else "Yes")
    condition = _add(rule, "conditionvar")
    score, action = ("100", "Set") if parts == 1 else (f"{100 / parts:.2f}", "Add")
    _add(rule, "setvar", score, action=action, varname="SCORE")
    return condition


def _choices(shown: Element, rules: Element, group: list[Question]) -> str:
    idents = {letter: str(1000 + at) for at, (letter, _) in enumerate(group[0].lettered)}  # Canvas's own are numbers
    for at, one in enumerate(group):
        response = f"response_{2000 + at}" if group[1:] else RESPONSE
        choice = _add(shown, "response_lid", ident=response, rcardinality="Single")
        if group[1:]:
            _add(choice, "material/mattext", one.text, texttype="text/plain")
        options = _add(choice, "render_choice")
        for letter, option in one.lettered:
            label = _add(options, "response_label", ident=idents[letter])
            _add(label, "material/mattext", option, texttype="text/plain")
        _add(_rule(rules, len(group)), "varequal", idents[one.letter], respident=response)
    return "matching_question" if group[1:] else "multiple_choice_question"


def _typed(shown: Element, rules: Element, typed: Number | Words | None) -> str:
    box = _add(_add(shown, "response_str", ident=RESPONSE, rcardinality="Single"), "render_fib")
    _add(box, "response_label", ident="answer1", rshuffle="No")
    if isinstance(typed, Number):
        box.set("fibtype", "Decimal")
        for value in typed.values:
            either = _add(_rule(rules), "or")
            _add(either, "varequal", f"{value:f}", respident=RESPONSE)
            bounds = _add(either, "and")
            for bound in ("vargte", "varlte"):
                _add(bounds, bound, f"{value:f}", respident=RESPONSE)
        return "numerical_question"
    if typed:
        condition = _rule(rules)
        for reply in typed.accepted:
            _add(condition, "varequal", reply, respident=RESPONSE)
        return "short_answer_question"
    _add(_add(rules, "respcondition", continue_="No"), "conditionvar/other")
    return "essay_question"
