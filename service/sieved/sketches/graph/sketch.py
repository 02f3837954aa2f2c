"""The sketch of a graph: its nodes, its edges, and the answers that they give."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import ClassVar, Self

import numpy as np

from sieved import limits
from sieved.core.jit import Integers
from sieved.errors import InvalidInput, LimitExceeded
from sieved.intake.batch import Batch
from sieved.intake.inputs import Shape, Wanted
from sieved.intake.labels import Labels, labels_of
from sieved.intake.numbering import UNKNOWN
from sieved.sketches.base import Question, Sketch, deviations
from sieved.sketches.graph.cuts import Work, exact_cuts, sketched_cuts
from sieved.sketches.graph.edges import EDGE, LARGEST_SUM, Mask, edges_of, has_negative, summed
from sieved.sketches.graph.graph import Graph
from sieved.sketches.graph.matrix import Estimate, Matrix
from sieved.sketches.graph.nodes import Nodes, Shown
from sieved.sketches.graph.options import GraphOptions, GraphQuestion
from sieved.sketches.graph.sparsifier import Sparsifier
from sieved.state.reducer import Json
from sieved.state.tables import State

_QUICK_ITEMS = 5000


@dataclass(frozen=True)
class GraphSketch(Sketch):
    question: ClassVar[type[Question]] = GraphQuestion

    options: GraphOptions
    nodes: Nodes
    graph: Graph
    weight: float = 0.0

    @classmethod
    def empty(cls, options: GraphOptions) -> Self:
        return cls(options, Nodes(), Graph(Matrix(options)))

    @cached_property
    def shape(self) -> Shape:
        # A field that the user has named and no item has is a slip, and not a weight of 1.
        is_named = (weight := self.options.weight_field) != "weight"
        return Shape.of_fields(
            Wanted("label", self.options.source_field, "source_field"),
            Wanted("label", self.options.target_field, "target_field"),
            Wanted("weight" if is_named else "weight or 1", weight, "weight_field"),
        )

    def updated(self, batch: Batch, seen: int) -> Self:
        nodes, ends = self.nodes.including(*_interleaved(batch.labels(0), batch.labels(1)))
        edges = edges_of(ends[::2], ends[1::2], batch.weights(2))
        weight = np.append(self.weight, edges["weight"]).cumsum()[-1]  # one by one, as batches vary
        return self._with(nodes, self.graph.extended(edges, nodes), float(weight))

    def merged(self, other: Self, seen: int) -> Self:
        names = other.nodes.all_names()
        nodes, numbers = self.nodes.including(
            other.nodes.hashes(), lambda rows: [names[row] for row in rows.tolist()]
        )
        graph = self.graph.merged(other.graph, numbers, nodes)
        return self._with(nodes, graph, self.weight + other.weight)

    def _with(self, nodes: Nodes, graph: Graph, weight: float) -> Self:
        room = 0.99 * limits.STATE_BYTES - nodes.state_bytes  # the rest is for the spec
        if graph.state_bytes > room:  # the log may hold repeats and deletions
            graph = graph.settled(np.zeros(0, EDGE), nodes)
            if graph.state_bytes > room:
                most = limits.STATE_BYTES // 2 // graph.matrix.row_bytes
                raise LimitExceeded(
                    f"the graph would outgrow the limit of {limits.STATE_BYTES} bytes. It has "
                    f"{len(nodes)} nodes, and at this `error` edges are folded away only up to "
                    f"{most} nodes; delete edges, or create a sketch with a larger `error`"
                )
        return replace(self, nodes=nodes, graph=graph, weight=weight)

    def state(self) -> State:
        return self.nodes.state() | self.graph.state() | {"weight": {0: b"%r" % self.weight}}

    def restored(self, state: State, seen: int) -> Self:
        nodes, weight = self.nodes.restored(state), float(state["weight"][0])
        if not abs(weight) <= LARGEST_SUM or len(nodes) > 2 * seen:
            raise ValueError("its weight or its count of nodes is out of range")
        known = self.graph if len(nodes) >= len(self.nodes) else Graph(Matrix(self.options))
        return replace(self, nodes=nodes, graph=known.restored(state, len(nodes)), weight=weight)

    @property
    def _is_exact(self) -> bool:
        return self.options.exact and not self.graph.is_folded

    def figures(self) -> Json:
        return {"nodes": len(self.nodes), "weight": self.weight, "exact": self._is_exact}

    def view(self) -> Json:
        most = self.options.most_edges(len(self.nodes))
        sparsifier = {"available": not self._why_no_sparsifier, "most_edges": most}
        return self.figures() | {"sparsifier": sparsifier}

    @cached_property
    def _why_no_sparsifier(self) -> str | None:
        if self.options.sparsifier_edges == 0:
            return "`sparsifier_edges` is 0"
        if self.graph.is_folded and not self.graph.sample:
            return (
                "edges were deleted that it no longer held exactly, and a sample cannot undo that"
            )
        if has_negative(edges := self.graph.unfolded()) and has_negative(summed(edges)):
            since = " since edges were last folded" if self.graph.is_folded else ""
            return f"more weight was deleted from an edge than was inserted{since}"
        return None

    @cached_property
    def _sparsifier(self) -> Sparsifier:
        folded = self.graph.folded_sparsifier(len(self.nodes))
        if folded is None or self._why_no_sparsifier:
            cause = (
                f"there is no sparsifier: {self._why_no_sparsifier}; the sketch still gives cuts"
            )
            raise InvalidInput(cause)
        whole = folded.merged(Sparsifier.whole(summed(self.graph.unfolded())))
        return whole.reduced(self.options.most_edges(len(self.nodes)), self.options.seed)

    def sparsifier(self) -> tuple[Sequence[bytes], Sequence[bytes], Sequence[float]]:
        edges, names = self._sparsifier.edges, np.array(self.nodes.all_names(), object)
        return names[edges["low"]].tolist(), names[edges["high"]].tolist(), edges["weight"].tolist()

    def answer(self, question: GraphQuestion, items: Batch | None) -> Json:
        confidence = question.confidence or self.options.confidence
        method: str = question.method
        if method == "auto":
            method = "exact" if self._is_exact else "sketch"
        weigh, cuts = self._weigher(method, deviations(confidence), len(question.sides)), []
        for side in question.sides:
            hashes = labels_of(side, "cuts" if question.cuts else "cut").hashes
            numbers, inside = self.nodes.find(hashes), np.zeros(len(self.nodes), np.bool_)
            inside[numbers[numbers != UNKNOWN]] = True
            unknown = len(np.unique(hashes[numbers == UNKNOWN]))
            cuts.append(weigh(inside)._asdict() | {"unknown": unknown})
        is_exact = method == "exact" or (method == "sparsifier" and not self._sparsifier.step)
        answer = {"cuts": cuts, "confidence": confidence, "exact": is_exact, "method": method}
        return answer if question.cuts else cuts[0] | answer

    def _weigher(self, method: str, deviations: float, cuts: int) -> Callable[[Mask], Estimate]:
        work = Work(cuts)
        if method == "sparsifier":
            work.spend_on_scans(len(self.nodes) + len(self._sparsifier.edges))
            return partial(self._sparsifier.cut, deviations=deviations)
        work.spend_on_scans(len(self.nodes) + len(self.graph.held) + len(self.graph.log))
        if method == "exact":
            return exact_cuts(self.graph)
        return sketched_cuts(self.graph, self.nodes.hashes(), deviations, work)

    def is_quick(self, items: int) -> bool:
        is_roomy = self.graph.state_bytes + self.nodes.state_bytes < 0.9 * limits.STATE_BYTES
        return is_roomy and items < min(_QUICK_ITEMS, self.graph.log_room, self.nodes.room // 2)

    @property
    def memory_bytes(self) -> int:
        """With the sparsifier that a reader may yet ask for."""
        edges = len(self.graph.held) + len(self.graph.log) + len(self.graph.sample.get(1, b"")) // 8
        return self.nodes.memory_bytes + 24 * min(edges, self.options.most_edges(len(self.nodes)))


def _interleaved(sources: Labels, targets: Labels) -> tuple[Integers, Shown]:
    """Edge by edge, so that nodes are numbered alike however the stream is cut."""

    def shown(rows: Integers) -> list[bytes]:
        names = np.empty(len(rows), object)
        for end, labels in enumerate((sources, targets)):
            if (is_own := rows % 2 == end).any():
                names[is_own] = np.array(labels.shown(rows[is_own] // 2), object)
        return list(names)

    return np.column_stack((sources.hashes, targets.hashes)).reshape(-1), shown
