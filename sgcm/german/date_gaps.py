"""The question words that can stand where a date stands."""

import re
from collections.abc import Sequence

from sgcm.german.chunks import chunk_from, is_noun, run_around, without_small_words
from sgcm.german.clauses import PREPOSITION_TAGS
from sgcm.german.gaps import Gap
from sgcm.german.modifiers import ABOUT
from sgcm.german.nouns import YEAR, is_plural
from sgcm.german.numbers import RANGE_LINKS, is_unit
from sgcm.german.parsing import Token

_CALENDAR = re.compile(
    r"Januar|Februar|März|April|Mai|Ju[nl]i|August|(?:Septem|Okto|Novem|Dezem)ber|Jahr(?:hundert|tausend)(?:s|en?)?"
    r"|Chr\.?|\d+er(?:n|-Jahren?)?"
)
_AROUND_A_DATE = re.compile(
    r"(?!\d+\.\d{3}$)\d[\d.:/–-]*|[vn]\.|Jahr(?:e[ns]?|s)?|Anfang|Mitte|Ende|Beginn|Frühjahr|Frühling|Sommer|Herbst"
    r"|Winter|(?:früh|spät)en"
)
_GENITIVES = {"Jahr": "welches Jahres", "Tag": "welches Tages", "Jahrhundert": "welches Jahrhunderts"}


def shows_a_date(word: Token) -> bool:
    follows = word.nbor(-1).tag_ if word.i else ""
    if YEAR.fullmatch(word.text.rstrip(".")):
        following = word.doc[min(word.i + 1, len(word.doc) - 1)]
        counts = word.dep_ == "nk" and following.tag_ == "NN" and is_plural(following) and follows == "APPR"
        return not (is_unit(following) or counts)
    if word.text == "Uhr":
        return follows == "CARD"
    return bool(_CALENDAR.fullmatch(word.text)) and not (follows == "CARD" and word.text.startswith("Jahr"))


def _is_of_a_date(word: Token) -> bool:
    is_measured = word.i + 1 < len(word.doc) and is_unit(word.nbor())
    return shows_a_date(word) or bool(_AROUND_A_DATE.fullmatch(word.text) and not is_measured)


def _date_at(answer: Sequence[Token]) -> list[Token]:
    """The whole date, range or list of years that the answer begins in."""
    if not (core := without_small_words(answer)) or not _is_of_a_date(core[0]):
        return []
    years = run_around(core[0], shows_a_date, (",", "und"))
    is_a_list = len(years) > 4 and years[1].text == ","
    date = years if is_a_list else run_around(core[0], _is_of_a_date, (*RANGE_LINKS, "des", "der", "dem"))
    last, following = date[-1], date[-1].nbor()
    is_an_early_year = len(date) < 4 and last.text.isdigit() and (date[0].lemma_ == "Jahr" or date[0].dep_ == "mo")
    is_an_early_year |= bool(re.fullmatch(r"\d{3} bis \d{3,4}", _text(date))) and not chunk_from(following)
    # As in "die 1848er Revolution" and "der 1902 gebaute Turm".
    describes_the_answer = re.fullmatch(r"\d+er", last.text) or (following.tag_ == "ADJA" and following in answer)
    return date if (is_an_early_year or any(map(shows_a_date, date))) and not describes_the_answer else []


def _text(date: Sequence[Token]) -> str:
    return " ".join(word.text for word in date)


def _opening(date: Sequence[Token]) -> tuple[int, str]:
    """Where its phrase starts, and with which preposition."""
    doc, start = date[0].doc, date[0].i
    start -= start > 0 and doc[start - 1].tag_ == "ART" and not date[0].text.isdigit()
    start -= start > 1 and doc[start - 1].lower_ in ABOUT
    if not start or not (doc[start - 1].tag_ in PREPOSITION_TAGS or doc[start - 1].lower_ in ("um", "bis")):
        return start, ""
    preposition = doc[start - 1].lemma_.lower()
    if preposition in ("zu", "in") and start > 1 and doc[start - 2].lower_ == "bis":
        return start - 2, "bis"
    return start - 1, preposition


def _unit(text: str) -> str:
    if re.fullmatch(r"(?:Jahr\w* )?\d+(?: [vn]\. Chr\.?)?", text):
        return "Jahr"
    return "Tag" if re.match(r"\d\d?\. (?!Jahr)", text) else "Jahrhundert" * ("Jahrhundert" in text)


def gap_for_date(answer: Sequence[Token]) -> Gap | None:
    if not (date := _date_at(answer)):
        return None
    doc, text, (start, preposition) = date[0].doc, _text(date), _opening(date)
    words, unit = range(start, date[-1].i + 1), _unit(text)
    follows_a_noun = start > 0 and is_noun(doc[start - 1])
    is_genitive = follows_a_noun and doc[start].lower_ in ("des", "der")
    if any(word.lower_ in ("bis", "und", "-") or "–" in word.text for word in date):
        return Gap(words, "welches Zeitraums" if is_genitive else _ask_for_several(text, preposition), "dates")
    if is_genitive:
        asked = _GENITIVES.get(unit, "welcher Zeit")
    elif doc[start].tag_ == "ART":  # a subject or an object
        asked = f"welches {unit}" if unit and doc[start].lower_ == "das" else ""
    elif preposition in ("", "in", "an", "um", "gegen", "zu", "während"):
        # Inside a sentence, "in welchem Jahr" reads better than "wann", and it can also describe a noun.
        is_exact = unit and date[0].lower_ not in ("anfang", "mitte", "ende")
        names_its_unit = is_exact and start and (unit == "Jahr" or follows_a_noun)
        asked = f"{'an' if unit == 'Tag' else 'in'} welchem {unit}" if names_its_unit else "wann"
    elif preposition in ("von", "aus", "nach", "vor"):
        asked = f"{preposition} welchem {unit}" if unit else f"{preposition} welcher Zeit"
    else:
        asked = f"{preposition} wann" * (preposition in ("seit", "ab", "bis", "für"))
    return Gap(words, asked, "date") if asked else None


def _ask_for_several(text: str, preposition: str) -> str:
    if " und " not in text or preposition == "zwischen":
        return "in welchem Zeitraum"
    return "in welchen Jahren" if text[-4:].isdigit() and "." not in text else "wann"
