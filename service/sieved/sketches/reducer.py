"""A sketch of any type as a reducer, for the library and the service alike."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import msgspec

from sieved.errors import CorruptState, InvalidInput
from sieved.intake.batch import Batch
from sieved.intake.inputs import Shape
from sieved.intake.reader import ItemReader
from sieved.intake.skipping import ingested_view
from sieved.sketches.base import Sketch, SketchOptions
from sieved.sketches.spec import parse_spec
from sieved.state.reducer import STATE_FAULTS, Json, check_seen, identity_table, spec_in
from sieved.state.tables import State


@dataclass(frozen=True, slots=True)
class SketchSnapshot:
    spec: Json
    sketch: Sketch
    seen: int = 0
    expiry: None = None
    reserved_bytes: None = None

    @property
    def reader(self) -> ItemReader:
        return ItemReader(self.sketch.shape)

    def outline(self) -> Json:
        return {"spec": self.spec, "seen": self.seen} | self.sketch.figures()

    def view(self, **options: bool) -> Json:
        if not options.get("brief"):
            return {"spec": self.spec, "seen": self.seen} | self.sketch.view()
        input_ = None if (shape := self.sketch.shape).wants_only_fields else shape.input
        return self.outline() | {"fitted": input_ and {"input": input_.model_dump()}}

    def sparsifier(self) -> list[Json]:
        return [
            {"source": msgspec.Raw(source), "target": msgspec.Raw(target), "weight": weight}
            for source, target, weight in zip(*self.sketch.sparsifier(), strict=True)
        ]


class SketchReducer:
    kind: ClassVar[str] = "sketch"
    is_secret: ClassVar[bool] = False
    timed_tables: ClassVar[tuple[str, ...]] = ()

    def __init__(self, spec: SketchOptions) -> None:
        self.spec, self._now = spec, SketchSnapshot(spec.model_dump(), spec.empty())
        self._identity = identity_table(self.kind, self._now.spec)

    @classmethod
    def from_spec(cls, spec: bytes) -> Self:
        return cls(parse_spec(spec).prepared())

    @classmethod
    def from_state(cls, state: State, trusted: bool = True) -> Self:
        """A sketch checks every state, as that costs it little."""
        try:
            reducer = cls(parse_spec(spec_in(state, cls.kind)))
        except STATE_FAULTS as error:
            raise _not_whole(error) from None
        reducer.restore(state)
        return reducer

    def check_allowed(self) -> None:
        self.spec.prepared()
        check_seen(self._now.seen)

    @property
    def shape(self) -> Shape:
        return self._now.sketch.shape

    def advance(self, now: float) -> bool:
        return False

    def update(self, batch: Batch, now: float) -> None:
        if len(batch):
            sketch, seen = self._now.sketch, self._now.seen
            self._now = SketchSnapshot(
                self._now.spec, sketch.updated(batch, seen), seen + len(batch)
            )

    def ingest(self, batches: Sequence[Batch], now: float) -> list[Json | InvalidInput]:
        seen, taken = self._now.seen, [batch for batch in batches if len(batch)]
        try:
            if all(batch.shape == taken[0].shape for batch in taken):
                self.update(Batch.join(taken), now)
                return [ingested_view(b) | {"seen": (seen := seen + len(b))} for b in batches]
        except InvalidInput as error:
            if len(batches) == 1:
                return [error]
        return [self.ingest([batch], now)[0] for batch in batches]  # so each is judged alone

    def conclude(self, now: float, changed: bool = True) -> Json:
        return {"seen": self._now.seen} | self._now.sketch.figures()

    def erase(self, id_: str) -> Json:
        sketch, erased = self._now.sketch.without(id_)
        self._now = replace(self._now, sketch=sketch)
        return {"erased": erased}

    def reset(self) -> Json:
        self._now = SketchSnapshot(self._now.spec, self.spec.empty())
        return {}

    def merge(self, others: Sequence["SketchReducer"], now: float) -> Json:
        spec, sketch, seen = self._now.spec, self._now.sketch, self._now.seen
        for other in (each._now for each in others):
            if differing := [name for name in spec if spec[name] != other.spec.get(name)]:
                names = "type" if "type" in differing else " and ".join(differing)
                raise InvalidInput(f"the sketches differ in {names}")
            check_seen(seen + other.seen)
            if other.seen:
                sketch = sketch.merged(other.sketch, seen) if seen else other.sketch
                seen += other.seen
        merged, self._now = seen - self._now.seen, SketchSnapshot(spec, sketch, seen)
        return {"merged": merged}

    def snapshot(self) -> SketchSnapshot:
        return self._now

    def state(self) -> State:
        own = {"identity": self._identity, "seen": {0: b"%d" % self._now.seen}}
        return self._now.sketch.state() | own

    def restore(self, state: State) -> None:
        try:
            if not 0 <= (seen := msgspec.json.decode(state["seen"][0], type=int)) < 2**62:
                raise ValueError("its count is out of range")
            self._now = SketchSnapshot(self._now.spec, self._now.sketch.restored(state, seen), seen)
        except STATE_FAULTS as error:
            raise _not_whole(error) from None

    def is_quick(self, batches: Sequence[Batch]) -> bool:
        return self._now.sketch.is_quick(sum(map(len, batches)))

    @property
    def memory_bytes(self) -> int:
        return self._now.sketch.memory_bytes


def _not_whole(error: Exception) -> CorruptState:
    return CorruptState(f"the saved state is not a whole sketch: {error!r:.300}")
