"""f(S) = log det(I + K), where K holds the members' similarities.

Let A be the inverse of I + K, k a candidate's similarities to the members, u = A k and
s = 1 + k(x, x) - k·u. Adding the candidate multiplies the determinant by s, and putting it in
place of member i multiplies it by s A[i, i] + u[i]².
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, cast

import numpy as np

from sieved.core.items import Arrivals, Item
from sieved.core.jit import Doubles, Floats, compiled, inlined
from sieved.core.lanes import WIDTH, filled, largest, load, maximum, multiply_add, total
from sieved.core.objectives.base import (
    TIE,
    Bar,
    Block,
    Nearest,
    Objective,
    ObjectiveOptions,
    Selection,
)
from sieved.core.pairwise import COSINE, DOT, fill_pairwise, first_unlike, pack
from sieved.core.sample import Entrants
from sieved.core.similarity import Similarity

_SWAP_MARGIN = 1e-3  # of a member's mean part of the value
_SCAN_ROWS = 16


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
            self._known_panels = pack(self._rows), _packed(self._inverse.matrix)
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
        return _first_passing(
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
        grown, ratio = _bordered(inverse, rows, similarity.measure, similarity.decay)
        inverse_now = _Inverse(grown, half_log_det + math.log(ratio / 2))
        return _Selection(self._objective, (*self.members, item), rows, inverse_now)

    def remove(self, member: int) -> Selection:
        inverse, half_log_det = self._inverse
        half_log_det += math.log(2 * inverse[member, member])
        shrunk = _Inverse(_without(inverse, member), half_log_det)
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


@inlined
def _solve(
    inverse: Doubles, row: Floats, similarities: Floats, measure: int, solved: Doubles
) -> float:
    """Writes u into `solved` and returns s, in float64."""
    count = len(inverse)
    for member in range(count):
        solved[member] = 0.0
    for other in range(count):
        for member in range(count):
            solved[member] += inverse[other, member] * similarities[other]
    schur = 2.0
    if measure == COSINE:
        schur = 1.0
        for axis in range(len(row)):
            if row[axis] != 0:
                schur = 2.0
                break
    for member in range(count):
        schur -= solved[member] * similarities[member]
    return schur


@compiled
def _bordered(inverse: Doubles, rows: Floats, measure: int, decay: float) -> tuple[Doubles, float]:
    """The inverse with the last of `rows` added, and s."""
    count = len(inverse)
    column = np.empty((count + 1, WIDTH), np.float32)
    fill_pairwise(rows, pack(rows[count:]), measure, decay, column)
    similarities, solved = np.empty(count, np.float32), np.empty(count)
    for member in range(count):
        similarities[member] = column[member, 0]
    schur = _solve(inverse, rows[count], similarities, measure, solved)
    grown = np.empty((count + 1, count + 1))
    for row in range(count):
        scaled = solved[row] / schur
        for member in range(count):
            grown[row, member] = inverse[row, member] + scaled * solved[member]
        grown[row, count] = grown[count, row] = -scaled
    grown[count, count] = 1 / schur
    return grown, schur


@compiled
def _without(inverse: Doubles, gone: int) -> Doubles:
    count = len(inverse) - 1
    shrunk = np.empty((count, count))
    for row in range(count):
        old = row + (row >= gone)
        scaled = inverse[old, gone] / inverse[gone, gone]
        for member in range(gone):
            shrunk[row, member] = inverse[old, member] - scaled * inverse[gone, member]
        for member in range(gone, count):
            shrunk[row, member] = inverse[old, member + 1] - scaled * inverse[gone, member + 1]
    return shrunk


@compiled
def _packed(inverse: Doubles) -> Floats:
    """As a panel. It is symmetric, so its rows can be read in order."""
    count = len(inverse)
    panel = np.empty((-(-count // WIDTH), count, WIDTH), np.float32)
    for row in range(count):
        for lane in range(len(panel) * WIDTH):
            panel[lane // WIDTH, row, lane % WIDTH] = inverse[row, lane] if lane < count else 0
    return panel


@inlined
def _rough_ratio(
    similarities: Floats, solved: Floats, row: int, diagonal: Floats, swapping: bool
) -> float:
    """The determinant's ratio in float32, taking k(x, x) as 1."""
    stride = len(diagonal)
    sums = best = filled(np.float32(0))
    for offset in range(row * stride, (row + 1) * stride, WIDTH):
        sums = multiply_add(load(similarities, offset), load(solved, offset), sums)
    schur = np.float32(2) - total(sums)
    if not swapping:
        return float(schur)
    for lane in range(0, stride, WIDTH):
        part = load(solved, row * stride + lane)
        best = maximum(best, multiply_add(part, part, load(diagonal, lane) * schur))
    return float(largest(best))


@compiled
def _first_passing(
    rows: Floats,
    start: int,
    stop: int,
    members: Floats,
    panel: Floats,
    inverse_panel: Floats,
    inverse: Doubles,
    measure: int,
    decay: float,
    least_ratio: float,
    swapping: bool,
) -> tuple[int, float, int]:
    """Screens candidates in float32, and decides the survivors in float64."""
    count, stride = len(members), len(panel) * WIDTH
    similarities = np.empty((_SCAN_ROWS, stride), np.float32)
    rough, solved = np.empty((_SCAN_ROWS, stride), np.float32), np.empty(count)
    diagonal = np.zeros(stride, np.float32)
    for member in range(count):
        diagonal[member] = inverse[member, member]
    screen = least_ratio - 5e-7 * (count + 32)  # some ten times float32's error
    for first in range(start, stop, _SCAN_ROWS):
        size = min(_SCAN_ROWS, stop - first)
        fill_pairwise(rows[first : first + size], panel, measure, decay, similarities)
        fill_pairwise(similarities[:size], inverse_panel, DOT, 0.0, rough)
        for row in range(size):
            if _rough_ratio(similarities, rough, row, diagonal, swapping) < screen:
                continue
            index = first + row
            if swapping and first_unlike(rows[: index + 1], index, members) > index:
                continue
            schur = _solve(inverse, rows[index], similarities[row], measure, solved)
            ratio, leaving = (0.0 if swapping else schur), -1
            for member in range(count if swapping else 0):
                swapped = schur * inverse[member, member] + solved[member] ** 2
                if swapped > ratio + TIE:
                    ratio, leaving = swapped, member
            if ratio >= least_ratio:
                return index, ratio, leaving
    return stop, 1.0, -1
