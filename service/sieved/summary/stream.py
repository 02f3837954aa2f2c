"""A summary of vectors of known dimension: its sample, fitted values, sieve and swaps."""

import math
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np

from sieved.core import bandwidth, refine
from sieved.core.algorithms.base import Saved
from sieved.core.items import Arrivals, Item
from sieved.core.objectives.base import Selection
from sieved.core.pairwise import first_unlike
from sieved.core.sample import Sample
from sieved.core.sample_rows import Rows
from sieved.state.tables import State, changed_rows
from sieved.summary.spec import SummarySpec

_SEGMENT_NUMBERS = 1 << 20  # bounds the temporary arrays, however large a batch is
_CHECKPOINT_GROWTH = 1.5


class Counters(msgspec.Struct):
    dimension: int
    seen: int = 0
    bandwidth: float | None = None  # the fitted one, once two items have differed
    schedule_start: int = 0
    next_checkpoint: int = 1
    algorithm: list[Any] = []


class Stream:
    def __init__(self, spec: SummarySpec, dimension: int) -> None:
        self._spec = spec
        self.counters = Counters(dimension)
        self.sample = Sample(spec.sample_rows, dimension, spec.seed, {}, {})
        self._restart(None)

    def _restart(self, rows: Rows | None) -> None:
        """Starts afresh with the current bandwidth, on these rows of the sample."""
        spec, counters = self._spec, self.counters
        similarity = spec.objective.similarity(counters.bandwidth)
        self.objective = spec.objective.build(similarity, counters.dimension)
        if rows and spec.objective.sampled:
            self.objective.resample(np.arange(len(rows.positions)), rows, len(rows.positions))
        self._algorithm = spec.algorithm.build(self.objective, spec.k)
        # With `refine`, the served set. Without, the best answer from before the latest refit.
        self._held = self.objective.select(())

    def update(self, arrivals: Arrivals) -> None:
        """Works in segments that end at checkpoints, so that batch edges never matter."""
        counters, start = self.counters, 0
        scheduled = self._spec.objective.fits_bandwidth or self.sample.narrows
        while start < len(arrivals):
            stop = min(len(arrivals), start + min(1 << 16, _SEGMENT_NUMBERS // counters.dimension))
            if scheduled:
                stop = min(stop, start + counters.next_checkpoint - counters.seen)
            if self._spec.objective.fits_bandwidth and counters.bandwidth is None and counters.seen:
                stop = start + self._until_first_fit(arrivals.part(start, stop))
            if stop > start:
                self._take(arrivals.part(start, stop))
            if scheduled and counters.seen == counters.next_checkpoint:
                self._checkpoint()
            start = stop

    def operations(self, count: int) -> float:
        """Roughly the multiply-adds that so many more items will cost, a change of set included."""
        counters, k, rows = self.counters, self._spec.k, self.sample.capacity
        width = counters.dimension + 32  # what a pair costs beside its numbers
        entrants = count * min(1, rows / (counters.seen + 1))
        scanning = entrants * rows if self._spec.objective.sampled else count * k
        return (scanning + k * rows) * len(self._sets()) * width + (count + k) * k * k

    def _until_first_fit(self, arrivals: Arrivals) -> int:
        """How many arrivals are still copies of the first item. If none, fits the bandwidth."""
        first, counters = self.sample.read([0]).vectors, self.counters
        copies = first_unlike(arrivals.vectors, 0, first)
        if copies == 0:
            distance = np.square(arrivals.vectors[0].astype(np.float64) - first[0]).sum()
            self._refit(float(distance), self.sample.read())
            counters.schedule_start, counters.next_checkpoint = counters.seen, counters.seen + 2
        return copies

    def _take(self, arrivals: Arrivals) -> None:
        spec, objective = self._spec, self.objective
        self.sample, entrants = self.sample.admit(arrivals, objective.similarity)
        self.counters.seen += len(arrivals)
        if spec.refine:
            self._held = refine.fill(self._held, objective, spec.k, arrivals)
        for block in objective.blocks(arrivals, entrants):
            if spec.refine:
                self._held = refine.improve(self._held, objective, spec.k, self._algorithm, block)
            else:
                for _ in self._algorithm.offer(block):
                    pass

    def _checkpoint(self) -> None:
        counters, rows = self.counters, self.sample.read()
        age = counters.seen - counters.schedule_start
        counters.next_checkpoint = counters.schedule_start + math.ceil(age * _CHECKPOINT_GROWTH)
        self.sample = self.sample.recentred(rows, counters.seen)
        if counters.bandwidth is not None:
            fitted = bandwidth.refitted(counters.bandwidth, rows, age)
            if fitted != counters.bandwidth:
                self._refit(fitted, rows)

    def _refit(self, fitted: float, rows: Rows) -> None:
        members = self.answer()[0].members
        self.counters.bandwidth = fitted
        self._restart(rows)
        self._held = self.objective.select(members)

    def answer(self) -> tuple[Selection, float]:
        """The summary and its value."""
        seen = self.counters.seen
        rivals = [self._held] if self._spec.refine else [self._algorithm.answer(), self._held]
        scored = [(rival, rival.value(seen)) for rival in rivals if len(rival)]
        return max(scored, key=lambda pair: pair[1], default=(self._held, 0.0))

    def guaranteed_ratio(self, value: float) -> float | None:
        """The algorithm's promise, while its conditions hold and `value` lives up to its set's."""
        spec, best = self._spec, self._algorithm.best
        changing = spec.objective.sampled or spec.objective.fits_bandwidth
        largest = self.objective.largest_gain
        max_gain_holds = largest <= (spec.algorithm.max_gain or largest) <= 2 * largest
        if changing or not max_gain_holds or value < best.value(self.counters.seen):
            return None
        return self._algorithm.guaranteed_ratio()

    def _sets(self) -> list[Selection]:
        return [self._held, *self._algorithm.save().sets]

    def state(self) -> State:
        counters = msgspec.structs.replace(self.counters, algorithm=self._algorithm.save().numbers)
        sets = [selection.members for selection in self._sets()]
        return {
            "counters": {0: msgspec.msgpack.encode(counters)},
            "sets": {
                number: msgspec.msgpack.encode([item.position for item in members])
                for number, members in enumerate(sets)
            },
            "items": {item.position: item.record for members in sets for item in members},
            "sample": self.sample.rows,
            "origins": self.sample.origins,
        }

    def restore(self, state: State) -> None:
        former_bandwidth, former_rows = self.counters.bandwidth, self.sample.rows
        self.counters = counters = saved_counters(state)
        rows, origins = state.get("sample", {}), state.get("origins", {})
        self.sample = replace(self.sample, rows=rows, origins=origins)
        if counters.bandwidth != former_bandwidth:
            self._restart(None)
            former_rows = {}
        if self._spec.objective.sampled:
            slots = list(changed_rows(former_rows, rows))
            self.objective.resample(np.array(slots, np.int64), self.sample.read(slots), len(rows))
        # A set that is unchanged keeps what it has worked out.
        known = {selection.members: selection for selection in self._sets()}
        sets = []
        for number in range(len(state["sets"])):
            positions = msgspec.msgpack.decode(state["sets"][number], type=list[int])
            members = tuple(Item(at, counters.dimension, state["items"][at]) for at in positions)
            if members not in known:
                known[members] = self.objective.select(members)
            sets.append(known[members])
        self._held = sets[0]
        self._algorithm.load(Saved(counters.algorithm, sets[1:]))

    @property
    def memory_bytes(self) -> int:
        return self.objective.memory_bytes + sum(each.memory_bytes for each in self._sets())


def saved_counters(state: State) -> Counters:
    return msgspec.msgpack.decode(state["counters"][0], type=Counters)
