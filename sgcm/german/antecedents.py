"""Puts the noun that a relative pronoun stands for in its place: "in dem Haus, das ..." gives "das Haus"."""

from itertools import takewhile

from sgcm.german.inflection import adjective_stem, without_case_ending
from sgcm.german.nouns import NOUN_TAGS, is_plural
from sgcm.german.parsing import Token
from sgcm.german.segments import Segment

_ARTICLES = {"denen": "den", "welcher": "der", "welche": "die", "welches": "das", "welchen": "den", "welchem": "dem"}
_GENDERS = {"der": ("Masc", "Fem"), "die": ("Fem",), "das": ("Neut",), "den": ("Masc",), "dem": ("Masc", "Neut")}


def antecedent_of(relative: Segment) -> Token | None:
    """The parser's choice, unless it does not agree with the pronoun and a nearer noun does."""
    while relative.earlier is not None:
        relative = relative.earlier
    pronoun, verb = relative.opener[-1], relative.verb
    earlier = [word for word in reversed(pronoun.doc[: pronoun.i]) if word.tag_ in NOUN_TAGS and word.dep_ != "pnc"]
    parsed = [verb.head] if verb is not None and verb.dep_ == "rc" and verb.head.i < pronoun.i else []
    possible = [*parsed, *earlier[:4]]
    return next((noun for noun in possible if _agrees(noun, pronoun, verb)), possible[0] if possible else None)


def _agrees(noun: Token, pronoun: Token, verb: Token | None) -> bool:
    form = _ARTICLES.get(pronoun.lower_, pronoun.lower_)
    if noun.tag_ != "NN" or form not in _GENDERS:
        return True
    if pronoun.lower_ == "denen" or (form == "die" and pronoun.dep_ == "sb" and verb is not None and is_plural(verb)):
        return is_plural(noun) or noun.dep_ == "cj" or any(child.dep_ == "cd" for child in noun.rights)
    if form == "der" and pronoun.i and pronoun.nbor(-1).tag_ == "APPR":
        return noun.morph.get("Gender") == ["Fem"] and not is_plural(noun)
    if is_plural(noun):
        return form == "die" and pronoun.dep_ != "sb"
    return "".join(noun.morph.get("Gender")) in _GENDERS[form]


def spelt_out(relative: Segment) -> list[Token | str]:
    """The clause's opening words with the noun for the pronoun. Empty if there is no noun to be found."""
    *before, pronoun = [word for word in relative.opener if word.tag_ != "KON"]
    if pronoun.tag_ == "PRELAT":
        return [*before, pronoun]
    noun = antecedent_of(relative)
    if noun is None or noun.tag_ not in NOUN_TAGS:
        return []
    is_one_of_several = noun.tag_ == "NN" and not is_plural(noun) and pronoun.dep_ == "sb" and is_plural(pronoun.head)
    if (
        is_one_of_several
        or not _agrees(noun, pronoun, relative.verb)
        or any(child.lower_.startswith("kein") for child in noun.children)
    ):
        return []
    doc, article = noun.doc, _ARTICLES.get(pronoun.lower_, pronoun.lower_)
    if noun.tag_ == "NE" and noun.dep_ == "nk" and noun.head.tag_ == "NN" and noun.head.i < noun.i:
        noun = noun.head  # "der Fluss Main"
    start = min([noun.i, *(child.i for child in noun.lefts if child.dep_ == "pnc")])
    names = list(takewhile(lambda word: word.tag_ in ("NE", "FM") or word.dep_ == "pnc", doc[noun.i + 1 : pronoun.i]))
    if noun.tag_ == "NE":
        has_article = start > 0 and doc[start - 1].tag_ in ("ART", "APPRART")
        return [*before, *[article] * has_article, *doc[start : noun.i + 1], *names]
    is_many = is_plural(noun) and pronoun.lower_ in ("die", "denen", "welche", "welchen")
    is_direct = not is_many and (
        article in ("die", "das") or (article == "der" and not before and pronoun.dep_ != "da")
    )
    adjectives: list[Token | str] = []
    while start > 0 and doc[start - 1].tag_ == "ADJA":
        start -= 1
        stem = adjective_stem(doc[start])
        adjectives.insert(0, doc[start] if stem is None else stem + ("e" if is_direct else "en"))
    if start > 0 and doc[start].tag_ == "ADJA" and doc[start].n_lefts:  # it has phrases of its own
        adjectives = []
    owner = next(
        (child for child in noun.rights if child.dep_ in ("ag", "pg") and child.left_edge.i == noun.i + 1), None
    )
    owned = (
        []
        if owner is None
        else list(takewhile(lambda word: word.text != ",", doc[noun.i + 1 : owner.right_edge.i + 1]))
    )
    form = without_case_ending(noun, is_dative_plural=pronoun.lower_ == "denen", is_nominative=is_direct)
    return [*before, article, *adjectives, noun if form == noun.text else form, *(names or owned)]
