"""What the solver promises for this selection, if anything."""

import numpy as np

from sieved.core.solvers.base import GREEDY_RATIO
from sieved.state.reducer import Json
from sieved.summary.offline.collection import Collection

_UNDER_QUOTAS = {"ratio": 0.5, "statement": "1/2 of the optimum within the quotas"}
_UNDER_BUDGET = {
    "ratio": GREEDY_RATIO / 2,
    "statement": "(1 - 1/e) / 2 of the optimum within the budget",
}


def guarantee_of(items: Collection) -> Json | None:
    """For a search of all the items. With `initial` it is about what the picks add."""
    if (promised := _promised(items)) and not items.spec.objective.traits.takes_copies:
        promised["statement"] += ", among sets without copies"
    return promised


def _promised(items: Collection) -> Json | None:
    spec, traits, constraints = items.spec, items.spec.objective.traits, items.frame.constraints
    if not (traits.monotone and traits.submodular):
        return None
    if not constraints:
        ratio = spec.solver.ratio(spec.k)
        return {"ratio": ratio, "statement": spec.solver.guarantee} if ratio else None
    if not spec.solver.is_greedy or (spec.budget and spec.quotas):
        return None
    if not spec.budget:
        return dict(_UNDER_QUOTAS)
    # The proof has no room for a second limit, so k must be one that no affordable set passes.
    marks = items.arrivals.marks
    cheapest = np.sort(constraints.costs(marks))[: spec.k + 1]
    is_slack = len(cheapest) <= spec.k or cheapest.sum() > constraints.slack(marks[:0])
    return dict(_UNDER_BUDGET) if is_slack else None
