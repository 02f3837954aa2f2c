"""JSON lists of numbers straight into a matrix, with no Python object for each number."""

import numpy as np
from numpy.typing import NDArray

from sieved.core.jit import Bytes, Floats, Integers, compiled, inlined

_SPACE, _PLUS, _COMMA, _MINUS, _POINT, _ZERO, _OPEN, _E = b" +,-.0[e"
_LOWER_CASE = 32
_FULL = 10**17  # with this many digits taken, the rest cannot change a float32
_POWERS = 10.0 ** np.arange(80)


@inlined
def _at(text: Bytes, cursor: int) -> int:
    return int(np.int64(text[np.uint64(cursor)]))  # unsigned, to skip the test for a negative index


@inlined
def _is_digit(byte: int) -> bool:
    return _ZERO <= byte <= _ZERO + 9


@inlined
def _digits(text: Bytes, cursor: int, digits: int) -> tuple[int, int, int]:
    """Appends a run of digits to `digits`. Also gives how many did not fit, and where it ends."""
    dropped = 0
    while _is_digit(_at(text, cursor)):
        if digits < _FULL:
            digits = digits * 10 + (_at(text, cursor) - _ZERO)
        else:
            dropped += 1
        cursor += 1
    return digits, dropped, cursor


@inlined
def _number(text: Bytes, start: int) -> tuple[float, int]:
    """The unsigned number at `start`, and where it ends."""
    digits, power, cursor = _digits(text, start, 0)
    if _at(text, cursor) == _POINT:
        first = cursor + 1
        digits, dropped, cursor = _digits(text, first, digits)
        power -= cursor - first - dropped
    if _at(text, cursor) | _LOWER_CASE == _E:
        sign = _at(text, cursor + 1)
        exponent, _, cursor = _digits(text, cursor + 1 + (sign in (_PLUS, _MINUS)), 0)
        power += -exponent if sign == _MINUS else exponent
    scale = _POWERS[min(abs(power), len(_POWERS) - 1)]
    return (digits / scale if power < 0 else digits * scale), cursor


@compiled
def parse_lists(text: Bytes, lengths: Integers, out: Floats) -> NDArray[np.bool_]:
    """`text` is *valid* JSON values end to end. Those that are a list of numbers as long as a row
    of `out` go there. Returns which were not."""
    failed = np.ones(len(lengths), np.bool_)
    end = 0
    for row in range(len(lengths)):
        cursor, end = end, end + lengths[row]
        if _at(text, cursor) != _OPEN:
            continue
        for axis in range(out.shape[1]):
            cursor += 1
            while _at(text, cursor) <= _SPACE:
                cursor += 1
            negative = int(_at(text, cursor) == _MINUS)
            if not _is_digit(_at(text, cursor + negative)):
                break
            number, cursor = _number(text, cursor + negative)
            out[row, axis] = number * (1 - 2 * negative)
            while _at(text, cursor) <= _SPACE:
                cursor += 1
            if _at(text, cursor) != _COMMA:
                failed[row] = axis + 1 != out.shape[1]
                break
    return failed
