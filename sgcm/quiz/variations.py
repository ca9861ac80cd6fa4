"""Wrong options made of a short answer itself, by changing its number, month, colour or the like."""

import re
from zlib import crc32

from sgcm.processing.words import NUMBER_WORDS, content

OPTIONS = 3
_MONTHS = "January February March April May June July August September October November December"
_SERIES = [
    series.split()
    for series in (
        " ".join(NUMBER_WORDS[2:]),
        "twenty thirty forty fifty sixty seventy eighty ninety",
        "first second third fourth fifth sixth",
        _MONTHS,
        "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
        "spring summer autumn winter",
        "north east south west",
        "red green blue yellow white black",
    )
]
_VAGUE = re.compile(r"\b(?:about|around|over|under|than|least|most|up to|nearly|almost|before|after|within|between)\b")
_NUMBER = re.compile(r"(?<![\w.,/–-])\d+(?:,\d{3})*(?:\.\d+)?(?![\w/–-])")


def variations(answer: str) -> list[str]:
    if len(content(answer)) > 4 or re.search(r"(?<![\d.,])1 [a-z]|[A-Z]\w+ (?:May|April|June|August)$", answer):
        return []
    numbers = list(_NUMBER.finditer(answer))
    if len(numbers) == 1 or (numbers and _is_year(numbers[-1][0])):
        start, end = numbers[-1].span()
        return [answer[:start] + other + answer[end:] for other in _near(numbers[-1][0], answer)]
    for series in _SERIES:
        if len(found := re.findall(rf"\b(?:{'|'.join(series)})\b", answer)) == 1 and not re.match("an? ", answer):
            ranked = sorted(series, key=lambda word: abs(series.index(word) - series.index(found[0])))
            return [re.sub(rf"\b{found[0]}\b", word, answer) for word in ranked[1:]]
    return []


def _is_year(number: str) -> bool:
    return bool(re.fullmatch(r"1\d{3}|20\d\d", number))


def _near(number: str, answer: str) -> list[str]:
    """As round as the number is. It stands anywhere among them, or its rank would give it away."""
    digits = number.replace(",", "")
    value, decimals = float(digits), len(digits.partition(".")[2])
    unit = 0.1**decimals if decimals else 10 ** (len(digits) - len(digits.rstrip("0")))
    step = max(1, round(value * (0.5 if _VAGUE.search(answer) else 0.25) / unit)) * unit
    ceiling = float("inf")
    if _is_year(number) and not re.search(rf"{number} (?!AD|BC|CE)", answer):
        step, ceiling = 6, max(value, 2020)
    elif re.search(r"\d ?[ap]\.?m\b|o['’]clock", answer):
        step, ceiling = 2, 12
    elif re.search("%|per ?cent", answer):
        ceiling = max(value, 100)
    elif set(answer.split()) & set(_MONTHS.split()):
        step, ceiling = 4, max(value, 28)
    floor = step / 100 if decimals else 1  # one would need a singular
    below = crc32(answer.encode()) % (OPTIONS + 1)
    others = (value + step * count for count in (*range(-below, 0), 1, 2, 3, -1, -2, -3))
    return [f"{other:{',' * (',' in number)}.{decimals}f}" for other in others if floor < other <= ceiling]
