"""The form of an objective that a pane works with."""

from sieved.core.frame import Frame
from sieved.core.objectives.base import Objective, ObjectiveOptions
from sieved.core.objectives.constrained import Constrained
from sieved.core.objectives.ranking import Ranking
from sieved.core.objectives.score import Score


def built(options: ObjectiveOptions, frame: Frame, places: int) -> Objective:
    free = options.build(frame)
    if isinstance(free, Score) and not frame.constraints.budget:
        return Ranking(free, places)
    # Scores in a mixture also need this form, as a member's copy may be worth more than the member.
    return Constrained(free, places) if frame.marks else free
