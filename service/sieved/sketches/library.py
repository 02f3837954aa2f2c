"""The library's sketch."""

import copy
import json
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Self

import msgspec

from sieved.collector import collector_paused
from sieved.errors import InvalidInput
from sieved.intake.encoders import models as model_loader
from sieved.intake.formats.python_objects import read_python
from sieved.intake.inputs import model_of
from sieved.intake.python_json import to_json
from sieved.library.fed import Fed
from sieved.library.keywords import allow_model_of, as_json
from sieved.sketches.questions import answer
from sieved.sketches.reducer import SketchReducer
from sieved.sketches.spec import parse_spec
from sieved.state import image


class Sketch(Fed[SketchReducer]):
    """Answers counting questions about all that it was given. Keywords are the spec's fields, and
    answers are those of the REST API. Every change is all or nothing.

    >>> users = Sketch("distinct", field="user")
    >>> users.update([{"user": "ann"}, {"user": "bo"}, {"user": "ann"}])
    >>> users.read()["estimate"]
    2
    """

    def __init__(self, type: str, **spec: Any) -> None:
        options = parse_spec(as_json({"type": type, **spec}))
        allow_model_of(options)
        super().__init__(SketchReducer(options.prepared()))

    def _way_back(self) -> Callable[[], SketchReducer]:
        former = copy.copy(self._reducer)
        return lambda: former

    def read(self) -> dict[str, Any]:
        return _plain(self._reducer.snapshot().view())

    def query(self, items: Any = None, *, keys: Any = None, **fields: Any) -> dict[str, Any]:
        """Changes nothing. `items` and `keys` are in any form that `update` takes."""
        asked = keys if items is None else items
        read = None if asked is None else partial(read_python, asked)
        return _plain(answer(self._reducer.snapshot().sketch, as_json(fields), read))

    def sparsifier(self) -> list[dict[str, Any]]:
        """Of a graph: edges with `source`, `target` and `weight`."""
        return list(json.loads(to_json(self._reducer.snapshot().sparsifier())))

    def erase(self, id: str | int) -> int:
        """Forgets the neighbours whose id reads so, and says how many it held."""
        return int(self._change(lambda reducer: reducer.erase(str(id)))["erased"])

    def merge(self, *others: "Sketch") -> None:
        """As if their items had come after this one's. They are left as they were."""
        if len({id(each) for each in (self, *others)}) <= len(others):
            raise InvalidInput("a sketch cannot be merged into itself, or twice")
        self._change(lambda reducer: reducer.merge([other._reducer for other in others], 0.0))

    def reset(self) -> None:
        self._change(SketchReducer.reset)

    def to_bytes(self) -> bytes:
        with self._lock:
            return image.encode_state(self._reducer.state())

    @classmethod
    def from_bytes(cls, saved: bytes, models: Iterable[str] = ()) -> Self:
        """The bytes need not be trusted. `models` is as for `Summarizer.from_bytes`."""
        for name in models:
            model_loader.allow(name)
        sketch = cls.__new__(cls)
        Fed.__init__(sketch, SketchReducer.from_state(image.decode_state(saved)))
        return sketch

    def __reduce__(self) -> tuple[Any, ...]:
        model = model_of(self._reducer.shape.input)
        return self.from_bytes, (self.to_bytes(), [model.name] if model else [])


@collector_paused()
def _plain(view: dict[str, Any]) -> dict[str, Any]:
    try:
        return msgspec.json.decode(text := to_json(view), type=dict[str, Any])
    except msgspec.ValidationError:  # an item's data has a number such as 1e999
        return dict(json.loads(text))
