"""One item at a time, very many summaries, and ten times the usual size."""

import time

import uvloop

from benchmarks import report
from benchmarks.everything import streams
from benchmarks.everything.limits import FORMATS
from benchmarks.service import call_each, start_up
from benchmarks.usage import usage_of

SINGLES, SUMMARIES, USUAL = 300, 10_000, 30_000
_JSON = FORMATS["JSON"]


def _milliseconds(server, line, bodies):
    return 1e3 * sum(uvloop.run(call_each(server, line, _JSON.media_type, bodies))) / len(bodies)


def single_items(servers, features):
    columns = "Feature", "Library", "HTTP", "Times a bare request"
    report.table("Milliseconds for one item, after 20,000", *columns)
    for feature in features:
        path, reducer = f"/v1/{feature.collection}/single", feature.new()
        reducer.update(streams.as_python(streams.items(feature.stream, 0, 20_000)))
        if hasattr(reducer, "to_bytes"):
            servers.api.http.put(f"{path}/snapshot", content=reducer.to_bytes()).raise_for_status()
        else:
            servers.api.http.put(path, json=feature.spec).raise_for_status()
        table = streams.items(feature.stream, 20_000, SINGLES)
        bodies = [_JSON.encode(table.slice(at, 1)) for at in range(SINGLES)]
        start = time.perf_counter()
        for body in bodies:
            reducer.update(body, content_type=_JSON.media_type)
        own = 1e3 * (time.perf_counter() - start) / SINGLES
        served = _milliseconds(servers.api, f"POST {path}/items", bodies)
        bare = _milliseconds(servers.plain, "POST /dropped", bodies)
        report.row(feature.name, f"{own:.2f}", f"{served:.2f}", f"{served / bare:.1f}x")
        servers.api.http.delete(path)


def many_summaries(servers):
    columns = "Summaries", "Create", "Ingest 20 items", "Read", "A page of the list", "Server, MB"
    report.table("Milliseconds for each call", *columns)
    api, body, made = servers.api, _JSON.encode(streams.items("vectors", 0, 20)), 0

    def each(method, suffix, numbers, **request):
        start = time.perf_counter()
        for number in numbers:
            api.http.request(method, f"/v1/summaries{suffix.format(number)}", **request)
        return f"{1e3 * (time.perf_counter() - start) / len(numbers):.1f}"

    for count in (SUMMARIES // 10, SUMMARIES):
        new, items = range(made, made := count), {"headers": {"Content-Type": _JSON.media_type}}
        cells = [
            each("PUT", "/many-{}", new, json={"k": 10}),
            each("POST", "/many-{}/items", new, content=body, **items),
            each("GET", "/many-{}", range(0, count, count // 500)),
            each("GET", "", range(20)),
        ]
        assert api.http.get(f"/v1/summaries/many-{count - 1}").json()["seen"] == 20
        report.row(f"{count:,}", *cells, f"{usage_of(api).megabytes:.0f}")


def tenfold(features):
    title = f"From {USUAL:,} items to ten times as many, in the library"
    report.table(title, "Feature", "Time", "State")
    for feature in (each for each in features if each.stream != "wide vectors"):
        reducer, seconds, held = feature.new(), [], []
        for start in range(0, 10 * USUAL, USUAL):
            batch = streams.as_python(streams.items(feature.stream, start, USUAL))
            seconds.append(report.timed(lambda r=reducer, b=batch: r.update(b), 1)[0])
            held.append(
                sum(len(row) for t in reducer._reducer.state().values() for row in t.values())
            )
        growth, may_grow = sum(seconds) / seconds[0], feature.collection != "summaries"
        memory = report.check(
            held[-1] < (11 if may_grow else 3) * held[0], f"{held[-1] / held[0]:.1f}x"
        )
        report.row(feature.name, report.check(growth < 13, f"{growth:.1f}x"), memory)


def run(servers, features):
    single_items(servers, features)
    many_summaries(servers)
    tenfold(features)
    start_up(servers.redis)
