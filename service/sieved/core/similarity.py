"""How alike two vectors are: the rbf and cosine kernels."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np

from sieved.core.jit import Doubles, Floats, Integers, compiled
from sieved.core.measures import COSINE, DOT, RBF, SQUARED_DISTANCE
from sieved.core.pairwise import Panel, pack, pairwise
from sieved.core.vectors import Sparse, Vectors, squared_lengths

Scaling = Callable[[Vectors], Vectors]

_FLOAT32_MAX = float(np.finfo(np.float32).max)
_PAIRS_AT_ONCE = 1 << 18


def as_given(vectors: Vectors) -> Vectors:
    return vectors


class Similarity(ABC):
    """Methods take *rows*, which are vectors that went through `prepare`."""

    measure: int
    decay = 0.0

    def __init__(self, scaling: Scaling = as_given) -> None:
        self.scaled = scaling
        """Vectors as they are compared. Two that are equal then are copies."""

    @abstractmethod
    def prepare(self, vectors: Vectors) -> Vectors: ...

    @abstractmethod
    def to_itself(self, rows: Vectors) -> Doubles: ...

    @abstractmethod
    def harmless_error(self, vectors: Vectors) -> Doubles:
        """The squared error with which each vector may be stored and keep its similarities."""

    @abstractmethod
    def _remoteness(self, rows: Vectors, panel: Panel) -> Floats: ...

    def between(self, rows: Vectors, members: Vectors) -> Floats:
        return pairwise(rows, pack(members), self.measure, self.decay)[:, : len(members)]

    def nearest(self, rows: Vectors, members: Vectors) -> tuple[Integers, Floats]:
        """Each row's nearest member, even where all similarities round to 0, and its similarity."""
        panel, step = pack(members), max(64, _PAIRS_AT_ONCE // len(members))
        nearest = np.empty(len(rows), np.int64)
        remoteness = np.empty(len(rows), np.float32)
        for first in range(0, len(rows), step):
            part = slice(first, first + step)
            table = self._remoteness(rows[part], panel)[:, : len(members)]
            nearest[part] = table.argmin(axis=1)
            remoteness[part] = table[np.arange(len(table)), nearest[part]]
        return nearest, self._from_remoteness(remoteness)

    @abstractmethod
    def _from_remoteness(self, remoteness: Floats) -> Floats: ...


class Rbf(Similarity):
    """exp(-|x - y|² / bandwidth)"""

    measure = RBF

    def __init__(self, bandwidth: float, scaling: Scaling = as_given) -> None:
        super().__init__(scaling)
        self.bandwidth = bandwidth
        # Squares of very large or small numbers leave float32. Scaling by a power of 2 is exact.
        self._scale = 1.0 if 1e-20 < bandwidth < 1e20 else 2.0 ** -round(math.log2(bandwidth) / 2)
        self.decay = math.log2(math.e) / (bandwidth * self._scale * self._scale)

    def prepare(self, vectors: Vectors) -> Vectors:
        vectors = self.scaled(vectors)
        if self._scale == 1:
            return vectors
        if isinstance(vectors, Sparse):
            return vectors.scaled(self._scale)
        scaled = vectors.astype(np.float64) * self._scale
        return scaled.clip(-_FLOAT32_MAX, _FLOAT32_MAX).astype(np.float32)

    def to_itself(self, rows: Vectors) -> Doubles:
        return np.ones(len(rows))

    def harmless_error(self, vectors: Vectors) -> Doubles:
        return np.full(len(vectors), 5e-4 * self.bandwidth)

    def _remoteness(self, rows: Vectors, panel: Panel) -> Floats:
        return pairwise(rows, panel, SQUARED_DISTANCE, self.decay)

    def _from_remoteness(self, remoteness: Floats) -> Floats:
        return np.exp2(remoteness.astype(np.float64) * -self.decay).astype(np.float32)


class Cosine(Similarity):
    """x·y / (|x| |y|). A zero vector is like nothing, not even itself."""

    measure = COSINE

    def prepare(self, vectors: Vectors) -> Vectors:
        return unit_length(self.scaled(vectors))

    def to_itself(self, rows: Vectors) -> Doubles:
        return np.asarray(squared_lengths(rows) > 0, np.float64)

    def harmless_error(self, vectors: Vectors) -> Doubles:
        return 5e-4 * squared_lengths(vectors)

    def _remoteness(self, rows: Vectors, panel: Panel) -> Floats:
        return -pairwise(rows, panel, DOT)

    def _from_remoteness(self, remoteness: Floats) -> Floats:
        return -remoteness


def unit_length(vectors: Vectors) -> Vectors:
    if not isinstance(vectors, Sparse):
        return _unit_rows(vectors)
    lengths = np.sqrt(squared_lengths(vectors))
    return vectors.scaled(1 / np.where(lengths > 0, lengths, 1))


@compiled
def _unit_rows(vectors: Floats) -> Floats:
    count, dimension = vectors.shape
    rows = np.empty((count, dimension), np.float32)
    for row in range(count):
        s0 = s1 = s2 = s3 = 0.0  # four sums, so that no addition waits for the one before
        for axis in range(0, dimension - 3, 4):
            s0 += np.float64(vectors[row, axis]) ** 2
            s1 += np.float64(vectors[row, axis + 1]) ** 2
            s2 += np.float64(vectors[row, axis + 2]) ** 2
            s3 += np.float64(vectors[row, axis + 3]) ** 2
        for axis in range(dimension - dimension % 4, dimension):
            s0 += np.float64(vectors[row, axis]) ** 2
        squared = (s0 + s1) + (s2 + s3)
        factor = 1 / math.sqrt(squared) if squared > 0 else 0.0
        for axis in range(dimension):
            rows[row, axis] = vectors[row, axis] * factor
    return rows
