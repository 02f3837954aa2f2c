"""Records to the sparse vectors of core/records.py, only when they are asked for."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from sieved import limits
from sieved.core import records
from sieved.core.field_names import ruled_out
from sieved.core.jit import Bytes, Doubles, Integers, compiled
from sieved.core.sparse_bytes import LARGEST_VALUE
from sieved.core.vectors import Sparse, Vectors, from_entries
from sieved.errors import LimitExceeded, WrongShape
from sieved.intake.batch import Encode
from sieved.intake.columns import Chosen, Scalars
from sieved.intake.encoders.record_fields import Leaves, leaves_of
from sieved.intake.encoders.words import is_phrase, value_keys, word_keys
from sieved.intake.inputs import RecordField, RecordInput
from sieved.intake.label_hashes import distinct_spellings
from sieved.intake.parsed import Parsed
from sieved.intake.scalars.times import looks_like_time

_USUAL, _AS_WRITTEN, _MARKED, _UNWANTED = range(4)
_DIGITS = 12  # that a number keeps
_SHORTEST_CODE = 6
_DROPPED_BITS = 12  # of 52, so that a number is the same however it was written or parsed

Entries = tuple[Integers, Integers, Doubles]  # rows, keys, values


def naming(path: str, named: dict[str, RecordField]) -> RecordField | None:
    """The named field that a path is, or lies within. Names are case-folded."""
    path = path.casefold()
    while path and path not in named:
        path = path.rpartition(".")[0]
    return named.get(path)


def by_name(input_: RecordInput) -> dict[str, RecordField]:
    return {field.name.casefold(): field for field in input_.named}


class _FieldCodes(dict[str, int]):
    """For each path, its hash and then two bits for how its values are treated."""

    def __init__(self, input_: RecordInput, names: dict[int, str]) -> None:
        self._named, self._names = by_name(input_), names

    def __missing__(self, path: str) -> int:
        key = xxh3_64_intdigest(path.casefold().encode()) >> 33
        if field := naming(path, self._named):
            treatment = _AS_WRITTEN if field.type in ("category", "text") else _USUAL
        else:
            treatment = _UNWANTED if self._named else _MARKED if ruled_out(path) else _USUAL
        if treatment != _UNWANTED:
            self._names.setdefault(key, path[:200])
        return self.setdefault(path, key << 2 | treatment)

    def of(self, leaves: Leaves) -> Integers:
        codes = np.fromiter(map(self.__getitem__, leaves.paths), np.int64, len(leaves.paths))
        return codes.repeat(len(leaves.rows) // max(len(codes), 1))


def encoder(parsed: Parsed, input_: RecordInput, names: dict[int, str]) -> Encode:
    """It adds the names of the fields that it meets to `names`."""
    codes, paths = _FieldCodes(input_, names), [field.name for field in input_.named]
    if paths and (index := parsed.first_without(paths)) is not None:
        shown = (
            ", ".join(repr(name[:40]) for name in list(parsed.data(slice(index, index + 1))[0])[:8])
            or "none"
        )
        raise WrongShape(f"it has none of `input.fields` (its fields: {shown})", item=index)
    _check_widths(parsed, codes)

    def encode(chosen: Chosen) -> Vectors:
        count = len(range(len(parsed))[chosen] if isinstance(chosen, slice) else chosen)
        entries: list[Entries] = [(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0))]
        for leaves in leaves_of(parsed, chosen, count):
            entries += _entries(leaves.rows, codes.of(leaves), leaves.scalars)
        return from_entries(count, *map(np.concatenate, zip(*entries, strict=True)))

    return encode


def _check_widths(parsed: Parsed, codes: _FieldCodes) -> None:
    suspects = parsed.large(2 * limits.FIELDS)
    for first in range(0, len(suspects), 256):
        chosen = suspects[first : first + 256]
        counts = np.zeros(len(chosen), np.int64)
        for leaves in leaves_of(parsed, chosen, len(chosen)):
            counts += np.bincount(
                leaves.rows[codes.of(leaves) & 3 != _UNWANTED], minlength=len(chosen)
            )
        if counts.max() > limits.FIELDS:
            cause = (
                f"it has {counts.max()} values, and a record's limit is {limits.FIELDS}; "
                "name `input.fields` or, if it holds a vector, `input.field`"
            )
            raise LimitExceeded(cause, item=int(chosen[counts.argmax()]))


def _entries(rows: Integers, codes: Integers, scalars: Scalars) -> Iterator[Entries]:
    prefixes, treatments, lengths = (
        codes >> 2 << records.FIELD_SHIFT,
        codes & 3,
        scalars.strings.lengths,
    )
    marked = np.flatnonzero(treatments == _MARKED)
    yield rows[marked], prefixes[marked] | records.MARK << records.KIND_SHIFT, np.ones(len(marked))
    wanted, is_long_label = treatments < _MARKED, (treatments == _AS_WRITTEN) & (lengths > _DIGITS)
    numeric = wanted & ~np.isnan(scalars.numbers) & ~is_long_label
    yield rows[numeric], prefixes[numeric], _rounded(scalars.numbers[numeric])
    if not len(spelled := np.flatnonzero(wanted & ~numeric & (lengths > 0))):
        return
    rows, prefixes = rows[spelled], prefixes[spelled]
    strings, places = distinct_spellings(scalars.strings[spelled])  # as most are categories
    kinds = np.where(_look_like_codes(*strings.arrays), records.CODE, records.LABEL)
    kinds[is_phrase(strings)] = records.PHRASE
    kinds[looks_like_time(strings)] = records.TIME
    labels = kinds << records.KIND_SHIFT | value_keys(strings) & records.VALUE_MASK
    yield rows, prefixes | labels[places], np.ones(len(rows))
    bounds, words = word_keys(strings)
    words = records.WORD << records.KIND_SHIFT | words >> 3
    own = Sparse.from_bounds(bounds, words, np.ones(len(words)))[places].compact()
    yield rows.repeat(own.lengths), prefixes.repeat(own.lengths) | own.keys, own.values


def _rounded(numbers: Doubles) -> Doubles:
    bits = (numbers.clip(-LARGEST_VALUE / 1e10, LARGEST_VALUE / 1e10) + 0.0).view(np.int64)
    rounded: Integers = (bits + (1 << _DROPPED_BITS - 1)) >> _DROPPED_BITS << _DROPPED_BITS
    return rounded.view(np.float64)


@compiled
def _look_like_codes(text: Bytes, starts: Integers, stops: Integers) -> NDArray[np.bool_]:
    """Long, with a digit."""
    found = np.zeros(len(starts), np.bool_)
    for row in range(len(starts)):
        for cursor in range(
            starts[row], stops[row] if stops[row] - starts[row] >= _SHORTEST_CODE else 0
        ):
            found[row] |= 48 <= text[cursor] <= 57
    return found
