"""The best set that several panes hold between them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from sieved.core.items import Item
from sieved.core.objectives.base import Objective, Population
from sieved.core.sample import Sample
from sieved.core.vectors import joined
from sieved.summary.pane import Pane


def best_of(
    objective: Objective,
    places: int,
    start: Sequence[Item],
    others: Sequence[Item],
    samples: Sequence[Sample] | None,
) -> tuple[Item, ...]:
    """`start` holds no copies. `samples` is for an objective that is a mean over the stream."""
    candidates = objective.distinct([*start, *others], len(start) + len(others))
    if len(candidates) <= places or not places:
        return tuple(sorted(candidates[:places]))
    population = None if samples is None else _population(objective, samples)
    return objective.choose(candidates, places, len(start), population)


def _population(objective: Objective, samples: Sequence[Sample]) -> Population:
    total = sum(sample.count for sample in samples)
    weights = [each.count / total / max(len(each.rows), 1) for each in samples]
    rows = objective.similarity.prepare(joined([sample.decoded.vectors for sample in samples]))
    return Population(rows, np.repeat(weights, [len(sample.rows) for sample in samples]))


class Union:
    """Solves the older panes, which seldom change, and then lets the newest swap its members in.

    So a read is quick, the set does not flicker, and still it depends on the panes alone.
    """

    def __init__(self, sampled: bool) -> None:
        self._sampled = sampled
        self._solved: dict[bool, tuple[list[Any], tuple[Item, ...]]] = {}

    def members(self, panes: list[Pane]) -> tuple[Item, ...]:
        """Two panes or more, newest first."""
        older = self._solve(panes[1:], (), panes[1:], is_whole=False)
        return self._solve(panes, older, panes[:1], is_whole=True)

    def _solve(
        self, panes: list[Pane], start: tuple[Item, ...], offering: list[Pane], is_whole: bool
    ) -> tuple[Item, ...]:
        samples = [pane.sample for pane in panes] if self._sampled else None
        offered = [item for pane in offering for item in pane.answer().members]
        question = [panes[0].objective.similarity, start, offered, samples]
        if is_whole not in self._solved or self._solved[is_whole][0] != question:
            best = best_of(panes[0].objective, panes[0].places, start, offered, samples)
            self._solved[is_whole] = question, best
        return self._solved[is_whole][1]
