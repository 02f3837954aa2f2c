"""The library's summarizer."""

import json
import threading
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from sieved.errors import InvalidSpec
from sieved.intake.python_objects import read_python, to_json
from sieved.state import image
from sieved.summary.reducer import SummaryReducer


@dataclass(frozen=True, slots=True)
class Exemplar:
    id: str | int
    position: int
    data: dict[str, Any]
    gain: float
    share: float | None
    vector: list[float] | None = None


@dataclass(frozen=True, slots=True)
class Summary:
    """The same fields as `GET /v1/summaries/{name}`. The items come largest gain first."""

    spec: dict[str, Any]
    seen: int
    value: float
    fitted: dict[str, Any]
    guarantee: dict[str, Any] | None
    items: list[Exemplar]


class Summarizer:
    """Keeps the k items that best stand for all that it was given. Keywords are the spec's fields.

    The same items in the same order give the same summary, however they are cut into batches.

    >>> summarizer = Summarizer(k=2)
    >>> summarizer.update([[0.0], [0.1], [0.2], [0.1], [9.0], [9.2], [9.1]])
    >>> [(item.position, round(item.share, 2)) for item in summarizer.summary().items]
    [(1, 0.57), (6, 0.43)]
    """

    def __init__(self, k: int, **spec: Any) -> None:
        for name, value in spec.items():
            inner = value.values() if isinstance(value, dict) else [value]
            if any(isinstance(each, float) and not np.isfinite(each) for each in inner):
                raise InvalidSpec("numbers must be finite", field=name)  # JSON would make it null
        try:
            text = to_json({"k": k, **spec})
        except TypeError as error:
            raise InvalidSpec(str(error)) from None
        self._start(SummaryReducer.from_spec(text))

    def _start(self, reducer: SummaryReducer) -> None:
        self._reducer, self._lock = reducer, threading.Lock()

    def update(self, items: Any) -> None:
        """Takes a 2-D array, a data frame with a vector column, one item or an iterable of items.

        All or nothing: after an error, or an interrupt, the summarizer is as it was.
        """
        batch = read_python(items, self._reducer.shape)
        with self._lock:
            before = self._reducer.state()
            try:
                self._reducer.update(batch)
            except BaseException:
                self._reducer = SummaryReducer.from_state(before)
                raise

    def summary(self, vectors: bool = False) -> Summary:
        with self._lock:
            snapshot = self._reducer.snapshot()
        view = json.loads(to_json(snapshot.view(vectors=vectors)))
        return Summary(**view | {"items": [Exemplar(**item) for item in view["items"]]})

    def to_bytes(self) -> bytes:
        with self._lock:
            return image.encode_state(self._reducer.state())

    @classmethod
    def from_bytes(cls, saved: bytes) -> Self:
        summarizer = cls.__new__(cls)
        summarizer._start(SummaryReducer.from_state(image.decode(saved).changed))
        return summarizer

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_bytes, (self.to_bytes(),)
