"""A summary at one moment, as its readers see it."""

from dataclasses import dataclass

import numpy as np

from sieved.core.items import Item
from sieved.core.objectives.base import Nearest, Objective
from sieved.core.sample import Sample, stream_weights
from sieved.intake.batch import Shape, split_payload
from sieved.intake.reader import VectorReader
from sieved.state.reducer import Json


@dataclass(frozen=True, slots=True)
class Contents:
    members: tuple[Item, ...]
    objective: Objective
    sample: Sample


@dataclass(frozen=True, slots=True)
class SummarySnapshot:
    spec: Json
    shape: Shape
    seen: int = 0
    value: float = 0.0
    bandwidth: float | None = None
    guarantee: Json | None = None
    contents: Contents | None = None

    @property
    def reader(self) -> VectorReader:
        return VectorReader(self.shape)

    def outline(self) -> Json:
        return {"spec": self.spec, "seen": self.seen, "value": self.value}

    def view(self, **options: bool) -> Json:
        """`data` is raw JSON. The option `vectors` adds each item's vector."""
        return self.outline() | {
            "fitted": {"dimension": self.shape.dimension, "bandwidth": self.bandwidth},
            "guarantee": self.guarantee,
            "items": self._items(options.get("vectors", False)),
        }

    def _items(self, with_vectors: bool) -> list[Json]:
        if self.contents is None or not (members := self.contents.members):
            return []
        nearest = _nearest(self.contents, self.seen)
        gains = self.contents.objective.gains(members, nearest).tolist()
        shares = [None] * len(members)
        if nearest:
            shares = np.bincount(nearest.member, nearest.weight, len(members)).tolist()
        items = []
        for member, gain, share in zip(members, gains, shares, strict=True):
            id_, data = split_payload(member.payload)
            item = {
                "id": member.position if id_ is None else id_,
                "position": member.position,
                "data": data,
                "gain": gain,
                "share": share,
            }
            items.append(item | {"vector": member.vector.tolist()} if with_vectors else item)
        return sorted(items, key=lambda item: -item["gain"])


def _nearest(contents: Contents, seen: int) -> Nearest | None:
    if not contents.sample.rows:
        return None
    members, similarity = contents.members, contents.objective.similarity
    sampled, member_rows = contents.sample.read(), contents.objective.rows_of(members)
    owners, similarities = similarity.nearest(similarity.prepare(sampled.vectors), member_rows)
    weights, own = stream_weights(sampled.positions, [item.position for item in members], seen)
    return Nearest(
        np.concatenate((owners, np.arange(len(members)))),
        np.concatenate((similarities, similarity.to_itself(member_rows))),
        np.concatenate((weights, np.full(len(members), own))),
    )
