"""The elements of a ground set, and the ways in which users give sets of them."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np

from sieved.core.fourier import bitsets
from sieved.core.fourier.bitsets import Sets
from sieved.core.jit import Doubles, Integers
from sieved.core.marks import group_number
from sieved.errors import InvalidInput

Name = str | int


class Elements:
    """Names compare as groups do: 7, 7.0 and "7" are one."""

    def __init__(self, names: Sequence[Name]) -> None:
        self.names = list(names)

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def by_mark(self) -> dict[float, int]:
        places: dict[float, int] = {}
        for place, name in enumerate(self.names):
            if places.setdefault(group_number(str(name)), place) != place:
                raise InvalidInput(f"two elements are named {str(name)[:80]!r}", field="names")
        return places

    @cached_property
    def _sorted_marks(self) -> tuple[Doubles, Integers]:
        marks = np.array(list(self.by_mark))
        return np.sort(marks), marks.argsort()

    def places_of(self, marks: Doubles) -> Integers:
        """Each is in range, even for a mark that is no element's."""
        known, places = self._sorted_marks
        return places.take(known.searchsorted(marks), mode="clip")

    def named(self, sets: Sets) -> list[list[Name]]:
        return [[self.names[at] for at in each] for each in bitsets.as_lists(sets, len(self))]

    def sets_named(self, lists: Iterable[Iterable[Name]], field: str = "sets") -> Sets:
        place_of = cache(lambda name: self.by_mark.get(group_number(name)))

        def places(item: int, names: Iterable[Name]) -> Iterable[int]:
            if isinstance(names, str) or not isinstance(names, Iterable):
                raise InvalidInput("a set is a list of elements", item=item, field=field)
            for name in dict.fromkeys(map(str, names)):
                if (place := place_of(name)) is None:
                    cause = f"there is no element {name[:80]!r}"
                    raise InvalidInput(cause, item=item, field=field)
                yield place

        return bitsets.of_lists((places(*each) for each in enumerate(lists)), len(self))

    def sets_masked(self, masks: Any) -> Sets:
        advice = f"give an (m, {len(self)}) array of booleans, or use `values_of` with names"
        try:
            array = np.asarray(masks)
        except ValueError:
            raise InvalidInput(f"its rows differ in length; {advice}") from None
        if array.ndim != 2 or array.shape[1] != len(self):
            raise InvalidInput(f"it has shape {array.shape}; {advice}")
        if array.dtype != np.bool_ and not ((array == 0) | (array == 1)).all():
            raise InvalidInput(f"it holds more than 0 and 1; {advice}")
        return bitsets.pack(array.astype(np.bool_, copy=False))
