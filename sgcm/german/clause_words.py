"""A clause's words as a statement needs them: without what only adds to it, and with its subject."""

from collections.abc import Sequence

from sgcm.german.antecedents import antecedent_of, spelt_out
from sgcm.german.clauses import subtree
from sgcm.german.nouns import NOUN_TAGS, YEAR
from sgcm.german.parsing import Token
from sgcm.german.segments import Piece, Segment, is_verb, text_before

Word = Token | str  # a string is a word that the sentence lacks, or has in another form
LONGEST_WITH_EXTRAS = 24  # words. A longer statement loses the clauses that it can spare.
LONGEST_MEMBER = 7  # of a list
# These add a thought of their own, which the clause around them does not need.
CONTINUING = frozenset(
    {"wobei", "sodass", "wodurch", "weshalb", "weswegen", "womit", "woraufhin", "worauf", "obwohl", "obgleich"}
    | {"während", "wohingegen", "wogegen", "wenngleich", "zumal", "ohne", "wo", "was", "wofür", "wovon", "wozu"}
)


def tidied(said: list[Word], starts: bool = True, ends: bool = True) -> list[Word]:
    """Without a leading "und", and without commas that have lost their clause."""
    kept: list[Word] = []
    for word in said:
        is_comma, is_link = isinstance(word, str) and word == ",", not isinstance(word, str) and word.tag_ == "KON"
        if not ((starts and not kept and (is_comma or is_link)) or (is_comma and _ends_in_a_comma(kept))):
            kept.append(word)
    return kept[:-1] if ends and _ends_in_a_comma(kept) else kept


def _ends_in_a_comma(said: list[Word]) -> bool:
    return bool(said) and isinstance(said[-1], str) and said[-1] == ","


def place_of(said: Sequence[Word], token: Token) -> int | None:
    return next((at for at, word in enumerate(said) if not isinstance(word, str) and word == token), None)


def without(said: Sequence[Word], gone: Sequence[Token]) -> list[Word]:
    places = {word.i for word in gone}
    return [word for word in said if isinstance(word, str) or word.i not in places]


def needed_words(segment: Segment) -> list[Word]:
    """A clause's words, without what only adds to it."""
    said = _joined(segment, is_brief=False)
    return said if len(said) <= LONGEST_WITH_EXTRAS else _joined(segment, is_brief=True)


def _joined(segment: Segment, is_brief: bool) -> list[Word]:
    said: list[Word] = []
    follows_a_gap = False
    for at, item in enumerate(segment.items):
        if isinstance(item, Segment):
            if not (follows_a_gap and item.kind == "relative") and _is_needed(item, is_brief):
                is_linked = item.words[0].tag_ == "KON" and _ends_in_a_comma(said)
                said = [*(said[:-1] if is_linked else [*said, ","]), *tidied(_joined(item, is_brief), False), ","]
        elif follows_a_gap := is_an_insertion(segment, at):
            continue
        else:
            is_listed = at > 0 and said and isinstance(segment.items[at - 1], list) and text_before(item[0]) == ","
            said += [*[","] * bool(is_listed and place_of(said, item[0].nbor(-2)) is not None), *item]
    return said


def _is_needed(inner: Segment, is_brief: bool) -> bool:
    parent, conjunction = inner.parent, inner.conjunction
    if parent and parent.items[0] is inner and parent.verb is not None and parent.verb == parent.words[0]:
        return True  # it is all that stands before the verb
    if inner.kind == "relative":
        noun = antecedent_of(inner)
        return noun is None or noun.tag_ not in NOUN_TAGS or not (is_brief or noun.tag_ == "NE" or _stands_apart(inner))
    if conjunction in CONTINUING:
        outer = parent.words if parent else []
        is_asked = inner.verb is not None and inner.verb.dep_ in ("oc", "sb", "re")
        return is_asked and conjunction in ("was", "wo") and not any(word.dep_ in ("oa", "pd") for word in outer)
    return inner.opener[:1] == [] or inner.opener[0].lower_ != "so"


def _stands_apart(relative: Segment) -> bool:
    """Whether the closing verb parts it from its noun."""
    before = relative.words[0].doc[max(relative.words[0].i - 2, 0)]
    return is_verb(before) or before.tag_ == "PTKVZ"


def is_an_insertion(segment: Segment, at: int) -> bool:
    """An apposition or an afterthought, and not the next member of a list."""
    piece, verb = segment.items[at], segment.verb
    if piece is segment.pieces[0] or verb is None or verb in piece or text_before(piece[0]) != ",":
        return False
    if segment.kind == "main" and piece[-1].i < verb.i and text_before(verb) == ",":
        return True
    is_open = segment.kind != "main" or not any(is_verb(word) for word in segment.words if verb.i < word.i < piece[0].i)
    if is_open and len(piece) == 1 and piece[0].tag_.startswith("ADJ") and verb.lemma_ == "werden":  # a participle
        return False
    if is_open and any(word.dep_ in ("oc", "svp", "pd") and word.head == verb for word in piece):
        return False
    if is_open and (
        piece[-1].tag_ == "PTKVZ"
        or (is_verb(piece[-1]) and verb.tag_ != "VVFIN" and (verb.lemma_ != "sein" or len(piece) == 1))
    ):
        return False
    head = next(word for word in piece if word.head not in piece or word.head == word)
    if _is_in_a_list(segment, at) or (head.dep_ in ("cj", "cd") and not is_verb(head.head)):
        return False
    earlier = segment.items[at - 1]
    resumes = isinstance(earlier, Segment) or is_an_insertion(segment, at - 1)
    return not (resumes and is_open and is_verb(head.head) and head.dep_ not in ("app", "par", "cj", "cd"))


def _is_in_a_list(segment: Segment, at: int) -> bool:
    """Short pieces, of which the last has the "und"."""
    for item in segment.items[at:]:
        if isinstance(item, Segment) or item[0].tag_ in ("ADV", "PROAV", "KOKOM") or item[0].lower_ == "vor":
            return False
        if item[0].tag_ == "CARD" and not YEAR.fullmatch(item[0].text) and at + 1 < len(segment.items):
            return True
        if any(word.lower_ in ("und", "oder", "sowie") for word in item[:LONGEST_MEMBER]):
            return item is not segment.items[at] or not any(word.dep_ == "app" for word in item)
        if len(item) > LONGEST_MEMBER:
            return False
    return False


def subject_of(segment: Segment | None) -> list[Word]:
    """A clause's subject, or that of the clause which it shares one with."""
    while segment is not None:
        if own := own_subject(segment):
            return spelt_out(segment) if segment.kind == "relative" and own == segment.opener else list(own)
        if segment.kind == "main" and segment.verb is not None and segment.words[0].tag_ in ("ART", "NE", "NN", "PPER"):
            return [word for word in segment.pieces[0] if word.i < segment.verb.i]
        segment = segment.earlier or (segment.parent if segment.kind == "infinitive" else None)
    return []


def own_subject(segment: Segment) -> Piece:
    for piece in segment.pieces:
        for head in (word for word in piece if word.dep_ in ("sb", "ep") and not is_verb(word)):
            under, first, last = set(subtree(head)), head.i, head.i
            while first > piece[0].i and (word := head.doc[first - 1]) in under and word not in segment.opener:
                first -= 1
            while last < piece[-1].i and (word := head.doc[last + 1]) in under and not is_verb(word):
                last += 1
            return list(head.doc[first : last + 1])
    is_pronoun = segment.kind == "relative" and segment.conjunction in ("der", "die", "das", "welcher", "welche")
    return segment.opener if is_pronoun and len(segment.opener) == 1 and segment.earlier is None else []
