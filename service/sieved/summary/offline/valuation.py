"""The true value of a subset, on all the items, in memory that does not grow with them."""

import numpy as np

from sieved.core.items import Arrivals
from sieved.core.jit import Doubles
from sieved.core.products import Products
from sieved.core.quick_ground import QuickGround
from sieved.summary.offline.collection import Collection

_PAIRS_AT_ONCE, _ROWS_AT_ONCE, _TILE = 1 << 24, 1 << 14, 512


class _Block(QuickGround):
    """Its population is a block of the items, and its caps come from them all."""

    def __init__(self, items: Collection, members: Arrivals, block: slice) -> None:
        super().__init__(items.frame, members, items.population(block))
        self._items = items

    def caps(self, fraction: float) -> Doubles:
        """A row's sum ends once its cap is out of reach, which mostly spares the n x n pairs."""
        rows, reach = self.population.rows, self.cover.sum(axis=0, dtype=np.float64)
        caps, unsure = np.zeros(len(rows)), np.arange(len(rows))
        for first in range(tiles := -(-len(self._items) // _TILE)):
            self._items.check()
            tile = self._items.rows(np.arange(first, len(self._items), tiles))
            products = Products(self.frame.similarity, tile)
            caps[unsure] += products.sums(rows[unsure], np.full(len(tile), fraction))
            if not len(unsure := unsure[caps[unsure] < reach[unsure]]):
                break
        return caps


def true_gains(items: Collection, members: list[int]) -> Doubles:
    """What each adds to those before it."""
    objective = items.spec.objective
    if not members:
        return np.zeros(0)
    if items.matrix:
        return objective.pool(items.whole()).add_each(members)
    held, order = items.arrivals[np.array(members)], range(len(members))
    if not objective.sampled:
        return objective.pool(QuickGround(items.frame, held)).add_each(order)
    # A sum over the items is the mean of what each block of them gives when it stands for all.
    gains, step = np.zeros(len(members)), max(_PAIRS_AT_ONCE // len(members), 1024)
    for first in range(0, len(items), step):
        items.check()
        block = _Block(items, held, slice(first, first + step))
        gains += objective.pool(block).add_each(order) * (len(block.population.rows) / len(items))
    return gains


def shares(items: Collection, picks: list[int]) -> Doubles:
    """The fraction of the items that is nearest to each pick, and not to an initial item."""
    members, counts = items.rows(np.array([*picks, *items.spec.initial])), np.zeros(len(picks))
    for first in range(0, len(items), _ROWS_AT_ONCE):
        items.check()
        rows = items.rows(slice(first, first + _ROWS_AT_ONCE))
        nearest, _ = items.frame.similarity.nearest(rows, members)
        counts += np.bincount(nearest, minlength=len(members))[: len(picks)]
    return counts / len(items)
