"""A quick test for strings that are wholly a date, a time of day, or both."""

import numpy as np
from numpy.typing import NDArray

from sieved.core.jit import Bytes, Integers, compiled, inlined
from sieved.intake.scalars.number_lists import is_digit
from sieved.intake.scalars.time_stamps import integer_at, peek, read_stamps
from sieved.intake.strings import Strings

_MINUS, _POINT, _SLASH, _COLON, _A, _Z = b"-./:az"
_PUNCTUATION = tuple(b" ,-./:+[]")
_LONGEST, _WORD_LETTERS = 48, 9
_MONTHS = "january february march april may june july august september october november december"
_DAYS = "monday tuesday wednesday thursday friday saturday sunday"
_OTHERS = (
    "t z am pm a p m at of st nd rd th ut utc gmt est edt cst cdt mst mdt pst pdt cet cest bst"
)


def _codes(names: str, *lengths: int) -> Integers:
    """Five bits to a letter."""
    words = [name[:length] for name in names.split() for length in (*lengths, _WORD_LETTERS)]
    return np.unique([sum(c % 32 << 5 * i for i, c in enumerate(w.encode())) for w in words])


_MONTH_CODES = _codes(_MONTHS, 3, 4)
_OTHER_CODES = np.append(_codes(_DAYS, 3), _codes(_OTHERS))


def looks_like_time(strings: Strings) -> NDArray[np.bool_]:
    found = ~np.isnan(read_stamps(strings))
    _find(*strings.arrays, found)
    return found


@inlined
def _holds(codes: Integers, code: int) -> bool:
    place = 0
    while place < len(codes) and codes[place] != code:
        place += 1
    return place < len(codes)


@inlined
def _date_end(text: Bytes, start: int, stop: int) -> int:
    """Where a date of three numbers ends, or `start`."""
    first, one = integer_at(text, start, stop, 4)
    second, two = integer_at(text, one + 1, stop, 2)
    third, end = integer_at(text, two + 1, stop, 4)
    mark = peek(text, one, stop)
    if mark not in (_MINUS, _POINT, _SLASH) or peek(text, two, stop) != mark:
        return start
    if one - start == 4:
        return end if 1 <= second <= 12 and 1 <= third <= 31 else start
    # 1.2.24 is a version, and 01.02.24 a date.
    year = end - two == 5 or (end - two == 3 and (mark != _POINT or end - start == 8))
    days = 1 <= min(first, second) <= 12 and max(first, second) <= 31
    return end if year and days and peek(text, end, stop) != mark else start


@inlined
def _is_time(text: Bytes, at: int, stop: int) -> bool:
    date = clock = month = False
    numbers = 0  # those that are in neither a date nor a clock
    while at < stop:
        byte = peek(text, at, stop)
        if is_digit(byte):
            value, end = integer_at(text, at, stop, 18)
            minutes, after = integer_at(text, end + 1, stop, 3)
            date_end = _date_end(text, at, stop)
            if not date and date_end > at:
                date, end = True, date_end
            elif peek(text, end, stop) == _COLON and value <= 24 and after == end + 3:
                if minutes > 59:
                    return False
                clock, end = True, after
                if peek(text, end, stop) == _COLON:
                    end = integer_at(text, end + 1, stop, 2)[1]
            elif end - at > 4 and not clock:
                return False
            else:
                numbers += 1
            at = end
        elif _A <= byte | 32 <= _Z:
            code = letters = 0
            while _A <= peek(text, at, stop) | 32 <= _Z and letters <= _WORD_LETTERS:
                code, letters, at = code | text[at] % 32 << 5 * letters, letters + 1, at + 1
            if _holds(_MONTH_CODES, code):
                month = True
            elif not _holds(_OTHER_CODES, code):
                return False
        elif byte in _PUNCTUATION:
            at += 1
        else:
            return False
    if month:
        return 1 <= numbers <= 2 + 2 * clock
    return (date or clock) and numbers <= 2 * clock


@compiled
def _find(text: Bytes, starts: Integers, stops: Integers, found: NDArray[np.bool_]) -> None:
    for row in range(len(starts)):
        if not found[row] and stops[row] - starts[row] <= _LONGEST:
            found[row] = _is_time(text, starts[row], stops[row])
