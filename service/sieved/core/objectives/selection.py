"""A set as streaming algorithms see it, and the candidates that they judge against it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from sieved.core.constraints import Mask
from sieved.core.items import Arrivals, Item
from sieved.core.jit import Doubles, Integers
from sieved.core.pairwise import twins
from sieved.core.pool import Pool
from sieved.core.vectors import Vectors

if TYPE_CHECKING:
    from sieved.core.objectives.base import Objective

# Gains this close count as equal, so a rule's exact ties do not hang on the last bit.
TIE = 1e-12

BLOCK_SIZE = 64  # for objectives on the sample

_FIRST_RUN, _LONGEST_RUN = 16, 2048


class Bar(NamedTuple):
    """The gain that a change must reach: `constant + per_value * |f(S)|`."""

    constant: float
    per_value: float = 0.0

    def least_at(self, value: Any) -> Any:
        """The least gain that passes, ties included, for a value of f(S) or an array of them."""
        part = self.per_value * abs(value)
        return self.constant + part - TIE * (abs(self.constant) + abs(part))


@dataclass(slots=True)
class Block:
    """Candidates in stream order. A block is valid until its objective yields the next."""

    arrivals: Arrivals
    positions: Integers

    def __len__(self) -> int:
        return len(self.positions)

    def item(self, index: int) -> Item:
        return self.arrivals.item(index)

    def index_after(self, position: int) -> int:
        return int(np.searchsorted(self.positions, position, side="right"))


def runs(start: int, stop: int) -> Iterator[Integers]:
    """Ever longer, so that a scan wastes little if it ends early, and calls seldom if not."""
    size = _FIRST_RUN if start else BLOCK_SIZE  # most blocks change nothing
    while start < stop:
        yield np.arange(start, min(start + size, stop))
        start, size = start + size, min(2 * size, _LONGEST_RUN)


class Selection(ABC):
    """A set of items, with what it takes to judge others against it. Immutable, so shareable.

    `chosen` are indices into a block. Each candidate is judged by f as it stands when that
    candidate has just arrived, and its figures must not depend on which others are asked about.

    A scan looks at the candidates from `start` up to `stop`, and returns `stop` if none passes.
    The scans here go by the tables. An objective may have quicker ones.
    """

    objective: "Objective"
    members: tuple[Item, ...]  # in stream order, and without the given items

    def __len__(self) -> int:
        return len(self.members)

    def members_without(self, member: int) -> tuple[Item, ...]:
        return self.members[:member] + self.members[member + 1 :]

    @abstractmethod
    def gains(self, block: Block, chosen: Integers) -> Doubles:
        """What adding each would gain."""

    def swap_gains(self, block: Block, chosen: Integers) -> Doubles:
        """[candidate, member]: what putting the one in the other's place would gain."""
        table, now = np.empty((len(chosen), len(self))), self.values(block, chosen)
        for member in range(len(self)):
            rest = self.remove(member)
            table[:, member] = rest.values(block, chosen) + rest.gains(block, chosen) - now
        return table

    def best_swap_gains(self, block: Block, chosen: Integers) -> Doubles | None:
        """No less than the largest of each row of that table, if that is far quicker to find."""
        return None

    def hopeful(self, block: Block, chosen: Integers, bar: Bar) -> Integers:
        """Less some whose swaps cannot reach the bar."""
        best = self.best_swap_gains(block, chosen)
        return chosen if best is None else chosen[best >= self.least_gains(block, chosen, bar)]

    def losses(self, block: Block, index: int) -> Doubles:
        """What dropping each member would lose."""
        rests = [self.remove(member).value_at(block, index) for member in range(len(self))]
        return np.asarray(np.subtract(self.value_at(block, index), rests))

    def values(self, block: Block, chosen: Integers) -> Doubles:
        """f(S) as the algorithms see it. An objective on the sample must override this."""
        return np.full(len(chosen), self.value(0))

    def value_at(self, block: Block, index: int) -> float:
        return float(self.values(block, np.array([index]))[0])

    @abstractmethod
    def value(self, seen: int) -> float:
        """f(S) as users are told it: it depends on the members and the sample, not their past."""

    @abstractmethod
    def add(self, item: Item) -> "Selection": ...

    @abstractmethod
    def remove(self, member: int) -> "Selection": ...

    @property
    def memory_bytes(self) -> int:
        """Beside the members' own."""
        return 0

    def least_gains(self, block: Block, chosen: Integers, bar: Bar) -> Doubles | float:
        least: Doubles | float = bar.least_at(self.values(block, chosen) if bar.per_value else 0.0)
        return least

    def first_gaining(self, block: Block, start: int, stop: int, bar: Bar) -> tuple[int, float]:
        """The first candidate whose addition reaches the bar, and its gain."""
        for chosen in runs(start, stop):
            gains = self.gains(block, chosen)
            if (passes := gains >= self.least_gains(block, chosen, bar)).any():
                return int(chosen[passes.argmax()]), float(gains[passes.argmax()])
        return stop, 0.0

    def twins(self, block: Block, chosen: Integers) -> Integers:
        """The member that each candidate is a copy of, or -1."""
        candidates = self.objective.identities(block.arrivals[chosen])
        return twins(candidates, self._identities)

    @cached_property
    def _identities(self) -> Vectors:
        return self.objective.identities_of(self.members)

    def are_given(self, block: Block, chosen: Integers) -> Mask:
        """Whether each is a copy of a known or pinned item."""
        if not (objective := self.objective).given.items:
            return np.zeros(len(chosen), np.bool_)
        return twins(objective.identities(block.arrivals[chosen]), objective.given_identities) >= 0

    def first_swap(self, block: Block, start: int, stop: int, bar: Bar) -> tuple[int, int]:
        """The first candidate whose best swap reaches the bar, and the member that it replaces.

        A member's copy can replace only that member.
        """
        for chosen in runs(start, stop if self.members else start):
            if not len(chosen := self.hopeful(block, chosen, bar)):
                continue
            table, least = self.swap_gains(block, chosen), self.least_gains(block, chosen, bar)
            if (table.max(axis=1) >= least).any():
                table = self.without_copies(block, chosen, table)
                if (passes := table.max(axis=1) >= least).any():
                    index, gains = int(chosen[passes.argmax()]), table[passes.argmax()]
                    # The oldest of equals, whatever the last bits of a restored set.
                    near = TIE * (abs(self.value_at(block, index)) + abs(gains.max()))
                    return index, int((gains >= gains.max() - near).argmax())
        return stop, -1

    def without_copies(self, block: Block, chosen: Integers, table: Doubles) -> Doubles:
        """A table of swaps, less those that would bring in a copy of a member or a given item."""
        twin = self.twins(block, chosen)[:, None]
        twin[self.are_given(block, chosen)] = len(self)
        return np.where((twin < 0) | (twin == np.arange(len(self))), table, -np.inf)

    def after_swaps(self, block: Block, start: int, stop: int, bar: Bar) -> "Selection":
        """With each candidate in turn swapped in if that reaches the bar."""
        selection = self
        while start < stop:
            index, leaving = selection.first_swap(block, start, stop, bar)
            if index < stop:
                selection = selection.remove(leaving).add(block.item(index))
            start = index + 1
        return selection


class SelectionPool(Pool):
    """Lets solvers use an objective's streaming form, with all the candidates as one block."""

    def __init__(self, empty: Selection, block: Block) -> None:
        super().__init__()
        self._empty = self._selection = empty
        self._block = block

    def gains(self, candidates: Integers) -> Doubles:
        return self._selection.gains(self._block, candidates)

    def _add(self, candidate: int) -> None:
        self._selection = self._selection.add(self._block.item(candidate))

    def _clear(self) -> None:
        self._selection = self._empty

    def remove(self, member: int) -> None:
        self._selection = self._selection.remove(self.chosen.index(member))
        self.chosen.remove(member)
