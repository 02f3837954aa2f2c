"""A graph's nodes, numbered from 0 in the order in which they first came."""

from collections.abc import Callable
from dataclasses import dataclass, field

import msgspec
import numpy as np

from sieved.core.jit import Integers
from sieved.intake.numbering import UNKNOWN, Numbering, first_rows
from sieved.sketches.graph.paged import Paged
from sieved.state.tables import State, Table, changed_rows, updated

_NAMES_PER_PAGE = 256
_LEAST_RECENT = 1 << 13
_names_in = msgspec.json.Decoder(list[msgspec.Raw]).decode
_checked_names_in = msgspec.json.Decoder(list, float_hook=str).decode  # 1e999 is a name too

Shown = Callable[[Integers], list[bytes]]  # some rows of labels, as JSON


@dataclass(frozen=True, slots=True)
class Nodes:
    """A new node copies only the small index of recent ones."""

    paged: Paged = field(default_factory=lambda: Paged(np.dtype("<i8"), 4096))
    names: Table = field(default_factory=dict)  # each row is a JSON list
    name_bytes: int = 0
    settled: Numbering = field(default_factory=Numbering)
    recent: Numbering = field(default_factory=Numbering)

    def __len__(self) -> int:
        return len(self.settled.hashes) + len(self.recent.hashes)

    @property
    def room(self) -> int:
        """How many more can come before the large index is copied."""
        return max(_LEAST_RECENT, len(self.settled.hashes) // 32) - len(self.recent.hashes)

    def hashes(self) -> Integers:
        return np.concatenate((self.settled.hashes, self.recent.hashes))

    def all_names(self) -> list[bytes]:
        return [bytes(name) for at in range(len(self.names)) for name in _names_in(self.names[at])]

    def find(self, hashes: Integers) -> Integers:
        numbers = self.settled.find(hashes)
        if len(self.recent.hashes):
            rest = np.flatnonzero(numbers == UNKNOWN)
            places = self.recent.find(hashes[rest])
            numbers[rest] = np.where(places == UNKNOWN, UNKNOWN, places + len(self.settled.hashes))
        return numbers

    def including(self, hashes: Integers, shown: Shown) -> tuple["Nodes", Integers]:
        """With these among them, and the number of each."""
        numbers = self.find(hashes)
        if not len(rows := np.flatnonzero(numbers == UNKNOWN)):
            return self, numbers
        new, places = Numbering().extended(hashes[rows])
        numbers[rows] = len(self) + places
        pages = self._pages_with(shown(rows[first_rows(places)]))
        growth = sum(len(page) - len(self.names.get(at, b"")) for at, page in pages.items())
        paged, names = self.paged.extended(new.hashes), updated(self.names, pages)
        return Nodes(paged, names, self.name_bytes + growth, *self._indexed(new.hashes)), numbers

    def _indexed(self, new: Integers) -> tuple[Numbering, Numbering]:
        if len(new) <= self.room:
            return self.settled, self.recent.extended(new)[0]
        return self.settled.extended(np.concatenate((self.recent.hashes, new)))[0], Numbering()

    def _pages_with(self, names: list[bytes]) -> Table:
        first, held = divmod(len(self), _NAMES_PER_PAGE)
        pages = {}
        for at, start in enumerate(range(-held, len(names), _NAMES_PER_PAGE), first):
            opening = self.names[at][:-1] + b"," if start < 0 else b"["
            pages[at] = opening + b",".join(names[max(start, 0) : start + _NAMES_PER_PAGE]) + b"]"
        return pages

    @property
    def state_bytes(self) -> int:
        return self.paged.nbytes + self.name_bytes

    @property
    def memory_bytes(self) -> int:
        return sum(array.nbytes for array in (*self.settled, *self.recent))

    def state(self) -> State:
        return {"nodes": self.paged.table, "names": self.names}

    def restored(self, state: State) -> "Nodes":
        names, table = state.get("names", {}), state.get("nodes", {})
        if names is self.names and table is self.paged.table:
            return self
        paged, same = self.paged.restored(table)
        known = self if same == len(self) else Nodes()
        if len(names) != (pages := -(-len(paged) // _NAMES_PER_PAGE)):
            raise ValueError("its names are not those of its nodes")
        for at in {*changed_rows(known.names, names), *range(len(known) // _NAMES_PER_PAGE, pages)}:
            _check_names(names[at], min(_NAMES_PER_PAGE, len(paged) - at * _NAMES_PER_PAGE))
        if names and min(names) < 0:
            raise ValueError("its names are not those of its nodes")
        new = paged.array(len(known))
        nodes = Nodes(paged, names, sum(map(len, names.values())), *known._indexed(new))
        if len(nodes) != len(paged) or (known.find(new) != UNKNOWN).any() or not new.all():
            raise ValueError("a node is there twice, or has no label")
        return nodes


def _check_names(page: bytes, count: int) -> None:
    names = _checked_names_in(page)
    is_scalar = set(map(type, names)) <= {str, int, bool}
    if not (is_scalar and 0 < len(names) == count and page.endswith(b"]")):
        raise ValueError("its names are not those of its nodes")
