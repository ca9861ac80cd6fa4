"""What the judge is shown of a pair and its options, for training and inference alike.

    [CLS] HEADING: EXCERPT [SEP] QUESTION ANSWER [SEP] [MASK] OPTION [MASK] OPTION [SEP] OTHER SENTENCES [SEP]

The other sentences are those, anywhere in the document, that might make an option right too.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from sgcm.processing.words import content
from sgcm.quiz.outline import Outline

SENTENCES_AFTER = 3  # a claim may be corrected a little later
READ_TOGETHER = 2  # of the other sentences
MOST_FOR_AN_OPTION = 8  # so that time does not follow a book's length
BEARING = 0.2  # the share of the question's words, by rarity, that a sentence must hold beside an option's


@dataclass(frozen=True)
class Case:
    excerpt: str
    question: str
    answer: str
    options: Sequence[str] = ()
    elsewhere: str = ""


@dataclass(frozen=True)
class Encoded:
    token_ids: list[int]
    pair: slice
    options: list[slice]
    set_place: int

    @property
    def head_length(self) -> int:
        return int(self.pair.stop)


def excerpt_lines(outline: Outline, at: int) -> list[int]:
    return outline.around(at, after=SENTENCES_AFTER)


def bearing_on(outline: Outline, at: int, question: str, options: Iterable[str]) -> list[int]:
    """The sentences outside the excerpt that hold an option's words and some of the question's, closest first."""
    asked = {
        stem: math.log(1 + len(outline) / len(held)) for stem in content(question) if (held := outline.holding(stem))
    }
    shares = Counter[int]()
    for stem, weight in asked.items():
        shares.update(dict.fromkeys(outline.holding(stem), weight / sum(asked.values())))

    def distance(line: int) -> tuple[float, int, int]:
        return -shares[line], abs(line - at), line

    found, shown = set[int](), excerpt_lines(outline, at)
    for option in options:
        own = content(option) - asked.keys() or content(option)
        counts = Counter(line for stem in own for line in outline.holding(stem))
        holding = (line for line, count in counts.items() if 3 * count >= 2 * len(own) and line not in shown)
        found.update(sorted((line for line in holding if shares[line] >= BEARING), key=distance)[:MOST_FOR_AN_OPTION])
    return sorted(found, key=distance)


def case_at(
    outline: Outline, at: int, question: str, answer: str, options: Sequence[str] = (), others: Iterable[int] = ()
) -> Case:
    heading = outline.heading(at)
    return Case(
        f"{heading}: " * bool(heading) + outline.joined(excerpt_lines(outline, at)),
        question,
        answer,
        options,
        outline.joined(sorted(others)),
    )


def encode(tokenizer: Any, cases: Sequence[Case]) -> list[Encoded]:
    texts = [(case.excerpt, f"{case.question} {case.answer}", case.elsewhere, *case.options) for case in cases]
    flat = [text for own in texts for text in own]
    tokens = iter(tokenizer(flat, add_special_tokens=False, split_special_tokens=True, verbose=False)["input_ids"])
    end, encoded = tokenizer.sep_token_id, []
    for own in texts:
        excerpt, pair, elsewhere, *options = (next(tokens) for _ in own)
        ids = [tokenizer.cls_token_id, *excerpt, end, *pair, end]
        pair_place, places = slice(len(excerpt) + 2, len(ids)), []
        for option in options:
            places.append(slice(len(ids), len(ids) + 1 + len(option)))
            ids += [tokenizer.mask_token_id, *option]
        ids += [end] * bool(options)
        encoded.append(Encoded(ids + [*elsewhere, end] * bool(elsewhere), pair_place, places, len(ids) - 1))
    return encoded
