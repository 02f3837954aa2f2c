"""Checked items, ready for a reducer. Most are never encoded or copied."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import repeat
from typing import Any, cast

import msgspec
import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_digest

from sieved.core.items import Id, split_payload
from sieved.core.jit import Doubles, Integers
from sieved.core.vectors import SPARSE, Vectors, handles, joined
from sieved.errors import InvalidInput, InvalidSpec, ReadBeforeReset
from sieved.intake.columns import Chosen
from sieved.intake.inputs import Shape, model_of
from sieved.intake.labels import Labels, Names
from sieved.intake.parsed import Parsed

Encode = Callable[[Chosen], Vectors]


@dataclass(frozen=True, slots=True)
class Part:
    """The items of one body."""

    length: int
    encode: Encode
    parsed: Parsed | None = None  # None for bare vectors
    field_names: dict[int, str] = field(default_factory=dict)  # grows as records are encoded
    wanted: tuple[Labels | Doubles, ...] = ()  # no weights at all stand for 1 each


@dataclass(frozen=True, slots=True)
class Batch:
    shape: Shape  # settled, unless it is empty
    parts: tuple[Part, ...]
    ends: Integers  # of each part, among the rows of all
    kept: Integers | None = None  # those rows that are in the batch, if not all
    times: Doubles | None = None  # of the events, or else of their arrival, where that is known
    skipped: tuple[InvalidInput, ...] | None = None  # None unless bad items were to be skipped
    settles: bool = False  # whether its own first item settled the shape
    marks: Doubles | None = None

    @staticmethod
    def of(shape: Shape, part: Part) -> "Batch":
        return Batch(shape, (part,), np.array([part.length]))

    @staticmethod
    def empty() -> "Batch":
        return Batch(Shape(), (), np.zeros(0, np.int64))

    @staticmethod
    def join(batches: Sequence["Batch"]) -> "Batch":
        batches = [batch for batch in batches if len(batch)]
        if len(batches) < 2:
            return batches[0] if batches else Batch.empty()
        parts = tuple(part for batch in batches for part in batch.parts)
        kept = times = marks = None
        if any(batch.kept is not None for batch in batches):
            starts = np.cumsum([0, *(batch.ends[-1] for batch in batches)])
            own = [batch._rows(np.arange(len(batch))) for batch in batches]
            kept = np.concatenate(list(map(np.add, own, starts)))
        if any(batch.times is not None for batch in batches):
            times = np.concatenate([batch.times_or(np.nan) for batch in batches])
        if batches[0].marks is not None:
            marks = np.concatenate([each.marks for each in batches if each.marks is not None])
        ends = np.cumsum([part.length for part in parts])
        return replace(batches[0], parts=parts, ends=ends, kept=kept, times=times, marks=marks)

    def __len__(self) -> int:
        if self.kept is not None:
            return len(self.kept)
        return int(self.ends[-1]) if self.parts else 0

    def where(self, keep: NDArray[np.bool_]) -> "Batch":
        times, marks = (None if each is None else each[keep] for each in (self.times, self.marks))
        return replace(self, kept=self._rows(np.flatnonzero(keep)), times=times, marks=marks)

    def judged_by(self, shape: Shape) -> "Batch":
        return self if shape.is_settled else replace(self, settles=True)

    def check_fits(self, shape: Shape) -> None:
        """Again, as another batch or a reset may have changed the shape since it was read."""
        if shape.is_settled and self.shape.input != shape.input:
            raise shape.misfit("it is of another type", 0)
        if not shape.is_settled and not self.settles:
            raise ReadBeforeReset("a reset came while these items were read; send them again")
        if self.shape.dimension:
            shape.check_length(self.shape.dimension, item=0)

    def times_or(self, time: float) -> Doubles:
        if self.times is None:
            return np.full(len(self), time)
        return np.where(np.isnan(self.times), time, self.times)

    def _rows(self, indices: Integers) -> Integers:
        return indices if self.kept is None else self.kept[indices]

    def _by_part(self, indices: Integers) -> list[tuple[Part, Integers]]:
        """Indices ascend."""
        rows = self._rows(indices)
        if len(self.parts) == 1 or not len(rows):
            return [(self.parts[0], rows)]
        owners = self.ends.searchsorted(rows, "right")
        cuts = np.flatnonzero(np.diff(owners)) + 1
        runs = zip(owners[np.append(0, cuts)].tolist(), np.split(rows, cuts), strict=True)
        return [(self.parts[at], run - (self.ends[at] - self.parts[at].length)) for at, run in runs]

    def vectors(self, rows: Chosen) -> Vectors:
        if len(self.parts) == 1 and self.kept is None:
            return self.parts[0].encode(rows)
        indices = np.arange(*rows.indices(len(self))) if isinstance(rows, slice) else rows
        return joined([part.encode(own) for part, own in self._by_part(indices)])

    def labels(self, place: int) -> Labels:
        """Of that one among the shape's `wanted` fields."""

        def names(indices: Integers) -> Names:
            parts = [of(part).names(own) for part, own in self._by_part(indices)]
            return parts[0] if len(parts) == 1 else Names.joined(parts)

        def of(part: Part) -> Labels:
            return cast(Labels, part.wanted[place])

        return Labels(self._whole([of(part).hashes for part in self.parts]), names)

    def weights(self, place: int) -> Doubles:
        given = [(cast(Doubles, part.wanted[place]), part.length) for part in self.parts]
        return self._whole([each if len(each) else np.ones(length) for each, length in given])

    def _whole(self, parts: list[NDArray[Any]]) -> NDArray[Any]:
        whole = parts[0] if len(parts) == 1 else np.concatenate(parts)
        return whole if self.kept is None else whole[self.kept]

    @property
    def _id_field(self) -> str:
        assert self.shape.input is not None
        return self.shape.input.id_field

    def _ids(self, part: Part, rows: Integers) -> list[Id] | None:
        return None if part.parsed is None else part.parsed.ids(self._id_field, rows)

    def payload(self, index: int) -> bytes:
        """The item's id and data, copied out of the request."""
        row = index if self.kept is None else int(self.kept[index])
        part = self.parts[0]
        if row >= part.length:
            part = self.parts[at := self.ends.searchsorted(row, "right")]
            row -= int(self.ends[at]) - part.length
        if part.parsed is None:
            return b""
        pair = part.parsed.item(self._id_field, row)
        return msgspec.json.encode(pair) if pair[1] else b""

    def payloads(self, indices: Integers) -> list[bytes]:
        payloads: list[bytes] = []
        for part, rows in self._by_part(indices):
            if part.parsed is None:
                payloads += [b""] * len(rows)
                continue
            pairs = zip(self._ids(part, rows) or repeat(None), part.parsed.data(rows), strict=False)
            payloads += [msgspec.json.encode(pair) if pair[1] else b"" for pair in pairs]
        return payloads

    def field_names_of(self, index: int) -> list[str]:
        return list(msgspec.json.decode(split_payload(self.payload(index))[1]))

    def id_hashes(self, rows: Integers) -> Integers:
        hashes: list[bytes] = []
        for part, own in self._by_part(rows):
            ids = self._ids(part, own)
            hashes += map(_id_digest, ids) if ids else [bytes(8 * len(own))]
        return np.frombuffer(b"".join(hashes), "<i8")

    @property
    def field_names(self) -> Mapping[int, str]:
        return {key: name for part in self.parts[::-1] for key, name in part.field_names.items()}

    @property
    def dimension(self) -> int:
        """Of its vectors. For a model, finding that out loads it."""
        if self.shape.dimension or not model_of(self.shape.input):
            return self.shape.dimension or SPARSE
        return int(handles(self.vectors(slice(0))).shape[1])

    def check_dimension(self, expected: int) -> None:
        if self.dimension != expected:
            raise InvalidSpec("the model's vectors are not of the stored dimension", field="input")

    @property
    def width(self) -> int:
        """Roughly how many numbers an item's vector has."""
        widths = (part.parsed.width for part in self.parts if part.parsed)
        return self.shape.dimension or max(widths, default=0) + 16


def _id_digest(id_: Id) -> bytes:
    return bytes(8) if id_ is None else xxh3_64_digest(str(id_).encode())


def id_hash(id_: Id) -> int:
    """A hash of how an id reads, or 0 where the id is the position."""
    return int.from_bytes(_id_digest(id_), "little", signed=True)
