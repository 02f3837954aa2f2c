"""How many distinct keys: exactly while they are few, and then by HyperLogLog.

The estimator is Ertl's improved one (2017), which needs no table of biases. The state depends on
the set of keys alone, so a merge equals one pass over both streams.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, ClassVar, Literal, Self

import numpy as np
from numba.cpython.unsafe.numbers import leading_zeros
from pydantic import Field, model_validator

from sieved.core.hashing import salted
from sieved.core.jit import Bytes, Integers, compiled
from sieved.errors import InvalidSpec
from sieved.intake.batch import Batch
from sieved.intake.inputs import Shape, Wanted
from sieved.intake.label_hashes import NO_LABEL
from sieved.options import FieldPath
from sieved.sketches.base import Confidence, Question, Sketch, SketchOptions, deviations
from sieved.state.pages import as_pages, from_pages
from sieved.state.reducer import Json
from sieved.state.tables import State

_SPREAD = 1.04  # the relative standard error, times the root of the number of registers
_LEAST_BITS, _MOST_BITS = 8, 22
_PAGE_BYTES = 768


class DistinctOptions(SketchOptions):
    """How many distinct values a field has."""

    type: Literal["distinct"] = "distinct"
    field: FieldPath = "key"
    """Dots lead into nested objects."""
    error: Annotated[float, Field(gt=0, le=0.25)] = 0.02
    """The most relative error that you accept, at that confidence. Halving it takes 4 times the
    room."""

    @property
    def bits(self) -> int:
        """There are 2**bits registers."""
        needed = 2 * math.log2(
            deviations(self.confidence) * _SPREAD * (1 + self.error) / self.error
        )
        return max(_LEAST_BITS, math.ceil(min(needed, 64)))

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.bits > _MOST_BITS:
            least = 1.01 * deviations(self.confidence) * _SPREAD / 2 ** (_MOST_BITS / 2)
            raise InvalidSpec(f"at this confidence the least is {least:.5f}", field="error")
        return self

    def empty(self) -> "Distinct":
        return Distinct(self, np.zeros(0, np.int64), np.zeros(0, np.uint8))


class DistinctQuestion(Question):
    confidence: Confidence | None = None
    """For the bounds. By default the spec's."""


