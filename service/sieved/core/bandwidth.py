"""The `auto` bandwidth: the median squared distance between items that differ."""

import numpy as np

from sieved.core.jit import Doubles, Floats, compiled
from sieved.core.sample_rows import Rows

_PAIRS = 4096
_SETTLED_AFTER = 1000  # items


def refitted(current: float, rows: Rows, seen: int) -> float:
    """A new bandwidth if the sample's has moved away from `current`, else `current`."""
    distances = _pair_distances(rows.vectors, rows.steps)
    if not len(distances):
        return current
    median = float(np.median(distances))
    # A refit restarts the sieve, which costs little early and much later.
    tolerance = 1.05 if seen < _SETTLED_AFTER else 1.2
    return current if current / tolerance < median < current * tolerance else median


@compiled
def _pair_distances(vectors: Floats, steps: Floats) -> Doubles:
    """Squared distances of pairs spread over the rows, less those that rounding could explain."""
    count, dimension = vectors.shape
    pairs = max(_PAIRS, count)
    if count * (count - 1) <= pairs:
        pairs = count * (count - 1)
    distances = np.empty(pairs)
    found = 0
    for pair in range(pairs):
        left = pair % count
        # Neighbouring slots hold neighbours in the stream, which are often alike: vary the gap.
        right = (left + 1 + (left * 7919 + pair // count * 104729) % (count - 1)) % count
        squared = 0.0
        for axis in range(dimension):
            squared += (np.float64(vectors[left, axis]) - vectors[right, axis]) ** 2
        if squared > (np.float64(steps[left]) + steps[right]) ** 2 * dimension / 4:
            distances[found] = squared
            found += 1
    return distances[:found]
