"""The values in records, each under the path that leads to it."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec import Raw

from sieved.core.jit import Integers
from sieved.intake.columns import Chosen, Column, Scalars, families
from sieved.intake.json_columns import LIST, OBJECT, QUOTE, picked, unquoted
from sieved.intake.parsed import JsonObject, Parsed
from sieved.intake.text_columns import scalars_of

_PATH_CHARACTERS = 200

_objects, _lists = msgspec.json.Decoder(list[JsonObject]), msgspec.json.Decoder(list[list[Raw]])


class Leaves(NamedTuple):
    rows: Integers
    paths: list[str]  # of each, or of each of so many equal runs
    scalars: Scalars


def leaves_of(parsed: Parsed, chosen: Chosen, count: int) -> Iterator[Leaves]:
    rows, columns = np.arange(count), list[tuple[str, Column]]()
    for fields in parsed.fields(chosen):
        if isinstance(fields, list):
            paths = list(chain(*fields))
            values = list(chain(*map(dict.values, fields)))
            yield from _within(np.repeat(rows, list(map(len, fields))), paths, values)
        else:
            columns.append(fields)
    for names, run in families(columns):
        column, owners = run[0].stacked(run), np.tile(rows, len(run))
        if scalars := column.scalars():
            yield Leaves(owners, names, scalars)
        else:
            yield from _within(owners, [name for name in names for _ in rows], column.values())


def _within(rows: Integers, paths: list[str], values: list[Raw]) -> Iterator[Leaves]:
    """One level of nesting at a time. In a list, only a number is known by its place."""
    while values:
        openers, strings = unquoted(values)
        objects, lists = np.flatnonzero(openers == OBJECT), np.flatnonzero(openers == LIST)
        if not len(objects) and not len(lists):
            yield Leaves(rows, paths, scalars_of(strings))
            return
        flat = np.flatnonzero((openers != OBJECT) & (openers != LIST))
        yield Leaves(rows[flat], picked(paths, flat), scalars_of(strings[flat]))
        members = _objects.decode(msgspec.json.encode(picked(values, objects)))
        elements = _lists.decode(msgspec.json.encode(picked(values, lists)))
        inner = [
            f"{path[:_PATH_CHARACTERS]}.{name}"
            for path, each in zip(picked(paths, objects), members, strict=True)
            for name in each
        ]
        inner += [
            path
            if memoryview(element)[0] in (QUOTE, OBJECT)
            else f"{path[:_PATH_CHARACTERS]}.{place}"
            for path, each in zip(picked(paths, lists), elements, strict=True)
            for place, element in enumerate(each)
        ]
        sizes = np.array([*map(len, members), *map(len, elements)])
        rows, paths = np.repeat(rows[np.append(objects, lists)], sizes), inner
        values = [*chain(*map(dict.values, members)), *chain(*elements)]
