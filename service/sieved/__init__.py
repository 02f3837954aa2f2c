"""sieved keeps the k items that best stand for an endless stream."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sieved.errors import BudgetExhausted, CorruptState, InvalidInput, NotFound, SievedError

if TYPE_CHECKING:
    from sieved.core.fourier.dense import inverse_transform, transform
    from sieved.core.fourier.model import Model
    from sieved.learning.library import InexactModelWarning, Learner, learn
    from sieved.privacy.library import PrivateSummarizer
    from sieved.sketches.library import Sketch
    from sieved.summary import Exemplar, Match, Subset, Summarizer, Summary, score, select

__version__ = "0.5.0"
__all__ = [
    "BudgetExhausted",
    "CorruptState",
    "Exemplar",
    "InexactModelWarning",
    "InvalidInput",
    "Learner",
    "Match",
    "Model",
    "NotFound",
    "PrivateSummarizer",
    "SievedError",
    "Sketch",
    "Subset",
    "Summarizer",
    "Summary",
    "inverse_transform",
    "learn",
    "score",
    "select",
    "transform",
]
_HOMES = {
    "PrivateSummarizer": "privacy.library",
    "Sketch": "sketches.library",
    "Model": "core.fourier.model",
    **dict.fromkeys(("inverse_transform", "transform"), "core.fourier.dense"),
    **dict.fromkeys(("InexactModelWarning", "Learner", "learn"), "learning.library"),
}


def __getattr__(name: str) -> Any:
    # On first use, so that the command line starts without numba.
    if name in __all__:
        return getattr(import_module(f"sieved.{_HOMES.get(name, 'summary')}"), name)
    raise AttributeError(f"module 'sieved' has no attribute {name!r}")
