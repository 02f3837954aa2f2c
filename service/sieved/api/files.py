"""A whole file as people save it, read as `sieved summarize` reads it."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import IO, Annotated, Literal, cast

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, ConfigDict

from sieved import limits
from sieved.api import openapi
from sieved.api.access import caller_of
from sieved.api.problems import documented
from sieved.api.replies import written
from sieved.api.requests import idempotency_key_of, media_type_of, refuse_other_parameters
from sieved.api.resources import Resource
from sieved.api.spool import Spool
from sieved.engine.engine import Engine
from sieved.engine.receipts import Reply, Write
from sieved.errors import InvalidInput, MalformedBody, UnsupportedMediaType
from sieved.intake.batch import Batch
from sieved.intake.files.advice import advising
from sieved.intake.files.options import FileOptions
from sieved.intake.files.reader import FileReader, FileReport
from sieved.intake.inputs import Shape
from sieved.intake.media_types import parse_media_type
from sieved.intake.reader import ItemReader
from sieved.intake.skipping import skipped_view

_FORM = "application/x-www-form-urlencoded"


class FileQuery(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    filename: str = ""
    """Its ending tells the format. Otherwise the content does."""
    format: str | None = None
    charset: str | None = None
    delimiter: str | None = None
    decimal: str | None = None
    header: bool = True
    on_error: Literal["fail", "skip"] = "fail"


def files_router(engine: Engine, spool: Spool, resource: Resource) -> APIRouter:
    router = resource.router()

    @router.post(
        "/files",
        response_model=resource.models.ingested_file,
        responses=documented(413, 415),
        openapi_extra=openapi.FILE,
    )
    @resource.feeding
    async def ingest_file(
        request: Request, name: str, query: Annotated[FileQuery, Query()]
    ) -> Response:
        """Checks the whole file, so that a bad one adds nothing, and then commits it in pieces."""
        refuse_other_parameters(request, *FileQuery.model_fields)
        key, idempotency_key = resource.key(request, name), idempotency_key_of(request)
        options = _options_of(request, query)
        is_trusted, skip = caller_of(request).is_admin, query.on_error == "skip"
        await engine.latest(key)  # before gigabytes are sent in vain

        def reader_of(file: IO[bytes]) -> closing[FileReader]:
            file.seek(0)
            return closing(FileReader(file, query.filename, options, limits.FILE_BYTES, is_trusted))

        def check(file: IO[bytes], shape: Shape) -> FileReport:
            with reader_of(file) as reader:
                for _ in reader.batches(shape, skip):
                    pass
            return reader.report

        async with spool.holding(request, f"{query} {options}") as (file, fingerprint):
            revision = await engine.latest(key)
            items = cast(ItemReader, revision.snapshot.reader)
            write = Write(Batch.empty(), revision.head.incarnation, None, fingerprint)
            try:
                report = await engine.threads.run(partial(check, file, items.shape))
            except InvalidInput as error:
                raise advising(items.told(error), "{}={}".format) from None
            _check_is_whole(request, report)
            report.errors = list(map(items.told, report.errors))
            with reader_of(file) as reader:
                batches = _pieces(reader.batches(items.shape, skip))
                reply = await engine.ingest_pieces(
                    key, batches, write._replace(key=idempotency_key)
                )
        return written(_with_report(reply, report, skip))

    return router


def _options_of(request: Request, query: FileQuery) -> FileOptions:
    """The query's, and else those that a Content-Type such as CSV's gives."""
    content_type, given = media_type_of(request), query.model_dump(exclude_defaults=True)
    if content_type.startswith("multipart/"):
        raise UnsupportedMediaType("send the file itself and not a form, as curl -T does")
    with suppress(UnsupportedMediaType):
        media_type = parse_media_type(content_type)
        given = {"charset": media_type.charset, **dict(media_type.csv_options)} | given
    return FileOptions(**{name: given[name] for name in given.keys() - {"filename", "on_error"}})


def _check_is_whole(request: Request, report: FileReport) -> None:
    if not report.items + report.skipped:
        raise MalformedBody("the file is empty, or has no items")
    if (report.format, report.items, media_type_of(request)) == ("text", 1, _FORM):
        raise MalformedBody("it is one line, as curl -d makes any file; use curl -T")


def _pieces(batches: Iterator[Batch]) -> Iterator[Batch]:
    """At least one. Each may settle the input, as a reset may come between two."""
    for batch in chain([next(batches, Batch.empty())], batches):
        yield replace(batch, skipped=None, settles=True)


def _with_report(reply: Reply, report: FileReport, skip: bool) -> Reply:
    skipped = skipped_view(report.errors, report.skipped) if skip else {}
    return reply._replace(fields=reply.fields | skipped | {"format": report.format})
