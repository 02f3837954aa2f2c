"""The stored form of a sparse vector, which loses nothing.

| 4 bytes | 1 byte    | 1 byte      | the rest                                   |
| count   | key width | value width | the keys, then the values, little-endian   |

A key takes 4 or 8 bytes and a value is float32 or float64. A value width of 0 means that one
float64 stands for all values.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from sieved.core.jit import Bytes, Doubles, Integers, compiled, inlined
from sieved.core.vectors import Sparse

_HEADER = 6
LARGEST_VALUE = 1e100  # whose square leaves room in float64


def encode(vectors: Sparse) -> list[bytes]:
    buffer, bounds = _encode(vectors.spans, vectors.keys, vectors.values)
    whole = buffer.tobytes()
    return [whole[start:stop] for start, stop in pairwise(bounds.tolist())]


def size_at_start(record: bytes) -> int:
    count, key_width, value_width = int.from_bytes(record[:4], "little"), record[4], record[5]
    return _HEADER + count * key_width + (count * value_width if value_width else 8)


def decode(records: Sequence[bytes], skipped: int = 0) -> Sparse:
    """Each record is `skipped` other bytes and one vector. Raises ValueError if one is not."""
    lengths = np.fromiter(map(len, records), np.int64, len(records))
    stops = np.cumsum(lengths)
    buffer = np.frombuffer(b"".join(records), np.uint8)
    return Sparse.from_bounds(*_decode(buffer, stops - lengths + skipped, stops))


@inlined
def _write(buffer: Bytes, cursor: int, bits: int, width: int) -> int:
    for byte in range(width):
        buffer[np.uint64(cursor + byte)] = (bits >> 8 * byte) & 255
    return cursor + width


@inlined
def _read(buffer: Bytes, cursor: int, width: int) -> int:
    bits = np.int64(0)
    for byte in range(width):
        bits |= np.int64(buffer[np.uint64(cursor + byte)]) << 8 * byte
    return int(bits)


@compiled
def _encode(spans: Integers, keys: Integers, values: Doubles) -> tuple[Bytes, Integers]:
    most = 0
    for row in range(len(spans)):
        most += _HEADER + 8 + 16 * (spans[row, 1] - spans[row, 0])
    buffer, bounds = np.empty(most, np.uint8), np.zeros(len(spans) + 1, np.int64)
    for row in range(len(spans)):
        start, stop = spans[row, 0], spans[row, 1]
        alike, narrow = stop > start, True
        for entry in range(start, stop):
            alike &= values[entry] == values[start]
            narrow &= values[entry] == np.float32(values[entry])
        key_width = 8 if stop > start and keys[stop - 1] >> 32 else 4
        value_width = 0 if alike else 4 if narrow else 8
        header = (stop - start) | key_width << 32 | value_width << 40
        cursor = _write(buffer, bounds[row], header, _HEADER)
        for entry in range(start, stop):
            cursor = _write(buffer, cursor, keys[entry], key_width)
        for entry in range(start, start + 1 if alike else stop):
            if value_width == 4:
                cursor = _write(buffer, cursor, int(np.float32(values[entry]).view(np.int32)), 4)
            else:
                cursor = _write(buffer, cursor, int(np.float64(values[entry]).view(np.int64)), 8)
        bounds[row + 1] = cursor
    return buffer[: bounds[-1]], bounds


@compiled
def _decode(buffer: Bytes, starts: Integers, stops: Integers) -> tuple[Integers, Integers, Doubles]:
    bounds, sound = np.zeros(len(starts) + 1, np.int64), True
    keys, values = np.empty(len(buffer) // 4, np.int64), np.empty(len(buffer) // 4)
    for row in range(len(starts)):
        header = _read(buffer, starts[row], _HEADER) if stops[row] - starts[row] >= _HEADER else 0
        count, key_width, value_width = header & 0xFFFFFFFF, header >> 32 & 255, header >> 40
        first_value = starts[row] + _HEADER + count * key_width
        sound &= key_width in (4, 8) and value_width in (0, 4, 8)
        sound &= stops[row] == first_value + (count * value_width if value_width else 8)
        if not sound:
            break
        former = -1
        for entry in range(count):
            key = _read(buffer, starts[row] + _HEADER + entry * key_width, key_width)
            if value_width == 4:
                bits = np.int32(_read(buffer, first_value + 4 * entry, 4))
                value = np.float64(np.int32(bits).view(np.float32))
            else:
                wide = _read(buffer, first_value + value_width * entry, 8)
                value = np.int64(wide).view(np.float64)
            sound &= key > former and abs(value) <= LARGEST_VALUE
            keys[bounds[row] + entry], values[bounds[row] + entry], former = key, value, key
        bounds[row + 1] = bounds[row] + count
    if not sound:
        raise ValueError("a sparse vector is malformed")
    return bounds, keys[: bounds[-1]], values[: bounds[-1]]
