"""A stream's counts, and the schedule of checkpoints at which it is fitted again.

The schedule follows counts of items alone, so it is the same however the stream is cut.
"""

import math
from typing import Annotated

import msgspec
import numpy as np

from sieved import limits
from sieved.core.jit import Integers
from sieved.state.tables import State
from sieved.summary.event_time import Clock, Count

_GROWTH = 1.5
_LEAST_INTERVAL = 256  # items; a smaller window would spend all its time on checkpoints
_RESIZING, _LEAST_LOAD = 4, 16


class Counters(msgspec.Struct):
    dimension: Annotated[int, msgspec.Meta(ge=0, le=limits.DIMENSION)]
    taken: Count = 0  # all that were seen, but for one that waits
    schedule_start: Count = 0
    last_checkpoint: Count = 0
    last_load: Count = 0  # the items in the window then
    next_checkpoint: Count = 1
    disturbed: bool = False  # by an erasure, a merge or a change of the given items
    waiting_time: float = 0.0
    clock: Clock = Clock()

    @staticmethod
    def saved_in(state: State) -> "Counters":
        return msgspec.msgpack.decode(state["counters"][0], type=Counters)

    @property
    def age(self) -> int:
        return max(self.taken - self.schedule_start, 1)

    def until_checkpoint(self, count: int, loads: Integers | None) -> tuple[int, bool]:
        """How many of the next `count` items to take in one go, and whether one is then due.

        A window has one also when half of it is new, or it has grown or shrunk several times over.
        """
        due = self.next_checkpoint - self.taken
        if loads is not None:
            count = min(count, max(int(loads[0]), 2 * _LEAST_INTERVAL))
            loads, since = loads[:count], np.arange(count) + (self.taken - self.last_checkpoint + 1)
            former = max(self.last_load, _RESIZING)
            resized = (loads > _RESIZING * former) | (_RESIZING * loads < former)
            resized &= np.minimum(since, loads) >= _LEAST_LOAD
            renewed = (loads >= _RESIZING) & (since >= np.maximum(loads // 2, _LEAST_INTERVAL))
            if len(found := np.flatnonzero(resized | renewed)):
                due = min(due, int(found[0]) + 1)
        return min(count, due), due <= count

    def restart_schedule(self) -> None:
        self.schedule_start, self.next_checkpoint = self.taken, self.taken + 2

    def pass_checkpoint(self, load: int) -> None:
        if self.taken >= self.next_checkpoint:
            self.next_checkpoint = self.schedule_start + math.ceil(self.age * _GROWTH)
        self.last_checkpoint, self.last_load = self.taken, load
