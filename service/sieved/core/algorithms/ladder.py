"""What algorithms share that keep a set for each power of 1 + epsilon within a span.

Rungs that have taken the same items share one set, which is judged once, by the lowest of their
bars. Each set scans ahead to its next taker, and a heap applies the takers in stream order.
"""

import heapq
import math
from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Annotated, Any, ClassVar

import msgspec
from pydantic import Field

from sieved.core.algorithms.base import Algorithm, Saved
from sieved.core.algorithms.largest_gain import LEAST, LargestGain, ThresholdOptions
from sieved.core.constraints import Constraints
from sieved.core.objectives.base import Objective, ObjectiveOptions
from sieved.core.objectives.selection import TIE, Bar, Block, Selection
from sieved.errors import InvalidSpec

_MOST_PAIRS = 40_000_000  # k² / epsilon


class LadderOptions(ThresholdOptions):
    rungs_per_power: ClassVar[int] = 1

    epsilon: Annotated[float, Field(ge=1e-3, lt=1)] = 0.1
    """Neighbouring thresholds differ by a factor of 1 + epsilon."""

    def check(
        self, k: int, objective: ObjectiveOptions, constraints: Constraints, alone: bool
    ) -> None:
        super().check(k, objective, constraints, alone)
        if self.epsilon < (least := self.rungs_per_power * k * k / _MOST_PAIRS):
            cause = f"with this k it must be at least {least:.3g}, as each set needs k² numbers"
            raise InvalidSpec(cause, field="algorithm.epsilon")


@dataclass(slots=True)
class Sieve:
    rungs: Sequence[int]  # by rising bar
    selection: Selection


