"""The question words that can stand where a date or an amount stands."""

import re
from collections.abc import Callable, Sequence
from itertools import dropwhile

from sgcm.german.chunks import DETERMINER_TAGS, chunk_from, end_of_phrase, is_genitive, is_noun
from sgcm.german.clauses import PREPOSITION_TAGS, Clause
from sgcm.german.gaps import Gap
from sgcm.german.inflection import adjective_stem, case_after
from sgcm.german.modifiers import APPROXIMATE, LARGE_NUMBERS
from sgcm.german.nouns import YEAR, is_plural, word_class
from sgcm.german.numbers import DIMENSIONS, counts_in_the_dative, is_unit
from sgcm.german.parsing import Token

_CALENDAR = re.compile(
    r"Januar|Februar|März|April|Mai|Ju[nl]i|August|(?:Septem|Okto|Novem|Dezem)ber|Jahr(?:hundert|tausend)(?:s|en?)?"
    r"|Chr\.?|\d+er(?:n|-Jahren?)?"
)
_AROUND_A_DATE = re.compile(
    r"(?!\d+\.\d{3}$)\d[\d.:/–-]*|[vn]\.|Jahr(?:e[ns]?|s)?|Anfang|Mitte|Ende|Beginn|Frühjahr|Frühling|Sommer|Herbst|Winter|(?:früh|spät)en"
)
_RANGE_LINKS = ("bis", "und", "oder", "-", "–", "/", "zu", "zum", "zur")
_SPELT_OUT = {"%": "Prozent", "$": "Dollar", "€": "Euro", "°": "Grad", "m": "Meter", "km": "Kilometer"}
_MEANS_ABOUT = APPROXIMATE - {"zu", "und", "oder", "die", "über", "zwischen", "bis", "als"}


def _run_around(word: Token, belongs: Callable[[Token], object], links: Sequence[str]) -> list[Token]:
    """Adjacent words of one kind, across up to two linking words."""
    doc, ends = word.doc, []
    for step in (-1, 1):
        end = at = word.i
        while 0 <= (at := at + step) < len(doc) and abs(at - end) <= 3:
            if belongs(doc[at]):
                end = at
            elif doc[at].lower_ not in links:
                break
        ends.append(end)
    return list(doc[ends[0] : ends[1] + 1])


def _shows_a_date(word: Token) -> bool:
    if YEAR.fullmatch(word.text.rstrip(".")):
        following = word.doc[min(word.i + 1, len(word.doc) - 1)]
        counts = word.dep_ == "nk" and following.tag_ == "NN" and is_plural(following) and word.nbor(-1).tag_ == "APPR"
        return not (is_unit(following) or counts)
    is_counted = word.i > 0 and word.nbor(-1).tag_ == "CARD"
    if word.text == "Uhr":
        return is_counted
    return bool(_CALENDAR.fullmatch(word.text)) and not (is_counted and word.text.startswith("Jahr"))


def _is_of_a_date(word: Token) -> bool:
    is_measured = word.i + 1 < len(word.doc) and is_unit(word.nbor())
    return _shows_a_date(word) or bool(_AROUND_A_DATE.fullmatch(word.text) and not is_measured)


def _without_small_words(answer: Sequence[Token]) -> list[Token]:
    small = (*PREPOSITION_TAGS, *DETERMINER_TAGS, "ADV", "KOKOM")
    return list(dropwhile(lambda word: word.tag_ in small or word.lower_ in APPROXIMATE, answer))


