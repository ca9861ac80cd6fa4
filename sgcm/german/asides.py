"""Questions about what an encyclopedia puts in brackets: another name, a translation, an abbreviation or dates."""

import re
from typing import Any

from sgcm.german.annotation import Draft
from sgcm.german.chunks import chunk_at, ends_a_phrase, is_in_anothers_phrase, is_noun
from sgcm.german.clauses import is_finite
from sgcm.german.inflection import inside_sentence
from sgcm.german.nouns import YEAR, is_plural, word_class
from sgcm.german.parsing import Token, Words
from sgcm.german.phrases import indices
from sgcm.processing.sentences import Span

_LANGUAGES = {"engl": "Englisch", "lat": "Latein", "frz": "Französisch", "franz": "Französisch", "dt": "Deutsch"}
_LANGUAGE = re.compile(rf"(?:\b(\w+isch|[Dd]eutsch)|\b({'|'.join(_LANGUAGES)})\.):?\s*(für\s*)?[„\"‚»]?$")
_NAMED = re.compile(r"\b(auch|kurz|früher|ehemals|ursprünglich|heute|eigentlich|bürgerlich)(?: nur)?:?\s*[„\"‚»]?$")
_MEANING = re.compile(r"\b(?:wörtlich|übersetzt|für)(?: etwa)?:?\s*[„\"‚»]$")
_ABBREVIATION = re.compile(r"(?:[A-ZÄÖÜ][a-z]?){2,6}")
_NO_NOMINATIVES = ("den", "dem", "einen", "einem")
_FORMERLY = ("früher", "ehemals", "ursprünglich")
_NO_NAME_FOLLOWS = re.compile(r"[\d*†]|\b(?:in|von|bei|vgl|z\. ?B)\b")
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
    if (found := _wording(text, bracket, inner, host, is_many)) is None:
        return None
    if found[0] == "life" and name[0].i == 0 and is_in_anothers_phrase(host):
        return None
    before, after = found[1].split("…")
    signs = "aside", f"aside {found[0]}", *["aside of a later name"] * (name[0].i > 0)
    return Draft([*before.split(), *map(inside_sentence, name), *after.split(), "?"], indices(name), signs)


def _name(host: Token) -> list[Token]:
    """In the nominative: the subject that opens the sentence, or a bare name."""
    opening, chunk = list(host.doc[: host.i + 1]), chunk_at(host)
    first, is_one_phrase = opening[0], not any(ends_a_phrase(word) or word.text == "," for word in opening)
    if is_one_phrase and first.tag_ in ("ART", "NN", "NE", "FM", "ADJA") and first.lower_ not in _NO_NOMINATIVES:
        return opening
    names = chunk.nouns[len(chunk.nouns) > 1 and chunk.nouns[0].tag_ == "NN" and bool(chunk.before) :]
    is_bare = len(names) < len(chunk.nouns) or not chunk.before
    return names if is_bare and host.tag_ != "NN" and names[-1] == host else []


def _wording(text: str, bracket: int, answer: Span, host: Token, is_many: bool) -> tuple[str, str] | None:
    """The rule and the question, with dots for the name."""
    before, marked = text[bracket + 1 : answer[0]], text[slice(*answer)]
    is_called, was_called, gets = ("heißen", "hießen", "werden") if is_many else ("heißt", "hieß", "wird")
    if life := _LIFE.match(text, bracket):
        is_a_life = word_class(host) == "person" and answer[1] <= life.end()
        return ("life", _ask_for_life(life, answer)) if is_a_life else None
    if YEAR.search(marked):
        return None
    language, named = _LANGUAGE.search(before), _NAMED.search(before)
    if _MEANING.search(before) or (language and language[3]):
        return "meaning", "Was bedeutet …" if host.doc[0].tag_ == "ART" else "Was bedeutet der Name …"
    if _ABBREVIATION.fullmatch(marked) and marked != host.text and sum(map(str.isupper, marked)) > 1:
        return "abbreviation", f"Wie {gets} … abgekürzt"
    if language:
        return "language", f"Wie {is_called} … auf {_LANGUAGES.get(language[2]) or language[1].capitalize()}"
    if named and named[1] != "auch":
        return "name", f"Wie {was_called if named[1] in _FORMERLY else is_called} … {named[1]}"
    # After a person's name it may be an actor or a relative, and after these words a place or a source.
    may_be_a_name = marked[:1].isupper() and host.ent_type_ != "PER" and not _NO_NAME_FOLLOWS.search(before)
    return ("name" if named else "other name", f"Wie {gets} … auch genannt") if named or may_be_a_name else None


def _ask_for_life(life: re.Match[str], answer: Span) -> str:
    if answer[1] <= life.start(2):
        return "Wann wurde … geboren"
    return "Wann lebte …" if answer[0] < life.end(1) else "Wann starb …"
