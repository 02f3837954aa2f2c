"""What the library's callers pass: arrays, data frames, and items as Python objects."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from sieved.errors import InvalidItem
from sieved.intake.batch import Batch
from sieved.intake.batching import table_pieces
from sieved.intake.columns import Table, unnamed
from sieved.intake.encoders.arrays import REAL_KINDS, array_pieces, as_float32
from sieved.intake.encoders.sparse import scipy_pieces
from sieved.intake.formats.frames import read_frame
from sieved.intake.formats.json_bodies import read_json_text
from sieved.intake.formats.python_fields import fields_table
from sieved.intake.inputs import Shape
from sieved.intake.python_json import NO_JSON_FORM, to_json
from sieved.intake.skipping import Pieces, read_pieces
from sieved.intake.strings import Strings
from sieved.intake.text_columns import TextColumn


def read_python(items: Any, shape: Shape, skip: bool = False) -> Batch:
    batch = read_pieces(_pieces(items, shape), shape, skip)
    return batch.judged_by(shape)


def _bare_names(items: Any) -> list[Any] | None:
    """A flat run of strings and integers, which for a learned objective name its elements."""
    if not (isinstance(items, list | tuple | range) or getattr(items, "ndim", None) == 1):
        return None
    return list(items) if all(isinstance(each, str | int | np.integer) for each in items) else None


def _pieces(items: Any, shape: Shape) -> Pieces:
    if hasattr(type(items), "to_pylist"):  # Arrow's tables and arrays
        if hasattr(items, "column_names"):
            from sieved.intake.formats.arrow.tables import read_arrow_table

            return table_pieces(read_arrow_table(items))
        items = items.to_pylist()
    if shape.wants_only_fields and hasattr(items, "to_frame"):  # a series keeps its gaps and type
        table = read_frame(items.to_frame())
        return table_pieces(
            replace(table, columns={unnamed(0): next(iter(table.columns.values()))})
        )
    if shape.wants_only_fields and np.ma.is_masked(items):
        items = items.tolist()  # as floats, large integers would merge
    if shape.elements is not None and (names := _bare_names(items)):
        fields = [mark.field for mark in shape.marks if mark.kind == "element"]
        items = [dict.fromkeys(fields, name) for name in names]
    if hasattr(items, "columns"):
        return table_pieces(read_frame(items))
    if hasattr(items, "tocsr"):
        return scipy_pieces(items)
    if hasattr(items, "__array__"):
        if (array := _array(items)).dtype.kind not in "OUT":
            are_keys = shape.wants_only_fields and array.ndim == 1
            return array_pieces(array[:, None] if are_keys else array)
        items = array.tolist()
        if isinstance(items, list) and any(isinstance(item, str) for item in items[:100]):
            items = [
                item if isinstance(item, str) or not _is_missing(item) else "" for item in items
            ]
    if isinstance(items, Mapping | str | bytes) or not isinstance(items, Iterable):
        items = [items]
    items = items if isinstance(items, list) else list(items)
    if shape.wants_only_fields and (wanted := fields_table(items, shape.wanted)):
        return table_pieces(wanted)
    if shape.may_be("text") and items and isinstance(items[0], str):
        with suppress(TypeError, UnicodeEncodeError):  # the slow way copes, or says what is wrong
            column = TextColumn(Strings.encoding(items))
            return table_pieces(Table(len(items), {shape.field_for("text"): column}))
    if shape.may_be("vector"):
        if items and isinstance(items[0], int | float | np.number):
            items = [items]
        if (matrix := _real_array(items, 2)) is not None:
            return array_pieces(matrix)

    def read(start: int, stop: int, shape: Shape) -> Batch:
        text = b""
        with suppress(LookupError, *NO_JSON_FORM):  # the slow way copes, or says what is wrong
            text = to_json(_all_packed(items[start:stop], shape))
        if text:
            return read_json_text(text, shape)
        encoded = [_encoded(item, index, shape) for index, item in enumerate(items[start:stop])]
        return read_json_text(b"[%b]" % b",".join(encoded), shape)

    return Pieces(len(items), read)


def _is_missing(value: Any) -> bool:
    return str(value) in ("None", "nan", "<NA>")


def _array(value: Any) -> np.ndarray:
    if np.ma.is_masked(value) and value.dtype.kind in REAL_KINDS:
        value = value.astype(float).filled(np.nan)  # which is refused, and by place
    return np.asarray(value)


def _real_array(value: Any, axes: int) -> np.ndarray | None:
    first = value[0] if isinstance(value, list) and value else value
    if isinstance(first, Mapping | str):
        return None
    try:
        array = _array(value)
    except ValueError:  # ragged
        return None
    return array if array.ndim == axes and array.dtype.kind in REAL_KINDS else None


def _with_packed_vector(value: Any, path: str | None) -> Any:
    """Bytes go into JSON as base64, which is quicker than digits and keeps a NaN a NaN."""
    if path is None:
        vector = _real_array(value, 1)
        return value if vector is None else as_float32(vector).tobytes()
    if not isinstance(value, Mapping):
        return value
    name, _, rest = (path, "", "") if path in value else path.partition(".")
    if name not in value:
        return dict(value)
    return {**value, name: _with_packed_vector(value[name], rest or None)}


def _all_packed(items: list[Any], shape: Shape) -> list[Any]:
    """The quick way, for dicts that are alike."""
    if set(map(type, items)) != {dict}:
        raise TypeError("some are not dicts")
    if not shape.may_be("vector"):
        return items
    field = shape.field_for("vector")
    vectors = [item[field] for item in items]
    if any(map(np.ma.isMaskedArray, vectors)) or (matrix := _real_array(vectors, 2)) is None:
        raise ValueError("the vectors are not a matrix")
    rows = map(np.ndarray.tobytes, as_float32(matrix))
    return [{**item, field: row} for item, row in zip(items, rows, strict=True)]


def _encoded(item: Any, index: int, shape: Shape) -> bytes:
    try:
        if isinstance(item, bytes | int | float) and not shape.wants_only_fields:
            raise TypeError(f"it is {type(item).__name__}, not a mapping, a string or a vector")
        if not shape.may_be("vector"):
            return to_json(item)
        if (bare := _real_array(item, 1)) is not None:
            item = {shape.field_for("vector"): bare}
        return to_json(_with_packed_vector(item, shape.field_for("vector")))
    except (TypeError, ValueError, RecursionError) as error:
        raise InvalidItem(str(error), item=index) from None
