"""CSV a row at a time, by the standard library. Slow, but it knows where each row is."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from sieved import limits
from sieved.errors import LimitExceeded
from sieved.intake.columns import check_size
from sieved.intake.formats.utf8 import Body, LineNumbers

BLANKS = " \t"
_ROW_BYTES = 4 * limits.ITEM_BYTES
_LINE = re.compile(rb"[^\r\n]+[\r\n]*|[\r\n]+")


class Dialect(NamedTuple):
    delimiter: str
    quoted: bool = True
    space_before_quotes: bool = False


class Row(NamedTuple):
    cells: list[str]  # a character for each byte, so that a bad byte spoils only its own row
    start: int
    stop: int  # after any empty lines that follow
    extent: int  # how many cells there are, less the blank ones at the end


def read_rows(body: Body, start: int, dialect: Dialect) -> Iterator[Row]:
    """Leaves out blank rows."""
    stop = start

    def lines() -> Iterator[str]:
        nonlocal stop
        for line in _LINE.finditer(body, start):
            stop = line.end()
            if stop - start > _ROW_BYTES:
                raise LimitExceeded(
                    f"the row on line {LineNumbers(body).at(start)} is longer than the limit of "
                    f"{limits.ITEM_BYTES} bytes; shorten it, or close its quote"
                )
            yield line[0].decode("latin-1")

    csv.field_size_limit(max(csv.field_size_limit(), _ROW_BYTES))  # it is the whole process's
    reader = csv.reader(
        lines(),
        delimiter=dialect.delimiter,
        quoting=csv.QUOTE_MINIMAL if dialect.quoted else csv.QUOTE_NONE,
        skipinitialspace=dialect.space_before_quotes,
    )
    for count, cells in enumerate(reader):
        check_size(rows=count // 2)  # blank rows take time too
        extent = len(cells) if any(cells) else 0
        while extent and not cells[extent - 1].strip(BLANKS):
            extent -= 1
        if extent:
            yield Row(cells, start, stop, extent)
        start = stop
