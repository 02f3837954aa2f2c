"""Feature-based selection and coverage: beside greedy, and beside apricot and submodlib where they
are importable."""

from functools import cache, partial
from importlib import import_module

import numpy as np
from numba import set_num_threads

from benchmarks import report
from benchmarks.data import K, parser
from benchmarks.feature_data import streams
from benchmarks.running import optional, streamed
from sieved import select

apricot = optional("apricot")
submodlib = optional("submodlib")

MOST_FOR_PEERS, MOST_SPARSE = 20_000, 3500

_compiling = {}


def objectives_for(items, input_):
    """With the items as each takes them. On tags and words the two coverages are the same."""
    yield "feature_based", items
    if input_ != "vector":
        yield "max_coverage", items
        return
    faint = items / items.max(axis=0).clip(1) / np.float32(K)  # or a few items would cover all
    yield "max_coverage", faint
    yield "probabilistic_coverage", faint


def shuffled(items):
    order = np.random.default_rng(1).permutation(len(items))
    return items[order] if isinstance(items, np.ndarray) else [items[at] for at in order]


def quality(sets):
    columns = ["Set", "Items", "Objective", "File order", "Shuffled", "Items/s, shuffled"]
    report.table(f"Refined streaming, k = {K}: value / offline greedy's", *columns)
    for name, stream, input_ in sets:
        for objective, items in objectives_for(stream, input_):
            spec, cells = {"objective": objective, "input": input_}, []
            greedy = select(items, k=K, **spec).value
            for ordered in (items, shuffled(items)):
                seconds, summarizer = report.timed(partial(streamed, ordered, K, **spec), 1)
                ratio = summarizer.summary().value / greedy
                cells.append(report.check(ratio >= 0.99, f"{ratio:.3f}"))
            report.row(name, f"{len(items):,}", objective, *cells, report.rate(len(items), seconds))


def as_matrix(items, input_):
    """Columns from 0 to 1, to which submodlib would scale them. Tags and words become sparse."""
    if input_ == "vector":
        items = items[:MOST_FOR_PEERS] - items[:MOST_FOR_PEERS].min(axis=0)
        return np.float64(items / items.max(axis=0).clip(1))
    words = import_module("sklearn.feature_extraction.text")
    analyzer = "word" if input_ == "text" else list
    return words.CountVectorizer(analyzer=analyzer, binary=True, dtype=float).fit_transform(items)


def peer_cases(sets):
    for name, items, input_ in sets:
        matrix = as_matrix(items, input_)
        if name != "logs":
            yield name, "feature_based" if input_ == "vector" else "max_coverage", matrix
        if name == "banking77":
            yield name, "feature_based", matrix
        if name == "digits":
            yield name, "max_coverage", matrix / K
            yield name, "probabilistic_coverage", matrix / K


def apricot_run(objective, method, k, matrix):
    kind = (
        apricot.MaxCoverageSelection
        if objective == "max_coverage"
        else apricot.FeatureBasedSelection
    )
    selector = kind(k, optimizer="two-stage")
    getattr(selector, method)(matrix)
    return selector.ranking


def keep_apricots_kernels():
    """apricot compiles in every call. This way it does so once, and the two parts can be timed."""
    set_num_threads(1)
    for name in ("featureBased", "maxCoverage"):
        module = import_module(f"apricot.functions.{name}")
        for factory in [each for each in vars(module) if each.startswith("calculate_gains")]:
            setattr(module, factory, cache(getattr(module, factory)))


def time_apricot(objective, method, k, matrix):
    """A call's time as users find it, that time less the compiling, and the picks."""
    if (kind := (objective, type(matrix))) not in _compiling:
        few_rows = partial(apricot_run, objective, "fit", 2, matrix[:9])
        _compiling[kind], _ = report.timed(few_rows, 1)
    seconds, chosen = report.timed(partial(apricot_run, objective, method, k, matrix), 1)
    return seconds + _compiling[kind], seconds, chosen


