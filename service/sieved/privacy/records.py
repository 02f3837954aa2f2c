"""The records of a private summary, as a reducer. Nothing in its views depends on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import msgspec
import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_128_hexdigest

from sieved.errors import CorruptState, InvalidInput, LimitExceeded
from sieved.intake.batch import Batch
from sieved.intake.inputs import Shape
from sieved.intake.skipping import ingested_view
from sieved.privacy import noise
from sieved.privacy.reader import DiscreetReader, shape_of
from sieved.privacy.spec import PrivateSpec
from sieved.privacy.utility import Measure, comparable, utilities
from sieved.state.pages import appended, from_pages
from sieved.state.reducer import STATE_FAULTS, Json, spec_in
from sieved.state.tables import State, Table

_PAGE_BYTES = 16_384


@dataclass(frozen=True, slots=True)
class PrivateSnapshot:
    spec: PrivateSpec
    brief_spec: Json  # with a digest for the candidates, as every commit repeats it
    reader: DiscreetReader
    reserved_bytes: int
    pages: Table
    expiry: None = None

    def outline(self) -> Json:
        return {"spec": self.brief_spec, "unit": self.spec.unit}

    def view(self, **options: bool) -> Json:
        return self.outline() | {"spec": self.spec.model_dump()}

    def records(self) -> NDArray[np.void]:
        return from_pages(self.pages, self.spec.record_type)


class PrivateReducer:
    kind: ClassVar[str] = "private summary"
    is_secret: ClassVar[bool] = True
    timed_tables: ClassVar[tuple[str, ...]] = ()

    def __init__(self, spec: PrivateSpec) -> None:
        assert spec.capacity
        self.spec, self._measure, self._pages = spec, Measure.of(spec), Table()
        self._identity = {0: self.kind.encode(), 1: (text := spec.as_json())}
        self._brief_spec = msgspec.json.decode(text)
        digest = xxh3_128_hexdigest(
            msgspec.json.encode(self._brief_spec["candidates"], order="sorted")
        )
        self._brief_spec["candidates"] = {"count": len(spec.candidates), "digest": digest}
        self._reader = DiscreetReader(shape_of(spec))
        self._room_bytes, self._used_bytes = spec.capacity * spec.record_bytes, 0
        self.memory_bytes = 4 * len(text)

    @classmethod
    def from_spec(cls, spec: bytes) -> Self:
        noise.check_installed()
        return cls(PrivateSpec.parse(spec).with_defaults())

    @classmethod
    def from_state(cls, state: State, trusted: bool = True) -> Self:
        try:
            reducer = cls(PrivateSpec.parse(spec_in(state, cls.kind)).with_defaults())
        except STATE_FAULTS:
            raise CorruptState("the saved state is not a whole private summary") from None
        reducer.restore(state)
        return reducer

    @property
    def shape(self) -> Shape:
        return self._reader.shape

    def advance(self, now: float) -> bool:
        return False

    def update(self, batch: Batch, now: float) -> None:
        if not len(batch):
            return
        if len(batch) * self.spec.record_bytes > self._room_bytes - self._used_bytes:
            raise LimitExceeded(f"these would pass its `capacity` of {self.spec.capacity} records")
        more = self._records_of(batch).tobytes()
        self._pages = appended(self._pages, more, _PAGE_BYTES)
        self._used_bytes += len(more)

    def _records_of(self, batch: Batch) -> NDArray[np.void]:
        spec, records = self.spec, np.empty(len(batch), self.spec.record_type)
        if fields := spec.input.fields:
            columns = np.column_stack([batch.weights(place) for place in range(len(fields))])
            vectors = np.clip(columns, -3.4e38, 3.4e38).astype(np.float32)
        else:
            vectors = np.asarray(batch.vectors(slice(None)))
        vectors = comparable(vectors, spec)
        records["numbers"] = utilities(vectors, self._measure) if spec.keeps_utilities else vectors
        if spec.person_field:
            records["person"] = batch.labels(len(fields or ())).hashes
        return records

    def ingest(self, batches: Sequence[Batch], now: float) -> list[Json | InvalidInput]:
        try:
            self.update(Batch.join(batches), now)
        except LimitExceeded as error:
            return [error] if len(batches) == 1 else [self.ingest([b], now)[0] for b in batches]
        return list(map(ingested_view, batches))

    def conclude(self, now: float, changed: bool = True) -> Json:
        return {}

    def snapshot(self) -> PrivateSnapshot:
        reserved = self._room_bytes + len(self._identity[1])
        return PrivateSnapshot(self.spec, self._brief_spec, self._reader, reserved, self._pages)

    def state(self) -> State:
        return {"identity": self._identity, "records": self._pages}

    def restore(self, state: State) -> None:
        self._pages = state.get("records", {})
        self._used_bytes = sum(map(len, self._pages.values()))

    def is_quick(self, batches: Sequence[Batch]) -> bool:
        work = self._measure.axes.size if self.spec.keeps_utilities else self.spec.record_bytes
        return work * sum(map(len, batches)) < 1_000_000
