"""The latest items. Each is a row of the state, in a table for its block of positions, so that a
change copies one small table."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import msgspec
import numpy as np

from sieved.core.items import Id, Item, split_payload, vectors_of
from sieved.core.jit import Integers
from sieved.core.vectors import Sparse, Vectors
from sieved.sketches.neighbors.space import ROOM_BYTES, ROW_BYTES, Space
from sieved.state.tables import State, Table, changed_rows

BLOCK = 1024  # positions
_PREFIX = "items/"
NO_DATA = msgspec.Raw(b"{}")


@dataclass(frozen=True, eq=False)
class Block:
    space: Space
    rows: Table  # a record by its position: the vector, then the payload

    @cached_property
    def positions(self) -> Integers:
        return np.array(sorted(self.rows), np.int64)

    @cached_property
    def points(self) -> Vectors:
        return self.space.points(_vectors(self.space, self.rows))

    @cached_property
    def size(self) -> int:
        return sum(map(len, self.rows.values())) + ROW_BYTES * len(self.rows)


def _vectors(space: Space, rows: Table) -> Vectors:
    if size := 4 * space.dimension:  # with no Item for each
        records = list(map(rows.__getitem__, sorted(rows)))
        if set(map(len, records)) != {size}:
            records = [record[:size] for record in records]
        joined = bytearray().join(records)
        return np.frombuffer(joined, np.float32).reshape(len(rows), space.dimension)
    items = [Item.stored(position, rows[position], space.dimension) for position in sorted(rows)]
    return vectors_of(items, space.dimension)


def _payload(space: Space, record: bytes) -> bytes:
    return record[Item.stored(0, record, space.dimension).vector_bytes :]


@dataclass(frozen=True)
class Window:
    """It holds the positions from `first` up to `end`, less those that were erased."""

    space: Space
    capacity: int
    first: int = 0
    end: int = 0
    blocks: dict[int, Block] = field(default_factory=dict)  # none is empty

    @cached_property
    def held(self) -> int:
        return sum(len(block.rows) for block in self.blocks.values())

    @cached_property
    def size(self) -> int:
        return sum(block.size for block in self.blocks.values())

    @property
    def gaps(self) -> int:
        return self.end - self.first - self.held

    @property
    def is_bare(self) -> bool:
        """Whether no item has an id or data."""
        return self.size == self.held * (4 * self.space.dimension + ROW_BYTES)

    def rows(self) -> Iterator[tuple[int, bytes]]:
        for number in sorted(self.blocks):
            yield from sorted(self.blocks[number].rows.items())

    def shown(self, position: int) -> tuple[Id, msgspec.Raw]:
        """The item's id and data."""
        record = self.blocks[position // BLOCK].rows[position]
        if len(record) == 4 * self.space.dimension:
            return position, NO_DATA
        id_, data = split_payload(_payload(self.space, record))
        return position if id_ is None else id_, data

    def extended(
        self, positions: Integers, records: Sequence[bytes], end: int
    ) -> tuple[Self, Integers]:
        """With these later rows, and as yet all the old ones. Also gives where the window began as
        each came, and then where it begins now, which is for `starting_at`."""
        keys, grown, start = positions.tolist(), dict[int, Table](), 0
        while start < len(keys):
            number = keys[start] // BLOCK
            stop = bisect_left(keys, (number + 1) * BLOCK, start)
            grown[number] = dict(self.blocks[number].rows) if number in self.blocks else {}
            grown[number].update(zip(keys[start:stop], records[start:stop], strict=True))
            start = stop
        window = replace(self._with(grown), end=end)
        sizes = np.fromiter(map(len, records), np.int64, len(records)) + ROW_BYTES
        excess = self.size - ROOM_BYTES + np.append(0, sizes.cumsum())
        return window, np.maximum(
            np.append(positions, end) - self.capacity, window._freeing(excess)
        )

    def _freeing(self, sizes: Integers) -> Integers:
        """Where it would have to begin to shed each of these numbers of bytes, which ascend."""
        firsts, freed, oldest = [self.first], [0], self.rows()
        while freed[-1] < sizes[-1]:
            position, record = next(oldest)
            firsts.append(position + 1)
            freed.append(freed[-1] + len(record) + ROW_BYTES)
        return np.array(firsts)[np.searchsorted(freed, sizes)]

    def starting_at(self, first: int) -> Self:
        if first == self.first:
            return self
        kept = {number: each for number, each in self.blocks.items() if number >= first // BLOCK}
        window = replace(self, first=first, blocks=kept)
        if first % BLOCK == 0 or not (oldest := kept.get(first // BLOCK)):
            return window
        return window._with({first // BLOCK: {p: r for p, r in oldest.rows.items() if p >= first}})

    def without(self, id_: str) -> Self:
        changed = {}
        for number, block in self.blocks.items():
            kept = {p: r for p, r in block.rows.items() if str(self.shown(p)[0]) != id_}
            if len(kept) < len(block.rows):
                changed[number] = kept
        return self._with(changed)

    def _with(self, tables: dict[int, Table]) -> Self:
        blocks = self.blocks | {number: Block(self.space, rows) for number, rows in tables.items()}
        return replace(self, blocks={number: each for number, each in blocks.items() if each.rows})

    def state(self) -> State:
        tables = {f"{_PREFIX}{number}": block.rows for number, block in self.blocks.items()}
        return tables | {"first": {0: b"%d" % self.first}}

    def restored(self, state: State, end: int) -> Self:
        """Only rows that it does not hold already are read, and checked."""
        first, blocks = int(state["first"][0]), {}
        if not max(0, end - self.capacity) <= first <= end:
            raise ValueError("its window does not fit its capacity")
        for name, rows in state.items():
            if name.startswith(_PREFIX) and rows:
                if name != f"{_PREFIX}{(number := int(name.removeprefix(_PREFIX)))}":
                    raise ValueError("a table is misnamed")
                blocks[number] = block = self._block_of(number, rows)
                least, most = int(block.positions[0]), int(block.positions[-1])
                if least < max(first, number * BLOCK) or most >= min(end, (number + 1) * BLOCK):
                    raise ValueError("an item is out of place")
        window = replace(self, first=first, end=end, blocks=blocks)
        if window.size > ROOM_BYTES:
            raise ValueError("its items are too large")
        return window

    def _block_of(self, number: int, rows: Table) -> Block:
        own = self.blocks.get(number) or Block(self.space, {})
        if own.rows is rows or own.rows == rows:
            return own
        new = changed_rows(own.rows, rows) if own.rows else rows
        vectors = _vectors(self.space, new)
        if not isinstance(vectors, Sparse) and not np.isfinite(vectors).all():
            raise ValueError("a vector is not finite")
        bare_size = 4 * self.space.dimension
        for record in new.values():
            if len(record) > bare_size and (payload := _payload(self.space, record)):
                split_payload(payload.decode().encode())  # msgspec lets bad UTF-8 by in raw data
        return Block(self.space, rows)
