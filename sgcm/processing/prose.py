"""Tells a document's running text from its headings, list marks, markup and page furniture."""

import re
from collections import Counter

BREAK = "\u2029"  # ends a sentence and a paragraph
HEADING_WORDS = 12
ITEM_WORDS = 5  # from this many, a list item with no full stop may be a statement
FULL_LINE = 0.8  # of the longest line nearby: a line that reaches it was wrapped
LINES_NEARBY = 3

_LINE = re.compile(r"[^\r\n\f\u2029]+")
_FENCED = re.compile(r"^ {0,3}```.*?^ {0,3}```", re.MULTILINE | re.DOTALL)
_MARKUP = re.compile(
    r"!\[[^\[\]]*\]\([^()]*\)|\[(?=[^\[\]]+\]\()|\]\([^()]*\)|\[(?:\d{1,3}|citation needed)\]|(?<=[.,])[¹²³⁰⁴-⁹]+"
    r"|`|\*\*|(?<!\S)[*_](?=[^\W_])|(?<=[\w.])[*_](?!\w)|^>+",
    re.MULTILINE,
)
_PAGE_NUMBER = re.compile(r"\W*(?:page|p\.)?\s*\d{1,4}(?:\s*(?:of|/)\s*\d{1,4})?[^\w.]*", re.IGNORECASE)
_NOT_PROSE = re.compile(
    r"#{1,6}\s.*|\|.*\||[^\t]*\t.*\t.*[^.]|[\W_]+|.*[ .]\. ?\. ?\.\s*\d+|(?:https?://|www\.)\S+"
    r"|(?:©|copyright\s+(?:©|\(c\)|\d{4})|(?:fig(?:ure|\.)|table)\s+\d+(?:\.\d+)?(?::|\.?\s+[-–—]|\.\s)).{0,150}",
    re.IGNORECASE,
)
_LIST_MARK = re.compile(r"\s*(?:[-*+•◦▪‣]|Section \d+\.|\(?(?:\d{1,2}(?:\.\d{1,2})*|[a-z])[.)])\s+")
_SENTENCE_END = re.compile(r"""[.!?…:]["'”’»)\]]*$""")


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-8:]))


def running_text(text: str) -> str:
    """The text with all else turned into white space, so that offsets stay as they are."""
    text = _MARKUP.sub(_blank, _FENCED.sub(lambda block: BREAK.ljust(len(block[0])), text))
    lines = _Lines(text)
    pieces, done, within_sentence = [], 0, False
    for at, (start, end) in enumerate(lines.spans):
        own = text[start:end]
        is_continuing = within_sentence and not _is_paragraph_gap(text[done:start])
        mark = lines.list_mark(at, is_continuing)
        if lines.is_furniture(at, is_continuing) and not mark:
            own = " " * len(own)  # the sentence may go on over the page
        elif lines.is_label(at, is_continuing, bool(mark)):
            own, within_sentence = BREAK.ljust(len(own)), False
        else:
            own = BREAK.ljust(mark) + own[mark:] if mark else own
            within_sentence = not ends_sentence(lines.bare[at])
        pieces += [text[done:start], own]
        done = end
    return "".join([*pieces, text[done:]])


class _Lines:
    """The lines that are not blank, and what each one's look says about it."""

    def __init__(self, text: str) -> None:
        self.text, self.spans = text, [line.span() for line in _LINE.finditer(text) if line[0].strip()]
        self.bare = [*(" ".join(filter(None, text[a:b].strip().split(" "))) for a, b in self.spans), ""]
        self._repeats = Counter(re.sub(r"\d+", "", line) for line in self.bare)

    def _is_short(self, at: int) -> bool:
        line = self.bare[at]
        return not (ends_sentence(line) or line[-1] in ",;") and len(line.split()) <= HEADING_WORDS

    def _is_wrapped(self, at: int) -> bool:
        """Whether the next line's first word would not have fitted."""
        width = max(map(len, self.bare[max(at - LINES_NEARBY, 0) : at + LINES_NEARBY + 1]))
        return len(self.bare[at]) + 1 + len(self.bare[at + 1].partition(" ")[0]) > FULL_LINE * width

    def list_mark(self, at: int, is_continuing: bool) -> int:
        """Its length. Within a sentence, a number with a full stop is more likely the sentence's end."""
        mark = _LIST_MARK.match(self.text[slice(*self.spans[at])])
        is_doubtful = mark and is_continuing and mark[0].strip()[0].isalnum()
        return mark.end() if mark and (not is_doubtful or _LIST_MARK.match(self.bare[at + 1])) else 0

    def is_furniture(self, at: int, is_continuing: bool) -> bool:
        line = self.bare[at]
        if len(line) < 30 and _PAGE_NUMBER.fullmatch(line):
            return not (is_continuing and re.search(r"\d{4}|\(", line))
        is_title = self._is_short(at) and not (line[0].islower() or re.search(r"[a-z][.!?] ", line))
        is_repeated = is_title and self._repeats[re.sub(r"\d+", "", line)] > 1
        return is_repeated and (not self._is_wrapped(at) or bool(re.search(r"(?i)\bpage \d", line)))

    def is_label(self, at: int, is_continuing: bool, is_item: bool) -> bool:
        """A heading, a caption, a row of a table, or a list item that is no sentence."""
        line, following = self.bare[at : at + 2]
        if _NOT_PROSE.fullmatch(line):
            return True
        if not self._is_short(at):
            return False
        goes_on = following[:1].islower() and not _LIST_MARK.match(following)
        ends_paragraph = following and _is_paragraph_gap(self.text[self.spans[at][1] : self.spans[at + 1][0]])
        if is_item:
            return len(line.split()) <= ITEM_WORDS and not goes_on
        is_underlined = re.fullmatch("[=-]{3,}", following)
        return not is_continuing and bool(ends_paragraph or is_underlined or not (goes_on or self._is_wrapped(at)))


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _is_paragraph_gap(gap: str) -> bool:
    return BREAK in gap or gap.replace("\r\n", "\n").replace("\r", "\n").count("\n") > 1


def opens_paragraph(text: str, previous_end: int, start: int) -> bool:
    return _is_paragraph_gap(text[previous_end:start])
