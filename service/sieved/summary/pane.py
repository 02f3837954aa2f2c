"""One run of the stream with its sample, its sieve and its swaps. A window has several."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, Any

import msgspec
import numpy as np

from sieved import limits
from sieved.core import refine
from sieved.core.algorithms.base import Algorithm, Saved
from sieved.core.constraints import Mask
from sieved.core.frame import Frame
from sieved.core.hashing import GOLDEN
from sieved.core.items import Arrivals, Item
from sieved.core.objectives.building import built
from sieved.core.objectives.selection import Selection
from sieved.core.rarity import Rarity
from sieved.core.sample import Entrants, Sample
from sieved.core.sample_rows import Rows
from sieved.state.tables import State, Table, changed_rows
from sieved.summary.event_time import Count
from sieved.summary.spec import SummarySpec


class Header(msgspec.Struct, array_like=True):
    count: Count
    capacity: Annotated[int, msgspec.Meta(ge=0, le=limits.SAMPLE_SIZE)]
    algorithm: list[Any]
    evaluations: Count = 0


def table_names(key: int) -> list[str]:
    names = "sets", "items", "sample", "origins", "rarity"
    return [f"{name}/{key}" if key else name for name in names]


class Pane:
    def __init__(self, spec: SummarySpec, frame: Frame, key: int, capacity: int) -> None:
        self._spec, self._table_names = spec, table_names(key)
        seed = (spec.seed + key * int(GOLDEN)) % 2**63
        self.sample = Sample(capacity, frame.dimension, seed)
        self._rarity = Rarity()
        self._written: tuple[list[Selection], Table, Table] = [], {}, {}
        self.restart(frame, ())

    def restart(self, frame: Frame, members: Sequence[Item], rows: Rows | None = None) -> None:
        """Starts the algorithm afresh, and keeps those members. `rows` are the sample's."""
        spec = self._spec
        self.places = spec.k - len(frame.given.pinned)
        self.objective = built(spec.objective, frame, self.places)
        if spec.objective.sampled and (size := len(self.sample.rows)):
            self.objective.resample(np.arange(size), rows or self.sample.read(), size)
        evaluations = self.algorithm.evaluations if hasattr(self, "algorithm") else 0
        self.algorithm: Algorithm = spec.algorithm.build(
            self.objective, max(self.places, 1), self.sample.seed
        )
        self.algorithm.evaluations = evaluations
        # With `refine`, the served set. Without, the best answer from before the latest restart.
        distinct = self.objective.first_allowed(members, self.places) if members else ()
        self._held = self.objective.select(distinct)

    def carry_on(self, frame: Frame, rows: Rows | None) -> None:
        """In a frame that leaves the objective's values as they were."""
        members, (numbers, sets) = self._held.members, self.algorithm.save()
        self.restart(frame, members, rows)
        select = self.algorithm.objective.select
        self.algorithm.load(Saved(numbers, [select(each.members) for each in sets]))

    def adopt(self, frame: Frame, sample: Sample) -> None:
        self.sample = replace(sample, seed=self.sample.seed)
        self.restart(frame, ())

    def admit(self, arrivals: Arrivals) -> Entrants:
        """Only to the sample. That is enough for a pane that will expire before anyone looks."""
        self.sample, entrants = self.sample.admit(arrivals, self.objective.similarity)
        return entrants

    def take(self, arrivals: Arrivals) -> Entrants:
        spec, objective, places = self._spec, self.objective, self.places
        if spec.encodes_every_item:
            arrivals.encode()  # all are needed, and so none is encoded twice
        candidates = entrants = self.admit(arrivals)
        if spec.objective.sampled and spec.encodes_every_item:
            candidates = entrants.among(arrivals, self.sample.count, self._judged(arrivals))
        if spec.refine:
            self._held = refine.fill(self._held, objective, places, arrivals)
        for block in objective.blocks(arrivals, candidates):
            if not places:
                continue
            # Across panes a sieve's guarantee would not hold, but under a budget swaps are too few.
            if spec.refine and not spec.budget and (spec.window or not objective.needs_algorithm):
                is_minor = self.sample.capacity < spec.pane_rows(load=0)
                self._held = refine.swap(self._held, objective, places, block, coarse=is_minor)
            elif spec.refine:
                self._held = refine.improve(self._held, objective, places, self.algorithm, block)
            else:
                for _ in self.algorithm.offer(block):
                    pass
        return entrants

    def _judged(self, arrivals: Arrivals) -> Mask:
        """Of those that the sample has just counted."""
        if self._spec.objective.judges_every_item:
            return np.ones(len(arrivals), np.bool_)
        seen, constraints = self.sample.count - len(arrivals), self.objective.frame.constraints
        self._rarity, judged = self._rarity.after(
            arrivals, constraints, self._spec.k, self.sample.seed, seen
        )
        return judged

    def answer(self) -> Selection:
        if self._spec.refine or not len(self._held):
            return self._held if self._spec.refine else self.algorithm.answer()
        rivals = filter(len, (self.algorithm.answer(), self._held))
        # Where items may lower the value, a set must not win by being small.
        by_size = not self._spec.objective.traits.monotone
        return max(rivals, key=lambda rival: (by_size * len(rival), rival.value(self.sample.count)))

    @property
    def sets(self) -> list[Selection]:
        return [self._held, *self.algorithm.save().sets]

    def held_items(self) -> list[Item]:
        """The answer's first."""
        return [item for selection in (self.answer(), *self.sets) for item in selection.members]

    def erase(
        self, frame: Frame, is_erased: Callable[[Item], bool], in_sample: Callable[[int, int], bool]
    ) -> None:
        items, sample = self.held_items(), self.sample.without(in_sample)
        if sample is not self.sample or any(map(is_erased, items)):
            self.sample, self._rarity = sample, Rarity()  # as places may have come free
            self.restart(frame, [item for item in items if not is_erased(item)])

    def header(self) -> bytes:
        sample, algorithm = self.sample, self.algorithm
        header = Header(
            sample.count, sample.capacity, algorithm.save().numbers, algorithm.evaluations
        )
        return msgspec.msgpack.encode(header)

    def tables(self) -> State:
        if self._written[0] != (sets := self.sets):  # which seldom change
            lists = [selection.members for selection in sets]
            positions = ([item.position for item in members] for members in lists)
            items = {item.position: item.record for members in lists for item in members}
            self._written = sets, dict(enumerate(map(msgspec.msgpack.encode, positions))), items
        tables = *self._written[1:], self.sample.rows, self.sample.origins, self._rarity.table
        return dict(zip(self._table_names, tables, strict=True))

    @property
    def item_count(self) -> int:
        return len(self.tables()[self._table_names[1]])

    def restore(self, header: Header, state: State) -> None:
        sets, items, rows, origins, rarity = (state.get(name, {}) for name in self._table_names)
        self._rarity = Rarity(rarity)
        former_rows, dimension = self.sample.rows, self.sample.dimension
        self.sample = replace(
            self.sample, capacity=header.capacity, count=header.count, rows=rows, origins=origins
        )
        if self._spec.objective.sampled and rows is not former_rows:
            slots = list(changed_rows(former_rows, rows))
            self.objective.resample(np.array(slots, np.int64), self.sample.read(slots), len(rows))
        # A set that is unchanged keeps what it has worked out.
        known, selections = {(each.objective, each.members): each for each in self.sets}, []
        for number in range(len(sets)):
            positions = msgspec.msgpack.decode(sets[number], type=list[int])
            members = tuple(Item.stored(at, items[at], dimension) for at in positions)
            objective = self.algorithm.objective if number else self.objective
            if (objective, members) not in known:
                known[objective, members] = objective.select(members)
            selections.append(known[objective, members])
        self._held = selections[0]
        self.algorithm.load(Saved(header.algorithm, selections[1:]))
        self.algorithm.evaluations = header.evaluations

    @property
    def memory_bytes(self) -> int:
        return self.objective.memory_bytes + sum(each.memory_bytes for each in self.sets)
