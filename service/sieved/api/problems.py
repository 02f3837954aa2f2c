"""The one place where errors become replies: RFC 9457 problem documents."""

import json
import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from sieved import errors

MEDIA_TYPE = "application/problem+json"

_log = logging.getLogger("sieved")
_STATUSES: dict[type, int] = {
    errors.Unauthorized: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.SpecConflict: 409,
    errors.NotEmpty: 409,
    errors.NotReady: 409,
    errors.BodyTooLarge: 413,
    errors.UnsupportedMediaType: 415,
    errors.InvalidInput: 422,
    errors.Overloaded: 429,
    errors.SievedError: 500,
    errors.StoreUnavailable: 503,
}
_HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "1"},
}


class Problem(BaseModel):
    type: str = "about:blank"
    title: str = Field(examples=["Unprocessable Entity"])
    status: int = Field(examples=[422])
    code: str = Field(description="Stable, for programs.", examples=["invalid_item"])
    detail: str = Field(examples=["item 7, field 'vector': element 2 is null, not a number"])
    item: int | None = Field(None, description="The index in the batch of the item at fault.")
    field: str | None = None
    ingested: int | None = Field(None, description="A file's items that went in before the fault.")


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    return {status: {"content": content} for status in statuses}


def problem(
    status: int, code: str, detail: str, headers: Mapping[str, str] | None = None, **place: Any
) -> Response:
    title = HTTPStatus(status).phrase
    fields = {"type": "about:blank", "title": title, "status": status, "code": code}
    fields |= {"detail": detail} | {name: at for name, at in place.items() if at is not None}
    return Response(json.dumps(fields), status, headers or _HEADERS.get(status), MEDIA_TYPE)


def reply_to(error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        error = errors.InvalidInput(fault["msg"], field=str(fault["loc"][-1]))
    if isinstance(error, errors.SievedError):
        error.__traceback__ = None  # whose frames may hold the body, and the error in turn
        status = next(_STATUSES[kind] for kind in type(error).__mro__ if kind in _STATUSES)
        if status >= 500:
            _log.error("a request failed", extra={"code": error.code, "reason": str(error)})
        detail = str(error)
        if isinstance(error, errors.StoreUnavailable):  # tenants need not learn its address
            detail = "the store is unavailable; the server's log says why"
        place = {name: getattr(error, name, None) for name in ("item", "field", "ingested")}
        return problem(status, error.code, detail, **place)
    if isinstance(error, HTTPException):
        code = HTTPStatus(error.status_code).name.lower()
        return problem(error.status_code, code, error.detail, error.headers)
    if isinstance(error, ClientDisconnect):
        return problem(400, errors.MalformedBody.code, "the connection closed within the body")
    return problem(500, "internal_error", "an unexpected error; the server's log has the cause")


def install(app: FastAPI) -> None:
    async def handle(request: Request, error: Exception) -> Response:
        return reply_to(error)

    for kind in (errors.SievedError, RequestValidationError, HTTPException, ClientDisconnect):
        app.add_exception_handler(kind, handle)
    app.add_exception_handler(Exception, handle)
