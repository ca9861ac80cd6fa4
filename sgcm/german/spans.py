"""How to ask for any words of a statement: a phrase, a part of one, or more than one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, takewhile

from sgcm.german.clauses import COPULAS, FOCUS_PARTICLES, PREPOSITION_TAGS, Clause, Part, subtree, trimmed
from sgcm.german.fronting import ask_which, in_place, loose_attribute, opening_of, verb_of_place, which_date
from sgcm.german.guesses import guess_for_prepositional, guess_question_words, with_preposition
from sgcm.german.inflection import adjective_stem
from sgcm.german.nouns import ANIMATE, NAME_TAGS, NOUN_TAGS, phrase_class, word_class
from sgcm.german.numbers import ask_for_measure, ask_how_many, dates_a_noun, is_number
from sgcm.german.parsing import Token
from sgcm.german.phrases import AnswerPhrase, careful_question_words, indices

_SMALL_TAGS = (*PREPOSITION_TAGS, "ART", "KOKOM", "KON", "KOUS", "KOUI")


def _core(words: Sequence[Token]) -> list[Token]:
    """Without the words before a phrase that people leave out of an answer."""
    content = [word for word in words if word.tag_ not in ("$,", "$.", "$(")]
    return list(dropwhile(lambda word: word.tag_ in _SMALL_TAGS or word.lower_ in FOCUS_PARTICLES, content))


def phrase_at(clause: Clause, answer: range, careful: Sequence[AnswerPhrase]) -> AnswerPhrase | None:
    """`careful` are the clause's phrases that the careful rules ask about."""
    doc = clause.verbs[0].doc
    if not (words := _core(doc[answer.start : answer.stop])):
        return None
    near = (one for one in careful if words[0].i in one.answer)
    same = (one for one in near if _core(doc[one.answer.start : one.answer.stop]) == words)
    found = next(same, None) or _phrase(clause, words, careful)
    return found and replace(found, answer=answer)


def _phrase(clause: Clause, words: list[Token], careful: Sequence[AnswerPhrase]) -> AnswerPhrase | None:
    parts = [part for part in clause.parts if any(word in words for word in part.words)]
    if not parts:
        trailing = (part for part in clause.parts if words[-1] in part.trailing and words[-1].tag_.startswith("V"))
        return next((_whole(clause, part, "wider") for part in trailing), None) or _stray(clause, words)
    if any(verb in words for verb in clause.verbs):
        return _wider(clause, parts, words, careful)
    if len(parts) > 1 and parts[0].label != "sb" and clause.labelled("sb") in parts:
        return _wider(clause, parts, words, careful)
    part = _joined(clause, parts, words)
    if part.is_clause and not any(word.tag_.startswith("V") for word in words):
        return _in_an_infinitive(clause, part, words)
    return _in_a_part(clause, _up_to_the_verb(part, words), words)


def _up_to_the_verb(part: Part, words: list[Token]) -> Part:
    """The parser can hang the clause's closing verb, and the phrases before it, on the answer."""
    following = list(takewhile(lambda word: word.text != ",", part.words))
    has_a_verb = any(word.i > words[-1].i and (word.tag_.startswith("V") or word.tag_ == "PTKVZ") for word in following)
    if part.is_clause or not has_a_verb or part.head.i > words[-1].i:
        return part
    stops = (word for word in following if word.i > words[-1].i and word.tag_.startswith(("V", "PTK", "APPR", "ADV")))
    return Part(part.head, part.words[: part.words.index(next(stops))], label=part.label)


def _stray(clause: Clause, words: list[Token]) -> AnswerPhrase | None:
    """For a phrase that the parser hung on a word far away."""
    head, verb = words[-1], clause.verbs[0]
    while head.head in words or (head.dep_ in ("nk", "pnc") and not head.head.tag_.startswith("V")):
        if head.head == head:
            return None
        head = head.head
    own = trimmed(subtree(head))
    if (
        not own
        or own[0].i <= verb.i
        or own[-1].i - own[0].i >= len(own)
        or any(word.text == "," for word in clause.body if word.i < head.i)
    ):
        return None
    found = _in_a_part(clause, Part(head, own, label=head.dep_ if head.dep_ in ("sb", "oa", "da") else "mo"), words)
    return found and replace(found, rule="stray")