@dataclass(frozen=True)
class Distinct(Sketch):
    question: ClassVar[type[Question]] = DistinctQuestion

    options: DistinctOptions
    hashes: Integers  # of all the keys, ascending, until there are registers
    registers: Bytes
    missing: int = 0

    @cached_property
    def shape(self) -> Shape:
        return Shape.of_fields(Wanted("label or none", self.options.field, "field"))

    @property
    def _most_hashes(self) -> int:
        """As many as take the registers' room."""
        return (6 << self.options.bits) // 64

    def updated(self, batch: Batch, seen: int) -> Self:
        hashes = batch.labels(0).hashes
        return self._with(hashes, self.registers, len(hashes) - int(np.count_nonzero(hashes)))

    def merged(self, other: Self, seen: int) -> Self:
        if len(self.registers) and len(other.registers):
            registers = np.maximum(self.registers, other.registers)
        else:
            registers = self.registers if len(self.registers) else other.registers
        return self._with(other.hashes, registers, other.missing)

    def _with(self, hashes: Integers, registers: Bytes, missing: int) -> Self:
        missing, held = self.missing + missing, self.hashes
        if not len(registers):
            held, is_whole = _union(held, hashes, self._most_hashes)
            if is_whole:
                return replace(self, hashes=np.sort(held), missing=missing)
        registers = registers.copy() if len(registers) else np.zeros(2**self.options.bits, np.uint8)
        for part in (held, hashes):
            _raise_registers(part, self.options.seed, self.options.bits, registers)
        return replace(self, hashes=held[:0], registers=registers, missing=missing)

    def state(self) -> State:
        return {
            "missing": {0: b"%d" % self.missing},
            "hashes": as_pages(self.hashes, _PAGE_BYTES),
            "registers": as_pages(_packed(self.registers), _PAGE_BYTES),
        }

    def restored(self, state: State, seen: int) -> Self:
        hashes = from_pages(state.get("hashes", {}), np.int64)
        packed, missing = from_pages(state.get("registers", {}), np.uint8), int(state["missing"][0])
        if len(packed) not in (0, 2**self.options.bits * 3 // 4) or not 0 <= missing <= seen:
            raise ValueError("its registers or its counts do not fit its spec")
        registers, room = _unpacked(packed), 0 if len(packed) else self._most_hashes
        if len(hashes) > room or (hashes[1:] <= hashes[:-1]).any() or not hashes.all():
            raise ValueError("its hashes are too many, or out of order")
        if registers.max(initial=0) > 64 - self.options.bits:
            raise ValueError("a register is too high")
        return replace(self, hashes=hashes, registers=registers, missing=missing)

    @cached_property
    def _estimate(self) -> float:
        return _estimate(self.registers) if len(self.registers) else len(self.hashes)

    def figures(self) -> Json:
        return self.answer(DistinctQuestion(), None)

    def answer(self, question: DistinctQuestion, items: Batch | None) -> Json:
        confidence, count = question.confidence or self.options.confidence, len(self.registers)
        error = deviations(confidence) * _SPREAD / math.sqrt(count) if count else 0.0
        return {
            "estimate": round(self._estimate),
            "lower": math.floor(self._estimate / (1 + error)),
            "upper": math.ceil(self._estimate / (1 - error)),
            "confidence": confidence,
            "exact": not count,
            "missing": self.missing,
        }

    def is_quick(self, items: int) -> bool:
        return items + (1 << self.options.bits) < 500_000

    @property
    def memory_bytes(self) -> int:
        return self.hashes.nbytes + self.registers.nbytes


@compiled
def _union(held: Integers, hashes: Integers, most: int) -> tuple[Integers, bool]:
    """The distinct ones, and whether those are all. It stops once they are more than `most`."""
    size = 2
    while size < 3 * min(most, len(held) + len(hashes)):
        size *= 2
    slots, found, count = np.zeros(size, np.int64), np.empty(size, np.int64), 0
    for index in range(len(held) + len(hashes)):
        key = held[index] if index < len(held) else hashes[index - len(held)]
        slot = key & (size - 1)
        while slots[slot] != key and slots[slot] != NO_LABEL:
            slot = (slot + 1) & (size - 1)
        if slots[slot] != key:
            slots[slot], found[count], count = key, key, count + 1
            if count > most:
                break
    return found[:count], count <= most


@compiled
def _raise_registers(hashes: Integers, seed: int, bits: int, registers: Bytes) -> None:
    """The low bits pick a register, which keeps the longest run of zeros that led the high bits."""
    low = np.uint64((1 << bits) - 1)
    for index in range(len(hashes)):
        if hashes[index] != NO_LABEL:
            own = salted(hashes[index], seed)
            rank = min(int(np.int64(leading_zeros(own | low))) + 1, 64 - bits)
            registers[own & low] = max(int(registers[own & low]), rank)


@compiled
def _estimate(registers: Bytes) -> float:
    """The harmonic mean of 2**register, with Ertl's sigma in place of the registers at 0."""
    size, counts = len(registers), np.zeros((4, 64), np.int64)
    for index in range(size):  # four tallies, so that one need not wait for the last
        counts[index & 3, registers[index] & 63] += 1
    total = 0.0
    for rank in range(63, 0, -1):
        total = (total + counts[:, rank].sum()) / 2
    empty = counts[:, 0].sum() / size
    sigma, weight = empty, 1.0
    for _ in range(64):
        empty *= empty
        sigma, weight = sigma + empty * weight, 2 * weight
    return float(size * size / (2 * math.log(2)) / (total + size * sigma))


@compiled
def _packed(registers: Bytes) -> Bytes:
    """Six bits each: the fourth of every four lies in the top bits of the other three."""
    packed = np.empty(len(registers) // 4 * 3, np.uint8)
    for group in range(len(registers) // 4):
        last = registers[4 * group + 3]
        for at in range(3):
            packed[3 * group + at] = registers[4 * group + at] | (last >> 2 * at & 3) << 6
    return packed


def _unpacked(packed: Bytes) -> Bytes:
    groups = packed.reshape(-1, 3)
    last = groups[:, 0] >> 6 | groups[:, 1] >> 6 << 2 | groups[:, 2] >> 6 << 4
    return np.column_stack((groups & 63, last)).astype(np.uint8).reshape(-1)
