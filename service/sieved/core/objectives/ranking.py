"""The top scores, within any quotas. In a sorted stream each item is swapped in, so a kernel does
it. Swaps alone find the best set here, and no algorithm can add to them."""

from collections.abc import Sequence

import numpy as np

from sieved.core.copies import first_copies
from sieved.core.items import Item
from sieved.core.jit import Doubles, Integers, compiled
from sieved.core.objectives.constrained import Constrained, ConstrainedSelection
from sieved.core.objectives.exchange import lightest_in_the_way
from sieved.core.objectives.selection import Bar, Block, Selection
from sieved.core.objectives.succession import members_from, succeed
from sieved.core.vectors import joined


class Ranking(Constrained):
    needs_algorithm = False

    def select(self, members: Sequence[Item]) -> Selection:
        return _Selection(self, self.free.select(members))


class _Selection(ConstrainedSelection):
    def after_swaps(self, block: Block, start: int, stop: int, bar: Bar) -> Selection:
        objective, chosen = self.objective, self._contenders(block, np.arange(start, stop), bar)
        if not len(chosen):
            return self
        block = Block(block.arrivals[chosen], block.positions[chosen])
        pinned, own = np.split(self._marks, [len(objective.given.pinned)])
        marks = np.vstack((own, block.arrivals.marks))
        scores = marks[:, 0].copy()
        groups, room = self._constraints.groups(marks), self._constraints.places(pinned, marks)
        held = _top(
            scores, self._originals(block, scores), groups, room, len(self), objective.places
        )
        if not len(held) or held[-1] < len(self):
            return self
        sources = np.where(held < len(self), -1 - held, held - len(self))
        return objective.select(members_from(sources, self.members, block, 0))

    def _contenders(self, block: Block, chosen: Integers, bar: Bar) -> Integers:
        """Those that could come in now. The others cannot later, as scores only rise."""
        if len(self) == self.objective.places:
            chosen = self.hopeful(block, chosen, bar)
        if not (self._constraints and self.members and len(chosen)):
            return chosen
        objective, marks = self.objective, block.arrivals.marks_at(chosen)
        scores = self.losses(block, 0)
        _, to_beat = lightest_in_the_way(objective, objective.places, self.members, scores, marks)
        return chosen[marks[:, 0] > to_beat]

    def _originals(self, block: Block, scores: Doubles) -> Integers:
        """For each member and candidate the first that it is a copy of, below 0 if that is given.

        Only those with a tied score can be copies, which spares reading the others' data.
        """
        objective, given = self.objective, self.objective.given.items
        everyone = np.append(objective.frame.marks_of(given)[:, 0], scores)
        _, kinds, sizes = np.unique(everyone, return_inverse=True, return_counts=True)
        is_read, held = sizes[kinds] > 1, len(given) + len(self)
        originals = np.arange(len(everyone))
        if is_read[held:].any():
            is_read[:held] = True
            tied = objective.identities(block.arrivals[np.flatnonzero(is_read[held:])])
            firsts = first_copies(joined((objective.given_identities, self._identities, tied)))
            originals[is_read] = originals[is_read][firsts]
        return originals[len(given) :] - len(given)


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
