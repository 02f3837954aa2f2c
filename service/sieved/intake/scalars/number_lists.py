"""JSON lists of numbers straight into a matrix, with no Python object for each number."""

import numpy as np
from numpy.typing import NDArray

from sieved.core.jit import Bytes, Floats, Integers, compiled, inlined

_SPACE, _PLUS, _COMMA, _MINUS, _POINT, _ZERO, _OPEN, _E = b" +,-.0[e"
_LOWER_CASE = 32
_FULL = 10**17  # with this many digits taken, the rest hardly change a float64
_LAST_POWER = 308
_POWERS = np.array([float(f"1e{power}") for power in range(_LAST_POWER + 1)])


@inlined
def byte_at(text: Bytes, cursor: int) -> int:
    return int(np.int64(text[np.uint64(cursor)]))  # unsigned, to skip the test for a negative index


@inlined
def is_digit(byte: int) -> bool:
    return _ZERO <= byte <= _ZERO + 9


@inlined
def _digits(text: Bytes, cursor: int, digits: int) -> tuple[int, int, int]:
    """Appends a run of digits to `digits`. Also gives how many did not fit, and where it ends."""
    dropped = 0
    while is_digit(byte_at(text, cursor)):
        if digits < _FULL:
            digits = digits * 10 + (byte_at(text, cursor) - _ZERO)
        else:
            dropped += 1
        cursor += 1
    return digits, dropped, cursor


@inlined
def number_at(text: Bytes, start: int) -> tuple[float, int]:
    """The unsigned number at `start`, and where it ends. Some other byte must follow it."""
    digits, power, cursor = _digits(text, start, 0)
    if byte_at(text, cursor) == _POINT:
        first = cursor + 1
        digits, dropped, cursor = _digits(text, first, digits)
        power -= cursor - first - dropped
    if byte_at(text, cursor) | _LOWER_CASE == _E:
        sign = byte_at(text, cursor + 1)
        exponent, _, cursor = _digits(text, cursor + 1 + (sign in (_PLUS, _MINUS)), 0)
        power += -exponent if sign == _MINUS else exponent
    if abs(power) > _LAST_POWER:
        half = 10.0 ** min(power / 2, _LAST_POWER)
        return digits * half * half, cursor
    scale = _POWERS[abs(power)]
    return (digits / scale if power < 0 else digits * scale), cursor


@compiled
def parse_lists(text: Bytes, lengths: Integers, out: Floats) -> NDArray[np.bool_]:
    """`text` is *valid* JSON values end to end. Those that are a list of numbers as long as a row
    of `out` go there. Returns which were not."""
    failed = np.ones(len(lengths), np.bool_)
    end = 0
    for row in range(len(lengths)):
        cursor, end = end, end + lengths[row]
        if byte_at(text, cursor) != _OPEN:
            continue
        for axis in range(out.shape[1]):
            cursor += 1
            while byte_at(text, cursor) <= _SPACE:
                cursor += 1
            negative = int(byte_at(text, cursor) == _MINUS)
            if not is_digit(byte_at(text, cursor + negative)):
                break
            number, cursor = number_at(text, cursor + negative)
            out[row, axis] = number * (1 - 2 * negative)
            while byte_at(text, cursor) <= _SPACE:
                cursor += 1
            if byte_at(text, cursor) != _COMMA:
                failed[row] = axis + 1 != out.shape[1]
                break
    return failed
