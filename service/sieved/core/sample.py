"""A uniform sample of the stream, which stands in for it in sums, shares and fitted values."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sieved.core import sample_rows
from sieved.core.items import Arrivals
from sieved.core.jit import Doubles, Floats, Integers, compiled
from sieved.core.sample_rows import Rows
from sieved.core.similarity import Similarity
from sieved.state.tables import Table, updated

_EXACT_BYTES = 1_600_000  # a sample that fits in this as float32 is not narrowed
_ROWS_PER_ORIGIN = 15


class Entrants(NamedTuple):
    """The arrivals that enter the sample, in order. A later one may take an earlier one's slot."""

    positions: Integers
    slots: Integers
    stored_vectors: Floats


@dataclass(frozen=True, slots=True)
class Sample:
    """Immutable, as are its two tables, so a reader may keep one while the stream moves on."""

    capacity: int
    dimension: int
    seed: int
    rows: Table  # by slot
    origins: Table  # by the first position that each serves

    def admit(self, arrivals: Arrivals, similarity: Similarity) -> tuple["Sample", Entrants]:
        first = arrivals.first_position
        positions, slots = _draw(self.seed, self.capacity, first, first + len(arrivals))
        vectors = arrivals.vectors[positions - first]
        if not len(positions):
            return self, Entrants(positions, slots, vectors)
        narrowing = None
        if self.origins:
            origin = np.frombuffer(self.origins[max(self.origins)], np.float32)
            narrowing = origin, similarity.harmless_error(vectors)
        id_hashes = arrivals.id_hashes_at(positions)
        encoded, stored = sample_rows.encode(positions, id_hashes, vectors, narrowing)
        rows = updated(self.rows, dict(zip(slots.tolist(), encoded, strict=True)))
        return replace(self, rows=rows), Entrants(positions, slots, stored)

    def read(self, slots: list[int] | None = None) -> Rows:
        encoded = list(
            map(self.rows.__getitem__, range(len(self.rows)) if slots is None else slots)
        )
        return sample_rows.decode(encoded, self.dimension, self.origins)

    @property
    def narrows(self) -> bool:
        return 4 * self.capacity * self.dimension > _EXACT_BYTES

    def recentred(self, rows: Rows, position: int) -> "Sample":
        """Rows from `position` on count from the middle of the latest, to follow drift."""
        if not self.narrows or len(rows.positions) < _ROWS_PER_ORIGIN:
            return self
        latest = rows.vectors[np.argsort(rows.positions)[-_ROWS_PER_ORIGIN:]]
        origin = np.sort(latest, axis=0)[_ROWS_PER_ORIGIN // 2]
        return replace(self, origins=self.origins | {position: origin.tobytes()})


def stream_weights(sampled: Integers, members: list[int], seen: int) -> tuple[Doubles, float]:
    """The fraction of the stream that each sampled position stands for, and that each member does.

    A member was in the sample when it was chosen, so there it would count for too much. It stands
    for itself alone, and the other rows share the rest.
    """
    others = _not_among(sampled, np.array(members, np.int64))
    count = int(np.count_nonzero(others))
    if count == 0 and seen > len(members):
        return np.full(len(sampled), 1 / len(sampled)), 0.0
    return np.where(others, (seen - len(members)) / seen / max(count, 1), 0.0), 1 / seen


@compiled
def _not_among(positions: Integers, members: Integers) -> NDArray[np.bool_]:
    hinted = np.zeros(1 << 14, np.bool_)  # by low bits, which spares most rows the search
    for member in members:
        hinted[member % (1 << 14)] = True
    absent = np.ones(len(positions), np.bool_)
    for index in range(len(positions)):
        if hinted[positions[index] % (1 << 14)]:
            for member in members:
                absent[index] &= member != positions[index]
    return absent


@compiled
def _draw(seed: int, capacity: int, start: int, stop: int) -> tuple[Integers, Integers]:
    """Reservoir sampling whose dice are a hash (SplitMix64) of the position, so it has no state."""
    positions, slots = np.empty(stop - start, np.int64), np.empty(stop - start, np.int64)
    count = 0
    for position in range(start, stop if capacity else start):
        bits = np.uint64(position) * np.uint64(0x9E3779B97F4A7C15)
        bits += np.uint64(seed) * np.uint64(0xD1B54A32D192ED03)
        bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
        bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
        uniform = np.int64(bits >> np.uint64(11)) * 2.0**-53
        slot = position if position < capacity else int(uniform * (position + 1))
        if slot < capacity:
            positions[count], slots[count] = position, slot
            count += 1
    return positions[:count], slots[:count]
