"""Numbers as people write them: -1.5e3, 1,234.50, 1 234,5, $12, 40%, (7.25)."""

import numpy as np

from sieved.core.jit import Bytes, Doubles, Integers, compiled, inlined
from sieved.intake.scalars.number_lists import byte_at, is_digit, number_at
from sieved.intake.strings import Strings, as_text

_PLUS, _COMMA, _MINUS, _POINT, _ZERO, _TWO, _E, _PERCENT, _OPEN, _CLOSE = b"+,-.02e%()"
_SPACES = tuple(map(ord, " \t\u00a0\u2009\u202f"))
_APOSTROPHES = tuple(map(ord, "'\u2019"))
_CURRENCIES = tuple(map(ord, "$€£¥₹"))
_MINUSES = (_MINUS, ord("\u2212"))
_PHONE_DIGITS = 7  # a plus and this many digits are a phone number
_ROOM = 5  # JSON may need a 0 before the point and e-2 for a percent, and a byte ends it


def read_numbers(strings: Strings, decimal_comma: bool = False) -> Doubles:
    """NaN where a string is not a number, and finite elsewhere."""
    return read_numerals(strings, decimal_comma)[0]


def read_numerals(strings: Strings, decimal_comma: bool) -> tuple[Doubles, Strings]:
    """Also gives each number as JSON, with the digits that were written."""
    out = np.empty(int(strings.lengths.sum()) + _ROOM * len(strings), np.uint8)
    numbers, ends = np.empty(len(strings)), np.zeros(len(strings) + 1, np.int64)
    _read(*strings.arrays, _COMMA if decimal_comma else _POINT, out, ends, numbers)
    return numbers, Strings(as_text(out.data), ends[:-1], ends[1:])


@inlined
def _character(text: Bytes, at: int, stop: int) -> tuple[int, int]:
    """The code point at `at`, or -1 at the end, and where the next one starts."""
    if at >= stop:
        return -1, at
    lead = byte_at(text, at)
    if lead < 0xC0 or at + 2 + (lead >= 0xE0) > stop:
        return lead, at + 1
    code = (lead & 0x1F) << 6 | byte_at(text, at + 1) & 0x3F
    return (code, at + 2) if lead < 0xE0 else (code << 6 | byte_at(text, at + 2) & 0x3F, at + 3)


@inlined
def _copy_digits(text: Bytes, at: int, stop: int, out: Bytes, end: int) -> tuple[int, int]:
    while at < stop and is_digit(byte_at(text, at)):
        out[np.uint64(end)] = byte_at(text, at)
        at, end = at + 1, end + 1
    return at, end


@inlined
def _whole_part(
    text: Bytes, at: int, stop: int, mark: int, out: Bytes, end: int
) -> tuple[int, int]:
    """Copies digits, less the separators between proper groups of three."""
    first = end
    at, end = _copy_digits(text, at, stop, out, end)
    if not 0 < end - first <= 3:
        return at, end
    separator, after = _character(text, at, stop)
    if separator == _POINT + _COMMA - mark or separator in _SPACES or separator in _APOSTROPHES:
        code = separator
        while code == separator and out[first] != _ZERO:
            after, group_end = _copy_digits(text, after, stop, out, end)
            if group_end != end + 3:
                break
            at, end = after, group_end
            code, after = _character(text, at, stop)
    return at, end


@inlined
def _as_json(text: Bytes, at: int, stop: int, mark: int, out: Bytes, end: int) -> int:
    """Writes the number at out[end], and returns where it ends there, or -1 if it is none."""
    sign, currency, ledger = 0, False, False
    code, after = _character(text, at, stop)
    while not (is_digit(code) or code == mark):
        if not sign and (code in _MINUSES or code in (_PLUS, _OPEN)):
            sign = code
        elif not currency and code in _CURRENCIES:
            currency = True
        elif code not in _SPACES:
            return -1
        at = after
        code, after = _character(text, at, stop)
    if not sign and stop - at > 3 and text[stop - 1] == _MINUS:  # as ledgers write it: 17.75-
        sign, stop, ledger = _MINUS, stop - 1, True
    out[end] = _MINUS
    first = end + (sign != 0 and sign != _PLUS)
    at, end = _whole_part(text, at, stop, mark, out, first)
    whole, fraction = end - first, 0
    if whole == 0:
        out[end], end = _ZERO, end + 1
    if at < stop and text[at] == mark:
        out[end] = _POINT
        at, last = _copy_digits(text, at + 1, stop, out, end + 1)
        fraction = last - end - 1
        end = last if fraction else end
    if whole + fraction == 0 or (ledger and not fraction) or (whole > 1 and out[first] == _ZERO):
        return -1
    scaled = at + 1 < stop and text[at] | 32 == _E
    if scaled:
        signed = int(byte_at(text, at + 1) in (_PLUS, _MINUS))
        out[end], out[end + 1] = _E, text[at + 1]
        at, last = _copy_digits(text, at + 1 + signed, stop, out, end + 1 + signed)
        if last == end + 1 + signed:
            return -1
        end = last
    elif sign == _PLUS and whole >= _PHONE_DIGITS and not fraction:
        return -1
    while at < stop:
        code, at = _character(text, at, stop)
        if code == _PERCENT and not (scaled or currency):
            out[end], out[end + 1], out[end + 2] = _E, _MINUS, _TWO
            end, scaled = end + 3, True
        elif code == _CLOSE and sign == _OPEN:
            sign = _MINUS
        elif not currency and code in _CURRENCIES:
            currency = True
        elif code not in _SPACES:
            return -1
    return -1 if sign == _OPEN else end


@compiled
def _read(
    text: Bytes,
    starts: Integers,
    stops: Integers,
    mark: int,
    out: Bytes,
    ends: Integers,
    numbers: Doubles,
) -> None:
    for row in range(len(starts)):
        start, number = ends[row], np.inf
        end = _as_json(text, starts[row], stops[row], mark, out, start)
        if end >= 0:
            out[end] = 0
            negative = int(out[start] == _MINUS)
            number = number_at(out, start + negative)[0] * (1 - 2 * negative)
        numbers[row], ends[row + 1] = (number, end) if np.isfinite(number) else (np.nan, start)
