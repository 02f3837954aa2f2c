"""Text: log templates covered, speed beside Drain3, and intents through a model."""

import logging
import time
from functools import partial
from importlib.util import find_spec
from itertools import chain

import numpy as np

from benchmarks import data, report
from benchmarks.running import streamed
from sieved import Summarizer
from sieved.intake.encoders import models

K, LONG = 30, 1_000_000
NOVEL = "2016-01-01 10:00:00 ERROR checksum mismatch detected, quarantining the volume"
MODEL = "Xenova/all-MiniLM-L6-v2"


fed = partial(streamed, k=K)


def drawn(count, size, seed=0):
    return np.random.default_rng(seed).integers(count, size=size)


def coverage(lines, templates, order):
    """Templates among the exemplars, their ratio to a random sample's, and the worst share."""
    summarizer = fed([lines[row] for row in order])
    items, rng = summarizer.summary().items, np.random.default_rng(0)
    found = len({templates[order[item.position]] for item in items})
    chance = np.mean([len(set(templates[rng.choice(order, K, False)])) for _ in range(200)])
    nearest = np.array([match.position for match in summarizer.match(lines)])[order]
    error = max(abs(np.mean(nearest == item.position) - item.share) for item in items)
    return found, found / chance, 100 * error


def catches_a_single_line(lines, templates, order):
    """The system's rarest template occurs once, late in the stream."""
    names, counts = np.unique(templates, return_counts=True)
    rare = np.flatnonzero(templates == names[counts.argmin()])
    stream = order[~np.isin(order, rare)]
    place = len(stream) * 4 // 5
    stream = [lines[row] for row in np.insert(stream, place, rare[0])]
    return any(item.position == place for item in fed(stream, objective="log_det").summary().items)


def templates_table(systems):
    columns = "templates", "found", "to random", "share error"
    report.table("Log templates", "system", *columns, *(f"long: {each}" for each in columns[1:]))
    ratios = []
    for name, (lines, templates) in systems.items():
        cells = []
        for order in (np.arange(len(lines)), drawn(len(lines), LONG)):
            found, ratio, error = coverage(lines, templates, order)
            cells += found, report.check(ratio >= 1.25, f"{ratio:.2f}x")
            cells.append(report.check(error <= 3, f"{error:.1f}"))
            ratios.append(ratio)
        report.row(name, len(set(templates)), *cells)
    short, long = (
        report.check(mean >= 1.9, f"{mean:.2f}x")
        for mean in np.reshape(ratios, (-1, 2)).mean(axis=0)
    )
    report.row("mean", "", "", short, "", "", long, "")


def rare_table(systems):
    """No system has a line like NOVEL. Its own rarest template has many rivals that are as odd."""
    report.table("One line in a million, under log_det", "system", "a new line", "its own rarest")
    for name, (lines, templates) in with_all_mixed(systems).items():
        order = drawn(len(lines), LONG)
        marked = np.append(np.full(len(lines), "usual"), "new")
        new = catches_a_single_line([*lines, NOVEL], marked, order)
        own = catches_a_single_line(lines, templates, order)
        report.row(name, report.check(new, "caught" if new else "no"), "caught" if own else "no")


def with_all_mixed(systems):
    lines, templates = zip(*systems.values(), strict=True)
    return systems | {"all mixed": (list(chain(*lines)), np.concatenate(templates))}


def long_streams(systems):
    for name, (lines, _) in with_all_mixed(systems).items():
        yield name, (stream := [lines[row] for row in drawn(len(lines), LONG)])
    # Lines that differ only in digits are encoded once, and these all differ in letters too.
    ids = np.random.default_rng(0).integers(2**62, size=LONG).tolist()
    yield "all mixed, each with a new id", list(map("{} 0x{:x}".format, stream, ids))


def drain_rate(lines):
    from drain3 import TemplateMiner
    from drain3.template_miner_config import TemplateMinerConfig

    logging.disable(logging.INFO)
    miner = TemplateMiner(config=TemplateMinerConfig())
    return len(lines) / report.timed(lambda: list(map(miner.add_log_message, lines)))[0]


def speed_table(systems):
    report.table(
        "Lines a second", "system", "Drain3", "default", "to Drain3", "log_det", "to Drain3"
    )
    for name, stream in long_streams(systems):
        cells = []
        peer = drain_rate(stream[:20_000]) if find_spec("drain3") else None
        for objective in ("facility_location", "log_det"):
            seconds, _ = report.timed(lambda: fed(stream, objective=objective).summary())  # noqa: B023
            cells.append(report.check(LONG / seconds >= 300_000, report.rate(LONG, seconds)))
            cells.append(report.times(LONG / seconds / peer, 10) if peer else "")
        report.row(name, report.rate(peer, 1) if peer else "not installed", *cells)


def model_table(rows):
    texts, intents = ([row[column] for row in rows] for column in ("text", "intent"))
    spec = {"k": 50, "input": {"type": "text", "encoder": MODEL}}
    # No two texts of the long stream are the same, so that none is answered from memory.
    long = [f"{texts[row]} #{number}" for number, row in enumerate(drawn(len(texts), LONG))]
    Summarizer(**spec)
    model = models.load(MODEL, None)
    report.table("banking77 through the model", "stream", "intents", "texts encoded", "seconds")
    for name, stream, order in [
        ("file order", texts, range(len(texts))),
        ("1,000,000", long, drawn(len(texts), LONG)),
    ]:
        start, before = time.perf_counter(), model.encoded
        found = len({intents[order[item.position]] for item in fed(stream, **spec).summary().items})
        share = (model.encoded - before) / len(stream)
        cells = (
            report.check(found >= 46, found),
            report.check(share < 0.02 or stream is texts, f"{share:.1%}"),
        )
        report.row(name, *cells, f"{time.perf_counter() - start:.0f}")


if __name__ == "__main__":
    options = data.parser(__doc__).parse_args()
    systems = data.logs(options)
    fed(next(iter(systems.values()))[0] * 3, objective="log_det").summary()
    for table in (templates_table, rare_table, speed_table):
        if (options.only or "") in table.__name__:
            table(systems)
    if options.data and (options.only or "") in "model":
        model_table(data.csv_rows(options.data / "banking77.csv.gz"))
    report.finish()
