"""Reads the items' scores, costs, groups and elements."""

import numpy as np

from sieved.core.jit import Doubles
from sieved.core.marks import LARGEST, Mark, group_number
from sieved.errors import InvalidItem
from sieved.intake.columns import Column, Scalars
from sieved.intake.inputs import Shape
from sieved.intake.json_columns import LIST, OBJECT, JsonColumn, unquoted
from sieved.intake.label_hashes import distinct_spellings
from sieved.intake.numbering import Numbering, first_rows
from sieved.intake.parsed import Parsed
from sieved.intake.strings import Strings
from sieved.intake.text_columns import scalars_of, trimmed
from sieved.intake.typed_columns import NumberColumn

_OPTIONS = {"cost": "budget.field", "group": "quotas.field"}


def scalars_in(column: Column) -> Scalars:
    return column.scalars() or scalars_of(unquoted(column.values())[1])


def read_marks(parsed: Parsed, shape: Shape) -> Doubles:
    table = np.empty((len(parsed), len(shape.marks)))
    for place, mark in enumerate(shape.marks):
        column = parsed.column(mark.field, _OPTIONS.get(mark.kind, "objective.field"))
        if mark.kind in ("score", "cost"):
            table[:, place] = _numbers(column, mark)
        else:
            known = shape.elements if mark.kind == "element" else None
            table[:, place] = _named(column, mark, known)
    return table


def _numbers(column: Column, mark: Mark) -> Doubles:
    return within_range(scalars_in(column).numbers, mark.kind, mark.field)


def within_range(numbers: Doubles, kind: str, field: str) -> Doubles:
    """Scores or costs, or else an error for the first that cannot be one."""
    least = 0 if kind == "cost" else -LARGEST
    if (bad := ~((numbers >= least) & (numbers <= LARGEST))).any():
        cause = f"a {kind} is a number from {least:g} to {LARGEST:g}"
        raise InvalidItem(cause, item=int(bad.argmax()), field=field)
    return numbers


def _named(column: Column, mark: Mark, known: frozenset[float] | None) -> Doubles:
    """Only the distinct values are spelled out."""
    if isinstance(column, NumberColumn) and (integers := column.integers()) is not None:
        places = Numbering().extended(integers)[1]
        names = list(map(str, integers[first_rows(places)].tolist()))
    else:
        texts, places = distinct_spellings(_spellings(column, mark))
        names = texts.decoded()
    try:
        return marks_named(names, mark, known)[places]
    except InvalidItem as error:
        raise error.at(int((places == error.item).argmax())) from None


def _spellings(column: Column, mark: Mark) -> Strings:
    is_nested = np.zeros(1, np.bool_)
    if isinstance(column, JsonColumn) or (texts := column.texts()) is None:
        openers, texts = unquoted(column.values())
        is_nested = (openers == LIST) | (openers == OBJECT)
    texts = trimmed(texts)
    if (bad := is_nested | (texts.lengths == 0)).any():
        cause = f"the {mark.kind} is a string or an integer, and cannot be missing"
        raise InvalidItem(cause, item=int(bad.argmax()), field=mark.field)
    return texts


def marks_named(names: list[str], mark: Mark, known: frozenset[float] | None) -> Doubles:
    numbers = list(map(group_number, names))
    if known is not None and not known.issuperset(numbers):
        item = next(at for at, number in enumerate(numbers) if number not in known)
        cause = f"the learned model has no element {names[item][:80]!r}"
        raise InvalidItem(cause, item=item, field=mark.field)
    return np.array(numbers, np.float64)
