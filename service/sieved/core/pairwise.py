"""Every row against every member: the hot loop under all objectives.

Members are packed into a *panel* of shape (groups, dimension, WIDTH), one member to a lane.
Each result depends on its own two vectors alone, so it is the same however a stream is cut.
"""

import math

import numpy as np

from sieved.core.jit import Floats, compiled, inlined
from sieved.core.lanes import (
    WIDTH,
    Lanes,
    add_to_exponent,
    filled,
    load,
    maximum,
    minimum,
    multiply_add,
    store,
)

DOT, SQUARED_DISTANCE, COSINE, RBF = range(4)

_TILE_ROWS = 8  # enough independent sums to keep two multiply-add units busy
_ROUNDER = 1.5 * 2**23  # adding it to a float32 leaves the nearest whole number in the low bits
_EXP2_SERIES = tuple(math.log(2) ** power / math.factorial(power) for power in range(6, -1, -1))


@compiled
def pack(members: Floats) -> Floats:
    """The members as a panel. Spare lanes hold zeros."""
    count, dimension = members.shape
    panel = np.zeros((-(-count // WIDTH), dimension, WIDTH), np.float32)
    for member in range(count):
        for axis in range(dimension):
            panel[member // WIDTH, axis, member % WIDTH] = members[member, axis]
    return panel


@inlined
def _exp2(power: Lanes) -> Lanes:
    """2 ** power for power <= 0, to within 2e-7."""
    power = maximum(power, -30.0)
    shifted = power + _ROUNDER
    fraction = power - (shifted - _ROUNDER)
    series = filled(np.float32(_EXP2_SERIES[0]))
    for term in range(1, len(_EXP2_SERIES)):
        series = multiply_add(series, fraction, _EXP2_SERIES[term])
    return add_to_exponent(series, shifted)


@inlined
def _step(sums: Lanes, members: Lanes, number: np.float32, subtract: bool) -> Lanes:
    # Subtracting first, unlike |x|² + |y|² - 2xy, loses nothing when the data has a large offset.
    if subtract:
        difference = members - number
        return multiply_add(difference, difference, sums)
    return multiply_add(members, number, sums)


@inlined
def _tile(rows: Floats, first: int, panel: Floats, group: int, subtract: bool) -> tuple[Lanes, ...]:
    last = len(rows) - 1  # a short tile repeats its last row
    r1, r2, r3 = min(first + 1, last), min(first + 2, last), min(first + 3, last)
    r4, r5, r6 = min(first + 4, last), min(first + 5, last), min(first + 6, last)
    r7 = min(first + 7, last)
    s0 = s1 = s2 = s3 = s4 = s5 = s6 = s7 = filled(np.float32(0))
    depth = panel.shape[1]
    for axis in range(depth):
        members = load(panel, (group * depth + axis) * WIDTH)
        s0 = _step(s0, members, rows[first, axis], subtract)
        s1 = _step(s1, members, rows[r1, axis], subtract)
        s2 = _step(s2, members, rows[r2, axis], subtract)
        s3 = _step(s3, members, rows[r3, axis], subtract)
        s4 = _step(s4, members, rows[r4, axis], subtract)
        s5 = _step(s5, members, rows[r5, axis], subtract)
        s6 = _step(s6, members, rows[r6, axis], subtract)
        s7 = _step(s7, members, rows[r7, axis], subtract)
    return s0, s1, s2, s3, s4, s5, s6, s7


@inlined
def _finish(sums: Lanes, measure: int, decay: float) -> Lanes:
    if measure < COSINE:
        return sums
    similarity = _exp2(sums * -decay) if measure == RBF else minimum(sums, 1.0)
    # As multiples of 2**-24, similarities add up exactly in float64, in any order.
    return (similarity + 1.0) - 1.0


@compiled
def _fill(
    rows: Floats, panel: Floats, measure: int, decay: float, out: Floats, strides: tuple[int, int]
) -> None:
    last, (row_stride, group_stride) = len(rows) - 1, strides
    for first in range(0, len(rows), _TILE_ROWS):
        for group in range(len(panel)):
            if measure in (RBF, SQUARED_DISTANCE):
                sums = _tile(rows, first, panel, group, True)
            else:
                sums = _tile(rows, first, panel, group, False)
            for row in range(_TILE_ROWS):
                offset = min(first + row, last) * row_stride + group * group_stride
                store(out, offset, _finish(sums[row], measure, decay))


@inlined
def fill_pairwise(rows: Floats, panel: Floats, measure: int, decay: float, out: Floats) -> None:
    """`pairwise` for other kernels."""
    # Adding 0 hides a constant, for which numba would compile another copy.
    _fill(rows, panel, measure + 0, decay, out, (out.shape[1], WIDTH))


def pairwise(rows: Floats, panel: Floats, measure: int, decay: float = 0.0) -> Floats:
    """[row, member] = x·y, |x-y|², the cosine of unit vectors, or 2 ** (-decay |x-y|²).

    Spare lanes get a column too.
    """
    out = np.empty((len(rows), len(panel) * WIDTH), np.float32)
    _fill(rows, panel, measure, decay, out, (out.shape[1], WIDTH))
    return out


def pairwise_panel(rows: Floats, panel: Floats, measure: int, decay: float) -> Floats:
    """The same as [group, row, lane], in which a pass down the rows reads memory in order."""
    out = np.empty((len(panel), len(rows), WIDTH), np.float32)
    _fill(rows, panel, measure, decay, out.reshape(-1, WIDTH), (WIDTH, len(rows) * WIDTH))
    return out


@compiled
def first_unlike(rows: Floats, start: int, members: Floats) -> int:
    """The first row from `start` on that equals no member, or the number of rows."""
    for row in range(start, len(rows)):
        for member in range(len(members)):
            axis = 0
            while axis < rows.shape[1] and rows[row, axis] == members[member, axis]:
                axis += 1
            if axis == rows.shape[1]:
                break
        else:
            return row
    return len(rows)
