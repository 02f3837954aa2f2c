"""A uniform sample of the stream, which stands in for it in sums, shares and fitted values."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sieved.core import sample_rows
from sieved.core.hashing import GOLDEN, stirred
from sieved.core.items import Arrivals
from sieved.core.jit import Doubles, Integers, compiled, inlined
from sieved.core.sample_rows import Rows
from sieved.core.similarity import Similarity
from sieved.core.vectors import Vectors, no_vectors
from sieved.state.tables import Table, updated

_EXACT_BYTES = 1_600_000  # a sample that fits in this as float32 is not narrowed
_ROWS_PER_ORIGIN = 15


class Entrants(NamedTuple):
    """The arrivals that enter the sample, in order. A later one may take an earlier one's slot."""

    arrivals: Arrivals
    slots: Integers
    stored_vectors: Vectors
    counts: Integers  # of the items that the sample stands for once each has come

    def part(self, rows: slice) -> "Entrants":
        arrivals = self.arrivals[rows]
        is_exact = self.stored_vectors is self.arrivals.vectors
        stored = arrivals.vectors if is_exact else self.stored_vectors[rows]
        return Entrants(arrivals, self.slots[rows], stored, self.counts[rows])

    def among(self, arrivals: Arrivals, count: int, judged: NDArray[np.bool_]) -> "Entrants":
        """With those other arrivals too, whose slot is -1. `count` is the sample's after all."""
        counts, judged = np.arange(count - len(arrivals), count) + 1, judged.copy()
        judged[self.counts - counts[0]] = True
        if not judged.all():
            arrivals, counts = arrivals[np.flatnonzero(judged)], counts[judged]
        slots, stored = np.full(len(arrivals), -1), arrivals.vectors
        slots[own := counts.searchsorted(self.counts)] = self.slots
        if len(own) and isinstance(stored, np.ndarray):
            stored = stored.copy()
            stored[own] = np.asarray(self.stored_vectors)
        return Entrants(arrivals, slots, stored, counts)


