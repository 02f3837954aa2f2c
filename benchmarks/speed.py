"""The library beside SSM and apricot, where they are importable, and a bare matrix product."""

import math
from functools import partial

import numpy as np

from benchmarks import report
from benchmarks.data import LONG, K, datasets, parser
from benchmarks.running import BATCH, optional, streamed

ssm = optional("PySSM")
apricot = optional("apricot")

LN2 = math.log(2)


def time_ours(vectors, **spec):
    streamed(vectors[:1000], **spec)  # loads the kernels
    seconds, summarizer = report.timed(partial(streamed, vectors, **spec), repeats=5)
    return seconds, summarizer.summary()


def time_ssm(algorithm, options, vectors, bandwidth, repeats):
    """Less the time of a fit with no passes, which only copies the input."""
    rows, ids = vectors.tolist(), list(range(len(vectors)))

    def fit(passes):
        function = ssm.FastIVM(K, ssm.RBFKernel(bandwidth, 1.0), 1.0)
        optimizer = getattr(ssm, algorithm)(K, function, *options)
        optimizer.fit(rows, ids, passes)
        return optimizer

    copying, _ = report.timed(partial(fit, 0), max(repeats, 3))
    seconds, optimizer = report.timed(partial(fit, 1), repeats)
    return seconds - copying, optimizer


def published(bandwidth, **algorithm):
    objective = {"type": "log_det", "bandwidth": bandwidth}
    return {"objective": objective, "algorithm": algorithm, "refine": False, "sample_size": 0}


def streams(sets):
    for dataset in sets:
        for order_name, order in dataset.orders():
            yield (dataset.name, order_name), dataset.vectors[order], dataset.bandwidth


def three_sieves(sets, max_gain, target):
    title = f"ThreeSieves until full: epsilon 0.01, patience 1000, max_gain {max_gain:.3f}"
    report.table(title, "Set", "Order", "Items read", "Same items", "Speed beside SSM")
    for label, vectors, bandwidth in streams(sets):
        spec = published(bandwidth, patience=1000, max_gain=max_gain)
        chosen = sorted(item.position for item in streamed(vectors, **spec).summary().items)
        vectors = vectors[: chosen[-1] + 1] if len(chosen) == K else vectors
        seconds, _ = time_ours(vectors, **spec)
        options = (max_gain, 0.01, "sieve", 1000)
        theirs, optimizer = time_ssm("ThreeSieves", options, vectors, bandwidth, repeats=3)
        same = report.check(
            optimizer.get_ids() == chosen, f"{len(chosen)} of {len(optimizer.get_ids())}"
        )
        report.row(*label, f"{len(vectors):,}", same, report.times(theirs / seconds, target))


def sieve_streaming_pp(sets):
    columns = ["SSM, items/s", "Our value / SSM's", "Our speed", "Refined log-det's speed"]
    report.table("Beside SSM's Sieve-Streaming++, epsilon 0.1", "Set", "Order", *columns)
    for label, vectors, bandwidth in streams(sets):
        theirs, optimizer = time_ssm("SieveStreamingPP", (LN2, 0.1), vectors, bandwidth, repeats=1)
        seconds, summary = time_ours(vectors, **published(bandwidth, type="sieve_streaming_pp"))
        refined, _ = time_ours(vectors, objective={"type": "log_det", "bandwidth": bandwidth})
        value = summary.value / optimizer.get_fval()
        report.row(
            *label,
            report.rate(len(vectors), theirs),
            report.check(value > 1 - 1e-6, f"{value:.5f}"),
            report.times(theirs / seconds, 25),
            report.times(theirs / refined, 100 if len(vectors) >= LONG else 0),
        )


def apricot_seconds_per_item(vectors):
    """Its second batch alone: each call compiles anew, and its memory grows with the stream."""
    selector = apricot.FacilityLocationSelection(K, metric="euclidean")
    selector.partial_fit(vectors[:BATCH].astype(float))
    second = vectors[BATCH : 2 * BATCH].astype(float)
    return report.timed(partial(selector.partial_fit, second), repeats=1)[0] / len(second)


def bare_product(vectors):
    members, out = vectors[:K].T.copy(), np.empty((1000, K), np.float32)
    for first in range(0, len(vectors) - 999, 1000):
        np.matmul(vectors[first : first + 1000], members, out=out)


def whole_streams(sets):
    columns = ["Bare product", "Refined log-det", "Default", "apricot", "Default beside apricot"]
    report.table("Whole streams: items/s", "Set", "Order", *columns)
    for label, vectors, bandwidth in streams(sets):
        limit, _ = report.timed(partial(bare_product, vectors))
        log_det, _ = time_ours(vectors, objective={"type": "log_det", "bandwidth": bandwidth})
        default, _ = time_ours(vectors)
        cells = [report.rate(len(vectors), seconds) for seconds in (limit, log_det, default)]
        peer = ["", ""]
        if apricot and len(vectors) >= LONG:
            theirs = apricot_seconds_per_item(vectors) * len(vectors)
            peer = [report.rate(len(vectors), theirs), report.times(theirs / default, 100)]
        report.row(*label, *cells, *peer)


if __name__ == "__main__":
    sets = list(datasets(parser(__doc__).parse_args()))
    whole_streams(sets)
    if ssm:
        three_sieves(sets, 2 * LN2, target=10)
        three_sieves(sets, LN2, target=0)
        sieve_streaming_pp(sets)
    report.finish()
