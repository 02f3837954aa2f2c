"""Memory and stored size from 100,000 to 10,000,000 items, in streams that never repeat."""

import argparse
import multiprocessing
import resource
import sys

import numpy as np

from benchmarks import report
from sieved import Summarizer

BATCH, MARKS = 50_000, (100_000, 1_000_000, 10_000_000)
LETTERS = str.maketrans("0123456789", "ghijklmnop")


def new_words(start):
    return [str(10**8 + number).translate(LETTERS) for number in range(start, start + BATCH)]


def lines(start):
    return "\n".join(f"request for {word} was served" for word in new_words(start)), "text/plain"


def records(start):
    sizes = np.random.default_rng(start).integers(1000, size=BATCH).tolist()
    rows = map("{},{}".format, new_words(start), sizes)
    return "\n".join(["kind,size", *rows]), "text/csv"


NAMED = {"input": {"type": "record", "fields": ["kind", "size"]}}  # or `kind` would pass for an id
CASES = {
    "a new word in every line": (lines, {}),
    "the same, log_det": (lines, {"objective": "log_det"}),
    "the same, the last 50,000": (lines, {"window": {"items": 50_000}}),
    "a new category in every record": (records, NAMED),
    "the same, log_det ": (records, NAMED | {"objective": "log_det"}),
}


def sizes_of(name):
    """Bytes stored, and the most memory that the process has held, at each mark."""
    (make, spec), sizes = CASES[name], []
    summarizer, unit = Summarizer(k=30, **spec), 1 if sys.platform == "darwin" else 1024
    for start in range(0, MARKS[-1], BATCH):
        body, content_type = make(start)
        summarizer.update(body.encode(), content_type=content_type)
        if start + BATCH in MARKS:
            summarizer.summary()
            memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
            sizes.append((len(summarizer.to_bytes()), memory))
    return sizes


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    report.table("KB stored; MB of memory", "stream", *(f"{mark:,} items" for mark in MARKS))
    for name in CASES:
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            sizes = pool.apply(sizes_of, (name,))
        flat = [max(np.divide(size, sizes[0])) < 1.15 for size in sizes]
        cells = [f"{stored / 1e3:,.0f}; {memory / 1e6:.0f}" for stored, memory in sizes]
        report.row(name.strip(), *map(report.check, flat, cells))
    report.finish()
