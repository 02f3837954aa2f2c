"""Many small bodies at once. One that is bad is set aside, and takes no other with it."""

from collections.abc import Callable, Sequence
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


def read_messages(
    bodies: Sequence[bytes], media_types: Sequence[str], shape: Shape
) -> ReadMessages:
    batches: list[Batch] = []
    counts, errors = np.zeros(len(bodies), np.int64), dict[int, InvalidInput]()

    def keep(batch: Batch) -> int:
        nonlocal shape
        if len(batch):
            batches.append(batch)
            if shape.dimension is None:
                shape = replace(shape, dimension=batch.vectors.shape[1])
        return len(batch)

    def read(start: int, stop: int, together: ReadTogether | None) -> None:
        """Runs of one-item messages are read as one batch, and split only to find the bad."""
        if together and stop - start > 1:
            try:
                keep(together(bodies[start:stop], shape))
                counts[start:stop] = 1
            except (InvalidInput, *FAULTS):
                step = -(-(stop - start) // _SPLIT)
                for first in range(start, stop, step):
                    read(first, min(first + step, stop), together)
            return
        for index in range(start, stop):
            try:
                counts[index] = keep(read_body(bodies[index], media_types[index], shape))
            except InvalidInput as error:
                errors[index] = error.with_traceback(None)

    ways = [
        None
        if media_type != JSON
        else _objects
        if body[:1] == b"{"
        else _vectors
        if is_bare_vector(body)
        else None
        for body, media_type in zip(bodies, media_types, strict=True)
    ]
    start = 0
    for together, run in groupby(ways):
        stop = start + len(list(run))
        read(start, stop, together)
        start = stop
    return ReadMessages(Batch.join(batches) if batches else Batch.empty(), counts, errors)
