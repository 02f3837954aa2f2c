"""f(S) = log det(I + K), where K holds the members' similarities."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, cast

import numpy as np

from sieved.core.items import Arrivals, Item
from sieved.core.jit import Doubles, Floats
from sieved.core.objectives import log_det_kernels as kernels
from sieved.core.objectives.base import (
    Bar,
    Block,
    Nearest,
    Objective,
    ObjectiveOptions,
    Selection,
)
from sieved.core.pairwise import pack
from sieved.core.sample import Entrants
from sieved.core.similarity import Similarity

_SWAP_MARGIN = 1e-3  # of a member's mean part of the value


class LogDetOptions(ObjectiveOptions):
    """Diverse and unusual items: log det(I + the members' similarity matrix)."""

    type: Literal["log_det"] = "log_det"

    def build(self, similarity: Similarity, dimension: int) -> Objective:
        return LogDet(similarity, dimension)


@dataclass(slots=True)
class _Block(Block):
    rows: Floats


class LogDet(Objective):
    largest_gain = math.log(2)

    def select(self, members: Sequence[Item]) -> Selection:
        return _Selection(self, tuple(members), self.rows_of(members))

    def blocks(self, arrivals: Arrivals, entrants: Entrants) -> Iterator[Block]:
        positions = np.arange(arrivals.first_position, arrivals.first_position + len(arrivals))
        yield _Block(arrivals, positions, self.similarity.prepare(arrivals.vectors))

    def swap_bar(self, k: int) -> Bar:
        return Bar(1e-9, _SWAP_MARGIN / k)

    def matrix(self, rows: Floats) -> Doubles:
        matrix = self.similarity.between(rows, rows).astype(np.float64)
        np.fill_diagonal(matrix, 1 + self.similarity.to_itself(rows))
        return matrix

    def gains(self, members: Sequence[Item], nearest: Nearest | None) -> Doubles:
        """What each member adds when they are taken greedily: a pivoted Cholesky factorization."""
        matrix = self.matrix(self.rows_of(members))
        residual, factor = matrix.diagonal().copy(), np.zeros_like(matrix)
        gains = np.zeros(len(members))
        for step in range(len(members)):
            best = int(residual.argmax())
            gains[best] = math.log(max(residual[best], 1.0))
            column = matrix[best] - factor[:step, best] @ factor[:step]
            factor[step] = column / math.sqrt(residual[best])
            residual -= factor[step] ** 2
            residual[best] = -np.inf
        return gains


class _Inverse(NamedTuple):
    matrix: Doubles
    # log det((I + K) / 2), kept up by increments. Unlike f(S) itself it is exactly 0, however it
    # was reached, for members that are far apart, which is where ThreeSieves meets exact ties.
    half_log_det: float

    @property
    def value(self) -> float:
        return len(self.matrix) * math.log(2) + self.half_log_det


class _Selection(Selection):
    def __init__(
        self,
        objective: LogDet,
        members: tuple[Item, ...],
        rows: Floats,
        inverse: _Inverse | None = None,
    ) -> None:
        self._objective, self.members, self._rows = objective, members, rows
        self._known_inverse = inverse
        self._known_panels: tuple[Floats, Floats] | None = None

    @property
    def _inverse(self) -> _Inverse:
        if self._known_inverse is None:
            matrix = np.linalg.inv(self._objective.matrix(self._rows))
            self._known_inverse = _Inverse(
                np.ascontiguousarray(matrix, np.float64), self._half_log_det
            )
        return self._known_inverse

    @property
    def _panels(self) -> tuple[Floats, Floats]:
        if self._known_panels is None:
            self._known_panels = pack(self._rows), kernels.packed(self._inverse.matrix)
        return self._known_panels

    @cached_property
    def _half_log_det(self) -> float:
        factor = np.linalg.cholesky(self._objective.matrix(self._rows) / 2)
        return 2 * float(np.log(factor.diagonal()).sum())

    def _scan(
        self, block: Block, start: int, stop: int, bar: Bar, swapping: bool
    ) -> tuple[int, float, int]:
        similarity, inverse = self._objective.similarity, self._inverse
        rounding = 1e-15 + 4e-16 * abs(bar.constant)  # an exact tie passes, and nothing short of it
        least_ratio = math.exp(min(bar.constant + bar.per_value * inverse.value - rounding, 100))
        return kernels.first_passing(
            cast(_Block, block).rows,
            start,
            stop,
            self._rows,
            *self._panels,
            inverse.matrix,
            similarity.measure,
            similarity.decay,
            least_ratio,
            swapping,
        )

    def first_gaining(self, block: Block, start: int, stop: int, bar: Bar) -> tuple[int, float]:
        index, ratio, _ = self._scan(block, start, stop, bar, swapping=False)
        return index, math.log(ratio)

    def first_swap(self, block: Block, start: int, stop: int, bar: Bar) -> tuple[int, int]:
        index, _, member = self._scan(block, start, stop, bar, swapping=True)
        return index, member

    def add(self, item: Item) -> Selection:
        similarity, (inverse, half_log_det) = self._objective.similarity, self._inverse
        rows = np.concatenate((self._rows, self._objective.rows_of((item,))))
        grown, ratio = kernels.bordered(inverse, rows, similarity.measure, similarity.decay)
        inverse_now = _Inverse(grown, half_log_det + math.log(ratio / 2))
        return _Selection(self._objective, (*self.members, item), rows, inverse_now)

    def remove(self, member: int) -> Selection:
        inverse, half_log_det = self._inverse
        half_log_det += math.log(2 * inverse[member, member])
        shrunk = _Inverse(kernels.without(inverse, member), half_log_det)
        members = self.members[:member] + self.members[member + 1 :]
        rows = np.concatenate((self._rows[:member], self._rows[member + 1 :]))
        return _Selection(self._objective, members, rows, shrunk)

    def value_at(self, block: Block, index: int) -> float:
        return self._inverse.value

    def value(self, seen: int) -> float:
        return max(len(self) * math.log(2) + self._half_log_det, 0.0)

    @property
    def memory_bytes(self) -> int:
        return 2 * self._rows.nbytes + 12 * len(self) ** 2
