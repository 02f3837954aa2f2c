"""Small jobs that between them load or compile the kernels, the default path first."""

from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from itertools import product
from typing import Any

import msgspec
import numpy as np

from sieved.intake.media_types import CSV, JSON, LINES
from sieved.learning.library import learn
from sieved.privacy.library import PrivateSummarizer
from sieved.sketches.reducer import SketchReducer
from sieved.summary.costs import WARMED_OBJECTIVES
from sieved.summary.reducer import SummaryReducer
from sieved.summary.stream_map import map_view
from sieved.summary.summarizer import Summarizer


def _exercise(body: bytes, media_type: str, **spec: Any) -> None:
    reducer = SummaryReducer.from_spec(msgspec.json.encode({"k": 3} | spec))
    reducer.ingest([reducer.snapshot().reader.read(bytearray(body), media_type)], now=0.0)
    reducer.snapshot().view()
    map_view(reducer.snapshot().contents)


def _exercise_sketch(body: bytes, media_type: str, **spec: Any) -> None:
    reducer = SketchReducer.from_spec(msgspec.json.encode(spec))
    batch = reducer.snapshot().reader.read(bytearray(body), media_type)
    reducer.ingest([batch], now=0.0)
    SketchReducer.from_state(reducer.state()).snapshot().view()
    if (sketch := reducer.snapshot().sketch).asked_shape:
        sketch.answer(sketch.question(), batch)


def _exercise_private(candidates: list[list[int]]) -> None:
    if find_spec("opendp"):
        summarizer = PrivateSummarizer(1, candidates, budget=1)
        summarizer.update(np.array(candidates))
        summarizer.release(1)


def _exercise_learning() -> None:
    model = learn(lambda sets: sets.any(axis=1), n=3, coverage=True)
    Summarizer(1, objective=model).update(range(3))


def warm_up_steps() -> list[Callable[[], None]]:
    numbers = np.random.default_rng(0).integers(1, 27, (600, 2)).tolist()
    vectors = msgspec.json.encode([{"vector": pair, "cost": 1} for pair in numbers[:60]])
    lines = b"\n".join(b"%c %c" % (96 + left, 96 + right) for left, right in numbers[:60])
    table = b"at,size\n" + b"\n".join(b"2020-01-%02d,%d" % tuple(pair) for pair in numbers)
    kinds = product([(vectors, JSON), (lines, LINES)], WARMED_OBJECTIVES)
    keys = msgspec.json.encode(list(range(200)))
    return [
        *(partial(_exercise, *body, objective=objective) for body, objective in kinds),
        partial(_exercise, vectors, JSON, objective={"kernel": "cosine"}, window={"items": 40}),
        partial(_exercise, table, CSV, window={"seconds": 1e8, "time_field": "at"}),
        partial(_exercise, vectors, JSON, objective="feature_based"),
        partial(_exercise, vectors, JSON, objective="saturated_coverage"),
        partial(_exercise, vectors, JSON, objective="graph_cut"),
        partial(_exercise, vectors, JSON, budget=2),
        partial(_exercise_sketch, keys, JSON, type="distinct", error=0.2),
        partial(_exercise_sketch, keys, JSON, type="heavy_hitters", width=64, top=1),
        partial(_exercise_sketch, b"[[1, 2], [2, 3]]", JSON, type="graph"),
        partial(_exercise_sketch, vectors, JSON, type="neighbors"),
        partial(_exercise_sketch, lines, LINES, type="neighbors"),
        _exercise_learning,
        *(partial(_exercise_private, numbers[:count]) for count in (2, 9)),  # each stored form
    ]
