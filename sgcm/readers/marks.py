"""How a reader says that words are bold, raised or code: with characters that Unicode keeps out of texts."""

import re
from unicodedata import normalize

BOLD, END_BOLD, RAISED, END_RAISED, LOWERED, END_LOWERED, CODE, END_CODE, PAGE, END_PAGE = map(
    chr, range(0xFDD0, 0xFDDA)
)
LINE_BREAK, DIVIDED = "\ufdda", "\ufddb"  # the second is a hyphen at the end of a printed line
UNREADABLE = "\ufffd"

_ANY = re.compile(f"{PAGE}\\d+{END_PAGE}|[\ufdd0-\ufddf]")
_INVISIBLE = re.compile("\x1b\\[[0-9;]{0,20}m|[\0-\x08\x0e-\x1f\x7f\u00ad\u200b\u2060-\u2064\ufeff\ufdd0-\ufddf]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_SYMBOL_FONT = str.maketrans(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-¢£¥«¬®°±³´µ¶¸¹º»ÅÖ×å·",
    "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖαβχδεφγηιϕκλμνοπθρστυϖωξψζ−′≤∞↔←→°±≥×∝∂÷≠≡≈⊕√⋅∑•",
)


def cleaned(text: str) -> str:
    """A file's own characters, ready to have marks put around them."""
    return _LIGATURE.sub(lambda ligature: normalize("NFKC", ligature[0]), _INVISIBLE.sub("", text))


def unmarked(text: str) -> str:
    return _ANY.sub("", text.replace(LINE_BREAK, " "))


def styled(text: str, bold: bool = False, shift: int = 0) -> str:
    """`shift` is positive for a superscript, and negative for a subscript."""
    if shift:
        return f"{RAISED}{text}{END_RAISED}" if shift > 0 else f"{LOWERED}{text}{END_LOWERED}"
    return f"{BOLD}{text}{END_BOLD}" if bold else text


def page_mark(number: int) -> str:
    return f"{PAGE}{number}{END_PAGE}"


def from_symbol_font(text: str) -> str:
    """Office stores the Symbol font's characters as private ones, so that µ is an m at U+F06D."""
    return re.sub("[\uf020-\uf0ff]", lambda private: chr(ord(private[0]) - 0xF000).translate(_SYMBOL_FONT), text)
