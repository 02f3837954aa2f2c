"""Gains and swaps of a concave sum over features. Candidates and members are always sparse.

Putting x in the place of member i gains gain(x) - loss(i), plus what x makes up for on the features
that it shares with i. So each feature lists the members that hold it, each with its *rest*: the
total of the others. A feature's lowest rest is its *floor*. No swap gains more than x would gain
on the floors, less the smallest loss, nor more than x gains. Each screen costs one gain.
"""

import numpy as np
from numpy.typing import NDArray

from sieved.core.jit import Doubles, Integers, compiled, inlined
from sieved.core.objectives.curves import footing_at, for_each_curve, merged, rise
from sieved.core.objectives.feature_totals import (
    FOOTING,
    START,
    TOTAL,
    WEIGHT,
    Curve,
    Totals,
    slot_of,
)
from sieved.core.pairwise import twin_of
from sieved.core.vectors import SparseArrays

Holders = tuple[Integers, NDArray[np.uint32], Doubles, Doubles, Doubles, Doubles]
"""Each slot's bounds in the next three: members, their rests and the footings at those. Then the
slots' numbers with floors for totals, and each member's loss."""

_ROUNDING = 1e-9  # the screen's allowance for it


@for_each_curve
def _fill_rises(
    kind: int,
    rests: Doubles,
    footings: Doubles,
    first: int,
    count: int,
    amount: float,
    out: Doubles,
) -> None:
    for index in range(np.uint64(count)):
        at = np.uint64(first) + index
        out[index] = rise(kind, rests[at], footings[at], amount)


@for_each_curve
def _settle(kind: int, cap: float, rests: Doubles, footings: Doubles, amounts: Doubles) -> None:
    """Fills in the footings, and replaces each amount by what it adds to its rest."""
    for at in range(len(rests)):
        footings[at] = footing_at(kind, rests[at], cap)
        amounts[at] = rise(kind, rests[at], footings[at], amounts[at])


@compiled
def holders_of(curve: Curve, totals: Totals, members: SparseArrays, slots: Integers) -> Holders:
    """`slots` are those of the members' entries."""
    (kind, cap), (spans, _, amounts), floors = curve, members, totals[2].copy()
    bounds = np.zeros(len(floors) + 2, np.int64)
    for slot in slots:
        bounds[np.uint64(slot + 2)] += 1
    for slot in range(len(floors)):
        bounds[slot + 2] += bounds[slot + 1]
    owners, held = np.empty(len(slots), np.uint32), np.empty(len(slots))
    for member in range(len(spans)):
        for entry in range(np.uint64(spans[member, 0]), np.uint64(spans[member, 1])):
            cursor = np.uint64(slots[entry] + 1)
            place = np.uint64(bounds[cursor])
            owners[place], held[place] = member, amounts[entry]
            bounds[cursor] += 1
    rests, footings, losses = np.empty(len(slots)), np.empty(len(slots)), np.zeros(len(spans))
    for slot in range(1, len(floors)):
        # Those before and those after: subtracting a huge amount would lose the small ones.
        before, after, floor = floors[slot, START], 0.0, floors[slot, TOTAL]
        for at in range(np.uint64(bounds[slot]), np.uint64(bounds[slot + 1])):
            rests[at], before = before, merged(kind, before, held[at])
        for back in range(bounds[slot + 1] - 1, bounds[slot] - 1, -1):
            place = np.uint64(back)
            rests[place] = merged(kind, rests[place], after)
            after, floor = merged(kind, after, held[place]), min(floor, rests[place])
        floors[slot, TOTAL], floors[slot, FOOTING] = floor, footing_at(kind, floor, cap)
    _settle(kind, cap, rests, footings, held)
    for slot in range(1, len(floors)):
        weight = floors[slot, WEIGHT]
        for at in range(np.uint64(bounds[slot]), np.uint64(bounds[slot + 1])):
            losses[owners[at]] += weight * held[at]
    return bounds, owners, rests, footings, floors, losses


