"""From a spec and items to the answer: the one way in, for the library and the service alike."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Self

import numpy as np

from sieved.core.items import split_payload
from sieved.core.marks import Mark
from sieved.core.matrix_ground import Matrix
from sieved.core.objectives.learned import models_of
from sieved.core.vectors import Sparse
from sieved.errors import InvalidInput, InvalidSpec, WrongShape
from sieved.intake.batch import Batch
from sieved.intake.formats.python_objects import read_python
from sieved.intake.inputs import Shape
from sieved.intake.marking import marks_named
from sieved.plugins import check_plugins
from sieved.state.reducer import Json
from sieved.summary.held import shown_id
from sieved.summary.offline.collection import Collection
from sieved.summary.offline.guarantee import guarantee_of
from sieved.summary.offline.search import Plan, search
from sieved.summary.offline.sequences import Sequences, indices_in
from sieved.summary.offline.spec import SelectionSpec
from sieved.summary.offline.valuation import shares, true_gains
from sieved.summary.reference import stand_in

Read = Callable[[Shape], Batch]


@dataclass(frozen=True)
class Task:
    spec: SelectionSpec
    batch: Batch
    asked_for: int
    matrix: Matrix | None = None
    check: Callable[[], None] = field(default=lambda: None)

    @classmethod
    def of(
        cls,
        spec: SelectionSpec,
        read: Read | None,
        similarities: Any = None,
        sequences: Sequences | None = None,
    ) -> Self:
        """`read` gives the items. Similarities can do without them."""
        check_plugins(spec)
        summary, sequences = spec.as_summary.with_model_version(), sequences or Sequences()
        shape, matrix = summary.shape, None if similarities is None else Matrix(similarities)
        left = sequences.left_to_read(shape)
        if matrix:
            _check_takes_similarities(spec, left, has_items=read is not None)
        if read is not None:
            batch = _read(read, left)
        elif shape.elements:
            batch = _read(partial(read_python, models_of(spec.objective)[0].names), left)
        elif matrix:
            batch = read_python(np.zeros((len(matrix), 1), np.float32), Shape())
        else:
            raise InvalidInput("give items, or their `similarities`", field="items")
        if matrix and len(matrix) != len(batch):
            cause = f"it has {len(matrix)} rows for {len(batch)} items"
            raise InvalidInput(cause, field="similarities")
        batch, k = sequences.added_to(batch, shape), spec.k
        if batch.marks is not None:  # a k that cannot be reached must not be planned for
            k = max(min(k, summary.constraints.most_that_fit(batch.marks)), 1)
        task = cls(spec.model_copy(update={"input": summary.input, "k": k}), batch, spec.k, matrix)
        return task.starting_from(spec.initial)

    def starting_from(self, initial: Any) -> Self:
        indices = indices_in(initial, len(self.batch), "initial")
        return replace(self, spec=self.spec.model_copy(update={"initial": indices}))

    @property
    def plan(self) -> Plan:
        count = len(self.batch)
        return Plan(count, count, count, 0) if self.matrix else Plan.of(self.spec, count)

    def vector_of(self, index: int) -> Any:
        if isinstance(row := self.batch.vectors(np.array([index])), Sparse):
            row = row.compact()
            return {"indices": row.keys.tolist(), "values": row.values.tolist()}
        return [float(str(number)) for number in row[0]]  # with the digits of a float32

    def value_of(self, subset: Any) -> float:
        """What it adds to the initial items."""
        known, members = self.spec.initial, indices_in(subset, len(self.batch), "subset")
        if not (members := sorted(set(members).difference(known))):
            return 0.0
        items = Collection(self.spec, self.batch, self.matrix, self.check)
        return math.fsum(true_gains(items, [*known, *members])[len(known) :])

    def answer(self) -> Json:
        spec, count = self.spec, len(self.batch)
        fields = spec.model_dump(exclude={"objective": {"reference"}}) | {"k": self.asked_for}
        view = {"spec": fields, "seen": count}
        if not count:
            effort = {"evaluations": 0, "candidates": 0, "rows": 0}
            fitted = dict.fromkeys(("input", "dimension", "bandwidth"))
            empty = {"value": 0.0, "indices": [], "gains": [], "items": [], "fitted": fitted}
            return view | empty | {"exact": True, "guarantee": None, "effort": effort}
        items = Collection(spec, self.batch, self.matrix, self.check)
        picks, gains, evaluations, plan = search(items, self.plan)
        if reference := items.frame.reference:
            view["spec"]["objective"]["reference"] = stand_in(reference).model_dump()  # type: ignore[index]
        parts = shares(items, picks).tolist() if spec.shares and picks else [None] * len(picks)
        exact = plan.is_exact(count)
        # A gain below 0 shows that the user's similarities are not what the objective needs.
        is_covered = exact and min(gains, default=0) > -1e-6
        return view | {
            "value": math.fsum(gains),
            "indices": picks,
            "gains": gains,
            "exact": exact,
            "guarantee": guarantee_of(items) if is_covered else None,
            "effort": {
                "evaluations": evaluations,
                "candidates": plan.candidates,
                "rows": plan.rows,
            },
            "fitted": items.fitted,
            "items": list(map(self._shown, picks, gains, parts)),
        }

    def _shown(self, index: int, gain: float, share: float | None) -> Json:
        id_, data = split_payload(self.batch.payload(index))
        shown = {"id": shown_id(id_, index), "position": index, "data": data}
        return shown | {"gain": gain, "share": share, "pinned": False}


def _read(read: Read, shape: Shape) -> Batch:
    try:
        return read(shape)
    except WrongShape as error:
        if error.field == "id" and (batch := _with_positions_for_ids(read, shape)):
            return batch
        for kind, name in shape.marks:
            if error.field == name and error.item is None and kind != "element":
                raise WrongShape(f"{error.cause}, or give `{kind}s`", field=name) from None
        raise


def _with_positions_for_ids(read: Read, shape: Shape) -> Batch | None:
    """For a learned objective, if no item has an id."""
    if (mark := Mark("element", "id")) not in shape.marks:
        return None
    batch = _read(read, replace(shape, marks=tuple(each for each in shape.marks if each != mark)))
    if batch.id_hashes(np.arange(len(batch))).any():
        return None
    others = np.empty((len(batch), 0)) if batch.marks is None else batch.marks
    own = marks_named(list(map(str, range(len(batch)))), mark, shape.elements)
    return replace(batch, marks=np.insert(others, shape.marks.index(mark), own, axis=1))


def _check_takes_similarities(spec: SelectionSpec, left: Shape, has_items: bool) -> None:
    objective = spec.objective
    if not objective.compares:
        cause = f"{objective.type} reads the items themselves; pass a matrix of features as those"
        raise InvalidSpec(cause, field="similarities")
    if not objective.fits_bandwidth or getattr(objective, "reference", None) or spec.shares:
        cause = "they take the place of the kernel: give no kernel, bandwidth, reference or shares"
        raise InvalidSpec(cause, field="similarities")
    if not has_items and (objective.bounds or spec.input):
        raise InvalidSpec("the spec reads the items, and there are none", field="items")
    if not has_items and left.marks:
        raise InvalidSpec("without items, give them as a sequence", field=f"{left.marks[0].kind}s")
