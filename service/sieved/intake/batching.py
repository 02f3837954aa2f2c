"""Holds parsed items to a shape, whatever format they came in."""

from dataclasses import replace

import msgspec
from msgspec import Raw

from sieved.core.jit import Doubles
from sieved.errors import WrongShape
from sieved.intake.amounts import check_amounts, check_holds_amounts
from sieved.intake.batch import Batch, Encode, Part
from sieved.intake.columns import Column, Table
from sieved.intake.encoders import named_amounts, records, sparse, tags, texts
from sieved.intake.encoders.arrays import read_array, shape_of
from sieved.intake.encoders.vectors import read_vectors
from sieved.intake.inputs import (
    EVERY_FIELD,
    AnyInput,
    RecordInput,
    Shape,
    SparseInput,
    TagsInput,
    TextInput,
    VectorInput,
)
from sieved.intake.json_columns import JsonColumn, kind_of
from sieved.intake.marking import read_marks, scalars_in
from sieved.intake.objects import Objects
from sieved.intake.parsed import JsonObject, Parsed, members_of
from sieved.intake.scalars.times import check_no_day_numbers, read_times
from sieved.intake.skipping import Pieces
from sieved.intake.table_rows import TableRows
from sieved.intake.wanted import read_bare_fields, read_fields, read_wanted

_BARE = {"a list": ("vector", "tags"), "a string": ("text",)}


def read_values(values: list[Raw], shape: Shape) -> Batch:
    """JSON items, of which some are not objects but a bare vector, text or list of tags."""
    if shape.wants_only_fields:
        return read_bare_fields(values, shape)
    kinds = list(map(kind_of, values))
    if set(kinds) == {"a list"} and shape.may_be("vector"):
        return read_array(read_vectors(values, shape), shape)
    if values and kinds[0] in _BARE:
        shape = _inferring(shape, TextInput() if kinds[0] == "a string" else VectorInput())
    elif values and kinds[0] == "an object":
        shape = _inferring(shape, _input_of(Objects([members_of(values[0], 0)])))
    objects: list[JsonObject] = []
    for index, (value, kind) in enumerate(zip(values, kinds, strict=True)):
        if kind == "an object":
            objects.append(members_of(value, index))
        elif kind not in _BARE:
            cause = f"it is {kind}, and an item is an object, a string or a list of numbers"
            raise WrongShape(cause, item=index)
        elif shape.input and shape.input.type in _BARE[kind]:
            objects.append({shape.field_for(shape.input.type): value})
        else:
            raise shape.misfit(f"it is {kind}", index)
    return read_parsed(Objects(objects), shape)


def table_pieces(table: Table) -> Pieces:
    return Pieces(
        table.length, lambda start, stop, shape: read_parsed(TableRows(table, start, stop), shape)
    )


def read_parsed(parsed: Parsed, shape: Shape) -> Batch:
    if not len(parsed):
        return Batch.empty()
    if shape.wants_only_fields:
        return read_fields(parsed, shape)
    is_first, shape = not shape.is_settled, _inferring(shape, shape.input or _input_of(parsed))
    input_, names = shape.input, dict[int, str]()
    assert input_ is not None
    encode: Encode
    if isinstance(input_, VectorInput):
        column = parsed.column(input_.field, "input.field", remove=True)
        if (matrix := column.matrix()) is None:
            matrix = read_vectors(_structured(column, parsed).values(), shape)
        shape, encode = shape_of(matrix, shape), matrix.__getitem__
    parsed.check(input_.id_field)
    # A stray first item must not leave all the vectors that follow ignored.
    ignores_vectors = shape.is_inferred and input_.type in ("text", "record")
    if ignores_vectors and (index := parsed.first_with("vector")) is not None:
        raise shape.misfit("it has a `vector`", index)
    if isinstance(input_, RecordInput):
        encode = records.encoder(parsed, input_, names)
    elif isinstance(input_, TextInput):
        column = parsed.column(input_.field, "input.field")
        encode = texts.encoder(strings := texts.texts_in(column, input_.field), input_)
        parsed.keep_as_text(input_.field, strings)
    elif isinstance(input_, SparseInput | TagsInput):
        if input_.type == "sparse" and input_.field == EVERY_FIELD:
            vectors = named_amounts.encoded(parsed, shape)
        else:
            column = _structured(parsed.column(input_.field, "input.field"), parsed)
            vectors = (tags if input_.type == "tags" else sparse).encoded(column, input_.field)
        check_amounts(vectors, shape)
        encode = vectors.__getitem__
    batch = Batch.of(shape, Part(len(parsed), encode, parsed, names, read_wanted(parsed, shape)))
    if shape.marks:
        batch = replace(batch, marks=read_marks(parsed, shape))
    if shape.time_field is None:
        return batch
    return replace(batch, times=_times(parsed, shape, shape.time_field, is_first))


def _inferring(shape: Shape, input_: AnyInput) -> Shape:
    if shape.input:
        return shape
    if shape.bounds and input_.type == "record":  # whose numbers would be scaled
        input_ = SparseInput(field=EVERY_FIELD)
    check_holds_amounts(shape := shape.inferring(input_), item=0)
    return shape


def _input_of(parsed: Parsed) -> AnyInput:
    (first,) = parsed.data(slice(1))
    kinds = {name.casefold(): kind_of(value) for name, value in first.items()}
    if parsed.first_with("vector") == 0:
        return SparseInput(field="vector") if kinds["vector"] == "an object" else VectorInput()
    if parsed.first_with("text") == 0:
        is_written = isinstance(parsed, TableRows) and kinds["text"] not in ("a list", "an object")
        if is_written or kinds["text"] in ("a string", "null"):
            return TextInput()
    if kinds.get("sparse") == "an object" and b'"indices"' in bytes(first.get("sparse", b"")):
        return SparseInput()
    if not first:
        raise WrongShape("it has no fields, so it cannot show what the items are like", item=0)
    return RecordInput()


def _structured(column: Column, parsed: Parsed) -> Column:
    """A table's cell may hold a list or an object as JSON text."""
    if not isinstance(parsed, TableRows) or column.is_nested:
        return column
    return JsonColumn(
        [
            _json_in(value) if bytes(memoryview(value)[:2]) in (b'"[', b'"{') else value
            for value in column.values()
        ]
    )


def _json_in(string: Raw) -> Raw:
    try:
        return msgspec.json.decode(msgspec.json.decode(string, type=str), type=Raw)
    except (msgspec.DecodeError, RecursionError):
        return string


def _times(parsed: Parsed, shape: Shape, field: str, is_first: bool) -> Doubles:
    scalars = scalars_in(parsed.column(field, "window.time_field"))
    if is_first and isinstance(parsed, TableRows) and not shape.time_format:
        check_no_day_numbers(scalars.numbers, field)
    return read_times(scalars, field, shape.time_format, shape.day_order)
