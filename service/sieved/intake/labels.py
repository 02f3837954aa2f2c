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
from sieved.core.jit import Integers
from sieved.errors import InvalidItem, LimitExceeded, WrongShape
from sieved.intake.columns import Column
from sieved.intake.formats.utf8 import first_bad_byte
from sieved.intake.json_columns import LIST, OBJECT, QUOTE, JsonColumn, kind_of, unquoted
from sieved.intake.label_hashes import MOST_DIGITS, integer_hashes, text_hashes
from sieved.intake.python_json import NO_JSON_FORM, to_json
from sieved.intake.strings import Strings
from sieved.intake.text_columns import TextColumn, trimmed
from sieved.intake.typed_columns import NumberColumn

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
        hashes = integer_hashes(whole, column.missing)
        return Labels(hashes, lambda rows: _in_digits(whole[rows], column.missing[rows]))
    quoted = None
    if isinstance(column, JsonColumn) or (texts := column.labels()) is None:
        texts, quoted = _json_texts(column.values(), field)
    texts = _composed(trimmed(texts))
    if (lengths := texts.lengths).max(initial=0) > limits.LABEL_BYTES:
        cause = f"it has {lengths.max()} bytes, and the limit is {limits.LABEL_BYTES}"
        raise LimitExceeded(cause, item=int(lengths.argmax()), field=field)
    hashes, are_integers = text_hashes(*texts.arrays)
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
    is_small = max(-float(numbers.min(initial=0)), float(numbers.max(initial=0))) < 10**MOST_DIGITS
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
