import numpy as np
import pytest

from sieved.core import bandwidth, sample_rows
from sieved.core.sample import Sample, stream_weights
from sieved.core.similarity import Rbf
from tests.streams import arrivals_of, blobs


def sampled(stream, capacity, seed=0):
    return Sample(capacity, stream.shape[1], seed).admit(arrivals_of(stream), Rbf(1.0))[0].read()


def test_every_position_is_equally_likely():
    stream, counts = blobs(50), np.zeros(50)
    for seed in range(2000):
        rows = sampled(stream, 10, seed)
        assert (rows.vectors == stream[rows.positions]).all()
        counts[rows.positions] += 1
    assert counts.sum() == 20_000
    assert np.abs(counts - 400).max() < 4 * np.sqrt(2000 * 0.2 * 0.8)


def test_rows_take_the_narrowest_type_that_is_accurate_enough():
    vectors, origin = blobs(5, 200) + np.float32(1000), np.full(200, 1000, np.float32)
    vectors[3], vectors[4] = origin, 3e38
    allowed, positions = np.array([1.0, 1e-4, 1e-12, 0, 1]), np.arange(5)
    encoded, stored = sample_rows.encode(positions, positions, vectors, (origin, allowed))
    assert [(len(row) - 20) // 200 for row in encoded] == [1, 2, 4, 1, 4]
    assert (np.square(stored - vectors, dtype=float).sum(axis=1) <= allowed).all()
    decoded = sample_rows.decode(encoded, 200, {0: origin.tobytes(), 5: bytes(800)})
    assert (decoded.vectors == stored).all()
    assert (decoded.positions == positions).all()


@pytest.mark.parametrize("count", [3, 60, 3000])
def test_the_bandwidth_is_the_median_between_items_that_differ(count):
    stream = np.sort(blobs(count), axis=0)  # neighbours are alike
    stream[: 2 * count // 3] = stream[0]
    distances = np.square(stream[:, None] - stream).sum(axis=2)
    fitted = bandwidth.median_squared_distance(*sampled(stream, count)[1:])
    assert fitted == pytest.approx(np.median(distances[distances > 0]), rel=0.1)


def test_a_member_stands_for_itself_alone():
    weights, own = stream_weights(np.array([4, 9, 2]), [2, 7], 100)
    assert (weights.tolist(), own) == ([0.49, 0.49, 0], 0.01)
