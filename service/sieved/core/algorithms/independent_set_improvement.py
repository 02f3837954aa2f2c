"""One set, whose members keep as their weight what they gained on arrival."""

import math
from collections.abc import Iterator
from typing import Any, ClassVar, Literal

import msgspec
import numpy as np

from sieved.core.algorithms.base import Algorithm, AlgorithmOptions, Saved
from sieved.core.algorithms.swapping import ANYTHING
from sieved.core.objectives.base import Objective
from sieved.core.objectives.exchange import NOBODY, lightest_in_the_way
from sieved.core.objectives.selection import Bar, Block, runs

_DIGITS = 7
_OVER_TWICE = 2 + 2e-6  # by more than a weight's rounding, so that an exact tie loses
_ABOVE_ZERO = Bar(1e-100, 1e-10)


class IndependentSetImprovementOptions(AlgorithmOptions):
    """Weighs an item by its gain, and lets it replace a member that weighs under half as much."""

    guarantee: ClassVar[str] = "1/4 of the optimum, in any order of arrival, also under quotas"
    memory: ClassVar[str] = "k items"
    paper: ClassVar[str] = "Chakrabarti and Kale 2015, Mathematical Programming 154"
    holds_under_quotas: ClassVar[bool] = True
    needs_gains: ClassVar[bool] = True

    type: Literal["independent_set_improvement"] = "independent_set_improvement"

    def build(self, objective: Objective, k: int, seed: int) -> Algorithm:
        return IndependentSetImprovement(objective.free, k)


def _rounded(gain: float, value: float) -> float:
    """Without the last bits, which depend on whether the set was restored or grown."""
    scale = max(abs(gain), abs(value) / 3000, 1e-200)
    return round(gain, _DIGITS - 1 - math.floor(math.log10(scale))) + 0.0  # never -0.0


class IndependentSetImprovement(Algorithm):
    def __init__(self, objective: Objective, k: int) -> None:
        super().__init__(objective, k)
        self._weights: list[float] = []

    def offer(self, block: Block) -> Iterator[int]:
        self.evaluations += len(block)
        find = self._next_allowed if self.objective.frame.constraints else self._next
        start = 0
        while start < len(block):
            index, gain, leaving = find(block, start)
            if index < len(block):
                self._weights.append(_rounded(gain, self.best.value_at(block, index)))
                if leaving != NOBODY:
                    self.best = self.best.remove(leaving)
                    del self._weights[leaving]
                self.best = self.best.add(block.item(index))
                yield index
            start = index + 1

    def _next(self, block: Block, start: int) -> tuple[int, float, int]:
        """A candidate to take, its gain, and the member that it replaces."""
        bar, leaving = ANYTHING, NOBODY
        if len(self.best) == self.k:
            leaving = self._weights.index(lightest := min(self._weights))
            bar = Bar(_OVER_TWICE * lightest) if lightest > 0 else _ABOVE_ZERO
        return *self.best.first_gaining(block, start, len(block), bar), leaving

    def _next_allowed(self, block: Block, start: int) -> tuple[int, float, int]:
        """Under quotas the members in an item's way are the circuit that it would close."""
        best, weights = self.best, np.array(self._weights)
        for chosen in runs(start, len(block)):
            leaving, lightest = lightest_in_the_way(
                self.objective, self.k, best.members, weights, block.arrivals.marks_at(chosen)
            )
            above_zero = best.least_gains(block, chosen, _ABOVE_ZERO)
            least = np.where(lightest > 0, _OVER_TWICE * lightest, above_zero)
            gains = best.gains(block, chosen)
            if (passes := (gains >= least) | (lightest == -np.inf)).any():
                at = passes.argmax()
                return int(chosen[at]), float(gains[at]), int(leaving[at])
        return len(block), 0.0, NOBODY

    def guaranteed_ratio(self) -> float | None:
        return 0.25

    def save(self) -> Saved:
        return Saved(list(self._weights), [self.best])

    def load(self, saved: Saved) -> None:
        self._weights, (self.best,) = list(saved.numbers), saved.sets
        if len(self._weights) != len(self.best):
            raise ValueError("each member has one weight")

    def could_save(self, numbers: list[Any], sets: int) -> bool:
        weights = msgspec.convert(numbers, list[float])
        return sets == 1 and all(abs(each) < 1e300 for each in weights)
