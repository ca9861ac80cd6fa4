"""A second question for a given answer, for when there is no first or the check is unsure of it."""

from dataclasses import replace

from sgcm.german.annotation import Marked, Ruling, tag
from sgcm.german.asides import ask_about_an_aside
from sgcm.german.check import draft_chance
from sgcm.german.in_place import ask_for_a_bracketed_year, ask_in_place
from sgcm.german.marking import Answer, overruns


def alternative(answer: Answer, to_beat: float = -1.0) -> Marked | None:
    """A question in place or about an aside, if its score is over `to_beat`."""
    sentence, words = answer.sentence, answer.sentence.words.within(answer.span)
    if sentence.doc is None or overruns(answer.text, answer.span, sentence.span):
        return None
    if any(sentence.words.texts[at][0].isalnum() for at in words):
        draft = ask_in_place(sentence.doc, words)
    else:
        aside = answer.text, answer.span, sentence.words, sentence.doc
        draft = ask_about_an_aside(*aside) or ask_for_a_bracketed_year(*aside)
    if draft is None:
        return None
    if isinstance(answer.marked, Marked) and isinstance(first := answer.marked.ruling, Ruling):
        if draft.question == first.question:  # the check knows more about the first
            return None
        if first.phrase.question_words.lower() in " ".join(draft.question).lower():
            draft = replace(draft, signs=(*draft.signs, "rules agree"))
    if draft_chance(draft) <= to_beat:
        return None
    return Marked(sentence.span, sentence.words, tag(sentence.doc), draft.answer, draft)
