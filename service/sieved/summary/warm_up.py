"""Small jobs that between them load or compile every kernel, the default path first."""

from collections.abc import Callable
from functools import partial
from itertools import product

import msgspec
import numpy as np

from sieved.core.algorithms import ALGORITHMS
from sieved.core.objectives import OBJECTIVES
from sieved.options import by_type
from sieved.summary.reducer import SummaryReducer


def _exercise(objective: str, kernel: str, algorithm: str) -> None:
    spec = {"k": 3, "objective": {"type": objective, "kernel": kernel}, "algorithm": algorithm}
    reducer = SummaryReducer.from_spec(msgspec.json.encode(spec))
    items = [{"vector": row} for row in np.random.default_rng(0).random((60, 2)).tolist()]
    body = bytearray(msgspec.json.encode(items))
    reducer.ingest([reducer.snapshot().reader.read(body, "application/json")])
    reducer.snapshot().view()


def warm_up_steps() -> list[Callable[[], None]]:
    cases = product(by_type(*ALGORITHMS), ("rbf", "cosine"), by_type(*OBJECTIVES))
    return [partial(_exercise, *reversed(case)) for case in cases]
