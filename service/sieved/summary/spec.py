"""What a user says about a summary, checked and with its defaults filled in."""

import codecs
import difflib
import functools
import json
import operator
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BeforeValidator, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails

from sieved import limits
from sieved.core.algorithms import ALGORITHMS
from sieved.core.algorithms.base import AlgorithmOptions
from sieved.core.objectives import OBJECTIVES
from sieved.core.objectives.base import ObjectiveOptions
from sieved.core.options import Options
from sieved.errors import InvalidSpec

FieldPath = Annotated[str, Field(min_length=1, max_length=200)]


class VectorInput(Options):
    """Items that hold a vector."""

    type: Literal["vector"] = "vector"
    field: FieldPath = "vector"
    """Where an item keeps its vector. Dots lead into nested objects."""
    dimension: Annotated[int, Field(ge=1, le=limits.DIMENSION)] | None = None
    """By default, that of the first item."""
    id_field: FieldPath = "id"


def by_type(*choices: type[Options]) -> dict[str, Any]:
    return {choice.model_fields["type"].default: choice for choice in choices}


def _one_of(*choices: type[Options]) -> Any:
    """The choice that `type` names, or the first. A string stands for {"type": string}."""
    names = tuple(by_type(*choices))
    union = functools.reduce(operator.or_, choices)

    def spelled_out(value: Any) -> Any:
        value = {"type": value} if isinstance(value, str) else value
        if not isinstance(value, dict):
            raise ValueError(f"expected one of {', '.join(names)}, or an object with that `type`")
        if (name := value.get("type", names[0])) not in names:
            raise ValueError(f"unknown type {name!r}; choose from {', '.join(names)}")
        return {**value, "type": name}

    accepted = union | Literal[names]
    return Annotated[union, Field(discriminator="type"), BeforeValidator(spelled_out, accepted)]


if TYPE_CHECKING:
    AnyObjective = ObjectiveOptions
    AnyAlgorithm = AlgorithmOptions
    AnyInput = VectorInput
else:
    AnyObjective, AnyAlgorithm = _one_of(*OBJECTIVES), _one_of(*ALGORITHMS)
    AnyInput = _one_of(VectorInput)


class SummarySpec(Options):
    k: Annotated[int, Field(ge=1, le=limits.K)]
    """The most items to keep."""
    objective: AnyObjective = OBJECTIVES[0]()  # type: ignore[call-arg]
    """What makes a summary good."""
    algorithm: AnyAlgorithm = ALGORITHMS[0]()  # type: ignore[call-arg]
    refine: bool = True
    """Keep the summary full and improving. Without it, the algorithm runs alone."""
    input: AnyInput | None = None
    """By default, items hold a `vector` and may hold an `id`."""
    sample_size: Annotated[int, Field(ge=0, le=limits.SAMPLE_SIZE)] | None = None
    """Rows in the sample behind facility location, shares and the `auto` bandwidth."""
    seed: Annotated[int, Field(ge=0, lt=2**63)] = 0

    @model_validator(mode="after")
    def _sample_is_there_if_needed(self) -> "SummarySpec":
        if self.sample_size is not None and self.sample_size < 2:
            if self.objective.sampled:
                need = f"{self.objective.type} is estimated on the sample"
                raise InvalidSpec(f"it must be 2 or more, as {need}", field="sample_size")
            if self.objective.fits_bandwidth:
                need = "the `auto` bandwidth is fitted on the sample; or give a bandwidth"
                raise InvalidSpec(f"it must be 2 or more, as {need}", field="sample_size")
        return self

    @property
    def sample_rows(self) -> int:
        if self.sample_size is not None:
            return self.sample_size
        return max(4000, 40 * self.k) if self.objective.sampled else max(2000, 10 * self.k)

    def with_defaults(self) -> "SummarySpec":
        """Fills in the defaults that depend on other fields."""
        algorithm = self.algorithm
        defaults = algorithm.sampled_defaults if self.objective.sampled else {}
        unset = {name: defaults[name] for name in defaults.keys() - algorithm.model_fields_set}
        filled = {"algorithm": algorithm.model_copy(update=unset), "sample_size": self.sample_rows}
        return self.model_copy(update=filled)


def parse_spec(text: bytes) -> SummarySpec:
    try:
        fields = json.loads(text.removeprefix(codecs.BOM_UTF8))
    except (ValueError, RecursionError) as error:
        raise InvalidSpec(f'the spec must be JSON, such as {{"k": 50}}: {error}') from None
    if not isinstance(fields, dict):
        raise InvalidSpec('the spec must be a JSON object, such as {"k": 50}')
    try:
        return SummarySpec.model_validate(fields).with_defaults()
    except ValidationError as error:
        # A misspelt name is the likeliest cause of whatever else is wrong.
        faults = sorted(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        raise _explained(faults) from None


def _explained(faults: list[ErrorDetails]) -> InvalidSpec:
    fault, parts = faults[0], by_type(*OBJECTIVES, *ALGORITHMS, VectorInput)
    # pydantic's path is (field, type of the part, its field, the branch of a union).
    location = [str(step) for step in fault["loc"]]
    field = ".".join(location[:3:2]) or None
    if fault["type"] == "extra_forbidden":
        known = list((parts[location[1]] if len(location) > 1 else SummarySpec).model_fields)
        close = difflib.get_close_matches(location[-1], known, n=1)
        hint = f"did you mean {close[0]!r}?" if close else f"the options are {', '.join(known)}"
        return InvalidSpec(f"unknown option; {hint}", field=field)
    if isinstance(raised := fault.get("ctx", {}).get("error"), ValueError):
        return raised if isinstance(raised, InvalidSpec) else InvalidSpec(str(raised), field=field)
    branches = [other["msg"] for other in faults if other["loc"][:3] == fault["loc"][:3]]
    return InvalidSpec(", or ".join(text[0].lower() + text[1:] for text in branches), field=field)
