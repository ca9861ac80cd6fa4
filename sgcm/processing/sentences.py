"""English sentence boundaries, as offsets into the caller's text."""

import re
from bisect import bisect_left
from itertools import accumulate, pairwise

import nupunkt

Span = tuple[int, int]

_WORD = re.compile(r"[^\s\ufeff]+")
_BLANK_LINE = re.compile(r"\n\s*\n|\r\r|\u2029")
_CUTTING_PLACES = [re.compile(place) for place in (r"(?<=[.!?;:,])\s", r"\s(?=[A-Z])", r"\s")]  # best first
# nupunkt learnt its abbreviations from legal text, and they include plain words such as "bed" and "hand".
_PLAIN_STOP = re.compile(
    r"""(?<!\S)(?!(?:al|approx|ca|cf|ch|dr|eds?|esp|etc|fig|ft|incl|mrs?|ms|pp|sec|st|viz|vol|vs)\.)"""
    r"""[a-z]{2,}\.["'”’]? (?=["'“‘]?[A-Z])"""
)
_CLOSING_MARKS = "\"'”’»)]"


def squeeze(text: str) -> str:
    """Put one space between words, so that line wrapping changes nothing."""
    return " ".join(_WORD.findall(text))


def split_sentences(text: str) -> list[Span]:
    """Return the sentences' spans. Together they hold every word of the text."""
    words = list(_WORD.finditer(text))
    if not words:
        return []
    squeezed_starts = [0, *accumulate(len(word[0]) + 1 for word in words)]
    squeezed = squeeze(text)
    starts = [start for start, _ in nupunkt.sent_spans(squeezed)] + [at.end() for at in _PLAIN_STOP.finditer(squeezed)]
    openers = {bisect_left(squeezed_starts, start) for start in starts}
    openers = {index for index in openers if 0 < index < len(words) and not _continues(*words[index - 1 : index + 1])}
    for blank in _BLANK_LINE.finditer(text):
        index = bisect_left(words, blank.end(), key=re.Match.start)
        if 0 < index < len(words) and not words[index][0][0].islower():
            openers.add(index)
    return [
        (words[first].start(), words[stop - 1].end()) for first, stop in pairwise([0, *sorted(openers), len(words)])
    ]


def _continues(previous: re.Match[str], word: re.Match[str]) -> bool:
    """Whether `word` carries on a sentence that seemed to end, as in `"Where is it?" asked Tom.`"""
    return word[0][0].islower() and previous[0][-1] in "!?" + _CLOSING_MARKS


def divide(text: str, span: Span, parts: int) -> list[Span]:
    """Cut a span into about `parts` pieces: after punctuation, before a capital, between words, or anywhere."""
    start, end = span
    size = max(1, (end - start) // parts)
    cuts = [start]
    for target in range(start + size, end - size // 2, size):
        low = max(cuts[-1] + 1, target - size // 3)
        nearby = text[low : target + size // 3]
        gaps = next((found for kind in _CUTTING_PLACES if (found := list(kind.finditer(nearby)))), [])
        cuts.append(min((low + gap.start() for gap in gaps), key=lambda at: abs(at - target), default=target))
    pieces = [list(_WORD.finditer(text, low, high)) for low, high in pairwise([*cuts, end])]
    return [(words[0].start(), words[-1].end()) for words in pieces if words]
