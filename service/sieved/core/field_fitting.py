"""The roles and scales of the fields in a sample of records."""

from collections.abc import Callable, Mapping

import numpy as np

from sieved import limits
from sieved.core import records
from sieved.core.field_names import ruled_out
from sieved.core.field_roles import Values, reason_to_ignore, role_of
from sieved.core.jit import Doubles, Integers
from sieved.core.records import IGNORED, MARK, NUMBER, WORD, Field, Role
from sieved.core.vectors import Sparse

Instruction = Role | bool
"""A field's role, or else whether the user has named it."""


def fitted_fields(
    rows: Sparse,
    positions: Integers,
    names: Mapping[int, str],
    instruction_for: Callable[[str], Instruction],
) -> list[Field]:
    found, roles, guessed = _values_by_field(rows.compact(), positions), dict[int, Role](), []
    for key, held in found.items():
        instruction = instruction_for(name := names.get(key, ""))
        if isinstance(instruction, str):
            roles[key] = instruction
        elif not instruction and (reason := reason_to_ignore(name, held)):
            roles[key] = reason
            guessed += [] if ruled_out(name) else [key]
        else:
            roles[key] = role_of(name, held)
    if not any(role not in IGNORED and _varies(found[key]) for key, role in roles.items()):
        # With nothing else to tell records apart, what looked like an id is the content.
        roles |= {
            key: role_of(names.get(key, ""), found[key]) for key in guessed if roles[key] == "id"
        }
    return [_field(key, roles[key], found[key], len(rows)) for key in sorted(found)]


def _values_by_field(rows: Sparse, positions: Integers) -> dict[int, Values]:
    keys, positions = rows.keys.copy(), positions.repeat(rows.lengths)
    # A number's key is given its place, as a sort is several times quicker than a stable argsort.
    numeric = np.flatnonzero(keys & 7 << records.KIND_SHIFT == NUMBER)
    keys[numeric] = keys[numeric] & ~records.VALUE_MASK | numeric
    keys.sort()
    owners = distinct(keys >> records.FIELD_SHIFT)
    lasts = (np.arange(1, 9) << records.KIND_SHIFT) - 1  # the highest key of each kind
    stops = keys.searchsorted(owners[:, None] << records.FIELD_SHIFT | lasts, "right")
    counts = np.diff(stops.ravel(), prepend=0).reshape(stops.shape)
    found = {}
    for field in np.argsort(-counts.sum(1), kind="stable")[: limits.FIELDS].tolist():
        kinds, stop = counts[field], stops[field]
        if kinds[:WORD].sum() + kinds[MARK] > len(rows) / 1000:
            at = keys[stop[NUMBER] - kinds[NUMBER] : stop[NUMBER]] & records.VALUE_MASK
            labels, words = keys[stop[NUMBER] : stop[WORD - 1]], keys[stop[WORD - 1] : stop[WORD]]
            tallies = (
                len(distinct(labels)),
                len(distinct(words)),
                int(np.sum(words & records.VALUE_MASK == 0)),
            )
            found[int(owners[field])] = Values(rows.values[at], positions[at], kinds, *tallies)
    return found


def distinct(ascending: Integers) -> Integers:
    """Quicker than np.unique, which hashes."""
    return np.concatenate([ascending[:1], ascending[1:][ascending[1:] != ascending[:-1]]])


def _varies(held: Values) -> bool:
    return held.labels + len(np.unique(held.numbers)) > 1


def _field(key: int, role: Role, held: Values, rows: int) -> Field:
    if role != "number" or not len(held.numbers):
        return Field(key, role, usually_present=2 * (held.strings + len(held.numbers)) > rows)
    mean, spread = _mean_and_spread(np.sort(held.numbers))
    return Field(key, role, mean, max(spread, 1e-100), 2 * len(held.numbers) > rows)


def _mean_and_spread(ascending: Doubles) -> tuple[float, float]:
    """A wild value or two, such as 99999 for "unknown", must not flatten all the others."""
    if ascending[0] == ascending[-1]:
        return float(ascending[0]), abs(float(ascending[0])) or 1.0
    wild = -(-len(ascending) // 1000) if len(ascending) >= 20 else 0
    tame, spread = ascending[wild : len(ascending) - wild], float(ascending.std())
    if tame[0] < tame[-1] and 3 * (tame_spread := float(tame.std())) < spread:
        return float(tame.mean()), tame_spread
    return float(ascending.mean()), spread


def have_moved(former: list[Field], fields: list[Field], tolerance: float) -> bool:
    if [(old.key, old.role) for old in former] != [(new.key, new.role) for new in fields]:
        return True
    return any(
        not old.spread / tolerance < new.spread < old.spread * tolerance
        or abs(new.mean - old.mean) > old.spread
        for old, new in zip(former, fields, strict=True)
    )


def axes_for(fields: list[Field], rows: Sparse) -> list[int]:
    """The keys of the scaled records, if they are few enough that a matrix would be quicker."""
    used = sum(field.role not in IGNORED for field in fields)
    if len(rows) < 100 or any(field.role == "text" for field in fields):
        return []
    keys = distinct(np.sort(records.RecordScaling(fields).sparse(rows).keys))
    return keys.tolist() if len(keys) <= 16 + 4 * used else []