@dataclass(frozen=True, slots=True, eq=False)
class Sample:
    """Immutable, as are its two tables, so a reader may keep one while the stream moves on."""

    capacity: int
    dimension: int
    seed: int
    count: int = 0  # of the items that it stands for
    rows: Table = field(default_factory=dict)  # by slot
    origins: Table = field(default_factory=dict)  # by the first position that each serves

    def admit(self, arrivals: Arrivals, similarity: Similarity) -> tuple["Sample", Entrants]:
        count = self.count + len(arrivals)
        chosen, slots = _draw(self.seed, self.capacity, len(self.rows), self.count, count)
        entering, rows, stored = arrivals[chosen], self.rows, no_vectors(self.dimension)
        if len(chosen):
            narrowing = None
            if self.origins:
                origin = np.frombuffer(self.origins[max(self.origins)], np.float32)
                narrowing = origin, similarity.harmless_error(entering.vectors)
            encoded, stored = sample_rows.encode(
                entering.positions, entering.id_hashes, entering.vectors, narrowing
            )
            rows = updated(rows, dict(zip(slots.tolist(), encoded, strict=True)))
        after = Sample(self.capacity, self.dimension, self.seed, count, rows, self.origins)
        return after, Entrants(entering, slots, stored, self.count + 1 + chosen)

    def _in_order(self) -> list[bytes]:
        return list(map(self.rows.__getitem__, range(len(self.rows))))

    def read(self, slots: list[int] | None = None) -> Rows:
        encoded = self._in_order() if slots is None else list(map(self.rows.__getitem__, slots))
        return sample_rows.decode(encoded, self.dimension, self.origins)

    @property
    def narrows(self) -> bool:
        return 4 * self.capacity * self.dimension > _EXACT_BYTES

    def recentred(self, rows: Rows, position: int) -> "Sample":
        """Rows from `position` on count from the middle of the latest, to follow drift."""
        if not self.narrows or len(rows.positions) < _ROWS_PER_ORIGIN:
            return self
        latest = np.asarray(rows.vectors[np.argsort(rows.positions)[-_ROWS_PER_ORIGIN:]])
        origin = np.sort(latest, axis=0)[_ROWS_PER_ORIGIN // 2]
        used = _used(self.origins, rows.positions)
        return replace(self, origins=used | {position: origin.tobytes()})

    def without(self, is_erased: Callable[[int, int], bool]) -> "Sample":
        """Less the rows that it is true of, given their position and the hash of their id."""
        kept = [row for row in self._in_order() if not is_erased(*sample_rows.identity(row))]
        return replace(self, rows=dict(enumerate(kept))) if len(kept) < len(self.rows) else self

    def shifted(self, shift: int) -> "Sample":
        """As if that many more items had come before."""
        rows = {slot: sample_rows.shifted(row, shift) for slot, row in self.rows.items()}
        origins = {start + shift: origin for start, origin in self.origins.items()}
        return replace(self, rows=rows, origins=origins)

    def merged(self, later: "Sample") -> "Sample":
        """A uniform sample of both streams. All of the later one's positions are higher."""
        count, capacity = self.count + later.count, max(self.capacity, later.capacity)
        shuffler = np.random.default_rng((self.seed, count))
        # The sparser of the two sets how densely both can be sampled.
        densities = [len(each.rows) / each.count for each in (self, later) if each.rows]
        density, rows = min(capacity / max(count, 1), *densities, 1), list[bytes]()
        for each in (self, later):
            wanted = min(round(density * each.count), len(each.rows), capacity - len(rows))
            slots = shuffler.permutation(len(each.rows))[:wanted]
            rows += map(each.rows.__getitem__, slots.tolist())
        positions = np.array([sample_rows.identity(row)[0] for row in rows], np.int64)
        origins = _used(self.origins | later.origins, positions)
        return Sample(capacity, self.dimension, self.seed, count, dict(enumerate(rows)), origins)


def _used(origins: Table, positions: Integers) -> Table:
    starts = sorted(origins)
    epochs = set(np.searchsorted(starts, positions, side="right").tolist())
    return {start: origins[start] for epoch, start in enumerate(starts, 1) if epoch in epochs}


def rows_stood_for(sampled: Integers, members: list[int], count: int) -> Doubles:
    """`stream_weights` in items, for a pane that holds only some of the members."""
    inside = sampled[~_not_among(sampled, members)]
    return stream_weights(sampled, inside, count)[0] * count


def stream_weights(
    sampled: Integers, members: list[int] | Integers, seen: int
) -> tuple[Doubles, float]:
    """The fraction of the stream that each sampled position stands for, and that each member does.

    A member was in the sample when it was chosen, so there it would count for too much. It stands
    for itself alone, and the other rows share the rest.
    """
    others, seen = _not_among(sampled, members), max(seen, 1)
    count = int(np.count_nonzero(others))
    if count == 0 and len(sampled) and seen > len(members):
        return np.full(len(sampled), 1 / len(sampled)), 0.0
    return np.where(others, (seen - len(members)) / seen / max(count, 1), 0.0), 1 / seen


def _not_among(positions: Integers, members: list[int] | Integers) -> NDArray[np.bool_]:
    return _not_among_sorted(positions, np.sort(np.array(members, np.int64)))


@compiled
def _not_among_sorted(positions: Integers, members: Integers) -> NDArray[np.bool_]:
    hinted = np.zeros(1 << 14, np.bool_)  # by low bits, which spares most rows the search
    for member in members:
        hinted[member % (1 << 14)] = True
    absent = np.ones(len(positions), np.bool_)
    for index in range(len(positions)):
        if hinted[positions[index] % (1 << 14)]:
            place = min(np.searchsorted(members, positions[index]), len(members) - 1)
            absent[index] = members[place] != positions[index]
    return absent


@inlined
def _die(seed: int, count: int) -> float:
    """From 0 up to 1: a hash (SplitMix64) of the count."""
    bits = stirred(np.uint64(count) * GOLDEN + np.uint64(seed) * np.uint64(0xD1B54A32D192ED03))
    return float(np.int64(bits >> np.uint64(11)) * 2.0**-53)


@compiled
def dice(seed: int, counts: Integers) -> Doubles:
    """An item enters the sample if its die is below capacity / (count + 1)."""
    thrown = np.empty(len(counts))
    for index in range(len(counts)):
        thrown[index] = _die(seed, counts[index])
    return thrown


@compiled
def _draw(seed: int, capacity: int, size: int, start: int, stop: int) -> tuple[Integers, Integers]:
    """Reservoir sampling whose dice depend on the count alone, so it has no state."""
    chosen, slots = np.empty(stop - start, np.int64), np.empty(stop - start, np.int64)
    found = 0
    for count in range(start, stop if capacity else start):
        slot = count if count < capacity else int(_die(seed, count) * (count + 1))
        if slot < capacity:
            chosen[found], slots[found] = count - start, min(slot, size)  # erasures leave room
            found, size = found + 1, size + (slot >= size)
    return chosen[:found], slots[:found]
