"""The sketch: a window of items, an index that follows from it, and a sample of the arrivals."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, Self

import msgspec
import numpy as np
from pydantic import TypeAdapter

from sieved import limits
from sieved.core.vectors import SPARSE
from sieved.errors import InvalidInput
from sieved.intake.batch import Batch
from sieved.intake.inputs import AnyInput, Shape, model_of
from sieved.sketches.base import Question, Sketch
from sieved.sketches.neighbors import answers
from sieved.sketches.neighbors.duplicates import Sample, had_neighbours
from sieved.sketches.neighbors.index import Index
from sieved.sketches.neighbors.options import NeighborsOptions, NeighborsQuestion
from sieved.sketches.neighbors.search import Search
from sieved.sketches.neighbors.segment import Aim
from sieved.sketches.neighbors.space import Space, check_input, is_dense
from sieved.sketches.neighbors.window import Window
from sieved.state.reducer import Json
from sieved.state.tables import State, Table

_NUMBERS_AT_ONCE = 1 << 23  # of a batch's vectors
_ASKED_AT_ONCE = 4096
_QUICK_ITEMS, _QUICK_BYTES = 64, limits.MIB

_input: TypeAdapter[AnyInput] = TypeAdapter(AnyInput)


@dataclass(frozen=True)
class _Kind:
    """What the first item settled."""

    shape: Shape
    space: Space

    @cached_property
    def table(self) -> Table:
        assert self.shape.input is not None
        return {0: self.shape.input.model_dump_json().encode(), 1: b"%d" % self.space.dimension}


@dataclass(frozen=True)
class Neighbors(Sketch):
    question: ClassVar[type[Question]] = NeighborsQuestion

    options: NeighborsOptions
    kind: _Kind | None = None
    window: Window = field(default_factory=lambda: Window(Space("cosine", SPARSE), 0))
    sample: Sample = field(default_factory=lambda: Sample(0, 0))
    index: Index = field(default_factory=Index)

    @property
    def shape(self) -> Shape:
        return self.kind.shape if self.kind else self.options.shape

    @property
    def asked_shape(self) -> Shape:
        return self.shape

    @property
    def _aim(self) -> Aim:
        """If each neighbour is missed this seldom, then by Markov's inequality an answer has the
        wanted recall at the wanted confidence, however its misses hang together."""
        options = self.options
        miss = (1 - options.recall) * (1 - options.confidence)
        return Aim(options.method, options.radius or 0.0, miss, options.seed)

    def _settled(self, input_: AnyInput, dimension: int) -> Self:
        """An empty one, for such items."""
        options, space = self.options, Space(self.options.metric, dimension)
        check_input(input_, options.metric, options.method)
        length = dimension if input_.type == "vector" else None
        kind = _Kind(replace(options.shape.inferring(input_), dimension=length), space)
        window = Window(space, space.capacity(options.capacity))
        return type(self)(options, kind, window, Sample(options.sample_size, options.seed))

    def _admitting(self, batch: Batch) -> Self:
        batch.check_fits(self.shape)
        assert batch.shape.input is not None
        sketch = self if self.kind else self._settled(batch.shape.input, batch.dimension)
        batch.check_dimension(sketch.window.space.dimension)
        return sketch

    def updated(self, batch: Batch, seen: int) -> Self:
        sketch, end = self._admitting(batch), seen + len(batch)
        space = sketch.window.space
        step = _NUMBERS_AT_ONCE // max(space.dimension, 128)
        for start in range(0, len(batch), step):
            stop = min(start + step, len(batch))
            records = space.encode(batch.vectors(slice(start, stop)))
            if any(payloads := batch.payloads(np.arange(start, stop))):
                records = list(map(bytes.__add__, records, payloads))
            sketch = sketch._appended(records, end)
        return sketch

    def _appended(self, records: Sequence[bytes], seen_at_last: int) -> Self:
        """An arrival that would leave the sample before `seen_at_last` is not judged at all."""
        start, end = self.window.end, self.window.end + len(records)
        window, firsts = self.window.extended(np.arange(start, end), records, end)
        verdicts = np.zeros(0, np.bool_)
        if len(judged := self.sample.entrants(start, end, seen_at_last)):
            verdicts = had_neighbours(window, judged, firsts[judged - start], self._aim.radius)
        sample = self.sample.updated(judged, verdicts, seen_at_last)
        return replace(self, window=window.starting_at(int(firsts[-1])), sample=sample)

    def merged(self, other: Self, seen: int) -> Self:
        if not (self.kind and other.kind):
            return self if self.kind else other
        if self.kind.table != other.kind.table:
            raise InvalidInput("the sketches hold items of different types or dimensions")
        theirs, end = other.window, seen + other.window.end
        rows = dict(theirs.rows())
        records = list(rows.values())
        if theirs.held == theirs.end:
            return self._appended(records, end)
        # Some of its arrivals are gone, so its own verdicts must stand.
        own = self.window
        if theirs.first:
            own = Window(own.space, own.capacity, seen + theirs.first)
        window, firsts = own.extended(seen + np.array(list(rows), np.int64), records, end)
        sample = self.sample.merged(other.sample, theirs.end, end)
        return replace(self, window=window.starting_at(int(firsts[-1])), sample=sample)

    def without(self, id_: str) -> tuple[Self, int]:
        window = self.window.without(id_)
        erased = self.window.held - window.held
        return replace(self, window=window, index=self.index.within(window)), erased

    def state(self) -> State:
        if not self.kind:
            return {}
        return self.window.state() | self.sample.state() | {"input": self.kind.table}

    def restored(self, state: State, seen: int) -> Self:
        if not seen:
            return type(self)(self.options)
        sketch = self
        if not self.kind or state["input"] != self.kind.table:
            input_ = _input.validate_json(state["input"][0])
            dimension = msgspec.json.decode(state["input"][1], type=int)
            self._check_saved(input_, dimension)
            sketch = self._settled(input_, dimension)
        window, sample = sketch.window.restored(state, seen), sketch.sample.restored(state, seen)
        # Otherwise it keeps the very index, into which another thread may be building.
        index = sketch.index.within(window) if window.gaps > sketch.window.gaps else sketch.index
        return replace(sketch, window=window, sample=sample, index=index)

    def _check_saved(self, input_: AnyInput, dimension: int) -> None:
        stated = self.options.shape
        is_allowed = input_ == stated.input if stated.input else not model_of(input_)
        is_in_range = 1 <= dimension <= limits.DIMENSION if is_dense(input_) else not dimension
        if not (is_allowed and is_in_range and stated.dimension in (None, dimension)):
            raise ValueError("its input does not fit its spec")

    def figures(self) -> Json:
        rate, lower, upper = self.sample.rate(self.window.end, self.options.confidence)
        return {
            "held": self.window.held,
            "duplicate_rate": rate,
            "lower": lower,
            "upper": upper,
            "confidence": self.options.confidence,
        }

    def view(self) -> Json:
        if not (self.kind and self.shape.input):
            return self.figures() | {"fitted": None}
        segments = [each.fitted() for each in self.index.segments(self.window, self._aim)]
        largest = max(segments, key=lambda each: each["items"], default={})
        fitted = {
            "input": self.shape.input.model_dump(),
            "dimension": self.window.space.dimension or None,
            "capacity": self.window.capacity,
            "method": largest.get("method", "scan"),
            "tables": largest.get("tables", 0),
            "recall": self.options.recall if any(each["tables"] for each in segments) else 1.0,
            "segments": segments,
        }
        return self.figures() | {"fitted": fitted}

    def answer(self, question: NeighborsQuestion, items: Batch | None) -> Json:
        assert items is not None
        window, aim, most = self.window, self._aim, min(question.limit, self.window.held)
        radius = aim.radius if question.radius is None else question.radius
        answers.check_size(items, most)
        space = self._admitting(items).window.space if len(items) else window.space
        parts, budget, is_exact = [], answers.WORK, True
        for start in range(0, len(items), _ASKED_AT_ONCE):
            vectors = items.vectors(slice(start, min(start + _ASKED_AT_ONCE, len(items))))
            search = Search(space, space.points(vectors), radius, most, budget)
            self.index.search(window, aim, search)
            parts.append(search.found)
            budget, is_exact = search.budget, is_exact and search.is_exact
        return {
            "results": answers.results_of(window, parts, most),
            "radius": radius,
            "recall": 1.0 if is_exact else self.options.recall,
            "confidence": self.options.confidence,
            "exact": is_exact,
        }

    def is_quick(self, items: int) -> bool:
        if not self.kind or model_of(self.shape.input) or items > _QUICK_ITEMS:
            return False
        start, end = self.window.end, self.window.end + items
        return self.window.size < _QUICK_BYTES or not len(self.sample.entrants(start, end, end))

    @property
    def memory_bytes(self) -> int:
        """Blocks keep their vectors once more, as they are compared."""
        copies = 4 if self.window.space.is_sparse else 1
        return copies * self.window.size + 100 * self.window.held + self.index.nbytes
