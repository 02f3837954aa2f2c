"""Windows and merges: their value beside offline greedy's, and a window's time beside none."""

from functools import partial

import numpy as np

from benchmarks import data, greedy, report
from benchmarks.running import streamed

BATCH, SHARDS = 1000, 8
MOST_TIME = {"log_det": 3, "facility_location": 10}


def summary_of(vectors, batch, **spec):
    return streamed(vectors, batch=batch, **spec).summary()


def quality(dataset, objective, summary, start=0, best={}):  # noqa: B006
    """Both are scored exactly, on the items from `start` on."""
    vectors, score = dataset.vectors[start:], greedy.SCORE[objective]
    if (key := (dataset.name, objective, start)) not in best:
        chosen = greedy.GREEDY[objective](vectors, data.K, dataset.bandwidth)
        best[key] = score(vectors, chosen, dataset.bandwidth)
    chosen = [item.position - start for item in summary.items]
    assert min(chosen) >= 0
    ratio = score(vectors, chosen, dataset.bandwidth) / best[key]
    return report.check(ratio >= 0.98, f"{ratio:.3f}")


def specs(dataset):
    return [(name, {"type": name, "bandwidth": dataset.bandwidth}) for name in MOST_TIME]


def window_rows(dataset):
    vectors = dataset.vectors
    for name, objective in specs(dataset):
        for items in (len(vectors) // 4, len(vectors) // 20):
            cells, window = [], {"items": items}
            for batch in (BATCH, len(vectors)):
                job = partial(summary_of, vectors, batch, objective=objective)
                plain, _ = report.timed(job)
                seconds, summary = report.timed(partial(job, window=window))
                cells.append(
                    report.check(seconds <= MOST_TIME[name] * plain, f"{seconds / plain:.1f}x")
                )
            value = quality(dataset, name, summary, summary.window["start"])
            report.row(dataset.name, name, f"{items:,}", value, *cells)


def merge_rows(dataset):
    for name, objective in specs(dataset):
        cells = []
        for at_once in (True, False):
            first, *rest = (
                streamed(each, batch=BATCH, objective=objective)
                for each in np.array_split(dataset.vectors, SHARDS)
            )
            for group in [rest] if at_once else zip(rest):
                first.merge(*group)
            cells.append(quality(dataset, name, first.summary()))
        report.row(dataset.name, name, *cells)


if __name__ == "__main__":
    datasets = list(data.datasets(data.parser(__doc__).parse_args()))
    report.table(
        "Windows",
        "data",
        "objective",
        "window",
        "to greedy",
        "time, batches of 1,000",
        "time, one batch",
    )
    for dataset in datasets:
        window_rows(dataset)
    report.table("Merges of 8 runs of the stream", "data", "objective", "at once", "one by one")
    for dataset in datasets:
        merge_rows(dataset)
    report.finish()
