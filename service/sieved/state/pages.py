"""An array as a table, a page of bytes in each row, so that a commit holds only the pages that
changed."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from sieved.state.tables import Table, updated


def as_pages(array: NDArray[Any], page_bytes: int) -> Table:
    whole = array.tobytes()
    starts = range(0, len(whole), page_bytes)
    return {number: whole[start : start + page_bytes] for number, start in enumerate(starts)}


def appended(table: Table, more: bytes, page_bytes: int) -> Table:
    """The short rows at the end shrink by half or more from each to the next. So they are few, and
    a small addition seldom rewrites much."""
    first = len(table)
    while first and len(last := table[first - 1]) < min(page_bytes, 2 * len(more)):
        first, more = first - 1, last + more
    pages = as_pages(np.frombuffer(more, np.uint8), page_bytes)
    rows = {first + at: page for at, page in pages.items()}
    return updated(table, rows, range(first + len(rows), len(table)))


def from_pages(table: Table, dtype: DTypeLike) -> NDArray[Any]:
    """Flat. Raises KeyError or ValueError if the pages are not those of such an array."""
    return np.frombuffer(bytearray().join(map(table.__getitem__, range(len(table)))), dtype)
