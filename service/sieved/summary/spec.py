"""What a user says about a summary, checked and with its defaults filled in."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field, model_validator

from sieved import limits
from sieved.core.algorithms import ALGORITHMS
from sieved.core.algorithms.base import AlgorithmOptions
from sieved.core.objectives import OBJECTIVES
from sieved.core.objectives.base import ObjectiveOptions
from sieved.errors import InvalidSpec
from sieved.options import Options, one_of

FieldPath = Annotated[str, Field(min_length=1, max_length=200)]


class VectorInput(Options):
    """Items that hold a vector."""

    type: Literal["vector"] = "vector"
    field: FieldPath = "vector"
    """Where an item keeps its vector. Dots lead into nested objects."""
    dimension: Annotated[int, Field(ge=1, le=limits.DIMENSION)] | None = None
    """By default, that of the first item."""
    id_field: FieldPath = "id"


if TYPE_CHECKING:
    AnyObjective = ObjectiveOptions
    AnyAlgorithm = AlgorithmOptions
    AnyInput = VectorInput
else:
    AnyObjective, AnyAlgorithm = one_of(*OBJECTIVES), one_of(*ALGORITHMS)
    AnyInput = one_of(VectorInput)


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
    def _parts_fit(self) -> "SummarySpec":
        self.algorithm.check_size(self.k)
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
        return (
            min(max(4000, 40 * self.k), 40_000)
            if self.objective.sampled
            else max(2000, 10 * self.k)
        )

    def with_defaults(self) -> "SummarySpec":
        """Fills in the defaults that depend on other fields."""
        algorithm = self.algorithm
        defaults = algorithm.sampled_defaults if self.objective.sampled else {}
        unset = {name: defaults[name] for name in defaults.keys() - algorithm.model_fields_set}
        filled = {"algorithm": algorithm.model_copy(update=unset), "sample_size": self.sample_rows}
        return self.model_copy(update=filled)
