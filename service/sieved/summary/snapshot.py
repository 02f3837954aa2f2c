"""A summary at one moment, as its readers see it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from sieved import limits
from sieved.errors import LimitExceeded
from sieved.intake.batch import Batch
from sieved.intake.inputs import model_of
from sieved.intake.reader import ItemReader
from sieved.state.reducer import Json
from sieved.summary.contents import Contents
from sieved.summary.history import History

_NO_MATCH = {"id": None, "position": None, "similarity": None, "gain": None}


@dataclass(frozen=True, slots=True)
class SummarySnapshot:
    spec: Json
    reader: ItemReader
    details: Callable[[], Json]
    history: History = field(default_factory=History)
    seen: int = 0
    value: float = 0.0
    expiry: float | None = None
    contents: Contents | None = None

    def outline(self) -> Json:
        return {"spec": self.spec, "seen": self.seen, "value": self.value}

    def view(self, **options: bool) -> Json:
        """`data` is raw JSON. The option `vectors` adds each item's vector."""
        items = self.contents.items(options.get("vectors", False)) if self.contents else []
        return self.outline() | self.details() | {"items": items}

    def matches(self, batch: Batch) -> list[Json]:
        """For each item, the nearest exemplar and how novel the item is."""
        if not self.contents or not self.contents.served:
            return [_NO_MATCH] * len(batch)
        if model_of(batch.shape.input) and len(batch) > limits.MATCHED_BY_MODEL:
            raise LimitExceeded(f"a model matches at most {limits.MATCHED_BY_MODEL} items at once")
        if len(batch):
            batch.check_dimension(self.contents.objective.dimension)
        return list(self.contents.matches(batch))
