"""QA2D: rules that turn a question and its answer into one statement, on spaCy's parse of the question."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

from sgcm.processing.english_verbs import past_tense, third_person

SPACY_PIPELINE = "en_core_web_sm"
_QUESTION_WORDS = {"who", "whom", "whose", "what", "which", "when", "where", "why", "how"}
_DO_SUPPORT: dict[str, Callable[[str], str]] = {"did": past_tense, "does": third_person, "do": str}
_AUXILIARIES = {
    *_DO_SUPPORT,
    *("is", "are", "was", "were", "has", "have", "had"),
    *("will", "would", "can", "could", "shall", "should", "may", "might", "must"),
}
_SUBJECTS = {"nsubj", "nsubjpass", "expl"}
_LINKED = re.compile(
    r"(because|since|so|to|for|as|in|on|at|by|with|from|into|under|near|behind|through|after|before|when|while"
    r"|during|until|inside|outside|over|upon|up|down|home|there|every|last|next|once|one)\b",
    re.IGNORECASE,
)
_LINK_OF_QUESTION_WORD = {"why": "because", "where": "in", "when": "in"}


@cache
def _parser() -> Any:
    try:
        import spacy

        return spacy.load(SPACY_PIPELINE, exclude=["ner"])
    except (ImportError, OSError) as error:
        raise ImportError(
            f"Salience labels need spaCy. Run: pip install spacy && python -m spacy download {SPACY_PIPELINE}"
        ) from error


def statements(questions: Iterable[str], answers: Iterable[str]) -> Iterator[str]:
    parses = _parser().pipe(" ".join(question.split()).rstrip("?. ") for question in questions)
    for parse, answer in zip(parses, answers, strict=True):
        text = " ".join(" ".join(_rewrite(parse, answer.strip().rstrip("."))).split())
        text = re.sub(r" (?=[,;:]|'s\b|’s\b|n't\b|' )", "", text).replace(" - ", "-")
        yield text[:1].upper() + text[1:] + "."


def _rewrite(parse: Any, answer: str) -> list[str]:
    words = [token.text for token in parse]
    asking = next((token for token in parse if token.lower_ in _QUESTION_WORDS), None)
    if asking is None:
        return [*words, answer]
    if (asking.i > 0 and asking.lower_ == "when") or (asking.dep_ == "advmod" and asking.head.dep_ == "advcl"):
        # "When he woke, what did he see?" asks with its second question word.
        asking = next((token for token in parse[asking.i + 1 :] if token.lower_ in _QUESTION_WORDS), asking)
    start, end = asking.i, _phrase_end(parse, asking)
    lead = words[:start]

    if asking.lower_ == "what" and (happen := next((t for t in parse[end : end + 2] if t.lemma_ == "happen"), None)):
        rest = words[happen.i + 1 :]
        if rest[:1] == ["to"]:  # "to the fox": the answer names the fox itself
            rest = rest[max(token.i for token in parse[happen.i + 1].subtree) - happen.i :]
        return [*lead, answer, *rest]
    subject_end = _inverted_subject_end(parse, asking, end)
    if subject_end is None:
        return [*lead, answer, *words[end:]]

    auxiliary = parse[end]
    verb = _main_verb(parse, auxiliary, subject_end)
    gap = _gap(parse, asking, verb, subject_end)
    helping = [auxiliary.text]
    if verb is not None and verb.lemma_ == "do" and asking.lower_ == "what":
        return [*lead, *words[end + 1 : verb.i], answer, *words[verb.i + 1 :]]  # the answer brings its own verb
    if asking.lower_ == "what" and words[gap - 2 : gap] == ["to", "do"]:
        words[gap - 1], answer = "", answer.removeprefix("to ")
    if verb is not None and auxiliary.lower_ in _DO_SUPPORT and not any(t.dep_ == "neg" for t in parse[end : verb.i]):
        words[verb.i], helping = _DO_SUPPORT[auxiliary.lower_](verb.lower_), []
    if start > 0 and parse[start - 1].pos_ == "ADP":
        lead, answer = lead[:-1], answer if _LINKED.match(answer) else f"{lead[-1].lower()} {answer}"
    elif not _LINKED.match(answer) and parse[gap - 1].pos_ != "ADP":
        answer = f"{_LINK_OF_QUESTION_WORD.get(asking.lower_, '')} {answer}"
    subject = words[end + 1 : subject_end]
    if subject[:1] in (["n't"], ["not"]):
        helping, subject = [*helping, subject[0]], subject[1:]
    return [*lead, *subject, *helping, *words[subject_end:gap], answer, *words[gap:]]


def _phrase_end(parse: Any, asking: Any) -> int:
    """Where a phrase such as "what kind of man" or "how many" ends."""
    end = asking.i + 1
    if asking.lower_ in ("what", "which", "whose", "how"):
        while end < len(parse) and parse[end].pos_ not in ("AUX", "VERB") and parse[end].lower_ not in _AUXILIARIES:
            end += 1
    return end


def _inverted_subject_end(parse: Any, asking: Any, at: int) -> int | None:
    """If an auxiliary stands at `at` in front of its subject, where that subject ends."""
    if at + 1 >= len(parse) or parse[at].lower_ not in _AUXILIARIES:
        return None
    auxiliary = parse[at]
    verb = auxiliary.head if auxiliary.dep_ in ("aux", "auxpass") else auxiliary
    subject = next((token for token in verb.children if token.dep_ in _SUBJECTS and token.i > at), None)
    if subject is not None:
        return subject.right_edge.i + 1
    if verb.i > at + 2 and parse[at + 1].pos_ in ("DET", "PROPN"):  # the subject was taken for part of the verb
        return verb.i
    do_support = auxiliary.lower_ in _DO_SUPPORT and parse[at + 1].pos_ not in ("VERB", "PART")
    if do_support or asking.lower_ in _LINK_OF_QUESTION_WORD:  # misparsed, but these are always inverted
        nouns = (token.i + 1 for token in parse[at + 1 :] if token.pos_ in ("NOUN", "PROPN", "PRON"))
        verbs = (token.i for token in parse[at + 2 :] if token.pos_ == "VERB")
        return next(verbs, None) if do_support else next(nouns, None)
    return None


def _main_verb(parse: Any, auxiliary: Any, subject_end: int) -> Any:
    if auxiliary.dep_ in ("aux", "auxpass") and auxiliary.head.i >= subject_end:
        return auxiliary.head
    return parse[subject_end] if auxiliary.lower_ in _DO_SUPPORT and subject_end < len(parse) else None


def _gap(parse: Any, asking: Any, verb: Any, subject_end: int) -> int:
    """Where the answer goes: after a stranded preposition, after the verb it belongs to, or last."""
    if asking.lower_ == "why":
        return len(parse)
    for token in parse[subject_end:]:
        if token.dep_ in ("prep", "dative", "agent") and token.pos_ == "ADP" and not any(token.rights):
            return token.i + 1
    if verb is None:
        return subject_end if asking.lower_ in ("how", "where") else len(parse)
    if asking.lower_ in ("when", "how") and verb.lemma_ != "feel":
        return len(parse)
    while infinitive := next((t for t in verb.rights if t.dep_ == "xcomp" and t.pos_ == "VERB"), None):
        verb = infinitive
    attached = [token.right_edge.i for token in verb.rights if token.dep_ in ("prt", "dobj", "dative")]
    return max([verb.i, *attached]) + 1
