"""Refuses a text in a language that a model does not know. In doubt, it lets the text pass."""

import re
from functools import cache
from typing import Any

from sgcm.readers.document import Document

SAMPLES, SAMPLE_CHARACTERS = 5, 400
COMMON_SHARE = 0.08  # of the words: with so many of its commonest, a text needs no closer look
FEWEST_BYTES = 14
LEAD = 4.0  # in log-likelihood, for each square root of the text's bytes

_WORD = re.compile(r"[^\W\d_]+")
_SERIES = re.compile(r"\b(?:\w+, ){2,}")  # of terms, which are often borrowed: "femur, tibia, fibula"
_AFTER_LATIN, _NO_LANGUAGE = "\u0250", "zxx"
_LISTED = """
    af:Afrikaans am:Amharic ar:Arabic as:Assamese az:Azerbaijani be:Belarusian bg:Bulgarian bn:Bengali br:Breton
    bs:Bosnian ca:Catalan cs:Czech cy:Welsh da:Danish de:German el:Greek en:English eo:Esperanto es:Spanish
    et:Estonian eu:Basque fa:Persian fi:Finnish fr:French ga:Irish gl:Galician gu:Gujarati ha:Hausa he:Hebrew
    hi:Hindi hr:Croatian hu:Hungarian hy:Armenian id:Indonesian ig:Igbo is:Icelandic it:Italian ja:Japanese
    ka:Georgian kk:Kazakh km:Khmer kn:Kannada ko:Korean ku:Kurdish ky:Kyrgyz la:Latin lo:Lao lt:Lithuanian
    lv:Latvian mk:Macedonian ml:Malayalam mn:Mongolian mr:Marathi ms:Malay mt:Maltese my:Burmese ne:Nepali nl:Dutch
    no:Norwegian or:Odia pa:Punjabi pl:Polish ps:Pashto pt:Portuguese ro:Romanian ru:Russian si:Sinhala sk:Slovak
    sl:Slovene so:Somali sq:Albanian sr:Serbian sv:Swedish sw:Swahili ta:Tamil te:Telugu th:Thai tl:Tagalog
    tr:Turkish uk:Ukrainian ur:Urdu uz:Uzbek vi:Vietnamese xh:Xhosa yo:Yoruba zh:Chinese zu:Zulu
"""
_NAMES = dict(entry.split(":") for entry in _LISTED.split())
_COMMON = {
    "en": {"the", "and", "of", "that", "with", "were", "this", "from", "have", "which", "his", "she", "they", "it"},
    "de": {"der", "das", "und", "ist", "nicht", "ein", "eine", "mit", "von", "zu", "im", "auf", "sich", "sind", "für"},
}
_CURES = {
    "en": "Use the English model, which is the default of `sgcm ask` and of the pipeline.",
    "de": 'Use the German model: `sgcm qud FILE`, or model=sgcm.checkpoint("pointer-generator-de").',
}
_ANY_CURE = "Translate it, or train a checkpoint on that language, with --data_language to name it."


def check_language(text: str | Document, known: str | None) -> None:
    """`known` is the model's language, such as `en` or `pt-BR`. None lets every text pass."""
    code = re.split("[-_]", known or "")[0].lower()
    if code and (found := language_other_than(code, text)):
        cure = _CURES.get(found) or _ANY_CURE
        raise ValueError(f"The text is in {_NAMES[found]}, and this model knows only {_NAMES[code]}. {cure}")


def language_other_than(code: str, text: str | Document) -> str | None:
    """None unless the text is surely in another."""
    sample = _sample(text)
    return (
        found if (found := _other_language(sample, code)) and _other_language(_SERIES.sub("", sample), code) else None
    )


def _sample(text: str | Document) -> str:
    """From all over a long text, so that no quotation or abstract decides."""
    if isinstance(text, Document):
        blocks = text.prose[:: len(text.prose) // 50 + 1]
        text = " ".join(text.text[block.start : block.end] for block in blocks)
    if len(text) <= SAMPLES * SAMPLE_CHARACTERS:
        return text
    return " ".join(text[len(text) * at // SAMPLES :][:SAMPLE_CHARACTERS] for at in range(SAMPLES))


def _other_language(text: str, code: str) -> str | None:
    words = _WORD.findall(text.lower() if text.isupper() else text)
    # Names say nothing of the language: neither those with a capital, nor those in another script.
    is_latin = 2 * sum(word[0] < _AFTER_LATIN for word in words) > len(words)
    plain = [word for word in words if not word[0].isupper() and (word[0] < _AFTER_LATIN or not is_latin)]
    if code not in _NAMES or _is_full_of(code, plain):
        return None
    found = _leader(" ".join(words), code)
    is_enough = sum(size for word in plain if (size := len(word.encode())) > 3) >= FEWEST_BYTES  # "de la" is a name's
    # German nouns have capitals too, so little may be left of a German sentence.
    return found if found and (_leader(" ".join(plain), code) if is_enough else _is_full_of(found, plain)) else None


def _is_full_of(code: str, words: list[str]) -> bool:
    return sum(word in _COMMON.get(code, ()) for word in words) > COMMON_SHARE * len(words)


def _leader(text: str, code: str) -> str | None:
    scores = {name: score for name, score in _identifier().rank(text) if name in _NAMES or name == _NO_LANGUAGE}
    best = max(scores, key=scores.__getitem__)
    return best if best in _NAMES and scores[best] - scores[code] > LEAD * len(text.encode()) ** 0.5 else None


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)
