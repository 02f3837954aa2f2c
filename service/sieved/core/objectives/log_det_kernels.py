"""The loops of log-det.

Let A be the inverse of I + K, k a candidate's similarities to the members, u = A k and
s = 1 + k(x, x) - k·u. Adding the candidate multiplies the determinant by s, and putting it in
place of member i multiplies it by s A[i, i] + u[i]².
"""

import numpy as np

from sieved.core.jit import Doubles, Floats, compiled, inlined
from sieved.core.lanes import WIDTH, filled, largest, load, maximum, multiply_add, total
from sieved.core.measures import COSINE, DOT
from sieved.core.objectives.base import TIE
from sieved.core.pairwise import Panel, fill_pairwise, is_among, is_zero, pack_arrays, part
from sieved.core.vectors import Arrays

_SCAN_ROWS = 16


@inlined
def _solve(inverse: Doubles, is_blank: bool, similarities: Floats, solved: Doubles) -> float:
    """Writes u into `solved` and returns s, in float64."""
    count = len(inverse)
    for member in range(count):
        solved[member] = 0.0
    for other in range(count):
        for member in range(count):
            solved[member] += inverse[other, member] * similarities[other]
    schur = 1.0 if is_blank else 2.0
    for member in range(count):
        schur -= solved[member] * similarities[member]
    return schur


@compiled
def bordered(inverse: Doubles, rows: Arrays, measure: int, decay: float) -> tuple[Doubles, float]:
    """The inverse with the last of `rows` added, and s."""
    count = len(inverse)
    column = np.empty((count + 1, WIDTH), np.float32)
    fill_pairwise(rows, pack_arrays(part(rows, count, count + 1)), measure, decay, column)
    similarities, solved = np.empty(count, np.float32), np.empty(count)
    for member in range(count):
        similarities[member] = column[member, 0]
    schur = _solve(inverse, measure == COSINE and is_zero(rows, count), similarities, solved)
    grown = np.empty((count + 1, count + 1))
    for row in range(count):
        scaled = solved[row] / schur
        for member in range(count):
            grown[row, member] = inverse[row, member] + scaled * solved[member]
        grown[row, count] = grown[count, row] = -scaled
    grown[count, count] = 1 / schur
    return grown, schur


@compiled
def without(inverse: Doubles, gone: int) -> Doubles:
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
def packed(inverse: Doubles) -> Floats:
    """As a panel. It is symmetric, so its rows can be read in order."""
    count = len(inverse)
    panel = np.empty((-(-count // WIDTH), count, WIDTH), np.float32)
    for row in range(count):
        for lane in range(len(panel) * WIDTH):
            panel[lane // WIDTH, row, lane % WIDTH] = inverse[row, lane] if lane < count else 0
    return panel


@inlined
def _rough_ratio(
    similarities: Floats,
    solved: Floats,
    row: int,
    diagonal: Floats,
    movable: Floats,
    swapping: bool,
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
        u = load(solved, row * stride + lane) * load(movable, lane)
        best = maximum(best, multiply_add(u, u, load(diagonal, lane) * schur))
    return float(largest(best))


@compiled
def first_passing(
    rows: Arrays,
    start: int,
    stop: int,
    members: Arrays,
    fixed: int,
    panel: Panel,
    inverse_panel: Floats,
    inverse: Doubles,
    measure: int,
    decay: float,
    least_ratio: float,
    swapping: bool,
) -> tuple[int, float, int]:
    """Screens candidates in float32, and decides the survivors in float64.

    The first `fixed` members never leave.
    """
    count, stride = len(inverse), len(inverse_panel) * WIDTH
    similarities = np.empty((_SCAN_ROWS, stride), np.float32)
    rough, solved = np.empty((_SCAN_ROWS, stride), np.float32), np.empty(count)
    diagonal, movable, peak = np.zeros(stride, np.float32), np.zeros(stride, np.float32), 1.0
    for member in range(count):
        peak = max(peak, inverse[member, member])
        if member >= fixed:
            diagonal[member], movable[member] = inverse[member, member], 1
    screen = least_ratio - 5e-7 * peak * (count + 32)  # some ten times float32's error
    for first in range(start, stop, _SCAN_ROWS):
        size = min(_SCAN_ROWS, stop - first)
        fill_pairwise(part(rows, first, first + size), panel, measure, decay, similarities)
        fill_pairwise(similarities[:size], inverse_panel, DOT, 0.0, rough)
        for row in range(size):
            if _rough_ratio(similarities, rough, row, diagonal, movable, swapping) < screen:
                continue
            index = first + row
            if swapping and is_among(rows, index, members):
                continue
            is_blank = measure == COSINE and is_zero(rows, index)
            schur = _solve(inverse, is_blank, similarities[row], solved)
            ratio, leaving = (0.0 if swapping else schur), -1
            for member in range(fixed, count if swapping else 0):
                swapped = schur * inverse[member, member] + solved[member] ** 2
                if swapped > ratio + TIE:
                    ratio, leaving = swapped, member - fixed
            if ratio >= least_ratio:
                return index, ratio, leaving
    return stop, 1.0, -1
