"""Raised and lowered text. An exponent stays, as in 10⁶, and a note's mark goes."""

import re

from sgcm.readers.marks import END_LOWERED, END_RAISED, LOWERED, RAISED, unmarked

_RAISED = re.compile(f"{RAISED}([^{RAISED}{END_RAISED}]*){END_RAISED}")
_LOWERED = re.compile(f"{LOWERED}([^{LOWERED}{END_LOWERED}]*){END_LOWERED}")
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
        text = _LOWERED.sub(lambda found: _with_own_spaces(found[1], written(found[1].strip(), False)), text)
        return _RAISED.sub(self._raised, text)

    def _raised(self, found: re.Match[str]) -> str:
        label = unmarked(found[1]).strip()
        before = unmarked(found.string[max(found.start() - 40, 0) : found.start()])
        after = unmarked(found.string[found.end() : found.end() + 12])
        if label in ("o", "0") and before[-1:].isdigit() and re.match(r" ?[CF]\b", after):
            return "°"
        is_note = _NOTE_SIGNS.fullmatch(label) or (_NOTE_LABEL.fullmatch(label) and self._is_note(before, label, after))
        if is_note and label.isdecimal():
            self._last_note = int(label)
        return _with_own_spaces(found[1], "" if is_note else written(label, True))

    def _is_note(self, before: str, label: str, after: str) -> bool:
        if not before or before[-1].isspace() or before[-1] == "(":
            return not (label.isdecimal() and _ELEMENT.match(after))  # an isotope
        if before[-1] == ")":
            return bool(re.search(r"[^\W\d]{4}|\d{4}\)$", before.rpartition("(")[2]))
        if number := re.search(r"(?<![^\W\d])\d+(?:[.,]\d+)*$", before):
            return self._is_note_on_number(number[0], label, before[-12:] + after)
        if word := re.search(r"\w+$", before):
            is_symbol = (len(word[0]) < 3 and not _SHORT_WORD.fullmatch(word[0])) or re.fullmatch(r"\d+\D\D?", word[0])
            return not (is_symbol or (label in ("2", "3") and _TAKES_A_POWER.fullmatch(word[0])))
        return before[-1] in ".,;:!?%\"'”’»"

    def _is_note_on_number(self, number: str, label: str, around: str) -> bool:
        if not label.isdecimal() or _ARITHMETIC.search(around):
            return "," in label
        value = int(number) if number.isdecimal() and len(number) < 10 else 0
        is_usual_base = 0 < value <= 10 or value in (100, 1000) or value.bit_count() == 1
        is_year = 1000 < value < 2100
        return not is_usual_base and (is_year or (0 < self._last_note < int(label) and label not in ("2", "3")))


def _with_own_spaces(source: str, text: str) -> str:
    return text + " " * source[-1:].isspace()
