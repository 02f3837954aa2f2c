"""The kinds of reducer as the API offers them. Routes that serve any kind take one of these."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import quote

from fastapi import APIRouter, Request, Response

from sieved import limits
from sieved.api import learner_schemas, openapi, private_schemas, schemas, sketch_schemas
from sieved.api.access import caller_of
from sieved.api.problems import documented
from sieved.api.replies import json_reply, unless_known
from sieved.engine.engine import Engine, Front
from sieved.engine.revision import Revision
from sieved.learning.reducer import LearnerReducer
from sieved.names import check_name
from sieved.privacy.records import PrivateReducer
from sieved.sketches.reducer import SketchReducer
from sieved.store.base import Key
from sieved.summary.reducer import SummaryReducer

Endpoint = TypeVar("Endpoint", bound=Callable[..., Any])


@dataclass(frozen=True)
class Resource:
    reducer: Any
    collection: str  # in paths, and as the field of a list
    spec: dict[str, Any]  # as OpenAPI describes a body
    spec_bytes: int
    models: schemas.Models

    @property
    def kind(self) -> str:
        return str(self.reducer.kind)

    @property
    def plural(self) -> str:
        return self.collection.replace("-", "_")

    def key(self, request: Request, name: str) -> Key:
        return Key(caller_of(request).tenant, self.kind, check_name(name, "name"))

    def router(self, below: str = "/{name}") -> APIRouter:
        refusals = documented(401, 403, *([404] if below else []), 422, 429, 503)
        return APIRouter(
            prefix=f"/v1/{self.collection}{below}", tags=[self.collection], responses=refusals
        )

    def operation(self, endpoint: Endpoint) -> Endpoint:
        """Gives a shared endpoint a name of its own, for OpenAPI and the metrics."""
        name, noun = endpoint.__name__, self.kind.replace(" ", "_")
        if name.endswith(("_one", "_all")):
            endpoint.__name__ = name[:-3] + (noun if name.endswith("_one") else self.plural)
        elif self is not SUMMARIES:
            endpoint.__name__ = f"{noun}_{name}"
        return endpoint

    def feeding(self, endpoint: Endpoint) -> Endpoint:
        """An operation that takes items. The metrics leave out one that may be a person's."""
        vars(endpoint)["is_secret"] = self.reducer.is_secret
        return self.operation(endpoint)

    async def read(self, engine: Engine, request: Request, name: str, **options: bool) -> Response:
        """Its view, or 304 if the caller has that already."""
        revision = await engine.latest(key := self.key(request, name))
        headers, unchanged = unless_known(request, revision.head.commit_id)
        return unchanged or json_reply(await engine.view(key, revision, **options), headers=headers)

    async def created(self, front: Front, key: Key, revision: Revision, is_new: bool) -> Response:
        location = {"Location": f"/v1/{self.collection}/{quote(key.name)}"}
        return json_reply(await front.view(key, revision), 201 if is_new else 200, location)


SUMMARIES = Resource(
    SummaryReducer, "summaries", openapi.CREATE, limits.SUMMARY_SPEC_BYTES, schemas.OF_SUMMARIES
)
SKETCHES = Resource(
    SketchReducer, "sketches", openapi.CREATE_SKETCH, limits.SPEC_BYTES, sketch_schemas.OF_SKETCHES
)
PRIVATE_SUMMARIES = Resource(
    PrivateReducer,
    "private-summaries",
    openapi.CREATE_PRIVATE,
    limits.SUMMARY_SPEC_BYTES,
    private_schemas.OF_PRIVATE_SUMMARIES,
)
LEARNERS = Resource(
    LearnerReducer,
    "learners",
    openapi.CREATE_LEARNER,
    limits.SUMMARY_SPEC_BYTES,
    learner_schemas.OF_LEARNERS,
)
FED = (SUMMARIES, SKETCHES, PRIVATE_SUMMARIES)  # those that take items
RESOURCES = (*FED, LEARNERS)
