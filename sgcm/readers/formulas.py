"""Formulas as one line of text, from MathML and from Office's own markup."""

import re
from typing import Any

from sgcm.readers.marks import cleaned
from sgcm.readers.scripts import written

_FRACTIONS = dict(zip(["1/2", "1/3", "2/3", "1/4", "3/4", "1/8", "3/8", "5/8", "7/8"], "½⅓⅔¼¾⅛⅜⅝⅞", strict=True))
_ACCENTS = {**dict.fromkeys("‾¯", "\u0304"), "→": "\u20d7", "^": "\u0302", "~": "\u0303", "˙": "\u0307"}
_SPACED = set("=≠≈≡<>≤≥×÷→←↔⇌⇒∈∝")
_UNSEEN = ("annotation", "annotation-xml", "mphantom")
_FROM_OFFICE = {"f": "mfrac", "sSup": "msup", "sSub": "msub", "sSubSup": "msubsup", "t": "mi", "d": "mfenced"}


def formula_text(element: Any) -> str:
    return re.sub(r"(?<=\() | (?=[),])", "", re.sub(r"\s+", " ", _text(element))).rstrip()


def _name(element: Any) -> str:
    name = element.tag.rpartition("}")[2].rpartition(":")[2]
    return _FROM_OFFICE.get(name, name)


def _text(element: Any) -> str:
    name = _name(element)
    if name in ("mi", "mn", "mo", "mtext", "ms"):
        own = cleaned("".join(element.itertext()))
        own = own if name == "mtext" else own.strip()
        is_function = name == "mi" and own in ("sin", "cos", "tan", "log", "ln", "exp", "lim")
        return f" {own} " if own in _SPACED or is_function else own
    children = [child for child in element if _name(child) not in _UNSEEN and not _name(child).endswith("Pr")]
    match name, [_text(child) for child in children]:
        case "mfrac", [above, below] if element.get("linethickness", "1").strip("ptx") == "0":
            return f"{above} choose {below}"
        case "mover", [base, accent] if accent.strip() in _ACCENTS:
            return base + _ACCENTS[accent.strip()]
        case "mfrac", [above, below]:
            fraction = f"{_grouped(above)}/{_grouped(below)}"
            return _FRACTIONS.get(fraction) or f" {fraction} "  # so that 2 and 1/5 are not 21/5
        case "msup", [base, above]:
            return base.rstrip() + _script(above, True)
        case "msub" | "munder", [base, below]:
            return base.rstrip() + _script(below, False)
        case "msubsup" | "munderover", [base, below, above]:
            return base.rstrip() + _script(below, False).rstrip() + _script(above, True)
        case ("mroot", [inside, degree]) | ("rad", [degree, inside]):
            return f"{written(degree, True)}√{_grouped(inside)}"
        case "msqrt", parts:
            return f"√{_grouped(''.join(parts))}"
        case "mfenced", parts:
            return element.get("open", "(") + ", ".join(parts) + element.get("close", ")")
        case "mtable" | "mtr" | "mspace", parts:
            return ("; " if name == "mtable" else " ").join(parts) or " "
        case _, parts:
            return "".join(parts)
    raise AssertionError


def _script(text: str, raised: bool) -> str:
    text = "".join(text.split())
    if raised and text == "∘":
        return "°"
    script = written(text, raised)
    if not raised and script == text:
        script = f"_{text}" if text.isalnum() else f"_({text})"
    return f"{script} " if script.startswith(("^", "_")) else script  # which shows where it ends


def _grouped(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"[\d.]+|[^\W\d][⁰¹²³⁴-⁹₀-₉]*|\([^()]*\)", text) else f"({text})"
