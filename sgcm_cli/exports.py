"""Results in the formats that people take elsewhere. Each is written piece by piece, so memory stays flat."""

import csv
import hashlib
import html
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from string import ascii_lowercase
from typing import Any
from xml.etree import ElementTree

from sgcm_cli.printing import labelled

Result = dict[str, Any]

SHORT_ANSWER_WORDS = 3  # Moodle marks an answer by its exact words, which is fair only for a short one
CSV_COLUMNS = (
    *("question", "answer", "question_type", "distractor_1", "distractor_2", "distractor_3", "evidence"),
    *("score", "support", "start", "end", "source", "row", "id"),
)


def options_of(result: Result) -> list[str]:
    """The answer among its distractors, in an order that looks random but is always the same. None if it has none."""
    options = [result["answer"], *result["distractors"]] if result.get("distractors") else []
    return sorted(options, key=lambda option: hashlib.sha256(ascii((result["question"], option)).encode()).digest())


def _evidence(result: Result) -> str:
    return " ".join(" ".join(one["text"].split()) for one in sorted(result["evidence"], key=lambda one: one["start"]))


def readable(results: Iterable[Result]) -> Iterator[str]:
    for number, result in enumerate(results):
        lines = (
            [("Source:   ", f"{result['source']}" + f", row {result.get('row')}" * ("row" in result))]
            if "source" in result
            else []
        )
        lines += [("Question: ", result["question"])]
        lines += [
            (f"          {letter}) ", text) for letter, text in zip(ascii_lowercase, options_of(result), strict=False)
        ]
        lines += [("Answer:   ", result["answer"])]
        lines += [("Check:    ", "The text does not seem to support this answer.")] * (
            not result.get("supported", True)
        )
        lines += [("Evidence: ", sentence["text"]) for sentence in result["evidence"]]
        yield "\n" * (number > 0) + "".join(labelled(label, text) + "\n" for label, text in lines)


def json_lines(results: Iterable[Result]) -> Iterator[str]:
    return (json.dumps(result) + "\n" for result in results)


def csv_rows(results: Iterable[Result]) -> Iterator[str]:
    from sgcm.readers.cells import guarded

    def line(cells: Iterable[Any]) -> str:
        text = io.StringIO()
        csv.writer(text, quoting=csv.QUOTE_ALL).writerow("" if cell is None else guarded(str(cell)) for cell in cells)
        return text.getvalue()

    yield "\ufeff" + line(CSV_COLUMNS)  # without the mark, Excel does not read UTF-8
    for result in results:
        wrong = {f"distractor_{number}": text for number, text in enumerate(result.get("distractors", ()), start=1)}
        yield line(map({**result, **wrong, "evidence": _evidence(result)}.get, CSV_COLUMNS))


def _markdown(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<>&#|~$]|^[-+=]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", text)


def worksheet(results: Iterable[Result]) -> Iterator[str]:
    yield "# Questions\n"
    for number, result in enumerate(results, start=1):
        lines = [
            f"{letter}) {_markdown(text)}" for letter, text in zip(ascii_lowercase, options_of(result), strict=False)
        ]
        yield _numbered(number, _markdown(result["question"]), *(lines or ["\\_" * 40]))


def answer_key(results: Iterable[Result]) -> Iterator[str]:
    yield "# Answer key\n"
    for number, result in enumerate(results, start=1):
        options = options_of(result)
        letter = f"{ascii_lowercase[options.index(result['answer'])]}) " if options else ""
        yield _numbered(number, letter + _markdown(result["answer"]), f"> {_markdown(_evidence(result))}")


def _numbered(number: int, first: str, *others: str) -> str:
    mark = f"{number}. "
    return f"\n{mark}{first}\n" + "".join(f"\n{' ' * len(mark)}{paragraph}\n" for paragraph in others)


def moodle(results: Iterable[Result]) -> Iterator[str]:
    def add(parent: ElementTree.Element, tag: str, text: str, **attributes: str) -> None:
        text = re.sub("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", "\ufffd", text)  # XML cannot hold these
        escaped = html.escape(text, quote=False) if attributes.get("format") == "html" else text
        ElementTree.SubElement(ElementTree.SubElement(parent, tag, attributes), "text").text = escaped

    yield '<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n'
    for number, result in enumerate(results, start=1):
        answer, options = result["answer"], options_of(result)
        is_short = len(answer.split()) <= SHORT_ANSWER_WORDS and result["start"] is not None
        kind = "multichoice" if options else "shortanswer" if is_short else "essay"
        question = ElementTree.Element("question", type=kind)
        add(question, "name", f"Question {number:03}")
        add(question, "questiontext", result["question"], format="html")
        add(question, "generalfeedback", _evidence(result), format="html")
        settings = {
            "multichoice": {"single": "true", "shuffleanswers": "true", "answernumbering": "abc"},
            "shortanswer": {"usecase": "0"},
            "essay": {"responseformat": "plain", "responserequired": "1", "responsefieldlines": "5"},
        }
        for name, value in settings[kind].items():
            ElementTree.SubElement(question, name).text = value
        for option in options:
            add(question, "answer", option, fraction="100" if option == answer else "0", format="html")
        if kind == "shortanswer":
            typed = answer.translate(str.maketrans("‘’“”", "''\"\"")).strip(".,;:!") or answer
            for form in dict.fromkeys([answer, typed, re.sub(r"(?i)^(?:the|an?) (?=\S)", "", typed)]):
                add(
                    question, "answer", form.replace("*", "\\*"), fraction="100", format="plain_text"
                )  # * is a wildcard
        if kind == "essay":
            add(question, "graderinfo", answer, format="html")
        ElementTree.indent(question, level=1)
        yield f"  {ElementTree.tostring(question, encoding='unicode')}\n"
    yield "</quiz>\n"


def anki(results: Iterable[Result]) -> Iterator[str]:
    def field(text: str) -> str:
        """As entities, these open no comment, formula, sound or LaTeX, and end no field or line."""
        return re.sub(r"^[#=+\-@ ]|[\[\\\t\r\n]", lambda found: f"&#{ord(found[0])};", html.escape(text))

    yield "#separator:tab\n#html:true\n"
    for result in results:
        options = "".join(f"<li>{field(option)}</li>" for option in options_of(result))
        front = field(result["question"]) + f"<ol type=a>{options}</ol>" * bool(options)
        yield f"{front}\t{field(result['answer'])}<blockquote>{field(_evidence(result))}</blockquote>\n"


Export = Callable[[Iterable[Result]], Iterator[str]]

EXPORTS: dict[str, Export] = {
    "text": readable,
    "jsonl": json_lines,
    "csv": csv_rows,
    "markdown": worksheet,
    "moodle": moodle,
    "anki": anki,
}
SUFFIXES = {"text": ".txt", "jsonl": ".jsonl", "csv": ".csv", "markdown": ".md", "moodle": ".xml", "anki": ".tsv"}
