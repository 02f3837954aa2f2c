"""An algorithm listed here is in the spec, the catalogue and the shared tests."""

from sieved.core.algorithms.base import AlgorithmOptions
from sieved.core.algorithms.sieve_streaming_pp import SieveStreamingPPOptions
from sieved.core.algorithms.three_sieves import ThreeSievesOptions

ALGORITHMS: tuple[type[AlgorithmOptions], ...] = (ThreeSievesOptions, SieveStreamingPPOptions)
