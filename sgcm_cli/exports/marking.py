"""Which typed replies a learning platform may mark right. What it cannot mark fairly is left to the teacher."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal

from sgcm.processing.question_types import CAUSE, FEELING, OUTCOME
from sgcm.processing.sentences import squeeze
from sgcm.processing.words import ARTICLES, FUNCTION_WORDS, NUMBER_WORDS, content
from sgcm.quiz.kinds import TERM_WORDS
from sgcm.quiz.layout import Question
from sgcm_cli.exports.evidence import quotation

MATCH = "Match each question with its answer."
EXPLAINING_TYPES = (CAUSE, FEELING, OUTCOME, "prediction", "purpose")

_TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate([*NUMBER_WORDS, *_TEENS.split()])}
_VALUES |= {
    f"{ten}{unit}": 20 + 10 * step + value
    for step, ten in enumerate(_TENS.split())
    for value, unit in enumerate(["", *(f"-{word}" for word in NUMBER_WORDS[1:10])])
}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_MORE_OF_A_NUMBER = re.compile(r"and|or|to|half|halves|(third|quarter|(four|fif|six|seven|eigh|nin|ten)th)s?")
_MONTH = re.compile(r"(?i)\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(r?uary|ch|il|e|y|ust|t?ember|ober)?\b")
# These can be left out of a reply. "Before", "over" and "not" cannot.
_OPENER = re.compile(
    r"(?:(?i:in|on|at|from|by|for|with|into|through|during) |[Tt]o (?=(?:the|an?) |[A-Z\d]))?"
    r"(?:(?:[Tt]he|[Aa]n|a|his|her|its|their) )?(?=\S)"
)
_QUANTITY = re.compile(
    r"(?:(?:about|around|approximately|roughly|some|only|just|exactly|year) )?(?P<currency>[$€£¥]?)"
    r"(?:(?P<digits>[-−+]?(?:\d{1,3}(?:,\d{3})+(?:\.\d+)?|(?:0|[1-9]\d*)(?:\.\d+)?|\.\d+))(?: |(?=[%°])|$)"
    rf"|(?P<word>{'|'.join(_VALUES)})(?: |$))(?P<rest>[^\d,;:]*)",
    re.IGNORECASE | re.ASCII,
)
_UNIT = re.compile(r"%|per ?cent|°\s?[CF]?|degrees?( \w+)?|[kcmµμnMG]?(m|g|l|L|s|W|J|V|A|K|Hz|Pa|N)[²³]?(/\w+)?")
_NAME_OR_COUNT = re.compile(r"\S*[^\W\d_]\S*|(?!Before|After|Since|Until)[A-Z]\D* \d+|\d+ [a-z ]+")  # Apollo 11, 3 sons
_ASKS_FOR_WORDS = re.compile(r"(?i)\bwhy\b|\bwhat\b.*\b(happen\w*|do\W*$)|^what (happen|.* do (to|with|when|after)\b)")


@dataclass(frozen=True)
class Number:
    values: tuple[Decimal, ...]  # 5 and 5,000,000 for "5 million"
    hint: str  # added to the question, as words are not read as a number


@dataclass(frozen=True)
class Words:
    accepted: tuple[str, ...]  # in any letter case; the first is the answer


def posed(group: list[Question], text: str) -> tuple[str, Number | Words | None]:
    """What is asked, and how a typed reply is marked. The document's `text` shows if a surname names one person."""
    first = group[0]
    if first.options:
        return MATCH if group[1:] else first.text, None
    typed = _marking(first, text)
    return f"{first.text} {typed.hint}" if isinstance(typed, Number) else first.text, typed


def _marking(question: Question, text: str) -> Number | Words | None:
    answer = squeeze(question.answer)
    bare = answer if re.search(r"\.\w+\.$", answer) else answer.rstrip(".,;:!") or answer  # "D.C." keeps its stop
    opener = found[0] if (found := _OPENER.match(bare)) else ""
    core = bare.removeprefix(opener)
    if (quantity := _QUANTITY.fullmatch(core)) and (number := _number(quantity, question)):
        return number
    if not _is_term(core, question):
        return None
    forms = _name_forms(core, opener, question, text or quotation(question.item))
    if forms is None:
        return None
    forms = [spelling for form in forms for spelling in _spellings(form, opener)]
    preposition = opener.split()[0] + " " if opener and opener.split()[0].lower() not in ARTICLES else ""
    openers = ["", opener, opener.removeprefix(preposition), "the "]
    phrases = [start + form for form in forms for start in openers]
    phrases += [f"{'an' if form[0] in 'aeiou' else 'a'} {form}" for form in forms if form[0].islower()]
    replies = (phrase + stop for phrase in phrases for stop in ("", "."))
    accepted = {answer.casefold(): answer}
    for reply in replies:
        if not reply.endswith(".."):
            accepted.setdefault(reply.casefold(), reply)
    return Words(tuple(accepted.values()))


def _after_how(question: Question) -> str:
    """As "many" or "far" asks for an amount, "does" asks for an explanation."""
    return found[1].lower() if (found := re.search(r"(?i)\bhow (\w+)", question.item["question"])) else ""


