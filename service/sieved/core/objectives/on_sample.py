"""The sample as an objective that sums over the stream keeps it.

Each candidate is judged against the sample as it was just after that candidate came. To judge a
block of them at once, the rows that they evict stay until the block ends, and a row's similarity
to a candidate that it did not coexist with is set to ABSENT.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from sieved.core.frame import Frame
from sieved.core.items import Arrivals, Item
from sieved.core.jit import Floats, Integers, compiled
from sieved.core.lanes import WIDTH, load, store
from sieved.core.objectives.base import Objective, ObjectiveOptions
from sieved.core.objectives.selection import BLOCK_SIZE, Block
from sieved.core.pairwise import pack, pairwise_panel
from sieved.core.sample import Entrants
from sieved.core.sample_rows import Rows
from sieved.core.vectors import Arrays, Vectors, handles, in_one_storage, with_blanks

STALE = -1  # no row's stamp
ABSENT = -2.0  # two more than it is 0; two more than any real similarity is at least 1

Mortals = tuple[Integers, Floats]  # the rows that came or went, and their unmasked similarities


@dataclass(slots=True)
class SampleBlock(Block):
    rows: Vectors
    similarities: Floats  # [group of candidates, row, lane], ABSENT where they did not coexist
    sample_sizes: Integers  # as each candidate saw it, but at least 1
    counts: Integers  # of the items that it then stood for
    slots: Integers
    stored_rows: Vectors  # as the sample keeps them
    evicts: NDArray[np.bool_]  # if so, the row in front at that candidate's index
    mortals: Mortals

    def seen_by(self, index: int) -> NDArray[np.bool_]:
        """The rows that coexisted with a candidate."""
        return np.asarray(self.similarities[index // WIDTH, :, index % WIDTH] != ABSENT)


class OnSample(Objective):
    """Holds the sample as rows: first BLOCK_SIZE places for evicted ones, then the slots."""

    def __init__(self, options: ObjectiveOptions, frame: Frame) -> None:
        super().__init__(options, frame)
        self._rows = with_blanks(self.rows_of(()), BLOCK_SIZE)
        self._floors = self.floors_of(self._rows)
        self._positions = np.zeros(BLOCK_SIZE, np.int64)
        # A row gets a new stamp when it changes, which tells selections to look at it again.
        self._stamps = np.zeros(BLOCK_SIZE, np.int64)
        self.last_stamp = 0
        self._size = 0
        self._block: SampleBlock | None = None

    def floors_of(self, rows: Vectors) -> NDArray[Any]:
        """What the given items bring to each row: a matrix, of zeros if there are none."""
        return np.zeros((len(rows), 0))

    @property
    def rows(self) -> Vectors:
        return self._rows[: BLOCK_SIZE + self._size]

    @property
    def floors(self) -> NDArray[Any]:
        return self._floors[: BLOCK_SIZE + self._size]

    @property
    def stamps(self) -> Integers:
        return self._stamps[: BLOCK_SIZE + self._size]

    @property
    def sampled_positions(self) -> Integers:
        return self._positions[BLOCK_SIZE : BLOCK_SIZE + self._size]

    @property
    def memory_bytes(self) -> int:
        return self._rows.nbytes + self._positions.nbytes + self._stamps.nbytes

    def _resize(self, size: int) -> None:
        self._size = size
        if (missing := BLOCK_SIZE + size - len(self._rows)) > 0:
            more = max(missing, len(self._rows) // 4, BLOCK_SIZE)
            self._rows = with_blanks(self._rows, more)
            self._floors = cast(Floats, with_blanks(self._floors, more))
            self._positions = np.concatenate((self._positions, np.zeros(more, np.int64)))
            self._stamps = np.concatenate((self._stamps, np.zeros(more, np.int64)))

    def resample(self, slots: Integers, rows: Rows, size: int) -> None:
        self._resize(size)
        self.last_stamp += 1
        self._rows, incoming = in_one_storage(self._rows, self.similarity.prepare(rows.vectors))
        handles(self._rows)[BLOCK_SIZE + slots] = handles(incoming)
        self._floors[BLOCK_SIZE + slots] = self.floors_of(incoming)
        self._positions[BLOCK_SIZE + slots] = rows.positions
        self._stamps[BLOCK_SIZE + slots] = self.last_stamp

    def blocks(self, arrivals: Arrivals, entrants: Entrants) -> Iterator[Block]:
        return self.sample_blocks(entrants)

    def sample_blocks(self, entrants: Entrants) -> Iterator[SampleBlock]:
        if not len(entrants.slots):
            return
        similarity, candidates = self.similarity, entrants.arrivals
        stored = exact = similarity.prepare(candidates.vectors)
        if entrants.stored_vectors is not candidates.vectors:
            stored = similarity.prepare(entrants.stored_vectors)
        all_positions = candidates.positions
        for first in range(0, len(stored), BLOCK_SIZE):
            part = slice(first, first + BLOCK_SIZE)
            slots, positions, rows = entrants.slots[part], all_positions[part], exact[part]
            sizes = np.maximum(slots + 1, self._size)
            np.maximum.accumulate(sizes, out=sizes)
            evicts = (slots >= 0) & (slots < np.append(self._size, sizes[:-1]))
            lives = self._admit(slots, kept := stored[part], positions, int(sizes[-1]))
            table = pairwise_panel(self.rows, pack(rows), similarity.measure, similarity.decay)
            self._block = SampleBlock(
                arrivals=candidates[part],
                positions=positions,
                rows=rows,
                similarities=table,
                sample_sizes=np.maximum(sizes, 1),
                counts=entrants.counts[part],
                slots=slots,
                stored_rows=kept,
                evicts=evicts,
                mortals=(lives[:, 0].copy(), _mask_absent(table, lives)),
            )
            yield self._block
        self._block = None

    def _admit(self, slots: Integers, rows: Vectors, positions: Integers, size: int) -> Integers:
        size_before, entering = self._size, slots >= 0
        self._resize(size)
        self.last_stamp += 1
        self._positions[BLOCK_SIZE + slots[entering]] = positions[entering]
        self._rows, rows = in_one_storage(self._rows, rows)
        moves = self.stamps, self.last_stamp, size_before, slots
        if len(self.given_rows):
            _admit(self._floors, *moves, self.floors_of(rows))
        return _admit(handles(self.rows), *moves, handles(rows))

    def meeting(self, item: Item) -> tuple[Vectors, Floats]:
        """Its row, and every row's similarity to it. A candidate's are in the block already."""
        block = self._block
        if (
            block
            and block.positions[index := block.index_after(item.position) - 1] == item.position
        ):
            column = column_of(block.similarities, block.mortals, index)
            return block.rows[index : index + 1], column
        row = self.rows_of((item,))
        return row, self.similarity.between(self.rows, row)[:, 0].copy()


@compiled
def column_of(similarities: Floats, mortals: Mortals, candidate: int) -> Floats:
    """Its similarity to every row, absent or not."""
    (group, lane), (rows, unmasked) = divmod(candidate, WIDTH), mortals
    column = np.empty(similarities.shape[1], np.float32)
    for row in range(np.uint64(len(column))):
        column[row] = similarities[np.uint64(group), row, np.uint64(lane)]
    for life in range(len(rows)):
        column[rows[life]] = unmasked[group, life, lane]
    return column


@compiled
def _admit(
    rows: Arrays, stamps: Integers, stamp: int, size: int, slots: Integers, entrants: Arrays
) -> Integers:
    """Puts entrants in their slots, and the rows that they evict in front, by their handles.

    Returns (row, first candidate, end candidate) for each row that not every candidate sees.
    """
    lives = np.zeros((BLOCK_SIZE + len(slots), 3), np.int64)
    for life in range(len(lives)):
        lives[life, 0] = life % BLOCK_SIZE  # at first no candidate sees a row in front
    for entrant in range(len(slots)):
        if slots[entrant] < 0:
            continue
        row, life = BLOCK_SIZE + slots[entrant], BLOCK_SIZE + entrant
        lives[life, 0], lives[life, 1], lives[life, 2] = row, entrant, BLOCK_SIZE
        lives[entrant, 2] = entrant if slots[entrant] < size else 0
        for earlier in range(BLOCK_SIZE, life):
            if lives[earlier, 0] == row:  # evicted within the block that it entered in
                lives[entrant, 1], lives[entrant, 2] = lives[earlier, 1], entrant
                lives[earlier, 1] = entrant
        for axis in range(rows.shape[1]):
            rows[entrant, axis] = rows[row, axis]
            rows[row, axis] = entrants[entrant, axis]
        stamps[entrant] = stamps[row] = stamp
    return lives


@compiled
def _mask_absent(similarities: Floats, lives: Integers) -> Floats:
    """Marks each row as absent outside its life, and returns those rows as they were."""
    unmasked = np.empty((len(similarities), len(lives), WIDTH), np.float32)
    for group in range(len(similarities)):
        table = similarities[group]
        for life in range(len(lives)):
            store(unmasked[group], life * WIDTH, load(table, lives[life, 0] * WIDTH))
        for life in range(len(lives)):
            row, first, end = lives[life, 0], lives[life, 1], lives[life, 2]
            for lane in range(min(WIDTH, first - group * WIDTH)):
                table[row, lane] = ABSENT
            for lane in range(max(0, end - group * WIDTH), WIDTH):
                table[row, lane] = ABSENT
    return unmasked
