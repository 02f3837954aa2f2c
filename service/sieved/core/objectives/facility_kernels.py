"""The loops of facility location.

A *cover* is three arrays with an entry for each row: the similarities of its two nearest members,
which members those are, and the stamp that the row had when they were found.
"""

import numpy as np
from numpy.typing import NDArray

from sieved.core.jit import Doubles, Floats, Integers, compiled, inlined
from sieved.core.lanes import WIDTH, filled, load, maximum, minimum, store, widened
from sieved.core.objectives.base import TIE
from sieved.core.pairwise import fill_pairwise

BLOCK_SIZE = 64
STALE = -1
_ABSENT = -2.0  # two more than it is 0; two more than any real similarity is at least 1
_REFRESH_ROWS = 32

Members = NDArray[np.int32]


@compiled
def admit(
    rows: Floats, stamps: Integers, stamp: int, size: int, slots: Integers, entrants: Floats
) -> Integers:
    """Puts entrants in their slots, and the rows that they evict in front.

    Returns (row, first candidate, end candidate) for each row that not every candidate sees.
    """
    lives = np.zeros((BLOCK_SIZE + len(slots), 3), np.int64)
    for place in range(BLOCK_SIZE):
        lives[place, 0] = place
    for entrant in range(len(slots)):
        row, life = BLOCK_SIZE + slots[entrant], BLOCK_SIZE + entrant
        lives[life, 0], lives[life, 1], lives[life, 2] = row, entrant, BLOCK_SIZE
        lives[entrant, 2] = entrant if slots[entrant] < size else 0
        for earlier in range(BLOCK_SIZE, life):
            if lives[earlier, 0] == row:  # evicted within the block that it entered in
                lives[entrant, 1], lives[entrant, 2] = lives[earlier, 1], entrant
                lives[earlier, 1] = entrant
        for axis in range(rows.shape[1]):
            rows[entrant, axis] = rows[row, axis]
            rows[row, axis] = entrants[entrant, axis]
        stamps[entrant] = stamps[row] = stamp
    return lives


@compiled
def mask_absent(similarities: Floats, lives: Integers) -> Floats:
    """Marks each row as absent outside its life, and returns those rows as they were."""
    unmasked = np.empty((len(lives), similarities.shape[1]), np.float32)
    for life in range(len(lives)):
        for candidate in range(similarities.shape[1]):
            unmasked[life, candidate] = similarities[lives[life, 0], candidate]
    for life in range(len(lives)):
        for candidate in range(similarities.shape[1]):
            if not lives[life, 1] <= candidate < lives[life, 2]:
                similarities[lives[life, 0], candidate] = _ABSENT
    return unmasked


@inlined
def _meet(near: Floats, members: Members, row: int, similarity: float, member: int) -> None:
    if similarity > near[row, 1]:
        if similarity > near[row, 0]:
            near[row, 1], members[row, 1] = near[row, 0], members[row, 0]
            near[row, 0], members[row, 0] = similarity, member
        else:
            near[row, 1], members[row, 1] = similarity, member


@compiled
def refresh(
    near: Floats,
    members: Members,
    stamps: Integers,
    current_stamps: Integers,
    rows: Floats,
    panel: Floats,
    count: int,
    measure: int,
    decay: float,
) -> None:
    """Finds the two nearest of `count` members again for each row whose stamp is out of date."""
    stale = np.empty(_REFRESH_ROWS, np.int64)
    gathered = np.empty((_REFRESH_ROWS, rows.shape[1]), np.float32)
    similarities = np.empty((_REFRESH_ROWS, len(panel) * WIDTH), np.float32)
    cursor = 0
    while cursor < len(rows):
        found = 0
        while cursor < len(rows) and found < _REFRESH_ROWS:
            if stamps[cursor] != current_stamps[cursor]:
                stale[found] = cursor
                for axis in range(rows.shape[1]):
                    gathered[found, axis] = rows[cursor, axis]
                found += 1
            cursor += 1
        fill_pairwise(gathered[:found], panel, measure, decay, similarities)
        for index in range(found):
            row = stale[index]
            near[row, 0] = near[row, 1] = 0
            members[row, 0] = members[row, 1] = -1
            stamps[row] = current_stamps[row]
            for member in range(count):
                _meet(near, members, row, similarities[index, member], member)


@compiled
def add(near: Floats, members: Members, similarities: Floats, member: int) -> None:
    for row in range(len(near)):
        _meet(near, members, row, similarities[row], member)


@compiled
def remove(members: Members, stamps: Integers, gone: int) -> None:
    for row in range(len(members)):
        if members[row, 0] == gone or members[row, 1] == gone:
            stamps[row] = STALE
        members[row, 0] -= members[row, 0] > gone
        members[row, 1] -= members[row, 1] > gone


@compiled
def covered(similarities: Floats, candidate: int, near: Floats) -> float:
    """The sum of best similarities over the rows that the candidate sees."""
    total = 0.0
    for row in range(len(near)):
        if similarities[row, candidate] != _ABSENT:
            total += near[row, 0]
    return total


@inlined
def _sum_lanes(
    similarities: Floats, first: int, near: Floats, members: Members, sums: Doubles
) -> None:
    """For WIDTH candidates: sums[0] is the cover now, sums[1] what adding the candidate gains,
    and sums[3 + i], if there is room, what then dropping member i loses."""
    now = gained = filled(0.0)
    swapping, stride = len(sums) > 3, similarities.shape[1]
    for row in range(len(near)):
        similarity = load(similarities, row * stride + first)
        ceiling = similarity - _ABSENT
        best = minimum(ceiling, near[row, 0])
        with_candidate = maximum(similarity, best)
        now = now + widened(best)
        gained = gained + widened(with_candidate - best)
        if swapping:
            without_best = maximum(similarity, minimum(ceiling, near[row, 1]))
            place = (3 + members[row, 0]) * WIDTH  # a row with no member adds to the spare sums[2]
            store(sums, place, load(sums, place) + widened(with_candidate - without_best))
    store(sums, 0, now)
    store(sums, WIDTH, gained)


@compiled
def first_passing(
    similarities: Floats,
    sample_sizes: Integers,
    start: int,
    stop: int,
    near: Floats,
    members: Members,
    swappable: int,
    constant: float,
    per_value: float,
) -> tuple[int, float, int]:
    """The first candidate that reaches the bar, its gain, and which of `swappable` members goes."""
    for first in range(start - start % WIDTH, stop, WIDTH):
        sums = np.zeros((3 + swappable, WIDTH))
        _sum_lanes(similarities, first, near, members, sums)
        for candidate in range(max(first, start), min(first + WIDTH, stop)):
            lane, size = candidate - first, sample_sizes[candidate]
            leaving = 0
            for member in range(swappable):
                if sums[3 + member, lane] < sums[3 + leaving, lane]:
                    leaving = member
            gain = (sums[1, lane] - (sums[3 + leaving, lane] if swappable else 0.0)) / size
            if gain >= constant + per_value * sums[0, lane] / size - TIE:
                return candidate, gain, leaving
    return stop, 0.0, -1
