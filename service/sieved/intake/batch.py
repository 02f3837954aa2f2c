"""Checked items, ready for a reducer."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import msgspec
import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_digest

from sieved import limits
from sieved.core.jit import Floats, Integers
from sieved.errors import InvalidItem, LimitExceeded, WrongShape

JsonObject = dict[str, msgspec.Raw]
Id = str | int | None

_payload_decoder = msgspec.json.Decoder(tuple[Id, msgspec.Raw])


@dataclass(frozen=True, slots=True)
class Shape:
    """Where items keep their vector and id, and the vector's length if that is known yet."""

    field: str = "vector"
    id_field: str = "id"
    dimension: int | None = None
    most_dimensions: int = limits.DIMENSION  # lower if the sample is large

    def check_length(self, length: int, item: int) -> None:
        if self.dimension not in (None, length):
            cause = f"wrong dimension: it has {length} numbers, and {self.dimension} are expected"
            raise WrongShape(cause, item=item, field=self.field)
        if length == 0:
            raise InvalidItem("the vector is empty", item=item, field=self.field)
        if length > self.most_dimensions:
            cause = f"it has {length} numbers, and the limit on dimension is {self.most_dimensions}"
            if self.most_dimensions < limits.DIMENSION:
                cause += " with this `sample_size`"
            raise LimitExceeded(cause, item=item, field=self.field)


@dataclass(frozen=True, slots=True)
class Batch:
    """Objects and ids run parallel to the vectors, or are empty if all items are bare vectors."""

    vectors: Floats
    objects: Sequence[JsonObject] = ()
    ids: Sequence[Id] = ()

    def __len__(self) -> int:
        return len(self.vectors)

    @staticmethod
    def empty() -> "Batch":
        return Batch(np.empty((0, 0), np.float32))

    @staticmethod
    def join(batches: Sequence["Batch"]) -> "Batch":
        if len(batches) == 1:
            return batches[0]
        objects: list[JsonObject] = []
        ids: list[Id] = []
        if any(batch.objects for batch in batches):
            for batch in batches:
                objects += batch.objects or [{}] * len(batch)
                ids += batch.ids or [None] * len(batch)
        return Batch(np.concatenate([batch.vectors for batch in batches]), objects, ids)

    def where(self, keep: NDArray[np.bool_]) -> "Batch":
        kept = keep.tolist()
        objects, ids = list(compress(self.objects, kept)), list(compress(self.ids, kept))
        return Batch(self.vectors[keep], objects, ids)

    def payload(self, index: int) -> bytes:
        """The item's id and data, copied out of the request."""
        if not self.objects or not self.objects[index]:
            return b""
        return msgspec.json.encode((self.ids[index], self.objects[index]))

    def id_hashes(self, indices: Integers) -> Integers:
        """A hash of how each id reads, or 0 where the id is the position."""
        if not self.ids:
            return np.zeros(len(indices), np.int64)
        ids = map(self.ids.__getitem__, indices.tolist())
        hashes = [bytes(8) if id_ is None else xxh3_64_digest(str(id_).encode()) for id_ in ids]
        return np.frombuffer(b"".join(hashes), "<i8")


def split_payload(payload: bytes) -> tuple[Id, msgspec.Raw]:
    return _payload_decoder.decode(payload or b"[null,{}]")
