"""What limits a set beside k: a budget for its costs, and quotas for its groups."""

import math
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BeforeValidator, Field

from sieved.core.jit import Doubles
from sieved.core.marks import LARGEST, Mark, group_number
from sieved.options import FieldPath, Options

Mask = NDArray[np.bool_]
Count = Annotated[int, Field(ge=0, le=10**9)]

LEAST_COST = 1e-150  # to divide by
_ROUNDING = 1e-13  # so that 0.1 and 0.2 fit in 0.3


class Budget(Options):
    """The items' costs add up to `total` at most."""

    total: Annotated[float, Field(gt=0, le=LARGEST)]
    field: FieldPath = "cost"


class Quotas(Options):
    """At most so many items of each group."""

    most: Count
    field: FieldPath = "group"
    groups: Annotated[dict[str, Count], Field(max_length=10_000)] = Field({})
    """Other numbers for some groups, by name."""


def number_stands_for(name: str) -> Any:
    return lambda value: {name: value} if isinstance(value, int | float) else value


AnyBudget = Annotated[Budget, BeforeValidator(number_stands_for("total"), Budget | float)]
AnyQuotas = Annotated[Quotas, BeforeValidator(number_stands_for("most"), Quotas | int)]


class Constraints:
    """Methods take items' marks, a row for each, whose last columns are `self.marks`."""

    def __init__(self, budget: Budget | None = None, quotas: Quotas | None = None) -> None:
        self.budget, self.quotas = budget, quotas
        self.marks = (
            *([Mark("cost", budget.field)] if budget else []),
            *([Mark("group", quotas.field)] if quotas else []),
        )
        if quotas:
            named = sorted((group_number(name), most) for name, most in quotas.groups.items())
            self._named, self._named_most = np.array([*named, (np.inf, 0)]).T

    def __bool__(self) -> bool:
        return bool(self.marks)

    def costs(self, items: Doubles) -> Doubles:
        return items[:, -len(self.marks)] if self.budget else np.zeros(len(items))

    def slack(self, members: Doubles) -> float:
        if not self.budget:
            return math.inf
        return self.budget.total * (1 + _ROUNDING) - math.fsum(self.costs(members).tolist())

    def groups(self, items: Doubles) -> Doubles:
        return items[:, -1].copy() if self.quotas else np.zeros(len(items))

    def places(self, members: Doubles, candidates: Doubles) -> Doubles:
        """How many more each candidate's group may have."""
        if not self.quotas:
            return np.full(len(candidates), np.inf)
        groups, held = candidates[:, -1], np.sort(members[:, -1])
        at = self._named.searchsorted(groups)
        most = np.where(self._named[at] == groups, self._named_most[at], self.quotas.most)
        return np.asarray(most - (held.searchsorted(groups, "right") - held.searchsorted(groups)))

    def within_quotas(self, members: Doubles, candidates: Doubles) -> Mask:
        return self.places(members, candidates) > 0

    def may_add(self, members: Doubles, candidates: Doubles) -> Mask:
        affordable = self.costs(candidates) <= self.slack(members)
        return np.asarray(affordable & self.within_quotas(members, candidates))

    def may_swap(self, members: Doubles, candidates: Doubles) -> Mask:
        """[candidate, member]"""
        allowed = self.costs(candidates)[:, None] <= self.slack(members) + self.costs(members)
        if self.quotas:
            is_same = candidates[:, -1:] == members[:, -1]
            allowed &= self.places(members, candidates)[:, None] + is_same > 0
        return np.asarray(allowed)

    def may_afford_swap(self, members: Doubles, candidates: Doubles) -> Mask:
        """Far quicker than `may_swap`, and true wherever that is true of any member."""
        most: float = self.slack(members) + self.costs(members).max(initial=0)
        return self.costs(candidates) <= most

    def most_that_fit(self, items: Doubles) -> int:
        """No set of these that keeps to the constraints is larger."""
        most = int(
            (np.sort(self.costs(items)).cumsum() <= self.slack(items[:0]) * (1 + 1e-9)).sum()
        )
        if not self.quotas:
            return most
        _, firsts, sizes = np.unique(items[:, -1], return_index=True, return_counts=True)
        return min(most, int(np.minimum(sizes, self.places(items[:0], items[firsts])).sum()))

    def first_fitting(self, members: Doubles, candidates: Doubles, most: int) -> list[int]:
        """Takes each candidate in turn that there is still room for."""
        found, start = list[int](), 0
        while len(found) < most:
            fits = self.may_add(np.vstack((members, candidates[found])), candidates[start:])
            if not fits.any():
                break
            found.append(start + int(fits.argmax()))
            start = found[-1] + 1
        return found
