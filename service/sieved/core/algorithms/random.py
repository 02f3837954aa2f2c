"""The k items with the lowest dice, which are a uniform sample.

A die is a hash of the seed and the position. They are the dice of the summary's own sample, so
that the items which win here are among those that an objective on the sample puts forward.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, ClassVar, Literal

import msgspec
import numpy as np

from sieved.core.algorithms.base import Algorithm, AlgorithmOptions, Saved
from sieved.core.items import Item
from sieved.core.jit import Doubles
from sieved.core.objectives.base import Objective
from sieved.core.objectives.exchange import NOBODY, lightest_in_the_way
from sieved.core.objectives.selection import Block, Selection, runs
from sieved.core.sample import dice


class RandomOptions(AlgorithmOptions):
    """A uniform sample, as a baseline. It never looks at the objective."""

    guarantee: ClassVar[str] = "none"
    memory: ClassVar[str] = "k items"
    paper: ClassVar[str] = "Vitter 1985, Random Sampling with a Reservoir"

    type: Literal["random"] = "random"

    def build(self, objective: Objective, k: int, seed: int) -> Algorithm:
        return Random(objective, k, seed)


class Random(Algorithm):
    def __init__(self, objective: Objective, k: int, seed: int) -> None:
        super().__init__(objective, k)
        self._seed, self._changes = seed, 0  # since it last paused
        self._members: list[Item] = []
        self._weights: list[float] = []  # their dice, negated

    @cached_property
    def best(self) -> Selection:  # type: ignore[override]
        """Built only if it is asked for, as most sets are gone before that."""
        return self.objective.select(self._members)

    def offer(self, block: Block) -> Iterator[int]:
        weights = -dice(self._seed, block.positions)
        find = self._allowed_takers if self.objective.frame.constraints else self._takers
        for index, leaving in find(block, weights):
            if leaving != NOBODY:
                del self._members[leaving], self._weights[leaving]
            self._members.append(block.item(index))
            self._weights.append(float(weights[index]))
            vars(self).pop("best", None)
            self._changes = (self._changes + 1) % self.k
            if not self._changes:  # each pause has `refine` score the whole set
                yield index

    def _takers(self, block: Block, weights: Doubles) -> Iterator[tuple[int, int]]:
        """Each candidate to take, and the member that it replaces."""
        free = min(self.k - len(self._members), len(block))
        yield from ((index, NOBODY) for index in range(free))
        lightest = min(self._weights, default=0.0)
        hopeful = free + np.flatnonzero(weights[free:] > lightest)
        for index, weight in zip(hopeful.tolist(), weights[hopeful].tolist(), strict=True):
            if weight > lightest:
                yield index, self._weights.index(lightest)
                lightest = min(self._weights)

    def _allowed_takers(self, block: Block, weights: Doubles) -> Iterator[tuple[int, int]]:
        marks, start = block.arrivals.marks, 0
        while start < len(block):
            for chosen in runs(start, len(block)):
                leaving, lightest = lightest_in_the_way(
                    self.objective, self.k, self._members, np.array(self._weights), marks[chosen]
                )
                if (passes := weights[chosen] > lightest).any():
                    start = int(chosen[passes.argmax()]) + 1
                    yield start - 1, int(leaving[passes.argmax()])
                    break
            else:
                return

    def guaranteed_ratio(self) -> float | None:
        return None

    def save(self) -> Saved:
        return Saved([self._changes], [self.best])

    def load(self, saved: Saved) -> None:
        (self._changes,), (self.best,) = saved
        self._members = list(self.best.members)
        positions = np.array([item.position for item in self._members], np.int64)
        self._weights = (-dice(self._seed, positions)).tolist()

    def could_save(self, numbers: list[Any], sets: int) -> bool:
        (changes,) = msgspec.convert(numbers, tuple[int])
        return sets == 1 and 0 <= changes < self.k
