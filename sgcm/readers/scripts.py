"""Raised and lowered text. An exponent stays, as in 10⁶, and a note's mark goes."""

import re

from sgcm.readers.marks import END_LOWERED, END_RAISED, LOWERED, RAISED, unmarked

_RAISED = re.compile(f"{RAISED}([^{RAISED}{END_RAISED}]*){END_RAISED}")
_LOWERED = re.compile(f"{LOWERED}([^{LOWERED}{END_LOWERED}]*){END_LOWERED}")
_FRACTION = re.compile(rf"{RAISED}(\d+){END_RAISED}[/⁄]{LOWERED}(\d+){END_LOWERED}")
_IN_A_TERM = re.compile(rf"{END_RAISED}[^\W_]{{1,3}}$")  # as the y is in x²y³
_UP = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_DOWN = str.maketrans("0123456789+-−", "₀₁₂₃₄₅₆₇₈₉₊₋₋")
_SIGNED_NUMBER = re.compile(r"[\d+\-−–]+")
_ON_THE_LINE = re.compile(r"st|nd|rd|th|[®™°′″']+")
_NOTE_SIGNS = re.compile(r"[*∗]*[†‡§¶,][*∗†‡§¶,]*|\[.*\]")
_NOTE_LABEL = re.compile(r"\(?\d{1,3}(?:[,–-] ?\d{1,3})*\)?,?|[a-z]|[ivx]{2,4}|[*∗†‡,]+")
_ELEMENT = re.compile(r"[A-Z][a-z]?(?![a-z])")
_SHORT_WORD = re.compile(r"it|us|is|so|do|be|me|we|he|up|on|to|of|go|es|[A-Z]{2}")
_TAKES_A_POWER = re.compile(r"(?i)sin|cos|tan|log|mol|sec|min|\w*met(?:re|er)s?|miles?|inch(?:es)?|feet|foot|yards?")
_ARITHMETIC = re.compile(r"[=×÷≈<>+−·]|\bequals\b")


def written(text: str, raised: bool) -> str:
    """As plain text can hold it."""
    if _SIGNED_NUMBER.fullmatch(text):
        return text.translate(_UP if raised else _DOWN)
    if not raised or not text or _ON_THE_LINE.fullmatch(text):
        return text
    return f"^{text}" if text.isalnum() or len(text) == 1 else f"^({text})"


class Scripts:
    """For one document, read in order: 85⁷ is a number with a note only where such notes are in use."""

    def __init__(self) -> None:
        self._last_note = 0

    def resolved(self, text: str) -> str:
        text = text.replace(END_RAISED + RAISED, "").replace(END_LOWERED + LOWERED, "")
        text = _FRACTION.sub(r" \1/\2", text)
        text = _LOWERED.sub(lambda found: _with_own_spaces(found[1], written(found[1].strip(), False)), text)
        return _RAISED.sub(self._raised, _RAISED.sub(self._raised, text))  # an exponent may have its own

    def _raised(self, found: re.Match[str]) -> str:
        label = unmarked(found[1]).strip()
        marked = found.string[max(found.start() - 40, 0) : found.start()]
        before, after = unmarked(marked), unmarked(found.string[found.end() : found.end() + 12])
        if before.rstrip()[-1:].isdigit() and (label == "o" or (label == "0" and re.match(r" ?[CF]\b", after))):
            return "°"
        if _IN_A_TERM.search(marked):
            return _with_own_spaces(found[1], written(label, True))
        is_note = _NOTE_SIGNS.fullmatch(label) or (_NOTE_LABEL.fullmatch(label) and self._is_note(before, label, after))
        if is_note and label.isdecimal():
            self._last_note = int(label)
        return _with_own_spaces(found[1], "" if is_note else written(label, True))

    def _is_note(self, before: str, label: str, after: str) -> bool:
        is_apart = not before or before[-1].isspace() or before[-1] == "("
        if is_apart and label.isdecimal() and _ELEMENT.match(after):  # an isotope
            return False
        before = before.rstrip()
        if not before or before[-1] in "(.,;:!?%\"'”’»":
            return True
        is_early_for_a_note = label in ("2", "3") and self._last_note < int(label) - 1
        if is_early_for_a_note or _ARITHMETIC.search(before[-12:] + after):
            return "," in label
        if before[-1] == ")":
            return bool(re.search(r"[^\W\d]{4}|\d{4}\)$", before.rpartition("(")[2]))
        if number := re.search(r"(?<![^\W\d])\d+(?:[.,]\d+)*$", before):
            return self._is_note_on_number(number[0], label)
        if word := re.search(r"\w+$", before):
            is_symbol = (len(word[0]) < 3 and not _SHORT_WORD.fullmatch(word[0])) or re.fullmatch(r"\d+\D\D?", word[0])
            return not (is_symbol or (label in ("2", "3") and _TAKES_A_POWER.fullmatch(word[0])))
        return is_apart

    def _is_note_on_number(self, number: str, label: str) -> bool:
        if not label.isdecimal():
            return "," in label
        value = int(number) if number.isdecimal() and len(number) < 10 else 0
        is_usual_base = 0 < value <= 10 or value in (100, 1000) or value.bit_count() == 1
        is_year = 1000 < value < 2100
        return not is_usual_base and (is_year or (0 < self._last_note < int(label) and label not in ("2", "3")))


def _with_own_spaces(source: str, text: str) -> str:
    return text + " " * source[-1:].isspace()
