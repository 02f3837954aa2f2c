"""f(S) = the mean, over the stream, of an item's similarity to its nearest member."""

from collections.abc import Callable, Sequence
from typing import Literal, cast

import numpy as np

from sieved.core.frame import Frame, Population
from sieved.core.ground import Ground
from sieved.core.items import Arrivals, Item
from sieved.core.jit import Doubles, Floats, Integers
from sieved.core.objectives import facility_kernels as kernels
from sieved.core.objectives.base import Objective, ObjectiveOptions, Sampled
from sieved.core.objectives.facility_cover import CoverSelection, best_cover
from sieved.core.objectives.facility_pool import FacilityPool
from sieved.core.objectives.facility_reference import OnReference
from sieved.core.objectives.on_sample import OnSample, SampleBlock
from sieved.core.objectives.selection import BLOCK_SIZE, Bar, Block, Selection
from sieved.core.objectives.succession import members_from
from sieved.core.pool import Pool
from sieved.core.reference import Reference
from sieved.core.sample import stream_weights
from sieved.core.vectors import Vectors, arrays, in_one_storage, joined

_SWAP_MARGIN, _COARSE_MARGIN = 0.01, 0.2  # of a member's mean part of what is still uncovered


class FacilityLocationOptions(ObjectiveOptions):
    """Representative items: the mean similarity of the stream to its nearest member."""

    type: Literal["facility_location"] = "facility_location"
    reference: Reference = None
    """Items to cover in place of the stream, such as queries. Every item is then judged."""

    @property
    def sampled(self) -> bool:
        return self.reference is None

    def build(self, frame: Frame) -> Objective:
        return FacilityLocation(self, frame) if self.sampled else OnReference(self, frame)

    def pool(self, ground: Ground) -> Pool:
        return FacilityPool(ground)


class FacilityLocation(OnSample):
    @property
    def largest_gain(self) -> float:
        return 1.0

    def floors_of(self, rows: Vectors) -> Floats:
        floors, known = np.zeros((len(rows), 2), np.float32), len(self.given.known)
        for column, given in enumerate((self.given_rows[known:], self.given_rows[:known])):
            if len(given):  # rounded as similarities are, so that sums stay exact
                floors[:, column] = (self.similarity.nearest(rows, given)[1].clip(0, 1) + 1) - 1
        np.maximum(floors[:, 0], floors[:, 1], out=floors[:, 0])
        return floors

    def select(self, members: Sequence[Item]) -> Selection:
        return _Selection(self, tuple(members), self.rows_of(members))

    def swap_bar(self, k: int, coarse: bool = False) -> Bar:
        margin = (_COARSE_MARGIN if coarse else _SWAP_MARGIN) / k
        return Bar(margin + 1e-9, -margin)

    def gains(self, members: Sequence[Item], stream: Sampled) -> Doubles:
        """What the items nearest to each member bring to the mean."""
        nearest = stream.nearest
        assert nearest is not None
        covered = nearest.weight * nearest.similarity.clip(0, 1)
        count = len(self.given.pinned) + len(members)
        return np.asarray(np.bincount(nearest.member, covered, count), np.float64)

    def novelty(self, members: Sequence[Item], stream: Sampled) -> Callable[[Arrivals], Doubles]:
        """How much of itself a row finds uncovered. On the sample a rare one would gain 0."""
        similarity, held = self.similarity, self.rows_of((*self.given.items, *members))

        def uncovered(items: Arrivals) -> Doubles:
            rows = similarity.prepare(items.vectors)
            covered = similarity.nearest(rows, held)[1].clip(0, 1) if len(held) else 0
            return (similarity.to_itself(rows) - covered).clip(0)

        return uncovered

    def choose(
        self, candidates: Sequence[Item], k: int, chosen: int, population: Population | None
    ) -> tuple[Item, ...]:
        assert population is not None
        bar = Bar(_SWAP_MARGIN / k, -_SWAP_MARGIN / k)
        return best_cover(self, candidates, k, chosen, population, bar)


class _Selection(CoverSelection):
    objective: FacilityLocation

    def _scan(
        self, block: Block, start: int, stop: int, bar: Bar, swappable: int
    ) -> tuple[int, float, int]:
        block, cover = cast(SampleBlock, block), self._cover()
        return kernels.first_passing(
            block.similarities,
            block.sample_sizes,
            start,
            stop,
            cover.similarities,
            cover.members,
            swappable,
            *bar,
        )

    def after_swaps(self, block: Block, start: int, stop: int, bar: Bar) -> Selection:
        """In one kernel, as swaps come thick and fast in every new pane."""
        if start >= stop or (start := self.first_swap(block, start, stop, bar)[0]) >= stop:
            return self
        block, objective = cast(SampleBlock, block), self.objective
        rows, held = in_one_storage(block.rows, joined([self._rows]))
        cover = self._cover().resized(len(objective.stamps))
        sources = kernels.swap_along(
            (arrays(rows), block.similarities, block.mortals, block.sample_sizes),
            start,
            stop,
            arrays(held),
            (*cover,),
            (objective.stamps, arrays(objective.rows), objective.floors),
            objective.similarity.measure,
            objective.similarity.decay,
            (*bar,),
        )
        members = members_from(sources, self.members, block, 0)
        return _Selection(objective, members, joined([held]), cover)

    def _sums(self, block: Block, chosen: Integers, swappable: int) -> tuple[Doubles, Integers]:
        block, (near, members, _) = cast(SampleBlock, block), self._cover()
        sums = kernels.sums_of(block.similarities, chosen, near, members, swappable)
        return sums, block.sample_sizes[chosen]

    def losses(self, block: Block, index: int) -> Doubles:
        block = cast(SampleBlock, block)
        return np.asarray(self._losses(block.seen_by(index)) / block.sample_sizes[index])

    def values(self, block: Block, chosen: Integers) -> Doubles:
        sums, sizes = self._sums(block, chosen, 0)
        return sums[:, 0] / sizes

    def value(self, seen: int) -> float:
        objective = self.objective
        positions = [member.position for member in self.members]
        weights, own_weight = stream_weights(objective.sampled_positions, positions, seen)
        others = self._cover().similarities[BLOCK_SIZE:, 0]
        own = objective.similarity.to_itself(self._rows)
        if objective.given.known:
            others = others - objective.floors[BLOCK_SIZE:, 1]
            own = own - objective.floors_of(self._rows)[:, 1]
        return float((weights * others).sum() + own_weight * own.sum())
