"""JSON values as a column. They stay raw bytes, so `data` comes back as it was sent."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import msgspec
import numpy as np
from msgspec import Raw

from sieved.core.jit import Bytes, Integers, compiled
from sieved.intake.columns import Chosen, Column
from sieved.intake.strings import Strings, as_text

Value = TypeVar("Value")

QUOTE, LIST, OBJECT, NULL, _BACKSLASH = b'"[{n\\'

_strings = msgspec.json.Decoder(list[str])
_KINDS = {b'"': "a string", b"{": "an object", b"[": "a list", b"n": "null"}
_KINDS |= {b"t": "a boolean", b"f": "a boolean"}


def kind_of(value: Raw) -> str:
    return _KINDS.get(bytes(memoryview(value)[:1]), "a number")


def picked(values: Sequence[Value], rows: Chosen) -> list[Value]:
    return list(values[rows] if isinstance(rows, slice) else map(values.__getitem__, rows.tolist()))


def unquoted(values: list[Raw]) -> tuple[Bytes, Strings]:
    """Each value's first byte, and how it reads. null reads as nothing."""
    text, starts, stops = Strings.of(values).arrays
    openers, escaped = _unquote(text, starts, stops)
    if len(escaped):
        decoded = _strings.decode(msgspec.json.encode(picked(values, escaped)))
        plain = Strings.encoding(decoded)
        starts[escaped], stops[escaped] = plain.starts + len(text), plain.stops + len(text)
        text = as_text(np.concatenate((text, plain.text)).data)
    return openers, Strings(text, starts, stops)


@compiled
def _unquote(text: Bytes, starts: Integers, stops: Integers) -> tuple[Bytes, Integers]:
    """Narrows the spans. Gives their first bytes, and the rows of the strings with escapes."""
    openers, escaped, count = np.zeros(len(starts), np.uint8), np.empty_like(starts), 0
    for row in range(len(starts)):
        openers[row] = text[starts[row]] if starts[row] < stops[row] else NULL
        if openers[row] == NULL:
            stops[row] = starts[row]
        elif openers[row] == QUOTE:
            starts[row], stops[row], is_escaped = starts[row] + 1, stops[row] - 1, False
            for at in range(np.uint64(starts[row]), np.uint64(stops[row])):
                is_escaped |= text[at] == _BACKSLASH
            escaped[count], count = row, count + is_escaped
    return openers, escaped[:count]


@dataclass(frozen=True, slots=True)
class JsonColumn(Column):
    raw: list[Raw]

    def __getitem__(self, rows: Chosen) -> Column:
        return JsonColumn(picked(self.raw, rows))

    def values(self) -> list[Raw]:
        return self.raw

    def value(self, row: int) -> Raw:
        return self.raw[row]

    def texts(self) -> Strings | None:
        openers, strings = unquoted(self.raw)
        return strings if ((openers == QUOTE) | (openers == NULL)).all() else None

    def sizes(self) -> Integers:
        return np.fromiter(map(len, self.raw), np.int64, len(self.raw))
