"""Pieces of Parquet and Arrow files. Like `formats.arrow`, it is imported late."""

import io
import re
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import pyarrow as pa

from sieved.intake.batching import table_pieces
from sieved.intake.columns import check_names
from sieved.intake.files.ahead import one_ahead
from sieved.intake.files.piece import Piece
from sieved.intake.files.source import Source
from sieved.intake.formats.arrow.messages import FILE_MAGIC
from sieved.intake.formats.arrow.tables import as_table, refusing_damage

_PANDAS_INDEX = re.compile(r"__index_level_\d+__")  # a data frame's index is no field either
_PROBED_ROWS, _MOST_ROWS = 64, 1 << 17
_BUFFER_BYTES = 1 << 16  # for each column; without a buffer, a row group is read whole


def parquet_pieces(source: Source, piece_bytes: int) -> Iterator[Piece]:
    from pyarrow import parquet  # which Arrow files do not need

    with source.seekable_file() as file, refusing_damage("Parquet file"):
        size = file.seek(0, io.SEEK_END)
        reader = parquet.ParquetFile(file, buffer_size=_BUFFER_BYTES, pre_buffer=False)
        check_names(reader.schema_arrow.names)
        # The footer's sizes are of encoded values, which may be a thousandth of the real ones.
        probe = next(reader.iter_batches(_PROBED_ROWS, use_threads=False), None)
        if probe is None:
            return
        batches, done = reader.iter_batches(_rows_in(piece_bytes, probe), use_threads=False), 0
        with closing(one_ahead(batches)) as decoded:
            for batch in decoded:
                done += len(batch)
                if source.is_stored:
                    source.bytes_read = size * done // reader.metadata.num_rows
                yield _piece(batch)


def arrow_pieces(source: Source, piece_bytes: int) -> Iterator[Piece]:
    with refusing_damage("Arrow stream or file"):
        for batch in _record_batches(source):
            check_names(batch.schema.names)
            batch.validate()
            rows = _rows_in(piece_bytes, batch)
            for start in range(0, len(batch), rows):
                yield _piece(batch.slice(start, rows))


def _record_batches(source: Source) -> Iterator[Any]:
    if source.peek(len(FILE_MAGIC)) != FILE_MAGIC:
        yield from pa.ipc.open_stream(io.BufferedReader(source))
        return
    with source.seekable_file() as file:
        reader = pa.ipc.open_file(file)
        for index in range(reader.num_record_batches):
            yield reader.get_batch(index)
            if source.is_stored:
                source.bytes_read = file.tell()


def _rows_in(piece_bytes: int, like: Any) -> int:
    size = max(like.get_total_buffer_size(), 1)
    return int(min(1 + piece_bytes * len(like) // size, _MOST_ROWS))


def _piece(batch: Any) -> Piece:
    batch.validate(full=True)  # kernels trust its offsets
    names = [name for name in batch.schema.names if not _PANDAS_INDEX.fullmatch(name)]
    return Piece.of(table_pieces(as_table(pa.Table.from_batches([batch.select(names)]))))
