"""f(S) = the sum of a number that each item brings."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Literal

import numpy as np

from sieved.core.frame import Frame
from sieved.core.items import Item
from sieved.core.jit import Doubles, Integers
from sieved.core.marks import Mark
from sieved.core.objectives.base import Objective, ObjectiveOptions
from sieved.core.objectives.selection import Bar, Block, Selection
from sieved.core.solvers.problem import Traits
from sieved.options import FieldPath


class ScoreOptions(ObjectiveOptions):
    """The highest scores: the sum of a numeric field. In a mixture it stands for relevance."""

    type: Literal["score"] = "score"
    field: FieldPath = "score"

    @property
    def traits(self) -> Traits:
        return Traits(monotone=False)  # a score may be below 0

    @property
    def compares(self) -> bool:
        return False

    @property
    def tells_ids_apart(self) -> bool:
        return True

    @property
    def marks(self) -> tuple[Mark, ...]:
        return (Mark("score", self.field),)

    def build(self, frame: Frame) -> Objective:
        return Score(self, frame)


class Score(Objective):
    def __init__(self, options: ScoreOptions, frame: Frame) -> None:
        super().__init__(options, frame)
        self.column = frame.marks.index(options.marks[0])

    def select(self, members: Sequence[Item]) -> Selection:
        return _Selection(self, tuple(members))

    def swap_bar(self, k: int, coarse: bool = False) -> Bar:
        return Bar(1e-100)  # scores are exact, so any rise is real


class _Selection(Selection):
    objective: Score

    def __init__(self, objective: Score, members: tuple[Item, ...]) -> None:
        self.objective, self.members = objective, members

    def _scores_of(self, items: Sequence[Item]) -> Doubles:
        return self.objective.frame.marks_of(items)[:, self.objective.column]

    @cached_property
    def _scores(self) -> Doubles:
        return self._scores_of(self.members)

    def gains(self, block: Block, chosen: Integers) -> Doubles:
        return block.arrivals.marks_at(chosen)[:, self.objective.column]

    def swap_gains(self, block: Block, chosen: Integers) -> Doubles:
        return np.subtract.outer(self.gains(block, chosen), self._scores)

    def best_swap_gains(self, block: Block, chosen: Integers) -> Doubles:
        return np.asarray(self.gains(block, chosen) - self._scores.min())

    def losses(self, block: Block, index: int) -> Doubles:
        return self._scores

    def value(self, seen: int) -> float:
        return math.fsum([*self._scores_of(self.objective.given.pinned), *self._scores])

    def add(self, item: Item) -> Selection:
        return _Selection(self.objective, (*self.members, item))

    def remove(self, member: int) -> Selection:
        return _Selection(self.objective, self.members_without(member))
