"""What stands within plain text's sentences and is no part of them: citations, page furniture and Markdown's marks."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from sgcm.readers.blocks import Span, ends_sentence, is_bare_number, is_page_number, is_short_line
from sgcm.readers.citations import Citations
from sgcm.readers.plain import lines_of

_BOLD = re.compile(r"(?<![\w*])\*\*(?=[^\s*])([^*]{1,200})(?<=\S)\*\*(?!\d)")
_WORDS_IN_MARKS = re.compile(
    rf"{_BOLD.pattern}|`([^`\n]{{1,200}})`|(?<![\w\]])\[([^\[\]]{{1,200}})\]\([^()\s]{{1,500}}\)"
    r"|(?<![^\s(“\"])\*([^\W\d][^*\n]{0,200})(?<=[\w.!?])\*(?![\w*])"
    r"|(?<![^\s(“\"])_([^\W_][^_\n]{0,200})(?<=[\w.!?])_(?!\w)"
)
_MARKS = re.compile(r"!\[[^\[\]]{0,500}\]\([^()]{1,500}\)|^>+(?= )|(?<=[^\W\d][.,])[¹²³⁰⁴-⁹]+", re.MULTILINE)
_PUNCTUATION = re.compile(r"[.,;:!?)]*")


def find_terms(text: str) -> tuple[Span, ...]:
    """What stands between two pairs of stars, unless they are operators, as in `2**8`."""
    return tuple(found.span(1) for found in _BOLD.finditer(text))


def find_marks(text: str) -> Iterator[Span]:
    for found in _WORDS_IN_MARKS.finditer(text):
        start, end = found.span(found.lastindex or 0)
        yield from ((found.start(), start), (end, found.end()))
    yield from (found.span() for found in _MARKS.finditer(text))


def find_citations(text: str) -> Iterator[Span]:
    return Citations([text]).spans(text)


def find_page_breaks(text: str) -> Iterator[Span]:
    """The page numbers and running heads that cut a sentence in two, with the blank lines around them."""
    lines = list(lines_of(text))
    titles = [re.sub(r"\d+", "", line.text) if is_short_line(line.text) else None for line in lines]
    repeats = Counter(titles)

    def is_furniture(at: int) -> bool:
        line, title = lines[at].text, titles[at]
        is_number = is_page_number(line) and not re.search(r"\d{4}|\(", line)
        return is_number or bool(title and line[0].isupper() and repeats[title] > 1)

    for is_run, group in groupby(range(len(lines)), is_furniture):
        run = list(group)
        if not is_run or run[0] == 0 or run[-1] == len(lines) - 1:
            continue
        before, after = lines[run[0] - 1], lines[run[-1] + 1]
        is_break = "\f" in text[before.end : after.start] or any(is_page_number(lines[at].text) for at in run)
        is_apart = len(run) > 1 or lines[run[0]].follows_gap or not is_bare_number(lines[run[0]].text)
        is_cut = not ends_sentence(before.text) and (after.text[0].islower() or not is_short_line(before.text))
        if is_break and is_apart and is_cut:
            yield before.end, after.start - 1


def blanked(text: str, spans: Iterable[Span]) -> str:
    """Every word stays at its offset. Punctuation moves up to the word before it."""
    pieces, done = [], 0
    for start, end in sorted(spans):
        if start >= done:
            punctuation = _PUNCTUATION.match(text, end)[0]  # type: ignore[index]
            pieces += [text[done:start], punctuation, " " * (end - start)]
            done = end + len(punctuation)
    return "".join([*pieces, text[done:]])


def without_citations_and_furniture(text: str) -> str:
    return blanked(text, [*find_citations(text), *find_page_breaks(text)])
