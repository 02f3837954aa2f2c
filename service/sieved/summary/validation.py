"""Holds a state from outside to all that a stream takes for granted. Kernels check no bounds.

Whatever is wrong raises ValueError, LookupError or TypeError.
"""

import math
from collections.abc import Iterable

import msgspec
import numpy as np

from sieved import limits
from sieved.core.items import Item, marks_of, split_payload, vectors_of
from sieved.core.marks import LARGEST
from sieved.core.objectives.building import built
from sieved.core.rarity import Rarity
from sieved.core.sample import Sample
from sieved.core.sets import COUNTERS, Tally
from sieved.core.vectors import SPARSE, Sparse, Vectors
from sieved.intake.amounts import check_amounts
from sieved.intake.inputs import (
    EVERY_FIELD,
    RecordInput,
    SparseInput,
    TextInput,
    VectorInput,
    model_of,
)
from sieved.intake.json_places import check_nesting, place_of_end
from sieved.state.tables import State
from sieved.summary import edits, formats, history
from sieved.summary.counters import Counters
from sieved.summary.fitting import Fit
from sieved.summary.pane import Header, table_names
from sieved.summary.reference import stand_in
from sieved.summary.spec import SummarySpec
from sieved.summary.stream import Stream

_INFERRED = (
    VectorInput(),
    TextInput(),
    RecordInput(),
    *(SparseInput(field=each) for each in ("sparse", "vector", EVERY_FIELD)),
)


def _require(holds: object, what: str) -> None:
    if not holds:
        raise ValueError(f"{what} cannot be so")


def check_state(spec: SummarySpec, state: State) -> None:
    _check_sizes(state)
    state = formats.upgraded(spec, state)
    _check_history(history.History.saved_in(state))
    stated = getattr(spec.objective, "reference", None)
    _require(stated is None or state.get("counters"), "the reference")
    if not state.get("counters"):
        return
    counters, input_ = Counters.saved_in(state), formats.saved_input(state)
    _require(input_ == spec.input if spec.input else input_ in _INFERRED, "the input")
    is_dense = input_.type == "vector" or model_of(input_) is not None
    _require(is_dense == (counters.dimension != SPARSE), "the dimension")
    if input_.type == "vector":
        spec.shape.check_length(counters.dimension, item=0)
    _check_fit(msgspec.msgpack.decode(state["fit"][0], type=Fit), state)
    stream = Stream(spec, input_, counters.dimension)
    stream.counters, stream.panes = counters, {}
    known, pinned, waiting = (
        stream.items_in(state, name) for name in ("known", "pinned", "waiting")
    )
    edits.check_given(spec, len(known), len(pinned))
    given, scores = range(-(2**40), counters.taken), len(spec.objective.marks)
    _check_items(known, given, counters.dimension, scores)
    _check_items(pinned, given, counters.dimension, len(spec.marks))
    edits.check_room_for(spec, pinned)
    _check_items(
        waiting, range(counters.taken, counters.taken + 1), counters.dimension, len(spec.marks)
    )
    reference = stream.items_in(state, "reference")
    _require(stated == (stand_in(reference) if reference else None), "the reference")
    _check_items(reference, range(limits.REFERENCE), counters.dimension, 0)
    _require(not waiting or (spec.window and spec.window.time_field), "the waiting item")
    _require(math.isfinite(counters.waiting_time), "the waiting item")
    panes = {
        key: msgspec.msgpack.decode(row, type=Header) for key, row in state.get("panes", {}).items()
    }
    if stream.window:
        stream.window.clock = counters.clock
    _require(
        stream.window.may_hold(panes.keys(), counters.taken) if stream.window else [*panes] == [0],
        "the panes",
    )
    _require(sum(header.count for header in panes.values()) <= counters.taken, "the count")
    _require(
        max(counters.schedule_start, counters.last_checkpoint) <= counters.taken, "the schedule"
    )
    _require(counters.next_checkpoint > counters.taken or not stream.is_scheduled, "the schedule")
    for key, header in panes.items():
        _check_pane(stream, key, header, state, places=spec.k - len(pinned))
    for name in ("known", "pinned", "waiting", *(table_names(key)[1] for key in panes)):
        check_amounts(vectors_of(stream.items_in(state, name), counters.dimension), spec.shape)


