"""/v1/sketches/{name}"""

from typing import Any, Unpack

from sieved_client._bodies import json_body
from sieved_client._calls import M, call
from sieved_client._errors import invalid
from sieved_client._mergeable import MergeableHandle
from sieved_client._models import (
    Edge,
    Sketch,
    SketchAnswer,
    SketchErased,
    SketchFigures,
    SketchIngested,
    SketchIngestedFile,
    SketchMerged,
    SketchOutline,
    Sparsifier,
)
from sieved_client._session import Details
from sieved_client._specs import SketchQuery, SketchSpec, SketchType
from sieved_client._upload import Layout, Source, are_few, whole

# In the order that a tuple has them.
_FIELD_OPTIONS = ("field", "source_field", "target_field", "weight_field")


class SketchHandle(
    MergeableHandle[
        M,
        SketchIngested,
        SketchOutline,
        Sketch,
        SketchIngestedFile,
        SketchFigures,
        SketchErased,
        SketchMerged,
    ]
):
    """A sketch of a stream. Its items may also be bare keys, or tuples such as edges."""

    collection = "sketches"
    _ingested, _ingested_file = SketchIngested, SketchIngestedFile
    _outline, _view = SketchOutline, Sketch
    _edited, _erased, _merged = SketchFigures, SketchErased, SketchMerged

    @call
    async def create(self, type: SketchType, **spec: Unpack[SketchSpec]) -> Sketch:
        """The same spec again changes nothing, and another raises `Conflict`."""
        return await self._ask("PUT", "", Sketch, body=json_body({"type": type, **spec}))

    @call
    async def read(self) -> Sketch:
        """Its answers as they stand, with their bounds."""
        return await self._read({})

    @call
    async def read_if_changed(self, since: Sketch) -> Sketch | None:
        """None if the sketch is still as that read showed it."""
        return await self._read_unless(since.etag, {})

    @call
    async def query(
        self,
        items: Any = None,
        *,
        keys: Any = None,
        content_type: str | None = None,
        **fields: Unpack[SketchQuery],
    ) -> SketchAnswer:
        """Asks for counts of keys, neighbours of items or weights of cuts. Nothing is ingested.

        `items` and `keys` are in any form that `upload` takes.
        """
        if items is not None and keys is not None:
            raise invalid("pass `keys` or `items`, and not both")
        asked = keys if items is None else items
        if asked is None or are_few(asked, {str, int, float}):
            details = Details(body=json_body({**fields, "items": asked}), is_repeatable=True)
            return await self._ask("POST", "/query", SketchAnswer, **details)

        async def layout() -> Layout:
            taken = await self._layout()  # less the weight, which a key is asked without
            return taken._replace(fields=taken.fields[:1]) if taken.wants_only_fields else taken

        source = Source(asked, content_type, layout, may_want_only_fields=True)
        batch = await whole(self._session.mode, source)
        params = {
            name: b"".join(json_body(value)).decode()
            for name, value in fields.items()
            if value is not None
        }
        with batch.placing_errors():
            details = Details(body=batch.body, params=params, is_repeatable=True)
            return await self._ask("POST", "/query", SketchAnswer, **details)

    @call
    async def sparsifier(self) -> list[Edge]:
        """Of a graph: few edges, whose cuts and spectrum are nearly those of the stream's."""
        return (await self._ask("GET", "/sparsifier", Sparsifier)).edges

    def _source(self, items: Any, content_type: str | None) -> Source:
        return Source(items, content_type, self._layout, may_want_only_fields=True)

    async def _layout(self) -> Layout:
        view = await self._read({"brief": "true"})
        if view.spec["type"] == "neighbors":
            return Layout.of((view.fitted or {}).get("input") or view.spec.get("input"), None)
        return Layout.of_fields(*filter(None, map(view.spec.get, _FIELD_OPTIONS)))
