"""The body formats, by media type."""

from typing import Any

from sieved import limits
from sieved.errors import LimitExceeded, MalformedBody
from sieved.intake.batch import Batch
from sieved.intake.batching import table_pieces
from sieved.intake.columns import Table
from sieved.intake.encoders.arrays import array_pieces
from sieved.intake.formats import json_bodies
from sieved.intake.formats.csv.delimited import read_delimited
from sieved.intake.formats.gzipped import inflating, is_gzip
from sieved.intake.formats.lines import lines_for, read_lines
from sieved.intake.formats.npy import read_npy
from sieved.intake.formats.utf8 import needs_recoding
from sieved.intake.inputs import Shape
from sieved.intake.media_types import ARROW, JSON, LINES, NDJSON, NPY, MediaType, parse_media_type
from sieved.intake.skipping import read_pieces

Body = bytes | bytearray


def read_body(body: Body, content_type: str, shape: Shape, skip: bool = False) -> Batch:
    media_type = parse_media_type(content_type)
    body = plain(body, media_type)
    if media_type.name in (JSON, NDJSON):
        return json_bodies.read(body, shape, by_line=media_type.name == NDJSON, skip=skip)
    if media_type.name == NPY:
        return read_pieces(array_pieces(read_npy(body)), shape, skip)
    return read_pieces(table_pieces(read_table(body, media_type, shape)), shape, skip)


def read_table(body: Body, media_type: MediaType, shape: Shape) -> Table:
    if media_type.name == ARROW:
        from sieved.intake.formats.arrow.tables import read_arrow

        return read_arrow(body)
    if media_type.name == LINES:
        return lines_for(shape, read_lines(body))
    options: dict[str, Any] = dict(media_type.csv_options)
    return read_delimited(body, **options)


def plain(body: Body, media_type: MediaType) -> Body:
    """Inflated, and in UTF-8."""
    if len(body) > limits.BODY_BYTES:
        raise LimitExceeded(f"the body is larger than the limit of {limits.BODY_BYTES} bytes")
    if is_gzip(body):
        body = bytearray().join(inflating(body, limits.BODY_BYTES))
    if not needs_recoding(media_type.charset):
        return body
    try:
        return body.decode(str(media_type.charset)).encode()
    except UnicodeError as error:
        raise MalformedBody(f"the body is not in its charset: {error}") from None
