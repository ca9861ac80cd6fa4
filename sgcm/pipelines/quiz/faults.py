"""Faults of a proposed answer or a question that show without a model. The checker lets many of them pass."""

import re
from itertools import pairwise

from sgcm.pipelines.quiz.checker import agree
from sgcm.pipelines.quiz.feelings import feelings_in
from sgcm.processing.answers import find_answer
from sgcm.processing.english_verbs import looks_past
from sgcm.processing.question_types import FACTUAL
from sgcm.processing.words import FUNCTION_WORDS, content, is_negated, shared_share, words

LONGEST_ANSWER = 22  # words
LONGEST_QUESTION = 26
SAME_QUESTION = 0.8
_ASKING_WORDS = content(
    """many much long often far old year day date time happen feel kind type sort name call term word use make made
    after before during while not n one example people person group place part number amount percentage located"""
)
_POINTING = re.compile(r"\b(?:this|these|those|I|me|my|we|our)\b")
_UNNAMED_SUBJECT = re.compile(
    r"^(?:\w+ ){1,3}?(?:did|does|do|was|were|is|are|will|had|has|can)(?:n't)? (?:he|she|they|it)\b"
)
_SPANS_SENTENCES = re.compile(r"^Why|\bhappen|\bfeel\b|\b(?:do|does|did) .* (?:when|after)\b")
_MAIN_CLAUSE = re.compile(
    r"\b(?:did|does)(?:n't)? (.*?)(?:,|\?| (?:when|after|before|because|that|who|which|while|if|as|say|think|s?he)\b)"
)
_LINKING_VERBS = ("get", "become", "feel", "look", "seem", "remain", "stay")
_LOOSE_END = re.compile(r"\b(?:an?|the|of|and|or|but|his|their|its|that|with|because)$")


def is_sound_answer(answer: str, question_type: str, sentence: str, excerpt: str) -> bool:
    stems = content(answer)
    if not stems or len(words(answer)) > LONGEST_ANSWER or _LOOSE_END.search(answer) or _repeats_itself(answer):
        return False
    if answer.count("(") != answer.count(")") or re.search(r"\b(?:I|me|my)\b", answer):
        return False
    if question_type == "feeling":
        return bool(set(feelings_in(answer)) & set(feelings_in(excerpt))) and len(stems) == 1
    if question_type == FACTUAL:
        return bool(find_answer(sentence, answer)) and stems != content(sentence)
    return len(stems - content(excerpt)) <= len(stems) // 5


def is_sound_question(question: str, answer: str, sentence: str, excerpt: str) -> bool:
    asked, answered = content(question), content(answer)
    own = asked - _ASKING_WORDS
    # Words from the next sentences may name a subject or an event. Many of them in a plain question mix two facts.
    is_mixed = not _SPANS_SENTENCES.search(question) and len(own & content(excerpt) - content(sentence)) > 2
    echoes = len(own & answered) >= max(2, 0.6 * len(own))
    names = content(" ".join(re.findall(r"(?<!^)\b(?:[A-Z]|\d)\w*", question)))
    return (
        question.endswith("?")
        and 3 <= len(words(question)) <= LONGEST_QUESTION
        and bool(own)
        and not (_POINTING.search(question) or _UNNAMED_SUBJECT.search(question) or _repeats_itself(question))
        and not (is_mixed or echoes or _has_tense_twice(question))
        and names <= content(excerpt)
        and len(own - content(excerpt)) <= max(1, len(own) // 4) - (len(own) == 1)
        and (is_negated(excerpt) or not is_negated(question))
        and 2 * len(answered & asked) <= len(answered)
    )


def _has_tense_twice(question: str) -> bool:
    """As in "Why did the keeper lit the lamp?". A past form after the main verb, or before a noun, is no fault."""
    clause = _MAIN_CLAUSE.search(question)
    own = clause[1].split() if clause else []
    return any(
        looks_past(word) and before not in (*FUNCTION_WORDS, *_LINKING_VERBS) and following in (*FUNCTION_WORDS, "")
        for before, word, following in zip(own, own[1:], [*own[2:], ""], strict=False)
    )


def _repeats_itself(text: str) -> bool:
    pairs = [pair for pair in pairwise(words(text)) if content(" ".join(pair))]
    return len(set(pairs)) < len(pairs)


def is_repeat(first: tuple[str, str], second: tuple[str, str]) -> bool:
    """Whether two pairs of question and answer ask the same, or one is the other turned round."""
    questions = shared_share(content(first[0]), content(second[0]))
    if questions >= SAME_QUESTION or (questions >= 0.3 and agree(first[1], second[1], "")):
        return True
    return shared_share(content(" ".join(first)), content(" ".join(second))) >= SAME_QUESTION
