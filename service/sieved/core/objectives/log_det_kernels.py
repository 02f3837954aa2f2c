"""The loops of log-det.

Let A be the inverse of I + K, k a candidate's similarities to the members, u = A k and
s = 1 + k(x, x) - k·u. Adding the candidate multiplies the determinant by s, and putting it in
place of member i multiplies it by s A[i, i] + u[i]².

A's rows are padded with zeros to whole lanes. A place without a member has a row and a column of
zeros, so members come and go by changing A where it lies.
"""

import math

import numpy as np

from sieved.core.jit import Doubles, Floats, Integers, compiled, inlined
from sieved.core.lanes import (
    WIDTH,
    filled,
    largest,
    load,
    maximum,
    multiply_add,
    narrowed,
    store,
    total,
    widened,
)
from sieved.core.measures import COSINE, DOT
from sieved.core.objectives.selection import TIE
from sieved.core.objectives.succession import former_members, succeed
from sieved.core.pairwise import (
    Panel,
    fill_pairwise,
    handles_in,
    is_zero,
    pack_arrays,
    part,
    twin_of,
)
from sieved.core.vectors import Arrays

_SCAN_ROWS, _SOLVE_ROWS = 16, 8


@compiled
def padded(inverse: Doubles, count: int) -> Doubles:
    """A copy with so many places."""
    copy = np.zeros((count, -(-count // WIDTH) * WIDTH))
    for row in range(np.uint64(len(inverse))):
        for member in range(np.uint64(len(inverse))):
            copy[row, member] = inverse[row, member]
    return copy


@compiled
def arranged(inverse: Doubles, places: Integers) -> Doubles:
    """A copy with these places alone, in this order."""
    copy = padded(inverse[:0], len(places))
    for row in range(np.uint64(len(places))):
        source = np.uint64(places[row])
        for member in range(np.uint64(len(places))):
            copy[row, member] = inverse[source, np.uint64(places[member])]
    return copy


@inlined
def _solve(inverse: Doubles, is_blank: bool, similarities: Floats, solved: Doubles) -> float:
    """Writes u into `solved` and returns s, in float64."""
    (count, stride), explained = inverse.shape, filled(0.0)
    for at in range(0, stride, WIDTH):
        store(solved, at, filled(0.0))
    for first in range(0, count, _SOLVE_ROWS):  # several, to spare loads and stores of u
        for at in range(0, stride, WIDTH):
            sums = load(solved, at)
            for other in range(np.uint64(first), np.uint64(min(first + _SOLVE_ROWS, count))):
                row = load(inverse, np.int64(other) * stride + at)
                sums = multiply_add(row, similarities[other], sums)
            store(solved, at, sums)
    for at in range(0, stride, WIDTH):
        explained = multiply_add(load(solved, at), widened(load(similarities, at)), explained)
    return float((1.0 if is_blank else 2.0) - total(explained))


@inlined
def _add_outer(inverse: Doubles, vector: Doubles, divisor: float) -> None:
    count, stride = inverse.shape
    for row in range(count):
        factor = vector[row] / divisor
        for at in range(0, stride, WIDTH):
            place = row * stride + at
            store(inverse, place, multiply_add(load(vector, at), factor, load(inverse, place)))


@compiled
def join(inverse: Doubles, rows: Arrays, place: int, measure: int, decay: float) -> float:
    """The row of that empty place becomes a member. Gives s."""
    count, stride = inverse.shape
    column = np.empty((count, WIDTH), np.float32)
    fill_pairwise(rows, pack_arrays(part(rows, place, place + 1)), measure, decay, column)
    similarities, solved = np.zeros(stride, np.float32), np.empty(stride)
    for member in range(count):
        similarities[member] = column[member, 0]
    schur = _solve(inverse, measure == COSINE and is_zero(rows, place), similarities, solved)
    solved[place] = -1
    _add_outer(inverse, solved, schur)
    return schur


@compiled
def leave(inverse: Doubles, place: int) -> None:
    _add_outer(inverse, inverse[place].copy(), -inverse[place, place])
    for member in range(len(inverse)):
        inverse[place, member] = inverse[member, place] = 0  # but for rounding, they are


@inlined
def _pack_into(inverse: Doubles, panel: Floats) -> None:
    """It is symmetric, so its rows can be read in order."""
    count, stride = inverse.shape
    for row in range(count):
        for group in range(len(panel)):
            lanes = narrowed(load(inverse, row * stride + group * WIDTH))
            store(panel, (group * count + row) * WIDTH, lanes)


@compiled
def packed(inverse: Doubles) -> Floats:
    panel = np.empty((inverse.shape[1] // WIDTH, len(inverse), WIDTH), np.float32)
    _pack_into(inverse, panel)
    return panel


@inlined
def _swap_ratio(inverse: Doubles, solved: Doubles, schur: float, member: int) -> float:
    return float(schur * inverse[member, member] + solved[member] ** 2)


@compiled
def ratios(
    rows: Arrays, similarities: Floats, inverse: Doubles, measure: int, swappable: int
) -> Doubles:
    """For each row: s, and then the ratio for each of the last `swappable` members."""
    table, solved = np.empty((len(similarities), 1 + swappable)), np.empty(inverse.shape[1])
    fixed = len(inverse) - swappable
    for row in range(len(table)):
        is_blank = measure == COSINE and is_zero(rows, row)
        table[row, 0] = schur = _solve(inverse, is_blank, similarities[row], solved)
        for member in range(swappable):
            table[row, 1 + member] = _swap_ratio(inverse, solved, schur, fixed + member)
    return table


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


@inlined
def _screen(inverse: Doubles, fixed: int) -> tuple[Floats, Floats, float]:
    """For `_rough_ratio`, and some ten times its error. The first `fixed` members never leave."""
    (count, stride), peak = inverse.shape, 1.0
    diagonal, movable = np.zeros(stride, np.float32), np.zeros(stride, np.float32)
    for member in range(count):
        peak = max(peak, inverse[member, member])
        if member >= fixed:
            diagonal[member], movable[member] = inverse[member, member], 1
    return diagonal, movable, 5e-7 * peak * (count + 32)


@compiled
def swap_bounds(similarities: Floats, rough: Floats, inverse: Doubles, fixed: int) -> Doubles:
    """No less than each row's best ratio. `rough` is u in float32."""
    (diagonal, movable, error), bounds = _screen(inverse, fixed), np.empty(len(rough))
    for row in range(len(rough)):
        bounds[row] = _rough_ratio(similarities, rough, row, diagonal, movable, len(rough) > 0)
    return bounds + error


@compiled
def first_passing(
    rows: Arrays,
    start: int,
    stop: int,
    members: Arrays,
    movers: Integers,
    panel: Panel,
    inverse_panel: Floats,
    inverse: Doubles,
    measure: int,
    decay: float,
    least_gain: float,
    swapping: bool,
) -> tuple[int, float, int]:
    """Screens candidates in float32, and decides the survivors in float64.

    `movers` are the last places, oldest member first. It gives the index of the one that leaves.
    """
    count, stride = inverse.shape
    least_ratio = math.exp(min(least_gain, 100))
    similarities = np.empty((_SCAN_ROWS, stride), np.float32)
    rough, solved = np.empty((_SCAN_ROWS, stride), np.float32), np.empty(stride)
    diagonal, movable, error = _screen(inverse, count - len(movers))
    screen = least_ratio - error
    for first in range(start, stop, _SCAN_ROWS):
        size = min(_SCAN_ROWS, stop - first)
        fill_pairwise(part(rows, first, first + size), panel, measure, decay, similarities)
        fill_pairwise(similarities[:size], inverse_panel, DOT, 0.0, rough)
        for row in range(size):
            if _rough_ratio(similarities, rough, row, diagonal, movable, swapping) < screen:
                continue
            index = first + row
            if swapping and twin_of(rows, index, members) >= 0:
                continue
            is_blank = measure == COSINE and is_zero(rows, index)
            schur = _solve(inverse, is_blank, similarities[row], solved)
            ratio, leaving = (0.0 if swapping else schur), -1
            for mover in range(len(movers) if swapping else 0):
                swapped = _swap_ratio(inverse, solved, schur, movers[mover])
                if swapped > ratio + TIE:
                    ratio, leaving = swapped, mover
            if ratio >= least_ratio:
                return index, ratio, leaving
    return stop, 1.0, -1


@compiled
def swap_along(
    rows: Arrays,
    members: Arrays,
    movers: Integers,
    inverse_panel: Floats,
    inverse: Doubles,
    measure: int,
    decay: float,
    least_gain: float,
    per_value: float,
) -> tuple[float, Integers]:
    """Makes each swap that gains enough, and changes all but the rows, whose storage `members`
    shares. A newcomer takes the place of the member that leaves.

    Gives the gain, and the members' sources, oldest first.
    """
    table, start, stop = handles_in(members), int(np.int64(0)), len(handles_in(rows))
    sources, gained = former_members(len(movers)), 0.0
    while start < stop:
        panels, bar = (pack_arrays(members), inverse_panel), least_gain + per_value * gained
        index, ratio, leaving = first_passing(
            rows, start, stop, members, movers, *panels, inverse, measure, decay, bar, stop > 0
        )
        if index < stop:
            place, gained = movers[leaving], gained + math.log(ratio)
            for axis in range(table.shape[1]):
                table[place, axis] = handles_in(rows)[index, axis]
            leave(inverse, place)
            join(inverse, members, place, measure, decay)
            _pack_into(inverse, inverse_panel)
            succeed(movers, leaving, place)
            succeed(sources, leaving, index)
        start = index + 1
    return gained, sources
