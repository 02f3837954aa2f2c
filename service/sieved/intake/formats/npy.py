"""NumPy's .npy format, read in place."""

import io
import math
from functools import lru_cache
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.lib import format as npy_format
from numpy.typing import NDArray

from sieved.errors import MalformedBody
from sieved.intake.columns import check_size
from sieved.intake.encoders.arrays import REAL_KINDS, not_a_matrix

_PREAMBLE_BYTES, _HEADER_BYTES = 12, 16_384


@lru_cache(maxsize=64)  # a client's headers are alike, and NumPy is slow to parse one
def _parsed(header: bytes) -> tuple[tuple[int, ...], bool, np.dtype[Any], int]:
    file = io.BytesIO(header)
    try:
        if npy_format.read_magic(file) == (1, 0):
            return *npy_format.read_array_header_1_0(file), file.tell()
        return *npy_format.read_array_header_2_0(file), file.tell()
    except (ValueError, TypeError, LookupError, SyntaxError, TokenError, RecursionError) as error:
        raise MalformedBody(f"the body is not a .npy file: {error}") from None


def read_npy(body: bytes | bytearray) -> NDArray[Any]:
    header_end = body.find(b"\n", _PREAMBLE_BYTES, _HEADER_BYTES) + 1 or _HEADER_BYTES
    sizes, by_column, dtype, start = _parsed(bytes(body[:header_end]))
    if dtype.kind not in REAL_KINDS:
        raise MalformedBody(f"the array must hold real numbers, and its type is {dtype}")
    expected, found = math.prod(sizes) * dtype.itemsize, len(body) - start
    if found != expected or not all(type(size) is int and 0 <= size < 2**28 for size in sizes):
        fault = "is cut off" if found < expected else "does not match its header"
        raise MalformedBody(
            f"the .npy body {fault}: shape {sizes} needs {expected} bytes, and {found} came"
        )
    if len(sizes) != 2 and sizes != (0,):
        raise not_a_matrix(sizes)
    check_size(rows=sizes[0])
    numbers = np.frombuffer(body, dtype, offset=start)
    return numbers.reshape(sizes, order="F" if by_column else "C")
