"""SRT and WebVTT: the spoken words, in paragraphs."""

import html
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sgcm.readers.blocks import ends_sentence
from sgcm.readers.drafts import Draft
from sgcm.readers.marks import cleaned
from sgcm.readers.text import read_text

PAUSE = 2.0  # seconds
PARAGRAPH_CHARACTERS = 600

_TIME = r"((?:\d{1,3}:)?\d{1,2}:\d{1,2}(?:[.,]\d{1,3})?)"
_TIMING = re.compile(rf"^[ \t]*{_TIME}[ \t]*-->[ \t]*{_TIME}.*$", re.MULTILINE)
_NOT_SPOKEN = re.compile(
    r"</?(?i:[bciusv]|br|em|strong|font|span|lang|ruby|rt)\b[^<>]{0,200}>|<[\d:.]{5,14}>|\{\\[^{}]{0,200}\}"
    r"|(?<!\w)\[[^\W\d][^\[\]]{2,60}\]|♪[^♪]{0,200}♪|♪|^\([^()]{1,40}\)$"
)
_NEW_SPEAKER = re.compile(r"(?:-(?!\d)|–\s|>>+)\s*(?:[A-Z][A-Z. ]{2,30}:\s)?|[A-Z][A-Z. ]{2,30}:\s")


class _Line(NamedTuple):
    text: str
    pause: float  # before it
    is_new_speaker: bool


def read_subtitles(path: Path) -> Iterator[Draft]:
    source = read_text(path).replace("\r\n", "\n").replace("\r", "\n")
    if not _TIMING.search(source):
        raise ValueError("no line gives a subtitle's times")
    lines = list(_spoken(source))
    stops = sum(bool(re.search(r"[.!?](?!\w)", line.text)) for line in lines)
    is_punctuated = len(lines) < 5 or 20 * stops > len(lines)
    if not is_punctuated:
        warnings.warn(
            f"{path} has no full stops, so pauses must stand in for them. Expect poor questions.", stacklevel=2
        )
    spoken: list[str] = []
    size = 0
    for line in lines:
        may_end = spoken and (ends_sentence(spoken[-1]) or not is_punctuated)
        is_long = size > (PARAGRAPH_CHARACTERS if is_punctuated else PARAGRAPH_CHARACTERS // 3)
        if may_end and (line.is_new_speaker or line.pause > PAUSE or is_long):
            yield Draft("paragraph", " ".join(spoken))
            spoken, size = [], 0
        spoken.append(line.text)
        size += len(line.text)
    yield Draft("paragraph", " ".join(spoken))


def _spoken(source: str) -> Iterator[_Line]:
    _, *parts = _TIMING.split(source)
    shown: list[str] = []
    last_end = 0.0
    for at in range(0, len(parts), 3):
        # A blank line ends a cue. After it come comments, and the next cue's number.
        cue, blank_line, _ = parts[at + 2].partition("\n\n")
        lines = cue.strip().split("\n")
        lines = lines[:-1] if not blank_line and at + 3 < len(parts) and lines[-1].strip().isdecimal() else lines
        texts = [" ".join(cleaned(html.unescape(_NOT_SPOKEN.sub("", line.strip()))).split()) for line in lines]
        texts, pause = list(filter(None, texts)), _seconds(parts[at]) - last_end
        # Captions that roll up show their last line again.
        for text in texts[1:] if texts[:1] == shown[-1:] and pause < PAUSE else texts:
            speaker = _NEW_SPEAKER.match(text)
            yield _Line(text[speaker.end() :] if speaker else text, pause, bool(speaker))
            pause = 0.0
        shown, last_end = texts, _seconds(parts[at + 1])


def _seconds(time: str) -> float:
    return sum(float(part) * 60**at for at, part in enumerate(reversed(time.replace(",", ".").split(":"))))
