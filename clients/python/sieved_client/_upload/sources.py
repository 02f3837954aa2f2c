"""Tells apart the things that users pass as `items`, without importing their libraries."""

import io
import os
from collections.abc import AsyncIterable, AsyncIterator, Iterable, Iterator, Mapping, Sized
from numbers import Real
from pathlib import Path
from typing import Any

from sieved_client._bodies import Body
from sieved_client._errors import invalid
from sieved_client._upload.arrays import (
    REAL_KINDS,
    as_array,
    as_float32,
    matrix_table,
    objects_in,
    sparse_rows,
    sparse_table,
)
from sieved_client._upload.arrow import arrow_table, is_arrow, polars_table
from sieved_client._upload.batches import SERVER_BYTES, Batch, Layout, Table
from sieved_client._upload.items import is_blank
from sieved_client._upload.pandas_frames import pandas_table

_BYTES_ADVICE = "send a file with `upload_file`, or give `content_type` for its bytes"
_FEW_ITEMS, _FEW_ROWS = 100, 500
_LISTED_AT_ONCE = 1024
_FRAMES = ("pandas.DataFrame", "polars.DataFrame", "pyarrow.Table", "pyarrow.RecordBatch")

_frame_kinds: dict[type, str | None] = {}


def frame_kind(value: Any) -> str | None:
    if (kind := type(value)) not in _frame_kinds:
        names = (f"{base.__module__.partition('.')[0]}.{base.__name__}" for base in kind.__mro__)
        _frame_kinds[kind] = next((name for name in names if name in _FRAMES), None)
    return _frame_kinds[kind]


def is_table(value: Any) -> bool:
    """Whether one of an iterable's values is a run of items, as chunked readers give."""
    return (
        isinstance(value, Table)
        or bool(frame_kind(value))
        or (
            getattr(value, "ndim", 0) == 2
            and (hasattr(value, "__array__") or hasattr(value, "tocsr"))
        )
    )


def few_rows_of(table: Any, layout: Layout) -> Iterable[Any] | None:
    """A small matrix's rows, to be batched with others and not to cost a request."""
    if isinstance(table, Table) or frame_kind(table) or table.shape[0] > _FEW_ROWS:
        return None
    is_sparse = hasattr(table, "tocsr")
    rows = table.tocsr() if is_sparse else as_array(table)
    if rows.dtype.kind not in REAL_KINDS or not (is_sparse or layout.vector_field):
        return None
    return sparse_rows(rows, layout) if is_sparse else list(as_float32(rows))


def table_of(value: Any, layout: Layout) -> Table:
    if isinstance(value, Table):
        return value
    match frame_kind(value):
        case "pandas.DataFrame":
            return pandas_table(value, layout)
        case "polars.DataFrame":
            return polars_table(value, layout)
        case "pyarrow.Table" | "pyarrow.RecordBatch":
            return arrow_table(value)
    if hasattr(value, "tocsr"):
        return sparse_table(value, layout)
    return matrix_table(as_array(value))


def pieces_of(items: Any) -> Iterable[Any] | AsyncIterable[Any]:
    """Items, or tables of them. A list if they are all at hand, and else an iterator."""
    if frame_kind(items):
        return [items]
    if hasattr(items, "tocsr"):
        return [items if items.ndim == 2 else items.reshape(1, -1)]
    if isinstance(items, bytes | bytearray | os.PathLike | io.RawIOBase | io.BufferedIOBase):
        raise invalid(_BYTES_ADVICE)
    if hasattr(items, "readline"):
        return filter(None, map(_text_of, items)) if isinstance(items, Iterable) else _lines(items)
    if hasattr(items, "to_pylist"):
        return _arrow_values(items)
    if hasattr(type(items), "columns"):
        raise invalid(f"a {type(items).__name__} is not a pandas or polars DataFrame; collect it")
    if hasattr(items, "__array__"):
        if (array := as_array(items)).dtype.kind in "OUT":
            return objects_in(array)
        matrix_table(array)  # which refuses what is no matrix
        return [array] if array.ndim == 2 else []
    if isinstance(items, str | Mapping) or not isinstance(items, Iterable | AsyncIterable):
        return [items]
    if isinstance(items, list | tuple):
        return [items] if items and isinstance(items[0], Real) else items
    return items


def needs_layout(pieces: Iterable[Any] | AsyncIterable[Any]) -> bool:
    """Whether it is worth a request to learn where vectors go.

    For an iterator it always is: a wrong name or key then fails before any item is used up.
    """
    if not isinstance(pieces, list | tuple):
        return True
    if len(pieces) > _FEW_ITEMS:
        return not isinstance(pieces[0], str)
    return any(map(_may_go_as_objects, pieces))


def _may_go_as_objects(table: Any) -> bool:
    kind = frame_kind(table)
    if kind == "polars.DataFrame":
        return not is_arrow(table)
    return kind == "pandas.DataFrame" or hasattr(table, "tocsr")


def length_of(items: Any, are_keys: bool) -> int | None:
    """For the progress bar, where it is known beforehand."""
    if (shape := getattr(items, "shape", None)) is not None:
        return shape[0] if shape else None
    if isinstance(items, str | Mapping) or not isinstance(items, Sized):
        return None
    if isinstance(items, list | tuple) and items and isinstance(items[0], Real):
        return len(items) if are_keys else 1
    has_tables = isinstance(items, list | tuple) and any(map(is_table, items[:1]))
    return None if has_tables else len(items)


def file_batch(file: Any, content_type: str) -> Batch:
    if isinstance(file, os.PathLike):
        with Path(file).open("rb") as opened:
            return file_batch(opened, content_type)
    content = file.read(SERVER_BYTES + 1) if hasattr(file, "read") else file
    if isinstance(content, str) and content is not file:
        content = content.encode()
    if not isinstance(content, bytes | bytearray):
        raise invalid("pass a file's bytes, its pathlib.Path or the open file", "content_type")
    if len(content) > SERVER_BYTES:
        raise invalid(f"one body holds at most {SERVER_BYTES >> 20} MiB; use `upload_file`")
    return Batch(Body(content_type, bytes(content)), None)


def _text_of(line: str) -> str:
    """As the server reads text/plain: with no line end or byte-order mark, and empty if blank."""
    if not isinstance(line, str):
        raise invalid(_BYTES_ADVICE)
    text = line.rstrip("\r\n").removeprefix("\ufeff")
    return "" if is_blank(text) else text


async def _lines(file: AsyncIterable[str]) -> AsyncIterator[str]:
    async for line in file:
        if text := _text_of(line):
            yield text


def _arrow_values(array: Any) -> Iterator[Any]:
    for start in range(0, len(array), _LISTED_AT_ONCE):
        yield from array[start : start + _LISTED_AT_ONCE].to_pylist()
