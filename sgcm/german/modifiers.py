"""Questions about a noun's modifier, which take the noun along: wie viele Kinder, welche Stadt, wessen Sohn."""

import re
from dataclasses import dataclass
from itertools import dropwhile, takewhile

from sgcm.german.clauses import COPULAS, FOCUS_PARTICLES, Clause, Part, subtree, trimmed
from sgcm.german.inflection import WHICH_BY_ARTICLE, WHICH_BY_CONTRACTION
from sgcm.german.nouns import YEAR, is_plural, word_class
from sgcm.german.parsing import Token
from sgcm.german.prepositions import is_accusative, is_idiom

APPROXIMATE = frozenset(
    {"etwa", "rund", "ungefähr", "fast", "knapp", "über", "gut", "mehr", "als", "bis", "zu", "ca.", "circa", "nur"}
    | {"insgesamt", "mindestens", "höchstens", "weniger", "zwischen", "und", "etwas", "genau", "noch", "oder"}
    | {"die", "sehr", "auch"}
)
ABOUT = APPROXIMATE - {"zu", "und", "oder", "die", "über", "zwischen", "bis", "als"}  # these have no other use
LARGE_NUMBERS = frozenset({"millionen", "milliarden", "mio.", "mrd.", "tausend", "hundert"})
# These adjectives count or point, and single nothing out.
_VAGUE = re.compile(
    r"(?:ander|viel|weiter|verschieden|meist|ganz|gesamt|einzeln|solch|gleich|selb|eigen|sogenannt|genannt|zahlreich"
    r"|mehrer|beid|bestimmt|gewiss|unterschiedlich|folgend|entsprechend|jeweilig|wenig|einzig|übrig|restlich|ähnlich"
    r"|besonder|eigentlich|heutig|damalig|ehemalig|divers|sämtlich|etlich|groß|größer|wichtig|hoh|gut|richtig|letzt"
    r"|nächst|möglich|derartig|einig|stark|gering|lang|kurz|weit|erheblich|deutlich|wesentlich|bedeutend|zunehmend|ständig)e[mnrs]?"
)
_QUANTIFIERS = frozenset({"viele", "einige", "wenige", "mehrere", "zahlreiche", "etliche", "manche", "alle", "meisten"})
_RELATIONAL_NOUNS = ("Art", "Fall", "Grund", "Unterschied", "Zusammenhang", "Vergleich", "Kontakt", "Rolle")
_NO_DETERMINER_QUESTION = ("als", "bis", "zwischen", "während", "wegen", "aufgrund", "trotz", "ohne", "neben", "außer")
_ADJECTIVE_TAGS = ("ADJA", "ADJD", "ADV", "KON")


@dataclass(frozen=True)
class Modifier:
    answer: list[Token]
    question_words: str
    fronted: tuple[Token, ...]


def ask_for_modifier(clause: Clause, part: Part, is_asked_whole: bool) -> Modifier | None:
    if part.label == "pd":
        return _measure(part)
    if part.noun is None or part.noun.tag_ != "NN" or part.trailing or part.noun not in part.words:
        return None
    if part.preposition:
        if part.preposition in _NO_DETERMINER_QUESTION or any(
            word.lower_ not in FOCUS_PARTICLES for word in part.words[: part.words.index(part.head)]
        ):
            return None
        return _count(part) or _which(part) if is_asked_whole or _belongs_to_the_verb(clause, part) else None
    if part.label not in ("sb", "oa", "da") or clause.lemma in ("nennen", "heißen"):
        return None
    predicate = clause.labelled("pd")
    if clause.lemma in COPULAS and (
        len(clause.parts) < 2 or (predicate and predicate.is_nominal and part.words[0].tag_ != "ART")
    ):
        return None
    is_identified = predicate is not None and predicate.head.tag_ == "NE"  # "Die größte Stadt ist Rom."
    return _count(part) or _whose(part) or (None if is_identified else _which(part))


def _belongs_to_the_verb(clause: Clause, part: Part) -> bool:
    """With no noun before it, it is no attribute."""
    earlier = clause.before(part)
    if part.label not in ("mo", "op") or is_idiom(part) or part.noun.lemma_ in _RELATIONAL_NOUNS:
        return False
    if part.preposition == "von" or part.noun_class in (None, "time"):
        return False
    return earlier is None or earlier.words[-1].tag_ in ("ADV", "PPER", "PRF", "PIS", "PROAV")


def _measure(part: Part) -> Modifier | None:
    """As in "zwei Meter lang"."""
    head = part.head
    if head.tag_ != "ADJD" or head != part.words[-1] or head.morph.get("Degree") != ["Pos"]:
        return None
    is_measured = any(child.dep_ == "ams" and child.i == head.i - 1 for child in head.lefts)
    return Modifier(part.words[:-1], "wie", (head,)) if is_measured and head.nbor(-1).tag_ == "NN" else None