def gap_for_date(answer: Sequence[Token]) -> Gap | None:
    if not (core := _without_small_words(answer)) or not _is_of_a_date(core[0]):
        return None
    doc, date = core[0].doc, _run_around(core[0], _is_of_a_date, (*_RANGE_LINKS, "des", "der", "dem"))
    if len(years := _run_around(core[0], _shows_a_date, (",", "und"))) > 4 and years[1].text == ",":
        date = years
    start = date[0].i - (date[0].i > 0 and date[0].nbor(-1).tag_ == "ART" and not date[0].text.isdigit())
    is_a_year = len(date) < 4 and date[-1].text.isdigit() and (date[0].lemma_ == "Jahr" or date[0].dep_ == "mo")
    is_a_year |= bool(re.fullmatch(r"\d{3} bis \d{3,4}", " ".join(word.text for word in date))) and not chunk_from(
        date[-1].nbor()
    )
    if not (is_a_year or any(map(_shows_a_date, date))) or re.fullmatch(r"\d+er", date[-1].text):
        return None
    if doc[date[-1].i + 1].tag_ == "ADJA" and doc[date[-1].i + 1] in answer:  # "der 1902 gebaute Turm"
        return None
    start -= start > 1 and doc[start - 1].lower_ in _MEANS_ABOUT
    has_preposition = start > 0 and (doc[start - 1].tag_ in PREPOSITION_TAGS or doc[start - 1].lower_ in ("um", "bis"))
    preposition = doc[start - 1].lemma_.lower() if has_preposition else ""
    start -= has_preposition
    if preposition in ("zu", "in") and start and doc[start - 1].lower_ == "bis":
        preposition, start = "bis", start - 1
    is_range = any(word.lower_ in ("bis", "und", "–", "-") or "–" in word.text for word in date)
    words, texts = range(start, date[-1].i + 1), " ".join(word.text for word in date)
    is_an_attribute = not preposition and doc[start].lower_ in ("des", "der") and start and is_noun(doc[start - 1])
    if is_range and is_an_attribute:
        return Gap(words, "welches Zeitraums", "dates")
    if is_range:
        is_listed = "und" in texts and preposition != "zwischen"
        return Gap(
            words,
            ("in welchen Jahren" if texts[-4:].isdigit() and "." not in texts else "wann")
            if is_listed
            else "in welchem Zeitraum",
            "dates",
        )
    is_a_year = bool(re.fullmatch(r"(?:Jahr\w* )?\d+(?: [vn]\. Chr\.?)?", texts))
    has_a_day = bool(re.match(r"\d\d?\. (?!Jahr)", texts))
    unit = "Jahr" if is_a_year else "Tag" if has_a_day else "Jahrhundert" if "Jahrhundert" in texts else ""
    if not preposition and doc[start].tag_ == "ART" and not is_an_attribute:  # it is a subject or an object
        return Gap(words, f"welches {unit}", "date") if unit and doc[start].lower_ == "das" else None
    if is_an_attribute:
        return Gap(words, f"welches {unit}{'e' * (len(unit) < 5)}s" if unit else "welcher Zeit", "date")
    if preposition in ("", "in", "an", "um", "gegen", "zu", "während"):
        describes_a_noun = doc[words.stop].tag_ == "ADJA" and start and doc[start - 1].tag_ == "ART"
        if (
            not unit
            or not start
            or (unit != "Jahr" and not is_noun(doc[start - 1]))
            or date[0].lower_ in ("anfang", "mitte", "ende")
        ):
            return Gap(words, "wann", "date")
        return Gap(
            words, f"{'an' if unit == 'Tag' else 'in'} welchem {unit}", "inner date" if describes_a_noun else "date"
        )
    if preposition in ("seit", "ab", "bis", "für"):
        return Gap(words, f"{preposition} wann", "date")
    if preposition in ("von", "aus", "nach", "vor"):
        return Gap(words, f"{preposition} welchem {unit}" if unit else f"{preposition} welcher Zeit", "date")
    return None


def _is_a_number(word: Token) -> bool:
    return word.tag_ == "CARD" or word.lower_ in LARGE_NUMBERS or bool(re.fullmatch(r"\d[\d.,–-]*\d|\d", word.text))


