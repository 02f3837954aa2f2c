"""Exact running totals for the keys that may be heavy, in front of a CountSketch for the rest.

A key's count is its total here plus what the sketch says. When the tally is full, the lighter half
of its keys are *spilled* into the sketch, so heavy keys add no noise to it. A Bloom filter notes
the spilled keys. One that it clears on arrival is *whole*: its count is exact while it stays.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sieved.core.jit import Bytes, Doubles, Integers, compiled, inlined
from sieved.intake.label_hashes import NO_LABEL
from sieved.sketches import count_sketch

ENTRY = np.dtype([("key", "<i8"), ("total", "<f8"), ("is_whole", "?")])  # with no key it is free
FILTER_BYTES = 1 << 15
_STRIDE = 2_654_435_761  # a prime above any size, so that it visits every place, out of order

Entries = NDArray[np.void]
Slots = NDArray[np.int32]  # an open-addressed index of the entries


class Spilled(NamedTuple):
    counters: Doubles  # none before the first spill, and no filter either
    filter: Bytes
    keys: int = 0  # with repeats
    largest: float = 0.0  # of their estimates as they went, in magnitude

    @staticmethod
    def nothing(width: int = 0) -> "Spilled":
        size = FILTER_BYTES if width else 0
        return Spilled(np.zeros((count_sketch.ROWS, width)), np.zeros(size, np.uint8))

    def plus(self, other: "Spilled") -> "Spilled":
        """Always new arrays. The other has some."""
        own = self if self.keys else Spilled.nothing(other.counters.shape[1])
        sums = own.keys + other.keys, own.largest + other.largest
        return Spilled(own.counters + other.counters, own.filter | other.filter, *sums)


@inlined
def _bit(key: int, number: int) -> tuple[np.uint64, int]:
    """A key has three in the filter."""
    bits = key >> (10 + 18 * number)
    return np.uint64(bits >> 3 & (FILTER_BYTES - 1)), 1 << (bits & 7)


@inlined
def _is_clear(filter_: Bytes, key: int) -> bool:
    is_clear = len(filter_) == 0
    for number in range(3 if len(filter_) else 0):
        byte, mask = _bit(key, number)
        is_clear |= filter_[byte] & mask == 0
    return is_clear


@compiled
def never_spilled(filter_: Bytes, keys: Integers) -> NDArray[np.bool_]:
    """As far as is known."""
    found = np.empty(len(keys), np.bool_)
    for index in range(len(keys)):
        found[index] = _is_clear(filter_, keys[index])
    return found


@inlined
def _slot_of(slots: Slots, entries: Entries, key: int) -> np.uint64:
    """Where the index has the key's place, or would have it."""
    last = np.uint64(len(slots) - 1)
    slot = np.uint64(key) & last
    while slots[slot] >= 0 and entries[np.uint64(slots[slot])]["key"] != key:
        slot = (slot + np.uint64(1)) & last
    return slot


@compiled
def index_of(entries: Entries) -> Slots:
    size = 8
    while size < 8 * len(entries):  # sparse, so that a first probe seldom meets another key
        size *= 2
    slots = np.full(size, -1, np.int32)
    for place in np.flatnonzero(entries["key"]):
        slots[_slot_of(slots, entries, entries[place]["key"])] = place
    return slots


@compiled
def places_of(slots: Slots, entries: Entries, keys: Integers) -> Integers:
    """-1 for a key that has none."""
    places = np.empty(len(keys), np.int64)
    for index in range(len(keys)):
        places[index] = slots[_slot_of(slots, entries, keys[index])]
    return places


@compiled
def add_until_full(
    entries: Entries,
    slots: Slots,
    filter_: Bytes,
    origins: Integers,
    keys: Integers,
    weights: Doubles,
    start: int,
) -> int:
    """Returns the first row that found no place. `origins` gets the row that took each place."""
    free = 0
    for row in range(start, len(keys)):
        key = keys[np.uint64(row)]
        if key == NO_LABEL:
            continue
        slot = _slot_of(slots, entries, key)
        if slots[slot] < 0:
            while free < len(entries) and entries[np.uint64(free)]["key"] != NO_LABEL:
                free += 1
            if free == len(entries):
                return row
            entry = entries[free]
            entry["key"], entry["is_whole"] = key, _is_clear(filter_, key)
            slots[slot], origins[free] = free, row
        entry = entries[np.uint64(slots[slot])]
        entry["total"] = entry["total"] + weights[np.uint64(row)]
    return len(keys)


@compiled
def counts_of(entries: Entries, counters: Doubles, seed: int) -> Doubles:
    counts = np.zeros(len(entries))
    for place in range(len(entries)):
        entry = entries[place]
        counts[place] = entry["total"]
        if entry["key"] != NO_LABEL and not entry["is_whole"]:
            counts[place] += count_sketch.estimate(counters, seed, entry["key"])
    return counts


def spill(entries: Entries, spilled: Spilled, seed: int) -> Spilled:
    """Frees half of the places. It changes the arrays."""
    sizes, going = np.abs(counts_of(entries, spilled.counters, seed)), len(entries) // 2
    places, bar = _smallest(sizes, going)
    _spill(entries, places, *spilled[:2], seed)
    return spilled._replace(keys=spilled.keys + going, largest=max(spilled.largest, bar))


@compiled
def _smallest(sizes: Doubles, count: int) -> tuple[Integers, float]:
    """The places of so many, with the last among ties, and the largest of them. Counting on either
    side of a pivot has no branches, and among so many ties takes few passes."""
    low, high, at = -np.inf, np.inf, 0
    while True:
        while not low < sizes[at] < high:
            at = (at + _STRIDE) % len(sizes)
        bar, below, within = sizes[at], 0, 0
        for place in range(len(sizes)):
            below += sizes[place] < bar
            within += sizes[place] <= bar
        if below < count <= within:
            break
        low, high = (bar, high) if within < count else (low, bar)
    places, last = np.empty(count + 1, np.int64), 0
    for place in range(len(sizes)):
        places[last] = place
        last += sizes[place] < bar
    place = len(sizes)
    while last < count:
        place -= 1
        places[last] = place
        last += sizes[place] == bar
    return places[:count], bar


@compiled
def _spill(
    entries: Entries, places: Integers, counters: Doubles, filter_: Bytes, seed: int
) -> None:
    for place in places:
        entry = entries[place]
        count_sketch.add(counters, seed, entry["key"], entry["total"])
        for number in range(3):
            byte, mask = _bit(entry["key"], number)
            filter_[byte] |= mask
        entry["key"], entry["total"], entry["is_whole"] = NO_LABEL, 0.0, False