@inlined
def _term(kind: int, numbers: Doubles, slot: np.uint64, amount: float) -> float:
    return float(
        numbers[slot, WEIGHT] * rise(kind, numbers[slot, TOTAL], numbers[slot, FOOTING], amount)
    )


@for_each_curve
def _first_gaining(
    kind: int,
    given: Totals,
    totals: Totals,
    rows: SparseArrays,
    start: int,
    stop: int,
    least: float,
    gains: Doubles,
) -> int:
    (given_table, given_keys, given_numbers), (table, held, numbers) = given, totals
    spans, keys, amounts = rows
    for row in range(start, stop):
        gain = 0.0
        for entry in range(np.uint64(spans[row, 0]), np.uint64(spans[row, 1])):
            slot = slot_of(table, held, keys[entry])
            if slot:
                gain += _term(kind, numbers, slot, amounts[entry])
            else:
                slot = slot_of(given_table, given_keys, keys[entry])
                gain += _term(kind, given_numbers, slot, amounts[entry])
        gains[min(row, len(gains) - 1)] = gain
        if gain >= least:
            return row
    return stop


@compiled
def first_gaining(
    kind: int,
    given: Totals,
    totals: Totals,
    rows: SparseArrays,
    start: int,
    stop: int,
    least: float,
    gains: Doubles,
) -> int:
    """Also writes each row's gain, or the latest if `gains` has room for only one."""
    return _first_gaining(kind, given, totals, rows, start, stop, least, gains)


@compiled
def fill_swaps(
    kind: int,
    given: Totals,
    totals: Totals,
    holders: Holders,
    rows: SparseArrays,
    start: int,
    out: Doubles,
) -> None:
    """[row - start, member]"""
    (table, held, numbers), (spans, keys, amounts) = totals, rows
    bounds, owners, rests, footings, floors, losses = holders
    rises, gain = np.empty(len(losses)), np.empty(1)
    for index in range(len(out)):
        row, swaps = start + index, out[index]
        first_gaining(kind, given, totals, rows, row, row + 1, np.inf, gain)
        for member in range(len(losses)):
            swaps[member] = gain[0] - losses[member]
        for entry in range(np.uint64(spans[row, 0]), np.uint64(spans[row, 1])):
            slot, amount = slot_of(table, held, keys[entry]), amounts[entry]
            now = rise(kind, numbers[slot, TOTAL], numbers[slot, FOOTING], amount)
            if not slot or now == rise(kind, floors[slot, TOTAL], floors[slot, FOOTING], amount):
                continue  # it is the same whoever leaves
            first, weight = bounds[slot], numbers[slot, WEIGHT]
            count = bounds[slot + np.uint64(1)] - first
            _fill_rises(kind, rests, footings, first, count, amount, rises)
            for at in range(np.uint64(count)):
                swaps[owners[np.uint64(first) + at]] += weight * (rises[at] - now)


@compiled
def first_swap(
    kind: int,
    given: Totals,
    totals: Totals,
    holders: Holders,
    members: SparseArrays,
    rows: SparseArrays,
    start: int,
    stop: int,
    least: float,
) -> tuple[int, int]:
    floors, losses = (totals[0], totals[1], holders[4]), holders[5]
    swaps, gain, smallest = np.empty((1, len(losses))), np.empty(1), np.inf
    for loss in losses:
        smallest = min(smallest, loss)
    least_gain = least - _ROUNDING * (abs(least) + smallest)
    while start < stop:
        row = first_gaining(kind, given, floors, rows, start, stop, least_gain + smallest, gain)
        if row == stop:
            break
        # Where the features are nearly full, the other screen is the sharp one.
        start = first_gaining(kind, given, totals, rows, row, stop, least_gain, gain)
        if start > row:
            continue
        leaving = twin_of(rows, row, members)
        if leaving < 0:
            fill_swaps(kind, given, totals, holders, rows, row, swaps)
            leaving = 0
            for member in range(len(losses)):
                leaving = member if swaps[0, member] > swaps[0, leaving] else leaving
        else:
            swaps[0, leaving] = 0
        if swaps[0, leaving] >= least:
            return row, leaving
        start = row + 1
    return stop, -1