def submodlib_job(objective, k, matrix):
    """None where it has no such function. The input is put in its form beforehand."""
    count, width = matrix.shape
    if not isinstance(matrix, np.ndarray):
        if objective != "max_coverage":
            return None
        covers = [set(row.tolist()) for row in np.split(matrix.indices, matrix.indptr[1:-1])]
        build = partial(submodlib.SetCoverFunction, count, covers, width)
    elif objective == "feature_based":
        root = import_module("submodlib_cpp").FeatureBased.squareRoot
        build = partial(submodlib.FeatureBasedFunction, count, matrix, width, False, mode=root)
    elif objective == "probabilistic_coverage":
        build = partial(submodlib.ProbabilisticSetCoverFunction, count, matrix.tolist(), width)
    else:
        return None
    return lambda: [at for at, _ in build().maximize(k, "LazyGreedy", show_progress=False)]


def value_of(objective, matrix, chosen):
    rows = matrix[chosen] if isinstance(matrix, np.ndarray) else matrix[chosen].toarray()
    if objective == "probabilistic_coverage":
        return (1 - (1 - rows).prod(axis=0)).sum()
    totals = rows.sum(axis=0)
    return (np.sqrt(totals) if objective == "feature_based" else totals.clip(max=1)).sum()


def milliseconds(seconds):
    return "" if seconds is None else f"{1000 * seconds:,.1f}"


def offline(cases, k=100):
    columns = [
        "Ours",
        "apricot",
        "less compiling",
        "submodlib",
        "Beside the faster",
        "Value / best",
    ]
    report.table(f"Offline greedy, k = {k}: ms", "Set", "Shape", "Objective", *columns)
    for name, objective, matrix in cases:
        ours, subset = report.timed(partial(select, matrix, k=k, objective=objective))
        whole = net = native = None
        answers = []
        if objective != "probabilistic_coverage":
            whole, net, chosen = time_apricot(objective, "fit", k, matrix)
            answers.append(chosen)
        if job := submodlib and submodlib_job(objective, k, matrix):
            native, chosen = report.timed(job, 1)
            answers.append(chosen)
        if answers:
            ratio = subset.value / max(value_of(objective, matrix, each) for each in answers)
            report.row(
                *(name, "{:,} x {:,}".format(*matrix.shape), objective),
                *map(milliseconds, (ours, whole, net, native)),
                report.times(min(filter(None, (whole, native))) / ours, 5),
                f"{ratio:.4f}",
            )


def streaming(cases, k=100):
    columns = ["Ours", "apricot", "less compiling", "Beside apricot", "Our value / apricot's"]
    report.table(
        f"Beside apricot's `partial_fit`, k = {k}: ms", "Set", "Items", "Objective", *columns
    )
    for name, objective, matrix in cases:
        if objective == "probabilistic_coverage":
            continue
        if not isinstance(matrix, np.ndarray):
            matrix = matrix[:MOST_SPARSE]  # apricot takes milliseconds for each
        job = partial(streamed, matrix, k, matrix.shape[0], objective=objective)
        ours, summarizer = report.timed(job)
        whole, net, chosen = time_apricot(objective, "partial_fit", k, matrix)
        ratio = summarizer.summary().value / value_of(objective, matrix, chosen)
        cells = map(milliseconds, (ours, whole, net))
        report.row(
            name,
            f"{matrix.shape[0]:,}",
            objective,
            *cells,
            report.times(whole / ours, 20),
            f"{ratio:.3f}",
        )


def growth(sets):
    columns = ["Set", "Form", "k = 100", "k = 1,000", "Growth"]
    report.table("Feature-based, from k = 100 to 1,000: ms", *columns)
    for name, items, input_ in sets:
        if name in ("strokes", "forest_cover", "banking77"):
            spec = {"objective": "feature_based", "input": input_}
            for form, run in (("offline", select), ("streaming", streamed)):
                jobs = (partial(run, items, k, **spec) for k in (100, 1000))
                small, large = (report.timed(job, 2)[0] for job in jobs)
                report.row(name, form, *map(milliseconds, (small, large)), f"{large / small:.1f}x")


if __name__ == "__main__":
    options = parser(__doc__).parse_args()
    sets = [each for each in streams(options) if (options.only or "") in each[0]]
    quality(sets)
    growth(sets)
    if apricot:
        keep_apricots_kernels()
        cases = list(peer_cases(sets))
        offline(cases)
        streaming(cases)
    report.finish()
