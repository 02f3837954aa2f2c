"""For a budget. Swaps that only raise the value would leave the first costly items in place, so
here freed budget has a price too: what the least thrifty members give for theirs."""

import math
from collections.abc import Iterator
from typing import Any, ClassVar, Literal

import msgspec
import numpy as np

from sieved.core.algorithms.base import Algorithm, AlgorithmOptions, Saved
from sieved.core.constraints import LEAST_COST, Constraints, Mask
from sieved.core.jit import Doubles, Integers
from sieved.core.objectives.base import Objective, ObjectiveOptions
from sieved.core.objectives.selection import TIE, Block, Selection, runs
from sieved.errors import InvalidSpec

_MARGINAL_PART = 0.25  # of the budget: the members that set the price, and the slack that ends it
_MARGIN = 0.02  # of the members' mean loss
_ROUNDING = 1e-6  # of stored losses


class DensitySwapsOptions(AlgorithmOptions):
    """Under a budget: trades members for items that give more for their cost."""

    guarantee: ClassVar[str] = "none"
    memory: ClassVar[str] = "2k items"
    paper: ClassVar[str] = ""

    type: Literal["density_swaps"] = "density_swaps"

    def check(
        self, k: int, objective: ObjectiveOptions, constraints: Constraints, alone: bool
    ) -> None:
        if not constraints.budget:
            raise InvalidSpec("density_swaps weighs costs, so it needs a budget", field="algorithm")
        if alone and not objective.traits.gains:
            raise InvalidSpec(
                "no item gains under this objective, so none is taken", field="algorithm"
            )

    def build(self, objective: Objective, k: int, seed: int) -> Algorithm:
        return DensitySwaps(objective.free, k)


class DensitySwaps(Algorithm):
    """The set that it works on may lose value for a while, so the best is kept apart."""

    def __init__(self, objective: Objective, k: int) -> None:
        super().__init__(objective, k)
        self._hold(self.best, np.zeros(0))

    def _hold(self, selection: Selection, losses: Doubles) -> None:
        """The losses stay as they were at the last change."""
        self._set, self._losses = selection, losses
        self._trader = _Trader(selection, losses, self.k)

    def offer(self, block: Block) -> Iterator[int]:
        start = 0
        while start < len(block):
            trades = (self._trader.first_trade(block, chosen) for chosen in runs(start, len(block)))
            index, leaving = next(filter(None, trades), (len(block) - 1, None))
            self.evaluations, start = self.evaluations + index + 1 - start, index + 1
            if leaving is None:
                return
            changed = self._set
            for member in sorted(leaving, reverse=True):
                changed = changed.remove(member)
            changed = changed.add(block.item(index))
            self._hold(changed, _rounded(changed.losses(block, index)))
            if self._set.value_at(block, index) > self.best.value_at(block, index) + TIE:
                self.best = self._set
                yield index

    def guaranteed_ratio(self) -> float | None:
        return None

    def save(self) -> Saved:
        return Saved(self._losses.tolist(), [self.best, self._set])

    def load(self, saved: Saved) -> None:
        self.best, working = saved.sets
        if len(saved.numbers) != len(working):
            raise ValueError("the losses are not the members'")
        self._hold(working, np.array(saved.numbers, np.float64))

    def could_save(self, numbers: list[Any], sets: int) -> bool:
        return sets == 2 and all(map(math.isfinite, msgspec.convert(numbers, list[float])))


def _rounded(losses: Doubles) -> Doubles:
    """To float32's digits but not its range, as the last bits turn on how the set was reached."""
    fractions, exponents = np.frexp(losses)
    return np.ldexp(fractions.astype(np.float32).astype(np.float64), exponents)


