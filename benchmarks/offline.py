"""Offline selection beside apricot and submodlib, where they are importable, and at scale."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module
from unittest.mock import patch

import numba
import numpy as np

from benchmarks.data import clusters, csv_rows, parser
from benchmarks.report import check, finish, row, table, timed, times
from benchmarks.running import optional
from sieved import select
from sieved.summary.offline import search

apricot, submodlib = optional("apricot"), optional("submodlib")

K = 100
APRICOT = {
    "facility_location": "FacilityLocationSelection",
    "saturated_coverage": "SaturatedCoverageSelection",
    "graph_cut": "GraphCutSelection",
    "sum_redundancy": "SumRedundancySelection",
    "feature_based": "FeatureBasedSelection",
    "max_coverage": "MaxCoverageSelection",
}
BY_FEATURES = ("feature_based", "max_coverage")
SUBMODLIB_ITEMS = 1000  # beyond, it takes minutes, and is the slower peer


def amounts(count, dimension):
    """A fifth of them are above 0, and all are below 1, like the pixels of a digit."""
    return (clusters(count, dimension) / 4 - 0.24).clip(0, 0.99)


def by_apricot(name, matrix, solver, metric):
    options = {} if name in BY_FEATURES else {"metric": metric}
    return getattr(apricot, APRICOT[name])(K, optimizer=solver, **options).fit(matrix)


def by_submodlib(name, matrix):
    count, dimension = matrix.shape
    dense = {"n": count, "mode": "dense", "data": matrix, "metric": "euclidean"}
    match name:
        case "facility_location":
            function = submodlib.FacilityLocationFunction(**dense)
        case "log_det":
            function = submodlib.LogDeterminantFunction(**dense, lambdaVal=1)
        case "graph_cut":
            function = submodlib.GraphCutFunction(**dense, lambdaVal=1)
        case "feature_based":
            root = import_module("submodlib_cpp").FeatureBased.squareRoot
            function = submodlib.FeatureBasedFunction(count, matrix, dimension, False, mode=root)
    return function.maximize(K, optimizer="LazyGreedy", show_progress=False)


def values():
    table("Value, given the same similarities", "Objective", "sieved", "apricot, naive")
    matrix = amounts(1000, 64).astype(float)
    lengths = np.square(matrix).sum(axis=1)
    similarities = np.exp(2 * matrix @ matrix.T - lengths - lengths[:, None])
    for name in APRICOT:
        given = matrix if name in BY_FEATURES else similarities
        given = given / 16 if name == "max_coverage" else given  # or any k would cover all
        theirs = by_apricot(name, given, "naive", "precomputed").gains.sum()
        argument = "items" if name in BY_FEATURES else "similarities"
        ours = select(k=K, objective=name, **{argument: given}).value
        ours *= len(matrix) if name == "facility_location" else 1  # a mean, where theirs is a sum
        row(name, check(np.isclose(ours, theirs, rtol=1e-6), f"{ours:.6f}"), f"{theirs:.6f}")


def airports(folder):
    places = csv_rows(folder / "openflights_airports.csv.gz")
    places = [each for each in places if each["country"] == "United States"]
    index = {each["iata"]: at for at, each in enumerate(places)}
    routes = np.zeros((len(places), len(places)))
    for each in csv_rows(folder / "openflights_routes.csv.gz"):
        if each["codeshare"] == "Y" and {each["source"], each["dest"]} <= index.keys():
            ends = index[each["source"]], index[each["dest"]]
            routes[ends] = routes[ends[::-1]] = 1
    picked = select(routes, 6, objective="max_coverage")
    names = (places[at]["iata"] for at in picked.indices)
    found = ", ".join(f"{name} {gain:g}" for name, gain in zip(names, picked.gains, strict=True))
    table("Airports by coverage of routes", "Picks and gains")
    row(check(found == "ATL 146, DEN 52, ORD 25, DFW 18, BET 17, SEA 12", found))


def peers(name, matrix):
    """Each from the items, with a similarity of its own and its quickest exact solver."""
    seconds, is_small = {}, len(matrix) <= SUBMODLIB_ITEMS
    if apricot and name in APRICOT:
        solver = "naive" if name in ("graph_cut", "sum_redundancy") else "lazy"
        job = partial(by_apricot, name, matrix, solver, "euclidean")
        seconds["apricot"] = timed(job, 1 + is_small)[0]
    if (
        submodlib
        and is_small
        and name in ("facility_location", "log_det", "graph_cut", "feature_based")
    ):
        seconds["submodlib"] = timed(partial(by_submodlib, name, matrix), 2)[0]
    return seconds


def speed(count, dimension):
    matrix = amounts(count, dimension)
    product = timed(lambda: matrix @ matrix.T, 2)[0]
    title = f"{count:,} x {dimension}, k = {K}; the bare product takes {product * 1e3:.1f} ms"
    table(title, "Objective", "sieved, ms", "Peers, ms", "Beside the faster", "Time / product")
    for name in [*APRICOT, "log_det"]:
        ours = timed(partial(select, matrix, K, objective=name))[0]
        theirs, share = peers(name, matrix), ours / product
        is_bound = name not in BY_FEATURES and share <= 1.5
        ratio = times(min(theirs.values()) / ours, 0 if is_bound else 5) if theirs else ""
        listed = ", ".join(f"{peer} {each * 1e3:,.0f}" for peer, each in theirs.items())
        row(name, f"{ours * 1e3:.1f}", listed, ratio, "" if name in BY_FEATURES else f"{share:.2f}")


def shortlists():
    table("A shortlist beside exact greedy, on 16,000 x 64", "Objective", "k", "Quality")
    matrix = clusters(16_000, 64)
    for objective, k in [
        ({"type": "facility_location"}, 100),
        ({"type": "facility_location"}, 1000),
        ({"type": "saturated_coverage", "alpha": 0.003}, 100),
        ({"type": "graph_cut", "alpha": 0.02}, 100),
    ]:
        shortlisted = select(matrix, k, objective=objective)
        with patch.object(search, "EXACT_PAIRS", 1 << 40):
            quality = shortlisted.value / select(matrix, k, objective=objective).value
        row(
            objective["type"], k, check(quality >= 0.99 and not shortlisted.exact, f"{quality:.4f}")
        )


def at_scale(k):
    """In a process of its own, for the sake of the peak of memory, which counts the items."""
    matrix = clusters(1_000_000, 64)
    select(matrix[:9000], 5)
    seconds, picked = timed(partial(select, matrix, k), 1)
    with open("/proc/self/status") as status:
        peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
    return seconds, picked.value, peak * 1024


def scale():
    table("Facility location on 1,000,000 x 64", "k", "Seconds", "Value", "Peak, GB", "Growth")
    first = None
    for k in (100, 1000):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            seconds, value, peak = process.submit(at_scale, k).result()
        first = first or seconds
        memory = check(peak < 2e9, f"{peak / 1e9:.2f}")
        growth = check(seconds / first <= k / 100, f"{seconds / first:.1f}x")
        row(k, f"{seconds:.1f}", f"{value:.4f}", memory, growth)


def main():
    options = parser(__doc__).parse_args()
    numba.set_num_threads(1)  # one core each; apricot's threads cost it more than they give
    parts = {"values": values} if apricot else {}
    parts |= {"airports": partial(airports, options.data)} if options.data else {}
    for name, size in {"small": (1000, 64), "wide": (5000, 784), "large": (12_000, 64)}.items():
        parts[f"speed, {name}"] = partial(speed, *size)
    for name, part in (parts | {"shortlists": shortlists, "scale": scale}).items():
        if (options.only or "") in name:
            part()
    finish()


if __name__ == "__main__":
    main()
