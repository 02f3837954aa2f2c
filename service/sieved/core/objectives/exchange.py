"""Whose place a candidate would take, in a set whose members have weights."""

from collections.abc import Sequence

import numpy as np

from sieved.core.items import Item
from sieved.core.jit import Doubles, Integers
from sieved.core.objectives.base import Objective

NOBODY = -1


def lightest_in_the_way(
    objective: Objective, k: int, members: Sequence[Item], weights: Doubles, marks: Doubles
) -> tuple[Integers, Doubles]:
    """For each row of marks, the lightest member whose leaving makes room, and its weight.

    That is NOBODY at -inf if there is room already, and at inf if no one member makes room.
    """
    constraints, pinned = objective.frame.constraints, objective.given.pinned
    held = objective.frame.marks_of((*pinned, *members))
    table = np.empty((len(marks), 1 + len(members)))
    fits = constraints.may_add(held, marks) & (len(members) < k)
    table[:, 0] = np.where(fits, -np.inf, np.inf)
    table[:, 1:] = np.where(constraints.may_swap(held, marks)[:, len(pinned) :], weights, np.inf)
    return table.argmin(axis=1) + NOBODY, table.min(axis=1)
