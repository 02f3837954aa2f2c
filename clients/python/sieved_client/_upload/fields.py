"""Items for a receiver that reads only a few fields: keys, tuples such as edges, dicts and tables.

Numbers keep their own type here, as float32 would make one key of many.
"""

import struct
from collections.abc import AsyncIterable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

from sieved_client._bodies import JSON, LINES, NDJSON, Body
from sieved_client._errors import invalid
from sieved_client._json import NO_JSON_FORM, to_json
from sieved_client._upload import sources
from sieved_client._upload.arrays import REAL_KINDS, as_array, npy_body
from sieved_client._upload.batches import Batch, Layout, Table
from sieved_client._upload.items import Fault, Frozen, as_json, as_lines

_FEW_ITEMS = 100
_BAD_ITEM = b"[]"  # null would pass, as a missing key


def are_few(items: Any, kinds: set[type]) -> bool:
    """Whether it is one item of those types or a short list of them, and has a JSON form."""
    listed = items if type(items) is list else [items]
    if len(listed) <= _FEW_ITEMS and set(map(type, listed)) <= kinds:
        with suppress(*NO_JSON_FORM):
            return bool(to_json(items))
    return False


def pieces_of(items: Any, layout: Layout) -> Iterable[Any] | AsyncIterable[Any]:
    """What is at hand becomes a table, so that it is not encoded item by item."""
    if isinstance(items, list | tuple | range):
        has_tables = any(map(sources.is_table, items[:1]))
        return items if has_tables else [_listed_table(items, layout)]
    if sources.frame_kind(items):
        return [items]
    if hasattr(items, "to_frame") and not _is_plain_numbers(items):  # a series, which may have gaps
        return [items.to_frame(name=layout.fields[0])]
    if (
        hasattr(items, "__array__")
        and not hasattr(items, "to_pylist")
        and not hasattr(type(items), "columns")
    ):
        return [_array_table(as_array(items), layout)]
    return sources.pieces_of(items)


def table_of(value: Any, layout: Layout) -> Table:
    if sources.frame_kind(value):
        return sources.table_of(_narrowed(value, layout), layout)
    if isinstance(value, Table) or hasattr(value, "tocsr"):
        return sources.table_of(value, layout)
    return _array_table(as_array(value), layout)


def frozen(item: Any, layout: Layout) -> Frozen:
    try:
        return to_json(item)
    except NO_JSON_FORM as error:
        if isinstance(item, Mapping):  # the fault may be in a field that is not read
            with suppress(*NO_JSON_FORM):
                return to_json({name: item[name] for name in item if _is_read(name, layout)})
        return Fault(str(error).encode(errors="replace"))


def batch_of(items: list[Frozen], layout: Layout) -> Batch:
    if lines := _lines(items, layout):
        return Batch(lines, len(items))
    values: list[Any] = items
    faults: dict[int, str] = {}
    if set(map(type, items)) != {bytes}:
        values = [as_json(item, index, faults) for index, item in enumerate(items)]
        for index in faults:
            values[index] = _BAD_ITEM
    if _is_one_item(text := b"[%b]" % b",".join(values), layout):
        return Batch(Body(NDJSON, b"\n".join(values)), len(items), faults)
    return Batch(Body(JSON, text), len(items), faults)


def _listed_table(items: Sequence[Any], layout: Layout) -> Table:
    return Table(len(items), lambda start, stop: _listed_batch(list(items[start:stop]), layout))


def _listed_batch(items: list[Any], layout: Layout) -> Batch:
    if body := _lines(items, layout) or _integers(items):
        return Batch(body, len(items))
    with suppress(*NO_JSON_FORM):
        if not _is_one_item(text := to_json(items), layout):
            return Batch(Body(JSON, text), len(items))
    return batch_of([frozen(item, layout) for item in items], layout)


def _lines(items: list[Any], layout: Layout) -> Body | None:
    """Only for bare keys. A graph would take each line for an edge."""
    if len(layout.fields) == 1 and items and isinstance(items[0], str):
        with suppress(TypeError):  # not all are strings
            if lines := as_lines(items):
                return Body(LINES, lines)
    return None


def _integers(items: list[Any]) -> Body | None:
    """For integers of 64 bits, or rows of them."""
    numbers, first = items, items[0]
    if isinstance(first, list | tuple) and first and type(first[0]) is int:
        if not set(map(type, items)) <= {list, tuple} or len(set(map(len, items))) > 1:
            return None
        numbers = list(chain.from_iterable(items))
    if type(numbers[0]) is int and set(map(type, numbers)) == {int}:
        with suppress(struct.error):
            packed = struct.pack(f"<{len(numbers)}q", *numbers)
            return npy_body(len(items), len(numbers) // len(items), packed, "<i8")
    return None


def _is_one_item(json_list: bytes, layout: Layout) -> bool:
    """Where an item has several fields, the server reads [1, 2] as one."""
    return len(layout.fields) > 1 and json_list[1] in b"-0123456789"


def _is_plain_numbers(series: Any) -> bool:
    return type(series.dtype).__module__.startswith("numpy") and series.dtype.kind in REAL_KINDS


def _array_table(array: Any, layout: Layout) -> Table:
    import numpy as np

    if array.dtype.kind in "OUT" or np.ma.is_masked(array):
        array = array.reshape(1) if array.ndim == 0 else array
        return Table(
            len(array), lambda start, stop: _listed_batch(array[start:stop].tolist(), layout)
        )
    if array.dtype.kind not in REAL_KINDS or array.ndim not in (1, 2):
        raise invalid(
            "the array must be 1-D or 2-D and hold strings or real numbers, "
            f"and it has shape {array.shape} and type {array.dtype}"
        )

    def encode(start: int, stop: int) -> Batch:
        rows = np.ascontiguousarray(array[start:stop])
        numbers, count = rows.ravel().view("u1").data, stop - start
        return Batch(npy_body(count, rows.size // count, numbers, rows.dtype.str), count)

    return Table(array.shape[0], encode)


def _narrowed(frame: Any, layout: Layout) -> Any:
    """Less the columns that are not read, unless the server will need them to say what is wrong."""
    names = frame.column_names if hasattr(type(frame), "column_names") else frame.columns
    places = [place for place, name in enumerate(names) if _is_read(name, layout)]
    if len(places) < min(2, len(layout.fields)):
        return frame
    if sources.frame_kind(frame) == "pandas.DataFrame":
        return frame.iloc[:, places]
    return frame.select([names[place] for place in places])


def _is_read(name: Any, layout: Layout) -> bool:
    """Dots lead into a nested value, and a column's name may be in any case."""
    start = f"{name}.".casefold()
    return any(f"{field}.".casefold().startswith(start) for field in layout.fields)
