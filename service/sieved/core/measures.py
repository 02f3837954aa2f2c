"""What can be measured between two vectors, and the last step from a sum to a similarity."""

import math

import numpy as np

from sieved.core.jit import inlined
from sieved.core.lanes import Lanes, add_to_exponent, filled, maximum, minimum, multiply_add

DOT, SQUARED_DISTANCE, COSINE, RBF = range(4)

_ROUNDER = 1.5 * 2**23  # adding it to a float32 leaves the nearest whole number in the low bits
_EXP2_SERIES = tuple(math.log(2) ** power / math.factorial(power) for power in range(6, -1, -1))


@inlined
def _exp2(power: Lanes) -> Lanes:
    """2 ** power for power <= 0, to within 2e-7."""
    power = maximum(power, -30.0)
    shifted = power + _ROUNDER
    fraction = power - (shifted - _ROUNDER)
    series = filled(np.float32(_EXP2_SERIES[0]))
    for term in range(1, len(_EXP2_SERIES)):
        series = multiply_add(series, fraction, _EXP2_SERIES[term])
    return add_to_exponent(series, shifted)


@inlined
def finish(sums: Lanes, measure: int, decay: float) -> Lanes:
    if measure < COSINE:
        return sums
    similarity = _exp2(sums * -decay) if measure == RBF else minimum(sums, 1.0)
    # As multiples of 2**-24, similarities add up exactly in float64, in any order.
    return (similarity + 1.0) - 1.0
