"""The `auto` bandwidth: the median squared distance between items that differ."""

import numpy as np

from sieved.core.jit import Doubles, compiled
from sieved.core.pairwise import count, squared_distance
from sieved.core.vectors import Arrays, Vectors, arrays

_PAIRS = 4096


def median_squared_distance(vectors: Vectors, errors: Doubles) -> float | None:
    """`errors` bounds how far rounding has moved each vector. None if no two differ by more."""
    if not len(distances := np.sort(_pair_distances(arrays(vectors), errors))):
        return None
    middle = len(distances) // 2  # np.median takes several times as long
    return min(max(float(distances[middle] + distances[~middle]) / 2, 1e-100), 1e100)


@compiled
def _pair_distances(vectors: Arrays, errors: Doubles) -> Doubles:
    """Squared distances of pairs spread over the rows, less those that rounding could explain."""
    size = count(vectors)
    pairs = max(_PAIRS, size)
    if size * (size - 1) <= pairs:
        pairs = size * (size - 1)
    distances = np.empty(pairs)
    found = 0
    for pair in range(pairs):
        left = pair % size
        # Neighbouring slots hold neighbours in the stream, which are often alike: vary the gap.
        right = (left + 1 + (left * 7919 + pair // size * 104729) % (size - 1)) % size
        squared = squared_distance(vectors, left, vectors, right)
        if squared > (errors[left] + errors[right]) ** 2:
            distances[found] = squared
            found += 1
    return distances[:found]
