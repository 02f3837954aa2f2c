"""What records get from candidates, and what each candidate would add to sets of others.

All sums are of integers, so no rounding can let one person move a score by more than their share.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sieved.core.jit import Doubles, Floats, Integers, compiled, inlined
from sieved.core.vectors import squared_lengths
from sieved.privacy.spec import PrivateSpec

FULL = 65_535  # a utility of 1
PERSON = 4_096  # the weights of one person's records add up to this

Levels = NDArray[np.uint16]

_GIVEN, _L1, _L2, _LINF, _COSINE = range(5)
_METRICS = {"l1": _L1, "l2": _L2, "linf": _LINF, "cosine": _COSINE}


class Measure(NamedTuple):
    axes: Doubles  # a row for each, and a column for each candidate
    metric: int
    scale: float

    @staticmethod
    def of(spec: PrivateSpec) -> "Measure":
        assert spec.utility.scale
        axes = np.ascontiguousarray(comparable(spec.vectors, spec).T, np.float64)
        return Measure(axes, _METRICS[spec.utility.metric], float(spec.utility.scale))

    @property
    def given(self) -> "Measure":
        """For records that are utilities already."""
        return self._replace(metric=_GIVEN)


def comparable(vectors: Floats, spec: PrivateSpec) -> Floats:
    if spec.utility.metric != "cosine":
        return vectors
    lengths = np.sqrt(squared_lengths(vectors))[:, None]
    return (vectors / np.where(lengths > 0, lengths, 1)).astype(np.float32)


@inlined
def _fill(record: Any, measure: Measure, first: int, sums: Doubles, out: Levels) -> None:
    """The utilities of the candidates from `first` on. Each is the same however many are asked."""
    axes, metric, scale = measure
    if metric == _GIVEN:
        for at in range(len(out)):
            out[at] = record[first + at]
        return
    sums[:] = 1.0 if metric == _COSINE else 0.0
    for axis in range(len(record)):
        own, theirs = np.float64(record[axis]), axes[axis, first:]
        if metric == _L1:
            for at in range(len(out)):
                sums[at] += abs(theirs[at] - own)
        elif metric == _L2:
            for at in range(len(out)):
                sums[at] += (theirs[at] - own) ** 2
        elif metric == _LINF:
            for at in range(len(out)):
                sums[at] = max(sums[at], abs(theirs[at] - own))
        else:
            for at in range(len(out)):
                sums[at] -= theirs[at] * own
    if metric == _L2:
        for at in range(len(out)):
            sums[at] = np.sqrt(sums[at])
    step = min(FULL / scale, 1e300)
    for at in range(len(out)):
        out[at] = np.int32(min(max(FULL + 0.5 - sums[at] * step, 0.0), FULL))


@compiled
def utilities(records: Floats, measure: Measure) -> Levels:
    count = measure.axes.shape[1]
    found, sums = np.empty((len(records), count), np.uint16), np.empty(count)
    for row in range(len(records)):
        _fill(records[row], measure, 0, sums, found[row])
    return found


@compiled
def _totals(records: Any, weights: Integers, measure: Measure) -> Integers:
    count = measure.axes.shape[1]
    totals, sums, own = np.zeros(count, np.int64), np.empty(count), np.empty(count, np.uint16)
    for row in range(len(records)):
        _fill(records[row], measure, 0, sums, own)
        weight = np.int32(weights[row])
        for at in range(count):
            totals[at] += np.int32(weight * np.int32(own[at]))
    return totals


@compiled
def _add(
    records: Any,
    weights: Integers,
    measure: Measure,
    candidate: int,
    sets: Integers,
    best: Levels,
    gains: Integers,
) -> None:
    """Only a record that gets more from the candidate than it had changes any gain."""
    count = measure.axes.shape[1]
    sums, own = np.empty(count), np.empty(count, np.uint16)
    one_sum, one = np.empty(1), np.empty(1, np.uint16)
    for row in range(len(records)):
        _fill(records[row], measure, candidate, one_sum, one)
        new, weight, is_filled = np.int32(one[0]), np.int32(weights[row]), False
        for number in sets:
            old = np.int32(best[row, number])
            if new > old:
                if not is_filled:
                    _fill(records[row], measure, 0, sums, own)
                best[row, number], is_filled, theirs = new, True, gains[number]
                for at in range(count):
                    lost = np.int32(min(max(np.int32(own[at]), old), new) - old)
                    theirs[at] -= np.int32(weight * lost)


class Coverage:
    """Several sets of candidates, at first empty, and each candidate's gain in each."""

    def __init__(self, records: NDArray[Any], weights: Integers, measure: Measure, sets: int):
        self._people = records, weights, measure
        self._best = np.zeros((len(records), sets), np.uint16)
        self.gains = np.tile(_totals(*self._people), (sets, 1))
        self.weight = int(weights.sum())

    def add(self, candidate: int, sets: Integers) -> None:
        _add(*self._people, candidate, sets, self._best, self.gains)
