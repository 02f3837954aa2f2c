"""Bodies as OpenAPI describes them. Routes write bytes directly, and tests hold them to these."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, RootModel

from sieved.engine.quotas import Usage
from sieved.engine.tenants import KeyRecord, TenantSpec
from sieved.kafka.status import SubscriptionStatus
from sieved.summary.spec import SummarySpec

Vector = list[float] | Annotated[str, Field(description="Base64 of little-endian float32 numbers.")]


class Schema(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Item(Schema):
    """Any JSON object. The spec's `input` can name other fields for the vector and the id."""

    model_config = ConfigDict(extra="allow")

    id: str | int | None = None
    """A label, not a unique key. By default the item's position."""
    vector: Vector | None = None


class Items(RootModel[Item | list[float] | list[Item | list[float]]]):
    """One item, or a list of them. A bare list of numbers is an item too."""


class Ingested(Schema):
    ingested: int = Field(examples=[1000])
    seen: int = Field(examples=[25000])
    """All items ever ingested, up to and including these."""
    value: float = Field(examples=[0.87])
    """As of the commit, which may include requests that arrived with this one."""
    version: int = Field(examples=[25])


class Exemplar(Schema):
    id: str | int = Field(examples=["ticket-81"])
    position: int = Field(examples=[80])
    """Counts arrivals from 0."""
    data: dict[str, Any] = Field(examples=[{"id": "ticket-81", "text": "My card has not come"}])
    """The object as it was sent, less its vector."""
    gain: float = Field(examples=[0.031])
    """Its part of `value`. The gains add up to it."""
    share: float | None = Field(examples=[0.036])
    """The estimated fraction of the stream that is nearest to it. Null with no sample."""
    vector: list[float] | None = None
    """Only with `?vectors=true`."""


class Fitted(Schema):
    dimension: int | None = Field(examples=[384])
    bandwidth: float | None = Field(examples=[1.6])


class Guarantee(Schema):
    ratio: float
    statement: str


class SummaryOutline(Schema):
    name: str = Field(examples=["tickets"])
    version: int = Field(examples=[25])
    bytes: int = Field(examples=[1_800_000])
    """The size of its state."""
    spec: SummarySpec
    seen: int = Field(examples=[25000])
    value: float = Field(examples=[0.87])


class Summary(SummaryOutline):
    fitted: Fitted
    guarantee: Guarantee | None
    """Null unless its conditions hold."""
    items: list[Exemplar]
    """Largest gain first."""


class Page(Schema):
    next: str | None
    """Pass it as `cursor` for the next page. Null on the last."""


class SummaryPage(Page):
    summaries: list[SummaryOutline]


class SubscriptionPage(Page):
    subscriptions: list[SubscriptionStatus]


class Named(Schema):
    name: str


class TenantPage(Page):
    tenants: list[Named]


class Keys(Schema):
    keys: list[KeyRecord]


class Tenant(Keys, Named):
    spec: TenantSpec
    usage: Usage


class IssuedKey(KeyRecord):
    key: str


class CatalogueEntry(Schema):
    type: str
    description: str
    parameters: dict[str, Any]
    """The JSON Schema of each, with its default."""


class AlgorithmEntry(CatalogueEntry):
    guarantee: str
    memory: str
    paper: str
    defaults_by_objective: dict[str, dict[str, Any]]


class Objectives(Schema):
    objectives: list[CatalogueEntry]


class Algorithms(Schema):
    algorithms: list[AlgorithmEntry]


class Status(Schema):
    status: str = Field(examples=["ok"])
