"""The served set: it fills at once, improves by swaps, and takes over a better set of the sieve."""

import numpy as np

from sieved.core.algorithms.base import Algorithm
from sieved.core.items import Arrivals, first_distinct, vectors_of
from sieved.core.objectives.base import TIE, Block, Objective, Selection
from sieved.core.pairwise import first_unlike


def fill(served: Selection, objective: Objective, k: int, arrivals: Arrivals) -> Selection:
    """Gives the free places to the first arrivals that equal no member."""
    members, count = list(served.members), len(served)
    if count == k:
        return served
    vectors = np.empty((min(k, count + len(arrivals)), objective.dimension), np.float32)
    vectors[:count] = vectors_of(members, objective.dimension)
    index = 0
    while len(members) < k:
        index = first_unlike(arrivals.vectors, index, vectors[: len(members)])
        if index == len(arrivals):
            break
        vectors[len(members)] = arrivals.vectors[index]
        members.append(arrivals.item_at(arrivals.first_position + index))
    return objective.select(members) if len(members) > count else served


def improve(
    served: Selection, objective: Objective, k: int, algorithm: Algorithm, block: Block
) -> Selection:
    """Runs the algorithm and the swaps over a block, side by side."""
    # Until it is full the served set holds every distinct item, and cannot be bettered.
    full_from = served.members[-1].position if len(served) == k else np.inf
    start = block.index_after(int(full_from)) if len(served) == k else len(block)
    for index in algorithm.offer(block):
        if block.positions[index] < full_from:
            continue
        served = _swap(served, objective, k, block, start, index + 1)
        start = index + 1
        value = served.value_at(block, index) + TIE
        if algorithm.best.value_at(block, index) > value:
            members = first_distinct([*algorithm.best.members, *served.members], k)
            rival = objective.select(members)
            if rival.value_at(block, index) > value:
                served = rival
    return _swap(served, objective, k, block, start, len(block))


def _swap(
    served: Selection, objective: Objective, k: int, block: Block, start: int, stop: int
) -> Selection:
    bar = objective.swap_bar(k)
    while start < stop:
        index, leaving = served.first_swap(block, start, stop, bar)
        if index < stop:
            served = served.remove(leaving).add(block.item(index))
        start = index + 1
    return served
