"""Where an answer occurs in a passage."""

import re

from sgcm.processing.sentences import Span, squeeze

_QUOTES = {mark: f"[{group}]" for group in ("'’‘", '"“”') for mark in group}
_SENTENCE_PUNCTUATION = ".,;:!? "
_ENDS_IN_ABBREVIATION = re.compile(r"\b[^\W\d]\.[^\W\d]\.$")
# "1,500", "3.5" and "can't" are one word each.
_WORD_START = r"(?<!\w)(?!(?<=\d[.,])\d)"
_WORD_END = r"(?!\w|(?<=\d)[.,]\d|['’]t\b)"


def _pattern(answer: str) -> str:
    """Match the answer whatever its line wrapping and quote style."""
    return "".join(r"[\s\ufeff]+" if char == " " else _QUOTES.get(char) or re.escape(char) for char in answer)


def _spellings(answer: str) -> list[str]:
    """The answer as typed, then without the full stop that people put after it."""
    typed = squeeze(answer)
    bare = typed if _ENDS_IN_ABBREVIATION.search(typed) else typed.rstrip(_SENTENCE_PUNCTUATION)
    return [form for form in dict.fromkeys([typed, bare]) if form]


def find_answer(context: str, answer: str) -> list[Span]:
    """Return every occurrence as whole words, in any letter case. A paraphrased answer has none."""
    spellings = _spellings(answer)
    if not spellings:
        return []
    whole_words = re.compile(_WORD_START + _pattern(spellings[-1]) + _WORD_END, re.IGNORECASE)
    return [match.span() for match in whole_words.finditer(context)]


def answer_at(context: str, answer: str, start: int) -> Span:
    """Return the span of the occurrence that the caller points to."""
    if 0 <= start < len(context):
        if answer and answer == squeeze(answer) and context.startswith(answer, start):  # spares compiling a pattern
            return start, start + len(answer)
        begin = start + len(answer) - len(answer.lstrip()) if context.startswith(answer, start) else start
        for spelling in _spellings(answer):
            if match := re.compile(_pattern(spelling), re.IGNORECASE).match(context, begin):
                return match.span()
    starts = [begin for begin, _ in find_answer(context, answer)]
    hint = f"it starts at {starts[:10]}" if starts else "it does not occur there, so leave answer_start out"
    raise ValueError(f"The answer {answer!r} is not at answer_start={start} in the context: {hint}.")
