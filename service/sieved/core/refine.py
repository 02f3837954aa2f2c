"""The served set: it fills at once, improves by swaps, and takes over a better set of the sieve."""

import numpy as np

from sieved.core.algorithms.base import Algorithm
from sieved.core.items import Arrivals
from sieved.core.objectives.base import Objective
from sieved.core.objectives.selection import TIE, Block, Selection
from sieved.core.pairwise import novel
from sieved.core.vectors import joined


def fill(served: Selection, objective: Objective, k: int, arrivals: Arrivals) -> Selection:
    """Gives the free places to the first arrivals that are no copy of a member or a given item."""
    members = list(served.members)
    if len(members) == k or not objective.fills_at_once:
        return served
    taken = joined((objective.given_identities, objective.identities_of(members)))
    for _, part in arrivals.growing_parts(k - len(members)):
        identities = objective.identities(part)
        if len(found := novel(identities, taken, k - len(members))):
            members += map(part.item, found.tolist())
            taken = joined((taken, identities[found]))
        if len(members) == k:
            break
    return objective.select(members) if len(members) > len(served) else served


def improve(
    served: Selection, objective: Objective, k: int, algorithm: Algorithm, block: Block
) -> Selection:
    """Runs the algorithm and the swaps over a block, side by side."""
    start = _first_candidate(served, k, block)
    full_from = served.members[-1].position if len(served) == k else np.inf
    bar = objective.swap_bar(k)
    only_rises = objective.fills_at_once and not objective.is_sampled
    for index in algorithm.offer(block):
        if objective.fills_at_once and block.positions[index] < full_from:
            continue
        sieved = algorithm.best.value_at(block, index)
        if only_rises and sieved <= served.value_at(block, index):
            continue  # so the swaps need not catch up yet, and are quicker in one run
        served = served.after_swaps(block, start, index + 1, bar)
        start = index + 1
        if sieved > (value := served.value_at(block, index) + TIE):
            members = objective.first_allowed([*algorithm.best.members, *served.members], k)
            rival = objective.select(members)
            if rival.value_at(block, index) > value:
                served = rival
    return served.after_swaps(block, start, len(block), bar)


def swap(served: Selection, objective: Objective, k: int, block: Block, coarse: bool) -> Selection:
    """The swaps alone. `coarse` leaves out the small ones."""
    bar = objective.swap_bar(k, coarse)
    return served.after_swaps(block, _first_candidate(served, k, block), len(block), bar)


def _first_candidate(served: Selection, k: int, block: Block) -> int:
    """Until it is full the served set holds every distinct item, and cannot be bettered."""
    if not served.objective.fills_at_once:
        return 0
    return block.index_after(served.members[-1].position) if len(served) == k else len(block)