def _joined(clause: Clause, parts: list[Part], words: list[Token]) -> Part:
    """The caller knows better than the parser that an answer's words are one phrase."""
    start, end = min(parts[0].words[0].i, words[0].i), max(parts[-1].words[-1].i, words[-1].i)
    earlier = next((one for one in clause.parts if one.words[-1].i + 1 == start), None)
    if (
        earlier
        and earlier.preposition
        and earlier.words[-1].tag_ not in (*NOUN_TAGS, "CARD", "PPER", "PRF", "PIS", "PDS", "FM")
    ):
        parts, start = [earlier, *parts], earlier.words[0].i
    if len(parts) == 1 and len(parts[0].words) > end - start:
        return parts[0]
    main = next((one for one in parts if one.head.tag_ != "ADV"), parts[0])
    joined = Part(main.head, list(main.head.doc[start : end + 1]), parts[-1].trailing, main.label)
    if joined.preposition and (joined.noun is None or joined.noun.tag_ not in (*NOUN_TAGS, "CARD")):
        joined.noun = words[-1]
    return joined


def _whole(clause: Clause, part: Part, rule: str) -> AnswerPhrase | None:
    if any(word.lower_.startswith("kein") for word in part.words[:2]):
        return None
    asked = careful_question_words(clause, part)
    if asked is None and rule == "whole":
        rule = "guessed"
        if _is_a_circumstance(clause, part) and (which_one := ask_which(clause, part, part.noun, part.words, "kind")):
            return which_one
    asked = asked or guess_question_words(clause, part)
    return AnswerPhrase(clause, part, asked, indices(part.words), rule=rule) if asked else None


def _is_a_circumstance(clause: Clause, part: Part) -> bool:
    """ "Im engen Sinn" answers "in welchem Sinn", and not "worin"."""
    if part.preposition in (None, "als", "von", "durch", "für", "gegen") or clause.governs(part.preposition):
        return False
    if part.noun is None or part.noun not in part.words or part.noun_class not in ("abstract", "inanimate"):
        return False
    is_described = part.noun != part.words[-1] or part.noun.nbor(-1).tag_ == "ADJA"
    is_listed = any(child.dep_ in ("cd", "cj") for child in part.noun.rights)
    return is_described and not is_listed and guess_question_words(clause, part) not in ("wann", "warum", "wo")


def _wider(
    clause: Clause, parts: list[Part], words: list[Token], careful: Sequence[AnswerPhrase]
) -> AnswerPhrase | None:
    """A whole predicate or clause answers the question about its weightiest phrase."""
    sure = {phrase.part for phrase in careful if phrase.rule == "careful"}
    inside = [part for part in parts if part.head in words or part.noun in words]
    ranked = sorted(inside, key=lambda part: (part.label == "sb", -len(part.words) - 2 * (part in sure)))
    return next(filter(None, (_whole(clause, part, "wider") for part in ranked)), None)


def _in_an_infinitive(clause: Clause, part: Part, words: list[Token]) -> AnswerPhrase | None:
    """As in "Was versuchte er zu kaufen?". No other clause lets a phrase out."""
    if part.label != "oc" or part.conjunction or part.head.tag_.endswith("FIN"):
        return None
    head = next((child for child in part.head.children if words[0] in child.subtree), None)
    if head is None or (inner := Part(head, trimmed(subtree(head)))).is_clause or not inner.words:
        return None
    found = _in_a_part(replace(clause, verbs=[*clause.verbs, part.head]), inner, words)
    return found and replace(found, clause=clause, rule="infinitive")


