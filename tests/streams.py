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


TEMPLATES = [
    "connection from {} closed by peer",
    "user {} logged in with a password",
    "cache miss for key {} in region east",
    "disk usage on volume {} is above the limit",
    "scheduled job {} finished without errors",
    "retrying request {} after a timeout",
]
CITIES = ["Oslo", "Lima", "New York", "Pune"]


def log_lines(count, seed=0):
    rng = np.random.default_rng(seed)
    kinds = np.minimum(rng.geometric(0.5, count), len(TEMPLATES)) - 1
    numbers = rng.integers(10**6, size=count)
    return [
        f"12:{n % 60:02} {TEMPLATES[kind].format(n)}"
        for kind, n in zip(kinds, numbers, strict=True)
    ]


def orders(count, seed=0):
    rng = np.random.default_rng(seed)
    return [
        {
            "order_id": 7000 + row,
            "at": f"2024-03-01T10:{row // 60 % 60:02}:{row % 60:02}",
            "city": CITIES[rng.integers(4)],
            "amount": None if row % 17 == 3 else round(float(rng.lognormal(3, 1)), 2),
            "weight": round(float(rng.normal(5000, 900)), 1),
        }
        for row in range(count)
    ]


def items_of_type(type_, count, seed=0):
    """Varied enough to keep a summary changing."""
    rng, rows = np.random.default_rng(seed), blobs(count, seed=seed).round(2).astype(float).tolist()
    words = [
        [f"{'ghijklmnopqrstuvwxyz'[n]}x" for n in row] for row in rng.integers(20, size=(count, 4))
    ]
    return {
        "vector": lambda: [{"vector": row} for row in rows],
        "text": lambda: [{"text": " ".join(row)} for row in words],
        "tags": lambda: [{"tags": row} for row in words],
        "sparse": lambda: [
            {"sparse": dict(zip(*pair, strict=True))} for pair in zip(words, rows, strict=True)
        ],
        "record": lambda: orders(count, seed),
    }[type_]()


INPUT_TYPES = ["vector", "text", "tags", "sparse", "record"]
