"""The streaming form of a weighted sum of objectives."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from sieved.core.frame import Frame
from sieved.core.items import Arrivals, Item
from sieved.core.jit import Doubles, Integers
from sieved.core.objectives.base import Objective, ObjectiveOptions, Sampled
from sieved.core.objectives.selection import BLOCK_SIZE, Block, Selection
from sieved.core.sample import Entrants
from sieved.core.sample_rows import Rows

_UNSAMPLED_BLOCK = 16 * BLOCK_SIZE


def weighted(weights: list[float], terms: Iterable[Any]) -> Any:
    return sum(weight * term for weight, term in zip(weights, terms, strict=True))


@dataclass(slots=True)
class _Block(Block):
    parts: list[Block]


class WeightedSum(Objective):
    def __init__(
        self, options: ObjectiveOptions, frame: Frame, parts: list[Objective], weights: list[float]
    ) -> None:
        super().__init__(options, frame)
        self.weights, self._parts = weights, parts

    @cached_property
    def largest_gain(self) -> float | None:
        gains = [part.largest_gain for part in self._parts]
        return None if None in gains else float(weighted(self.weights, gains))

    def select(self, members: Sequence[Item]) -> Selection:
        return _Selection(self, [part.select(members) for part in self._parts])

    def blocks(self, arrivals: Arrivals, entrants: Entrants) -> Iterator[Block]:
        if not self.is_sampled:
            # Short, so that all the sets can share what a part works out for a block.
            starts = range(0, len(arrivals), _UNSAMPLED_BLOCK)
            yield from (self.block_of(arrivals[at : at + _UNSAMPLED_BLOCK]) for at in starts)
            return
        for first in range(0, len(entrants.slots), BLOCK_SIZE):
            own = entrants.part(slice(first, first + BLOCK_SIZE))
            for parts in zip(
                *(part.blocks(own.arrivals, own) for part in self._parts), strict=True
            ):
                yield _Block(own.arrivals, parts[0].positions, list(parts))

    def block_of(self, arrivals: Arrivals) -> Block:
        return _Block(
            arrivals, arrivals.positions, [part.block_of(arrivals) for part in self._parts]
        )

    def resample(self, slots: Integers, rows: Rows, size: int) -> None:
        for part in self._parts:
            if part.is_sampled:
                part.resample(slots, rows, size)

    def gains(self, members: Sequence[Item], stream: Sampled) -> Doubles:
        return np.asarray(
            weighted(self.weights, (part.gains(members, stream) for part in self._parts))
        )

    def novelty(self, members: Sequence[Item], stream: Sampled) -> Callable[[Arrivals], Doubles]:
        parts = [part.novelty(members, stream) for part in self._parts]
        return lambda items: weighted(self.weights, (part(items) for part in parts))

    @property
    def memory_bytes(self) -> int:
        return sum(part.memory_bytes for part in self._parts)


class _Selection(Selection):
    objective: WeightedSum

    def __init__(self, objective: WeightedSum, parts: list[Selection]) -> None:
        self.objective, self._parts, self.members = objective, parts, parts[0].members

    def _summed(self, block: Block, ask: Callable[[Selection, Block], Doubles]) -> Doubles:
        assert isinstance(block, _Block)
        return np.asarray(weighted(self.objective.weights, map(ask, self._parts, block.parts)))

    def gains(self, block: Block, chosen: Integers) -> Doubles:
        return self._summed(block, lambda part, own: part.gains(own, chosen))

    def swap_gains(self, block: Block, chosen: Integers) -> Doubles:
        return self._summed(block, lambda part, own: part.swap_gains(own, chosen))

    def best_swap_gains(self, block: Block, chosen: Integers) -> Doubles | None:
        assert isinstance(block, _Block)
        if self.objective.is_sampled:
            return None  # as such a part has none, which spares asking the others
        pairs = zip(self._parts, block.parts, strict=True)
        bests = [part.best_swap_gains(own, chosen) for part, own in pairs]
        if any(best is None for best in bests):
            return None
        return np.asarray(weighted(self.objective.weights, bests))

    def losses(self, block: Block, index: int) -> Doubles:
        return self._summed(block, lambda part, own: part.losses(own, index))

    def values(self, block: Block, chosen: Integers) -> Doubles:
        return self._summed(block, lambda part, own: part.values(own, chosen))

    def value(self, seen: int) -> float:
        return float(weighted(self.objective.weights, (part.value(seen) for part in self._parts)))

    def add(self, item: Item) -> Selection:
        return _Selection(self.objective, [part.add(item) for part in self._parts])

    def remove(self, member: int) -> Selection:
        return _Selection(self.objective, [part.remove(member) for part in self._parts])

    @property
    def memory_bytes(self) -> int:
        return sum(part.memory_bytes for part in self._parts)
