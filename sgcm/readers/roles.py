"""What a block is for, whatever the file's format: a caption, an exercise, references or front matter."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, takewhile

from sgcm.readers.blocks import CAPTION, PROSE, Block, Kind, Span, ends_sentence

COVER_BLOCKS, TITLE_PAGE_BLOCKS = 5, 40
SHORT_BLOCK = 300  # characters


def _any_of(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_NUMBERING = re.compile(
    r"(?:(?i:chapter|section|part|appendix|kapitel)\s+)?(?:\d+(?:\.\d+)*\.?|[A-Z]\.|[IVX]+\.)[:\s]+"
)
_ADDRESS = _any_of(r"(?:https?://|www\.)\S+")
_PROMPT = re.compile(r"^>>>(?: |$)|>>>(?: \w+ = |$)")
_OBJECTIVES = _any_of(
    r"(?:^you|\bstudents|\blearners|\b(?:section|chapter|unit|lesson|module|course|lecture|session),? you)"
    r" (?:will|should) be able to(?: do the following)?:$"
)
_SOURCE_LINE = _any_of(r"(?:sources?|quellen?|see also|main articles?|further information|retrieved from):\s")
_COPYRIGHT = _any_of(r"©|copyright\s+(?:©|\(c\)|(?:c )?\d{4})|isbn[\s:-]+\d|(?:keywords|index terms)\s?[:—]")
_IMPRINT = _any_of(
    r"©(?: ?\d{4}| ?(?-i:[A-Z]))|all rights reserved|alle rechte vorbehalten"
    r"|no part of this (?:book|publication|work)|\bisbn[\s:-]+\d"
    r"|^©|^copyright (?:©|(?:c )?\d{4})|permission is (?:hereby granted|granted to (?:copy|reproduce|make))"
    r"|library of congress (?:catalog|control)|catalogue record|\bcc[ -]by\b"
    r"|this (?:book|edition|work|text|notebook|material) (?:was|is) (?:licen[sc]ed|(?:published|released) under)"
    r"|(?:released|licen[sc]ed|available) under (?:a|the) (?:creative commons|cc)"
)
_PUBLISHING = _any_of(r"\b(?:publish|(?:re)?printed|edition|excerpt|cover\b|typeset|press\b|verlag|auflage|druck)")
_AFFILIATION = _any_of(r"@|\b(?:universit|department|institut|college|laborator|corresponding author)")
_CITES = _any_of(
    r"(?<!\b(?:in|by|of|to) )(?<!from )(?<!since )(?<!until )\b(?:1[5-9]|20)\d\d[a-z]?\b"  # not a sentence's year
    r"|https?:|www\.|\b(?:doi|isbn|ibid|pp?)\b|\bet al\b"
)
_AUTHORS = re.compile(r"[A-Z][\w'’-]+, (?:[A-Z]\.[ -]?)+.{0,200}?\((?:1[5-9]|20)\d\d[a-z]?\)[.,:] ")
_TASK = _any_of(
    r"\?[^.?]*$|___|(?:^|[.?] )(?:explain|describe|discuss|compare|calculate|compute|define|list|name|identify|write"
    r"|find|solve|show|prove|give|state|draw|sketch|match|fill|choose|complete|determine|estimate)\b"
)
_SETS_OPTIONS = _any_of(r"\bwhich (?:one )?of (?:the following|these)\b|\bwhich statements?\b|\btrue or false\b")
_POINTS_AHEAD = _any_of(r"\b(?:following|follows|below|folgende\w*)\b[^.!?]*\.$")
_PAGE_ENTRY = re.compile(r"(\w+|\.)[?!)]?\s+(\d{1,3})$")
_BEFORE_A_NUMBER = re.compile(r"in|of|to|at|by|is|are|was|were|than|over|under|about|from|and|or")
_LEADER = re.compile(r"(?:\. ?){4}\s*(?:\d+|[ivx]+)$")


def _cites(text: str) -> bool:
    return bool(_CITES.search(text)) or not ends_sentence(text)


def _is_entry(text: str) -> bool:
    return not ends_sentence(text)


def _sets_a_task(text: str) -> bool:
    return bool(_TASK.search(text) or _SETS_OPTIONS.search(text))


# A title with a test has a second meaning ("References" in C++, "Exercises" for a knee), so its blocks must agree.
_SECTIONS: tuple[tuple[Kind, re.Pattern[str], Callable[[str], bool] | None], ...] = (
    (
        "references",
        _any_of(
            r"(?:select(?:ed)? )?bibliography|(?:works|literature) cited|(?:further|suggested|recommended) readings?"
            r"|external links|see also|(?:foot|end)notes|literaturverzeichnis|einzelnachweise|weblinks|siehe auch"
        ),
        None,
    ),
    ("references", _any_of(r"(?:notes and )?references|sources|citations|literatur|quellen"), _cites),
    (
        "front matter",
        _any_of(
            r"acknowledge?ments?(?: (?:and|/|&) \w+)?|table of contents|list of (?:figures|tables|illustrations)"
            r"|about the (?:authors?|publisher)|preface|foreword|colophon|imprint|author contributions"
            r"|(?:conflicts? of|competing) interests? statement|inhaltsverzeichnis|impressum|danksagung|vorwort"
        ),
        None,
    ),
    ("front matter", _any_of(r"contents|index|inhalt"), _is_entry),
    (
        "exercise",
        _any_of(
            r"(?:review|practice|study|discussion|critical thinking|comprehension|self.check|thought) "
            r"(?:questions|problems|exercises)|(?:check|test) (?:yourself|your (?:understanding|knowledge|learning))"
            r"|multiple.choice(?: questions)?|true (?:or|/) false|fill in the blanks?|(?:section |chapter )?quiz"
            r"|answer key|übungsaufgaben|wiederholungsfragen"
        ),
        None,
    ),
    (
        "exercise",
        _any_of(
            r"exercises?(?: [\d.]+)?|problems|homework|worksheet|aufgaben|übungen"
            r"|(?:check|test) your \w+|self.(?:test|check|assessment)"
        ),
        _sets_a_task,
    ),
)


def bare_title(heading: str) -> str:
    """Without its number, and whatever its letter case and spacing."""
    title = " ".join(heading.replace("*", "").split())
    numbering = _NUMBERING.match(title)
    return (title[numbering.end() :] if numbering else title).rstrip(":").casefold()


def section_end(blocks: Sequence[Block], at: int) -> int:
    """The index after the last block under the heading at an index."""
    later = range(at + 1, len(blocks))
    return next((n for n in later if blocks[n].kind == "heading" and blocks[n].level <= blocks[at].level), len(blocks))


def with_roles(text: str, blocks: Sequence[Block]) -> tuple[Block, ...]:
    texts = [" ".join(text[block.start : block.end].split()) for block in blocks]
    marked = list(blocks)
    for find in (_by_own_words, _sections, _title_page, _contents, _questions):
        for at, kind in list(find(texts, marked)):
            if marked[at].kind in (*PROSE, "table row") or find is _title_page or _LEADER.search(texts[at][-30:]):
                marked[at] = replace(marked[at], kind=kind, level=0, lead_in=None)
    return tuple(_with_lead_ins(texts, marked))


Found = Iterator[tuple[int, Kind]]


def _by_own_words(texts: list[str], blocks: list[Block]) -> Found:
    for at, text in enumerate(texts):
        names_source = len(text) < SHORT_BLOCK and _SOURCE_LINE.match(text) and _cites(text)
        is_listed_work = _AUTHORS.match(text) or (blocks[at].mark.startswith("[") and _CITES.search(text))
        is_imprint = _COPYRIGHT.match(text) or len({found.lower() for found in _IMPRINT.findall(text)}) > 1
        if CAPTION.match(text):
            yield at, "caption"
        elif names_source or is_listed_work or _ADDRESS.fullmatch(text):
            yield at, "references"
        elif is_imprint or _LEADER.search(text[-30:]):
            yield at, "front matter"
        elif _PROMPT.search(text):
            yield at, "code"
        elif blocks[at].kind != "list item" and _OBJECTIVES.search(text[-80:]):
            yield from ((n, "front matter") for n in range(at + (len(text) > 120), _list_end(blocks, at + 1)))


def _sections(texts: list[str], blocks: list[Block]) -> Found:
    for at, block in enumerate(blocks):
        # A title may also stand in a line of its own, as "Check yourself:" does.
        if block.kind not in ("heading", "paragraph") or len(texts[at]) > 60:
            continue
        title = bare_title(texts[at])
        for kind, titles, agrees in _SECTIONS:
            if not titles.fullmatch(title):
                continue
            end = section_end(blocks, at) if block.kind == "heading" else _list_end(blocks, at + 1)
            own = [n for n in range(at + 1, end) if blocks[n].kind != "heading" and not _is_option(blocks[n])]
            if agrees is None or 2 * sum(agrees(texts[n]) for n in own) >= len(own):
                # Where a title is set larger than the chapters after it, they are not part of it.
                last = next((n for n in range(at + 1, end) if blocks[n].kind == "heading"), end)
                yield from ((n, kind) for n in range(at, last if kind == "front matter" else end))


def _list_end(blocks: list[Block], at: int) -> int:
    return next((n for n in range(at, len(blocks)) if blocks[n].kind != "list item"), len(blocks))


def _title_page(texts: list[str], blocks: list[Block]) -> Found:
    """A paper's authors stand before its abstract, and a book's printer beside its copyright."""
    first = range(min(len(blocks), TITLE_PAGE_BLOCKS))
    for at in first:
        if len(texts[at]) < 20 and bare_title(texts[at]) == "abstract":
            yield from ((n, "front matter") for n in range(blocks[0].kind == "heading", at))
        if blocks[at].kind in PROSE and not (_is_entry(texts[at]) or _AFFILIATION.search(texts[at])):
            break
    title = next((at for at in first if blocks[at].kind == "heading"), 0)
    for at in first:
        if (
            blocks[at].kind == "front matter" or (at < max(title, COVER_BLOCKS) and len(texts[at]) < SHORT_BLOCK)
        ) and _IMPRINT.search(texts[at]):
            yield at, "front matter"
            for side in (range(at - 1, -1, -1), range(at + 1, len(first))):
                beside = takewhile(lambda n: blocks[n].kind == "paragraph" and _is_publishing(texts[n]), side)
                yield from ((n, "front matter") for n in beside)


def _is_publishing(text: str) -> bool:
    return len(text) < SHORT_BLOCK and bool(_PUBLISHING.search(text) or _is_entry(text))


def _contents(texts: list[str], blocks: list[Block]) -> Found:
    """Three or more titles, each with a page number, in rising order. Numbers that just count on are no pages."""
    entries = [_PAGE_ENTRY.search(text[-40:]) if len(text) < SHORT_BLOCK else None for text in texts]
    pages = [int(entry[2]) if entry and not _BEFORE_A_NUMBER.fullmatch(entry[1]) else 0 for entry in entries]
    for is_entry, group in groupby(range(len(blocks)), lambda at: bool(pages[at]) and blocks[at].kind in PROSE):
        run = list(group)
        rises = all(pages[a] <= pages[b] for a, b in pairwise(run)) and pages[run[-1]] - pages[run[0]] >= len(run)
        has_bullets = len(blocks[run[0]].mark) == 1
        if is_entry and len(run) > 2 and rises and not has_bullets:
            yield from ((at, "front matter") for at in run)


def _is_option(block: Block) -> bool:
    return block.mark.strip("().").isalpha()


def _questions(texts: list[str], blocks: list[Block]) -> Found:
    """A question with its options, most of which are false, and a sentence with a gap to fill."""
    done = 0
    for at, (text, block) in enumerate(zip(texts, blocks, strict=True)):
        if at < done or block.kind not in (*PROSE, "heading"):
            continue
        is_question = text.endswith("?") or "____" in text
        sets_options = text[-1:] in "?:" and _SETS_OPTIONS.search(text[-SHORT_BLOCK:])
        done = at + 1
        while done < len(blocks) and blocks[done].kind == "list item":
            is_under = block.kind != "list item" or blocks[done].level > block.level or _is_option(blocks[done])
            if not (is_under and (sets_options or (is_question and _is_option(blocks[done])))):
                break
            done += 1
        is_numbered_question = is_question and block.mark[:1].isdigit()
        if done > at + 2 or is_numbered_question or ("____" in text and len(text) < SHORT_BLOCK):
            is_long = len(text) > SHORT_BLOCK and block.kind == "paragraph"  # it teaches before it asks
            yield from ((n, "exercise") for n in range(at + is_long, done))


def _with_lead_ins(texts: list[str], blocks: list[Block]) -> Iterator[Block]:
    """A nested item follows its parent. Any other follows the paragraph that announces its list."""
    lead_in: Span | None = None
    parents: list[Block] = []
    for text, block in zip(texts, blocks, strict=True):
        if block.kind == "list item":
            while parents and parents[-1].level >= block.level:
                parents.pop()
            yield replace(block, lead_in=(parents[-1].start, parents[-1].end) if parents else lead_in)
            parents.append(block)
            continue
        if block.kind not in ("note", "caption", "code"):  # these may stand within a list
            announces = text.rstrip("*").endswith(":") or not ends_sentence(text) or _POINTS_AHEAD.search(text[-150:])
            lead_in, parents = (block.start, block.end) if block.kind == "paragraph" and announces else None, []
        yield block
