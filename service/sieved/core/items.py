"""Items on their way in, and the few that are kept."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sieved.core.jit import Floats, Integers


class Item(NamedTuple):
    position: int
    dimension: int
    record: bytes  # the vector as float32, then the payload: just as it is stored

    @property
    def vector(self) -> Floats:
        return np.frombuffer(self.record, "<f4", self.dimension)

    @property
    def payload(self) -> bytes:
        return self.record[4 * self.dimension :]


def vectors_of(items: Sequence[Item], dimension: int) -> Floats:
    joined = bytearray().join([item.record[: 4 * dimension] for item in items])
    return np.frombuffer(joined, np.float32).reshape(len(items), dimension)


def first_distinct(items: Sequence[Item], k: int) -> tuple[Item, ...]:
    """The first k whose vectors differ, put in stream order."""
    by_vector: dict[bytes, Item] = {}
    for item in items:
        by_vector.setdefault((item.vector + 0).tobytes(), item)  # adding 0 turns -0.0 into 0.0
        if len(by_vector) == k:
            break
    return tuple(sorted(by_vector.values(), key=lambda item: item.position))


@dataclass(frozen=True, slots=True)
class Arrivals:
    """A run of the stream. Whatever is not a vector is asked for by position, and only if kept."""

    vectors: Floats
    first_position: int
    payload_at: Callable[[int], bytes]
    id_hashes_at: Callable[[Integers], Integers]

    def __len__(self) -> int:
        return len(self.vectors)

    def part(self, start: int, stop: int) -> "Arrivals":
        vectors, first_position = self.vectors[start:stop], self.first_position + start
        return Arrivals(vectors, first_position, self.payload_at, self.id_hashes_at)

    def item_at(self, position: int) -> Item:
        vector = self.vectors[position - self.first_position]
        return Item(position, len(vector), vector.tobytes() + self.payload_at(position))
