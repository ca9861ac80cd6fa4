"""Options for an answer that holds one number: possible values on both sides of it."""

import math
import re
from calendar import monthrange
from collections.abc import Iterable
from decimal import Decimal

from sgcm.processing.words import NUMBER_WORDS

_NUMBER = re.compile(
    rf"(?i)(?<![\w.,/^])(?:\d{{1,3}}(?:,\d{{3}})+|\d+(?:\.\d+)?|{'|'.join(NUMBER_WORDS[1:])})(?![\w/^]|[.,]\d)"
)
_YEAR = re.compile(r"(1\d{3}|20[0-4]\d)(?! [a-z])")
_MONTHS = "January February March April May June July August September October November December"
_CEILINGS = {
    r"#\s*(%|per ?cent)": 100,
    r"#\s*([ap]\.?m|o.clock)\b": 12,
    **{rf"# {month}|{month} #": monthrange(2001, number)[1] for number, month in enumerate(_MONTHS.split(), start=1)},
}


def value_of(text: str) -> Decimal | None:
    """The text's number, if it has exactly one."""
    numbers = [number.casefold().replace(",", "") for number in _NUMBER.findall(text)]
    if len(numbers) != 1:
        return None
    return Decimal(NUMBER_WORDS.index(numbers[0]) if numbers[0] in NUMBER_WORDS else numbers[0])


def _ceiling(text: str, value: Decimal) -> Decimal:
    """The most that the text's unit allows, unless the value itself is past that."""
    frame = _NUMBER.sub("#", text)
    bounds = (most for unit, most in _CEILINGS.items() if value <= most and re.search(unit, frame))
    return Decimal(min(bounds, default=math.inf))


def is_possible(option: str, answer: str) -> bool:
    """False for 130 percent, 45 March or 14 o'clock."""
    value, own = value_of(option), value_of(answer)
    return value is None or own is None or value <= _ceiling(option, own)


def variations(answer: str) -> list[str]:
    """The answer with other values, written as its own is. A 1 stays out: the words around it would have to change."""
    if (value := value_of(answer)) is None or value == 1:
        return []
    [written], ceiling = _NUMBER.findall(answer), _ceiling(answer, value)
    if written.isalpha():
        ceiling = Decimal(len(NUMBER_WORDS) - 1)
    unit = Decimal(1).scaleb(int(value.normalize().as_tuple().exponent))
    unit /= 10 if value >= 10 and value <= 2 * unit else 1
    room = min(value / 4, (ceiling - value) / 2 or value / 4)
    step = Decimal(6) if _YEAR.search(answer) else max((room / unit).to_integral_value(), Decimal(1)) * unit
    values = (value + steps * step for steps in (-1, 1, -2, 2, -3, 3))
    possible = (other for other in values if 0 < other <= ceiling and (other != 1 or answer == written))
    return [_NUMBER.sub(_written_like(other, written), answer) for other in possible]


def _written_like(value: Decimal, model: str) -> str:
    if model.isalpha():
        return NUMBER_WORDS[int(value)].capitalize() if model[0].isupper() else NUMBER_WORDS[int(value)]
    return f"{value:{',' * (',' in model)}.{len(model.partition('.')[2])}f}"


def stands_out(answer: str, options: Iterable[str]) -> bool:
    """Whether all are numbers, and the answer is the smallest or the largest."""
    own, values = value_of(answer), [value_of(option) for option in options]
    numbers = [value for value in values if value is not None]
    return own is not None and len(numbers) == len(values) and not min(numbers) <= own <= max(numbers)
