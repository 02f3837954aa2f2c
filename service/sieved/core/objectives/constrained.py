"""Any objective under a budget or quotas. A change that would break them gains -inf, so every
algorithm keeps to them without knowing of them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np

from sieved.core.items import Arrivals, Item
from sieved.core.jit import Doubles, Integers
from sieved.core.objectives.base import Objective, Sampled
from sieved.core.objectives.selection import Bar, Block, Selection, runs
from sieved.core.sample import Entrants
from sieved.core.sample_rows import Rows


class Constrained(Objective):
    fills_at_once = False

    def __init__(self, free: Objective, places: int) -> None:
        super().__init__(free.options, free.frame)
        self._free, self.places = free, places

    @property
    def free(self) -> Objective:
        return self._free

    @property
    def largest_gain(self) -> float | None:
        return self.free.largest_gain

    def select(self, members: Sequence[Item]) -> Selection:
        return ConstrainedSelection(self, self.free.select(members))

    def blocks(self, arrivals: Arrivals, entrants: Entrants) -> Iterator[Block]:
        return self.free.blocks(arrivals, entrants)

    def resample(self, slots: Integers, rows: Rows, size: int) -> None:
        self.free.resample(slots, rows, size)

    def swap_bar(self, k: int, coarse: bool = False) -> Bar:
        return self.free.swap_bar(k, coarse)

    def gains(self, members: Sequence[Item], stream: Sampled) -> Doubles:
        return self.free.gains(members, stream)

    def novelty(self, members: Sequence[Item], stream: Sampled) -> Callable[[Arrivals], Doubles]:
        return self.free.novelty(members, stream)

    @property
    def memory_bytes(self) -> int:
        return self.free.memory_bytes


class ConstrainedSelection(Selection):
    objective: Constrained

    def __init__(self, objective: Constrained, free: Selection) -> None:
        self.objective, self._free, self.members = objective, free, free.members
        self._constraints = objective.frame.constraints

    @cached_property
    def _marks(self) -> Doubles:
        return self.objective.frame.marks_of((*self.objective.given.pinned, *self.members))

    def gains(self, block: Block, chosen: Integers) -> Doubles:
        fits = self._constraints.may_add(self._marks, block.arrivals.marks_at(chosen))
        gains = np.full(len(chosen), -np.inf)
        if fits.any():
            gains[fits] = self._free.gains(block, chosen[fits])
        return gains

    def swap_gains(self, block: Block, chosen: Integers) -> Doubles:
        if not self._constraints:
            return self._free.swap_gains(block, chosen)
        allowed = self._constraints.may_swap(self._marks, block.arrivals.marks_at(chosen))
        allowed = allowed[:, len(self.objective.given.pinned) :]
        table = np.full(allowed.shape, -np.inf)
        if (some := allowed.any(axis=1)).any():
            table[some] = np.where(
                allowed[some], self._free.swap_gains(block, chosen[some]), -np.inf
            )
        return table

    def hopeful(self, block: Block, chosen: Integers, bar: Bar) -> Integers:
        if self._constraints.budget:
            marks = block.arrivals.marks_at(chosen)
            chosen = chosen[self._constraints.may_afford_swap(self._marks, marks)]
        return self._free.hopeful(block, chosen, bar) if len(chosen) else chosen

    def losses(self, block: Block, index: int) -> Doubles:
        return self._free.losses(block, index)

    def values(self, block: Block, chosen: Integers) -> Doubles:
        return self._free.values(block, chosen)

    def value(self, seen: int) -> float:
        return self._free.value(seen)

    def add(self, item: Item) -> "ConstrainedSelection":
        return type(self)(self.objective, self._free.add(item))

    def remove(self, member: int) -> "ConstrainedSelection":
        return type(self)(self.objective, self._free.remove(member))

    def after_swaps(self, block: Block, start: int, stop: int, bar: Bar) -> Selection:
        """A swap may make room, so here a candidate that fits is simply added."""
        selection = self
        while start < stop:
            start, selection = selection._next_change(block, start, stop, bar)
        return selection

    def _next_change(
        self, block: Block, start: int, stop: int, bar: Bar
    ) -> tuple[int, "ConstrainedSelection"]:
        if self.members and len(self) == self.objective.places:  # so one scan will do
            index, leaving = self.first_swap(block, start, stop, bar)
            return index + 1, self.remove(leaving).add(block.item(index)) if index < stop else self
        for chosen in runs(start, stop):
            end, fitting = int(chosen[-1]) + 1, self._first_fitting(block, chosen)
            index, leaving = self.first_swap(block, int(chosen[0]), fitting, bar)
            if index < end:
                rest = self.remove(leaving) if index < fitting else self
                return index + 1, rest.add(block.item(index))
        return stop, self

    def _first_fitting(self, block: Block, chosen: Integers) -> int:
        end = int(chosen[-1]) + 1
        if len(self) == self.objective.places:
            return end
        fitting = chosen[self._constraints.may_add(self._marks, block.arrivals.marks_at(chosen))]
        is_new = (self.twins(block, fitting) < 0) & ~self.are_given(block, fitting)
        return int(next(iter(fitting[is_new]), end))

    @property
    def memory_bytes(self) -> int:
        return self._free.memory_bytes
