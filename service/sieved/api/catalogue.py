"""/v1/objectives and /v1/algorithms"""

from typing import Any

from fastapi import APIRouter

from sieved.api import schemas
from sieved.core.algorithms import ALGORITHMS
from sieved.core.objectives import OBJECTIVES
from sieved.options import Options, by_type
from sieved.summary.spec import SummarySpec

router = APIRouter(prefix="/v1", tags=["catalogue"])


def _entry(options: type[Options]) -> dict[str, Any]:
    schema = options.model_json_schema()
    parameters = schema["properties"]
    name = parameters.pop("type")["default"]
    return {"type": name, "description": schema["description"], "parameters": parameters}


def _defaults(algorithm: str, objective: str) -> dict[str, Any]:
    spec = SummarySpec.model_validate({"k": 1, "objective": objective, "algorithm": algorithm})
    return spec.with_defaults().algorithm.model_dump(exclude={"type"})


@router.get("/objectives")
async def list_objectives() -> schemas.Objectives:
    """What can make a summary good."""
    return schemas.Objectives.model_validate({"objectives": map(_entry, OBJECTIVES)})


@router.get("/algorithms")
async def list_algorithms() -> schemas.Algorithms:
    """The streaming algorithms. Each works with every objective."""
    entries = [
        schemas.AlgorithmEntry(
            **_entry(options),
            guarantee=options.guarantee,
            memory=options.memory,
            paper=options.paper,
            defaults_by_objective={each: _defaults(name, each) for each in by_type(*OBJECTIVES)},
        )
        for name, options in by_type(*ALGORITHMS).items()
    ]
    return schemas.Algorithms(algorithms=entries)
