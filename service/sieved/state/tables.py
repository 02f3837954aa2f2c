"""A reducer's state is named tables of numbered rows of bytes. One diff serves every reducer.

A table is never changed once it is part of a state, so states share what they have in common.
"""

from collections.abc import Iterable
from itertools import chain

import msgspec

Table = dict[int, bytes]
State = dict[str, Table]

_REMEMBERED_UPDATES = 8


class Delta(msgspec.Struct, array_like=True, frozen=True):
    changed: State
    removed: dict[str, list[int]]


class _Successor(dict[int, bytes]):
    """A table that remembers its last few updates, so a diff need not look at all its rows."""

    __slots__ = ("updates",)
    updates: tuple[list[int], ...]


def updated(table: Table, rows: Table, removed: Iterable[int] = ()) -> Table:
    """A copy of the table with these rows put in, and then those taken out."""
    successor = _Successor(table)
    successor.update(rows)
    for key in removed:
        del successor[key]
    earlier = table.updates[1 - _REMEMBERED_UPDATES :] if isinstance(table, _Successor) else ()
    successor.updates = (*earlier, list(rows))
    return successor


def _keys_that_may_differ(old: Table, new: Table) -> Iterable[int]:
    if isinstance(old, _Successor) and isinstance(new, _Successor):
        for age, update in enumerate(new.updates):
            if update is old.updates[-1]:
                return chain(*new.updates[age + 1 :])
    return new


def changed_rows(old: Table, new: Table) -> Table:
    keys = _keys_that_may_differ(old, new)
    return {key: row for key in keys if (row := new.get(key)) is not None and old.get(key) != row}


def extends(new: Table, old: Table) -> bool:
    """Whether it has all the old rows as they were."""
    changed = changed_rows(old, new)
    return old.keys().isdisjoint(changed) and len(old) + len(changed) == len(new)


def diff(old: State, new: State) -> Delta:
    delta = Delta({}, {})
    for name in sorted(old.keys() | new.keys()):
        before, after = old.get(name, {}), new.get(name, {})
        if before is after or not (before or after):
            continue
        changed = changed_rows(before, after)
        if changed:
            delta.changed[name] = changed
        added = len(changed) - sum(map(before.__contains__, changed))
        if len(before) + added > len(after):
            delta.removed[name] = sorted(before.keys() - after.keys())
    return delta


def differ(old: State, new: State) -> bool:
    return diff(old, new) != Delta({}, {})


def apply(state: State, deltas: list[Delta]) -> State:
    result = dict(state)
    for name in {name for delta in deltas for name in (*delta.changed, *delta.removed)}:
        rows, gone = {}, set[int]()
        for delta in deltas:
            rows.update(changed := delta.changed.get(name, {}))
            gone.difference_update(changed)
            gone.update(delta.removed.get(name, ()))
        table = updated(state.get(name, {}), rows)
        result[name] = (
            {key: row for key, row in table.items() if key not in gone} if gone else table
        )
        if not result[name]:  # a window's tables come and go for ever
            del result[name]
    return result


def size_of(state: State) -> int:
    return sum(sum(map(len, table.values())) for table in state.values())


def growth(old: State, delta: Delta) -> int:
    """How many bytes the delta adds to the state, at the cost of the delta and not the state."""
    gone = 0
    for name, keys in (*delta.changed.items(), *delta.removed.items()):
        gone += sum(map(len, filter(None, map(old.get(name, {}).get, keys))))
    return size_of(delta.changed) - gone
