"""What algorithms know of objectives. An objective knows nothing of algorithms."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal, NamedTuple

import numpy as np
from pydantic import Field, model_validator

from sieved.core.items import Arrivals, Item, vectors_of
from sieved.core.jit import Doubles, Floats, Integers
from sieved.core.sample import Entrants
from sieved.core.sample_rows import Rows
from sieved.core.similarity import Cosine, Rbf, Similarity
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
        return self.arrivals.item_at(int(self.positions[index]))

    def index_after(self, position: int) -> int:
        return int(np.searchsorted(self.positions, position, side="right"))


class Selection(ABC):
    """A set of items, with what it takes to judge others against it. Immutable, so shareable.

    A scan looks at the candidates from `start` up to `stop`, and returns `stop` if none passes.
    """

    members: tuple[Item, ...]  # in stream order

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
    """How the stream divides among the members: one entry for each sampled row and member."""

    member: Integers
    similarity: Doubles
    weight: Doubles


class Objective(ABC):
    largest_gain: ClassVar[float]
    """An upper bound on the value of one item."""

    def __init__(self, similarity: Similarity, dimension: int) -> None:
        self.similarity, self.dimension = similarity, dimension

    def rows_of(self, items: Sequence[Item]) -> Floats:
        return self.similarity.prepare(vectors_of(items, self.dimension))

    @abstractmethod
    def select(self, members: Sequence[Item]) -> Selection: ...

    @abstractmethod
    def blocks(self, arrivals: Arrivals, entrants: Entrants) -> Iterator[Block]:
        """The arrivals that are worth judging."""

    @abstractmethod
    def swap_bar(self, k: int) -> Bar:
        """The margin below which a swap is noise, and would only make the summary flicker."""

    @abstractmethod
    def gains(self, members: Sequence[Item], nearest: Nearest | None) -> Doubles:
        """Each member's part of the value. Readers call it while the stream moves on."""

    def resample(self, slots: Integers, rows: Rows, size: int) -> None:
        """For objectives on the sample: it now has `size` rows, and these slots hold these."""
        raise NotImplementedError

    @property
    def memory_bytes(self) -> int:
        return 0


class ObjectiveOptions(Options):
    sampled: ClassVar[bool] = False
    """Whether it is a mean over the stream, estimated on the sample."""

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

    def similarity(self, fitted_bandwidth: float | None) -> Similarity:
        if self.kernel == "cosine":
            return Cosine()
        # Until it is fitted all items are identical, and any bandwidth will do.
        return Rbf((fitted_bandwidth or 1.0) if self.bandwidth == "auto" else self.bandwidth)

    @abstractmethod
    def build(self, similarity: Similarity, dimension: int) -> Objective: ...
