"""Divides a sentence into its clauses.

In a long sentence the parser's attachments are often wrong, but German puts a comma around every subordinate clause,
opens it with a telling word and closes it with its verb. So the division rests on commas and parts of speech.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import dropwhile, islice
from typing import Any

from sgcm.german.clauses import is_break, is_finite
from sgcm.german.parsing import Token

Piece = list[Token]  # the words between two commas

_DASHES = ("-", "–", "—")
_LOUD_MARKS = ("?", "!")
_RELATIVE_TAGS = ("PRELS", "PRELAT")
_RELATIVE_FORMS = ("der", "die", "das", "dem", "den", "denen", "welcher", "welche", "welches", "welchem")
_ALSO_PREPOSITIONS = ("als", "während", "seit", "bis", "da")
_OPENING_TAGS = ("KOUS", "PWAV", "PWS", "PWAT")
_LINKS = ("und", "oder", "aber", "sondern", "denn", "doch", "jedoch", "sowie", "bzw.")
_BEFORE_AN_OPENER = ("KON", "ADV", "APPR", "PTKNEG")  # "und weil", "auch wenn", "mit dem"


@dataclass(eq=False)
class Segment:
    """A clause: its own pieces and the clauses inside it, in the sentence's order."""

    kind: str  # main, subordinate, relative or infinitive
    items: list[Any] = field(default_factory=list)
    parent: "Segment | None" = None
    earlier: "Segment | None" = None  # the clause that it is coordinated with, or follows
    opener: Piece = field(default_factory=list)  # up to the conjunction or the relative pronoun
    _verb: Token | None = field(default=None, init=False)

    @property
    def pieces(self) -> list[Piece]:
        return [item for item in self.items if isinstance(item, list)]

    @property
    def words(self) -> list[Token]:
        return [word for piece in self.pieces for word in piece]

    @property
    def verb(self) -> Token | None:
        """The finite one or, of an infinitive clause, the infinitive."""
        if self._verb is None:  # a later piece may still bring it
            find = _second_verb if self.kind == "main" else _closing_verb
            self._verb = next((verb for piece in self.pieces if (verb := find(piece)) is not None), None)
        return self._verb

    @property
    def extent(self) -> range:
        """With the clauses inside it."""
        places = [word.i for one in self.with_inner() for word in one.words]
        return range(min(places), max(places) + 1)

    @property
    def main(self) -> "Segment":
        """The main clause that it stands in, or is."""
        return self if self.parent is None else self.parent.main

    @property
    def mark(self) -> str:
        """The question mark or exclamation mark that follows it, if any."""
        doc, stop = next(word for one in self.with_inner() for word in one.words).doc, self.extent.stop
        return doc[stop].text if stop < len(doc) and doc[stop].text in _LOUD_MARKS else ""

    @property
    def conjunction(self) -> str:
        return self.opener[-1].lower_ if self.opener else ""

    def with_inner(self) -> Iterator["Segment"]:
        yield self
        for item in self.items:
            if isinstance(item, Segment):
                yield from item.with_inner()


def text_before(word: Token) -> str:
    return word.nbor(-1).text if word.i else ""


def is_verb(word: Token) -> bool:
    return word.tag_.startswith("V") and (word.text[0].islower() or (word.i == 0 and is_finite(word)))


def _heads_a_clause(word: Token) -> bool:
    """For the verbs that the tagger misses and the parser does not."""
    is_possible = word.text[0].islower() and word.tag_.startswith(("V", "ADJ")) and word.tag_ != "VVIZU"
    is_possible &= word.tag_.startswith("V") or word.dep_ in ("ROOT", "rc")
    return is_possible and any(child.dep_ in ("sb", "ep") for child in word.children)


def _second_verb(piece: Piece) -> Token | None:
    tagged = (word for word in piece if is_finite(word) and (word.i == 0 or word.text[0].islower()))
    missed = (word for word in piece[:-1] if _heads_a_clause(word) or _is_a_past_tense(word))
    return next(tagged, None) or next(missed, None)


def _is_a_past_tense(word: Token) -> bool:
    """In "Danach studierte Ada Physik", the tagger sees an adjective, and the sentence is left without a verb."""
    is_possible = word.tag_ == "ADJA" and word.i > 0 and word.text.islower() and word.text.endswith(("te", "ten"))
    return is_possible and word.nbor(-1).tag_ in ("NN", "NE", "CARD", "PPER") and _has_no_verb(word.doc)


