"""Seeded streams, and the slow and obvious twins that kernels are held to."""

import io

import numpy as np

from sieved import Summarizer
from sieved.core.algorithms import ALGORITHMS
from sieved.core.items import Arrivals
from sieved.core.objectives import OBJECTIVES
from sieved.core.vectors import from_entries
from sieved.intake.formats.python_objects import read_python
from sieved.intake.inputs import Shape
from sieved.options import by_type

OBJECTIVE_NAMES, ALGORITHM_NAMES = list(by_type(*OBJECTIVES)), list(by_type(*ALGORITHMS))


def blobs(count, dimension=4, seed=0, clusters=12):
    rng = np.random.default_rng(seed)
    centres = 2 * rng.standard_normal((clusters, dimension))
    noise = rng.standard_normal((count, dimension))
    return (centres[rng.integers(clusters, size=count)] + noise).astype(np.float32)


def arrivals_of(vectors):
    return Arrivals(read_python(vectors, Shape()), 0)


def as_sparse(matrix):
    """With the columns far apart."""
    rows, columns = np.nonzero(matrix)
    return from_entries(len(matrix), rows, columns * 10**12, matrix[rows, columns].astype(float))


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def summarize(items, **spec):
    summarizer = Summarizer(**spec)
    summarizer.update(items)
    return summarizer.summary()


def positions(summary):
    return sorted(item.position for item in summary.items)


def similarities(left, right, kernel="rbf", bandwidth=None):
    left, right = np.asarray(left, float), np.asarray(right, float)
    if kernel == "rbf":
        return np.exp(-np.square(left[:, None] - right[None]).sum(axis=2) / bandwidth)
    lengths = np.outer(np.linalg.norm(left, axis=1), np.linalg.norm(right, axis=1))
    return left @ right.T / np.where(lengths > 0, lengths, 1)


def exact_value(type, members, stream, **kernel):
    if not len(members):
        return 0.0
    if type == "log_det":
        matrix = np.eye(len(members)) + similarities(members, members, **kernel)
        return np.linalg.slogdet(matrix)[1]
    assert type == "facility_location", "a new objective needs a twin here"
    return similarities(stream, members, **kernel).max(axis=1).clip(0).mean()


def set_function(objective, stream):
    return lambda chosen: exact_value(members=stream[list(chosen)], stream=stream, **objective)


def greedy(value, count, k):
    chosen = []
    for _ in range(k):
        rest = (index for index in range(count) if index not in chosen)
        chosen.append(max(rest, key=lambda index: value([*chosen, index])))
    return chosen