def _in_a_part(clause: Clause, part: Part, words: list[Token]) -> AnswerPhrase | None:
    words = [word for word in words if word in part.words] or words
    tops = [word for word in words if word.head not in words or word.head == word] or words
    head = next((word for word in tops if word.tag_ in (*NOUN_TAGS, "FM")), tops[0])
    if part.is_clause or words == _core(part.words):
        return (None if part.is_clause else ask_how_many(clause, part, words)) or _whole(clause, part, "whole")
    if len(words) == 1 and dates_a_noun(head):
        return AnswerPhrase(clause, Part(head, words, label="mo"), "wann", range(0), rule="year")  # "die Wahl 2005"
    if _is_inside_an_adjective(words[0], part):
        return ask_for_measure(clause, part, words)
    rule = "whole"
    while head.dep_ in ("cj", "cd", "app", "pnc") and head.head in part.words:
        rule, head = "conjunct" if head.dep_ in ("cj", "cd") else rule, head.head
    if dated := _date_around(head, part):
        return _whole(clause, part, rule) if dated.head == part.head else _attribute(clause, part, dated, words)
    if counted := ask_how_many(clause, part, words):
        return counted
    noun = _noun_described_by(head, words[0], part)
    is_a_kind = part.label == "pd" and noun is not None and noun == part.noun and part.words[0].lower_.startswith("ein")
    if noun is not None and noun not in words and not is_a_kind and (asked := ask_which(clause, part, noun, words)):
        return asked
    head = noun or head
    own = {word.i for word in (part.noun, part.head) if word is not None}
    if not own.isdisjoint(word.i for word in (head, *words)) or (head.head == part.head and part.preposition):
        return _whole(clause, part, "conjunct" if any(one.dep_ == "cd" for one in head.rights) else rule)
    return _nested(clause, part, head, words)


def _is_inside_an_adjective(word: Token, part: Part) -> bool:
    """As in "eine [210 km] lange Straße" and "ein von [Bienen] erzeugtes Wachs"."""
    return word.tag_ not in ("ADV", "ADJD", "ADJA") and any(
        one.tag_ == "ADJA" and word.i < one.i and one in part.words for one in word.ancestors
    )


def _governor(word: Token, part: Part) -> Part | None:
    """The prepositional phrase that a noun is the object of."""
    head = word.head
    if word.dep_ != "nk" or head.tag_ not in PREPOSITION_TAGS or head not in part.words:
        return None
    return Part(head, trimmed([one for one in subtree(head) if one in part.words]))


def _date_around(head: Token, part: Part) -> Part | None:
    while head.head in part.words and head.head != head and word_class(head.head) in ("time", "part"):
        if head.tag_ not in ("CARD", "ADJA") and word_class(head) != "time":
            break
        head = head.head
    if phrase_class(head) != "time":
        return None
    dated = part if head == part.head else _governor(head, part)
    is_counted = dated and head.lower_ != "uhr" and any(is_number(word) and word.i < head.i for word in dated.words)
    return None if is_counted else dated


def _noun_described_by(head: Token, first: Token, part: Part) -> Token | None:
    """Of an adjective, or of the name in "der Fluss Main"."""
    if first.i > part.words[0].i and first.nbor(-1).tag_ == "NN" and first.text[0].isupper() and head.dep_ != "ag":
        return first.nbor(-1)
    if head.tag_ in ("ADJA", "ADJD", "PPOSAT", "PIAT", "TRUNC"):
        return next((word for word in part.words if word.i > head.i and word.tag_ in NOUN_TAGS), None)
    start = min([head.i, *(child.i for child in head.lefts if child.dep_ == "pnc")])
    title = head.doc[start - 1] if start > part.words[0].i else None
    is_named = head.dep_ != "ag" and (head.tag_ in NAME_TAGS or head.dep_ == "nk")
    return title if is_named and title is not None and title.tag_ == "NN" else None


def _attribute(clause: Clause, part: Part, inner: Part, words: list[Token]) -> AnswerPhrase | None:
    """For a prepositional phrase inside another phrase."""
    asked = guess_for_prepositional(clause, inner)
    if verb := verb_of_place(clause, part, inner.head):
        if inner.noun_class == "group":
            return ask_which(clause, part, inner.noun, words) if inner.noun in part.words else None
        asked = "wo" if inner.preposition != "aus" else which_date(inner) or "woher"
        return AnswerPhrase(clause, part, asked, range(0), verb=verb, rule="place")
    if inner.preposition == "bis" and part.preposition == "von":
        return _whole(clause, part, "whole")
    if asked and inner.head.i > clause.verbs[0].i and inner.preposition != "von":
        alone = Part(inner.head, part.words[part.words.index(inner.head) :], part.trailing, "mo")
        if loose_attribute(clause, part, inner.head) or (asked in ("wo", "wann") and inner.head.dep_ == "mnr"):
            return AnswerPhrase(clause, alone, asked, range(0), rule="loose")
    if inner.noun is not None and (asked := which_date(inner)):
        return in_place(clause, part, part.words[: part.words.index(inner.head)], asked, (), "which")
    if (
        inner.noun is not None
        and inner.noun in part.words
        and inner.noun.tag_ == "NN"
        and _has_more_than(inner.noun, words)
    ):
        return ask_which(clause, part, inner.noun, words, "kind")
    return _owner(clause, part, inner.head.head, inner.noun, inner)