def gap_for_amount(clause: Clause, answer: Sequence[Token]) -> Gap | None:
    if not (core := _without_small_words(answer)) or not _is_a_number(core[0]) or _shows_a_date(core[0]):
        return None
    doc, number = core[0].doc, _run_around(core[0], _is_a_number, _RANGE_LINKS)
    if sum(word.lower_ == "und" for word in number) > (doc[number[0].i - 1].lower_ == "zwischen"):
        number = _run_around(core[0], _is_a_number, ("bis", "-", "–"))
    start, stop = number[0].i, number[-1].i + 1
    if start and is_noun(doc[start - 1]) and not (is_unit(doc[stop]) or chunk_from(doc[stop])):
        return None  # "Platz 7" is a name
    while start and (word := doc[start - 1]).lower_ in (*_MEANS_ABOUT, "als", "zu", "bis", "über", "zwischen"):
        is_a_bound = word.lower_ == "als" and start > 1 and doc[start - 2].lower_ in ("mehr", "weniger")
        is_a_bound |= word.lower_ == "zu" and start > 1 and doc[start - 2].lower_ == "bis"
        is_a_bound |= word.lower_ == "bis" and doc[start].lower_ == "zu"
        is_a_bound |= word.lower_ == "über" and doc[start - 2].tag_ in (*PREPOSITION_TAGS, "ART")
        if not (is_a_bound or word.lower_ in _MEANS_ABOUT):
            break
        start -= 1
    start += 2 * (doc[start].lower_ == "bis" and doc[start + 1].lower_ == "zu" and doc[start - 1].tag_ == "NN")
    following = doc[stop + 1] if stop + 1 < len(doc) else doc[stop]
    is_measured = is_unit(doc[stop]) or word_class(doc[stop]) == "time"
    if is_measured and (following.lower_ if following.tag_ != "ADJA" else adjective_stem(following)) in DIMENSIONS:
        return Gap(range(start, stop + 1), "wie", "measure")
    start -= start > 0 and doc[start - 1].tag_ in DETERMINER_TAGS
    preposition = doc[start - 1] if start and doc[start - 1].tag_ in PREPOSITION_TAGS else None
    if preposition is not None and preposition.tag_ == "APPRART":
        return None
    links = [word.lower_ for word in number if word.lower_ in ("bis", "und")]
    is_range = links and preposition is not None and preposition.lower_ in ("von", "zwischen")
    opening = f"wie viel {links[0]} " if is_range else ""
    if is_unit(unit := doc[stop]) and not (unit.text.endswith("n") and word_class(unit) == "measure"):
        name = _SPELT_OUT.get(unit.text, unit.text)
        stop += unit.text == "°" and following.text in ("C", "F")
        if name.lower().endswith("meter"):
            is_dative = preposition is not None and case_after(preposition, [], unit) == "Dat"
            return Gap(
                range(start, stop + 1),
                opening + (f"wie vielen {name}n" if is_dative else f"wie viele {name}"),
                "amount",
            )
        return Gap(range(start, stop + 1), f"{opening}wie viel {name}", "amount")
    counted = (
        chunk_from(doc[stop]) if doc[stop].tag_ in ("ADJA", "ADJD", "ADV", "TRUNC") or is_noun(doc[stop]) else None
    )
    if counted is None:
        is_a_share = doc[stop].lower_ in ("der", "dieser", "von", "davon", "seiner", "ihrer")
        asked = "wie viele" if is_a_share or number[0].text.isalpha() else f"{opening}wie viel"
        return Gap(range(start, stop), asked, "bare number")
    noun, *names = [word for word in counted.nouns if word.i >= stop]
    if doc[start].tag_ == "ART" and doc[start].lower_.startswith("ein"):  # the number only describes the noun
        return None
    case = "Gen" if is_genitive(counted) else "".join(noun.morph.get("Case")) if noun.dep_ == "da" else ""
    if preposition is not None:
        is_dative = counts_in_the_dative(clause, preposition, noun)
        case = "Dat" if is_dative else "Gen" if case_after(preposition, [], noun) == "Gen" else "Acc"
    if doc[stop].tag_ == "ADJA" and doc[stop].text.endswith("en") and doc[start].tag_ not in DETERMINER_TAGS:
        case = "Dat"
    ending = {"Dat": "en", "Gen": "er"}.get(case, "e")
    if names and is_plural(noun):  # the names of those that are counted give the answer away
        kept = " ".join(word.text for word in doc[stop : noun.i + 1])
        return Gap(range(start, end_of_phrase(counted, ())), f"{opening}wie viel{ending} {kept}", "odd count")
    rule = "count" if not names and number[0].lower_ not in ("1", "ein") else "odd count"
    return Gap(range(start, stop), f"{opening}wie viel{ending}", rule)