def _closing_verb(piece: Piece) -> Token | None:
    """In last place, the tagger takes a finite verb for the participle or infinitive that is spelt the same."""
    if finite := [word for word in piece if is_finite(word) and word.text[0].islower()]:
        return finite[0].nbor() if finite[0].i + 1 == piece[-1].i and is_verb(piece[-1]) else finite[0]
    is_misread = piece[-1].tag_ == "PTKVZ" and piece[-1].dep_ != "svp"
    return piece[-1] if is_verb(piece[-1]) or is_misread or _heads_a_clause(piece[-1]) else None


def _is_infinitive(piece: Piece) -> bool:
    has_zu = any(word.tag_ in ("VVIZU", "PTKZU") for word in piece[-2:])
    return has_zu and not any(map(is_finite, piece[:-1]))


def _is_a_mistagged_pronoun(word: Token, piece: Piece) -> bool:
    """No main clause of some length ends in its finite verb."""
    if word.lower_ not in _RELATIVE_FORMS or piece[0].lower_ in _LINKS or text_before(piece[0]) != ",":
        return False
    return len(piece) > 3 and is_verb(piece[-1]) and not any(map(is_finite, piece[:-2])) and _closes_a_relative(piece)


def _ends_in_its_verb(piece: Piece) -> bool:
    return len(piece) > 3 and is_finite(piece[-1]) and not any(map(is_finite, piece[:-2]))


def _closes_a_relative(piece: Piece) -> bool:
    return is_finite(piece[-1]) or any(word.dep_ == "rc" for word in piece[-2:]) or piece[-1].lower_ == "werden"


def _opening(piece: Piece) -> tuple[str, Piece] | None:
    """The kind of the clause that a piece opens, and the words that show it."""
    for at, word in enumerate(piece[:3]):
        if word.lower_ in ("was", "wo") or (word.lower_ in _ALSO_PREPOSITIONS and _ends_in_its_verb(piece)):
            return "subordinate", piece[: at + 1]
        if word.i > 1 and (word.tag_ in _RELATIVE_TAGS or _is_a_mistagged_pronoun(word, piece)):
            return "relative", piece[: at + 1]
        if word.tag_ == "KOUI" and not any(map(is_finite, piece)):
            return "infinitive", piece[: at + 1]
        if word.tag_ in _OPENING_TAGS or word.lower_ in ("dass", "daß"):
            is_comparison = word.lower_ in ("wie", "als", "bis") and _closing_verb(piece) is None
            return None if is_comparison else ("subordinate", piece[: at + 1])
        if word.tag_ not in _BEFORE_AN_OPENER:
            break
    return None


def _cut_at_links(piece: Piece) -> Iterator[Piece]:
    """Two clauses that "und" joins need no comma."""
    verbs = [word for word in piece if is_finite(word) and word.text[0].islower()]
    links = [word for word in piece[1:-1] if word.lower_ in _LINKS and word.tag_ == "KON"]
    cuts = {link.i for link in links if is_verb(link.nbor(-1)) and _has_a_verb_of_its_own(link, piece)}
    for left, right in zip([None, *verbs], verbs, strict=False):
        between = [link.i for link in links if (left.i if left else -1) < link.i < right.i]
        if left is None:  # the verb before the link stands in an earlier piece
            between = [at for at in between if at + 1 == right.i]
        if between and cuts.isdisjoint(between):
            cuts.add(next((at for at in between if at + 1 in (right.i, right.left_edge.i)), between[-1]))
    start = 0
    for at, word in enumerate(piece):
        if word.i in cuts:
            yield piece[start:at]
            start = at
    yield piece[start:]


def _has_a_verb_of_its_own(link: Token, piece: Piece) -> bool:
    """A bare verb after the link shares the phrases before it: "gebaut und verkauft wurde"."""
    return not is_verb(link.nbor()) and any(is_verb(word) for word in piece if word.i > link.i)


def _is_between_adjectives(comma: Token) -> bool:
    following = comma.doc[comma.i + 1 : comma.i + 4]
    return comma.i > 0 and comma.nbor(-1).tag_ == "ADJA" and any(word.tag_ == "ADJA" for word in following)


def _has_no_verb(words: Any) -> bool:
    return not any(map(is_finite, words))


