"""What holds for every registered objective and algorithm."""

import itertools
import pickle

import numpy as np
import pytest

from sieved import Summarizer
from tests.streams import ALGORITHM_NAMES, OBJECTIVE_NAMES, blobs, exact_value, positions, summarize

KERNELS = {"auto": {}, "fixed": {"bandwidth": 25.0}, "cosine": {"kernel": "cosine"}}
CASES = list(itertools.product(OBJECTIVE_NAMES, KERNELS, ALGORITHM_NAMES, ["refined", "alone"]))


@pytest.fixture(params=CASES, ids="-".join)
def spec(request):
    objective, kernel, algorithm, mode = request.param
    objective = {"type": objective, **KERNELS[kernel]}
    return {"k": 7, "objective": objective, "algorithm": algorithm, "refine": mode == "refined"}


def drifting(seed):
    stream = blobs(1500, seed=seed)
    stream[:30] = stream[0]
    stream[700:] *= 3
    return stream


def on_a_grid(seed):
    """Full of copies, zero vectors and exact ties."""
    return np.random.default_rng(seed).integers(-1, 2, (900, 3)).astype(np.float32)


@pytest.mark.parametrize(("make_stream", "seed"), [(drifting, 0), (drifting, 1), (on_a_grid, 2)])
def test_batch_cuts_and_restores_change_nothing(spec, make_stream, seed):
    stream, rng = make_stream(seed), np.random.default_rng(seed)
    spec |= {"sample_size": 150, "seed": seed}
    whole, pieces = Summarizer(**spec), Summarizer(**spec)
    whole.update(stream)
    cuts = np.sort(np.concatenate([rng.integers(len(stream), size=25), rng.integers(60, size=20)]))
    for piece in np.split(stream, cuts):
        pieces.update(piece)
        if rng.random() < 0.4:
            pieces = Summarizer.from_bytes(pieces.to_bytes())
        elif rng.random() < 0.4:
            pieces.summary()
    assert pieces.summary() == whole.summary()
    assert pieces.to_bytes() == whole.to_bytes()
    assert (stream == make_stream(seed)).all()


def test_cuts_and_restores_change_nothing_when_the_sample_is_narrowed(spec):
    stream = blobs(260, dimension=210)
    if "bandwidth" in spec["objective"]:
        spec["objective"]["bandwidth"] = 1500.0
    whole, pieces = Summarizer(**spec), Summarizer(**spec)
    whole.update(stream)
    for piece in np.array_split(stream, 7):
        pieces.update(piece)
        pieces = pickle.loads(pickle.dumps(pieces))
    assert pieces.to_bytes() == whole.to_bytes()
    assert pieces.summary() == whole.summary()
    assert len(whole.to_bytes()) < 0.7 * stream.nbytes


def test_the_view_is_true_to_the_stream(spec):
    stream = blobs(600)
    summarizer = Summarizer(**spec)
    summarizer.update(stream)
    summary = summarizer.summary(vectors=True)
    members = stream[[item.position for item in summary.items]]
    assert (summary.seen, [item.vector for item in summary.items]) == (600, members.tolist())
    assert 0 < len(members) <= 7
    objective = spec["objective"] | {"bandwidth": summary.fitted["bandwidth"]}
    truth = exact_value(members=members, stream=stream, **objective)
    assert summary.value == pytest.approx(truth, rel=1e-5)
    gains = [item.gain for item in summary.items]
    assert (sum(gains), gains) == (pytest.approx(truth, rel=1e-5), sorted(gains, reverse=True))
    if objective.get("kernel") == "cosine":
        members, stream = (x / np.linalg.norm(x, axis=1, keepdims=True) for x in (members, stream))
    nearest = np.square(stream[:, None] - members).sum(axis=2).argmin(axis=1)
    shares = np.bincount(nearest, minlength=len(members)) / 600
    assert [item.share for item in summary.items] == pytest.approx(shares)


def test_an_empty_stream_has_an_empty_summary(spec):
    summarizer = Summarizer(**spec)
    for nothing in ([], np.empty((0, 9)), np.array([]), iter(())):
        summarizer.update(nothing)
    summary = Summarizer.from_bytes(summarizer.to_bytes()).summary()
    assert (summary.seen, summary.value, summary.items) == (0, 0, [])
    assert summary.fitted["dimension"] is None


@pytest.mark.parametrize("number", [0.0, 2.5])
def test_identical_items(spec, number):
    summary = summarize(np.full((3000, 3), number), **spec)
    assert np.isfinite(summary.value)
    if spec["refine"]:
        assert [(item.position, item.share) for item in summary.items] == [(0, pytest.approx(1))]
        alone = np.full((1, 3), number)
        objective = {"bandwidth": 1} | spec["objective"]
        assert summary.value == pytest.approx(exact_value(members=alone, stream=alone, **objective))


def test_refined_summaries_fill_at_once_and_hold_no_copies(spec):
    spec |= {"refine": True, "sample_size": 20}
    stream = np.repeat(blobs(5), 200, axis=0)
    assert positions(summarize(stream, **spec)) == [0, 200, 400, 600, 800]
    stream = np.concatenate([blobs(7) / 100 + 1, np.tile(np.float32([50, -9, 0, 0]), (2000, 1))])
    members = stream[positions(summarize(stream, **spec))]
    assert len(np.unique(members, axis=0)) == len(members) == 7


def test_k_of_one(spec):
    stream = blobs(3000, clusters=1)
    summary = summarize(stream, **spec | {"k": 1})
    assert [item.share for item in summary.items] == [pytest.approx(1)]
    assert summary.value > 0
