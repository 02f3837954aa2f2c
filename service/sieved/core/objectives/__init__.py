"""An objective listed here is in the spec, the catalogue and the shared tests."""

from sieved.core.objectives.base import ObjectiveOptions
from sieved.core.objectives.facility_location import FacilityLocationOptions
from sieved.core.objectives.log_det import LogDetOptions

OBJECTIVES: tuple[type[ObjectiveOptions], ...] = (FacilityLocationOptions, LogDetOptions)
