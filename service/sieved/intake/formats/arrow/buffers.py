"""Flat arrays, straight from their buffers. `to_numpy` would import pandas, which takes several
times as long as pyarrow does."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from pyarrow import types


def in_buffer(array: Any, dtype: str, count: int) -> NDArray[Any]:
    return np.frombuffer(array.buffers()[1], dtype, count, array.offset * np.dtype(dtype).itemsize)


def numbers_of(array: Any) -> NDArray[Any]:
    """A null may have any value."""
    kind = array.type
    letter = "f" if types.is_floating(kind) else "u" if types.is_unsigned_integer(kind) else "i"
    return in_buffer(array, f"{letter}{kind.byte_width}", len(array))


def bits_of(array: Any) -> NDArray[np.bool_]:
    first, skipped = divmod(array.offset, 8)
    packed = np.frombuffer(array.buffers()[1], np.uint8, offset=first)
    return np.unpackbits(packed, count=skipped + len(array), bitorder="little")[skipped:].view(bool)


def nulls_of(array: Any) -> NDArray[np.bool_]:
    if not len(array) or not (array.null_count or types.is_run_end_encoded(array.type)):
        return np.zeros(len(array), np.bool_)
    return bits_of(array.is_null())
