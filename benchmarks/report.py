"""Timing, and Markdown tables whose cells are checked against their targets."""

import sys
import time

_missed = []


def timed(job, repeats=3):
    """The least time of a few runs, as noise only adds, and the last result."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = job()
        times.append(time.perf_counter() - start)
    return min(times), result


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table(title, *columns):
    print(f"\n{title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def check(met, text):
    if not met:
        _missed.append(text)
    return text if met else f"**{text}** (missed)"


def times(ratio, target=0):
    return check(ratio >= target, f"{ratio:,.{int(ratio < 100)}f}x")


def rate(count, seconds):
    per_second = count / seconds
    if per_second >= 1e6:
        return f"{per_second / 1e6:.1f}M"
    return f"{per_second / 1e3:.{int(per_second < 1e5)}f}k"


def finish():
    sys.exit(f"\n{len(_missed)} targets missed" if _missed else 0)