def _has_more_than(noun: Token, words: list[Token]) -> bool:
    """Whether the answer still says something once the question has its noun."""
    return len(words) > 1 and not any(child.dep_ in ("cd", "cj") for child in noun.rights if child in words)


def _nested(clause: Clause, part: Part, head: Token, words: list[Token]) -> AnswerPhrase | None:
    if head not in part.words:
        return None
    if inner := _governor(head, part):
        return _attribute(clause, part, inner, words)
    if head.dep_ != "ag":
        is_in_a_clause = any(word.tag_.startswith("V") for word in head.ancestors if word in part.words)
        return None if is_in_a_clause else _whole(clause, part, "inside")
    if phrase_class(head) != "person" and head.tag_ == "NN" and _has_more_than(head, words):
        return ask_which(clause, part, head, words, "kind")
    return _owner(clause, part, head.head, head, None)


def _owner(clause: Clause, part: Part, host: Token, noun: Token, inner: Part | None) -> AnswerPhrase | None:
    """For a noun's genitive or its prepositional attribute."""
    if noun is None or host not in part.words or host.tag_ not in NOUN_TAGS:
        return None
    is_someone, is_genitive = phrase_class(noun) in ANIMATE[:2], inner is None or inner.preposition == "von"
    leading, preposition, own = opening_of(host, part)
    adjectives = [word for word in own if word.tag_ == "ADJA" and adjective_stem(word)]
    if is_genitive and (is_someone or noun.i < host.i) and not adjectives:
        leading = [word for word in leading if word != noun and not noun.is_ancestor(word)]
        asked = f"{preposition.lemma_.lower()} wessen" if preposition else "wessen"
        return in_place(clause, part, leading, asked, (host,), "whose")
    asked = with_preposition(inner, is_someone) if inner else "von wem" if is_someone else "wovon"  # type: ignore[assignment]
    start = part.words.index(host) + 1
    is_predicate = host == part.noun and part.label == "pd" and clause.lemma in COPULAS
    if asked and is_predicate and noun.i > host.i > clause.verbs[0].i:
        return AnswerPhrase(clause, Part(noun, part.words[start:], part.trailing, "mo"), asked, range(0), rule="loose")
    if is_genitive and is_someone and noun.i > host.i and not part.preposition:
        return in_place(clause, part, part.words[:start], "von wem", (), "whose")
    if (
        host == part.noun
        and part.preposition
        and careful_question_words(clause, part) in ("womit", "warum", "wann", "wo")
    ):
        return _whole(clause, part, "inside")
    # "Der Bau der Brücke" answers "welcher Bau", but the answer is then a part of what is asked for.
    return ask_which(clause, part, host, [noun], "host") or _whole(clause, part, "inside")


def inner_answers(clause: Clause) -> Iterator[range]:
    """Words that people give as answers, though they are no whole phrase: names, numbers, nouns and adjectives."""
    for part in clause.parts:
        if len(core := _core(part.words)) < len(part.words) and core and not part.is_clause:
            yield indices(core)
        for word in part.words:
            if word.tag_ in NOUN_TAGS and word.dep_ != "pnc":
                own = [one.i for one in word.lefts if one.dep_ in ("nk", "pnc") and one.tag_ != "ART"]
                yield range(min([word.i, *own]), word.i + 1)
                yield range(word.left_edge.i, min(word.right_edge.i, part.words[-1].i) + 1)
            elif word.tag_ in ("CARD", "ADJA"):
                yield range(word.i, word.i + 1)
    if len(clause.body) > 2:
        yield range(clause.verbs[0].i, clause.body[-1].i + 1)
        yield range(0, clause.body[-1].i + 1)
