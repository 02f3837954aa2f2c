"""What is timed: a spec, and the stream that suits it."""

import base64
from typing import NamedTuple

import numpy as np

from benchmarks.data import K
from benchmarks.everything import streams
from sieved import PrivateSummarizer, Sketch, Summarizer, learn
from tests.definitions import ALGORITHM_NAMES, piece
from tests.oracles import detections, facility_location

KINDS = {"summaries": Summarizer, "sketches": Sketch, "private-summaries": PrivateSummarizer}


class Feature(NamedTuple):
    name: str
    stream: str
    spec: dict
    collection: str = "summaries"

    def new(self):
        return KINDS[self.collection](**self.spec)


def _summary(name, stream, **spec):
    return Feature(name, stream, {"k": K} | spec)


def features():
    for name in ("facility_location", "log_det", "saturated_coverage", "graph_cut"):
        yield _summary(name, "vectors", objective=name)
    yield _summary("sum_redundancy", "vectors", objective="sum_redundancy")
    for name in ("feature_based", "max_coverage", "probabilistic_coverage"):
        yield _summary(name, "amounts", objective=name)
    for name in ("score", "mixture"):
        yield _summary(name, "marked vectors", objective=piece(name))
    yield _summary("rising scores", "rising scores", objective="score")
    reference = streams.matrix_of(streams.items("vectors", 1, 300)).tolist()
    yield _summary("reference", "vectors", objective={"reference": reference})
    model = learn(facility_location(detections(streams.ELEMENTS)), streams.ELEMENTS, coverage=True)
    learned = {"type": "learned", "model": base64.b64encode(model.to_bytes()).decode()}
    yield _summary("learned", "elements", objective=learned)
    for name in ALGORITHM_NAMES:
        algorithm = piece(name, **{"length": 10**6} if name == "salsa" else {})
        yield _summary(name, "vectors", objective="log_det", algorithm=algorithm, refine=False)
    for objective in ("facility_location", "log_det"):
        own = "" if objective == "facility_location" else f", {objective}"
        for stream in ("wide vectors", "drifting vectors", "lines", "records", "tags", "sparse"):
            input_ = {"input": "tags"} if stream == "tags" else {}
            yield _summary(stream + own, stream, objective=objective, **input_)
        yield _summary(f"k = 1,000{own}", "vectors", objective=objective, k=1000)
        for name, spec in {
            "window by count": {"window": {"items": 100_000}},
            "window by arrival": {"window": {"seconds": 3600}},
            "window by event time": {"window": {"seconds": 100_000, "time_field": "at"}},
            "budget": {"budget": 25},
            "quotas": {"quotas": 2},
        }.items():
            stream = "vectors" if name[-5:] in ("count", "rival") else "marked vectors"
            yield _summary(name + own, stream, objective=objective, **spec)
    for type_, stream in {
        "distinct": "keys",
        "heavy_hitters": "keys",
        "neighbors": "vectors",
        "graph": "edges",
    }.items():
        yield Feature(type_, stream, {"type": type_}, "sketches")
    candidates = [{"id": at, "vector": list(each)} for at, each in enumerate(np.ndindex(10, 10))]
    spec = {"k": 10, "candidates": candidates, "budget": 1}
    yield Feature("private", "points", spec, "private-summaries")
