"""Tells which questions cannot be understood without the sentences before theirs."""

from collections.abc import Sequence

from sgcm.german.annotation import Marked

_POINTING_TAGS = ("PPER", "PDS", "PDAT", "PROAV", "PPOSAT", "PRELAT")
_POINTING_ADVERBS = ("dort", "hier", "dorthin", "damals", "dann", "so", "ebenda")
_SPEAKERS = ("ich", "du", "wir", "mich", "dich", "mir", "dir", "uns", "euch")


def _points(word: str, tag: str) -> bool:
    return tag in _POINTING_TAGS or word.lower() in _POINTING_ADVERBS


def is_a_pronoun(marked: Marked) -> bool:
    """Whether the answer is a bare pronoun, or an adverb such as "dort"."""
    words, tags = marked.tagged.words, marked.tagged.tags["pos"]
    return len(marked.answer) == 1 and _points(words[marked.answer[0]], tags[marked.answer[0]])


def rests_on_pronoun(marked: Marked, question: Sequence[str]) -> bool:
    """A pronoun after the subject's noun is taken to mean that, and the "es" of "es gibt" means nothing."""
    tagged, asked = marked.tagged, {word.lower() for word in question}
    tags, labels = tagged.tags["pos"], tagged.tags["dependency"]
    subject = next((at for at, label in enumerate(labels) if label == "sb" and tags[at] in ("NN", "NE")), len(tags))
    for at, (word, tag) in enumerate(zip(tagged.words, tags, strict=True)):
        is_used = word.lower() in asked if at not in marked.answer else tag == "PDAT" or len(marked.answer) == 1
        is_resolved = tag in ("PPOSAT", "PPER") and at > subject and word.lower() not in _SPEAKERS
        announces = tag == "PROAV" and "," in tagged.words[at + 1 : at + 4]
        if _points(word, tag) and is_used and not (is_resolved or announces or labels[at] in ("ep", "ph")):
            return True
    return False
