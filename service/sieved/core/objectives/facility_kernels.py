"""The loops of facility location.

A *cover* is three arrays with an entry for each row: the similarities of its two nearest members,
which members those are, and the stamp that the row had when they were found.
"""

import numpy as np
from numpy.typing import NDArray

from sieved.core.jit import Doubles, Floats, Integers, compiled, inlined
from sieved.core.lanes import (
    WIDTH,
    Lanes,
    filled,
    largest,
    load,
    mask_at_most,
    maximum,
    minimum,
    store,
    widened,
)
from sieved.core.objectives.on_sample import ABSENT, STALE, Mortals, column_of
from sieved.core.objectives.selection import TIE
from sieved.core.objectives.succession import former_members, succeed
from sieved.core.pairwise import Panel, fill_pairwise, gathered, handles_in, pack_arrays
from sieved.core.vectors import Arrays

_REFRESH_ROWS = 32
_CROWD = 200  # among so many members, few rows are near to any of a group of candidates

Members = NDArray[np.int32]


@inlined
def _meet(near: Floats, members: Members, row: int, similarity: float, member: int) -> None:
    if similarity > near[row, 1]:
        if similarity > near[row, 0]:
            near[row, 1], members[row, 1] = near[row, 0], members[row, 0]
            near[row, 0], members[row, 0] = similarity, member
        else:
            near[row, 1], members[row, 1] = similarity, member


