"""The keys with the largest counts, and the count of any key, with weights of either sign."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Literal, Self

import msgspec
import numpy as np
from pydantic import Field

from sieved import limits
from sieved.core.jit import Doubles
from sieved.errors import LimitExceeded
from sieved.intake.batch import Batch
from sieved.intake.inputs import Shape, Wanted
from sieved.intake.label_hashes import NO_LABEL
from sieved.options import FieldPath
from sieved.sketches.base import Question, Sketch, SketchOptions
from sieved.sketches.counts import Counts, whole_pages
from sieved.state.reducer import Json
from sieved.state.tables import State


class HeavyHittersOptions(SketchOptions):
    """The most frequent values of a field, and how often any value came."""

    type: Literal["heavy_hitters"] = "heavy_hitters"
    field: FieldPath = "key"
    """Dots lead into nested objects."""
    top: Annotated[int, Field(ge=1, le=limits.TOP_KEYS)] = 10
    """How many to list."""
    weight_field: FieldPath | None = None
    """What an item adds to its key's count, which may be negative. By default each adds 1."""
    by: Literal["count", "magnitude"] = "count"
    """With `magnitude`, large negative counts are listed too."""
    width: Annotated[int, Field(ge=64, le=1 << 20)] = 4096
    """Counters in each row of the sketch. 4 times as many halve the error."""

    def empty(self) -> "HeavyHitters":
        places = whole_pages(max(self.width, 8 * self.top))
        return HeavyHitters(self, Counts(self.seed, self.width, places))


@dataclass(frozen=True)
class HeavyHitters(Sketch):
    options: HeavyHittersOptions
    counts: Counts
    total: float = 0.0
    missing: int = 0

    @cached_property
    def shape(self) -> Shape:
        if not (weight := self.options.weight_field):
            return self.asked_shape
        return Shape.of_fields(*self.asked_shape.wanted, Wanted("weight", weight, "weight_field"))

    @property
    def asked_shape(self) -> Shape:
        return Shape.of_fields(Wanted("label or none", self.options.field, "field"))

    def updated(self, batch: Batch, seen: int) -> Self:
        labels, is_weighted = batch.labels(0), self.options.weight_field
        weights = batch.weights(1) if is_weighted else np.ones(len(batch))
        has_key = labels.hashes != NO_LABEL
        missing = len(batch) - int(np.count_nonzero(has_key))
        total = self.total + len(batch) - missing
        if is_weighted:  # one by one, so that rounding does not depend on the batches
            total = float(np.append(self.total, weights[has_key]).cumsum()[-1])
        counts = self.counts.plus(labels, weights)
        return replace(self, counts=counts, total=total, missing=self.missing + missing)

    def merged(self, other: Self, seen: int) -> Self:
        counts, total = self.counts.merged(other.counts), self.total + other.total
        return replace(self, counts=counts, total=total, missing=self.missing + other.missing)

    def state(self) -> State:
        sums = {0: msgspec.msgpack.encode((self.total, self.missing))}
        return self.counts.state() | {"sums": sums}

    def restored(self, state: State, seen: int) -> Self:
        total, missing = msgspec.msgpack.decode(state["sums"][0], type=tuple[float, int])
        if not np.isfinite(total) or not 0 <= missing <= seen:
            raise ValueError("a sum is out of range")
        if (counts := self.counts.restored(state)).spilled.keys > seen:
            raise ValueError("it has spilled more keys than it has seen")
        return replace(self, counts=counts, total=total, missing=missing)

    def figures(self) -> Json:
        return {
            "total": _plain(self.total),
            "missing": self.missing,
            "exact": not self.counts.spilled.keys,
            "confidence": self.options.confidence,
        }

    def view(self) -> Json:
        entries, counts = self.counts.entries, self.counts.of_places()
        error = self.counts.error(self.options.confidence)
        errors = np.where(entries["is_whole"], 0.0, error)
        sizes = np.abs(counts) if self.options.by == "magnitude" else counts
        places = np.flatnonzero(counts)
        ranked = places[np.lexsort((entries["key"][places], -sizes[places]))]
        top, rest = ranked[: self.options.top], ranked[self.options.top :]
        others = (sizes + errors)[rest].max(initial=self.counts.spilled.largest + error)
        listed = self._listed(self.counts.names[top].as_json(), counts[top], errors[top])
        return self.figures() | {"top": listed, "others": _plain(float(others))}

    def answer(self, question: Question, items: Batch | None) -> Json:
        assert items is not None
        if len(items) > limits.ASKED_KEYS:
            raise LimitExceeded(f"a query may have {limits.ASKED_KEYS} keys", field="keys")
        listed, confidence = [], self.options.confidence
        if len(items):
            counts, is_exact = self.counts.of_keys((labels := items.labels(0)).hashes)
            errors = np.where(is_exact, 0.0, self.counts.error(confidence, len(items)))
            listed = self._listed(labels.shown(np.arange(len(items))), counts, errors)
        return {"counts": listed, "confidence": confidence}

    def _listed(self, names: list[bytes], counts: Doubles, errors: Doubles) -> list[Json]:
        columns = np.stack((counts, counts - errors, counts + errors))
        if not self.options.weight_field:
            columns = np.clip(columns, 0, self.total)
        return [
            {"key": msgspec.Raw(name), "count": _plain(a), "lower": _plain(b), "upper": _plain(c)}
            for name, a, b, c in zip(names, *columns.tolist(), strict=True)
        ]

    def is_quick(self, items: int) -> bool:
        return items + 4 * self.counts.most_places < 50_000

    @property
    def memory_bytes(self) -> int:
        counts = self.counts
        return (
            counts.spilled.counters.nbytes
            + counts.names.texts.text.nbytes
            + 34 * len(counts.entries)
        )


def _plain(count: float) -> int | float:
    return int(count) if count.is_integer() and abs(count) < 2**53 else count
