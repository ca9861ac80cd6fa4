"""Tells a document's running text from its headings, list marks, markup and page furniture."""

import re
from collections import Counter

BREAK = "\u2029"  # ends a sentence and a paragraph
HEADING_WORDS = 12
FULL_LINE = 0.8  # of the longest line nearby: a line that reaches it was wrapped
LINES_NEARBY = 3

_LINE = re.compile(r"[^\r\n\f\u2029]+")
_FENCED = re.compile(r"^ {0,3}(```|~~~).*?(?:^ {0,3}\1|\Z)", re.MULTILINE | re.DOTALL)
_MARKUP = re.compile(
    r"!\[[^\[\]]*\]\([^()]*\)|\[(?=[^\[\]]+\]\()|\]\([^()]*\)|\[\d{1,3}\]|`|\*\*|(?<!\S)\*(?=\w)|(?<=\w)\*(?!\w)"
)
_PAGE_NUMBER = re.compile(r"\W*(?:page|p\.)?\s*\d{1,4}(?:\s*(?:of|/)\s*\d{1,4})?[^\w.]*", re.IGNORECASE)
_NOT_PROSE = re.compile(
    r"#{1,6}\s.*|\|.*\||.*\t.*\t.*|[\W_]+|.*[ .]\. ?\. ?\.\s*\d+|(?:https?://|www\.)\S+"
    r"|(?:©|copyright\s+(?:©|\(c\)|\d{4})|(?:fig(?:ure|\.)|table|chapter|section)\s+\d+(?:\.\d+)?(?::|\.?\s+[-–—]|\.\s)).{0,150}",
    re.IGNORECASE,
)
_LIST_MARK = re.compile(r"\s*(?:[-*+•◦▪‣>]|\(?(?:\d{1,2}(?:\.\d{1,2})*|[a-z])[.)])\s+")
_SENTENCE_END = re.compile(r"""[.!?…:]["'”’»)\]]*$""")


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-8:]))


def running_text(text: str) -> str:
    """The text with all else turned into white space, so that offsets stay as they are."""
    text = _MARKUP.sub(_blank, _FENCED.sub(lambda block: BREAK.ljust(len(block[0])), text))
    lines = [line for line in _LINE.finditer(text) if line[0].strip()]
    bare = [line[0].strip() for line in lines]
    repeats = Counter(re.sub(r"\d+", "", line) for line in bare)
    pieces, done, within_sentence = [], 0, False
    for at, line in enumerate(lines):
        own, gap = line[0], text[done : line.start()]
        following = bare[at + 1] if at + 1 < len(bare) else ""
        width = max(map(len, bare[max(at - LINES_NEARBY, 0) : at + LINES_NEARBY + 1]))
        is_full = len(bare[at]) + 1 + len(following.partition(" ")[0]) > FULL_LINE * width
        is_label = not (ends_sentence(bare[at]) or bare[at][-1] in ",;") and len(own.split()) <= HEADING_WORDS
        mark = _LIST_MARK.match(own)
        is_item = mark and (not within_sentence or _LIST_MARK.match(following) or not mark[0].strip()[0].isalnum())
        stands_apart = at + 1 < len(lines) and _is_paragraph_gap(text[line.end() : lines[at + 1].start()])
        is_running_head = is_label and not (is_full or is_item) and repeats[re.sub(r"\d+", "", bare[at])] > 1
        if is_running_head or (_PAGE_NUMBER.fullmatch(bare[at]) and (following or not within_sentence)):
            own = " " * len(own)  # the sentence may go on over the page
        elif _NOT_PROSE.fullmatch(bare[at]) or (
            is_label
            and not (within_sentence and not _is_paragraph_gap(gap) and not is_item)
            and (stands_apart or is_item or not (is_full or following[:1].islower()))
            and not (is_item and following[:1].islower() and not _LIST_MARK.match(following))
        ):
            own, within_sentence = BREAK.ljust(len(own)), False
        else:
            if mark and is_item:
                own = BREAK.ljust(mark.end()) + own[mark.end() :]
            within_sentence = not ends_sentence(bare[at])
        pieces += [gap, own]
        done = line.end()
    return "".join([*pieces, text[done:]])


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _is_paragraph_gap(gap: str) -> bool:
    return BREAK in gap or gap.replace("\r\n", "\n").replace("\r", "\n").count("\n") > 1


def opens_paragraph(text: str, previous_end: int, start: int) -> bool:
    return _is_paragraph_gap(text[previous_end:start])
