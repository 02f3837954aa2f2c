"""NumPy's .npy format, read in place."""

import io
import math
from tokenize import TokenError

import numpy as np
from numpy.lib import format as npy_format

from sieved.errors import MalformedBody
from sieved.intake.arrays import REAL_KINDS, read_array
from sieved.intake.batch import Batch, Shape
from sieved.intake.objects import check_count

_HEADER_BYTES = 16_384


def read_npy(body: bytearray, shape: Shape) -> Batch:
    header = io.BytesIO(body[:_HEADER_BYTES])
    try:
        if npy_format.read_magic(header) == (1, 0):
            sizes, by_column, dtype = npy_format.read_array_header_1_0(header)
        else:
            sizes, by_column, dtype = npy_format.read_array_header_2_0(header)
    except (ValueError, TypeError, SyntaxError, TokenError, RecursionError) as error:
        raise MalformedBody(f"the body is not a .npy file: {error}") from None
    if dtype.kind not in REAL_KINDS:
        raise MalformedBody(f"the array must hold real numbers, and its type is {dtype}")
    expected, found = math.prod(sizes) * dtype.itemsize, len(body) - header.tell()
    if found != expected or not all(0 <= size < 2**31 for size in sizes) or len(sizes) > 32:
        fault = "is cut off" if found < expected else "does not match its header"
        raise MalformedBody(
            f"the .npy body {fault}: shape {sizes} needs {expected} bytes, and {found} came"
        )
    check_count(sizes[0] if sizes else 0)
    numbers = np.frombuffer(body, dtype, offset=header.tell())
    return read_array(numbers.reshape(sizes, order="F" if by_column else "C"), shape)
