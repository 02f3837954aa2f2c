"""The metrics: what each takes, and the form in which it compares items."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from sieved import limits
from sieved.core import sparse_bytes
from sieved.core.jit import Floats, compiled
from sieved.core.vectors import SPARSE, Sparse, Vectors, squared_lengths
from sieved.errors import InvalidSpec, LimitExceeded
from sieved.intake.inputs import AnyInput, model_of

Metric = Literal["cosine", "l2", "l1", "linf", "hamming", "jaccard"]
Method = Literal["auto", "bit_sampling", "hyperplanes", "voronoi", "data_dependent", "scan"]

COSINE, L2, L1, LINF, HAMMING, JACCARD = range(6)
_CODES = {"cosine": COSINE, "l2": L2, "l1": L1, "linf": LINF, "hamming": HAMMING}

METHODS: dict[Metric, tuple[Method, ...]] = {
    "cosine": ("auto", "hyperplanes", "voronoi", "data_dependent", "scan"),
    "l2": ("auto", "hyperplanes", "voronoi", "data_dependent", "scan"),
    "l1": ("auto", "bit_sampling", "data_dependent", "scan"),
    "linf": ("auto", "data_dependent", "scan"),
    "hamming": ("auto", "bit_sampling", "data_dependent", "scan"),
    "jaccard": ("auto", "hyperplanes", "voronoi", "scan"),
}

LARGEST = 1e15  # radius, or number in an index: sums of their squares fit float32
MOST_CAPACITY = 2_000_000
ROOM_BYTES = limits.STATE_BYTES - 16 * limits.MIB  # for items; the rest is for all else
ROW_BYTES = 16  # that an item takes beside its record, when a state is saved
_DEFAULT_CAPACITY = 200_000


def is_dense(input_: AnyInput) -> bool:
    return input_.type == "vector" or model_of(input_) is not None


def check_input(input_: AnyInput, metric: Metric, method: Method) -> None:
    if input_.type == "record":
        cause = (
            "neighbors takes vectors, text, sparse vectors or tags, and not records; "
            "give each item a `vector` or a `text`, or name the field in `input`"
        )
        raise InvalidSpec(cause, field="input")
    if is_dense(input_):
        if metric == "jaccard":
            raise InvalidSpec("jaccard compares sets, and not dense vectors", field="metric")
    elif metric not in ("cosine", "jaccard"):
        raise InvalidSpec("for words, tags and sparse vectors: cosine or jaccard", field="metric")
    elif method == "data_dependent":
        raise InvalidSpec("data_dependent needs dense vectors", field="method")


@dataclass(frozen=True, slots=True)
class Space:
    metric: Metric
    dimension: int

    @property
    def code(self) -> int:
        """The metric, for kernels."""
        return _CODES.get(self.metric, JACCARD)

    @property
    def is_sparse(self) -> bool:
        return self.dimension == SPARSE

    @property
    def is_euclidean(self) -> bool:
        return self.code in (COSINE, L2, JACCARD)

    @property
    def rounding(self) -> float:
        """A bound on the relative error of a distance that is added up in float32."""
        return (self.dimension + 16) * 2.0**-23

    def capacity(self, wanted: int | None) -> int:
        most = ROOM_BYTES // (4 * self.dimension + ROW_BYTES)
        if wanted and wanted > most:
            cause = f"at most {most} vectors of {self.dimension} numbers fit in a sketch"
            raise LimitExceeded(cause, field="capacity")
        return wanted or min(most, _DEFAULT_CAPACITY)

    def reach(self, radius: float) -> float:
        """How far apart the points of two neighbours can be, with room for rounding."""
        if self.code == JACCARD:  # sets with a share J in common have a cosine of 2J / (1 + J)
            radius = radius / (2 - radius) if radius < 1 else 1
        if self.code in (COSINE, JACCARD):
            radius = math.sqrt(2 * radius)
        return radius * (1 + self.rounding) + 1e-17  # below that, squares underflow

    def encode(self, vectors: Vectors) -> list[bytes]:
        if isinstance(vectors, Sparse):
            return sparse_bytes.encode(vectors)
        rows: list[bytes] = np.frombuffer(vectors.tobytes(), f"V{4 * self.dimension}").tolist()
        return rows

    def points(self, vectors: Vectors) -> Vectors:
        """As they are compared. For cosine and jaccard that is at unit length."""
        if isinstance(vectors, Sparse):
            return _unit_sparse(vectors, as_sets=self.code == JACCARD)
        vectors = np.require(vectors, np.float32, ("C", "W"))  # so kernels compile only once
        return _unit(vectors) if self.code == COSINE else vectors


def _unit_sparse(vectors: Sparse, as_sets: bool) -> Sparse:
    """Less any entries that are 0, or too small to be squared."""
    rows = vectors.compact()
    kept = np.abs(rows.values) > 1e-150
    values = np.ones(np.count_nonzero(kept)) if as_sets else rows.values[kept]
    rows = Sparse(np.append(0, kept.cumsum())[rows.spans], rows.keys[kept], values)
    return rows.scaled(1 / np.sqrt(np.maximum(squared_lengths(rows), 1e-300)))


@compiled
def _unit(vectors: Floats) -> Floats:
    """With one more axis, on which zero vectors lie: at right angles to all others."""
    count, dimension = vectors.shape
    points = np.zeros((count, dimension + 1), np.float32)
    for row in range(count):
        squared = 0.0
        for axis in range(dimension):
            squared += np.float64(vectors[row, axis]) ** 2
        scale = 1 / math.sqrt(squared) if squared else 0.0
        for axis in range(dimension):
            points[row, axis] = vectors[row, axis] * scale
        points[row, dimension] = squared == 0
    return points
