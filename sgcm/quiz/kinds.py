"""The kinds of item. Each is one checked pair, put to the class in another way."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NotRequired, cast, get_args

from sgcm.processing.answers import find_answer
from sgcm.processing.results import Result
from sgcm.processing.sentences import squeeze
from sgcm.processing.words import FUNCTION_WORDS, content
from sgcm.quiz.numbers import value_of
from sgcm.quiz.options import restates
from sgcm.readers.document import Document

Kind = Literal["open", "choice", "blank", "matching"]
KINDS: tuple[Kind, ...] = get_args(Kind)

GAP = "________"
GAPS = re.compile(r"_{3,}")
LONGEST_GAP = 4  # words
FEWEST_CLUES = 2  # words with content beside a gap
LONGEST_MATCH, TERM_WORDS = 8, 3  # words
FEWEST_MATCHES, MOST_MATCHES = 3, 8  # in one set
_OPENERS = FUNCTION_WORDS - {"a", "an"} | {"The"}  # "a" or "an" would be a clue, and "May" may be a name


class Item(Result):
    """A result in a quiz. Its `item_id` never changes, and decides where the answer stands among the options."""

    item_id: str
    kind: Kind
    sentence: NotRequired[str]  # of a blank, with its gap
    is_own_sentence: NotRequired[bool]  # reworded by hand, so no check makes it anew


def digest(*parts: object) -> str:
    """Printed sheets depend on it, so it must stay as it is."""
    return hashlib.sha256("\0".join(map(ascii, parts)).encode()).hexdigest()[:16]


def as_item(result: Result) -> Item:
    """An item stays as it is."""
    if "item_id" in result:
        return cast(Item, result)
    item_id = digest(result["question"], result["answer"], *(piece["text"] for piece in result["evidence"]))
    return cast(Item, {**result, "item_id": item_id, "kind": "choice" if result.get("distractors") else "open"})


def check_kinds(kinds: str | Iterable[str]) -> list[Kind]:
    wanted = [kinds] if isinstance(kinds, str) else list(kinds)
    if not wanted or any(kind not in KINDS for kind in wanted):
        raise ValueError(f"Choose one or more kinds of question from {', '.join(KINDS)}, not {wanted}.")
    return cast(list[Kind], list(dict.fromkeys(wanted)))


def obstacle(result: Result, kind: Kind, document: Document) -> str | None:
    """Why a pair cannot be an item of this kind."""
    if kind in ("open", "choice"):
        return None
    if not result.get("supported"):
        return "The check has not confirmed this answer."
    if kind == "matching":
        return "The answer is too long for matching." if len(result["answer"].split()) > LONGEST_MATCH else None
    if len(_without_opener(result["answer"]).split()) > LONGEST_GAP:
        return "The answer is too long for a blank."
    if not (sentence := gapped(result, document)):
        return "A blank needs an answer in the text's own words."
    if find_answer(sentence, _without_opener(result["answer"])):
        return "The sentence repeats the answer, which would give it away."
    return "Too little of the sentence would be left." if len(content(sentence)) < FEWEST_CLUES else None


def with_kind(result: Result, kind: Kind, document: Document) -> Item:
    """What another kind had, such as its options, is kept for a change back."""
    if reason := obstacle(result, kind, document):
        raise ValueError(reason)
    item = as_item(result).copy()
    item["kind"] = kind
    if kind == "blank":
        item.setdefault("sentence", gapped(result, document) or "")
    return item


def _without_opener(answer: str) -> str:
    """From its first word with content: "in the well" leaves only "well" to be filled in."""
    words = answer.split()
    while len(words) > 1 and words[0] in _OPENERS:
        del words[0]
    return " ".join(words)


def gapped(result: Result, document: Document) -> str | None:
    """The answer's sentence with a gap, after any earlier evidence that does not give it away."""
    start, end, missing = result["start"], result["end"], _without_opener(result["answer"])
    if start is None or end is None:
        return None
    earlier: list[str] = []
    for first, last in sorted((piece["start"], piece["end"]) for piece in result["evidence"]):
        if first <= start and end <= last:
            start += next((at for at, _ in find_answer(document.text[start:end], missing)), 0)
            whole, before, after = (document.wording(*span) for span in ((first, last), (first, start), (end, last)))
            gap = re.sub(r"(?s)\S(.*\S)?", GAP, whole[len(before) : len(whole) - len(after)])
            sentence = " ".join([*earlier, f"{before}{gap}{after}"])
            return sentence if len(GAPS.findall(sentence)) == 1 else None
        if not find_answer(document.text[first:last], missing):
            earlier.append(document.wording(first, last))
    return None


