"""Arrow's IPC formats, the stream and the file."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pyarrow as pa

from sieved.errors import InvalidInput, MalformedBody
from sieved.intake.columns import Table, check_names, check_size
from sieved.intake.formats.arrow.columns import arrow_column
from sieved.intake.formats.arrow.messages import FILE_MAGIC, check_messages, check_unpacked
from sieved.intake.formats.arrow.sizes import total_size

_FAULTS = (ValueError, TypeError, OSError, EOFError, LookupError, OverflowError, struct.error)


def read_arrow(body: bytes | bytearray) -> Table:
    with refusing_damage("Arrow stream or file"):
        return as_table(_checked_table(body))


@contextmanager
def refusing_damage(what: str) -> Iterator[None]:
    try:
        yield
    except InvalidInput:
        raise
    except (pa.ArrowException, *_FAULTS) as error:
        raise MalformedBody(f"the body is not a whole, valid {what}: {str(error)[:200]}") from None


def as_table(table: Any) -> Table:
    """Of one that has been validated."""
    faults = dict[int, InvalidInput]()
    columns = {
        name: arrow_column(chunks, name, faults)
        for name, chunks in zip(table.column_names, table.columns, strict=True)
    }
    return Table(table.num_rows, columns, faults)


def read_arrow_table(table: Any) -> Table:
    """A library caller's table or record batch."""
    check_names(table.column_names)
    with refusing_damage("Arrow table"):
        table.validate(full=True)  # kernels trust its offsets
        return as_table(pa.table(table))


def _checked_table(body: bytes | bytearray) -> Any:
    buffer = pa.py_buffer(memoryview(body).toreadonly())
    check_messages(buffer)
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
            shared = total_size(chunk.dictionary) if pa.types.is_dictionary(chunk.type) else 0
            check_unpacked(size := size + max(total_size(chunk), shared))
    table.validate(full=True)  # only now, as its time grows with the unpacked size
    return table
