"""f(S) = -(the sum of the similarities of all ordered pairs of members, each with itself too)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, cast

import numpy as np

from sieved.core.degrees import summed
from sieved.core.frame import Frame
from sieved.core.ground import Ground
from sieved.core.items import Arrivals, Item
from sieved.core.jit import Doubles, Floats, Integers, compiled
from sieved.core.lanes import WIDTH, filled, largest, load, maximum, multiply_add, total, widened
from sieved.core.objectives.base import Objective, ObjectiveOptions, Sampled
from sieved.core.objectives.selection import Block, Selection
from sieved.core.pairwise import Panel, pack, pairwise
from sieved.core.pool import Pool
from sieved.core.solvers.problem import Traits
from sieved.core.vectors import Vectors, joined


class SumRedundancyOptions(ObjectiveOptions):
    """Items that are unlike each other: minus the sum of the members' similarities."""

    type: Literal["sum_redundancy"] = "sum_redundancy"

    @property
    def traits(self) -> Traits:
        return Traits(monotone=False, gains=False, takes_copies=False)

    def build(self, frame: Frame) -> Objective:
        return SumRedundancy(self, frame)

    def pool(self, ground: Ground) -> Pool:
        return RedundancyPool(ground)


@dataclass(slots=True)
class _Block(Block):
    rows: Vectors
    burdens: Doubles  # on the empty set


class SumRedundancy(Objective):
    """An item's *burden* on a set is what it takes from the value by joining."""

    def burdens_alone(self, rows: Vectors) -> Doubles:
        return self.similarity.to_itself(rows) + 2 * summed(self.similarity, rows, self.given_rows)

    def overlaps(self, rows: Vectors) -> Doubles:
        """Each row's similarities to the others."""
        table = self.similarity.between(rows, rows).clip(0)
        return np.asarray(table.sum(axis=1, dtype=np.float64) - table.diagonal())

    def _burdens_together(self, rows: Vectors) -> Doubles:
        """Two of these share their pair. A pair with a known item is the other's alone."""
        with_known = summed(self.similarity, rows, self.given_rows[: len(self.given.known)])
        return self.similarity.to_itself(rows) + self.overlaps(rows) + 2 * with_known

    @cached_property
    def pinned_burdens(self) -> Doubles:
        return self._burdens_together(self.given_rows[len(self.given.known) :])

    def block_of(self, arrivals: Arrivals) -> Block:
        rows = self.similarity.prepare(arrivals.vectors)
        return _Block(arrivals, arrivals.positions, rows, self.burdens_alone(rows))

    def select(self, members: Sequence[Item]) -> Selection:
        rows = self.rows_of(members)
        return _Selection(self, tuple(members), rows, self.burdens_alone(rows), self.overlaps(rows))

    def gains(self, members: Sequence[Item], stream: Sampled) -> Doubles:
        return 0.0 - self._burdens_together(self.rows_of((*self.given.pinned, *members)))


class _Selection(Selection):
    objective: SumRedundancy

    def __init__(
        self,
        objective: SumRedundancy,
        members: tuple[Item, ...],
        rows: Vectors,
        alone: Doubles,
        overlaps: Doubles,
    ) -> None:
        self.objective, self.members, self._rows = objective, members, rows
        self._alone, self._overlaps = alone, overlaps

    @cached_property
    def _panel(self) -> Panel:
        return pack(self._rows)

    def _alike(self, rows: Vectors) -> Floats:
        """Not yet cut off at 0, and with spare lanes."""
        similarity = self.objective.similarity
        return pairwise(rows, self._panel, similarity.measure, similarity.decay)

    def _alike_to(self, row: Vectors) -> Floats:
        return np.maximum(self._alike(row)[0, : len(self)], 0)

    def _judged(self, block: Block, chosen: Integers) -> tuple[Floats, Doubles, Doubles]:
        """Their similarities, their gains, and the most that a member's leaving adds to each."""
        block = cast(_Block, block)
        alike = self._alike(block.rows[chosen])
        overlaps, reliefs = _overlaps_and_reliefs(alike, self._losses)
        return alike, -2 * overlaps - block.burdens[chosen], reliefs

    def gains(self, block: Block, chosen: Integers) -> Doubles:
        return self._judged(block, chosen)[1]

    def swap_gains(self, block: Block, chosen: Integers) -> Doubles:
        alike, gains, _ = self._judged(block, chosen)
        reliefs = 2 * np.maximum(alike[:, : len(self)], 0) - self._losses
        return np.asarray(reliefs + gains[:, None])

    def best_swap_gains(self, block: Block, chosen: Integers) -> Doubles:
        return np.asarray(np.add(*self._judged(block, chosen)[1:]))

    @cached_property
    def _losses(self) -> Doubles:
        return -2 * self._overlaps - self._alone

    def losses(self, block: Block, index: int) -> Doubles:
        return self._losses

    def value(self, seen: int) -> float:
        return self._value

    @cached_property
    def _value(self) -> float:
        return 0.0 - float(
            self.objective.pinned_burdens.sum() + np.sum(self._alone + self._overlaps)
        )

    def add(self, item: Item) -> Selection:
        objective = self.objective
        alike = self._alike_to(row := objective.rows_of((item,)))
        overlaps = np.append(self._overlaps + alike, alike.sum(dtype=np.float64))
        alone = np.append(self._alone, objective.burdens_alone(row))
        members, rows = (*self.members, item), joined((self._rows, row))
        return _Selection(objective, members, rows, alone, overlaps)

    def remove(self, member: int) -> Selection:
        rest = np.delete(np.arange(len(self)), member)
        overlaps = self._overlaps - self._alike_to(self._rows[member : member + 1])
        members = self.members_without(member)
        rows, alone = self._rows[rest], self._alone[rest]
        return _Selection(self.objective, members, rows, alone, overlaps[rest])

    @property
    def memory_bytes(self) -> int:
        return 2 * self._rows.nbytes + 16 * len(self)


@compiled
def _overlaps_and_reliefs(alike: Floats, losses: Doubles) -> tuple[Doubles, Doubles]:
    count, stride = alike.shape
    is_member, burdens = np.zeros(stride), np.full(stride, -np.inf)
    for member in range(len(losses)):
        is_member[member], burdens[member] = 1, -losses[member]
    overlaps, reliefs = np.empty(count), np.empty(count)
    for row in range(count):
        sums, best = filled(0.0), filled(-np.inf)
        for at in range(0, stride, WIDTH):
            lanes = widened(maximum(load(alike, row * stride + at), 0))
            sums = multiply_add(lanes, load(is_member, at), sums)
            best = maximum(best, multiply_add(lanes, 2.0, load(burdens, at)))
        overlaps[row], reliefs[row] = total(sums), largest(best)
    return overlaps, reliefs


class RedundancyPool(Pool):
    """Each candidate may also bring a `reward` of its own."""

    holds_gains = True

    def __init__(self, ground: Ground, reward: Doubles | float = 0.0) -> None:
        super().__init__()
        self._ground, self._alone = ground, reward - ground.diagonal
        self._clear()

    def gains(self, candidates: Integers) -> Doubles:
        return np.asarray(self._alone[candidates] - 2 * self._overlaps[candidates])

    def _add(self, candidate: int) -> None:
        self._overlaps += np.maximum(self._ground.column(candidate), 0)

    def _clear(self) -> None:
        self._overlaps = np.zeros(len(self._alone))

    def remove(self, member: int) -> None:
        self.chosen.remove(member)
        self._overlaps -= np.maximum(self._ground.column(member), 0)