class _Trader:
    """Judges candidates for one set, by their gain and the price of the budget that they free."""

    def __init__(self, selection: Selection, losses: Doubles, k: int) -> None:
        frame = selection.objective.frame
        self._set, self._constraints = selection, frame.constraints
        least_loss = losses.min(initial=np.inf) + _ROUNDING * np.abs(losses).max(initial=0)
        self._least_loss = least_loss if selection.objective.traits.submodular else np.inf
        self._least_leaving = len(selection) + 1 - k
        self._pinned = len(frame.given.pinned)
        self._held = frame.marks_of((*frame.given.pinned, *selection.members))
        self._costs = frame.constraints.costs(self._held)[self._pinned :]
        self._slack = frame.constraints.slack(self._held)
        self._margin = _MARGIN * np.abs(losses).sum() / max(len(selection), 1) + TIE
        thrift = losses / self._costs.clip(LEAST_COST)
        self._order = np.argsort(thrift, kind="stable")
        self._freed, self._lost = (
            np.append(0, each[self._order].cumsum()) for each in (self._costs, losses)
        )
        # The price falls to 0 as slack builds up, which shows that the budget is not what binds.
        part, self._price = _MARGINAL_PART * (self._freed[-1] + self._slack), 0.0
        if self._slack < part:
            self._price = (
                max(np.interp(part, self._freed, self._lost), 0) / part * (1 - self._slack / part)
            )

    def first_trade(self, block: Block, chosen: Integers) -> tuple[int, list[int]] | None:
        """A candidate, and the members that make room for it."""
        marks = block.arrivals.marks_at(chosen)
        terms, leaving = self._terms_of_joining(marks)
        has_hope = self._has_hope(block, chosen, marks, terms)
        if not len(chosen := chosen[has_hope]):
            return None
        joining, leaving = self._set.gains(block, chosen) + terms[has_hope], leaving[has_hope]
        swapping = self._swapping(block, chosen, marks[has_hope])
        if max(joining.max(), swapping.max(initial=0)) <= 0:
            return None
        joining[self._set.twins(block, chosen) >= 0] = -np.inf
        swapping = self._set.without_copies(block, chosen, swapping)
        swapped = swapping.max(axis=1, initial=-np.inf)
        passes = (np.maximum(joining, swapped) > 0) & ~self._set.are_given(block, chosen)
        if not passes[at := int(passes.argmax())]:
            return None
        if swapped[at] > joining[at]:
            return int(chosen[at]), [int(swapping[at].argmax())]
        return int(chosen[at]), self._order[: leaving[at]].tolist()

    def _has_hope(self, block: Block, chosen: Integers, marks: Doubles, terms: Doubles) -> Mask:
        """If f is submodular, no gain is more than the best swap and the least loss together."""
        if not len(self._set) or (best := self._set.best_swap_gains(block, chosen)) is None:
            return np.ones(len(chosen), np.bool_)
        freed = self._costs.max() - self._constraints.costs(marks)
        may_swap = best + self._price * freed > self._margin
        return np.asarray(may_swap | (best + terms > -self._least_loss))

    def _terms_of_joining(self, marks: Doubles) -> tuple[Doubles, Integers]:
        """If the least thrifty members leave till it fits: each one's profit beside its gain, and
        how many leave."""
        costs = self._constraints.costs(marks)
        leaving = self._freed.searchsorted(costs - self._slack).clip(self._least_leaving)
        may_join = (leaving < len(self._freed)) & self._constraints.within_quotas(self._held, marks)
        leaving = leaving.clip(max=len(self._order))
        traded = self._price * (self._freed[leaving] - costs) - self._lost[leaving] - self._margin
        return np.where(may_join, np.where(leaving > 0, traded, -TIE), -np.inf), leaving

    def _swapping(self, block: Block, chosen: Integers, marks: Doubles) -> Doubles:
        freed = self._costs - self._constraints.costs(marks)[:, None]
        profits = self._set.swap_gains(block, chosen) + self._price * freed - self._margin
        allowed = self._constraints.may_swap(self._held, marks)[:, self._pinned :]
        return np.where(allowed, profits, -np.inf)
