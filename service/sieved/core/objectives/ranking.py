"""The top scores, within any quotas. In a sorted stream each item is swapped in, so a kernel does
it. Swaps alone find the best set here, and no algorithm can add to them."""

from collections.abc import Sequence

import numpy as np

from sieved.core.copies import first_copies
from sieved.core.items import Item
from sieved.core.jit import Doubles, Integers, compiled
from sieved.core.objectives.constrained import Constrained, ConstrainedSelection
from sieved.core.objectives.selection import Bar, Block, Selection
from sieved.core.objectives.succession import members_from, succeed
from sieved.core.vectors import joined


class Ranking(Constrained):
    needs_algorithm = False

    def select(self, members: Sequence[Item]) -> Selection:
        return _Selection(self, self.free.select(members))


class _Selection(ConstrainedSelection):
    def after_swaps(self, block: Block, start: int, stop: int, bar: Bar) -> Selection:
        objective, chosen, given = self.objective, np.arange(start, stop), self.objective.given
        if len(self) == objective.places:
            chosen = self.hopeful(block, chosen, bar)
        if not len(chosen):
            return self
        block = Block(arrivals := block.arrivals[chosen], block.positions[chosen])
        identities = objective.given_identities, self._identities, objective.identities(arrivals)
        originals = first_copies(joined(identities))[len(given.items) :] - len(given.items)
        pinned, own = np.split(self._marks, [len(given.pinned)])
        marks = np.vstack((own, arrivals.marks))
        groups, room = self._constraints.groups(marks), self._constraints.places(pinned, marks)
        held = _top(marks[:, 0].copy(), originals, groups, room, len(self), objective.places)
        if not len(held) or held[-1] < len(self):
            return self
        sources = np.where(held < len(self), -1 - held, held - len(self))
        return objective.select(members_from(sources, self.members, block, 0))


@compiled
def _top(
    scores: Doubles, originals: Integers, groups: Doubles, room: Doubles, size: int, places: int
) -> Integers:
    """The items held in the end. The first `size` are at the start. A given item is below 0."""
    held = np.arange(max(places, size))
    for item in range(size, len(scores)):
        lowest, lowest_alike, alike, is_copy = -1, -1, 0, originals[item] < 0
        for member in range(size):
            other = held[member]
            is_copy |= originals[other] == originals[item]
            if lowest < 0 or scores[other] < scores[held[lowest]]:
                lowest = member
            if groups[other] == groups[item]:
                alike += 1
                if lowest_alike < 0 or scores[other] < scores[held[lowest_alike]]:
                    lowest_alike = member
        leaving = lowest if alike < room[item] else lowest_alike
        if not is_copy and alike < room[item] and size < places:
            held[size], size = item, size + 1
        elif not is_copy and leaving >= 0 and scores[item] > scores[held[leaving]]:
            succeed(held[:size], leaving, item)
    return held[:size]
