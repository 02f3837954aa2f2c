"""A reducer in the caller's own process, and the ways to feed it."""

import os
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import IO, Any, Generic, Literal, Protocol, TypeVar

from sieved.errors import InvalidInput
from sieved.intake.batch import Batch
from sieved.intake.bodies import read_body
from sieved.intake.files.options import FileOptions
from sieved.intake.files.reader import FileReader, FileReport
from sieved.intake.formats.python_objects import read_python
from sieved.intake.inputs import Shape
from sieved.state.tables import State


class Feedable(Protocol):
    @property
    def shape(self) -> Shape: ...

    def advance(self, now: float) -> bool: ...

    def update(self, batch: Batch, now: float) -> None: ...

    def state(self) -> State: ...


Kind = TypeVar("Kind", bound=Feedable)
Result = TypeVar("Result")


def _skips(on_error: str) -> bool:
    if on_error not in ("fail", "skip"):
        raise InvalidInput("it is 'fail' or 'skip'", field="on_error")
    return on_error == "skip"


class Fed(ABC, Generic[Kind]):
    def __init__(self, reducer: Kind) -> None:
        self._reducer, self._lock = reducer, threading.RLock()

    @abstractmethod
    def _way_back(self) -> Callable[[], Kind]:
        """What would give the reducer as it is now, if a change failed midway."""

    def _told(self, error: InvalidInput) -> InvalidInput:
        """An error in the items, as the caller is to see it."""
        return error

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except InvalidInput as error:
            if (told := self._told(error)) is error:
                raise
            raise told from None

    def _while_reading(self, batches: Iterable[Batch]) -> Iterator[Batch]:
        with self._reading():
            yield from batches

    def _change(self, change: Callable[[Kind], Result]) -> Result:
        with self._lock:
            self._reducer.advance(time.time())
            former = self._way_back()
            try:
                return change(self._reducer)
            except BaseException:
                self._reducer = former()
                raise

    def update(
        self,
        items: Any,
        on_error: Literal["fail", "skip"] = "fail",
        content_type: str | None = None,
    ) -> list[InvalidInput] | None:
        """Takes an array, a SciPy sparse matrix, a data frame or Arrow table, an item or many.

        With `content_type` it takes a file's bytes. With "skip" it returns the bad items' errors.
        """
        shape, skip = self._reducer.shape, _skips(on_error)
        if content_type is None:
            with self._reading():
                batch = read_python(items, shape, skip)
        elif isinstance(items, bytes | bytearray):
            with self._reading():
                batch = read_body(items, content_type, shape, skip).judged_by(shape)
        else:
            raise InvalidInput("with a content type, pass the file's bytes", field="content_type")
        self._change(lambda reducer: reducer.update(batch, time.time()))
        return list(map(self._told, batch.skipped or ())) if skip else None

    def update_from(
        self,
        file: str | os.PathLike[str] | IO[bytes] | FileReader,
        on_error: Literal["fail", "skip"] = "fail",
        **options: Any,
    ) -> FileReport:
        """Reads a file of any size, by its path or open in binary mode, a piece at a time.

        The options are `format`, `charset`, `delimiter`, `decimal` and `header`.
        """
        skip, written = _skips(on_error), FileOptions(**options)
        with ExitStack() as opened:
            if isinstance(file, str | os.PathLike):
                file = opened.enter_context(open(file, "rb", buffering=0))
            if not isinstance(file, FileReader):
                if not hasattr(file, "read") or file.read(0) != b"":
                    raise InvalidInput("pass a path, or a file that is open in binary mode")
                file = FileReader(file, str(getattr(file, "name", "")), written)
            reader = opened.enter_context(closing(file))

            def read(reducer: Kind) -> None:
                for batch in self._while_reading(reader.batches(reducer.shape, skip)):
                    reducer.update(batch, time.time())

            self._change(read)
        reader.report.errors = list(map(self._told, reader.report.errors))
        return reader.report
