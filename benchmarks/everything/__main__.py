"""Times every feature through every interface, on a short stream and late in a long one."""

import argparse
import time
from contextlib import ExitStack

from benchmarks import report
from benchmarks.everything import scale, streams
from benchmarks.everything.features import features
from benchmarks.everything.interfaces import LONG, Job, Servers, in_library
from benchmarks.everything.limits import FORMATS

SHORT, BATCH, TARGET = 2000, 10_000, 3


def short_job(feature, seed):
    return Job(feature, [streams.items(feature.stream, seed, SHORT)])


def long_job(feature, seed, seconds=3):
    """After a million items, or as many as go in within the time."""
    reducer, seen, spent = feature.new(), 0, 0.0
    while seen < LONG and spent < seconds:
        batch = streams.as_python(streams.items(feature.stream, seed + seen, BATCH))
        start = time.thread_time()
        reducer.update(batch)
        seen, spent = seen + BATCH, spent + (last := time.thread_time() - start)
    count, size = min(max(int(0.3 / last), 1), 10), BATCH
    if feature.stream == "wide vectors":  # whose JSON would pass the limit on a body
        count, size = 3, BATCH // 5
    tables = [streams.items(feature.stream, seed + seen + at * size, size) for at in range(count)]
    saved = reducer.to_bytes() if hasattr(reducer, "to_bytes") else None
    return Job(feature, tables, saved, seen)


def matrix(title, jobs, ways, target):
    report.table(f"{title}: items/s, and times the limit's seconds", "Feature", *ways)
    ratios = []
    for job in jobs:
        cells = []
        for way, measure in ways.items():
            if not (seconds := measure(job)):
                cells.append("")
                continue
            ratios.append((ratio := seconds[0] / seconds[1], job.feature.name, way))
            is_met = not target or ratio <= target
            cells.append(f"{report.rate(job.count, seconds[0])}, ")
            cells[-1] += report.check(is_met, f"{ratio:.{int(ratio < 10)}f}x")
        report.row(job.title, *cells)
    worst = (f"{name} ({way}) {ratio:.0f}x" for ratio, name, way in sorted(ratios)[:-6:-1])
    print(f"\nWorst: {'; '.join(worst)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="the features whose name holds this text")
    parser.add_argument("--parts", nargs="+", default=["short", "long", "scale"])
    parser.add_argument("--library", action="store_true", help="through no other interface")
    parser.add_argument("--seed", type=int, default=0, help="for streams that nobody has tuned to")
    options = parser.parse_args()
    chosen, seed = [each for each in features() if options.only in each.name], options.seed * 10**7
    with ExitStack() as stack:
        servers = None if options.library else stack.enter_context(Servers())
        ways = {"library": in_library} | (servers.ways() if servers else {})
        for job in (Job(each, [streams.items(each.stream, 1, 600)]) for each in chosen):
            for way in ways.keys() & {"library", *FORMATS}:  # so that nothing loads on the clock
                ways[way](job)
        if "short" in options.parts:
            matrix(f"{SHORT:,} items", (short_job(each, seed) for each in chosen), ways, None)
        if "long" in options.parts:
            ways.pop("command", None)
            matrix("A long stream", (long_job(each, seed) for each in chosen), ways, TARGET)
        if "scale" in options.parts and servers:
            scale.run(servers, chosen)
    report.finish()


if __name__ == "__main__":
    main()