class Ladder(Algorithm):
    """Rungs count from 1 at the lowest power that can ever be in use. Rung 0 is never dropped."""

    def __init__(self, options: LadderOptions, objective: Objective, k: int) -> None:
        super().__init__(objective, k)
        self.base, self._epsilon = 1 + options.epsilon, options.epsilon
        self._per_power = options.rungs_per_power
        self.largest = LargestGain(options, self.best)
        self._lowest_power = self._powers(self.largest.value or LEAST).start
        rungs = self.rungs_for(self.largest.value)
        self.sieves = [Sieve(rungs, self.best)] if rungs else []
        self._floor = 0.0  # no rung is lower, which spares most searches for one

    @abstractmethod
    def span(self, largest: float) -> tuple[float, float]:
        """The least and the greatest height."""

    @abstractmethod
    def bar(self, rung: int, size: int) -> Bar:
        """For a set of that size. Rungs may differ in its constant only."""

    def least_height(self, best_value: float) -> float:
        """Rungs below it are dropped."""
        return 0.0

    def height(self, rung: int) -> float:
        return self.base ** (self._lowest_power + (rung - 1) // self._per_power)

    def _powers(self, largest: float) -> range:
        low, high = (math.log(each, self.base) for each in self.span(largest))
        # With k = 1 the span may hold no power.
        return range(min(math.ceil(low), top := math.floor(high + 1e-9)), top + 1)

    def rungs_for(self, largest: float) -> range:
        if not largest:
            return range(1, 1)
        powers = self._powers(largest)
        return range(self._first_rung(powers.start), self._first_rung(powers.stop))

    def _first_rung(self, power: int) -> int:
        return 1 + (power - self._lowest_power) * self._per_power

    def offer(self, block: Block) -> Iterator[int]:
        self.evaluations += self.largest.is_tracked * len(block)
        for start, stop, former in self.largest.stretches(block):
            if former < self.largest.value:
                self._climb(block, start, former)
            yield from self.sift(block, start, stop)

    def _climb(self, block: Block, index: int, former_largest: float) -> None:
        """No earlier item could have reached the new rungs' bars, so their set starts empty."""
        rungs = self.rungs_for(self.largest.value)
        if new := range(max(rungs.start, self.rungs_for(former_largest).stop), rungs.stop):
            self.sieves.append(Sieve(new, self.largest.empty))
        self._floor = 0.0
        self._drop_below(self.height(rungs.start))
        self._drop_below(self.least_height(self.best.value_at(block, index)))

    def _drop_below(self, height: float) -> bool:
        """Whether any rung went."""
        if height <= self._floor:
            return False
        power = math.floor(math.log(height, self.base))
        power += (self.base**power < height) + (self.base ** (power + 1) < height)
        least, self._floor = self._first_rung(power), self.base**power
        low = [sieve for sieve in self.sieves if 0 < min(sieve.rungs) < least]
        for sieve in low:
            sieve.rungs = [rung for rung in sieve.rungs if rung >= least]
        self.sieves = [sieve for sieve in self.sieves if sieve.rungs]
        return bool(low)

    def sift(self, block: Block, start: int, stop: int) -> Iterator[int]:
        tie = TIE * (self.largest.value if self.largest.is_tracked else 1)
        waiting: list[tuple[int, int, float, Sieve]] = []  # one for each set that has room

        def scan(sieve: Sieve, first: int) -> None:
            if sieve.rungs and (size := len(sieve.selection.members)) < self.k:
                bar = self.bar(sieve.rungs[0], size)
                index, gain = sieve.selection.first_gaining(block, first, stop, bar)
                heapq.heappush(waiting, (index, sieve.rungs[0], gain, sieve))

        for sieve in self.sieves if start < stop else ():
            scan(sieve, start)
        while waiting and (index := waiting[0][0]) < stop:
            self.evaluations += len(waiting) * (index + 1 - start)
            start, item, former_best = index + 1, block.item(index), self.best
            best_value = self.best.value_at(block, index)
            while waiting and waiting[0][0] == index:
                _, _, gain, sieve = heapq.heappop(waiting)
                if refusing := self._split(sieve, block, index, gain + tie):
                    scan(refusing, start)
                sieve.selection = sieve.selection.add(item)
                if (value := sieve.selection.value_at(block, index)) > best_value + tie:
                    self.best, best_value = sieve.selection, value
                scan(sieve, start)
            if self.best is former_best:
                continue
            if self._drop_below(self.least_height(best_value)):
                entries, waiting = waiting, []
                for entry in entries:
                    if entry[3].rungs and entry[3].rungs[0] == entry[1]:
                        heapq.heappush(waiting, entry)
                    else:  # what a lower bar has refused stays refused
                        scan(entry[3], entry[0])
            yield index
        self.evaluations += len(waiting) * (stop - start)

    def _split(self, sieve: Sieve, block: Block, index: int, gain: float) -> Sieve | None:
        """Moves the rungs that refuse the item to a sieve of their own."""
        if len(rungs := sieve.rungs) == 1:
            return None
        highest = self.bar(rungs[-1], size := len(sieve.selection.members))
        if highest.per_value:
            gain -= highest.per_value * abs(sieve.selection.value_at(block, index))
        if gain >= highest.constant:
            return None
        takers = bisect_right(rungs, gain, lo=1, key=lambda rung: self.bar(rung, size).constant)
        sieve.rungs = rungs[:takers]
        self.sieves.append(Sieve(rungs[takers:], sieve.selection))
        return self.sieves[-1]

    def guaranteed_ratio(self) -> float | None:
        ratio = max(0.5 - self._epsilon, 0.0)
        if self.objective.is_sampled or self.largest.is_tracked:
            return ratio
        # m may be a loose bound, and the optimum below every rung. Then the value shows it.
        return ratio if self.best.value(0) >= ratio * self.largest.value else None

    def save(self) -> Saved:
        numbers = [_edges(sieve.rungs) for sieve in self.sieves]
        sets = [self.best, *(sieve.selection for sieve in self.sieves)]
        return Saved([*numbers, *self.largest.save()], sets)

    def load(self, saved: Saved) -> None:
        (self.best, *selections), self._floor = saved.sets, 0.0
        pairs = zip(self.largest.load(saved.numbers), selections, strict=True)
        self.sieves = [Sieve(list(chain(*_runs(edges))), selection) for edges, selection in pairs]

    def could_save(self, numbers: list[Any], sets: int) -> bool:
        own, largest = self.largest.split(numbers)
        sieves = [_runs(edges) for edges in msgspec.convert(own, list[list[int]])]
        runs, allowed = sorted(chain(*sieves), key=lambda run: run.start), self.rungs_for(largest)
        if runs and runs[0] == range(1):
            del runs[0]
        edges = [allowed.start, *chain(*((run.start, run.stop) for run in runs)), allowed.stop]
        return sets == len(sieves) + 1 and all(sieves) and all(runs) and edges == sorted(edges)


def _edges(rungs: Sequence[int]) -> list[int]:
    """The start and the stop of each run of them."""
    return sorted(set(rungs) ^ {rung + 1 for rung in rungs})


def _runs(edges: list[int]) -> list[range]:
    return [range(*pair) for pair in zip(edges[::2], edges[1::2], strict=True)]
