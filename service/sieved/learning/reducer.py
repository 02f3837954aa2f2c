"""A run as a reducer, which hands out pages of sets and takes their values in any order."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple, Self

import msgspec
from xxhash import xxh3_128_hexdigest

from sieved.core.fourier.bitsets import Sets
from sieved.core.fourier.elements import Elements
from sieved.core.fourier.model import Model
from sieved.core.jit import Doubles
from sieved.errors import CorruptState, InvalidInput, NotReady
from sieved.intake.marking import within_range
from sieved.learning import saving
from sieved.learning.answers import Answers, Lease, Span
from sieved.learning.run import Run
from sieved.learning.spec import LearnerSpec
from sieved.state.reducer import STATE_FAULTS, Json, NoReader, OnlyEdited, identity_table, spec_in
from sieved.state.tables import State

_SHOWN_COEFFICIENTS = 20


class Page(NamedTuple):
    batch: int
    start: int
    sets: Sets


@dataclass(frozen=True)
class Progress:
    """A learner at one moment."""

    run: Run
    answers: Answers
    brief_spec: Json  # with a digest for each list, as every commit repeats it
    reader: ClassVar[NoReader] = NoReader()
    expiry: ClassVar[None] = None
    reserved_bytes: ClassVar[None] = None

    @property
    def elements(self) -> Elements:
        return self.run.spec.elements

    @property
    def model(self) -> Model:
        if self.run.stage != "done" or not self.run.model:
            raise NotReady("it is still learning, and has no model until its sets are answered")
        return self.run.model

    def figures(self) -> Json:
        run, search, left = self.run, self.run.search, self.answers.left
        if run.stage == "done":
            # Format 3 allows a blank search in one that is done.
            reached = search.round if self.model.status == "capped" else search.n
            return {"stage": "done", "round": reached, "unanswered": 0} | self.model.figures()
        told, is_searching = run.batch_size - left, run.stage == "search"
        return {
            "status": "learning",
            "stage": run.stage,
            "method": search.method,
            "round": search.round,
            "unanswered": left,
            "queries": run.queries + told * is_searching,
            "check_queries": run.check_queries + told * (not is_searching),
            "coefficients": len(search.coefficients),
            "basis": search.basis,
            "error": run.model and run.model.error,
        } | dict.fromkeys(("message", "is_coverage"))

    def outline(self) -> Json:
        return {"spec": self.brief_spec} | self.figures()

    def view(self, **options: bool) -> Json:
        top = self.model.top(_SHOWN_COEFFICIENTS) if self.run.stage == "done" else []
        return self.figures() | {"spec": self.run.spec.model_dump(), "top": top}


def _brief(value: Any) -> Any:
    if not isinstance(value, list):
        return value
    return {"count": len(value), "digest": xxh3_128_hexdigest(msgspec.json.encode(value))}


class LearnerReducer(OnlyEdited):
    kind: ClassVar[str] = "learner"
    is_secret: ClassVar[bool] = False

    def __init__(self, spec: LearnerSpec) -> None:
        fields, run = spec.model_dump(), Run.begun(spec)
        self._identity, self._tables = identity_table(self.kind, fields), State()
        brief = {name: _brief(value) for name, value in fields.items()}
        self._now = Progress(run, Answers.awaited(run.batch_size), brief)

    @classmethod
    def from_spec(cls, spec: bytes) -> Self:
        return cls(LearnerSpec.parse(spec).with_defaults())

    @classmethod
    def from_state(cls, state: State, trusted: bool = True) -> Self:
        try:
            (reducer := cls.from_spec(spec_in(state, cls.kind))).restore(state)
        except (*STATE_FAULTS, InvalidInput) as error:
            raise CorruptState(f"the saved state is not a whole learner: {error!r:.300}") from None
        return reducer

    def hand_out(self, most: int, now: float, seconds: float) -> Page:
        """Nobody else gets these sets for so many seconds."""
        answers, span = self._now.answers.lease(most, now, now + seconds)
        self._now = replace(self._now, answers=answers)
        return Page(self._now.run.batch, span[0], self._now.run.asked(*span))

    def take(self, batch: int, start: int, values: Doubles) -> int:
        """Says how many were new. Those of an earlier batch, or answered already, are not."""
        run, before = self._now.run, self._now.answers
        within_range(values, "value", "values")
        if batch < run.batch:
            return 0
        if batch > run.batch:
            raise InvalidInput("no such batch has been handed out", field="batch")
        if start + len(values) > run.batch_size:
            cause = f"the batch has {run.batch_size} sets, and these reach {start + len(values)}"
            raise InvalidInput(cause, field="values")
        after = answers = before.plus(start, values)
        if before.missing and not after.missing:
            run, self._tables = run.told(after.whole()), {}
            answers = Answers.awaited(run.batch_size)
        self._now = Progress(run, answers, self._now.brief_spec)
        return before.left - after.left

    def snapshot(self) -> Progress:
        return self._now

    def state(self) -> State:
        self._tables, answers = self._tables or saving.tables_of(self._now.run), self._now.answers
        open_ = {0: msgspec.msgpack.encode((answers.missing, answers.leases))}
        return self._tables | {"identity": self._identity, "open": open_, "answers": answers.given}

    def restore(self, state: State) -> None:
        run = self._now.run
        if state["run"] != self._tables.get("run") or state["search"] != self._tables["search"]:
            run = saving.run_in(state, run.spec)
        self._tables = {name: state.get(name, {}) for name in ("run", "search", "model")}
        spans = msgspec.msgpack.decode(state["open"][0], type=tuple[list[Span], list[Lease]])
        answers = Answers(*spans, state.get("answers", {}))
        answers.check_make_up(run.batch_size)
        self._now = Progress(run, answers, self._now.brief_spec)

    @property
    def memory_bytes(self) -> int:
        return sum(len(row) for table in self._tables.values() for row in table.values())