def gap_answer(item: Item) -> str:
    """The answer without those of its words that stand before the gap."""
    before, words = GAPS.split(item["sentence"])[0].casefold().split(), item["answer"].casefold().split()
    shown = max(count for count in range(len(words)) if before[len(before) - count :] == words[:count])
    return " ".join(item["answer"].split()[shown:])


def same_words(first: str, second: str) -> bool:
    """But for letter case, spacing and a closing full stop."""
    one, other = (unicodedata.normalize("NFC", squeeze(text)).casefold().rstrip(".") for text in (first, second))
    return one.replace("’", "'") == other.replace("’", "'")


def _shares(count: int, kinds: Sequence[Kind]) -> dict[Kind, int]:
    """Even shares, but a matching set needs its least."""
    shares = Counter(kinds[at % len(kinds)] for at in range(count))
    others = [kind for kind in kinds if kind != "matching"]
    if "matching" in kinds and others and shares["matching"] < FEWEST_MATCHES <= count:
        return {**_shares(count - FEWEST_MATCHES, others), "matching": FEWEST_MATCHES}
    return {kind: shares[kind] for kind in kinds}


def pairs_needed(count: int, kinds: Sequence[Kind]) -> int:
    """Not every pair makes a blank or a match, so there must be some to spare."""
    shares = _shares(count, kinds)
    return count + shares.get("blank", 0) + shares.get("matching", 0)


def in_kinds(results: Sequence[Result], kinds: Sequence[Kind], count: int, document: Document) -> list[Item]:
    """Up to `count` items, kind by kind. A kind that too few pairs suit leaves its share to the others."""
    chosen: dict[int, Kind] = {}
    shares = _shares(count, kinds)
    choosiest_first = [kind for kind in reversed(KINDS) if kind in kinds]
    for is_first_turn in (True, False):
        for kind in choosiest_first if is_first_turn else reversed(choosiest_first):
            own = [results[at] for at in chosen if chosen[at] == kind]
            free = [at for at, one in enumerate(results) if at not in chosen and not obstacle(one, kind, document)]
            free = _apart(results, free, own, kind)
            wanted = shares[kind] if is_first_turn else count - len(chosen)
            if kind == "blank":  # a clause can be put in too many ways
                terms = [at for at in free if _form(results[at]) != "phrase"]
                free = sorted(terms + [at for at in free if at not in terms][: max(wanted - len(terms), 0)])
            if kind == "matching":
                free = _most_alike(results, free, wanted)
                if len(own) + min(len(free), wanted) < min(FEWEST_MATCHES, count):
                    continue
            taken = min(wanted, len(free))
            chosen.update({free[(2 * step + 1) * len(free) // (2 * taken)]: kind for step in range(taken)})
    order = sorted(chosen, key=lambda at: (kinds.index(chosen[at]), at))
    return [with_kind(results[at], chosen[at], document) for at in order]


def _apart(results: Sequence[Result], free: list[int], own: list[Result], kind: Kind) -> list[int]:
    """Two blanks from one sentence would fill in each other, and two like answers would both match."""

    def clash(first: Result, second: Result) -> bool:
        if kind == "blank":
            return any(one["start"] == other["start"] for one in first["evidence"] for other in second["evidence"])
        return kind == "matching" and restates(first["answer"], second["answer"])

    kept: list[int] = []
    for at in free:
        if not any(clash(results[at], other) for other in (*own, *(results[other] for other in kept))):
            kept.append(at)
    return kept


def _form(result: Result) -> str:
    answer = result["answer"]
    return "number" if value_of(answer) is not None else "term" if len(answer.split()) <= TERM_WORDS else "phrase"


def _most_alike(results: Sequence[Result], free: list[int], count: int) -> list[int]:
    """The only number among terms is matched without reading, so answers of the commonest form come first."""
    kept: list[int] = []
    for name, _ in Counter(_form(results[at]) for at in free).most_common():
        alike = [at for at in free if _form(results[at]) == name]
        kept += alike[: max(count - len(kept), 0)] if kept else alike
    return sorted(kept)
