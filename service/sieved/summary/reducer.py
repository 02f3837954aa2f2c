"""The summary as a reducer: the one way in, for the library and the service alike."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar, Self

from sieved import limits
from sieved.core.fourier import finding
from sieved.core.fourier.model import Model
from sieved.core.items import Given, Item
from sieved.core.objectives.learned import models_of
from sieved.errors import BodyTooLarge, CorruptState, InvalidInput, NotFound
from sieved.intake.batch import Batch
from sieved.intake.inputs import AnyInput, model_of
from sieved.intake.skipping import ingested_view
from sieved.plugins import check_plugins
from sieved.state.reducer import STATE_FAULTS, Json, check_seen, identity_table, spec_in
from sieved.state.tables import State, Table
from sieved.summary import costs, edits, formats
from sieved.summary.counters import Counters
from sieved.summary.held import id_of
from sieved.summary.history import History, Point
from sieved.summary.reference import reference_batch, stand_in, vectors_alone
from sieved.summary.snapshot import SummarySnapshot
from sieved.summary.spec import SummarySpec
from sieved.summary.stream import Stream
from sieved.summary.union import Union
from sieved.summary.validation import check_state


class SummaryReducer:
    kind: ClassVar[str] = "summary"
    is_secret: ClassVar[bool] = False
    timed_tables: ClassVar[tuple[str, ...]] = tuple(History().tables())

    def __init__(self, spec: SummarySpec) -> None:
        check_plugins(spec)
        self.spec, self._spec_fields = spec, spec.model_dump()
        self._identity = identity_table(self.kind, self._spec_fields)
        if len(self._identity[1]) > limits.STORED_SPEC_BYTES:  # every list and commit repeats it
            cause = f"less any reference, a spec may have {limits.STORED_SPEC_BYTES} bytes"
            raise BodyTooLarge(cause)
        self._models = dict(enumerate(map(Model.to_bytes, models_of(spec.objective))))
        self._union, self._history = Union(spec.objective.sampled), History()
        self._noted: tuple[Item, ...] | None = None  # what the history holds to be served
        self._snapshot: SummarySnapshot | None = None
        self._unsettle()

    @classmethod
    def from_spec(cls, spec: bytes) -> Self:
        return cls.new(SummarySpec.parse(spec))

    @classmethod
    def new(cls, spec: SummarySpec) -> Self:
        return cls.of(spec.with_defaults().with_model_version())

    @classmethod
    def of(cls, spec: SummarySpec) -> Self:
        """A reference settles the input, as a first item would."""
        if not (batch := reference_batch(spec.objective, spec.shape)):
            return cls(spec)
        items = vectors_alone(batch)
        objective = spec.objective.model_copy(update={"reference": stand_in(items)})
        reducer = cls(spec.model_copy(update={"objective": objective}))
        reducer._admit(batch).refer_to(items)
        return reducer

    @classmethod
    def from_state(cls, state: State, trusted: bool = True) -> Self:
        try:
            models = list(map(Model.from_bytes, state.get("models", {}).values()))
            with finding.providing(finding.among(models)):
                reducer = cls(SummarySpec.parse(spec_in(state, cls.kind)).with_defaults())
            if not trusted:
                check_state(reducer.spec, state)
            reducer.restore(state)
        except STATE_FAULTS as error:
            raise CorruptState(f"the saved state is not a whole summary: {error!r:.300}") from None
        return reducer

    def check_allowed(self) -> None:
        self.spec.with_model_version()
        check_seen(self.seen)

    def _unsettle(self) -> None:
        """There is no stream until an item shows what the items are like."""
        self._stream: Stream | None = None
        self._input_table: Table = {}
        self.shape, self._snapshot = self.spec.shape, None

    def _start(self, input_: AnyInput, dimension: int) -> Stream:
        self._stream, self._snapshot = Stream(self.spec, input_, dimension), None
        self._input_table = {0: input_.model_dump_json().encode()}
        length = dimension if input_.type == "vector" else None
        self.shape = replace(self.spec.shape.inferring(input_), dimension=length)
        return self._stream

    @property
    def seen(self) -> int:
        return self._stream.seen if self._stream else 0

    def _admit(self, batch: Batch) -> Stream:
        if self._stream and batch.shape is self.shape and self.shape.dimension:
            return self._stream
        batch.check_fits(self.shape)
        if self._stream is None:
            if self.spec.sample_rows < 2 and batch.shape.may_be("record"):
                raise self.spec.too_small_for_records()
            assert batch.shape.input is not None
            self._start(batch.shape.input, batch.dimension)
        assert self._stream is not None
        batch.check_dimension(self._stream.counters.dimension)
        return self._stream

    def advance(self, now: float) -> bool:
        if changed := bool(self._stream and self._stream.advance(now)):
            self._snapshot = None
        return changed

    def update(self, batch: Batch, now: float) -> None:
        self.advance(now)
        if len(batch):
            self._admit(batch).update(batch, now)
            self._snapshot = None

    def ingest(self, batches: Sequence[Batch], now: float) -> list[Json | InvalidInput]:
        if len(batches) > 1 and self.spec.window and self.spec.window.seconds:
            return [self.ingest([batch], now)[0] for batch in batches]  # each has its own `late`
        outcomes: list[Json | InvalidInput] = []
        taken, seen, dropped = [], self.seen, self._dropped()
        for batch in batches:
            try:
                if len(batch):
                    self._admit(batch)
                    taken.append(batch)
                seen += len(batch)
                outcomes.append(ingested_view(batch) | {"seen": seen})
            except InvalidInput as error:
                outcomes.append(error)
        self.update(Batch.join(taken), now)
        dropped = {name: count - dropped[name] for name, count in self._dropped().items()}
        return [each if isinstance(each, InvalidInput) else each | dropped for each in outcomes]

    def _dropped(self) -> dict[str, int]:
        if not (self.spec.window and self.spec.window.seconds):
            return {}
        clock = self._stream.window.clock if self._stream and self._stream.window else None
        return {"late": clock.late if clock else 0, "early": clock.early if clock else 0}

    def conclude(self, now: float, changed: bool = True) -> Json:
        snapshot = self.snapshot()
        if changed:
            point, served = Point(now, snapshot.seen, snapshot.value), self._served()
            self._history = self._history.with_point(point)
            if served != self._noted:  # a window must not go on showing what has expired
                self._history = self._history.with_served(
                    served, self._noted or (), point, not self.spec.window
                )
            self._noted, self._snapshot = served, replace(snapshot, history=self._history)
        return {"seen": snapshot.seen, "value": snapshot.value}

    def _served(self) -> tuple[Item, ...]:
        contents = self.snapshot().contents
        return contents.served if contents else ()

    def erase(self, id_: str) -> Json:
        self._history, positions = self._history.without(id_)
        if self._stream:
            positions |= edits.erase(self._stream, id_)
        self._snapshot = None
        return {"erased": len(positions)}

    def reset(self) -> Json:
        """The pinned and known items stay, and the reference."""
        former, self._history, self._noted = self._stream, History(), None
        self._unsettle()
        if former and (former.frame.given.items or former.reference):
            self._start(former.input, former.counters.dimension).refer_to(former.reference)
            known, pinned = former.frame.given  # positions in the stream will be used again
            apart = (item._replace(position=at - len(pinned)) for at, item in enumerate(pinned))
            self._give(Given(known, tuple(apart)))
        return {}

    def set_given(self, role: str, batch: Batch) -> Json:
        """Replaces all the `pinned` or `known` items."""
        edits.check_given(self.spec, **{role: len(batch)})
        given = self._given._replace(**{role: edits.items_of(batch, role)})
        edits.check_room_for(self.spec, given.pinned)
        if len(batch):
            self._admit(batch)
        return self._give(given)

    def pin(self, id_: str, pinned: bool) -> Json:
        """Pins the exemplars with that id, or frees the pinned items that have it."""
        held = self._served() if pinned else self._given.pinned
        if not (named := {item for item in held if str(id_of(item)) == id_}):
            raise NotFound(f"no {'exemplar' if pinned else 'pinned item'} has the id {id_[:200]!r}")
        now = {*self._given.pinned, *named} if pinned else {*self._given.pinned} - named
        return self._give(self._given._replace(pinned=tuple(sorted(now))))

    @property
    def _given(self) -> Given:
        return self._stream.frame.given if self._stream else Given()

    def _give(self, given: Given) -> Json:
        if self._stream and (given.items or self.seen or self._stream.reference):
            edits.give(self._stream, given)
        else:
            self._unsettle()
        self._snapshot = None
        return {"pinned": len(given.pinned), "known": len(given.known)}

    def merge(self, others: Sequence["SummaryReducer"], now: float) -> Json:
        for other in others:
            self.spec.check_mergeable(other.spec)
        check_seen(self.seen + sum(other.seen for other in others))
        if streams := [other._stream for other in others if other._stream and other.seen]:
            first = self._stream or streams[0]
            for stream in streams:
                edits.check_mergeable(stream, first, self._given)
            if self._stream is None:
                self._start(first.input, first.counters.dimension)
            assert self._stream is not None
            edits.merge(self._stream, streams)
            self._snapshot = None
            self.advance(now)
        return {"merged": sum(other.seen for other in others)}

    def is_quick(self, batches: Sequence[Batch]) -> bool:
        if self._stream is None or model_of(self._stream.input):
            return False
        return costs.is_quick(self._stream, batches)

    def snapshot(self) -> SummarySnapshot:
        if self._snapshot is None:
            self._snapshot = SummarySnapshot.of(
                self.spec, self._spec_fields, self.shape, self._stream, self._union, self._history
            )
        return self._snapshot

    def state(self) -> State:
        state = {"identity": self._identity, "models": self._models, "input": self._input_table}
        return state | self._history.tables() | (self._stream.state() if self._stream else {})

    def restore(self, state: State) -> None:
        state = formats.upgraded(self.spec, state)
        self._history, self._noted, self._snapshot = History.saved_in(state), None, None
        if not state.get("counters"):
            self._unsettle()
            return
        dimension = Counters.saved_in(state).dimension
        if state["input"] != self._input_table or dimension != self._dimension:
            self._start(formats.saved_input(state), dimension)
        assert self._stream is not None
        self._stream.restore(state)

    @property
    def _dimension(self) -> int | None:
        return self._stream.counters.dimension if self._stream else None

    @property
    def memory_bytes(self) -> int:
        models = sum(map(len, self._models.values()))
        return models + (costs.memory_bytes(self._stream) if self._stream else 0)
