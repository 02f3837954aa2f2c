"""One set and one guess v of the optimum, which falls while items keep being refused."""

import math
from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Literal

import msgspec
from pydantic import Field

from sieved.core.algorithms.base import Algorithm, Saved
from sieved.core.algorithms.largest_gain import LargestGain, ThresholdOptions
from sieved.core.objectives.base import Objective
from sieved.core.objectives.selection import Bar, Block

_HIGHEST = 1e250


class ThreeSievesOptions(ThresholdOptions):
    """Takes an item if it gains (v/2 - f(S)) / (k - |S|), and lowers v as patience ends."""

    guarantee: ClassVar[str] = (
        "(1 - epsilon)(1 - 1/e) of the optimum once full, with high probability, "
        "if items are independent and identically distributed, "
        "and the good ones are not much rarer than 3 in `patience`"
    )
    memory: ClassVar[str] = "k items"
    paper: ClassVar[str] = "Buschjäger, Honysz, Pfahler and Morik 2021, arXiv:2010.10059"
    steep_defaults: ClassVar[dict[str, Any]] = {"epsilon": 0.05, "patience": 25}

    type: Literal["three_sieves"] = "three_sieves"
    epsilon: Annotated[float, Field(ge=1e-4, lt=1)] = 0.01
    """v moves down the powers of 1 + epsilon."""
    patience: Annotated[int, Field(ge=1, le=10**12)] = 100
    """How many candidates in a row are refused before v drops."""

    def build(self, objective: Objective, k: int, seed: int) -> Algorithm:
        return ThreeSieves(self, objective, k)


class ThreeSieves(Algorithm):
    def __init__(self, options: ThreeSievesOptions, objective: Objective, k: int) -> None:
        super().__init__(objective, k)
        self._options, self._largest = options, LargestGain(options, self.best)
        self._guess = k * (options.max_gain or 2 * self._largest.value)
        self._refused = 0

    @property
    def _is_final(self) -> bool:
        return len(self.best) == self.k and self.objective.is_sampled

    def offer(self, block: Block) -> Iterator[int]:
        if self._is_final:
            return
        for start, stop, former in self._largest.stretches(block):
            if former < self._largest.value:
                self._start_over(former)
            for index in self._sift(block, start, stop):
                yield index
                if self._is_final:
                    self.evaluations += self._largest.is_tracked * (index + 1)
                    return
        self.evaluations += self._largest.is_tracked * len(block)

    def _start_over(self, former_largest: float) -> None:
        if self.objective.is_sampled and len(self.best) and former_largest:
            # A sum over the stream grows all the time, and the set would never last.
            self._guess = min(self._guess * (self._largest.value / former_largest), _HIGHEST)
        else:
            self.best, self._refused = self._largest.empty, 0
            self._guess = 2 * self.k * self._largest.value

    def _sift(self, block: Block, start: int, end: int) -> Iterator[int]:
        patience = self._options.patience
        while start < end and self._guess and (room := self.k - len(self.best)):
            if self._refused >= patience:
                self._lower_guess()
            stop = min(end, start + patience - self._refused)
            bar = Bar(self._guess / 2 / room, -1 / room)
            index, _ = self.best.first_gaining(block, start, stop, bar)
            self.evaluations += min(index + 1, stop) - start
            if index == stop:
                self._refused += stop - start
                start = stop
            else:
                self.best = self.best.add(block.item(index))
                self._refused, start = 0, index + 1
                yield index

    def _lower_guess(self) -> None:
        base = 1 + self._options.epsilon
        self._guess = max(base ** (math.ceil(math.log(self._guess, base) - 1e-7) - 1), 1e-300)
        self._refused = 0

    def guaranteed_ratio(self) -> float | None:
        full = len(self.best) == self.k
        return (1 - self._options.epsilon) * (1 - 1 / math.e) if full else None

    def save(self) -> Saved:
        return Saved([self._guess, self._refused, *self._largest.save()], [self.best])

    def load(self, saved: Saved) -> None:
        (self._guess, self._refused), (self.best,) = self._largest.load(saved.numbers), saved.sets

    def could_save(self, numbers: list[Any], sets: int) -> bool:
        own, largest = self._largest.split(numbers)
        guess, refused = msgspec.convert(own, tuple[float, int])
        is_guess = 0 < guess <= _HIGHEST if largest else guess == 0
        return sets == 1 and is_guess and 0 <= refused <= self._options.patience