def _count(part: Part) -> Modifier | None:
    at = part.words.index(part.noun) + (part.noun.lower_ in LARGE_NUMBERS)
    number = part.words[part.words.index(part.head) + 1 if part.preposition else 0 : at]
    counted = list(takewhile(lambda word: word.text != ",", part.words[at:]))
    while number and number[-1].tag_ == "ADJA" and number[-1].lower_ not in _QUANTIFIERS:
        counted.insert(0, number.pop())
    noun = next((word for word in counted if word.tag_ == "NN"), None)
    is_number = [word.tag_ == "CARD" or word.lower_ in LARGE_NUMBERS | _QUANTIFIERS for word in number]
    if part.label == "da" or not any(is_number) or noun is None or not is_plural(noun):
        return None
    if not all(yes or word.lower_ in APPROXIMATE for yes, word in zip(is_number, number, strict=True)):
        return None
    if word_class(noun) == "part" or any(word.tag_ in ("KON", "CARD") for word in counted):
        return None
    is_definite = number[0].lower_ == "die" and number[-1].lower_ != "meisten"
    if (
        is_definite
        or YEAR.fullmatch(number[0].text)
        or (counted[0].tag_ == "ADJA" and number[-1].lower_ in ("alle", "meisten", "manche"))
    ):
        return None
    words = f"{part.preposition} wie viele{'' if is_accusative(part) else 'n'}" if part.preposition else "wie viele"
    return Modifier(number, words, tuple(counted))


def _whose(part: Part) -> Modifier | None:
    """As in "Goethes Vater", "sein Vater" and "der Sohn des Königs"."""
    if part.label == "sb" and part.words[0].tag_ == "PPOSAT" and part.words[1:] == [part.head]:
        return Modifier(part.words[:1], "wessen", (part.head,))
    owner = next((child for child in part.head.children if child.dep_ == "ag"), None)
    if owner is None or word_class(owner) != "person" or word_class(part.head) in ("part", "measure"):
        return None
    words = [word for word in subtree(owner) if word in part.words]
    rest = [word for word in part.words if word not in words and word.lower_ not in WHICH_BY_ARTICLE]
    is_simple = rest == [part.head] and not part.head.lemma_.lower().endswith(("zahl", "teil"))
    return Modifier(words, "wessen", (part.head,)) if is_simple and words[-1].text != "," else None


def _around_noun(part: Part) -> tuple[list[Token], list[Token]]:
    """The noun's own words before and after it."""
    at = part.words.index(part.noun)
    before = part.words[part.words.index(part.head) + 1 if part.preposition else 0 : at]
    return list(dropwhile(lambda word: word.lower_ in FOCUS_PARTICLES, before)), part.words[at + 1 :]


def _which(part: Part) -> Modifier | None:
    """As in "die [roten] Äpfel", "im Jahr [1832]" and "die Leute [aus der Stadt]"."""
    noun, (before, after) = part.noun, _around_noun(part)
    adjectives = before[1:] if before and before[0].tag_ == "ART" else before
    links = [child for child in noun.rights if not child.is_punct]
    if (
        word_class(noun) in ("part", "measure", None)
        or (noun.ent_type_ and not noun.lemma_.endswith("krieg"))
        or any(word.tag_ not in _ADJECTIVE_TAGS for word in adjectives)
    ):
        return None
    if len(links) > 1 or not (determiner := _determiner(part, before)):
        return None
    words, link = f"{part.preposition or ''} {determiner}".strip(), links[0] if links else None
    is_attribute = link is not None and link.dep_ in ("ag", "pg", "mnr") and all(word.text != "," for word in after)
    can_go_along = (
        not after or (is_attribute and (links[0].dep_ != "mnr" or len(after) < 4)) or after[-1].text == "Chr."
    )
    if adjectives and _singles_out(adjectives, noun) and can_go_along:
        return Modifier(before, words, (noun, *after))
    if link is None or adjectives or not after or noun.lemma_ in _RELATIONAL_NOUNS:
        return None
    if after[0].text == "," and link.dep_ != "rc":
        return None
    if link.dep_ == "rc" or (
        link.dep_ == "mnr" and link.lemma_ in ("in", "aus", "mit", "auf", "ohne") and is_attribute
    ):
        return Modifier(trimmed(after), words, (noun,))
    is_name = all(word.tag_ == "NE" for word in after) or (noun.lemma_ == "Jahr" and YEAR.fullmatch(after[-1].text))
    return Modifier(after, words, (noun,)) if is_name and link.dep_ == "nk" and determiner.startswith("welch") else None


def _singles_out(adjectives: list[Token], noun: Token) -> bool:
    if adjectives[-1].tag_ != "ADJA" or any(_VAGUE.fullmatch(word.lower_) for word in adjectives):
        return False
    is_plain = all(word.text[0].islower() or word.i == 0 for word in adjectives)  # no name, as "Rotes Meer" is
    return is_plain or noun.lemma_.endswith(("krieg", "Jahrhundert"))


def _determiner(part: Part, before: list[Token]) -> str | None:
    """The noun keeps its case, which "welch" takes from the article or from an adjective without one."""
    if part.head.tag_ == "APPRART":
        return WHICH_BY_CONTRACTION.get(part.head.lower_[-1])
    if not before:
        return "welche" if is_plural(part.noun) and part.label in ("sb", "oa") else None
    if before[0].tag_ == "ART":
        return (
            f"was für {before[0].lower_}"
            if before[0].lower_.startswith("ein")
            else WHICH_BY_ARTICLE.get(before[0].lower_)
        )
    ending = re.search(r"e[mnrs]?$", before[-1].text)
    return ending and f"welch{ending[0]}"
