"""Faults of a proposed answer or a question that show without a model. The checker lets many of them pass."""

import re
from itertools import pairwise

from sgcm.processing.answers import find_answer
from sgcm.processing.english_verbs import looks_past
from sgcm.processing.question_types import FACTUAL, FEELING
from sgcm.processing.words import FIRST_PERSON, FUNCTION_WORDS, content, is_negated, shared_share, words
from sgcm.quiz.causes import stated_cause
from sgcm.quiz.checker import agree
from sgcm.quiz.feelings import feelings_in

LONGEST_ANSWER = 22  # words
LONGEST_QUESTION = 26
SAME_QUESTION = 0.8
_ASKING_WORDS = """many much long often far old year day date time happen feel kind type sort name call term word use
make made after before during while not n one example people person group place part number amount percentage
located"""
_POINTING = re.compile(r"\b(?:this|these|those|we|our)\b")
_UNNAMED_SUBJECT = re.compile(
    r"^(?:\w+ ){1,3}?(?:did|does|do|was|were|is|are|will|had|has|can)(?:n't)? (?:he|she|they|it)\b"
)
_NAMES_AN_EVENT = re.compile(r"\b(?:happen\w*|feel|do) (?:when|whenever|after|about|because|if|as)\b")
_EVENT = re.compile(r"\b(?:when|whenever|after|if|as|because|once)\b[^,;]+|^.+(?=,? (?:and|so) )", re.IGNORECASE)
_TIME = (
    "(?<!per )(?:second|minute|hour|day|week|month|year)|decade|centur|night|morning|noon|evening|dawn|time"
    "|spring|summer|autumn|winter"
)
_MISFITS = [
    (re.compile(r"^(?:Who|Where|When|How m)"), re.compile(r"\b(?:is|are|was|were|has|had|s?he|they)\b", re.IGNORECASE)),
    (re.compile(r"^What \w+ .* do\b"), re.compile(r"^(?:s?he|they|it|the|an?)\b", re.IGNORECASE)),
    (re.compile(r"^Where"), re.compile(r"(?:^[A-Z]\w+|and) (?:[a-z]+ed|sat|went) ")),
    (re.compile(r"^How long (?:do|did|does|has|had|will|must)"), re.compile(rf"^(?!.*(?:{_TIME}))")),
    (re.compile(r"^When"), re.compile(rf"^(?!.*(?:{_TIME}|\d|\w [A-Z]|^[A-Z]|when|after|before|during|while|if))")),
    (re.compile(r"\bname\b"), re.compile(r"^an? ")),
]
_MAIN_CLAUSE = re.compile(
    r"\b(?:did|does)(?:n't)? (.*?)(?:,|\?| (?:when|after|before|because|that|who|which|while|if|as|say|think|s?he)\b)"
)
_PLURAL_DOES = re.compile(r"\bdoes (?:the |[a-z]+-[a-z]+ )?[a-z]+[^sui'’ ]s [a-z]")
_LINKING_VERBS = ("get", "become", "feel", "look", "seem", "remain", "stay")
_LOOSE_END = re.compile(r"\b(?:an?|the|of|and|or|but|his|their|its|that|with|because)$|\?")


def is_sound_answer(answer: str, question_type: str, sentence: str, before: str) -> bool:
    stems = content(answer)
    if not stems or len(words(answer)) > LONGEST_ANSWER or _LOOSE_END.search(answer) or _repeats_itself(answer):
        return False
    if len(re.findall(r"[(\[]", answer)) != len(re.findall(r"[)\]]", answer)) or FIRST_PERSON.search(answer):
        return False
    if question_type == FEELING:
        return (
            len(stems) == 1 and not is_negated(sentence) and bool(set(feelings_in(answer)) & set(feelings_in(sentence)))
        )
    if question_type == FACTUAL:
        return bool(find_answer(sentence, answer)) and stems != content(sentence)
    brought_in = stems - content(sentence)  # such as a name for a pronoun
    return len(brought_in) <= len(stems) // 3 and brought_in <= content(before)


