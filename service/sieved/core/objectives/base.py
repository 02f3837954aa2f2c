"""An objective: its options, and what summaries know of it. It knows nothing of algorithms."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Annotated, Literal, NamedTuple, Protocol

import numpy as np
from pydantic import Field, model_validator
from xxhash import xxh3_64_intdigest

from sieved.core.frame import Frame, Population
from sieved.core.ground import Ground
from sieved.core.hashing import salted_all
from sieved.core.items import Arrivals, Given, Item, vectors_of
from sieved.core.jit import Doubles, Integers
from sieved.core.marks import Mark
from sieved.core.objectives.selection import Bar, Block, Selection, SelectionPool
from sieved.core.pairwise import novel
from sieved.core.pool import Pool
from sieved.core.sample import Entrants
from sieved.core.sample_rows import Rows
from sieved.core.similarity import Cosine, Rbf, Scaling, Similarity, as_given
from sieved.core.solvers.lazy import Lazy
from sieved.core.solvers.problem import Problem, Traits
from sieved.core.vectors import Vectors, tagged
from sieved.options import Options

_SWAP_MARGIN, _COARSE_MARGIN = 1e-3, 0.03  # of a member's mean part of the value


class Nearest(NamedTuple):
    """How the stream divides among the pinned items and the members: an entry for each sampled
    row and member, less those that are nearer to a known item."""

    member: Integers
    similarity: Doubles  # beyond that of the nearest known item
    weight: Doubles


class Sampled(Protocol):
    """The stream as a reader finds it. Each is worked out when it is first asked for."""

    @property
    def nearest(self) -> Nearest | None: ...

    @property
    def population(self) -> Population | None:
        """None unless the objective is `sampled`."""


class Objective(ABC):
    """f(S) is what S and the pinned items add to the known ones.

    Only `select` must be written. The rest has a plain form here, which may be bettered.
    """

    fills_at_once = True
    """Whether the first k distinct items make a set. If not, `after_swaps` also adds."""

    needs_algorithm = True
    """Whether an algorithm may find a better set than swaps do."""

    def __init__(self, options: "ObjectiveOptions", frame: Frame) -> None:
        self.options, self.frame = options, frame
        self.traits, self.is_sampled = options.traits, options.sampled  # asked for every block
        self.similarity, self.dimension, self.given = frame.similarity, frame.dimension, frame.given

    @property
    def free(self) -> "Objective":
        """Without the constraints."""
        return self

    @property
    def largest_gain(self) -> float | None:
        """An upper bound on the value of one item, if one is known in advance."""
        return None

    def rows_of(self, items: Sequence[Item]) -> Vectors:
        return self.similarity.prepare(vectors_of(items, self.dimension))

    def scaled_vectors_of(self, items: Sequence[Item]) -> Vectors:
        return self.similarity.scaled(vectors_of(items, self.dimension))

    @cached_property
    def given_rows(self) -> Vectors:
        return self.rows_of(self.given.items)

    @cached_property
    def _goes_by_vectors_alone(self) -> bool:
        options = self.options
        return not (options.marks or options.reads_data) or not self.traits.takes_copies

    def identities(self, arrivals: Arrivals) -> Vectors:
        """Rows that are equal for copies: items that the objective cannot tell apart."""
        vectors, options = self.similarity.scaled(arrivals.vectors), self.options
        if self._goes_by_vectors_alone:
            return vectors
        hashes = np.zeros(len(arrivals), np.int64)
        for at in range(len(arrivals) if options.reads_data or options.tells_ids_apart else 0):
            item = arrivals.item(at)
            hashes[at] = xxh3_64_intdigest(item.data if options.reads_data else item.payload) >> 1
        for scores in arrivals.marks.view(np.int64).T[: len(options.marks)]:
            hashes = salted_all(hashes ^ scores, 0)
        return tagged(vectors, hashes & (1 << 48) - 1)

    def identities_of(self, items: Sequence[Item]) -> Vectors:
        return self.identities(Arrivals.of(items, self.dimension, len(self.frame.marks)))

    @cached_property
    def given_identities(self) -> Vectors:
        return self.identities_of(self.given.items)

    def distinct(self, items: Sequence[Item], most: int) -> list[Item]:
        """The first that are no copy of an earlier one or of a given item."""
        found = novel(self.identities_of(items), self.given_identities, most)
        return [items[index] for index in found.tolist()]

    def first_allowed(self, items: Sequence[Item], k: int) -> tuple[Item, ...]:
        """The first k distinct ones that the constraints leave room for, in stream order."""
        if not (constraints := self.frame.constraints):
            return tuple(sorted(self.distinct(items, k)))
        items = self.distinct(items, len(items))
        pinned, marks = map(self.frame.marks_of, (self.given.pinned, items))
        return tuple(sorted(items[at] for at in constraints.first_fitting(pinned, marks, k)))

    @abstractmethod
    def select(self, members: Sequence[Item]) -> Selection: ...

    def blocks(self, arrivals: Arrivals, entrants: Entrants) -> Iterator[Block]:
        """The arrivals that are worth judging.

        An objective on the sample takes the entrants, at most BLOCK_SIZE to a block. One whose
        slot is -1 is a candidate that does not enter. Any other objective gives one block.
        """
        yield self.block_of(arrivals)

    def block_of(self, arrivals: Arrivals) -> Block:
        """For an objective that is not on the sample. Readers call this too."""
        return Block(arrivals, arrivals.positions)

    def resample(self, slots: Integers, rows: Rows, size: int) -> None:  # noqa: B027
        """For objectives on the sample: it now has `size` rows, and these slots hold these."""

    def swap_bar(self, k: int, coarse: bool = False) -> Bar:
        """The margin below which a swap is noise, and would only make the summary flicker.

        `coarse` is for a set that is one of several to choose from, which is not worth polishing.
        """
        return Bar(1e-9, (_COARSE_MARGIN if coarse else _SWAP_MARGIN) / k)

    def problem(self, items: Sequence[Item], k: int, population: Population | None) -> Problem:
        """Its candidates are the given items and then these."""
        known, held = len(self.given.known), (*self.given.items, *items)
        frame = self.frame._replace(given=Given())
        ground = Ground(frame, Arrivals.of(held, self.dimension, len(frame.marks)), population)
        given = range(known), range(known, len(self.given.items))
        return Problem(ground, self.options.pool(ground), self.traits, k, *given)

    def gains(self, members: Sequence[Item], stream: Sampled) -> Doubles:
        """Each pinned item's and each member's part of the value: what it adds in greedy order.

        Readers call this and the next two while the stream moves on.
        """
        pool, known = self.problem(members, 0, stream.population).pool, len(self.given.known)
        pool.set(range(known))
        rest = np.arange(known, len(self.given.items) + len(members))
        gains = np.zeros(len(rest))
        while len(rest):
            best = int((now := pool.gains(rest)).argmax())
            gains[rest[best] - known] = now[best]
            pool.add(int(rest[best]))
            rest = np.delete(rest, best)
        return gains

    def novelty(self, members: Sequence[Item], stream: Sampled) -> Callable[[Arrivals], Doubles]:
        """A function that says how much each of some items would add to these members."""
        if not self.is_sampled:
            selection = self.select(members)
            return lambda items: selection.gains(self.block_of(items), np.arange(len(items)))

        def gains(items: Arrivals) -> Doubles:
            held = len(self.given.items) + len(members)
            others = map(items.item, range(len(items)))
            pool = self.problem([*members, *others], 0, stream.population).pool
            pool.set(range(held))
            return pool.gains(np.arange(held, held + len(items)))

        return gains

    def choose(
        self, candidates: Sequence[Item], k: int, chosen: int, population: Population | None
    ) -> tuple[Item, ...]:
        """The best k that it can find among distinct items. The first `chosen` are a good start."""
        Lazy().solve(problem := self.problem(candidates, k, population))
        return tuple(sorted(candidates[pick - len(self.given.items)] for pick in problem.picks))

    @property
    def memory_bytes(self) -> int:
        return 0


class ObjectiveOptions(Options):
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
    def objectives(self) -> "list[ObjectiveOptions]":
        """Those that it is a sum of."""
        return [self]

    @property
    def most_known(self) -> int:
        return 10_000

    @property
    def traits(self) -> Traits:
        return Traits()

    @property
    def sampled(self) -> bool:
        """Whether it sums over the stream, and so is estimated on the sample."""
        return False

    @property
    def is_steep(self) -> bool:
        """Whether gains soon fall far below the first item's."""
        return True

    @property
    def judges_every_item(self) -> bool:
        """Or else only those that enter the sample."""
        return not self.sampled

    @property
    def compares(self) -> bool:
        """Whether its value rests on the kernel. If not, that serves shares and matches alone."""
        return True

    @property
    def marks(self) -> tuple[Mark, ...]:
        """The fields that it reads beside the vector."""
        return ()

    @property
    def elements(self) -> frozenset[float] | None:
        """The only marks that an item's element may have."""
        return None

    @property
    def reads_data(self) -> bool:
        """Whether it may see more of an item than its vector and marks."""
        return False

    @property
    def tells_ids_apart(self) -> bool:
        """Whether only an item with the same id and data is a copy."""
        return False

    @property
    def bounds(self) -> tuple[float, float] | None:
        """For an objective that reads a vector's numbers as amounts: the least and the most."""
        return None

    @property
    def feature_weights(self) -> tuple[list[float] | dict[str, float], ...]:
        """Any that it has by axis, index or name, which the items must fit."""
        return ()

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
    def build(self, frame: Frame) -> Objective:
        """Its streaming form."""

    def pool(self, ground: Ground) -> Pool:
        """Its offline form. One that `compares` should use the ground's similarities alone."""
        objective = self.build(ground.frame)
        return SelectionPool(objective.select(()), objective.block_of(ground.arrivals))
