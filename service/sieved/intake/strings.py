"""Many strings in one buffer, so that kernels can read them with no Python object for each."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
import numpy as np
from msgspec import Raw

from sieved.core.jit import Bytes, Integers, compiled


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
        return Strings.of_lengths(as_text(b"".join(encoded)), lengths)

    @staticmethod
    def encoding(texts: Sequence[str]) -> "Strings":
        whole = as_text(("\0".join(texts) + "\0").encode())
        return Strings.ended_by(0, whole, len(texts)) or Strings.of(list(map(str.encode, texts)))

    @staticmethod
    def of_integers(numbers: Integers) -> "Strings":
        text = as_text(msgspec.json.encode(numbers.tolist())[1:-1] + b",")
        return Strings.ended_by(ord(","), text, len(numbers)) or Strings.of([])

    @staticmethod
    def ended_by(byte: int, text: Bytes, count: int) -> "Strings | None":
        """None unless there are so many."""
        stops = np.flatnonzero(text == byte)
        return Strings(text, np.append(0, stops + 1)[:-1], stops) if len(stops) == count else None

    @staticmethod
    def joined(parts: Sequence["Strings"]) -> "Strings":
        """A copy that holds those strings, end to end, and nothing else."""
        lengths = np.concatenate([part.lengths for part in parts])
        text, end = np.empty(lengths.sum(), np.uint8), 0
        for part in parts:
            end = _append(*part.arrays, text, end)
        return Strings.of_lengths(as_text(text.data), lengths)

    @staticmethod
    def of_lengths(text: Bytes, lengths: Integers) -> "Strings":
        stops = lengths.cumsum()
        return Strings(text, stops - lengths, stops)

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

    def at(self, row: int) -> str:
        return str(self.text.data[self.starts[row] : self.stops[row]], "utf-8")

    def decoded(self) -> list[str]:
        text, spans = self.text.data, zip(self.starts.tolist(), self.stops.tolist(), strict=True)
        return [str(text[start:stop], "utf-8") for start, stop in spans]


@compiled
def _append(text: Bytes, starts: Integers, stops: Integers, out: Bytes, end: int) -> int:
    for row in range(len(starts)):
        source, target = np.uint64(starts[row]), np.uint64(end)
        for at in range(np.uint64(stops[row] - starts[row])):
            out[target + at] = text[source + at]
        end += stops[row] - starts[row]
    return end
