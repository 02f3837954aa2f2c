"""How a reducer takes each message of a log once: it stores the last offset that it applied from
each source, in the same commit as the items, and passes over anything at or below it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from sieved.state.reducer import Items
from sieved.state.tables import Table

TABLE = "offsets"  # the engine's own part of a state


class Origin(NamedTuple):
    source: int
    offsets: NDArray[np.int64]  # of each item's message, ascending


def source_id(*parts: object) -> int:
    return xxh3_64_intdigest(repr(parts).encode()) >> 1


def unapplied(batch: Items, origin: Origin, applied: Table) -> Items:
    if origin.source not in applied:
        return batch
    last = int(applied[origin.source])
    return batch if origin.offsets[0] > last else batch.where(origin.offsets > last)


def mark(origin: Origin) -> Table:
    return {origin.source: b"%d" % origin.offsets[-1]}
