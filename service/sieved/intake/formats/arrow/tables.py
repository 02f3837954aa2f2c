"""Arrow's IPC formats, the stream and the file."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from sieved import limits
from sieved.errors import InvalidInput, LimitExceeded, MalformedBody
from sieved.intake.columns import Column, Table, check_names, check_size
from sieved.intake.formats.arrow_messages import FILE_MAGIC, check_messages, check_unpacked
from sieved.intake.formats.arrow_sizes import total_size, value_sizes
from sieved.intake.strings import Strings, as_text
from sieved.intake.text_columns import TextColumn
from sieved.intake.typed_columns import MatrixColumn, NumberColumn, TimeColumn, json_column

_FAULTS = (ValueError, TypeError, OSError, EOFError, LookupError, OverflowError, struct.error)


def read_arrow(body: bytes | bytearray) -> Table:
    import pyarrow as pa  # slow to load

    with refusing_damage(pa, "Arrow stream or file"):
        return as_table(pa, _checked_table(pa, body))


@contextmanager
def refusing_damage(pa: Any, what: str) -> Iterator[None]:
    try:
        yield
    except InvalidInput:
        raise
    except (pa.ArrowException, *_FAULTS) as error:
        raise MalformedBody(f"the body is not a whole, valid {what}: {str(error)[:200]}") from None


def as_table(pa: Any, table: Any) -> Table:
    """Of one that has been validated."""
    faults = dict[int, InvalidInput]()
    columns = {
        name: _column(pa, chunks, name, faults)
        for name, chunks in zip(table.column_names, table.columns, strict=True)
    }
    return Table(table.num_rows, columns, faults)


def _checked_table(pa: Any, body: bytes | bytearray) -> Any:
    buffer = pa.py_buffer(memoryview(body).toreadonly())
    check_messages(pa, buffer)
    opened = pa.ipc.open_file if body.startswith(FILE_MAGIC) else pa.ipc.open_stream
    reader = opened(buffer, options=pa.ipc.IpcReadOptions(use_threads=False))
    check_names(reader.schema.names)
    table = reader.read_all()
    table.validate()
    check_size(rows=table.num_rows)
    size = 0.0
    for column in table.columns:
        for chunk in column.chunks:
            # Every batch has the whole dictionary, and it is validated with each.
            shared = total_size(pa, chunk.dictionary) if pa.types.is_dictionary(chunk.type) else 0
            check_unpacked(size := size + max(total_size(pa, chunk), shared))
    table.validate(full=True)  # only now, as its time grows with the unpacked size
    return table


def _column(pa: Any, chunks: Any, name: str, faults: dict[int, InvalidInput]) -> Column:
    kind, types = chunks.type, pa.types
    if types.is_dictionary(kind):
        plain = _plain_type(pa, kind.value_type)
        parts = [chunk.dictionary.cast(plain).take(chunk.indices) for chunk in chunks.chunks]
        return _column(pa, pa.chunked_array(parts, plain), name, faults)
    kind = _plain_type(pa, kind)
    array = chunks.cast(kind).combine_chunks()
    missing = array.is_null().to_numpy(zero_copy_only=False)
    if _is_number(pa, kind) or types.is_boolean(kind):
        filled = array.fill_null(False) if types.is_boolean(kind) else array
        if types.is_integer(kind) and array.null_count:  # else they would become floats
            filled = array.fill_null(0)
        return NumberColumn(filled.to_numpy(zero_copy_only=False), missing)
    if types.is_timestamp(kind) or types.is_date(kind):
        return TimeColumn(array.to_numpy(zero_copy_only=False), bool(getattr(kind, "tz", None)))
    if types.is_large_string(kind) and len(array):
        _, offsets, text = array.buffers()
        ends = np.frombuffer(offsets, np.int64, len(array) + 1, 8 * array.offset).copy()
        stops = np.where(missing, ends[:-1], ends[1:])
        return TextColumn(Strings(as_text(text or b""), ends[:-1], stops), missing)
    if hasattr(array, "value_lengths") and _is_matrix(pa, array):
        return MatrixColumn(array.flatten().to_numpy(zero_copy_only=False).reshape(len(array), -1))
    if missing.all():
        return NumberColumn(missing, missing)
    return json_column(_objects(pa, array, name), name, faults)


def _plain_type(pa: Any, kind: Any) -> Any:
    if pa.types.is_string(kind) or pa.types.is_string_view(kind):
        return pa.large_string()
    return kind.storage_type if isinstance(kind, pa.FixedShapeTensorType) else kind


def _is_number(pa: Any, kind: Any) -> bool:
    return bool(pa.types.is_integer(kind) or pa.types.is_floating(kind))


def _is_matrix(pa: Any, array: Any) -> bool:
    if array.null_count or not (len(array) and _is_number(pa, array.values.type)):
        return False
    lengths = array.value_lengths().to_numpy()
    return bool(0 < lengths.min() == lengths.max())


def _objects(pa: Any, array: Any, name: str) -> Iterator[Any]:
    """A few at a time, because as Python objects they take many times their size."""
    sizes = value_sizes(pa, array)
    if (largest := int(sizes.max())) > 2 * limits.ITEM_BYTES:  # the sizes are rough
        cause = f"the value is larger than the limit of {limits.ITEM_BYTES} bytes"
        raise LimitExceeded(cause, item=int(sizes.argmax()), field=name)
    step = 1 + limits.ITEM_BYTES // largest
    for start in range(0, len(array), step):
        yield from array[start : start + step].to_pylist()
