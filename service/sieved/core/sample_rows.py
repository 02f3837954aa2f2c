"""The stored form of the sample's rows.

A row is its position, a hash of its id and its vector. A dense vector comes after a step. It is
float32 or, to save space, int8 or int16 multiples of the step, counted from a nearby origin.
"""

import struct
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sieved.core import sparse_bytes
from sieved.core.jit import Doubles, Floats, Integers
from sieved.core.vectors import SPARSE, Sparse, Vectors, joined

_IDENTITY = struct.Struct("<qq")
_HEADER = [("position", "<i8"), ("id_hash", "<i8"), ("step", "<f4")]
_NUMBER_TYPES = {1: "i1", 2: "<i2", 4: "<f4"}
_LEVELS = {2: 32767, 1: 127}  # narrowest last, so that it wins
_SAFE_PEAKS = (1e-30, 1e30)  # beyond them a step or a sum could leave float32


class Rows(NamedTuple):
    positions: Integers
    vectors: Vectors
    errors: Doubles  # the most that narrowing has moved each vector

    @staticmethod
    def joined(parts: list["Rows"]) -> "Rows":
        if len(parts) == 1:
            return parts[0]
        positions, vectors, errors = zip(*parts, strict=True)
        return Rows(np.concatenate(positions), joined(vectors), np.concatenate(errors))


def identity(row: bytes) -> tuple[int, int]:
    """Its position, and the hash of its id."""
    return _IDENTITY.unpack_from(row)


def shifted(row: bytes, shift: int) -> bytes:
    position, id_hash = identity(row)
    return _IDENTITY.pack(position + shift, id_hash) + row[_IDENTITY.size :]


@lru_cache(maxsize=256)
def _layout(width: int, dimension: int) -> np.dtype[Any]:
    return np.dtype([*_HEADER, ("numbers", _NUMBER_TYPES[width], (dimension,))])


def encode(
    positions: Integers,
    id_hashes: Integers,
    vectors: Vectors,
    narrowing: tuple[Floats, Doubles] | None,
) -> tuple[list[bytes], Vectors]:
    """Rows as bytes, and their vectors as `decode` will give them back.

    `narrowing` is the origin and the squared error allowed to each row.
    """
    if isinstance(vectors, Sparse):
        identities = map(_IDENTITY.pack, positions.tolist(), id_hashes.tolist())
        return list(map(bytes.__add__, identities, sparse_bytes.encode(vectors))), vectors
    count, dimension = vectors.shape
    if narrowing is None:
        return _as_bytes(4, positions, id_hashes, 0, vectors), vectors
    origin, allowed = narrowing
    with np.errstate(over="ignore"):
        offsets = vectors - origin
    peaks = np.abs(offsets).max(axis=1).astype(np.float64)
    safe = (peaks == 0) | ((peaks > _SAFE_PEAKS[0]) & (peaks < _SAFE_PEAKS[1]))
    widths = np.full(count, 4)
    for width, levels in _LEVELS.items():
        widths[safe & ((peaks / levels) ** 2 * dimension / 12 <= allowed)] = width
    encoded, stored = np.empty(count, object), vectors.copy()
    for width in set(widths.tolist()):
        chosen = np.flatnonzero(widths == width)
        steps, numbers = np.zeros(len(chosen), np.float32), vectors[chosen]
        if width in _LEVELS:
            steps = (peaks[chosen] / _LEVELS[width]).astype(np.float32)
            numbers = np.rint(offsets[chosen] / np.where(steps > 0, steps, 1)[:, None])
            stored[chosen] = _widen(numbers.astype(_NUMBER_TYPES[width]), steps, origin)
        encoded[chosen] = _as_bytes(width, positions[chosen], id_hashes[chosen], steps, numbers)
    return encoded.tolist(), stored


def _as_bytes(
    width: int, positions: Integers, id_hashes: Integers, steps: Floats | int, numbers: Floats
) -> list[bytes]:
    table = np.empty(len(positions), _layout(width, numbers.shape[1]))
    table["position"], table["id_hash"] = positions, id_hashes
    table["step"], table["numbers"] = steps, numbers
    return list(table.view(f"V{table.itemsize}").tolist())


def _widen(numbers: NDArray[Any], steps: Floats, origins: Floats) -> Floats:
    vectors = numbers.astype(np.float32)
    vectors *= steps[:, None]
    vectors += origins
    return vectors


def decode(encoded: Sequence[bytes], dimension: int, origins: dict[int, bytes]) -> Rows:
    """`origins` holds each origin under the first position that it serves.

    Raises ValueError if a row is malformed.
    """
    count = len(encoded)
    if dimension == SPARSE:
        sparse = sparse_bytes.decode(encoded, _IDENTITY.size)
        positions = np.frombuffer(bytearray().join([row[:8] for row in encoded]), np.int64)
        return Rows(positions, sparse, np.zeros(count))
    positions, steps = np.full(count, -1), np.empty(count)
    vectors = np.empty((count, dimension), np.float32)
    lengths = np.fromiter(map(len, encoded), np.int64, count)
    for width in _NUMBER_TYPES:
        layout = _layout(width, dimension)
        chosen = np.flatnonzero(lengths == layout.itemsize)
        if not len(chosen):
            continue
        part = encoded if len(chosen) == count else [encoded[index] for index in chosen.tolist()]
        table = np.frombuffer(b"".join(part), layout)
        numbers = table["numbers"]
        if width in _LEVELS:
            starts = sorted(origins)
            known = np.frombuffer(b"".join(origins[start] for start in starts), "<f4")
            epochs = np.searchsorted(starts, table["position"], side="right") - 1
            numbers = _widen(numbers, table["step"], known.reshape(-1, dimension)[epochs])
        positions[chosen], steps[chosen] = table["position"], table["step"]
        vectors[chosen] = numbers
    if count and positions.min() < 0:
        raise ValueError("a row of the sample is malformed")
    return Rows(positions, vectors, steps * (dimension**0.5 / 2))
