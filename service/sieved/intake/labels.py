"""Labels, such as keys and nodes. Two are the same if they read so, in whatever format they came:
7, 7.0, "7" and " 7" are one label, as are true and TRUE. Otherwise letter case counts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from unicodedata import is_normalized, normalize

import msgspec
import numpy as np
from msgspec import Raw
from numpy.typing import NDArray

from sieved import limits
from sieved.core.hashing import GOLDEN, mixed
from sieved.core.jit import Bytes, Integers, compiled, inlined
from sieved.errors import InvalidItem, LimitExceeded, WrongShape
from sieved.intake.columns import Column
from sieved.intake.formats.utf8 import first_bad_byte
from sieved.intake.json_columns import LIST, OBJECT, QUOTE, JsonColumn, kind_of, unquoted
from sieved.intake.python_json import NO_JSON_FORM, to_json
from sieved.intake.scalars.number_lists import byte_at, is_digit
from sieved.intake.strings import Strings
from sieved.intake.text_columns import TextColumn, trimmed
from sieved.intake.typed_columns import NumberColumn

NO_LABEL = 0  # the hash of null, and of an empty string

_MOST_DIGITS = 18
_MINUS, _POINT, _ZERO = b"-.0"
_TRUE, _FALSE = (np.uint64(int.from_bytes(word, "little")) for word in (b"true", b"false"))
_SMALL_LETTERS = np.uint64(0x2020202020)
_SPREAD = np.uint64(0xC6A4A7935BD1E995)
_encode = msgspec.json.Encoder().encode


@dataclass(frozen=True, slots=True)
class Names:
    """How labels were written."""

    texts: Strings
    quoted: NDArray[np.bool_]  # else the text is JSON as it stands, or nothing for null

    @staticmethod
    def joined(parts: Sequence["Names"]) -> "Names":
        texts = Strings.joined([part.texts for part in parts])
        return Names(texts, np.concatenate([part.quoted for part in parts]))

    def __getitem__(self, rows: Integers) -> "Names":
        return Names(self.texts[rows], self.quoted[rows])

    def as_json(self) -> list[bytes]:
        pairs = zip(self.texts.decoded(), self.quoted.tolist(), strict=True)
        return [_encode(text) if quoted else text.encode() or b"null" for text, quoted in pairs]


class Labels(NamedTuple):
    hashes: Integers
    names: Callable[[Integers], Names]  # of some rows, which ascend

    def shown(self, rows: Integers) -> list[bytes]:
        """As JSON. It is slow, so only labels that are kept should be asked for."""
        return self.names(rows).as_json()


def read_labels(column: Column, field: str) -> Labels:
    if isinstance(column, NumberColumn) and (whole := _whole_numbers(column)) is not None:
        hashes = _integer_hashes(whole, column.missing)
        return Labels(hashes, lambda rows: _in_digits(whole[rows], column.missing[rows]))
    quoted = None
    if isinstance(column, JsonColumn) or (texts := column.labels()) is None:
        texts, quoted = _json_texts(column.values(), field)
    texts = _composed(trimmed(texts))
    if (lengths := texts.lengths).max(initial=0) > limits.LABEL_BYTES:
        cause = f"it has {lengths.max()} bytes, and the limit is {limits.LABEL_BYTES}"
        raise LimitExceeded(cause, item=int(lengths.argmax()), field=field)
    hashes, are_integers = _text_hashes(*texts.arrays)
    if quoted is None:  # a cell that holds an integer comes back as one
        quoted = ~are_integers | isinstance(column, TextColumn)
    return Labels(hashes, Names(texts, quoted).__getitem__)


def _composed(texts: Strings) -> Strings:
    """An accent may be a character of its own, or part of its letter."""
    text = texts.text[texts.starts.min(initial=len(texts.text)) : texts.stops.max(initial=0)]
    if text.max(initial=0) < 128 or is_normalized("NFC", str(text.data, "utf-8", "replace")):
        return texts
    return Strings.encoding([normalize("NFC", each) for each in texts.decoded()])


def _in_digits(numbers: Integers, missing: NDArray[np.bool_]) -> Names:
    digits = Strings.of_integers(numbers)
    digits.stops[missing] = digits.starts[missing]
    return Names(digits, np.zeros(len(numbers), np.bool_))


def labels_of(values: Sequence[Any], field: str) -> Labels:
    """Of Python's values, as a question gives them."""
    try:
        return read_labels(JsonColumn([Raw(to_json(value)) for value in values]), field)
    except NO_JSON_FORM as error:
        if isinstance(error, WrongShape | LimitExceeded):
            raise
        raise InvalidItem(str(error), field=field) from None


def _whole_numbers(column: NumberColumn) -> Integers | None:
    numbers = (
        np.where(column.missing, 0, column.numbers) if column.missing.any() else column.numbers
    )
    if column.numbers.dtype.kind == "b":
        return None
    is_small = max(-float(numbers.min(initial=0)), float(numbers.max(initial=0))) < 10**_MOST_DIGITS
    if not is_small or (numbers.dtype.kind == "f" and (numbers != np.rint(numbers)).any()):
        return None
    return np.require(numbers, np.int64, ["C", "A", "W", "E"])


def _json_texts(values: list[Raw], field: str) -> tuple[Strings, np.ndarray]:
    try:
        openers, texts = unquoted(values)
    except (msgspec.DecodeError, UnicodeDecodeError):
        openers, texts = np.zeros(0, np.uint8), Strings.of([b"\xff"])
    if texts.text.max(initial=0) > 127 and first_bad_byte(texts.text.data) is not None:
        item = next((at for at, value in enumerate(values) if not _is_sound(value)), None)
        raise InvalidItem("the text is not valid UTF-8", item=item, field=field)
    if (nested := (openers == LIST) | (openers == OBJECT)).any():
        item = int(nested.argmax())
        cause = f"it is {kind_of(values[item])}, and must be a string or a number"
        raise WrongShape(cause, item=item, field=field)
    return texts, openers == QUOTE


def _is_sound(value: Raw) -> bool:
    try:
        msgspec.json.decode(value)
    except (ValueError, RecursionError):
        return False
    return True


@inlined
def _integer_hash(number: int) -> int:
    return int(np.int64(mixed(np.uint64(number) + GOLDEN))) or 1


@compiled
def _integer_hashes(numbers: Integers, missing: NDArray[np.bool_]) -> Integers:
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
    if not 0 < digits <= _MOST_DIGITS or (digits > 1 and byte_at(text, first) == _ZERO):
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
def spelling_hashes(text: Bytes, starts: Integers, stops: Integers) -> Integers:
    """Unlike labels, 7 and 7.0 differ."""
    hashes = np.empty(len(starts), np.int64)
    for row in range(len(starts)):
        hashes[row] = _string_hash(text, starts[row], stops[row])
    return hashes


@compiled
def _text_hashes(text: Bytes, starts: Integers, stops: Integers) -> tuple[Integers, np.ndarray]:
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
