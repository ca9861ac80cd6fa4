"""Questions about what an encyclopedia puts in brackets: another name, a translation, an abbreviation or dates."""

import re
from collections.abc import Iterator
from typing import Any

from sgcm.german.annotation import Draft
from sgcm.german.chunks import chunk_at, ends_a_phrase, is_noun
from sgcm.german.clauses import is_finite
from sgcm.german.inflection import inside_sentence
from sgcm.german.nouns import YEAR, is_plural, word_class
from sgcm.german.parsing import Token, Words
from sgcm.processing.sentences import Span

_LANGUAGES = {"engl": "Englisch", "lat": "Latein", "frz": "Französisch", "franz": "Französisch", "dt": "Deutsch"}
_LANGUAGE = re.compile(rf"(?:\b(\w+isch|[Dd]eutsch)|\b({'|'.join(_LANGUAGES)})\.):?\s*(für\s*)?[„\"‚»]?$")
_NAMED = re.compile(r"\b(auch|kurz|früher|ehemals|ursprünglich|heute|eigentlich|bürgerlich)(?: nur)?:?\s*[„\"‚»]?$")
_MEANING = re.compile(r"\b(?:wörtlich|übersetzt|für)(?: etwa)?:?\s*[„\"‚»]$")
_ABBREVIATION = re.compile(r"(?:[A-ZÄÖÜ][a-z]?){2,6}")
_LIFE = re.compile(r"\(([^()–;]*?\d{3,4})\s*(?:–|-|bis)\s*([^()–;]*?\d{3,4})\)")


def ask_about_an_aside(text: str, answer: Span, words: Words, doc: Any) -> Draft | None:
    earlier = [at for at, span in enumerate(words.spans) if span[1] <= answer[0]]
    if not earlier or not is_noun(host := doc[earlier[-1]]) or not (name := _name(host)):
        return None
    start, marked = words.spans[host.i][1], text[slice(*answer)]
    inner = answer[0] + len(marked) - len(marked.lstrip('(„"‚ ')), answer[0] + len(marked.rstrip(')“"‘,.; '))
    if (bracket := text.find("(", start, inner[0])) < 0:
        return None
    is_many = is_finite(host.nbor()) and is_plural(host.nbor()) and name[0].i == 0
    for rule, wording in _wordings(text, bracket, inner, host, is_many):
        before, after = wording.split("…")
        question = [*before.split(), *map(inside_sentence, name), *after.split(), "?"]
        signs = "aside", f"aside {rule}", *["aside of a later name"] * (name[0].i > 0)
        return Draft(question, range(name[0].i, host.i + 1), signs)
    return None


def _name(host: Token) -> list[Token]:
    """In the nominative: the subject that opens the sentence, or a bare name."""
    opening, chunk = list(host.doc[: host.i + 1]), chunk_at(host)
    if opening[0].tag_ in ("ART", "NN", "NE", "FM", "ADJA") and opening[0].lower_ not in (
        "den",
        "dem",
        "einen",
        "einem",
    ):
        if not any(ends_a_phrase(word) or word.text == "," for word in opening):
            return opening
    names = chunk.nouns[len(chunk.nouns) > 1 and chunk.nouns[0].tag_ == "NN" and bool(chunk.before) :]
    is_bare = len(names) < len(chunk.nouns) or not chunk.before
    return names if is_bare and host.tag_ != "NN" and names[-1] == host else []


def _wordings(text: str, bracket: int, answer: Span, host: Token, is_many: bool) -> Iterator[tuple[str, str]]:
    """The rule and the question, with dots for the name."""
    before, marked = text[bracket + 1 : answer[0]], text[slice(*answer)]
    is_called, gets = ("heißen", "werden") if is_many else ("heißt", "wird")
    if life := _LIFE.match(text, bracket):
        is_first, is_last = answer[0] < life.end(1), answer[1] > life.start(2)
        if word_class(host) == "person" and answer[1] <= life.end():
            yield (
                "life",
                "Wann lebte …" if is_first and is_last else "Wann starb …" if is_last else "Wann wurde … geboren",
            )
        return
    if YEAR.search(marked):
        return
    language = _LANGUAGE.search(before)
    if _MEANING.search(before) or (language and language[3]):
        yield "meaning", "Was bedeutet der Name …" if host.doc[0].tag_ != "ART" else "Was bedeutet …"
    elif _ABBREVIATION.fullmatch(marked) and marked != host.text and sum(map(str.isupper, marked)) > 1:
        yield "abbreviation", f"Wie {gets} … abgekürzt"
    elif language:
        yield "language", f"Wie {is_called} … auf {_LANGUAGES.get(language[2]) or language[1].capitalize()}"
    elif named := _NAMED.search(before):
        past = "hießen" if is_many else "hieß"
        was = named[1] in ("früher", "ehemals", "ursprünglich")
        yield (
            "name",
            f"Wie {past if was else is_called} … {named[1]}" if named[1] != "auch" else f"Wie {gets} … auch genannt",
        )
    elif marked[:1].isupper() and host.ent_type_ != "PER" and not re.search(r"[\d*†]|\b(?:in|von|bei|vgl|B)\b", before):
        yield "other name", f"Wie {gets} … auch genannt"
