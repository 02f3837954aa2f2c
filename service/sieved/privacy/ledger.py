"""What a name has spent, and its releases. It is a reducer of its own, so a charge and its release
share one commit, its version says nothing of the records, and it outlives them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import ClassVar, Self

import msgspec
from msgspec.structs import replace

from sieved import limits
from sieved.errors import BudgetExhausted, LimitExceeded, NotFound, SpecConflict
from sieved.privacy.request import ReleaseRequest
from sieved.privacy.spec import PrivacyBudget, PrivateSpec
from sieved.state.reducer import Json, NoReader, OnlyEdited
from sieved.state.tables import State, Table, extends, updated

_PARTS = ("epsilon", "delta")
# As floats, eleven elevenths pass 1. A release uses less than it asks for, by more than this share.
_ROUNDING = Fraction(1, 10**10)
_PROMISES = {
    "record": "adding or removing one record",
    "person": "adding or removing all the records of one person",
}


class _Account(msgspec.Struct, frozen=True):
    spent: tuple[str, str] = ("0", "0")  # exact fractions, so ten of 0.1 fit in 1
    budget: tuple[float, float] | None = None  # with `person_field`, as of the last charge
    person_field: str | None = None
    charges: int = 0
    flushed: int = 0  # how many of them are known to be on disk


class _Release(msgspec.Struct, frozen=True):
    charge: int
    terms: Json
    picks: list[int]


def _amounts(budget: PrivacyBudget) -> tuple[float, float]:
    return float(budget.epsilon), float(budget.delta)


def _exact(amounts: Sequence[float | str]) -> list[Fraction]:
    return [Fraction(str(each)) for each in amounts]


def _charge_for(request: ReleaseRequest) -> tuple[float, float]:
    return request.epsilon, request.delta * request.needs_delta


def _by_part(amounts: Sequence[Fraction]) -> dict[str, float]:
    return dict(zip(_PARTS, map(float, amounts), strict=True))


@dataclass(frozen=True, slots=True)
class Book:
    """The ledger at one moment. Releases belong to an *incarnation* of the name."""

    account: _Account = field(default_factory=_Account)
    releases: State = field(default_factory=dict)
    reader: ClassVar[NoReader] = NoReader()
    expiry: ClassVar[None] = None
    reserved_bytes: ClassVar[int] = 0

    def outline(self) -> Json:
        return {"spec": {}}

    def view(self, **options: bool) -> Json:
        return {}

    @property
    def awaits_flush(self) -> bool:
        return self.account.flushed < self.account.charges

    def check_spec(self, spec: PrivateSpec) -> None:
        """Once a name has spent, a new spec cannot raise its budget or change what it protects."""
        if not (account := self.account).budget:
            return
        if any(map(float.__gt__, _amounts(spec.budget), account.budget)):
            was = dict(zip(_PARTS, account.budget, strict=True))
            raise SpecConflict(f"this name has spent from a budget of {was}, which cannot rise")
        if (person := account.person_field) != spec.person_field:
            unit = f"a person, known by {person!r}" if person else "a record"
            raise SpecConflict(f"this name has spent to protect {unit}, and must go on so")

    def left(self, budget: PrivacyBudget) -> list[Fraction]:
        pairs = zip(_exact(_amounts(budget)), _exact(self.account.spent), strict=True)
        return [max(Fraction(), whole - spent) for whole, spent in pairs]

    def check_charge(self, spec: PrivateSpec, incarnation: str, request: ReleaseRequest) -> None:
        self.check_spec(spec)
        for part, asked, left in zip(
            _PARTS, _charge_for(request), self.left(spec.budget), strict=True
        ):
            if Fraction(str(asked)) * (1 - _ROUNDING) > left:
                raise BudgetExhausted(f"it asks for {part} {asked}, and {float(left)} is left")
        most = min(limits.RELEASES, limits.RELEASED_ITEMS // spec.k)
        if len(self.releases.get(incarnation, ())) >= most:
            raise LimitExceeded(f"with this k, a private summary may have {most} releases")

    def count(self, incarnation: str) -> int:
        """Of the releases that may be shown."""
        count = len(rows := self.releases.get(incarnation, {}))
        while count and _decode(rows[count]).charge > self.account.flushed:
            count -= 1
        return count

    def figures(self, budget: PrivacyBudget, incarnation: str) -> Json:
        return {
            "budget": budget.model_dump(),
            "spent": _by_part(_exact(self.account.spent)),
            "remaining": _by_part(self.left(budget)),
            "released": self.count(incarnation),
        }

    def release(self, spec: PrivateSpec, incarnation: str, number: int) -> Json:
        if not 1 <= number <= self.count(incarnation):
            raise NotFound(f"there is no release {number}")
        release = _decode(self.releases[incarnation][number])
        items = []
        for candidate in map(spec.candidates.__getitem__, release.picks):
            data = candidate.model_dump(exclude={"vector"})
            items.append({"id": candidate.id, "vector": candidate.vector, "data": data})
        protects = {"unit": spec.unit, "neighbors": _PROMISES[spec.unit]}
        return {"number": number} | release.terms | protects | {"items": items}


_decode = msgspec.msgpack.Decoder(_Release).decode


class Ledger(OnlyEdited):
    kind: ClassVar[str] = "privacy ledger"
    is_secret: ClassVar[bool] = True
    memory_bytes = 0

    def __init__(self) -> None:
        self._book = Book()

    @classmethod
    def from_spec(cls, spec: bytes) -> Self:
        return cls()

    @classmethod
    def from_state(cls, state: State, trusted: bool = True) -> Self:
        (ledger := cls()).restore(state)
        return ledger

    def charge(
        self,
        spec: PrivateSpec,
        incarnation: str,
        request: ReleaseRequest,
        picks: list[int],
        now: float,
    ) -> Json:
        (book := self._book).check_charge(spec, incarnation, request)
        charge, rows = _charge_for(request), book.releases.get(incarnation, Table())
        paid = map(min, _exact(charge), book.left(spec.budget))
        epsilon, delta = map(sum, zip(_exact(book.account.spent), paid, strict=True))
        spent, charges = (str(epsilon), str(delta)), book.account.charges + 1
        promised = _amounts(spec.budget), spec.person_field
        account = _Account(spent, *promised, charges, book.account.flushed)
        terms: Json = {"time": now, **dict(zip(_PARTS, charge, strict=True))}
        terms |= {"method": request.method, "subsample": request.is_subsampled}
        row = {len(rows) + 1: msgspec.msgpack.encode(_Release(charges, terms, picks))}
        self._book = Book(account, book.releases | {incarnation: updated(rows, row)})
        return {"number": len(rows) + 1}

    def note_flush(self, flushed: Book) -> Json:
        """Unless the store lost those charges first, as others may then have their numbers."""
        account, held = self._book.account, self._book.releases
        if noted := all(extends(held.get(at, {}), rows) for at, rows in flushed.releases.items()):
            most = max(account.flushed, flushed.account.charges)
            self._book = Book(replace(account, flushed=most), held)
        return {"noted": noted}

    def drop_releases(self, incarnation: str) -> Json:
        kept = {name: rows for name, rows in self._book.releases.items() if name != incarnation}
        self._book = Book(self._book.account, kept)
        return {}

    def snapshot(self) -> Book:
        return self._book

    def state(self) -> State:
        releases = {f"releases/{name}": rows for name, rows in self._book.releases.items()}
        return releases | {"account": {0: msgspec.msgpack.encode(self._book.account)}}

    def restore(self, state: State) -> None:
        names = [name for name in state if name.startswith("releases/")]
        releases = {name.removeprefix("releases/"): state[name] for name in names}
        self._book = Book(msgspec.msgpack.decode(state["account"][0], type=_Account), releases)
