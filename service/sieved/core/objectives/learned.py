"""f(S) = what a learned model says of the elements that the items name."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
from pydantic import PrivateAttr, ValidatorFunctionWrapHandler, model_validator

from sieved.core.fourier import bitsets, changes
from sieved.core.fourier.finding import StoredModel, model_for
from sieved.core.fourier.model import Model
from sieved.core.frame import Frame
from sieved.core.items import Arrivals, Item
from sieved.core.jit import Doubles, Integers
from sieved.core.marks import Mark
from sieved.core.objectives.base import Objective, ObjectiveOptions
from sieved.core.objectives.selection import Bar, Block, Selection
from sieved.core.solvers.problem import Traits
from sieved.core.vectors import Vectors, tagged
from sieved.errors import InvalidSpec
from sieved.options import FieldPath


class LearnedOptions(ObjectiveOptions):
    """A set function that was learned from your own oracle. An item's id names an element."""

    type: Literal["learned"] = "learned"
    learner: str | None = None
    """The name of a learner that is done. Its model is copied."""
    model: StoredModel | str | None = None
    """Or else a saved model, as base64."""
    field: FieldPath = "id"
    """Where an item names its element."""
    accept_inexact: bool = False
    """Also take a model that has failed its check, or hit a cap."""

    _model: Model | None = PrivateAttr(None)

    @model_validator(mode="wrap")
    @classmethod
    def _with_its_model(cls, fields: Any, validate: ValidatorFunctionWrapHandler) -> Self:
        options: Self = validate(fields)
        if options._model or not (options.learner or options.model):
            return options
        model = model_for(options.learner, options.model)
        if model.status in ("failed", "capped") and not options.accept_inexact:
            cause = f"its status is {model.status!r}, with an error of {model.error:.2g}"
            raise InvalidSpec(f"{cause}; `accept_inexact` takes it even so", field="model")
        options = options.model_copy(update={"model": StoredModel.of(model)})
        options._model = model
        return options

    @property
    def function(self) -> Model:
        if not self._model:
            raise InvalidSpec("name a `learner`, or give a `model`", field="objective")
        return self._model

    @property
    def traits(self) -> Traits:
        is_proven = bool(self._model and self._model.is_coverage and self._model.exact)
        return Traits(monotone=is_proven, submodular=is_proven)

    @property
    def compares(self) -> bool:
        return False

    @property
    def marks(self) -> tuple[Mark, ...]:
        return (Mark("element", self.field),)

    @cached_property
    def elements(self) -> frozenset[float]:
        return frozenset(self.function.elements.by_mark)

    def build(self, frame: Frame) -> Objective:
        return Learned(self, frame)


def models_of(objective: ObjectiveOptions) -> list[Model]:
    return [each.function for each in objective.objectives if isinstance(each, LearnedOptions)]


class Learned(Objective):
    def __init__(self, options: LearnedOptions, frame: Frame) -> None:
        super().__init__(options, frame)
        self.model, self._column = options.function, frame.marks.index(options.marks[0])

    def elements_in(self, marks: Doubles) -> Integers:
        return self.model.elements.places_of(marks[:, self._column])

    def elements_of(self, items: Sequence[Item]) -> Integers:
        return self.elements_in(self.frame.marks_of(items))

    def identities(self, arrivals: Arrivals) -> Vectors:
        """Items of one element are copies, whatever their vectors."""
        return tagged(np.empty((len(arrivals), 0), np.float32), self.elements_in(arrivals.marks))

    def whole_for(self, elements: Integers) -> bitsets.Sets:
        return self.model.wholes_for(bitsets.of_lists([elements.tolist()], self.model.n)).ravel()

    def flips(self, elements: Integers) -> tuple[float, Doubles]:
        return changes.flips(self.model.sets, self.model.coefficients, self.whole_for(elements))

    @cached_property
    def known_value(self) -> float:
        return self.flips(self.elements_of(self.given.known))[0]

    @cached_property
    def largest_gain(self) -> float | None:
        if not self.traits.submodular:
            return None
        return float(self.flips(np.zeros(0, np.int64))[1].max()) or None

    def swap_bar(self, k: int, coarse: bool = False) -> Bar:
        """Values are exact, so any rise beyond their rounding is real."""
        return Bar(1e-100 + 1e-12 * float(np.abs(self.model.coefficients).sum()))

    def select(self, members: Sequence[Item]) -> Selection:
        return _Selection(self, tuple(members))


class _Selection(Selection):
    objective: Learned

    def __init__(self, objective: Learned, members: tuple[Item, ...]) -> None:
        self.objective, self.members = objective, members

    @cached_property
    def _held(self) -> Integers:
        """The given items' elements, and then the members'."""
        return self.objective.elements_of((*self.objective.given.items, *self.members))

    @property
    def _own(self) -> Integers:
        return self._held[len(self._held) - len(self) :]

    @cached_property
    def _flips(self) -> tuple[float, Doubles]:
        return self.objective.flips(self._held)

    @cached_property
    def _gains(self) -> Doubles:
        (gains := self._flips[1].copy())[self._held] = 0
        return gains

    @cached_property
    def _is_sole(self) -> bitsets.Masks:
        """Whether each member alone brings its element."""
        return np.asarray(np.bincount(self._held)[self._own] == 1)

    @cached_property
    def _swaps(self) -> Doubles:
        model, whole = self.objective.model, self.objective.whole_for(self._held)
        table = changes.exchanges(model.sets, model.coefficients, whole, self._own)
        table[self._held] = 0
        table = (table + self._flips[1][self._own]) * self._is_sole + self._gains[:, None]
        table[self._own, np.arange(len(self))] = 0
        return table

    def gains(self, block: Block, chosen: Integers) -> Doubles:
        return self._gains[self.objective.elements_in(block.arrivals.marks_at(chosen))]

    def swap_gains(self, block: Block, chosen: Integers) -> Doubles:
        return self._swaps[self.objective.elements_in(block.arrivals.marks_at(chosen))]

    @cached_property
    def _best_swaps(self) -> Doubles:
        return np.asarray(self._swaps.max(axis=1))

    def best_swap_gains(self, block: Block, chosen: Integers) -> Doubles:
        return self._best_swaps[self.objective.elements_in(block.arrivals.marks_at(chosen))]

    def losses(self, block: Block, index: int) -> Doubles:
        return -self._flips[1][self._own] * self._is_sole

    def value(self, seen: int) -> float:
        return self._flips[0] - self.objective.known_value

    def add(self, item: Item) -> Selection:
        return _Selection(self.objective, (*self.members, item))

    def remove(self, member: int) -> Selection:
        return _Selection(self.objective, self.members_without(member))
