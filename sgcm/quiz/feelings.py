"""Feelings, and the words by which a text shows them. A checker that quotes the text cannot name them itself."""

import re
from typing import NamedTuple

from sgcm.processing.words import content


class Feeling(NamedTuple):
    name: str
    is_pleasant: bool
    signs: str


_PLEASANT = {
    "happy": "glad joy joyful joyous delighted pleased cheerful merry smiled laughed rejoiced overjoyed content "
    "satisfied excited thrilled happiness happily pleasure grinned cheered beamed",
    "proud": "pride boasted confident",
    "grateful": "thankful thanked gratitude",
    "relieved": "relief",
    "calm": "peaceful relaxed comfortable safe",
}
_UNPLEASANT = {
    "angry": "anger rage furious fury mad annoyed cross vexed wrath enraged irritated frustrated indignant upset",
    "afraid": "scared frightened fright fear fearful terrified terror trembled shook alarmed horrified panic worried "
    "anxious nervous uneasy troubled concerned",
    "sad": "unhappy sorrow sorrowful grief grieved wept weeping tears sobbed miserable heartbroken upset sorry "
    "disappointed mourned despair lonely sadly",
    "jealous": "envy envious",
    "bored": "tired weary exhausted",
    "ashamed": "shame embarrassed blushed guilty humiliated",
}
FEELINGS = [
    Feeling(name, table is _PLEASANT, f"{name} {signs}")
    for table in (_PLEASANT, _UNPLEASANT)
    for name, signs in table.items()
]
SURPRISE = Feeling("surprised", True, "surprised astonished amazed amazement shocked startled wonder stunned")


def feelings_in(text: str) -> list[Feeling]:
    stems = content(re.sub(r"(?<=\w )[A-Z]\w+", "", text))  # the Happy Hunter need not be happy
    return [feeling for feeling in (*FEELINGS, SURPRISE) if content(feeling.signs) & stems]


def opposites(answer: str, passage: str) -> list[str]:
    """Feelings of the other kind, of which the passage shows no sign."""
    own, shown = feelings_in(answer), feelings_in(passage)
    kinds = {feeling.is_pleasant for feeling in own}
    return [one.name for one in FEELINGS if own and one.is_pleasant not in kinds and one not in shown]
