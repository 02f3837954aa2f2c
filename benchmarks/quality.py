"""One pass against offline greedy, both scored on the whole stream."""

import numpy as np

from benchmarks import report
from benchmarks.data import LONG, K, datasets, parser
from benchmarks.greedy import GREEDY, SCORE
from sieved import Summarizer

ALGORITHMS = ("three_sieves", "sieve_streaming_pp")


class Judge:
    def __init__(self, dataset):
        self.dataset, self._greedy = dataset, {}

    def run(self, order, objective, bandwidth, **spec):
        """The quality and the chosen rows. `auto` is scored with the set's bandwidth too."""
        vectors, scoring = self.dataset.vectors, self.dataset.bandwidth
        summarizer = Summarizer(K, objective={"type": objective, "bandwidth": bandwidth}, **spec)
        summarizer.update(vectors[order])
        chosen = order[[item.position for item in summarizer.summary().items]]
        if objective not in self._greedy:
            greedy = GREEDY[objective](vectors, K, scoring)
            self._greedy[objective] = SCORE[objective](vectors, greedy, scoring)
        return SCORE[objective](vectors, chosen, scoring) / self._greedy[objective], chosen


def refined(judges):
    columns = ["Log-det", "Log-det, `auto`", "Facility location", "Facility location, `auto`"]
    report.table("Defaults", "Set", "Order", *columns, "Labels covered")
    log_dets = []
    for judge in judges:
        dataset = judge.dataset
        for order_name, order in dataset.orders():
            cells = []
            for objective, target in (("log_det", 0.995), ("facility_location", 0.99)):
                for bandwidth in (dataset.bandwidth, "auto"):
                    quality, chosen = judge.run(order, objective, bandwidth)
                    cells.append(report.check(quality >= target, f"{quality:.4f}"))
                    log_dets += [quality] if objective == "log_det" else []
            labels = ""
            if dataset.labels is not None:
                covered = len(set(dataset.labels[chosen]))
                labels = report.check(covered >= 46 or order_name != "file", str(covered))
            report.row(dataset.name, order_name, *cells, labels)
    print("\nMean for log-det:", report.check(np.mean(log_dets) >= 1, f"{np.mean(log_dets):.4f}"))


def unrefined(judges):
    pairs = [(objective, algorithm) for objective in SCORE for algorithm in ALGORITHMS]
    title = "`refine: false`, otherwise defaults, shuffled: quality (items held)"
    report.table(title, "Set", *(", ".join(pair) for pair in pairs))
    for judge in judges:
        order, cells = dict(judge.dataset.orders())["shuffled"], []
        for objective, algorithm in pairs:
            quality, chosen = judge.run(order, objective, "auto", algorithm=algorithm, refine=False)
            full_enough = len(chosen) == K or len(order) < LONG
            cells.append(report.check(full_enough, f"{quality:.3f} ({len(chosen)})"))
        report.row(judge.dataset.name, *cells)


def state_sizes(judges):
    report.table("State", "Set", "Dimensions", "Default", "Unrefined log-det, no sample")
    for dataset in (judge.dataset for judge in judges):
        objective = {"type": "log_det", "bandwidth": dataset.bandwidth}
        bare, cells = {"objective": objective, "refine": False, "sample_size": 0}, []
        for spec, most in (({}, 2e6), (bare, 0.25e6)):
            summarizer = Summarizer(K, **spec)
            summarizer.update(dataset.vectors)
            size = len(summarizer.to_bytes())
            cells.append(report.check(size <= most, f"{size / 1000:,.0f} kB"))
        report.row(dataset.name, dataset.vectors.shape[1], *cells)


if __name__ == "__main__":
    judges = [Judge(dataset) for dataset in datasets(parser(__doc__).parse_args())]
    for part in (refined, unrefined, state_sizes):
        part(judges)
    report.finish()
