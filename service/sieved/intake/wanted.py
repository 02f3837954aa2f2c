"""Reads the labels and numbers that a shape's `wanted` asks for."""

from collections.abc import Sequence
from typing import Any, NoReturn

import msgspec
import numpy as np
from msgspec import Raw
from numpy.typing import NDArray

from sieved.core.jit import Doubles
from sieved.core.marks import LARGEST
from sieved.errors import InvalidItem, WrongShape
from sieved.intake.batch import Batch, Part
from sieved.intake.columns import Chosen, Column, Table, unnamed
from sieved.intake.inputs import Shape, Wanted
from sieved.intake.json_columns import LIST, OBJECT, JsonColumn, kind_of
from sieved.intake.label_hashes import NO_LABEL
from sieved.intake.labels import Labels, read_labels
from sieved.intake.marking import scalars_in
from sieved.intake.objects import Objects
from sieved.intake.parsed import JsonObject, Parsed, members_of
from sieved.intake.strings import Strings
from sieved.intake.table_rows import TableRows
from sieved.intake.typed_columns import NumberColumn

_elements = msgspec.json.Decoder(list[Raw])


def read_wanted(parsed: Parsed, shape: Shape) -> tuple[Labels | Doubles, ...]:
    """A table with no names has them in order."""
    fields = [wanted.field for wanted in shape.wanted]
    if shape.wants_only_fields and isinstance(parsed, TableRows) and parsed.is_unnamed(fields[0]):
        _check_width(parsed.column_count, shape.wanted, item=None, may_have_more=True)
        fields = list(map(unnamed, range(len(fields))))
    return tuple(
        _read(_column(parsed, wanted, field), wanted)
        for wanted, field in zip(shape.wanted, fields, strict=True)
    )


def read_fields(parsed: Parsed, shape: Shape) -> Batch:
    """For a shape that wants nothing else."""
    return Batch.of(shape, Part(len(parsed), _no_vectors, wanted=read_wanted(parsed, shape)))


def _no_vectors(rows: Chosen) -> NoReturn:
    raise AssertionError("only some fields were read")


def read_rows(array: NDArray[Any], shape: Shape) -> Batch:
    _check_width(array.shape[1], shape.wanted, item=None)
    columns: dict[str, Column] = {
        unnamed(place): NumberColumn.of(numbers) for place, numbers in enumerate(array.T)
    }
    return read_fields(TableRows(Table(len(array), columns)), shape)


def _column(parsed: Parsed, wanted: Wanted, field: str) -> Column | None:
    if wanted.kind == "weight or 1":
        return parsed.column_or(field, Raw(b"1"))
    return parsed.column(field, wanted.option)


def _read(column: Column | None, wanted: Wanted) -> Labels | Doubles:
    if column is None:
        return np.ones(0)
    if wanted.is_label:
        labels = read_labels(column, wanted.field)
        if wanted.kind == "label" and (absent := labels.hashes == NO_LABEL).any():
            raise InvalidItem("it is null or empty", item=int(absent.argmax()), field=wanted.field)
        return labels
    weights = scalars_in(column).numbers
    if (bad := ~(np.abs(weights) <= LARGEST)).any():
        cause = f"it is empty, or is not a number from {-LARGEST:g} to {LARGEST:g}"
        raise InvalidItem(cause, item=int(bad.argmax()), field=wanted.field)
    return weights


def _check_width(
    width: int, wanted: Sequence[Wanted], item: int | None, may_have_more: bool = False
) -> None:
    least = sum(each.kind != "weight or 1" for each in wanted)
    if width < least or (width > len(wanted) and not may_have_more):
        fields = ", ".join(each.field for each in wanted)
        cause = f"it has {width} unnamed value{'s' * (width != 1)}, and an item is: {fields}"
        raise WrongShape(cause, item=item)


def _read_columns(columns: list[list[Raw]], shape: Shape) -> Batch:
    named: dict[str, Column] = {unnamed(at): JsonColumn(each) for at, each in enumerate(columns)}
    return read_fields(TableRows(Table(len(columns[0]), named)), shape)


def read_bare_fields(values: list[Raw], shape: Shape) -> Batch:
    """A list has the wanted fields in order, and any other bare value is the first of them."""
    if not values:
        return Batch.empty()
    written = Strings.of(values)
    openers = written.text[written.starts]
    if len(shape.wanted) == 1 and not np.isin(openers, (LIST, OBJECT)).any():
        return _read_columns([values], shape)
    if (openers == LIST).all():
        rows = list(map(_elements.decode, values))
        if len(set(map(len, rows))) == 1:
            _check_width(len(rows[0]), shape.wanted, item=0)
            return _read_columns(list(map(list, zip(*rows, strict=True))), shape)
    fields, objects = [each.field for each in shape.wanted], list[JsonObject]()
    for item, value in enumerate(values):
        if (kind := kind_of(value)) == "an object":
            objects.append(members_of(value, item))
        else:
            parts = _elements.decode(value) if kind == "a list" else [value]
            _check_width(len(parts), shape.wanted, item)
            objects.append(dict(zip(fields, parts, strict=False)))
    return read_fields(Objects(objects), shape)
