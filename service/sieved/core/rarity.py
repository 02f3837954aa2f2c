"""Which items an objective on the sample must judge under constraints, beside its entrants.

The one item that is cheap enough, or of its group, may never enter the sample. So items are counted
by group and by cost. The first of each kind are all judged, and then ever fewer, as a sample of
that kind would take them. So are the first distinct vectors, as the summary may not yet be full.
"""

from typing import Self

import numpy as np

from sieved.core.constraints import Constraints, Mask
from sieved.core.copies import row_hashes
from sieved.core.items import Arrivals
from sieved.core.jit import Integers, compiled
from sieved.core.sample import dice
from sieved.state.tables import Table

_VECTORS, _COSTS, _GROUPS = range(3)
_FIRST_OF_A_KIND = 100
_MOST_KINDS = 2048  # all items of any further one are judged
_VECTORS_PER_PLACE = 4
_KIND_BYTES, _ENOUGH = 16, b""


class Rarity:
    """Its table has a row for each trait: the kinds as they came, each with its count."""

    def __init__(self, table: Table | None = None) -> None:
        self.table = table or {}

    @property
    def is_whole(self) -> bool:
        return all(len(row) % _KIND_BYTES == 0 for row in self.table.values())

    def after(
        self, arrivals: Arrivals, constraints: Constraints, k: int, seed: int, seen: int
    ) -> tuple[Self, Mask]:
        """Also says which of them are to be judged."""
        table, marks = dict(self.table), arrivals.marks
        thrown = dice(seed, np.arange(seen, seen + len(arrivals)))

        def counted(trait: int, kinds: Integers, most: int) -> Integers:
            held = np.frombuffer(table.get(trait, b""), np.int64).reshape(-1, 2)
            held, ranks = _counted(held, kinds, most)
            table[trait] = held.tobytes()
            return ranks

        judged = np.zeros(len(arrivals), np.bool_)
        if table.get(_VECTORS) != _ENOUGH:
            judged |= counted(_VECTORS, row_hashes(arrivals.vectors), _VECTORS_PER_PLACE * k) == 1
            if len(table[_VECTORS]) >= _KIND_BYTES * _VECTORS_PER_PLACE * k:
                table[_VECTORS] = _ENOUGH
        if constraints.budget:
            bands = constraints.costs(marks).view(np.int64) >> 51  # two for each doubling
            judged |= thrown * counted(_COSTS, bands, _MOST_KINDS) < _FIRST_OF_A_KIND
        if constraints.quotas:
            groups = constraints.groups(marks).astype(np.int64)
            judged |= thrown * counted(_GROUPS, groups, _MOST_KINDS) < _FIRST_OF_A_KIND
        return type(self)(table), judged


@compiled
def _counted(before: Integers, kinds: Integers, most: int) -> tuple[Integers, Integers]:
    """The kinds with their new counts, and each item's rank in its kind: 0 if that has no room."""
    held, ranks = np.zeros((max(most, len(before)), 2), np.int64), np.zeros(len(kinds), np.int64)
    places, size = {}, len(before)
    for place in range(size):
        held[place, 0], held[place, 1] = before[place, 0], before[place, 1]
        places[before[place, 0]] = place
    for row in range(len(kinds)):
        place = places[kinds[row]] if kinds[row] in places else size  # noqa: SIM401  # for numba
        if place == size and size < most:
            places[kinds[row]], held[size, 0], size = size, kinds[row], size + 1
        if place < size:
            held[place, 1] += 1
            ranks[row] = held[place, 1]
    return held[:size], ranks
