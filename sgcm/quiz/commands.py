"""Instructions, reworded as statements. Given "Press the button", the model would invent someone who presses it."""

import re
from bisect import bisect_right

from sgcm.processing.sentences import split_sentences

_VERBS = """add adjust allow apply ask attach avoid bake bring call change charge check choose clean click close
connect contact cook cover cut disconnect do drain dry empty ensure enter fill follow heat hold insert inspect install
keep leave let lift lock loosen make measure mix move open place plug pour press pull push put read remove replace
report restart return rinse run save select send set slide squeeze start stir stop store submit switch take tap
tighten turn type unplug use wait wash wear wipe write"""
_COMMAND = re.compile(
    rf"(?:(?P<not>Do\s+not\s+|Don['’]t\s+)|(?=(?:Never|Always)\s+[a-z]+\b)|(?=(?:{'|'.join(_VERBS.title().split())})\s+"
    r"(?:the|an?|your|all|any|both|each|only|sure|it|them|up|off|on|out|for|until|one|two|\d+|[a-z]+\s+[a-z]+\s+or)\b))"
)
_INVERSION = re.compile(r"(?:Never|Do)\s+(?:had|did|was|were|has|have|before|again|in|mind|the|an?)\b")
_STATEMENT = re.compile(  # as in "Type 2 diabetes is common"
    r"(?:(?!(?:that|which|if|when|while|until|before|after|because|sure|as|so|and)\b)"
    r"[\w-]+\s+){1,6}(?:is|are|was|were|has)\b"
)


class Reworded:
    def __init__(self, text: str) -> None:
        pieces, done, self._starts, self._growth = [], 0, [0], [0]
        for start, end in split_sentences(text):
            found = _COMMAND.match(text, start, end)
            if found and not (_INVERSION.match(text, start, end) or _STATEMENT.match(text, start, end)):
                opening = "You should not " if found["not"] else "You should "
                pieces += [text[done:start], opening, text[found.end()].lower()[0]]
                done = found.end() + 1
                self._starts.append(start + self._growth[-1] + 1)
                self._growth.append(self._growth[-1] + len(opening) - len(found[0]))
        self.text = "".join([*pieces, text[done:]])

    def original(self, offset: int) -> int:
        """Where a sentence's start or end was before."""
        return offset - self._growth[bisect_right(self._starts, offset) - 1]
