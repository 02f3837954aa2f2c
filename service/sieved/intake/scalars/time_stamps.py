"""ISO 8601 and its near relatives."""

import numpy as np

from sieved.core.jit import Bytes, Doubles, Integers, compiled, inlined
from sieved.intake.scalars.number_lists import byte_at, is_digit
from sieved.intake.strings import Strings

_SPACE, _PLUS, _COMMA, _MINUS, _POINT, _SLASH, _ZERO, _COLON = b" +,-./0:"
_T, _Z = b"tz"
_UNIVERSAL = tuple(int.from_bytes(name) for name in (b"utc", b"gmt"))
_DAYS_BEFORE = np.cumsum([0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31])
_DAYS_TO_1970 = 719_162


def read_stamps(strings: Strings) -> Doubles:
    """Seconds since 1970, or NaN."""
    seconds = np.empty(len(strings))
    _read(*strings.arrays, seconds)
    return seconds


@inlined
def peek(text: Bytes, at: int, stop: int) -> int:
    return byte_at(text, at) if at < stop else 0


@inlined
def integer_at(text: Bytes, at: int, stop: int, most: int) -> tuple[int, int]:
    """The value of up to `most` digits, or -1 if there are none, and where they end."""
    value, start, stop = 0, at, min(stop, at + most)
    while is_digit(peek(text, at, stop)):
        value, at = value * 10 + byte_at(text, at) - _ZERO, at + 1
    return (value if at > start else -1), at


@inlined
def _date(text: Bytes, start: int, stop: int) -> tuple[float, int]:
    year, at = integer_at(text, start, stop, 4)
    mark = peek(text, at, stop)
    marked = int(mark in (_MINUS, _SLASH, _POINT))
    good = at == start + 4 and year > 0
    month, at = integer_at(text, at + marked, stop, 2)
    good &= not marked or peek(text, at, stop) == mark
    day, at = integer_at(text, at + marked, stop, 2)
    if not (good and 1 <= month <= 12 and (marked or peek(text, start + 8, stop) | 32 == _T)):
        return np.nan, at
    leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    if not 1 <= day <= _DAYS_BEFORE[month] - _DAYS_BEFORE[month - 1] + (leap and month == 2):
        return np.nan, at
    past = year - 1
    days = past * 365 + past // 4 - past // 100 + past // 400 - _DAYS_TO_1970
    return 86400.0 * (days + _DAYS_BEFORE[month - 1] + (leap and month > 2) + day - 1), at


@inlined
def _clock(text: Bytes, at: int, stop: int) -> tuple[float, int]:
    """Hours, and minutes and seconds if they follow, as seconds."""
    seconds = 0.0
    for unit in (3600, 60, 1):
        count, at = integer_at(text, at, stop, 2)
        if not 0 <= count <= (24 if unit == 3600 else 59 + (unit == 1)):
            return np.nan, at
        seconds += count * unit
        if unit > 1 and peek(text, at, stop) == _COLON:
            at += 1
        elif unit > 1 and not is_digit(peek(text, at, stop)):
            return seconds, at
    return seconds, at


@inlined
def _stamp(text: Bytes, at: int, stop: int) -> float:
    seconds, at = _date(text, at, stop)
    if at >= stop or np.isnan(seconds):
        return seconds
    if peek(text, at, stop) | 32 not in (_T, _SPACE):
        return np.nan
    start = at + 1
    clock, at = _clock(text, start, stop)
    fraction = 0.0
    if peek(text, at, stop) in (_POINT, _COMMA) and at - start >= 6:
        digits, end = integer_at(text, at + 1, stop, 18)
        fraction, at = (digits / 10.0 ** (end - at - 1) if digits >= 0 else np.nan), end
    at += peek(text, at, stop) == _SPACE
    name = 0
    for letter in range(at, at + 3):
        name = name << 8 | peek(text, letter, stop) | 32
    at += 3 if name in _UNIVERSAL else int(name >> 16 == _Z)
    sign = peek(text, at, stop)
    if sign in (_PLUS, _MINUS):
        offset, at = _clock(text, at + 1, stop)
        clock += offset if sign == _MINUS else -offset
    return seconds + clock + fraction if at == stop else np.nan


@compiled
def _read(text: Bytes, starts: Integers, stops: Integers, seconds: Doubles) -> None:
    for row in range(len(starts)):
        seconds[row] = _stamp(text, starts[row], stops[row])
