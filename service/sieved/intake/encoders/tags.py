"""Sets of tags, as sparse vectors of ones."""

import re
from itertools import chain

import msgspec
import numpy as np
from msgspec import Raw

from sieved.core.jit import Bytes, Integers, compiled
from sieved.core.vectors import Sparse
from sieved.errors import WrongShape
from sieved.intake.columns import Column
from sieved.intake.encoders.sparse import from_lengths
from sieved.intake.encoders.words import value_keys
from sieved.intake.scalars.number_lists import byte_at, is_digit
from sieved.intake.strings import Strings
from sieved.intake.text_columns import TextColumn
from sieved.intake.typed_columns import NumberColumn

_SEPARATORS = re.compile(r"[,;|]")
_SPACE, _QUOTE, _COMMA, _OPEN, _BACKSLASH = b' ",[\\'
_tags = msgspec.json.Decoder(list[str | int] | str | int | bool | None)

Tags = tuple[Integers, Strings]  # how many each item has, and all of them end to end


def encoded(column: Column, field: str) -> Sparse:
    lengths, tags = _in_columns(column) or _in_json(column.values(), field)
    return from_lengths(lengths, value_keys(tags), np.ones(len(tags)), field, repeats=True)


def _in_columns(column: Column) -> Tags | None:
    match column.lists():
        case lengths, TextColumn(strings, missing) if missing is None or not missing.any():
            return lengths, strings
        case lengths, NumberColumn() as numbers if (integers := numbers.integers()) is not None:
            return lengths, Strings.of_integers(integers)
    return None


def _in_json(values: list[Raw], field: str) -> Tags:
    lists = Strings.of(values)
    starts, stops = np.empty((2, len(lists.text) // 2), np.int64)
    lengths = np.zeros(len(lists), np.int64)
    if (count := _split_plain(*lists.arrays, lengths, starts, stops)) >= 0:
        return lengths, Strings(lists.text, starts[:count], stops[:count])
    tags = [_tags_in(value, item, field) for item, value in enumerate(values)]
    return np.array(list(map(len, tags)), np.int64), Strings.encoding(list(map(str, chain(*tags))))


def _tags_in(value: Raw, item: int, field: str) -> list[str | int]:
    try:
        tags = _tags.decode(value)
    except msgspec.DecodeError as error:
        cause = f"tags are a list of strings or integers: {error}"
        raise WrongShape(cause, item=item, field=field) from None
    if isinstance(tags, str):
        pieces = (tag.strip(" []'\"") for tag in _SEPARATORS.split(tags))
        return [tag for tag in pieces if tag]
    return [] if tags is None else [tags] if isinstance(tags, int) else tags


@compiled
def _split_plain(
    text: Bytes,
    list_starts: Integers,
    list_stops: Integers,
    lengths: Integers,
    starts: Integers,
    stops: Integers,
) -> int:
    """Finds the tags in valid JSON values, and says how many there are. It gives -1 unless all are
    lists of strings with no escapes and of integers with no sign."""
    count = 0
    for row in range(len(lengths)):
        at, end = list_starts[row] + 1, list_stops[row] - 1
        if byte_at(text, at - 1) != _OPEN:
            return -1
        while at < end:
            byte, start, at = byte_at(text, at), at, at + 1
            if byte <= _SPACE or byte == _COMMA:
                continue
            if count == len(starts):
                return -1
            if byte == _QUOTE:
                while at < end and byte_at(text, at) != _QUOTE:
                    if byte_at(text, at) == _BACKSLASH:
                        return -1
                    at += 1
                starts[count], stops[count], at = start + 1, at, at + 1
            elif is_digit(byte):
                while at < end and is_digit(byte_at(text, at)):
                    at += 1
                starts[count], stops[count] = start, at
            else:
                return -1
            count, lengths[row] = count + 1, lengths[row] + 1
    return count
