"""The streams that benchmarks run on. docs/benchmarks.md names their origins."""

import argparse
import csv
import gzip
from dataclasses import dataclass
from pathlib import Path

import numpy as np

K = 50
LONG = 200_000


@dataclass
class Dataset:
    name: str
    vectors: np.ndarray
    labels: np.ndarray | None = None

    def __post_init__(self):
        """The bandwidth for every method is the median squared distance of random pairs."""
        left, right = np.random.default_rng(0).integers(len(self.vectors), size=(2, 50_000))
        distances = np.square(self.vectors[left] - self.vectors[right], dtype=float).sum(axis=1)
        self.bandwidth = float(np.median(distances[distances > 0]))

    def orders(self):
        yield "file", np.arange(len(self.vectors))
        yield "shuffled", np.random.default_rng(1).permutation(len(self.vectors))


def parser(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, help="folder of public data; synthetic without it")
    parser.add_argument("--vectors", type=Path, help="banking77 as .npy, from benchmarks.embed")
    parser.add_argument("--only", help="run the sets whose name holds this text")
    return parser


def standardized(columns):
    columns = np.asarray(columns, float)
    return np.ascontiguousarray((columns - columns.mean(axis=0)) / columns.std(axis=0), np.float32)


def csv_rows(path):
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def clusters(count, dimension, seed=0):
    """200 Gaussian clusters of very unequal sizes."""
    rng = np.random.default_rng(seed)
    sizes = 1 / np.arange(1, 201)
    centres = rng.standard_normal((200, dimension), np.float32)
    chosen = rng.choice(200, count, p=sizes / sizes.sum())
    return centres[chosen] + np.float32(0.5) * rng.standard_normal((count, dimension), np.float32)


def _all(options):
    if options.data is None:
        yield Dataset("synthetic_16", clusters(LONG, 16))
        yield Dataset("synthetic_384", clusters(20_000, 384))
        return
    for name in ("forest_cover", "kddcup99_http", "shuttle"):
        yield Dataset(name, standardized(np.load(options.data / f"{name}.npz")["X"]))
    pickups = csv_rows(options.data / "uber_pickups.csv.gz")
    yield Dataset("uber_pickups", standardized([[row["lat"], row["lon"]] for row in pickups]))
    if options.vectors:
        intents = [row["intent"] for row in csv_rows(options.data / "banking77.csv.gz")]
        yield Dataset("banking77", np.load(options.vectors), np.array(intents))


def datasets(options):
    return (dataset for dataset in _all(options) if (options.only or "") in dataset.name)


def logs(options):
    """Each system's lines, and the template of each."""
    if options.data is None:
        rng = np.random.default_rng(0)
        words = ["".join(rng.choice(list("ghijklmnopqrstuvwxyz"), 6)) for _ in range(300)]
        forms = [" ".join(rng.choice(words, 8)) for _ in range(100)]
        chosen = np.minimum(rng.zipf(1.4, 2000), 100) - 1
        lines = [f"12:{row % 60:02} {forms[form]} id={row}" for row, form in enumerate(chosen)]
        return {"synthetic": (lines, chosen)}
    systems = {}
    for row in csv_rows(options.data / "loghub_2k.csv.gz"):
        systems.setdefault(row["system"], []).append(row)
    return {
        name: ([row["raw"] for row in rows], np.array([row["template_id"] for row in rows]))
        for name, rows in systems.items()
    }
