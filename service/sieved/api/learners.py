"""What only a learner has: sets that go out, values that come back, and its model."""

import base64
from functools import partial
from typing import Annotated, cast

import msgspec
import numpy as np
from fastapi import APIRouter, Query, Request, Response

from sieved import limits
from sieved.api import learner_schemas, openapi
from sieved.api.learner_schemas import Evaluation, SetsRequest, Values
from sieved.api.problems import documented
from sieved.api.replies import attachment, json_reply
from sieved.api.requests import BodyReader, Name
from sieved.api.resources import LEARNERS
from sieved.core.fourier.elements import Elements
from sieved.core.fourier.model import Model
from sieved.core.jit import Doubles
from sieved.engine.engine import Engine
from sieved.engine.receipts import Edit
from sieved.engine.revision import Revision
from sieved.errors import InvalidInput, LimitExceeded, SpecConflict
from sieved.learning.reducer import LearnerReducer, Page, Progress
from sieved.state.reducer import Json


def learners_router(engine: Engine, bodies: BodyReader) -> APIRouter:
    router, key_of = LEARNERS.router(), LEARNERS.key
    exchanging = partial(
        router.post, response_model=learner_schemas.Exchange, responses=documented(409, 413)
    )

    async def model_of(request: Request, name: str) -> Model:
        return cast(Progress, (await engine.latest(key_of(request, name))).snapshot).model

    @router.get("", response_model=learner_schemas.Learner, responses=openapi.UNCHANGED)
    async def read_learner(request: Request, name: Name) -> Response:
        """Its progress, and once it is done its error and its 20 largest coefficients."""
        return await LEARNERS.read(engine, request, name)

    @exchanging("/sets", openapi_extra=openapi.ASK)
    async def lease_sets(request: Request, name: Name) -> Response:
        """Hands out a page of the sets whose values it needs next."""
        wish = SetsRequest.parse(await bodies.spec(request) or b"{}")
        reply = await engine.edit(key_of(request, name), partial(_exchange, None, wish))
        return json_reply(reply.fields)

    @exchanging("/values", openapi_extra=openapi.TELL)
    async def post_values(request: Request, name: Name) -> Response:
        """Takes the values of a page, or of a part of it. Safe to repeat: the first value stays."""
        async with bodies.read(request, limits.QUESTION_BYTES) as body:

            def prepare(revision: Revision) -> Edit:
                return _exchange(told := Values.parse(bytes(body)), told.next, revision)

            return json_reply((await engine.edit(key_of(request, name), prepare)).fields)

    @router.post(
        "/evaluate",
        response_model=learner_schemas.Evaluated,
        responses=documented(409, 413),
        openapi_extra=openapi.EVALUATE,
    )
    async def evaluate_sets(request: Request, name: Name) -> Response:
        """The model's values. A read key may call it."""
        model = await model_of(request, name)
        async with bodies.read(request, limits.QUESTION_BYTES) as body:
            return json_reply(await engine.threads.run(partial(_evaluated, model, bytes(body))))

    @router.get(
        "/coefficients", response_model=learner_schemas.Coefficients, responses=documented(409)
    )
    async def list_coefficients(
        request: Request, name: str, limit: Annotated[int, Query(ge=1, le=limits.TOP_KEYS)] = 100
    ) -> Response:
        model = await model_of(request, name)
        return json_reply({"top": await engine.threads.run(partial(model.top, limit))})

    @router.get(
        "/model",
        response_class=Response,
        responses=documented(409) | {200: {"content": openapi.SNAPSHOT}},
    )
    async def download_model(request: Request, name: Name) -> Response:
        """As the library's `Model.load` reads it."""
        saved = (await model_of(request, name)).to_bytes()
        return Response(saved, 200, attachment(f"{name}.model"), "application/octet-stream")

    return router


def _exchange(told: Values | None, wish: SetsRequest | None, revision: Revision) -> Edit:
    """A batch's name has the incarnation, so values never reach another learner of that name."""
    prefix, elements = f"{revision.head.incarnation}.", cast(Progress, revision.snapshot).elements
    taken = told and (_batch_number(told.batch, prefix), told.start, _numbers(told.values))

    def apply(learner: LearnerReducer, now: float) -> Json:
        accepted, page = learner.take(*taken) if taken else 0, None
        if wish:
            room = limits.PAGE_BITS if wish.packed else limits.PAGE_NAMES
            most = min(wish.limit, room // len(elements))
            page = _shown(learner.hand_out(most, now, wish.lease_seconds), prefix, wish, elements)
        return learner.snapshot().figures() | {"accepted": accepted, "page": page}

    return Edit(apply)


def _batch_number(batch: str, prefix: str) -> int:
    number = batch.rpartition(".")[2]
    if not (number.isascii() and number.isdigit() and len(number) < 10 and "." in batch):
        raise InvalidInput("it must be that of a page", field="batch")
    if batch != prefix + number:
        raise SpecConflict("that batch is of another learner, or of one that was deleted")
    return int(number)


def _decoded(text: str, size: int, field: str) -> bytes:
    try:
        packed = base64.b64decode(text, validate=True)
    except ValueError as error:
        raise InvalidInput(f"it is not base64: {error}", field=field) from None
    if len(packed) % size:
        raise InvalidInput(f"it has {len(packed)} bytes, and each one takes {size}", field=field)
    return packed


def _numbers(values: list[float] | str) -> Doubles:
    if isinstance(values, str):
        return np.frombuffer(_decoded(values, 8, "values"), "<f8")
    return np.array(values, np.float64)


def _shown(page: Page, prefix: str, wish: SetsRequest, elements: Elements) -> Json:
    shown = {"batch": f"{prefix}{page.batch}", "start": page.start, "count": len(page.sets)}
    if wish.packed:
        return shown | {"packed": page.sets.view(np.uint8)[:, : -(-len(elements) // 8)].tobytes()}
    return shown | {"sets": elements.named(page.sets)}


def _evaluated(model: Model, body: bytes) -> bytes:
    if body.count(b",") > limits.EVALUATED_NAMES:  # before they are decoded, which is the cost
        raise LimitExceeded(f"one request may list {limits.EVALUATED_NAMES} names; pack the sets")
    asked, size = Evaluation.parse(body), -(-model.n // 8)
    if (asked.sets is None) == (asked.packed is None):
        raise InvalidInput("send either `sets` or `packed`")
    packed = np.frombuffer(_decoded(asked.packed or "", size, "packed"), np.uint8).reshape(-1, size)
    most = min(limits.PAGE_BITS // model.n, limits.EVALUATED_TERMS // len(model.sets))
    if len(asked.sets or packed) > (most := min(most, limits.EVALUATED_SETS)):
        raise LimitExceeded(f"this model evaluates {most} sets in one request")
    if asked.sets:
        values = model.values_of(asked.sets)
    else:
        values = model(np.unpackbits(packed, axis=1, count=model.n, bitorder="little").view(bool))
    return msgspec.json.encode({"values": values.tolist(), "status": model.status})
