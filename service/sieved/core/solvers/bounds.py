"""Gains only fall as the set grows, so an old one is a bound, and most need no second look."""

import numpy as np

from sieved.core.constraints import Mask
from sieved.core.jit import Doubles, Integers, compiled, inlined
from sieved.core.solvers.problem import Problem

_FIRST_LOOK = 4


def take_lazily(problem: Problem, slack: float = 0.0) -> None:
    """Each pick is within the fraction `slack` of the best."""
    looked = np.flatnonzero(problem.is_open)
    keys, heap, size = np.empty(len(looked)), np.empty(len(looked), np.int64), 0
    needed = 0  # looks for the latest pick, which is a guide to the next
    while not problem.is_done:
        if problem.pool.holds_gains or not problem.traits.submodular:
            problem.take_best(problem.is_open.nonzero()[0])
            continue
        # Several at a time, and ever more, as a call costs far more than a candidate in it.
        best, worth, count, needed = -1, -np.inf, max(_FIRST_LOOK, needed // 3), 0
        while best < 0 or len(looked):
            worths = problem.worths(looked) if len(looked) else keys[:0]
            size, best, worth, looked = _exchange(
                keys, heap, size, looked, worths, best, worth, slack, problem.is_open, count
            )
            count, needed = 2 * count, needed + len(looked)
        problem.take(best)


@inlined
def _precedes(key: float, candidate: int, other_key: float, other: int) -> bool:
    return (key > other_key) | ((key == other_key) & (candidate < other))  # with no branch


@inlined
def _put(keys: Doubles, heap: Integers, hole: int, key: float, candidate: int) -> None:
    """In that hole of the heap, or above it."""
    while hole and _precedes(key, candidate, keys[(hole - 1) >> 1], heap[(hole - 1) >> 1]):
        parent = (hole - 1) >> 1
        keys[hole], heap[hole], hole = keys[parent], heap[parent], parent
    keys[hole], heap[hole] = key, candidate


@compiled
def _exchange(
    keys: Doubles,
    heap: Integers,
    size: int,
    looked: Integers,
    worths: Doubles,
    best: int,
    worth: float,
    slack: float,
    is_open: Mask,
    most: int,
) -> tuple[int, int, float, Integers]:
    """Puts those just looked at in the heap, and takes out some that may still beat the best."""
    for index in range(len(looked)):
        key, candidate = worths[index], looked[index]
        if best < 0 or _precedes(key, candidate, worth, best):
            best, worth = candidate, key
        _put(keys, heap, size, key, candidate)
        size += 1
    rivals, found = np.empty(min(most, size), np.int64), 0
    while size and found < most:
        if best >= 0 and not _precedes(keys[0] - slack * abs(keys[0]), heap[0], worth, best):
            break
        if is_open[heap[0]]:
            rivals[found], found = heap[0], found + 1
        size, hole = size - 1, 0
        while 2 * hole + 1 < size:  # right down, as the last one seldom belongs far above a leaf
            left, right = np.uint64(2 * hole + 1), np.uint64(2 * hole + 2)
            child = left + np.uint64(_precedes(keys[right], heap[right], keys[left], heap[left]))
            keys[np.uint64(hole)], heap[np.uint64(hole)] = keys[child], heap[child]
            hole = int(np.int64(child))
        _put(keys, heap, hole, keys[size], heap[size])
    return size, best, worth, rivals[:found]