def _check_sizes(state: State) -> None:
    """Before any is decoded, which may take forty times the room."""
    for name, table in state.items():
        if name.partition("/")[0] in ("counters", "fit", "panes", "sets"):
            _require(sum(map(len, table.values())) <= 16 * limits.MIB, f"the size of {name}")


def _check_pane(stream: Stream, key: int, header: Header, state: State, places: int) -> None:
    spec, dimension, taken = stream.spec, stream.counters.dimension, stream.counters.taken
    sets, _, rows, origins, rarity = (state.get(name, {}) for name in table_names(key))
    _require(Rarity(rarity).is_whole, "the counts of groups and costs")
    least = spec.pane_rows(load=2**62) if spec.window else spec.sample_rows
    _require(least <= header.capacity <= spec.sample_rows, "the sample's size")
    _require(len(rows) <= min(header.capacity, header.count), "the sample's size")
    _require(header.count > 0 or not spec.window, "the count")
    _require(
        all(
            0 <= start <= taken and len(row) == 4 * dimension > 0 for start, row in origins.items()
        ),
        "an origin",
    )
    _check_vectors(np.frombuffer(b"".join(origins.values()), np.float32))
    with np.errstate(all="ignore"):
        sampled = Sample(header.capacity, dimension, 0, header.count, rows, origins).read()
    _check_vectors(sampled.vectors)
    _check_vectors(sampled.errors)
    _require(((sampled.positions >= 0) & (sampled.positions < taken)).all(), "a position")
    algorithm = spec.algorithm.build(built(spec.objective, stream.frame, places), max(places, 1), 0)
    _require(algorithm.could_save(header.algorithm, len(sets) - 1), "the algorithm's state")
    for number, row in sets.items():
        most = algorithm.largest_set if number and places else places
        positions = msgspec.msgpack.decode(row, type=list[int])
        _require(len(positions) <= min(most, header.count), "a set's size")
        _require(positions == sorted(set(positions)), "a set's order")
    _check_items(
        stream.items_in(state, table_names(key)[1]), range(taken), dimension, len(spec.marks)
    )


def _check_items(items: Iterable[Item], positions: range, dimension: int, marks: int) -> None:
    for item in items:
        _require(item.position in positions and item.vector_bytes <= len(item.record), "an item")
        _check_vectors(vectors_of([item], dimension))
        _require(len(item.marks) == 8 * marks, "an item's marks")
        _require((np.abs(marks_of([item], marks)) <= LARGEST).all(), "an item's marks")
        _check_data(bytes(split_payload(item.payload)[1]))


def _check_data(data: bytes) -> None:
    check_nesting(place_of_end(data, in_batch=False))
    msgspec.json.decode(data.decode(), type=dict[str, msgspec.Raw])


def _check_vectors(vectors: Vectors | np.ndarray) -> None:
    if isinstance(vectors, Sparse):  # decoding has checked the rest
        _require(vectors.lengths.max(initial=0) <= limits.ITEM_BYTES, "a vector")
    else:
        _require(np.isfinite(vectors).all(), "a vector")


def _check_fit(fit: Fit, state: State) -> None:
    keys = [field.key for field in fit.fields]
    _require(len(keys) <= limits.FIELDS and keys == sorted(set(keys)), "the fields")
    for field in fit.fields:
        _require(0 <= field.key < 2**31 and abs(field.mean) <= 1e100, "a field")
        _require(1e-100 <= field.spread <= 1e101, "a field")
    _require(len(fit.axes) <= 16 + 4 * len(keys) and fit.axes == sorted(set(fit.axes)), "the axes")
    _require(all(0 <= axis < 2**63 for axis in fit.axes), "the axes")
    tallies = fit.tally, Tally.saved_in(state.get("tally", {})).counts
    _require(all(len(tally) in (0, COUNTERS) for tally in tallies), "the tally")
    for name in state.get("names", {}).values():
        name.decode()


def _check_history(past: history.History) -> None:
    sizes = len(past.points), len(past.changes), len(past.served)
    most = history.MOST_POINTS, history.MOST_CHANGES, limits.K
    _require(all(size <= limit for size, limit in zip(sizes, most, strict=True)), "the history")
    _require(all(abs(number) < 2**60 for number in (*past.points, *past.changes)), "the history")
    past.view()
    for label in past.labels():
        msgspec.json.decode(label.id, type=str | int)
        if label.data is not None:
            _check_data(label.data)
