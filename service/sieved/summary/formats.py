"""Brings a state that an earlier release stored up to today's tables."""

import msgspec
from pydantic import TypeAdapter

from sieved.intake.inputs import AnyInput, VectorInput
from sieved.state.tables import State
from sieved.summary.counters import Counters
from sieved.summary.fitting import Fit
from sieved.summary.pane import Header
from sieved.summary.spec import SummarySpec

_input: TypeAdapter[AnyInput] = TypeAdapter(AnyInput)


def saved_input(state: State) -> AnyInput:
    return _input.validate_json(state["input"][0])


def upgraded(spec: SummarySpec, state: State) -> State:
    """Format 1 held vectors in one pane, and kept the fit and the pane's header in `counters`."""
    if state.get("input") or not state.get("counters"):
        return state
    old = msgspec.msgpack.decode(state["counters"][0])
    counters = Counters(old["dimension"], old["seen"], old["schedule_start"])
    counters.next_checkpoint = old["next_checkpoint"]
    parts = {
        "counters": counters,
        "fit": Fit(old["bandwidth"]),
        "panes": Header(old["seen"], spec.sample_rows, old["algorithm"]),
    }
    tables = {name: {0: msgspec.msgpack.encode(part)} for name, part in parts.items()}
    return state | tables | {"input": {0: (spec.input or VectorInput()).model_dump_json().encode()}}
