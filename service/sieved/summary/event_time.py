"""How an event-time window follows the times that items claim, of which some are wrong.

An item is *late* if its pane has expired. One that would expire every pane needs a witness: the
next item must not be late by its time. Otherwise it is *early*. Both are counted and dropped.
"""

from typing import Annotated

import msgspec
import numpy as np

from sieved.core.jit import Doubles, Integers, compiled

PANES = 8
DROPPED = -(2**62)

_DAY = 86_400  # past the present, a witness is not enough
_YEAR = 366 * _DAY  # past the present, a window gives way to any sane time
_LATEST = 1e12  # seconds; with the shortest pane, keys stay far inside int64
_PATIENCE = 1000  # items dropped in a row, before the stream is believed and not the window

Count = Annotated[int, msgspec.Meta(ge=0, le=2**60)]


class Clock(msgspec.Struct, frozen=True):
    late: Count = 0
    early: Count = 0
    accepted: Count = 0  # since the window was last empty
    dropped_in_a_row: Count = 0
    end: Annotated[float, msgspec.Meta(ge=-_LATEST, le=_LATEST)] = 0.0
    offset: Annotated[int, msgspec.Meta(ge=-(2**60), le=2**60)] = 0  # so that keys only ever rise


def follow(
    clock: Clock, times: Doubles, pane_seconds: float, counts: dict[int, int], now: float
) -> tuple[Clock, Integers, Integers, Integers]:
    """The clock after these times, and the parts of a plan."""
    times, ring = times.clip(-_LATEST, _LATEST), np.zeros(PANES, np.int64)
    for key, count in counts.items():
        ring[key % PANES] = count
    indices = (np.append(times, clock.end) // pane_seconds).astype(np.int64)
    numbers = clock.late, clock.early, clock.accepted, clock.dropped_in_a_row, clock.offset
    numbers, end, plan = _follow(numbers, clock.end, times, indices, ring, now)
    return Clock(*numbers[:4], end, numbers[4]), *plan  # type: ignore[return-value]


@compiled
def _follow(
    numbers: tuple[int, int, int, int, int],
    end: float,
    times: Doubles,
    indices: Integers,
    ring: Integers,
    now: float,
) -> tuple[tuple[int, int, int, int, int], float, Integers]:
    late, early, accepted, dropped_in_a_row, offset = numbers
    newest, size = indices[-1] + offset, len(times)
    plan = np.empty((3, size), np.int64)
    for item in range(size):
        time, key = times[item], indices[item] + offset
        is_late, is_early = key <= newest - PANES, key >= newest + PANES
        patience = 10 if accepted == 1 else max(_PATIENCE, 100 * accepted)
        was_misled = end > now + _YEAR >= time or dropped_in_a_row >= patience
        if accepted == 0 or (is_late and was_misled):
            early, accepted = early + (accepted > 0) * ring.sum(), 0
            key, offset = newest + PANES, newest + PANES - indices[item]
            end, is_late, is_early = time, False, False
        elif is_early and not (time > now + _DAY >= end and dropped_in_a_row < _PATIENCE):
            if item + 1 == size:
                size = item
                break
            is_early = indices[item + 1] <= indices[item] - PANES
            accepted *= is_early
        if is_late or is_early:
            late, early, dropped_in_a_row = late + is_late, early + is_early, dropped_in_a_row + 1
            key = DROPPED
        for opened in range(max(newest + 1, key - PANES + 1), key + 1):
            ring[opened % PANES] = 0
        newest = max(newest, key)
        plan[0, item], plan[1, item], plan[2, item] = key, newest - PANES + 1, ring.sum()
        if key != DROPPED:
            ring[key % PANES] += 1
            end, accepted, dropped_in_a_row = max(end, time), accepted + 1, 0
    return (late, early, accepted, dropped_in_a_row, offset), end, plan[:, :size]
