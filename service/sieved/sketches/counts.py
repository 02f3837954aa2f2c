"""The state of a heavy-hitters sketch: a tally, its keys' names, and what it has spilled."""

import math
from dataclasses import dataclass, field
from itertools import pairwise

import msgspec
import numpy as np
from numpy.typing import NDArray

from sieved.core.jit import Doubles, Integers
from sieved.intake.label_hashes import NO_LABEL
from sieved.intake.labels import Labels, Names, labels_of
from sieved.intake.strings import Strings, as_text
from sieved.sketches import count_sketch, tally
from sieved.sketches.tally import ENTRY, Entries, Spilled
from sieved.state.pages import as_pages, from_pages
from sieved.state.tables import State

PAGE = 128  # places
_SKETCH_PAGE_BYTES = 1 << 16
_LARGEST = 1e200  # far above any sum of weights, and far below overflow


def _blank_names(count: int) -> Names:
    return Names(Strings.of_lengths(as_text(b""), np.zeros(count, np.int64)), np.zeros(count, bool))


def whole_pages(places: int) -> int:
    return PAGE * math.ceil(places / PAGE)


@dataclass(frozen=True, slots=True)
class Counts:
    seed: int
    width: int
    most_places: int
    entries: Entries = field(default_factory=lambda: np.zeros(0, ENTRY))  # it grows by pages
    names: Names = field(default_factory=lambda: _blank_names(0))  # end to end, one for each place
    spilled: Spilled = field(default_factory=Spilled.nothing)
    spilled_tables: State = field(default_factory=dict)  # filled in when it is first stored

    def plus(self, labels: Labels, weights: Doubles) -> "Counts":
        keys, spilled, used = labels.hashes, self.spilled, len(self.entries)
        entries = np.zeros(min(self.most_places, used + whole_pages(len(keys))), ENTRY)
        entries.view(np.uint8)[: self.entries.nbytes] = self.entries.view(np.uint8)
        origins, row = np.full(len(entries), -1), 0
        while True:
            slots = tally.index_of(entries)
            row = tally.add_until_full(entries, slots, spilled.filter, origins, keys, weights, row)
            if row == len(keys):
                break
            if spilled is self.spilled:
                spilled = spilled.plus(Spilled.nothing(self.width))
            spilled = tally.spill(entries, spilled, self.seed)
        if not spilled.keys:
            entries = entries[: whole_pages(int(np.count_nonzero(entries["key"])))]
        names = self._renamed(entries["key"] != NO_LABEL, origins[: len(entries)], labels)
        return self._with(entries, names, spilled)

    def _with(self, entries: Entries, names: Names, spilled: Spilled) -> "Counts":
        tables = self.spilled_tables if spilled is self.spilled else {}
        return Counts(self.seed, self.width, self.most_places, entries, names, spilled, tables)

    def _renamed(self, is_taken: NDArray[np.bool_], origins: Integers, labels: Labels) -> Names:
        """With the name of the row that took each place, if one did."""
        if not len(new := np.flatnonzero(is_taken & (origins >= 0))):
            return self.names
        new, old = new[origins[new].argsort(kind="stable")], len(self.entries)
        sources = np.where(is_taken, np.arange(len(is_taken)), -1)
        sources[new] = np.arange(old, old + len(new))
        every = Names.joined([self.names, labels.names(origins[new]), _blank_names(1)])
        return Names.joined([every[sources]])

    def merged(self, other: "Counts") -> "Counts":
        own, places = self, np.flatnonzero(other.entries["key"])
        if other.spilled.keys:
            entries = self.entries.copy()
            entries["is_whole"] &= other.of_keys(entries["key"].copy())[1] & (entries["key"] != 0)
            own = self._with(entries, self.names, self.spilled.plus(other.spilled))
        theirs = other.entries[places]
        labels = Labels(theirs["key"].copy(), other.names[places].__getitem__)
        return own.plus(labels, theirs["total"].copy())

    def of_places(self) -> Doubles:
        return tally.counts_of(self.entries, self.spilled.counters, self.seed)

    def of_keys(self, keys: Integers) -> tuple[Doubles, NDArray[np.bool_]]:
        """Also says which are exact."""
        places = tally.places_of(tally.index_of(self.entries), self.entries, keys)
        held = np.append(self.entries, np.zeros(1, ENTRY))[places]
        is_exact = held["is_whole"] | tally.never_spilled(self.spilled.filter, keys)
        counts, rest = held["total"].copy(), np.flatnonzero(~is_exact & (keys != NO_LABEL))
        counts[rest] += count_sketch.estimates(self.spilled.counters, self.seed, keys[rest])
        return counts, is_exact | (keys == NO_LABEL)

    def error(self, confidence: float, asked: int = 0) -> float:
        """For every key that was ever in the tally, and so many others, all at once. A bound for
        one would not do: keys come to the top just because their error is large."""
        if not self.spilled.keys:
            return 0.0
        keys = self.spilled.keys + len(self.entries) + asked
        return count_sketch.error_bound(self.spilled.counters, (1 - confidence) / keys)

    def state(self) -> State:
        """Each name has a length, doubled, and plus one if it is quoted."""
        texts, spilled = self.names.texts, self.spilled
        if not self.spilled_tables:
            self.spilled_tables.update(
                counters=as_pages(spilled.counters, _SKETCH_PAGE_BYTES),
                filter=as_pages(spilled.filter, _SKETCH_PAGE_BYTES),
                spills={0: msgspec.msgpack.encode((spilled.keys, spilled.largest))},
            )
        text, edges = texts.text.tobytes(), pairwise([0, *texts.stops[PAGE - 1 :: PAGE].tolist()])
        return self.spilled_tables | {
            "tally": as_pages(self.entries, PAGE * ENTRY.itemsize),
            "lengths": as_pages((2 * texts.lengths + self.names.quoted).astype("<u2"), 2 * PAGE),
            "keys": {number: text[start:stop] for number, (start, stop) in enumerate(edges)},
        }

    def restored(self, state: State) -> "Counts":
        def array(name: str, dtype: np.dtype | str) -> np.ndarray:
            return from_pages(state.get(name, {}), dtype)

        lengths, text = array("lengths", "<u2").astype(np.int64), as_text(array("keys", "u1").data)
        names = Names(Strings.of_lengths(text, lengths >> 1), lengths & 1 == 1)
        figures = msgspec.msgpack.decode(state["spills"][0], type=tuple[int, float])
        counters = array("counters", "<f8").reshape(count_sketch.ROWS, -1)
        spilled = Spilled(counters, array("filter", "u1"), *figures)
        counts = self._with(array("tally", ENTRY), names, spilled)
        counts._check_sizes()
        counts._check_keys()
        return counts

    def _check_sizes(self) -> None:
        entries, spilled, texts = self.entries, self.spilled, self.names.texts
        like = Spilled.nothing(self.width if spilled.keys else 0)
        if spilled.counters.shape != like.counters.shape or len(spilled.filter) != len(like.filter):
            raise ValueError("its sketch is not of its spec's size")
        if not len(texts) == len(entries) == whole_pages(len(entries)) <= self.most_places:
            raise ValueError("its tally is not of its spec's size")
        if texts.lengths.sum() != len(texts.text):
            raise ValueError("its keys are cut off")
        numbers = np.concatenate((entries["total"], spilled.counters.ravel(), spilled[2:]))
        if not (np.abs(numbers) <= _LARGEST).all() or min(spilled[2:]) < 0:
            raise ValueError("a count is out of range")

    def _check_keys(self) -> None:
        entries, places = self.entries, np.flatnonzero(self.entries["key"])
        names = [
            msgspec.json.decode(each, type=msgspec.Raw) for each in self.names[places].as_json()
        ]
        keys = labels_of(names, "key").hashes
        if (keys != entries["key"][places]).any() or len(np.unique(keys)) < len(keys):
            raise ValueError("a key is repeated, or is not that of its name")
        if np.delete(entries["total"], places).any():
            raise ValueError("a total belongs to no key")
        is_unbroken = entries["is_whole"][places].all() and (places < len(places)).all()
        if not self.spilled.keys and not is_unbroken:
            raise ValueError("some keys were spilled, and there is no sketch")
