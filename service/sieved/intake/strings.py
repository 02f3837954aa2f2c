"""Many strings in one buffer, so that kernels can read them with no Python object for each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from msgspec import Raw

from sieved.core.jit import Bytes, Integers


def as_text(buffer: bytes | bytearray | memoryview) -> Bytes:
    """Read-only, so that a kernel is compiled once for all kinds of buffer."""
    return np.frombuffer(memoryview(buffer).toreadonly(), np.uint8)


@dataclass(frozen=True, slots=True)
class Strings:
    """String i is text[starts[i] : stops[i]], in UTF-8. Kernels rely on those being in range."""

    text: Bytes
    starts: Integers
    stops: Integers

    @staticmethod
    def of(encoded: Sequence[bytes | Raw]) -> "Strings":
        lengths = np.fromiter(map(len, encoded), np.int64, len(encoded))
        stops = np.cumsum(lengths)
        return Strings(as_text(b"".join(encoded)), stops - lengths, stops)

    @staticmethod
    def encoding(texts: Sequence[str]) -> "Strings":
        if not (whole := "".join(texts)).isascii():
            return Strings.of(list(map(str.encode, texts)))
        lengths = np.fromiter(map(len, texts), np.int64, len(texts))
        stops = np.cumsum(lengths)
        return Strings(as_text(whole.encode()), stops - lengths, stops)

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, rows: slice | Integers) -> "Strings":
        return Strings(self.text, self.starts[rows], self.stops[rows])

    @property
    def arrays(self) -> tuple[Bytes, Integers, Integers]:
        return self.text, self.starts, self.stops

    @property
    def lengths(self) -> Integers:
        return self.stops - self.starts

    def decoded(self) -> list[str]:
        text, spans = self.text.data, zip(self.starts.tolist(), self.stops.tolist(), strict=True)
        return [str(text[start:stop], "utf-8") for start, stop in spans]
