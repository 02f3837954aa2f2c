"""f(S) = log det(I + K), where K holds the members' similarities.

Given items lead the matrix. A known one has next to no 1 on its diagonal: with it, a copy of it
would still gain ln 1.5, which is more than most new items do.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, cast

import numpy as np

from sieved.core.frame import Frame, Population
from sieved.core.ground import Ground
from sieved.core.items import Arrivals, Item
from sieved.core.jit import Doubles, Floats, Integers
from sieved.core.measures import DOT
from sieved.core.objectives import log_det_kernels as kernels
from sieved.core.objectives.base import Objective, ObjectiveOptions, Sampled
from sieved.core.objectives.log_det_pool import LogDetPool
from sieved.core.objectives.selection import Bar, Block, Selection
from sieved.core.objectives.succession import members_from
from sieved.core.pairwise import Panel, pack, pairwise
from sieved.core.pool import Pool
from sieved.core.solvers.problem import Traits
from sieved.core.vectors import Vectors, arrays, in_one_storage, joined

_KNOWN_DIAGONAL = 0.02


class LogDetOptions(ObjectiveOptions):
    """Diverse and unusual items: log det(I + the members' similarity matrix)."""

    type: Literal["log_det"] = "log_det"

    @property
    def most_known(self) -> int:
        return 1000  # each arrival costs the square of their number

    @property
    def is_steep(self) -> bool:
        return False

    @property
    def traits(self) -> Traits:
        return Traits(takes_copies=False)

    def build(self, frame: Frame) -> Objective:
        return LogDet(self, frame)

    def pool(self, ground: Ground) -> Pool:
        return LogDetPool(ground)


@dataclass(slots=True)
class _Block(Block):
    rows: Vectors


@dataclass(slots=True)
class _Pool(_Block):
    """Candidates that are items already."""

    candidates: Sequence[Item]

    def item(self, index: int) -> Item:
        return self.candidates[index]


class LogDet(Objective):
    @property
    def largest_gain(self) -> float:
        return math.log(2)

    def select(self, members: Sequence[Item]) -> Selection:
        return _Selection(self, tuple(members), self._with_given(members))

    def _with_given(self, members: Sequence[Item]) -> Vectors:
        return joined((self.given_rows, self.rows_of(members)))

    def block_of(self, arrivals: Arrivals) -> Block:
        return _Block(arrivals, arrivals.positions, self.similarity.prepare(arrivals.vectors))

    def _diagonal(self, rows: Vectors) -> Doubles:
        diagonal = 1 + self.similarity.to_itself(rows)
        diagonal[: len(self.given.known)] -= 1 - _KNOWN_DIAGONAL
        return diagonal

    def matrix(self, rows: Vectors) -> Doubles:
        matrix = self.similarity.between(rows, rows).astype(np.float64)
        np.fill_diagonal(matrix, self._diagonal(rows))
        return matrix

    def _greedy(self, rows: Vectors, first: int, steps: int) -> dict[int, float]:
        """The rows that a pivoted Cholesky factorization takes after the `first`, with gains."""
        residual, factor, gains = self._diagonal(rows), np.zeros((steps, len(rows))), {}
        for step in range(steps):
            best = step if step < first else int(residual.argmax())
            gains[best] = math.log(max(residual[best], 1.0))
            similarities = self.similarity.between(rows, rows[best : best + 1])[:, 0]
            column = similarities - factor[:step, best] @ factor[:step]
            factor[step] = column / math.sqrt(residual[best])
            residual -= factor[step] ** 2
            residual[best] = -np.inf
        return gains

    def gains(self, members: Sequence[Item], stream: Sampled) -> Doubles:
        """What each adds when they are taken greedily."""
        rows, known = self._with_given(members), len(self.given.known)
        gains = self._greedy(rows, known, len(rows))
        return np.array([gains[row] for row in range(known, len(rows))])

    def novelty(self, members: Sequence[Item], stream: Sampled) -> Callable[[Arrivals], Doubles]:
        held = self._with_given(members)
        inverse = np.linalg.inv(self.matrix(held))

        def gains(items: Arrivals) -> Doubles:
            rows = self.similarity.prepare(items.vectors)
            similarities = self.similarity.between(rows, held).astype(np.float64)
            explained = (similarities @ inverse * similarities).sum(axis=1)
            return np.asarray(np.log1p((self.similarity.to_itself(rows) - explained).clip(0)))

        return gains

    def choose(
        self, candidates: Sequence[Item], k: int, chosen: int, population: Population | None
    ) -> tuple[Item, ...]:
        rows, given = self._with_given(candidates), len(self.given_rows)
        taken = range(given + k) if chosen == k else self._greedy(rows, given + chosen, given + k)
        selection = self.select([candidates[row - given] for row in taken if row >= given])
        pool = _Pool(cast(Arrivals, None), np.arange(len(candidates)), rows[given:], candidates)
        while True:
            former = selection
            selection = former.after_swaps(pool, 0, len(pool), self.swap_bar(k))
            if selection is former:
                return tuple(sorted(selection.members))


class _Inverse(NamedTuple):
    matrix: Doubles
    # f(S) less ln 2 for each row, kept up by increments. Unlike f(S) it is exactly 0, however
    # it was reached, for members that are far apart, which is where ThreeSieves meets exact ties.
    half_log_det: float

    @property
    def value(self) -> float:
        return len(self.matrix) * math.log(2) + self.half_log_det


class _Selection(Selection):
    objective: LogDet

    def __init__(
        self,
        objective: LogDet,
        members: tuple[Item, ...],
        rows: Vectors,
        inverse: _Inverse | None = None,
    ) -> None:
        self.objective, self.members, self._rows = objective, members, rows
        self._given = len(rows) - len(members)
        self._known_inverse = inverse

    @property
    def _inverse(self) -> _Inverse:
        if self._known_inverse is None:
            matrix = np.asarray(np.linalg.inv(self.objective.matrix(self._rows)), np.float64)
            self._known_inverse = _Inverse(kernels.padded(matrix, len(matrix)), self._half_log_det)
        return self._known_inverse

    @cached_property
    def _panel(self) -> Panel:
        return pack(self._rows)

    @cached_property
    def _inverse_panel(self) -> Floats:
        return kernels.packed(self._inverse.matrix)

    @cached_property
    def _half_log_det(self) -> float:
        known = len(self.objective.given.known)
        factor = np.linalg.cholesky(self.objective.matrix(self._rows) / 2)
        return 2 * float(np.log(factor.diagonal()[known:]).sum()) - known * math.log(2)

    def _least_gain(self, bar: Bar) -> float:
        rounding = 1e-15 + 4e-16 * abs(bar.constant)  # an exact tie passes, and nothing short of it
        return bar.constant + bar.per_value * self._inverse.value - rounding

    def _scan(
        self, block: Block, start: int, stop: int, bar: Bar, swapping: bool
    ) -> tuple[int, float, int]:
        similarity, inverse = self.objective.similarity, self._inverse
        return kernels.first_passing(
            arrays(cast(_Block, block).rows),
            start,
            stop,
            arrays(self._rows),
            np.arange(self._given, len(self._rows)),
            self._panel,
            self._inverse_panel,
            inverse.matrix,
            similarity.measure,
            similarity.decay,
            self._least_gain(bar),
            swapping,
        )

    def _alike(self, rows: Vectors) -> Floats:
        similarity = self.objective.similarity
        return pairwise(rows, self._panel, similarity.measure, similarity.decay)

    def _ratios(self, block: Block, chosen: Integers, swappable: int) -> Doubles:
        rows, measure = cast(_Block, block).rows[chosen], self.objective.similarity.measure
        inverse = self._inverse.matrix
        return kernels.ratios(arrays(rows), self._alike(rows), inverse, measure, swappable)

    def gains(self, block: Block, chosen: Integers) -> Doubles:
        return np.log(self._ratios(block, chosen, 0))[:, 0]

    def swap_gains(self, block: Block, chosen: Integers) -> Doubles:
        return np.log(self._ratios(block, chosen, len(self)))[:, 1:]

    def best_swap_gains(self, block: Block, chosen: Integers) -> Doubles:
        alike = self._alike(cast(_Block, block).rows[chosen])
        rough = pairwise(alike, self._inverse_panel, DOT)
        return np.log(kernels.swap_bounds(alike, rough, self._inverse.matrix, self._given))

    def losses(self, block: Block, index: int) -> Doubles:
        return np.asarray(-np.log(self._inverse.matrix.diagonal()[self._given :]))

    def values(self, block: Block, chosen: Integers) -> Doubles:
        return np.full(len(chosen), self._inverse.value)

    def first_gaining(self, block: Block, start: int, stop: int, bar: Bar) -> tuple[int, float]:
        index, ratio, _ = self._scan(block, start, stop, bar, swapping=False)
        return index, math.log(ratio)

    def first_swap(self, block: Block, start: int, stop: int, bar: Bar) -> tuple[int, int]:
        index, _, member = self._scan(block, start, stop, bar, swapping=True)
        return index, member

    def after_swaps(self, block: Block, start: int, stop: int, bar: Bar) -> Selection:
        """In one kernel, as swaps come thick and fast in every new pane."""
        if start >= stop or (start := self.first_swap(block, start, stop, bar)[0]) >= stop:
            return self
        similarity, inverse = self.objective.similarity, self._inverse
        rows, held = in_one_storage(cast(_Block, block).rows[start:stop], joined([self._rows]))
        places, matrix = np.arange(len(held)), inverse.matrix.copy()
        gain, sources = kernels.swap_along(
            arrays(rows),
            arrays(held),
            places[self._given :],
            self._inverse_panel.copy(),
            matrix,
            similarity.measure,
            similarity.decay,
            self._least_gain(bar),
            bar.per_value,
        )
        members = members_from(sources, self.members, block, start)
        swapped = _Inverse(kernels.arranged(matrix, places), inverse.half_log_det + gain)
        return _Selection(self.objective, members, joined([held[places]]), swapped)

    def add(self, item: Item) -> Selection:
        similarity, (inverse, half_log_det) = self.objective.similarity, self._inverse
        rows = joined((self._rows, self.objective.rows_of((item,))))
        matrix = kernels.padded(inverse, len(rows))
        ratio = kernels.join(
            matrix, arrays(rows), len(inverse), similarity.measure, similarity.decay
        )
        grown = _Inverse(matrix, half_log_det + math.log(ratio / 2))
        return _Selection(self.objective, (*self.members, item), rows, grown)

    def remove(self, member: int) -> Selection:
        (inverse, half_log_det), place = self._inverse, self._given + member
        half_log_det += math.log(2 * inverse[place, place])
        kernels.leave(matrix := inverse.copy(), place)
        rest = np.arange(len(inverse) - 1)
        rest[place:] += 1
        shrunk = _Inverse(kernels.arranged(matrix, rest), half_log_det)
        members = self.members_without(member)
        return _Selection(self.objective, members, joined([self._rows[rest]]), shrunk)

    def value_at(self, block: Block, index: int) -> float:
        return self._inverse.value

    def value(self, seen: int) -> float:
        return max(len(self._rows) * math.log(2) + self._half_log_det, 0.0)

    @property
    def memory_bytes(self) -> int:
        return 2 * self._rows.nbytes + 12 * len(self._rows) ** 2
