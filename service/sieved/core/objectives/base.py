"""What algorithms know of objectives. An objective knows nothing of algorithms."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, ClassVar, Literal, NamedTuple

import numpy as np
from pydantic import Field, model_validator

from sieved.core.items import Arrivals, Given, Item, vectors_of
from sieved.core.jit import Doubles, Integers
from sieved.core.pairwise import novel
from sieved.core.sample import Entrants
from sieved.core.sample_rows import Rows
from sieved.core.similarity import Cosine, Rbf, Scaling, Similarity, as_given
from sieved.core.vectors import Vectors
from sieved.options import Options

# Gains this close count as equal, so a rule's exact ties do not hang on the last bit.
TIE = 1e-12


class Bar(NamedTuple):
    """The gain that a change must reach: `constant + per_value * f(S)`."""

    constant: float
    per_value: float = 0.0


@dataclass(slots=True)
class Block:
    """Candidates in stream order. A block is valid until its objective yields the next."""

    arrivals: Arrivals
    positions: Integers

    def __len__(self) -> int:
        return len(self.positions)

    def item(self, index: int) -> Item:
        return self.arrivals.item(index)

    def index_after(self, position: int) -> int:
        return int(np.searchsorted(self.positions, position, side="right"))


class Selection(ABC):
    """A set of items, with what it takes to judge others against it. Immutable, so shareable.

    A scan looks at the candidates from `start` up to `stop`, and returns `stop` if none passes.
    """

    members: tuple[Item, ...]  # in stream order, and without the given items

    def __len__(self) -> int:
        return len(self.members)

    @abstractmethod
    def first_gaining(self, block: Block, start: int, stop: int, bar: Bar) -> tuple[int, float]:
        """The first candidate whose addition reaches the bar, and its gain."""

    @abstractmethod
    def first_swap(self, block: Block, start: int, stop: int, bar: Bar) -> tuple[int, int]:
        """The first candidate whose best swap reaches the bar, and the member that it replaces.

        A copy of a member never passes.
        """

    def after_swaps(self, block: Block, start: int, stop: int, bar: Bar) -> "Selection":
        """With each candidate in turn swapped in if that reaches the bar."""
        selection = self
        while start < stop:
            index, leaving = selection.first_swap(block, start, stop, bar)
            if index < stop:
                selection = selection.remove(leaving).add(block.item(index))
            start = index + 1
        return selection

    @abstractmethod
    def add(self, item: Item) -> "Selection": ...

    @abstractmethod
    def remove(self, member: int) -> "Selection": ...

    @abstractmethod
    def value_at(self, block: Block, index: int) -> float:
        """f(S) as the algorithms see it when that candidate has just arrived."""

    @abstractmethod
    def value(self, seen: int) -> float:
        """f(S) as users are told it: it depends on the members and the sample, not their past."""

    @property
    @abstractmethod
    def memory_bytes(self) -> int: ...


class Nearest(NamedTuple):
    """How the stream divides among the pinned items and the members: an entry for each sampled
    row and member, less those that are nearer to a known item."""

    member: Integers
    similarity: Doubles  # beyond that of the nearest known item
    weight: Doubles


class Population(NamedTuple):
    """Sampled rows, and the fraction of the stream that each stands for."""

    rows: Vectors
    weights: Doubles


class Frame(NamedTuple):
    """What items are judged by. When it changes, objectives are built anew."""

    similarity: Similarity
    dimension: int
    given: Given = Given()


class Objective(ABC):
    """f(S) is what S and the pinned items add to the known ones."""

    largest_gain: ClassVar[float]
    """An upper bound on the value of one item."""

    def __init__(self, frame: Frame) -> None:
        self.similarity, self.dimension, self.given = frame

    def rows_of(self, items: Sequence[Item]) -> Vectors:
        return self.similarity.prepare(vectors_of(items, self.dimension))

    def scaled_vectors_of(self, items: Sequence[Item]) -> Vectors:
        return self.similarity.scaled(vectors_of(items, self.dimension))

    @cached_property
    def given_rows(self) -> Vectors:
        return self.rows_of(self.given.items)

    @cached_property
    def given_vectors(self) -> Vectors:
        return self.scaled_vectors_of(self.given.items)

    def distinct(self, items: Sequence[Item], most: int) -> list[Item]:
        """The first that are no copy of an earlier one or of a given item."""
        found = novel(self.scaled_vectors_of(items), self.given_vectors, most)
        return [items[index] for index in found.tolist()]

    def first_distinct(self, items: Sequence[Item], k: int) -> tuple[Item, ...]:
        """The same, put in stream order."""
        return tuple(sorted(self.distinct(items, k)))

    @abstractmethod
    def select(self, members: Sequence[Item]) -> Selection: ...

    @abstractmethod
    def blocks(self, arrivals: Arrivals, entrants: Entrants) -> Iterator[Block]:
        """The arrivals that are worth judging."""

    @abstractmethod
    def swap_bar(self, k: int, coarse: bool = False) -> Bar:
        """The margin below which a swap is noise, and would only make the summary flicker.

        `coarse` is for a set that is one of several to choose from, which is not worth polishing.
        """

    @abstractmethod
    def gains(self, members: Sequence[Item], nearest: Nearest | None) -> Doubles:
        """Each pinned item's and each member's part of the value.

        Readers call this and the next two while the stream moves on.
        """

    @abstractmethod
    def novelty(self, members: Sequence[Item]) -> Callable[[Vectors], Doubles]:
        """A function that says how much each of some rows would add to these members."""

    @abstractmethod
    def choose(
        self, candidates: Sequence[Item], k: int, chosen: int, population: Population | None
    ) -> tuple[Item, ...]:
        """k of more than k distinct items, by greedy steps from the first `chosen`, then swaps."""

    def resample(self, slots: Integers, rows: Rows, size: int) -> None:
        """For objectives on the sample: it now has `size` rows, and these slots hold these."""
        raise NotImplementedError

    @property
    def memory_bytes(self) -> int:
        return 0


class ObjectiveOptions(Options):
    sampled: ClassVar[bool] = False
    """Whether it is a mean over the stream, estimated on the sample."""
    most_known: ClassVar[int] = 10_000

    type: str
    kernel: Literal["rbf", "cosine"] = "rbf"
    """`rbf` is exp(-|x - y|² / bandwidth); `cosine` ignores the vectors' lengths."""
    bandwidth: Annotated[float, Field(gt=0)] | Literal["auto"] = "auto"
    """For `rbf`. `auto` follows the median squared distance between items that differ."""

    @model_validator(mode="after")
    def _bandwidth_is_usable(self) -> "ObjectiveOptions":
        if self.bandwidth != "auto" and not 1e-100 <= self.bandwidth <= 1e100:
            raise ValueError("the bandwidth must lie between 1e-100 and 1e100")
        if self.kernel != "rbf" and self.bandwidth != "auto":
            raise ValueError(f"the {self.kernel} kernel takes no bandwidth")
        return self

    @property
    def fits_bandwidth(self) -> bool:
        return self.kernel == "rbf" and self.bandwidth == "auto"

    def similarity(self, fitted_bandwidth: float | None, scaling: Scaling = as_given) -> Similarity:
        if self.kernel == "cosine":
            return Cosine(scaling)
        # Until it is fitted all items are identical, and any bandwidth will do.
        bandwidth = (fitted_bandwidth or 1.0) if self.bandwidth == "auto" else self.bandwidth
        return Rbf(bandwidth, scaling)

    @abstractmethod
    def build(self, frame: Frame) -> Objective: ...
