"""Numbers the distinct hashes from 0, in the order in which they first came."""

import secrets
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sieved.core.hashing import salted
from sieved.core.jit import Integers, compiled, inlined

UNKNOWN = -1

_SALT = secrets.randbits(63)  # so that nobody can choose labels that crowd one slot

Slots = NDArray[np.int32]


class Numbering(NamedTuple):
    hashes: Integers = np.zeros(0, np.int64)
    slots: Slots = np.full(1, UNKNOWN, np.int32)  # places in `hashes`, by open addressing

    def extended(self, hashes: Integers) -> tuple["Numbering", Integers]:
        """A copy that has these too, and the number of each."""
        own, slots, places = _extended(self.hashes, self.slots, hashes, _SALT)
        return Numbering(own, slots), places

    def find(self, hashes: Integers) -> Integers:
        return _find(self.hashes, self.slots, hashes, _SALT)


@compiled
def first_rows(numbers: Integers) -> Integers:
    """Where each of a new numbering's numbers first comes."""
    rows, count = np.empty(len(numbers), np.int64), 0
    for row in range(len(numbers)):
        if numbers[row] == count:
            rows[count], count = row, count + 1
    return rows[:count]


@inlined
def _slot_of(own: Integers, slots: Slots, key: int, salt: int) -> int:
    mask = len(slots) - 1
    slot = int(np.int64(salted(key, salt))) & mask
    while slots[slot] != UNKNOWN and own[slots[slot]] != key:
        slot = (slot + 1) & mask
    return slot


@compiled
def _find(own: Integers, slots: Slots, hashes: Integers, salt: int) -> Integers:
    places = np.empty(len(hashes), np.int64)
    for row in range(len(hashes)):
        places[row] = slots[_slot_of(own, slots, hashes[row], salt)]
    return places


@compiled
def _extended(
    former: Integers, slots: Slots, hashes: Integers, salt: int
) -> tuple[Integers, Slots, Integers]:
    own, count, size = np.concatenate((former, hashes)), len(former), len(slots)
    while size < 2 * len(own):
        size *= 2
    if size == len(slots):
        slots = slots.copy()
    else:
        slots = np.full(size, UNKNOWN, np.int32)
        for place in range(count):
            slots[_slot_of(own, slots, own[place], salt)] = place
    places = np.empty(len(hashes), np.int64)
    for row in range(len(hashes)):
        slot = _slot_of(own, slots, hashes[row], salt)
        if slots[slot] == UNKNOWN:
            slots[slot], own[count], count = count, hashes[row], count + 1
        places[row] = slots[slot]
    return own[:count], slots, places
