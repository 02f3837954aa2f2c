"""The hashes of labels. Sketches store them, so they may never change."""

import numpy as np
from numpy.typing import NDArray

from sieved.core.hashing import GOLDEN, mixed
from sieved.core.jit import Bytes, Integers, compiled, inlined
from sieved.intake.numbering import Numbering, first_rows
from sieved.intake.scalars.number_lists import byte_at, is_digit
from sieved.intake.strings import Strings

NO_LABEL = 0  # the hash of null, and of an empty string
MOST_DIGITS = 18  # of a label that is hashed as an integer

_MINUS, _POINT, _ZERO = b"-.0"
_TRUE, _FALSE = (np.uint64(int.from_bytes(word, "little")) for word in (b"true", b"false"))
_SMALL_LETTERS = np.uint64(0x2020202020)
_SPREAD = np.uint64(0xC6A4A7935BD1E995)


def distinct_spellings(texts: Strings) -> tuple[Strings, Integers]:
    """In the order in which they came, and each text's place among them. TRUE is true."""
    places = Numbering().extended(_spelling_hashes(*texts.arrays))[1]
    return texts[first_rows(places)], places


@inlined
def _integer_hash(number: int) -> int:
    return int(np.int64(mixed(np.uint64(number) + GOLDEN))) or 1


@compiled
def integer_hashes(numbers: Integers, missing: NDArray[np.bool_]) -> Integers:
    hashes = np.empty(len(numbers), np.int64)
    for row in range(len(numbers)):
        hashes[row] = NO_LABEL if missing[row] else _integer_hash(numbers[row])
    return hashes


@inlined
def _integer_in(text: Bytes, start: int, stop: int) -> tuple[bool, int]:
    """Whether it is one as JSON would write it, with perhaps .0 after it. 007 is a code."""
    first = at = start + (byte_at(text, start) == _MINUS)
    number = 0
    while at < stop and is_digit(byte_at(text, at)):
        number, at = 10 * number + byte_at(text, at) - _ZERO, at + 1
    digits = at - first
    if not 0 < digits <= MOST_DIGITS or (digits > 1 and byte_at(text, first) == _ZERO):
        return False, 0
    if at + 1 < stop and byte_at(text, at) == _POINT:
        at += 1
        while at < stop and byte_at(text, at) == _ZERO:
            at += 1
    return at == stop, number if first == start else -number


@inlined
def _word_at(text: Bytes, at: int, size: int) -> np.uint64:
    word = np.uint64(0)
    for byte in range(size):
        word |= np.uint64(text[np.uint64(at) + np.uint64(byte)]) << np.uint64(8 * byte)
    return word


@inlined
def _with_word(state: np.uint64, word: np.uint64) -> np.uint64:
    """As in MurmurHash64A."""
    word *= _SPREAD
    return (state ^ (word ^ word >> np.uint64(47)) * _SPREAD) * _SPREAD


@inlined
def _string_hash(text: Bytes, start: int, stop: int) -> int:
    length = stop - start
    state = np.uint64(length) * GOLDEN
    if length < 8:
        last = _word_at(text, start, length)
        small = last | _SMALL_LETTERS >> np.uint64(8 * (length == 4))
        last = small if length <= 5 and small in (_TRUE, _FALSE) else last
    else:
        for at in range(start, stop - 8, 8):
            state = _with_word(state, _word_at(text, at, 8))
        last = _word_at(text, stop - 8, 8)
    return int(np.int64(mixed(_with_word(state, last)))) or 1


@compiled
def _spelling_hashes(text: Bytes, starts: Integers, stops: Integers) -> Integers:
    """Unlike labels, 7 and 7.0 differ."""
    hashes = np.empty(len(starts), np.int64)
    for row in range(len(starts)):
        hashes[row] = _string_hash(text, starts[row], stops[row])
    return hashes


@compiled
def text_hashes(text: Bytes, starts: Integers, stops: Integers) -> tuple[Integers, np.ndarray]:
    """Also says which are integers."""
    hashes, are_integers = np.zeros(len(starts), np.int64), np.zeros(len(starts), np.bool_)
    for row in range(len(starts)):
        start, stop = starts[row], stops[row]
        if start < stop:
            are_integers[row], number = _integer_in(text, start, stop)
            hashes[row] = (
                _integer_hash(number) if are_integers[row] else _string_hash(text, start, stop)
            )
    return hashes, are_integers
