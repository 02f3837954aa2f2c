"""What only a sketch has: its view, queries and a graph's sparsifier."""

from functools import partial
from typing import Literal, cast

import msgspec
from fastapi import APIRouter, Request, Response

from sieved import limits
from sieved.api import openapi, sketch_schemas
from sieved.api.fields import Read, fields_in_body, fields_in_query, is_json_object, taken_items
from sieved.api.problems import documented
from sieved.api.replies import attachment, json_reply, wants_csv
from sieved.api.requests import BodyReader, media_type_of, refuse_other_parameters
from sieved.api.resources import SKETCHES
from sieved.engine.engine import Engine
from sieved.errors import InvalidInput, LimitExceeded
from sieved.intake.bodies import read_body
from sieved.sketches import questions
from sieved.sketches.base import Sketch
from sieved.sketches.reducer import SketchSnapshot
from sieved.spreadsheet import edges_as_csv


def sketches_router(engine: Engine, bodies: BodyReader) -> APIRouter:
    router = SKETCHES.router()

    async def snapshot_of(request: Request, name: str) -> SketchSnapshot:
        return cast(SketchSnapshot, (await engine.latest(SKETCHES.key(request, name))).snapshot)

    @router.get("", response_model=sketch_schemas.Sketch, responses=openapi.UNCHANGED)
    async def read_sketch(request: Request, name: str, brief: bool = False) -> Response:
        """Its answers as they stand, with their bounds.

        With `brief` it has only its outline and any `fitted.input`, for which no index is built.
        """
        refuse_other_parameters(request, "brief")
        return await SKETCHES.read(engine, request, name, brief=brief)

    @router.post(
        "/query",
        response_model=sketch_schemas.SketchAnswer,
        responses=documented(413, 415),
        openapi_extra=openapi.QUERY,
    )
    async def query_sketch(request: Request, name: str) -> Response:
        """Asks for counts of keys, neighbours of items or weights of cuts. Nothing is ingested.

        The body is a JSON object. Or else it is the keys or items, in any format, and the other
        fields are in the query.
        """
        async with bodies.read(request, limits.BODY_BYTES) as body:
            sketch = (await snapshot_of(request, name)).sketch
            job = partial(_answer, sketch, body, media_type_of(request), dict(request.query_params))
            return json_reply(await engine.threads.run(job))

    @router.get("/sparsifier", response_model=sketch_schemas.Sparsifier, responses=openapi.AS_CSV)
    async def read_sparsifier(
        request: Request, name: str, format: Literal["json", "csv"] | None = None
    ) -> Response:
        """A graph of few edges whose cuts and spectrum are nearly those of the stream's."""
        refuse_other_parameters(request, "format")
        snapshot = await snapshot_of(request, name)
        if wants_csv(request, format):
            table = await engine.threads.run(lambda: edges_as_csv(snapshot.sparsifier()))
            return Response(table, 200, attachment(f"{name}.csv"), "text/csv")
        return json_reply(
            await engine.threads.run(lambda: msgspec.json.encode({"edges": snapshot.sparsifier()}))
        )

    return router


def _answer(sketch: Sketch, body: bytearray, media_type: str, query: dict[str, str]) -> bytes:
    fields = fields_in_query(query)
    read: Read | None = partial(read_body, body, media_type) if body else None
    if body and is_json_object(body, media_type):
        fields |= fields_in_body(body, media_type, "send a JSON object")
        given = list(filter(None, (taken_items(fields, name) for name in ("items", "keys"))))
        if len(given) > 1:
            raise InvalidInput("send `keys` or `items`, and not both")
        read = given[0] if given else None
    if len(text := msgspec.json.encode(fields)) > limits.QUESTION_BYTES:
        raise LimitExceeded(f"less its items, a query may have {limits.QUESTION_BYTES} bytes")
    return msgspec.json.encode(questions.answer(sketch, text, read))