def is_sound_question(question: str, answer: str, sentence: str, before: str) -> bool:
    return _is_well_formed(question) and _keeps_to_the_text(question, sentence, before) and _fits(question, answer)


def _is_well_formed(question: str) -> bool:
    faults = any(
        fault.search(question) for fault in (_POINTING, FIRST_PERSON, _UNNAMED_SUBJECT, _PLURAL_DOES)
    ) or _repeats_itself(question)
    is_whole = question.endswith("?") and 3 <= len(words(question)) <= LONGEST_QUESTION
    return is_whole and not (faults or _has_tense_twice(question))


def _keeps_to_the_text(question: str, sentence: str, before: str) -> bool:
    """Earlier sentences may name a subject or an event. More of their words would mix two facts."""
    own, here = content(question) - content(_ASKING_WORDS), content(sentence)
    earlier, new = own - here & content(before), own - here - content(before)
    names = content(" ".join(re.findall(r"(?<!^)\b(?:[A-Z]|\d)\w*", question)))
    if not own or names & new or len(new) > (len(own) > 2) or (is_negated(question) and not is_negated(sentence)):
        return False
    if question.startswith("Why"):
        effect = cause.effect if (cause := stated_cause(sentence)) else ""
        return 2 * len(own & content(effect)) >= len(own) and is_negated(question) == is_negated(effect)
    if (feeler := re.match(r"How \w+ (.+?) feel", question)) and not content(feeler[1]) & here:
        return bool(re.match(r"(?:She|He|They)\b", sentence))
    if question.startswith("How long") and re.search(r"\b(?:after|every) \w+ \w+s\b", sentence):
        return False  # that asks for a when, or a how often
    if " if " in question and not re.search(r"(?i)\bif\b", sentence):
        return False
    if "happen" in question:  # the text must put the event before its outcome
        event = content(" ".join(_EVENT.findall(sentence))) | content(before)
        is_about_an_event = bool(_NAMES_AN_EVENT.search(question))
        return is_about_an_event and 3 * len(own & event) >= 2 * len(own)
    return bool(_NAMES_AN_EVENT.search(question)) or (len(earlier) <= 2 and 2 * len(own & here) >= len(own))


def _fits(question: str, answer: str) -> bool:
    """Neither gives the other away, and the answer has the form that the question calls for."""
    asked, answered = content(question), content(answer)
    echoes = len(asked & answered) >= max(2, 0.6 * len(asked - content(_ASKING_WORDS))) or 2 * len(
        answered & asked
    ) > len(answered)
    return not echoes and not any(asks.search(question) and wrong.search(answer) for asks, wrong in _MISFITS)


def _has_tense_twice(question: str) -> bool:
    """As in "Why did the keeper lit the lamp?". A past form after the main verb, or before a noun, is no fault."""
    clause = _MAIN_CLAUSE.search(question)
    own = clause[1].split() if clause else []
    return any(
        looks_past(word)
        and (before == "and" or before not in (*FUNCTION_WORDS, *_LINKING_VERBS))
        and following in (*FUNCTION_WORDS, "")
        for before, word, following in zip(own, own[1:], [*own[2:], ""], strict=False)
    )


def _repeats_itself(text: str) -> bool:
    pairs = [pair for pair in pairwise(words(text)) if content(" ".join(pair))]
    return len(set(pairs)) < len(pairs)


def is_repeat(first: tuple[str, str], second: tuple[str, str]) -> bool:
    """Whether two pairs of question and answer ask the same, or one is the other turned round."""
    questions = shared_share(content(first[0]), content(second[0]))
    asks_alike = words(first[0])[0] == words(second[0])[0]
    if (asks_alike and questions >= SAME_QUESTION) or (questions >= 0.3 and agree(first[1], second[1], "")):
        return True
    return shared_share(content(" ".join(first)), content(" ".join(second))) >= SAME_QUESTION