def _ends_a_quotation(word: Token) -> bool:
    """As in "„Kommst du?“, fragte sie"."""
    rest = dropwhile(lambda one: one.text in _LOUD_MARKS, word.doc[word.i :])
    following = list(islice(rest, 2)) if word.text in _LOUD_MARKS else []
    return len(following) == 2 and following[0].text == "," and is_verb(following[1])


def _stretches(doc: Any) -> Iterator[list[Piece]]:
    """The pieces between colons, semicolons, dashes and quotations. What two dashes enclose is a stretch apart."""
    breaks = [word.i for word in doc if is_break(word) and (word.text not in _DASHES or word.whitespace_)]
    dashes = [at for at in breaks if doc[at].text in _DASHES]
    inserted = range(dashes[0], dashes[1] + 1) if len(dashes) > 1 else range(0)
    if len(dashes) == 1 and _has_no_verb(doc[: dashes[0]]):  # it is part of a title
        breaks.remove(dashes[0])
    for words in ([word for word in doc if word.i not in inserted], doc[inserted.start : inserted.stop]):
        pieces: list[Piece] = [[]]
        for word in words:
            if (
                word.text == ":"
                and word.i
                and word.nbor(-1).lemma_ in ("sein", "lauten")
                and _has_no_verb(doc[word.i :])
            ):
                continue
            if word.i in breaks or _ends_a_quotation(word) or (word.tag_ == "$." and word.i + 1 == len(doc)):
                yield [cut for piece in pieces if piece for cut in _cut_at_links(piece)]
                pieces = [[]]
            elif word.text == "," and not _is_between_adjectives(word):
                pieces.append([])
            else:
                pieces[-1].append(word)
        yield [cut for piece in pieces if piece for cut in _cut_at_links(piece)]


def main_segments(doc: Any) -> list[Segment]:
    """Each main clause, with the others inside it. One may lack a verb, as a heading does."""
    found: list[Segment] = []
    for pieces in filter(None, _stretches(doc)):
        current = Segment("main", earlier=found[-1] if found else None)
        found.append(current)
        for piece in pieces:
            current = _take(piece, current)
            if current.kind == "main" and current is not found[-1]:
                found.append(current)
    return found


def _inside(parent: Segment, kind: str, piece: Piece, opener: Piece, earlier: Segment | None = None) -> Segment:
    parent.items.append(segment := Segment(kind, [piece], parent, earlier, opener))
    return segment


def _take(piece: Piece, current: Segment) -> Segment:
    """Add a piece to the clause that it belongs to, and return that."""
    is_linked = piece[0].lower_ in _LINKS
    if opening := _opening(piece):
        return _inside(current.parent if is_linked and current.parent else current, opening[0], piece, opening[1])
    if _is_infinitive(piece) and current.verb is not None and not (is_linked and current.parent):
        return _inside(current, "infinitive", piece, [])
    while current.parent is not None and current.verb is not None:
        if is_linked and _closing_verb(piece) == piece[-1] and not _is_main(piece, current):
            return _inside(current.parent, current.kind, piece, current.opener, current)
        current = current.parent
    if current.kind != "main" or current.verb is None or not _starts_a_main_clause(piece, current):
        current.items.append(piece)
        return current
    following = Segment("main", [piece], earlier=current)
    front = current.items[-2:]  # "..., und der Hund, der bellt, trinkt"
    lacks_a_front = _second_verb(piece) == piece[0] and [type(item) for item in front] == [list, Segment]
    if lacks_a_front and front[0][0].lower_ in _LINKS and not any(map(is_verb, front[0])):
        current.items, following.items, front[1].parent = current.items[:-2], [*front, piece], following
    return following


def _is_main(piece: Piece, subordinate: Segment) -> bool:
    verb = _second_verb(piece)
    return (verb is not None and verb != piece[-1] and not is_verb(verb.nbor())) or (
        subordinate.kind == "infinitive" and not _is_infinitive(piece)
    )


def _starts_a_main_clause(piece: Piece, current: Segment) -> bool:
    verb = _second_verb(piece)
    if verb is not None and not (verb == piece[-1] and len(piece) > 1 and is_verb(verb.nbor(-1))):
        return True
    shares_the_auxiliary = is_verb(current.words[-1]) and current.words[-1] != current.verb and is_verb(piece[-1])
    return shares_the_auxiliary and piece[0].lower_ in _LINKS and len(piece) > 2
