"""pairwise.py's kernels for matrices. A panel has the shape (groups, dimension, WIDTH)."""

import numpy as np

from sieved.core.jit import Floats, Integers, compiled, inlined
from sieved.core.lanes import WIDTH, Lanes, filled, load, multiply_add, store, total, widened
from sieved.core.measures import RBF, SQUARED_DISTANCE, finish

_TILE_ROWS = 8  # enough independent sums to keep two multiply-add units busy


@compiled
def pack(members: Floats) -> Floats:
    count, dimension = members.shape
    panel = np.zeros((-(-count // WIDTH), dimension, WIDTH), np.float32)
    for member in range(count):
        group, lane = np.uint64(member // WIDTH), np.uint64(member % WIDTH)
        for axis in range(np.uint64(dimension)):
            panel[group, axis, lane] = members[member, axis]
    return panel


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


@compiled
def fill(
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
                store(out, offset, finish(sums[row], measure, decay))


@inlined
def handles(rows: Floats) -> Floats:
    return rows


@inlined
def count(rows: Floats) -> int:
    return len(rows)


@inlined
def part(rows: Floats, start: int, stop: int) -> Floats:
    return rows[start:stop]


@inlined
def gathered(rows: Floats, chosen: Integers) -> Floats:
    copies = np.empty((len(chosen), rows.shape[1]), rows.dtype)
    for index in range(len(chosen)):
        for axis in range(rows.shape[1]):
            copies[index, axis] = rows[np.uint64(chosen[index]), axis]
    return copies


@inlined
def is_zero(rows: Floats, row: int) -> bool:
    axis = 0
    while axis < rows.shape[1] and rows[row, axis] == 0:
        axis += 1
    return bool(axis == rows.shape[1])


@inlined
def are_equal(rows: Floats, row: int, others: Floats, other: int) -> bool:
    axis = 0
    while axis < rows.shape[1] and rows[row, axis] == others[other, axis]:
        axis += 1
    return bool(axis == rows.shape[1])


@inlined
def squared_distance(rows: Floats, row: int, others: Floats, other: int) -> float:
    depth, sums = rows.shape[1], filled(0.0)
    for axis in range(0, depth - WIDTH + 1, WIDTH):
        gap = widened(load(rows, row * depth + axis)) - widened(load(others, other * depth + axis))
        sums = multiply_add(gap, gap, sums)
    squared: float = total(sums)
    for axis in range(depth - depth % WIDTH, depth):
        squared += (np.float64(rows[row, axis]) - others[other, axis]) ** 2
    return squared