def _number(quantity: re.Match[str], question: Question) -> Number | None:
    """Only where naming the unit gives nothing away, and the number is all that is asked for."""
    rest, currency = quantity["rest"].strip(), quantity["currency"]
    first, _, after_scale = rest.partition(" ")
    scale = _SCALES.get(first.lower())
    unit = after_scale if scale else rest
    asks_for_amount = bool(_after_how(question)) and _after_how(question) not in FUNCTION_WORDS
    if any(word in _VALUES or word in _SCALES or _MORE_OF_A_NUMBER.fullmatch(word) for word in unit.lower().split()):
        return None
    is_named = bool(content(unit)) and content(unit) <= content(question.text)
    if unit and not (_UNIT.fullmatch(unit) or is_named or (asks_for_amount and len(unit.split()) <= TERM_WORDS)):
        return None
    digits = (quantity["digits"] or "").replace(",", "").replace("−", "-")
    value = Decimal(digits or _VALUES[quantity["word"].lower()])
    sign = f", without the {currency}" * bool(currency)  # Moodle reads no number after a sign
    hint = f"(Type a number in digits{sign}{f': … {rest}' if rest else '.'})"
    return Number((value, value * scale) if scale else (value,), hint)


def _is_term(core: str, question: Question) -> bool:
    """A name or a term of the text. A clause, a list or a reason can be put in too many ways."""
    words, item = core.split(), question.item
    if len(words) > TERM_WORDS or re.search(r"[,;] ", core) or (item["start"] is None and question.kind != "blank"):
        return False
    if any(word in FUNCTION_WORDS - {"of"} for word in words) or (words[1:] and words[0].lower() in FUNCTION_WORDS):
        return False
    if re.search(r"\d", core) and (_MONTH.search(core) or not _NAME_OR_COUNT.fullmatch(core)):
        return False  # a date, a bound, a range or a fraction
    if question.kind == "blank":
        return True
    is_open_ended = _ASKS_FOR_WORDS.search(item["question"]) or _after_how(question)
    return not is_open_ended and item["question_type"] not in EXPLAINING_TYPES


def _name_forms(core: str, opener: str, question: Question, text: str) -> list[str] | None:
    """With "Reed" for "Walter Reed", and "Pacific" where the question says "ocean". None if a part may be right."""
    words, asked = core.split(), content(question.text)
    forms = [core]
    new = [word for word in words if not (content(word) and content(word) <= asked)]
    if new and new != words and "of" not in words and question.kind != "blank":
        is_asked_for = re.search(rf"(?i)\b(what|which) {re.escape(words[0])}", question.text)  # "Which vitamin"
        if words[0].islower() and words[0] not in new and not is_asked_for:
            return None  # "vapour" does for "water vapour", but "chloride" not for "sodium chloride"
        forms.append(" ".join(new))
    *given, last = words
    is_surname = last[0].isupper() and last[-1].islower() and last not in ("Jr", "Sr")
    is_full_name = given and given[0][0].isupper() and is_surname and "of" not in given
    if not is_full_name or any(word.lower() in ARTICLES for word in opener.split()):
        return forms
    rivals = " . ".join([text, question.text, *question.item.get("distractors", ())])
    before = re.findall(rf"(?:\b([^\W\d_]+)\s+)?\b{re.escape(last)}\b", rivals)
    if any(word[:1].isupper() and word not in given and word.lower() not in FUNCTION_WORDS for word in before):
        return forms  # there is another of that name
    if re.search(r"(?i)\bwho(m|se)?\b", question.item["question"]):  # "Africa" is not "South Africa"
        return [*forms, " ".join(words[1:]), last]  # "von Frisch" too
    return forms if forms[1:] else None


def _spellings(form: str, opener: str) -> list[str]:
    """As a keyboard gives it, with or without a hyphen, in the other number, and in digits or in words."""
    typed = form.translate(str.maketrans("‘’“”–−₀₁₂₃₄₅₆₇₈₉", "''\"\"--0123456789"))
    plain = "".join(char for char in unicodedata.normalize("NFD", typed) if not unicodedata.combining(char))
    forms = [form, typed, unicodedata.normalize("NFC", plain)]
    forms += [re.sub(r"(?<=[^\W\d])-(?=[^\W\d])", joint, typed) for joint in (" ", "")]
    if re.search(r"\b[a-z]{3,}[^\Wsuiaoe]s$|\b[a-z]{2,}[^\Wsxzhio]es$", typed):
        forms.append(typed[:-1])
    elif plural := re.search(r"\b[a-z]{2,}(ies|(?:x|ch|sh|ss)es)$", typed):
        forms += [typed[:-1], typed[:-3] + "y" if plural[1] == "ies" else typed[:-2]]  # calorie or body, ache or ash
    elif opener.lower().endswith(("a ", "an ")) and re.search(r"\b[a-z]+[^\Wsxzhyo]$", typed):
        forms.append(f"{typed}s")
    first, _, rest = typed.partition(" ")
    for word, value in _VALUES.items():
        if rest and first.lower() in (word, str(value)):
            forms += [f"{word} {rest}", f"{value} {rest}"]
    return forms
