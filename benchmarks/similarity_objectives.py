"""Streaming with the objectives that rest on similarities: quality against greedy, speed beside
apricot's `partial_fit` where it is importable, and how time grows with k."""

from functools import partial

import numpy as np

from benchmarks import report
from benchmarks.data import Dataset, K, datasets, parser
from benchmarks.running import BATCH, optional, streamed
from sieved.core.degrees import summed
from sieved.core.similarity import Rbf

apricot = optional("apricot")

JUDGED, JUDGED_WIDE = 20_000, 8_000  # items, as the truth takes every pair of them
WIDE = 100  # dimensions
QUERIES = 500


class Truth:
    """Values on all the items, and lazy greedy on those. Wide vectors get an n x n table."""

    def __init__(self, dataset):
        vectors, kernel = dataset.vectors, Rbf(dataset.bandwidth)
        self._between = lambda rows, chosen: kernel.between(rows, vectors[chosen]).T
        self._alike = partial(self._between, vectors)
        if vectors.shape[1] > WIDE:
            self._alike = kernel.between(vectors, vectors).__getitem__
        self._degrees = summed(kernel, vectors, vectors)

    def _gains(self, objective, members):
        """A function of candidates."""
        if "reference" in objective:
            alike = partial(self._between, np.array(objective["reference"]))
            best = alike(members).max(axis=0, initial=0)
            return lambda chosen: (alike(chosen) - best).clip(0).mean(axis=1)
        cover, alpha = self._alike(members).sum(axis=0, dtype=float), objective.get("alpha", 0)
        if objective["type"] != "saturated_coverage":
            return lambda chosen: alpha * self._degrees[chosen] - 2 * cover[chosen] - 1
        room = (alpha * self._degrees - cover).clip(0).astype(np.float32)
        return lambda chosen: np.minimum(self._alike(chosen), room).sum(axis=1).astype(float)

    def value(self, objective, members):
        return sum(self._gains(objective, members[:at])([members[at]])[0] for at in range(K))

    def greedy(self, objective):
        members, bounds = [], max(objective.get("alpha", 1), 1) * self._degrees
        for _ in range(K):
            gains, best = self._gains(objective, members), (-np.inf, 0)
            order = np.argsort(-bounds)[: len(bounds) - len(members)]
            for looked in np.split(order, range(32, len(order), 32)):
                if bounds[looked[0]] <= best[0]:
                    break
                bounds[looked] = gains(looked)
                best = max(best, *zip(bounds[looked], looked, strict=True))
            members.append(int(best[1]))
            bounds[members[-1]] = -np.inf
        return self.value(objective, members)


def cases(dataset):
    """Each with its target. At an alpha of k / n, a fair share of the members fills an item."""
    count = len(dataset.vectors)
    queries = dataset.vectors[np.random.default_rng(2).choice(count, QUERIES, replace=False)]
    yield "saturated, alpha 0.1", {"type": "saturated_coverage", "alpha": 0.1}, 0.99
    yield "saturated, alpha k/n", {"type": "saturated_coverage", "alpha": K / count}, 0.99
    yield "graph cut, alpha 2", {"type": "graph_cut", "alpha": 2}, 0.99
    yield "graph cut, alpha 4k/n", {"type": "graph_cut", "alpha": 4 * K / count}, 0
    yield "sum redundancy", {"type": "sum_redundancy"}, 0
    yield f"{QUERIES} queries", {"type": "facility_location", "reference": list(queries)}, 0.99


def quality(sets):
    title = (
        f"Value / greedy's on {JUDGED:,} evenly spaced items, or {JUDGED_WIDE:,} wide ones (for sum"
        " redundancy, greedy's / ours), and the error of the reported value"
    )
    report.table(title, "Set", "Objective", "File order", "Error", "Shuffled", "Error")
    for whole in sets:
        most = JUDGED_WIDE if whole.vectors.shape[1] > WIDE else JUDGED
        spaced = np.unique(np.linspace(0, len(whole.vectors) - 1, most).astype(int))
        truth = Truth(dataset := Dataset(whole.name, whole.vectors[spaced]))
        for name, objective, target in cases(dataset):
            best, cells = truth.greedy(objective), []
            for _, order in dataset.orders():
                spec = objective | {"bandwidth": dataset.bandwidth}
                summary = streamed(dataset.vectors[order], objective=spec).summary()
                value = truth.value(objective, order[[item.position for item in summary.items]])
                ratio, error = value / best if best > 0 else best / value, summary.value / value - 1
                cells.append(report.check(ratio >= target, f"{ratio:.3f}"))
                cells.append(report.check(abs(error) <= 0.03, f"{error:+.1%}"))
            report.row(dataset.name, name, *cells)


PEERS = {
    "facility_location": "FacilityLocationSelection",
    "saturated_coverage": "SaturatedCoverageSelection",
    "graph_cut": "GraphCutSelection",
    "sum_redundancy": "SumRedundancySelection",
}


def apricot_seconds_per_item(name, vectors):
    """Once its reservoir is full, and less the time of a tiny batch, as a call may compile anew."""
    selector = getattr(apricot, PEERS[name])(K, metric="euclidean", max_reservoir_size=1000)
    batches = np.split(vectors[: 1100 + BATCH].astype(float), [1000, 1100])
    _, tiny, whole = (report.timed(partial(selector.partial_fit, each), 1)[0] for each in batches)
    return (whole - tiny) / (len(batches[2]) - len(batches[1]))


def speed(sets):
    report.table(
        "Whole streams: items/s",
        "Set",
        "Objective",
        "File order",
        "Shuffled",
        "apricot",
        "Beside it",
    )
    for dataset in sets:
        count = len(dataset.vectors)
        for name in PEERS:
            streamed(dataset.vectors[:1000], objective=name).summary()  # loads the kernels
            jobs = [
                partial(streamed, dataset.vectors[order], objective=name)
                for _, order in dataset.orders()
            ]
            ours, peer = [report.timed(job, repeats=1)[0] for job in jobs], ["", ""]
            if apricot:
                try:
                    theirs = apricot_seconds_per_item(name, dataset.vectors) * count
                    peer = [report.rate(count, theirs), report.times(theirs / ours[0], 20)]
                except Exception as error:
                    peer = [f"raises {type(error).__name__}", ""]
            report.row(dataset.name, name, *(report.rate(count, each) for each in ours), *peer)


def growth(dataset):
    title = f"Seconds on {dataset.name}, shuffled, with a sample of 4,000"
    report.table(title, "Objective", "k = 100", "k = 1,000", "Growth")
    vectors = dataset.vectors[dict(dataset.orders())["shuffled"]]
    for name, objective, _ in [
        ("facility location", {"type": "facility_location"}, 0),
        *cases(dataset),
    ]:
        jobs = (
            partial(streamed, vectors, k, objective=objective, sample_size=4000)
            for k in (100, 1000)
        )
        few, many = (report.timed(job, repeats=1)[0] for job in jobs)
        report.row(name, f"{few:.2f}", f"{many:.2f}", f"{many / few:.1f}x")


if __name__ == "__main__":
    sets = list(datasets(parser(__doc__).parse_args()))
    quality(sets)
    speed([sets[0], sets[-1]][: len(sets)])
    growth(sets[0])
    report.finish()
