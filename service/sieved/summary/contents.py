"""A summary's members at one moment, and how the stream divides among them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from sieved.core.frame import Population
from sieved.core.items import Arrivals, Item, split_payload
from sieved.core.jit import Doubles
from sieved.core.objectives.base import Nearest, Objective
from sieved.core.sample import Sample, rows_stood_for
from sieved.core.vectors import Sparse, Vectors
from sieved.intake.batch import Batch
from sieved.state.reducer import Json
from sieved.summary.held import id_of, shown_position
from sieved.summary.readings import Readings, nearness
from sieved.summary.stream import Stream
from sieved.summary.union import Union

_MATCHED_AT_ONCE = 2048


@dataclass(frozen=True)
class Contents:
    members: tuple[Item, ...]
    objective: Objective
    samples: list[Sample]  # of the live panes
    readings: Readings | None = None

    @classmethod
    def of(cls, stream: Stream, union: Union) -> tuple[Self, float]:
        """And their value."""
        panes = [pane for _, pane in sorted(stream.panes.items(), reverse=True)]
        samples, options = [pane.sample for pane in panes], stream.spec.objective
        objective = panes[0].objective if panes else options.build(stream.frame)
        union.readings.keep_only(samples if len(panes) > 1 else [])
        if len(panes) == 1:
            answer = panes[0].answer()
            return cls(answer.members, objective, samples), answer.value(samples[0].count)
        contents = cls(union.members(panes) if panes else (), objective, samples, union.readings)
        if not options.sampled:
            return contents, objective.select(contents.members).value(0)
        return contents, float(contents.gains.sum()) if contents.served else 0.0

    @property
    def served(self) -> tuple[Item, ...]:
        return self.objective.given.pinned + self.members

    @cached_property
    def gains(self) -> Doubles:
        return self.objective.gains(self.members, self)

    @cached_property
    def population(self) -> Population | None:
        if not self.objective.is_sampled:
            return None
        counts = [sample.count for sample in self.samples]
        return (self.readings or Readings()).population(self.objective, self.samples, counts)

    @cached_property
    def nearest(self) -> Nearest | None:
        objective, served, readings = self.objective, self.served, self.readings or Readings()
        if not served or not all(sample.capacity for sample in self.samples):
            return None
        rows, pinned = objective.rows_of(served), len(objective.given.pinned)
        positions = [item.position for item in self.members]
        owners, similarities, weights = [], [], [np.zeros(0)]
        for sample in self.samples:
            reading = readings.of(sample, objective)
            found = reading.nearness(objective, served, rows)
            owners.append(found[0])
            similarities.append(found[1])
            weights.append(rows_stood_for(reading.positions, positions, sample.count))
        total, others = sum(sample.count for sample in self.samples), np.concatenate(weights)
        if (standing_for := others.sum()) > 0:  # all but the members, unless they are all it has
            others *= max(total - len(positions), 0) / standing_for
        owners.append(np.arange(pinned, len(served)))
        similarities.append(nearness(objective, rows[pinned:], rows)[1])
        owner, weight = np.concatenate(owners), np.append(others, np.ones(len(positions)))
        weight = np.where(owner < 0, 0, weight / max(total, 1))
        return Nearest(owner.clip(0), np.concatenate(similarities).astype(np.float64), weight)

    @property
    def _tells_items_apart(self) -> bool:
        """Bare ids, as a learned objective takes them, are no nearer to one than to another."""
        options = self.objective.options
        return options.compares or not options.elements

    def items(self, with_vectors: bool) -> list[Json]:
        if not (served := self.served):
            return []
        gains, shares = self.gains.tolist(), [None] * len(served)
        if self._tells_items_apart and (nearest := self.nearest):
            shares = np.bincount(nearest.member, nearest.weight, len(served)).clip(0, 1).tolist()
        items = [
            {
                "id": id_of(item),
                "position": shown_position(item.position),
                "data": split_payload(item.payload)[1],
                "gain": gains[index],
                "share": shares[index],
                "pinned": index < len(self.objective.given.pinned),
            }
            for index, item in enumerate(served)
        ]
        if with_vectors:
            for item, vector in zip(
                items, _as_json(self.objective.scaled_vectors_of(served)), strict=True
            ):
                item["vector"] = vector
        return sorted(items, key=lambda item: -item["gain"])

    def matches(self, batch: Batch) -> Iterator[Json]:
        objective, similarity = self.objective, self.objective.similarity
        novelty, members = objective.novelty(self.members, self), objective.rows_of(self.served)
        labels = [(id_of(item), shown_position(item.position)) for item in self.served]
        for start in range(0, len(batch), _MATCHED_AT_ONCE):
            items = Arrivals(batch, 0)[start : start + _MATCHED_AT_ONCE]
            owners, nearness = similarity.nearest(similarity.prepare(items.vectors), members)
            columns = owners.tolist(), nearness.clip(-1, 1).tolist(), novelty(items).tolist()
            for owner, near, gain in zip(*columns, strict=True):
                id_, position = labels[owner]
                yield {"id": id_, "position": position, "similarity": near, "gain": gain}


def _as_json(vectors: Vectors) -> list[Json] | list[list[float]]:
    if not isinstance(vectors, Sparse):
        return list(vectors.tolist())
    keys, values = vectors.keys.tolist(), vectors.values.tolist()
    spans = vectors.spans.tolist()
    return [{"indices": keys[start:stop], "values": values[start:stop]} for start, stop in spans]
