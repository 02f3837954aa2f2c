"""JSON values as a column. They stay raw bytes, so `data` comes back as it was sent."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import msgspec
import numpy as np
from msgspec import Raw

from sieved.core.jit import Bytes, Integers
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
    raw = Strings.of(values)
    text, openers = raw.text, raw.text[raw.starts]
    starts = raw.starts + (openers == QUOTE)
    stops = np.where(openers == NULL, starts, raw.stops - (openers == QUOTE))
    escaped = np.unique(raw.stops.searchsorted(np.flatnonzero(text == _BACKSLASH), "right"))
    if len(escaped := escaped[openers[escaped] == QUOTE]):
        decoded = _strings.decode(msgspec.json.encode(picked(values, escaped)))
        plain = Strings.encoding(decoded)
        starts[escaped], stops[escaped] = plain.starts + len(text), plain.stops + len(text)
        text = as_text(np.concatenate((text, plain.text)).data)
    return openers, Strings(text, starts, stops)


@dataclass(frozen=True, slots=True)
class JsonColumn(Column):
    raw: list[Raw]

    def __getitem__(self, rows: Chosen) -> Column:
        return JsonColumn(picked(self.raw, rows))

    def values(self) -> list[Raw]:
        return self.raw

    def texts(self) -> Strings | None:
        openers, strings = unquoted(self.raw)
        return strings if ((openers == QUOTE) | (openers == NULL)).all() else None

    def sizes(self) -> Integers:
        return np.fromiter(map(len, self.raw), np.int64, len(self.raw))
