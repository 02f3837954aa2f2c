"""Turns a binary stream into batches, in memory that does not grow with it."""

import math
import re
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import IO

from sieved import limits
from sieved.errors import InvalidInput, MalformedBody, UnsupportedMediaType
from sieved.intake.batch import Batch
from sieved.intake.files import recognition
from sieved.intake.files.ahead import one_ahead
from sieved.intake.files.arrays import npy_pieces
from sieved.intake.files.cutting import Cutter, recoded
from sieved.intake.files.formats import format_of_name
from sieved.intake.files.json_files import json_line_pieces, json_pieces
from sieved.intake.files.options import FileOptions
from sieved.intake.files.piece import Piece
from sieved.intake.files.source import Source
from sieved.intake.files.texts import csv_pieces, line_pieces
from sieved.intake.formats.csv.delimited import DelimitedReader
from sieved.intake.formats.gzipped import inflated, is_gzip
from sieved.intake.formats.utf8 import needs_recoding
from sieved.intake.inputs import DayOrder, Shape

PIECE_BYTES = 2 * limits.MIB
_KEPT_ERRORS, _TRIED_ITEMS = 100, 10
_BINARY = ("npy", "parquet", "arrow")


@dataclass(slots=True)
class FileReport:
    """How a file was read. Errors count items from the start of the file."""

    format: str | None = None
    gzipped: bool = False
    items: int = 0
    skipped: int = 0
    columns: frozenset[str] = frozenset()  # of a CSV or TSV file
    errors: list[InvalidInput] = field(default_factory=list)  # of the first that were skipped


class FileReader:
    """Reads once. It leaves the file open, but is itself to be closed."""

    def __init__(
        self,
        file: IO[bytes],
        name: str = "",
        options: FileOptions | None = None,
        most_bytes: float = math.inf,
        is_trusted: bool = True,
    ) -> None:
        """`most_bytes` is for what gzip inflates to."""
        self._most_bytes, self._is_trusted = most_bytes, is_trusted
        self.source, self.report = Source(file), FileReport()
        self._named, self._options = format_of_name(name), options or FileOptions()
        self._pieces: Iterator[Piece] | None = None
        self._open = ExitStack()

    def close(self) -> None:
        self._open.close()

    def batches(self, shape: Shape, skip: bool = False) -> Iterator[Batch]:
        """Those that are not empty. Each is read in the shape that the ones before settled."""
        report, shape = self.report, replace(shape, day_order=DayOrder())
        try:
            for piece in self._started(shape):
                batch = piece.read(shape, skip).judged_by(shape)
                errors = batch.skipped or ()
                report.errors += map(self._placed, errors[: _KEPT_ERRORS - len(report.errors)])
                report.items += len(batch)
                report.skipped += len(errors)
                if len(batch):
                    if report.format in ("csv", "tsv") and not report.columns:
                        report.columns = frozenset(map(str.casefold, batch.field_names_of(0)))
                    shape = batch.shape
                    yield batch
        except InvalidInput as error:
            if not (self.source.stopped and isinstance(error, MalformedBody)):  # merely cut short
                raise self._placed(error) from None

    def first_fit(self, shapes: list[Shape]) -> Shape | None:
        """The first of them that one of the first items can be read in. No item is used up."""
        pieces = self._started(Shape())
        for piece in pieces:
            if (items := piece.items()).length:
                self._pieces = chain([piece], pieces)
                for item in range(min(items.length, _TRIED_ITEMS)):
                    for shape in shapes:
                        with suppress(InvalidInput):
                            items.read(item, item + 1, shape)
                            return shape
                return None
            piece.read(shapes[0], False)  # it may be broken, and not empty
        return None

    def _placed(self, error: InvalidInput) -> InvalidInput:
        before = self.report.items + self.report.skipped
        cause = re.sub(
            r"(?<=the first: item )\d+", lambda at: str(int(at[0]) + before), error.cause
        )
        item = None if error.item is None else before + error.item
        return type(error)(cause, item=item, field=error.field)

    def _started(self, shape: Shape) -> Iterator[Piece]:
        if self._pieces is None:
            self._pieces = self._open.enter_context(closing(self._read(shape)))
        return self._pieces

    def _read(self, shape: Shape) -> Generator[Piece, None, None]:
        source, report = self.source, self.report
        with ExitStack() as threads:
            if is_gzip(source.peek(2)):
                source = Source(inflated(source), self._most_bytes)
                report.gzipped = True
            if not (magic := source.peek(recognition.MAGIC_BYTES)):
                return
            report.format = self._options.format or recognition.binary_format(magic)
            if (name := report.format or self._named) in _BINARY:
                report.format = name
                yield from _binary_pieces(str(name), source, self._is_trusted)
                return
            chunks = source.chunks(PIECE_BYTES)
            if report.gzipped and self.source.is_stored:
                chunks = threads.enter_context(closing(one_ahead(chunks)))
            if needs_recoding(self._options.charset):
                chunks = recoded(chunks, str(self._options.charset))
            yield from self._text_pieces(chunks, shape)

    def _text_pieces(self, chunks: Iterator[bytes], shape: Shape) -> Iterator[Piece]:
        options, start = self._options, b""
        for chunk in chunks:
            start += chunk
            # Told what it is, a slow pipe need not be held up for a verdict.
            if recognition.head_of(start) or (
                options.format in ("text", "jsonl") and b"\n" in start
            ):
                break
        head, chunks = recognition.head_of(start) or start, chain([start], chunks)
        recognition.check_is_text(head)
        named = "csv" if options.are_for_csv and self._named in (None, "text") else self._named
        name = options.format or recognition.text_format(head, named, shape.takes_lines)
        self.report.format, text = name, Cutter(chunks, lambda: self.source.stopped)
        if name == "text":
            return line_pieces(text)
        if name == "jsonl":
            return json_line_pieces(text)
        if name == "json":
            return json_pieces(text, head)
        delimiter = options.mark("delimiter") or ("\t" if name == "tsv" else None)
        reader = DelimitedReader(delimiter, options.mark("decimal"), options.header)
        return csv_pieces(text, reader)


def _binary_pieces(name: str, source: Source, is_trusted: bool) -> Iterator[Piece]:
    if name == "npy":
        return npy_pieces(source, PIECE_BYTES)
    if not is_trusted:  # a few bytes may decode to any size
        cause = "only the admin may upload Parquet and Arrow files; use the Python client"
        raise UnsupportedMediaType(cause)
    from sieved.intake.files.columnar import arrow_pieces, parquet_pieces

    return (arrow_pieces if name == "arrow" else parquet_pieces)(source, PIECE_BYTES)
