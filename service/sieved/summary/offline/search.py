"""Runs the solver: on all the items while their similarities fit in memory, else on a shortlist.

The shortlist comes from heats. The items are dealt into random parts, greedy picks k or more from
each, and the winners go on until few enough are left. So every item gets its chance, under the
real objective and constraints. Sums over the items run over a sample, a new one for each part.
"""

import math
from typing import NamedTuple

import numpy as np

from sieved.core.frame import Population
from sieved.core.jit import Doubles, Integers
from sieved.core.quick_ground import QuickGround
from sieved.core.solvers.base import SolverOptions
from sieved.core.solvers.lazy import Lazy
from sieved.core.solvers.polish import polish
from sieved.core.solvers.problem import Problem
from sieved.core.solvers.random import Random
from sieved.errors import LimitExceeded
from sieved.summary.offline.collection import Collection
from sieved.summary.offline.spec import SelectionSpec
from sieved.summary.offline.valuation import true_gains

EXACT_PAIRS = 1 << 26  # 256 MB of similarities
_FINAL_PAIRS, _MOST_PAIRS = 1 << 27, 1 << 30
_PART, _LEAST_SHORTLIST, _HEAT_ROWS, _FINAL_ROWS = 4096, 2048, 1024, 16_384


class Plan(NamedTuple):
    """How many candidates the solver gets, and how many rows stand for the items."""

    candidates: int
    rows: int
    heat_rows: int
    pairs: int  # similarities that it holds

    @staticmethod
    def of(spec: SelectionSpec, count: int) -> "Plan":
        objective, k = spec.objective, min(spec.k + len(spec.initial), count)
        reference = len(getattr(objective, "reference", None) or ())
        # Some parts share the similarities to all the items. Each of the others has k columns.
        others = sum(part.compares and not part.sampled for part in objective.objectives)
        width = (count if objective.sampled else reference) + k * (others - bool(reference))
        if count * width <= EXACT_PAIRS:
            return Plan(count, count, count, count * width)
        candidates = min(max(_LEAST_SHORTLIST, 4 * spec.k), count)
        rows = min(max(_FINAL_ROWS, 40 * k), max(_FINAL_PAIRS // candidates, 2 * candidates), count)
        rows, width = (rows, rows) if objective.sampled else (count, width)
        if (pairs := (candidates + len(spec.initial)) * width) > _MOST_PAIRS:
            cause = f"so many picks from {count} items need more than {_MOST_PAIRS} similarities"
            raise LimitExceeded(
                f"{cause}; pass a sparse neighbour graph as `similarities`", field="k"
            )
        return Plan(candidates, rows, min(_HEAT_ROWS, count), pairs)

    def is_exact(self, count: int) -> bool:
        return self.candidates == self.rows == count


class Outcome(NamedTuple):
    picks: list[int]
    gains: list[float]  # on all the items
    evaluations: int
    plan: Plan


def search(items: Collection, plan: Plan) -> Outcome:
    spec, count = items.spec, len(items)
    if plan.is_exact(count):
        problem = items.problem(items.whole(), spec.k, spec.initial)
        _solve(problem, spec)
        return Outcome(problem.picks, problem.gains, problem.evaluations, plan)
    dice, known = np.random.default_rng((spec.seed, count)), np.array(spec.initial, np.int64)
    shortlist, evaluations = _shortlist(items, plan, known, dice)
    held = np.append(known, shortlist)
    problem = _problem(items, held, spec.k, _stratified(items, shortlist, plan.rows, dice))
    _solve(problem, spec)
    picks, evaluations = held[problem.picks].tolist(), evaluations + problem.evaluations
    del problem  # and its similarities
    gains = true_gains(items, [*spec.initial, *picks])[len(known) :].tolist()
    return Outcome(picks, gains, evaluations, plan._replace(candidates=len(shortlist)))


def _solve(problem: Problem, spec: SelectionSpec) -> None:
    spec.solver.solve(problem, spec.seed)
    if spec.polish:
        polish(problem)


def _problem(items: Collection, held: Integers, k: int, population: Population | None) -> Problem:
    ground = QuickGround(items.frame, items.arrivals[held], population)
    return items.problem(ground, k, range(len(items.spec.initial)))


def _shortlist(
    items: Collection, plan: Plan, known: Integers, dice: np.random.Generator
) -> tuple[Integers, int]:
    """And the evaluations that it took."""
    spec, evaluations = items.spec, 0
    rest = np.delete(np.arange(len(items)), known)
    # A solver that does not look at gains must not be handed the best.
    judge: SolverOptions = Lazy() if spec.solver.reads_gains else Random()
    odds = _odds(items, known) if spec.objective.sampled and len(known) else None
    while len(rest) > plan.candidates:
        parts = math.ceil(len(rest) / max(_PART, 4 * spec.k))
        # Spare places make up for the sample's errors.
        spare = plan.candidates // parts * spec.objective.sampled
        winners, places = [], max(spec.k, spare)
        for part in np.array_split(dice.permutation(rest), parts):
            held, population = np.append(known, np.sort(part)), None
            if spec.objective.sampled:
                population = _sample_beside(items, part, plan.heat_rows, odds, dice)
            problem = _problem(items, held, places, population)
            judge.solve(problem, int(dice.integers(2**63)))
            winners.append(held[problem.picks])
            evaluations += problem.evaluations
        rest = np.sort(np.concatenate(winners))
    return rest, evaluations


def _odds(items: Collection, known: Integers) -> Doubles:
    """Of being drawn. Mostly what the initial items leave uncovered, as the gains lie there."""
    covered = items.frame.similarity.nearest(items.rows(slice(None)), items.rows(known))[1]
    uncovered = 1 - covered.astype(np.float64).clip(0, 1) + 1e-9
    return np.asarray(0.8 * uncovered / uncovered.sum() + 0.2 / len(items))


def _sample_beside(
    items: Collection, part: Integers, rows: int, odds: Doubles | None, dice: np.random.Generator
) -> Population:
    """A candidate in the sample would count itself many times over."""
    if odds is not None:
        drawn = dice.choice(len(items), rows, p=odds)
        return items.population(drawn, 1 / (odds[drawn] * rows * len(items)))
    drawn = dice.choice(len(items), min(len(items), 4 * rows), replace=False)
    return items.population(drawn[np.argsort(np.isin(drawn, part), kind="stable")[:rows]])


def _stratified(
    items: Collection, candidates: Integers, rows: int, dice: np.random.Generator
) -> Population | None:
    """Each candidate stands for itself alone, and a sample of the others for those."""
    if not items.spec.objective.sampled:
        return None
    others = np.delete(np.arange(len(items)), candidates)
    drawn = np.sort(dice.choice(others, rows - len(candidates), replace=False))
    stood_for = np.repeat([1, len(others) / max(len(drawn), 1)], [len(candidates), len(drawn)])
    return items.population(np.append(candidates, drawn), stood_for / len(items))
