"""A reducer's state is named tables of numbered rows of bytes. One diff serves every reducer.

A table is never changed once it is part of a state, so states share what they have in common.
"""

import msgspec

Table = dict[int, bytes]
State = dict[str, Table]


class Delta(msgspec.Struct, array_like=True, frozen=True):
    changed: State
    removed: dict[str, list[int]]


def changed_rows(old: Table, new: Table) -> Table:
    if old is new:
        return {}
    before = old.get
    return {key: row for key, row in new.items() if before(key) != row}


def diff(old: State, new: State) -> Delta:
    delta = Delta({}, {})
    for name in sorted(old.keys() | new.keys()):
        before, after = old.get(name, {}), new.get(name, {})
        changed = changed_rows(before, after)
        if changed:
            delta.changed[name] = changed
        if len(before) + sum(key not in before for key in changed) > len(after):
            delta.removed[name] = sorted(before.keys() - after.keys())
    return delta


def apply(state: State, deltas: list[Delta]) -> State:
    touched = {name for delta in deltas for name in (*delta.changed, *delta.removed)}
    result = state | {name: state.get(name, {}).copy() for name in touched}
    for delta in deltas:
        for name, rows in delta.changed.items():
            result[name].update(rows)
        for name, keys in delta.removed.items():
            for key in keys:
                result[name].pop(key, None)
    return result


def size_of(state: State) -> int:
    return sum(sum(map(len, table.values())) for table in state.values())


def growth(old: State, delta: Delta) -> int:
    """How many bytes the delta adds to the state, at the cost of the delta and not the state."""
    keys_by_table = [*delta.changed.items(), *delta.removed.items()]
    gone = sum(
        len(table.get(key, b""))
        for name, keys in keys_by_table
        if (table := old.get(name))
        for key in keys
    )
    return size_of(delta.changed) - gone
