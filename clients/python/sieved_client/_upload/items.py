"""Items that come one at a time. Each is frozen on arrival, as a source may reuse its buffer."""

import struct
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import repeat
from operator import contains
from typing import Any

from sieved_client._bodies import JSON, LINES, NDJSON, Body
from sieved_client._json import NO_JSON_FORM, to_json, to_json_lines
from sieved_client._upload.arrays import npy_body, packed_vector, sparse_rows
from sieved_client._upload.batches import Batch, Layout, Table

_BLANK = "".join(map(chr, range(33)))  # what the server takes for a blank line
# Made once, as a union costs more to build than an item does to encode.
_MAPPINGS, _LISTS, _NO_ITEMS = (dict, Mapping), (list, tuple), (bytes, bytearray, int, float)


class _Vector(bytes):
    """Little-endian float32 numbers."""

    __slots__ = ()


class Fault(bytes):
    """Why an item has no JSON form."""


Frozen = str | bytes
"""A text, a vector, a fault, or else the item's JSON."""


def frozen(item: Any, layout: Layout) -> Frozen:
    try:
        if isinstance(item, _MAPPINGS):
            if layout.vector_field:
                item = _with_packed_vector(item, layout.vector_field)
        elif isinstance(item, str):
            return str.__str__(item)  # NumPy's strings and enums become plain ones
        elif isinstance(item, _NO_ITEMS):
            raise TypeError(f"it is {type(item).__name__}, not a mapping, a string or a vector")
        elif layout.vector_field and (vector := _packed(item)):
            return _Vector(vector)
        elif hasattr(item, "tocsr"):  # iterating over a sparse matrix gives its rows
            (item,) = sparse_rows(item.reshape(1, -1).tocsr(), layout)
        return to_json(item)
    except NO_JSON_FORM as error:
        return Fault(str(error).encode(errors="replace"))


def batch_of(items: list[Frozen]) -> Batch:
    """In the quickest format that keeps every item as it is."""
    if not items:
        return Batch(Body(JSON, b"[]"), 0)
    alike: list[Any] = items
    kinds = set(map(type, items))
    if kinds == {str} and (lines := as_lines(alike)):
        return Batch(Body(LINES, lines), len(items))
    if kinds == {_Vector} and len(set(map(len, items))) == 1:
        return Batch(npy_body(len(items), len(items[0]) // 4, b"".join(alike)), len(items))
    faults: dict[int, str] = {}
    if kinds != {bytes}:
        alike = [as_json(item, index, faults) for index, item in enumerate(items)]
    return Batch(Body(NDJSON, b"\n".join(alike)), len(items), faults)


def listed_table(items: Sequence[Any], layout: Layout) -> Table | None:
    """For a list of only texts or only dicts, which need not be looked at one by one."""
    if (kinds := set(map(type, items))) == {str}:
        return Table(len(items), lambda start, stop: batch_of(list(items[start:stop])))
    if kinds == {dict}:
        return Table(len(items), lambda start, stop: _dicts_batch(items[start:stop], layout))
    return None


def _dicts_batch(items: Sequence[dict[str, Any]], layout: Layout) -> Batch:
    names = {field, field.partition(".")[0]} if (field := layout.vector_field) else ()
    if not any(any(map(contains, items, repeat(name))) for name in names):
        with suppress(*NO_JSON_FORM):
            return Batch(Body(NDJSON, to_json_lines(items)), len(items))
    return batch_of([frozen(item, layout) for item in items])


def as_lines(texts: list[str]) -> bytes | None:
    """None if the server would split, drop or trim one of them."""
    joined = "\n".join(texts)
    if joined.count("\n") >= len(texts) or "\r" in joined or joined.startswith("\ufeff"):
        return None
    if min(texts) < "!" and any(map(is_blank, texts)):
        return None
    with suppress(UnicodeEncodeError):
        return joined.encode()
    return None


def is_blank(line: str) -> bool:
    return not line.lstrip(_BLANK)


def as_json(item: Frozen, index: int, faults: dict[int, str]) -> bytes:
    if isinstance(item, _Vector):
        return to_json(struct.unpack(f"<{len(item) // 4}f", item))
    if isinstance(item, Fault):
        faults[index] = item.decode()
        return b"null"
    try:
        return to_json(item) if isinstance(item, str) else item
    except UnicodeEncodeError:
        return as_json(Fault(b"the text holds half a surrogate pair"), index, faults)


def _packed(value: Any) -> bytes | None:
    """None for what is no vector, which goes as it is for the server to say why."""
    if isinstance(value, _LISTS):
        with suppress(struct.error, OverflowError, TypeError):
            return struct.pack(f"<{len(value)}f", *value)
    elif hasattr(value, "__array__"):
        return packed_vector(value)
    return None


def _with_packed_vector(item: Mapping[str, Any], path: str) -> Mapping[str, Any]:
    """Bytes go into JSON as base64, which both sides handle faster than digits."""
    if path in item:
        return {**item, path: vector} if (vector := _packed(item[path])) else item
    name, _, rest = path.partition(".")
    if rest and isinstance(item.get(name), Mapping):
        return {**item, name: _with_packed_vector(item[name], rest)}
    return item
