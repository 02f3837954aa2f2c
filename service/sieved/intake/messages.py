"""Many small bodies at once. One that is bad is set aside, and takes no other with it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

import msgspec
import numpy as np

from sieved.errors import InvalidInput
from sieved.intake.batch import Batch, JsonObject, Shape
from sieved.intake.bodies import JSON, read_body
from sieved.intake.json_bodies import FAULTS, is_bare_vector
from sieved.intake.objects import read_objects, read_values
from sieved.state.reducer import ReadMessages

_object, _value = msgspec.json.Decoder(JsonObject), msgspec.json.Decoder(msgspec.Raw)
_SPLIT = 8

ReadTogether = Callable[[Sequence[bytes], Shape], Batch]


def _objects(bodies: Sequence[bytes], shape: Shape) -> Batch:
    return read_objects(list(map(_object.decode, bodies)), shape)


def _vectors(bodies: Sequence[bytes], shape: Shape) -> Batch:
    return read_values(list(map(_value.decode, bodies)), shape)


def _way_to_read(body: bytes, media_type: str) -> ReadTogether | None:
    if media_type != JSON:
        return None
    return _objects if body[:1] == b"{" else _vectors if is_bare_vector(body) else None


def read_messages(
    bodies: Sequence[bytes], media_types: Sequence[str], shape: Shape
) -> ReadMessages:
    reading, start = _Reading(bodies, media_types, shape), 0
    for together, run in groupby(map(_way_to_read, bodies, media_types)):
        stop = start + len(list(run))
        reading.read(start, stop, together)
        start = stop
    batch = Batch.join(reading.batches) if reading.batches else Batch.empty()
    return ReadMessages(batch, reading.counts, reading.errors)


class _Reading:
    def __init__(self, bodies: Sequence[bytes], media_types: Sequence[str], shape: Shape) -> None:
        self._bodies, self._media_types, self._shape = bodies, media_types, shape
        self.batches: list[Batch] = []
        self.counts, self.errors = np.zeros(len(bodies), np.int64), dict[int, InvalidInput]()

    def read(self, start: int, stop: int, together: ReadTogether | None) -> None:
        """A run of one-item messages is read as one batch, and split only to find the bad."""
        if together is None or stop - start == 1:
            for index in range(start, stop):
                self._read_alone(index)
            return
        with suppress(InvalidInput, *FAULTS):
            self._keep(together(self._bodies[start:stop], self._shape))
            self.counts[start:stop] = 1
            return
        step = -(-(stop - start) // _SPLIT)
        for first in range(start, stop, step):
            self.read(first, min(first + step, stop), together)

    def _read_alone(self, index: int) -> None:
        try:
            batch = read_body(self._bodies[index], self._media_types[index], self._shape)
        except InvalidInput as error:  # a copy, as its traceback would keep the whole poll alive
            self.errors[index] = type(error)(error.cause, item=error.item, field=error.field)
        else:
            self.counts[index] = len(batch)
            self._keep(batch)

    def _keep(self, batch: Batch) -> None:
        if len(batch):
            self.batches.append(batch)
            if self._shape.dimension is None:
                self._shape = replace(self._shape, dimension=batch.vectors.shape[1])
