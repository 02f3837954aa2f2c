"""The summary as a reducer: the one way in, for the library and the service alike."""

from collections.abc import Sequence
from typing import ClassVar, Self

import msgspec

from sieved import limits
from sieved.core.items import Arrivals
from sieved.errors import CorruptState, InvalidInput, InvalidSpec
from sieved.intake.batch import Batch, Shape
from sieved.state.reducer import Json
from sieved.state.tables import State
from sieved.summary.snapshot import Contents, SummarySnapshot
from sieved.summary.spec import SummarySpec, VectorInput
from sieved.summary.stream import Stream, saved_counters

_QUICK_OPERATIONS = 100_000_000  # a few milliseconds


class SummaryReducer:
    kind: ClassVar[str] = "summary"

    def __init__(self, spec: SummarySpec) -> None:
        self._spec, self._spec_fields = spec, spec.model_dump()
        self._identity = {0: self.kind.encode(), 1: msgspec.json.encode(self._spec_fields)}
        self._input = spec.input or VectorInput()
        self._stream: Stream | None = None  # until the first item shows the dimension
        self._snapshot: SummarySnapshot | None = None
        most = limits.SAMPLE_NUMBERS // max(spec.sample_rows, 1)
        self._most_dimensions = min(most, limits.DIMENSION)
        if (self._input.dimension or 0) > most:
            cause = f"times the dimension it is past the limit of {limits.SAMPLE_NUMBERS} numbers"
            raise InvalidSpec(cause, field="sample_size")

    @classmethod
    def from_spec(cls, spec: bytes) -> Self:
        return cls(SummarySpec.parse(spec).with_defaults())

    @classmethod
    def from_state(cls, state: State) -> Self:
        try:
            if state["identity"][0] != cls.kind.encode():
                raise ValueError("it is of another kind")
            reducer = cls.from_spec(state["identity"][1])
            reducer.restore(state)
        except (LookupError, ValueError, TypeError) as error:
            raise CorruptState(f"the saved state is not a whole summary: {error!r}") from None
        return reducer

    @property
    def shape(self) -> Shape:
        dimension = self._stream.counters.dimension if self._stream else self._input.dimension
        return Shape(self._input.field, self._input.id_field, dimension, self._most_dimensions)

    @property
    def _seen(self) -> int:
        return self._stream.counters.seen if self._stream else 0

    def _admit(self, batch: Batch) -> None:
        """Checks the dimension again, as another batch may have fixed it since this was read."""
        dimension = batch.vectors.shape[1]
        self.shape.check_length(dimension, item=0)
        if self._stream is None:
            self._stream = Stream(self._spec, dimension)

    def update(self, batch: Batch) -> None:
        if not len(batch):
            return
        self._admit(batch)
        assert self._stream is not None
        first, self._snapshot = self._seen, None
        self._stream.update(
            Arrivals(
                batch.vectors,
                first,
                lambda position: batch.payload(position - first),
                lambda positions: batch.id_hashes(positions - first),
            )
        )

    def ingest(self, batches: Sequence[Batch]) -> list[Json | InvalidInput]:
        outcomes: list[Json | InvalidInput] = []
        taken, seen = [], self._seen
        for batch in batches:
            try:
                if len(batch):
                    self._admit(batch)
                    taken.append(batch)
                seen += len(batch)
                outcomes.append({"ingested": len(batch), "seen": seen})
            except InvalidInput as error:
                outcomes.append(error)
        if taken:
            self.update(Batch.join(taken))
        value = {"value": self.snapshot().value}
        return [each if isinstance(each, InvalidInput) else each | value for each in outcomes]

    def is_quick(self, batches: Sequence[Batch]) -> bool:
        count = sum(map(len, batches))
        return self._stream is not None and self._stream.operations(count) < _QUICK_OPERATIONS

    def snapshot(self) -> SummarySnapshot:
        if self._snapshot is None:
            self._snapshot = self._new_snapshot()
        return self._snapshot

    def _new_snapshot(self) -> SummarySnapshot:
        if (stream := self._stream) is None:
            return SummarySnapshot(self._spec_fields, self.shape)
        selection, value = stream.answer()
        ratio, given = stream.guaranteed_ratio(value), self._spec.objective.bandwidth
        return SummarySnapshot(
            self._spec_fields,
            self.shape,
            self._seen,
            value,
            stream.counters.bandwidth if given == "auto" else given,
            {"ratio": ratio, "statement": self._spec.algorithm.guarantee} if ratio else None,
            Contents(selection.members, stream.objective, stream.sample),
        )

    def state(self) -> State:
        return {"identity": self._identity} | (self._stream.state() if self._stream else {})

    def restore(self, state: State) -> None:
        self._snapshot = None
        if not state.get("counters"):
            self._stream = None
            return
        dimension = saved_counters(state).dimension
        if self._stream is None or self._stream.counters.dimension != dimension:
            self._stream = Stream(self._spec, dimension)
        self._stream.restore(state)

    @property
    def memory_bytes(self) -> int:
        return self._stream.memory_bytes if self._stream else 0