@compiled
def refresh(
    near: Floats,
    members: Members,
    stamps: Integers,
    current_stamps: Integers,
    rows: Arrays,
    floors: Floats,
    panel: Panel,
    count: int,
    measure: int,
    decay: float,
) -> None:
    """Finds the two nearest of `count` members again for each row whose stamp is out of date."""
    stale, found = np.empty(len(stamps), np.int64), 0
    for row in range(len(stamps)):
        stale[np.uint64(found)] = row
        found += stamps[row] != current_stamps[row]
    stride = -(-count // WIDTH) * WIDTH
    similarities = np.empty((_REFRESH_ROWS, stride), np.float32)
    for first in range(0, found, _REFRESH_ROWS):
        size = min(_REFRESH_ROWS, found - first)
        fill_pairwise(
            gathered(rows, stale[first : first + size]), panel, measure, decay, similarities
        )
        for index in range(size):
            row = stale[first + index]
            near[row, 0] = near[row, 1] = floors[row, 0]
            members[row, 0] = members[row, 1] = -1
            stamps[row] = current_stamps[row]
            for group in range(0, count, WIDTH):
                if largest(load(similarities, index * stride + group)) > near[row, 1]:
                    for member in range(group, min(group + WIDTH, count)):
                        _meet(near, members, row, similarities[index, member], member)


@compiled
def add(near: Floats, members: Members, similarities: Floats, member: int) -> None:
    for row in range(len(near)):
        _meet(near, members, row, similarities[row], member)


@compiled
def remove(members: Members, stamps: Integers, gone: int) -> None:
    both = members.reshape(-1)
    for row in range(len(stamps)):
        lost_one = (both[2 * row] == gone) | (both[2 * row + 1] == gone)
        stamps[row] = STALE if lost_one else stamps[row]
    for place in range(len(both)):
        both[place] -= both[place] > gone


@inlined
def _changes_nothing(similarities: Lanes, second: float) -> bool:
    """Whether all the candidates see a row, and two members are as near to it as they are."""
    far = mask_at_most(similarities, filled(second))
    absent = mask_at_most(similarities, filled(np.float32(ABSENT)))
    return bool(far - absent == (1 << WIDTH) - 1)


@inlined
def _sum_lanes(similarities: Floats, near: Floats, members: Members, sums: Doubles) -> None:
    """For WIDTH candidates: sums[0] is the cover now, sums[1] what adding the candidate gains,
    and sums[3 + i], if there is room, what then dropping member i loses."""
    now = gained = filled(0.0)
    swapping, is_crowded = len(sums) > 3, len(sums) > _CROWD
    alike = np.zeros(len(sums) if is_crowded else 0)  # what is the same for every candidate
    for row in range(len(near)):
        similarity = load(similarities, row * WIDTH)
        if is_crowded and _changes_nothing(similarity, near[row, 1]):
            alike[0] += near[row, 0]
            alike[np.uint64(3 + members[row, 0])] += near[row, 0] - near[row, 1]
            continue
        ceiling = similarity - ABSENT
        best = minimum(ceiling, near[row, 0])
        with_candidate = maximum(similarity, best)
        now = now + widened(best)
        gained = gained + widened(with_candidate - best)
        if swapping:
            without_best = maximum(similarity, minimum(ceiling, near[row, 1]))
            place = (3 + members[row, 0]) * WIDTH  # a row with no member adds to the spare sums[2]
            store(sums, place, load(sums, place) + widened(with_candidate - without_best))
    store(sums, 0, now)
    store(sums, WIDTH, gained)
    for place in range(len(alike)):
        store(sums, place * WIDTH, load(sums, place * WIDTH) + alike[place])


@compiled
def sums_of(
    similarities: Floats, chosen: Integers, near: Floats, members: Members, swappable: int
) -> Doubles:
    """What `_sum_lanes` finds, with a row for each chosen candidate."""
    table, sums = np.empty((len(chosen), 3 + swappable)), np.empty((3 + swappable, WIDTH))
    for index in range(len(chosen)):
        group, lane = divmod(chosen[index], WIDTH)
        if index == 0 or group != chosen[index - 1] // WIDTH:
            for place in range(len(sums)):
                store(sums, place * WIDTH, filled(0.0))
            _sum_lanes(similarities[group], near, members, sums)
        for place in range(len(sums)):
            table[index, place] = sums[place, lane]
    return table


@compiled
def first_passing(
    similarities: Floats,
    sample_sizes: Integers,
    start: int,
    stop: int,
    near: Floats,
    members: Members,
    swappable: int,
    constant: float,
    per_value: float,
) -> tuple[int, float, int]:
    """The first candidate that reaches the bar, its gain, and which of `swappable` members goes."""
    for first in range(start - start % WIDTH, stop, WIDTH):
        sums = np.zeros((3 + swappable, WIDTH))
        _sum_lanes(similarities[first // WIDTH], near, members, sums)
        for candidate in range(max(first, start), min(first + WIDTH, stop)):
            lane, size = candidate - first, sample_sizes[candidate]
            leaving = 0
            for member in range(swappable):
                if sums[3 + member, lane] < sums[3 + leaving, lane]:
                    leaving = member
            gain = (sums[1, lane] - (sums[3 + leaving, lane] if swappable else 0.0)) / size
            if gain >= constant + per_value * sums[0, lane] / size - TIE:
                return candidate, gain, leaving
    return stop, 0.0, -1


@compiled
def swap_along(
    candidates: tuple[Arrays, Floats, Mortals, Integers],
    start: int,
    stop: int,
    held: Arrays,
    cover: tuple[Floats, Members, Integers],
    covered: tuple[Integers, Arrays, Floats],
    measure: int,
    decay: float,
    bar: tuple[float, float],
) -> Integers:
    """Makes each swap that reaches the bar, and gives the members' sources.

    It changes the cover and `held`, the members' rows, which share the candidates' storage.
    """
    (rows, similarities, mortals, sizes), (near, members, stamps) = candidates, cover
    table, count = handles_in(held), len(handles_in(held))
    sources = former_members(count)
    while start < stop:
        index, _, leaving = first_passing(
            similarities, sizes, start, stop, near, members, count, *bar
        )
        if index < stop:
            succeed(sources, leaving, index)
            for member in range(leaving, count):
                row = table[member + 1] if member + 1 < count else handles_in(rows)[index]
                for axis in range(np.uint64(len(row))):
                    table[np.uint64(member), axis] = row[axis]
            remove(members, stamps, leaving)
            add(near, members, column_of(similarities, mortals, index), count - 1)
            refresh(*cover, *covered, pack_arrays(held), count, measure, decay)
        start = index + 1
    return sources


@inlined
def _find_nearest(
    table: Floats, chosen: Integers, near: Floats, members: Members, row: int
) -> None:
    near[row, 0] = near[row, 1] = 0
    members[row, 0] = members[row, 1] = -1
    for member in range(len(chosen)):
        group, lane = divmod(chosen[member], WIDTH)
        _meet(near, members, row, table[group, row, lane], member)


@compiled
def choose(table: Floats, count: int, k: int, given: int, bar: tuple[float, float]) -> Integers:
    """k of `count` candidates: the first `given`, then lazy greedy steps, then swaps."""
    size, chosen = table.shape[1], np.zeros(k, np.int64)
    near, members = np.zeros((size, 2), np.float32), np.full((size, 2), -1, np.int32)
    bounds, sums = np.full(count, np.inf), np.zeros((3, WIDTH))
    for step in range(k):
        best, fresh = step, np.zeros(len(table), np.bool_)
        while step >= given:
            for candidate in range(count):
                best = candidate if bounds[candidate] > bounds[best] else best
            if fresh[best // WIDTH]:
                break
            first, fresh[best // WIDTH] = best - best % WIDTH, True
            _sum_lanes(table[best // WIDTH], near, members, sums)
            for candidate in range(first, min(first + WIDTH, count)):
                bounds[candidate] = min(bounds[candidate], sums[1, candidate - first])
        chosen[step], bounds[best] = best, -1
        for row in range(size):
            _meet(near, members, row, table[best // WIDTH, row, best % WIDTH], step)
    ones, start, swapped = np.ones(count, np.int64), given, False
    while True:
        found, _, leaving = first_passing(table, ones, start, count, near, members, k, *bar)
        if found < count:
            chosen[leaving], start, swapped = found, found + 1, True
            for row in range(size):
                if leaving in (members[row, 0], members[row, 1]):
                    _find_nearest(table, chosen, near, members, row)
                else:
                    _meet(near, members, row, table[found // WIDTH, row, found % WIDTH], leaving)
        elif swapped:
            start, swapped = 0, False
        else:
            return chosen
