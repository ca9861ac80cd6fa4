"""Other questions for a given answer, for when the check is unsure of the first."""

from collections.abc import Iterator
from dataclasses import replace

from sgcm.german.annotation import Draft, Marked, Ruling, tag
from sgcm.german.asides import ask_about_an_aside
from sgcm.german.check import best_chance
from sgcm.german.in_place import ask_in_place, ask_for_a_bracketed_year
from sgcm.german.marking import Answer, marked, tag_statement

NARROWER = 2  # questions about a part of a wide answer
LEAST_SHARE = 0.25  # of its words


def alternatives(answer: Answer) -> list[Marked]:
    if answer.sentence.doc is None:
        return []
    first = answer.marked.ruling if isinstance(answer.marked, Marked) else None
    found = {tuple(first.question): answer.marked} if first else {}
    for one in (*_narrower(answer), *_in_the_sentence(answer), *_in_the_statement(answer)):
        if isinstance(one.ruling, Draft) and isinstance(first, Ruling):
            one = replace(one, ruling=_compared(one.ruling, first))
        found.setdefault(tuple(one.ruling.question if one.ruling else ()), one)
    return [one for one in found.values() if isinstance(one, Marked) and one is not answer.marked]


def _compared(draft: Draft, first: Ruling) -> Draft:
    """Two sets of rules that choose the same question words are seldom both wrong."""
    agrees = first.phrase.question_words.lower() in " ".join(draft.question).lower()
    return replace(draft, signs=(*draft.signs, *["rules agree"] * agrees))


def _narrower(answer: Answer) -> list[Marked]:
    """An answer of several phrases also answers the question about a weighty one of them."""
    reading, words = answer.reading, answer.words
    if reading is None or answer.is_alias:
        return []
    inside = [
        replace(phrase, rule=f"{phrase.rule} narrower")
        for phrase in reading.whole_phrases()
        if max(LEAST_SHARE * len(words), 2) <= len(phrase.answer) < len(words) - 1
        and words.start <= phrase.answer.start + 1
        and phrase.answer.stop <= words.stop
    ]
    tagged = tag_statement(reading) if inside else None
    found = (marked(answer.sentence.span, reading, tagged, phrase) for phrase in inside if tagged)
    return sorted(filter(None, found), key=best_chance, reverse=True)[:NARROWER]


def _in_the_sentence(answer: Answer) -> Iterator[Marked]:
    sentence, text = answer.sentence, answer.text
    words = sentence.words.within(answer.span)
    if words and any(sentence.words.texts[at][0].isalnum() for at in words):
        draft = ask_in_place(sentence.doc, words)
        found = draft and (draft, words)
    else:
        aside = text, answer.span, sentence.words, sentence.doc
        found = ask_about_an_aside(*aside) or ask_for_a_bracketed_year(*aside)
    if found:
        yield Marked(sentence.span, sentence.words, tag(sentence.doc), found[1], found[0])


def _in_the_statement(answer: Answer) -> Iterator[Marked]:
    """An inner clause gives a shorter question once it stands alone. A reported one would lose its source."""
    reading = answer.reading
    if reading is None or answer.is_alias or reading.statement.kind in ("main", "reported", "conditional"):
        return
    if draft := ask_in_place(reading.doc, answer.words):
        draft = replace(draft, signs=(*draft.signs, f"gap in statement {reading.statement.kind}"))
        yield Marked(answer.sentence.span, reading.statement.words, tag_statement(reading), answer.words, draft)
