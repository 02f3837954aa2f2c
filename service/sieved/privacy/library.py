"""The library's private summarizer."""

import copy
import time
from collections.abc import Callable
from typing import Any, NoReturn

from sieved.errors import InvalidInput
from sieved.library.fed import Fed
from sieved.library.keywords import as_json
from sieved.privacy.candidates import spelled_out
from sieved.privacy.choosing import choose
from sieved.privacy.ledger import Ledger
from sieved.privacy.records import PrivateReducer
from sieved.privacy.request import ReleaseRequest


class PrivateSummarizer(Fed[PrivateReducer]):
    """Chooses the public candidates that serve people best, with differential privacy. Keywords
    are the spec's fields, and answers are those of the REST API. Candidates may also be a
    matrix or a data frame, and those with no id have their row numbers.

    >>> sites = PrivateSummarizer(k=1, candidates=[[0.0], [5.0], [10.0]], budget=1.0)
    >>> sites.update([[9.0]] * 1000)
    >>> [item["id"] for item in sites.release(epsilon=0.5)["items"]]
    [2]
    """

    def __init__(self, k: int, candidates: Any, budget: Any, **spec: Any) -> None:
        candidates = spelled_out(candidates, spec.get("input"))
        fields = {"k": k, "candidates": candidates, "budget": budget, **spec}
        super().__init__(PrivateReducer.from_spec(as_json(fields)))
        self._ledger = Ledger()

    def _way_back(self) -> Callable[[], PrivateReducer]:
        former = copy.copy(self._reducer)
        return lambda: former

    def _told(self, error: InvalidInput) -> InvalidInput:
        return self._reducer.snapshot().reader.told(error)

    def release(self, epsilon: float, **options: Any) -> dict[str, Any]:
        """Spends from the budget, or raises BudgetExhausted."""
        request = ReleaseRequest.parse(as_json({"epsilon": epsilon, **options}))
        with self._lock:
            snapshot, ledger = self._reducer.snapshot(), self._ledger
            spec, plan = snapshot.spec, request.plan(snapshot.spec)
            ledger.snapshot().check_charge(spec, "", request)
            picks = choose(spec, snapshot.records(), plan)
            number = ledger.charge(spec, "", request, picks, time.time())["number"]
            ledger.note_flush(ledger.snapshot())
            return ledger.snapshot().release(spec, "", number)

    def releases(self) -> list[dict[str, Any]]:
        """The oldest first. Reading them spends nothing."""
        book, spec = self._ledger.snapshot(), self._reducer.spec
        return [book.release(spec, "", number + 1) for number in range(book.count(""))]

    def read(self) -> dict[str, Any]:
        """The `spec` and `unit`, and the `budget` with what is `spent` and `remaining`."""
        snapshot = self._reducer.snapshot()
        return snapshot.view() | self._ledger.snapshot().figures(snapshot.spec.budget, "")

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "a private summarizer cannot be copied or saved, as its budget would be too"
        )
