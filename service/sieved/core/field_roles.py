"""Which part each field of the sampled records plays, judged by its name and its values."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from sieved import limits
from sieved.core import records
from sieved.core.jit import Doubles, Integers
from sieved.core.records import CODE, IGNORED, NUMBER, PHRASE, TIME, WORD, Field, Role
from sieved.core.vectors import Sparse

Instruction = Role | bool
"""A field's role, or else whether the user has named it."""

_ENOUGH = 20  # values, to tell an id from a category
_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+")
_ID = {"id", "ids", "uuid", "guid"}
_ID_IF_UNIQUE = {
    "no",
    "nr",
    "num",
    "number",
    "key",
    "ref",
    "seq",
    "sequence",
    "index",
    "idx",
    "row",
}
_TIME = {"timestamp", "ts", "datetime", "date"}
_TIME_IF_RISING = {"time", "t", "at", "epoch", "created", "updated"}
_CATEGORY = {"code", "status", "type", "class", "category", "label", "zip", "zipcode", "postcode"}
_TEXT = {"message", "msg", "text", "body", "description", "comment", "title", "content", "log"}


class _Values(NamedTuple):
    """What the sample holds of one field."""

    numbers: Doubles
    positions: Integers  # of the numbers
    kinds: Integers  # how many entries there are of each kind
    labels: int  # distinct strings

    @property
    def strings(self) -> int:
        return int(self.kinds[NUMBER + 1 : WORD].sum())


def fitted_fields(
    rows: Sparse,
    positions: Integers,
    names: Mapping[int, str],
    instruction_for: Callable[[str], Instruction],
) -> list[Field]:
    found = _values_by_field(rows.compact(), positions)
    roles = {}
    for key, held in found.items():
        instruction = instruction_for(name := names.get(key, ""))
        words = [word.lower() for word in _WORDS.findall(name.rpartition(".")[2])] or [""]
        roles[key] = (
            instruction if isinstance(instruction, str) else _role(words, held, instruction)
        )
    return [_field(key, roles[key], found[key], len(rows)) for key in sorted(found)]


def _values_by_field(rows: Sparse, positions: Integers) -> dict[int, _Values]:
    keys, positions = rows.keys.copy(), positions.repeat(rows.lengths)
    # A number's key is given its place, as a sort is several times quicker than a stable argsort.
    numeric = np.flatnonzero(keys & 7 << records.KIND_SHIFT == NUMBER)
    keys[numeric] = keys[numeric] & ~records.VALUE_MASK | numeric
    keys.sort()
    owners = _distinct(keys >> records.FIELD_SHIFT)
    lasts = (np.arange(1, 9) << records.KIND_SHIFT) - 1  # the highest key of each kind
    stops = keys.searchsorted(owners[:, None] << records.FIELD_SHIFT | lasts, "right")
    counts = np.diff(stops.ravel(), prepend=0).reshape(stops.shape)
    found = {}
    for field in np.argsort(-counts.sum(1), kind="stable")[: limits.FIELDS].tolist():
        kinds, stop = counts[field], stops[field]
        if kinds[:WORD].sum() > len(rows) / 1000:
            at = keys[stop[NUMBER] - kinds[NUMBER] : stop[NUMBER]] & records.VALUE_MASK
            labels = len(_distinct(keys[stop[NUMBER] : stop[WORD - 1]]))
            found[int(owners[field])] = _Values(rows.values[at], positions[at], kinds, labels)
    return found


def _distinct(ascending: Integers) -> Integers:
    """Quicker than np.unique, which hashes."""
    return np.concatenate([ascending[:1], ascending[1:][ascending[1:] != ascending[:-1]]])


def _role(words: list[str], held: _Values, is_named: bool) -> Role:
    if not is_named and (reason := _reason_to_ignore(words, held)):
        return reason
    if len(held.numbers) > held.strings:
        return "category" if words[-1] in _CATEGORY and _are_whole(held.numbers) else "number"
    return "text" if _is_text(words, held) else "category"


def _is_text(words: list[str], held: _Values) -> bool:
    wordy = held.kinds[PHRASE] >= 0.3 * held.strings and held.kinds[WORD] >= 2.5 * held.strings
    return held.strings > 0 and (words[-1] in _TEXT or bool(wordy))


def _reason_to_ignore(words: list[str], held: _Values) -> Role | None:
    last, numbers = words[-1], held.numbers
    if last in _ID:
        return "id"
    if last in _TIME or held.kinds[TIME] > 0.5 * (held.strings + len(numbers)):
        return "time"
    if len(numbers) > held.strings:
        return _reason_to_ignore_numbers(last, numbers, held.positions)
    unique = held.labels > 0.8 * held.strings and not _is_text(words, held)
    evident = held.strings >= _ENOUGH or (held.strings > 2 and held.kinds[CODE] == held.strings)
    return "id" if unique and evident else None


def _reason_to_ignore_numbers(last: str, numbers: Doubles, positions: Integers) -> Role | None:
    low, high = numbers.min(), numbers.max()
    unit = 1000.0 ** np.clip(np.log10(max(high, 1)) // 3 - 3, 0, 3)
    recent = 1e9 * unit <= low and high < min(4e9 * unit, low + 4e8 * unit)  # as seconds since 1970
    if recent and (last in _TIME_IF_RISING or len(numbers) >= _ENOUGH):
        return "time"
    if len(numbers) < 3 or low == high:
        return None
    order = np.argsort(positions)
    steps = np.diff(numbers[order])
    if last in _TIME_IF_RISING and np.mean(steps >= 0) > 0.99:
        return "time"
    if (last in _ID_IF_UNIQUE or last.endswith("id")) and _are_whole(numbers):
        return "id" if len(np.unique(numbers)) > 0.9 * len(numbers) else None
    counts_rows = len(numbers) >= _ENOUGH and np.mean(steps == np.diff(positions[order]))
    return "id" if counts_rows > 0.9 else None


def _are_whole(numbers: Doubles) -> bool:
    return bool((numbers == np.floor(numbers)).all())


def _field(key: int, role: Role, held: _Values, rows: int) -> Field:
    if role != "number" or not len(held.numbers):
        return Field(key, role, usually_present=False)
    mean, constant = float(held.numbers.mean()), held.numbers.min() == held.numbers.max()
    spread = abs(mean) or 1.0 if constant else float(held.numbers.std())
    return Field(key, role, mean, max(spread, 1e-100), 2 * len(held.numbers) > rows)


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
    if len(rows) < 500 or any(field.role == "text" for field in fields):
        return []
    keys = _distinct(np.sort(records.RecordScaling(fields).sparse(rows).keys))
    used = sum(field.role not in IGNORED for field in fields)
    return keys.tolist() if len(keys) <= 16 + 4 * used else []
