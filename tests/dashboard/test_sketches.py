import json
import re
import shlex
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.browser import card, drop, figure, press
from tests.dashboard.steps import (
    MARKUP,
    PHONE,
    confirm,
    download,
    fits_a_phone,
    has_no_markup,
    subscribe,
)


@pytest.fixture
def sketched(page, server):
    """Makes a sketch, opens its page, and gives its path."""

    def sketched(type, items, name="a", **spec):
        path = f"/v1/sketches/{quote(name)}"
        server.http.put(path, json={"type": type} | spec).raise_for_status()
        server.http.post(f"{path}/items", json=items).raise_for_status()
        page.goto(f"/#/sketches/{quote(name)}")
        expect(page.get_by_role("heading", level=1)).to_have_text(name)
        expect(figure(page, "Items seen")).to_have_text(f"{len(items):,}")
        return path

    return sketched


def ask(page, text):
    page.get_by_role("textbox").fill(text)
    page.keyboard.press("Control+Enter")
    return page.locator(".matches > li")


@pytest.mark.parametrize(
    ("downs", "type"), list(enumerate(["distinct", "heavy_hitters", "neighbors", "graph"]))
)
def test_the_keyboard_makes_each_type_with_the_servers_defaults_and_its_example_fits(
    page, server, downs, type
):
    page.goto("/")
    page.get_by_role("link", name="Sketches").press("Enter")
    expect(page.get_by_text("No sketches yet")).to_be_visible()
    for key in ("Tab", "Enter", "a", "Tab", *["ArrowDown"] * downs, "Enter"):
        page.keyboard.press(key)
    example = shlex.split(page.locator("pre").inner_text())[-1]
    assert server.http.put("/v1/sketches/a", json={"type": type}).status_code == 200
    server.http.post("/v1/sketches/a/items", json=json.loads(example)).raise_for_status()
    expect(figure(page, "Items seen")).to_have_text("1")
    expect(page.get_by_text("No items yet")).to_have_count(0)


def test_a_dropped_file_is_counted_exactly_and_then_within_bounds(page, server, tmp_path):
    (tmp_path / "visits.csv").write_text("user,page\nann,a\nbob,a\nann,b\n,c\n")
    page.goto("/#/sketches")
    expect(page.get_by_text("No sketches yet")).to_be_visible()
    drop(page, tmp_path / "visits.csv")
    page.get_by_label("Field of the key").fill("user")
    page.get_by_label("Most error").fill("0.01")
    press(page, "Create")
    expect(page.get_by_role("alert")).to_contain_text("the least is")
    page.get_by_label("Most error").fill("5")
    press(page, "Create")
    answer = card(page, "Distinct count")
    expect(answer).to_contain_text("2 different values of userThis is exact.")
    expect(figure(page, "Without a key")).to_have_text("1")

    now = server.http.post("/v1/sketches/visits/items", json=list(range(9000))).json()
    expect(answer).to_contain_text(f"{now['lower']:,} and {now['upper']:,}, with 99% confidence")
    page.get_by_role("link", name="← Sketches").click()
    expect(page.locator("tbody tr")).to_contain_text(f"≈{now['estimate']:,} keys")


def test_top_keys_of_either_sign_have_bars_and_ranges(page, server, sketched):
    noise = [{"key": key, "w": 1} for key in range(1000, 4000)]
    # Keys that were spilled before they grew are known only roughly.
    items = [*noise, {"key": 2000, "w": 8000}, {"key": 2001, "w": -4000}]
    path = sketched("heavy_hitters", items, weight_field="w", by="magnitude", width=64, top=2)
    first = server.http.get(path).json()["top"][0]
    assert first["lower"] < first["upper"]
    rows = card(page, "Top keys").locator("tbody tr")
    expect(rows.first).to_contain_text(f"{first['lower']:,.0f} to {first['upper']:,.0f}")
    expect(card(page, "Top keys")).to_contain_text("With 99% confidence, each true count")
    up, down = (bar.bounding_box() for bar in rows.locator(".length").all())
    whisker = rows.first.locator(".whisker").bounding_box()
    assert down["x"] + down["width"] == pytest.approx(up["x"], abs=1)
    assert up["width"] / down["width"] == pytest.approx(2, rel=0.05)
    assert whisker["x"] < up["x"] + up["width"] < whisker["x"] + whisker["width"]
    expect(ask(page, "2001")).to_contain_text(re.compile(r"between -[\d,]+ and -[\d,]+, with 99%"))


def test_keys_stay_text_and_whole_and_fit_a_phone(page, sketched):
    page.set_viewport_size(PHONE)
    items = [{"key": MARKUP, "w": 1234.56}, {"key": 2**63, "w": 2}, {"key": "k" * 200, "w": 1}]
    sketched("heavy_hitters", items, MARKUP, weight_field="w")
    expect(page.locator("td.key")).to_have_text([MARKUP, str(2**63), "k" * 200])
    expect(ask(page, f"{MARKUP}\n{2**63}\nnobody")).to_have_text(
        [f"{each}This is exact." for each in (f"{MARKUP}1,234.56", f"{2**63}2", "nobody0")]
    )
    for address in (page.url, "/#/sketches"):
        page.goto(address)
        expect(page.locator("tbody")).to_contain_text(MARKUP)
        assert has_no_markup(page)
        assert fits_a_phone(page)


def test_neighbours_of_texts_and_of_vectors(page, sketched):
    sketched("neighbors", [MARKUP, MARKUP, "disk is full", "quite another thing"])
    expect(card(page, "Near-duplicates")).to_contain_text(re.compile("25.0%.*This is exact"))
    lines = ask(page, f"{MARKUP}\nnothing alike")
    expect(lines).to_contain_text(["2 neighbours", "none found"])
    expect(lines.locator("li .line")).to_have_text([MARKUP] * 2)

    sketched("neighbors", [[0, 0], [9, 9]], "points", metric="l2", radius=6)
    expect(ask(page, "3, 4").locator("li")).to_contain_text("distance 5")
    ask(page, "1 2 3")
    expect(page.get_by_role("alert")).to_contain_text("dimension")


def test_a_graphs_size_cuts_and_sparsifier(page, server, sketched):
    edges = [{"source": a, "target": b, "weight": 1.5} for a, b in ("ab", "bc", "ca", "cd")]
    path = sketched("graph", edges)
    expect(card(page, "Graph")).to_contain_text("4 nodes, with edges that weigh 6 in all")
    expect(ask(page, "a\nb\nzed")).to_have_text(
        "a, b, zed3This is exact.The graph lacks 1 of these."
    )
    table = server.http.get(f"{path}/sparsifier?format=csv").content
    assert download(page, "Sparsifier as CSV").read_bytes() == table

    sketched("graph", edges, "rough", exact=False, sparsifier_edges=0)
    expect(ask(page, "d")).to_contain_text("with 99% confidence")
    expect(card(page, "Graph")).to_contain_text("the spec keeps none")
    expect(page.get_by_role("button", name="Sparsifier as CSV")).to_be_hidden()


def test_snapshot_reset_delete_and_another_type_under_the_name(page, server, sketched):
    path = sketched("heavy_hitters", ["x", "x"])
    snapshot = download(page, "Snapshot", menu="Download").read_bytes()
    copy = server.http.put("/v1/sketches/copy/snapshot", content=snapshot)
    assert copy.json()["seen"] == 2
    expect(ask(page, "x")).to_have_count(1)

    confirm(page, "Reset")
    expect(page.get_by_text("No items yet")).to_be_visible()
    server.http.post(f"{path}/items", json=["y"])
    expect(page.locator("td.key")).to_have_text("y")
    expect(page.locator(".matches li")).to_have_count(0)

    server.http.delete(path)
    expect(page.get_by_text("There is no sketch of this name")).to_be_visible()
    server.http.put(path, json={"type": "distinct"})
    server.http.post(f"{path}/items", json=["z"])
    expect(card(page, "Distinct count")).to_contain_text("1 different value of key")
    confirm(page, "Delete")
    expect(page.locator("td.name")).to_have_text("copy")


def test_a_sketch_and_a_summary_of_one_name_each_show_their_own_subscriptions(
    page, server, opened, sketched
):
    routed = {"topic": "t", "route": "key", "template": {"type": "distinct"}}
    server.http.put("/v1/subscriptions/routed", json=routed).raise_for_status()
    names = card(page, "Subscriptions").locator("strong")
    for open_one, own in [
        (opened, ["t to a"]),
        (lambda: sketched("distinct", ["x"]), ["routed", "t to sketch a"]),
    ]:
        open_one()
        subscribe(page, "t")
        expect(names).to_have_text(own)
    assert server.http.get("/v1/subscriptions/t to sketch a").json()["spec"]["sketch"] == "a"
    page.goto("/#/sketches")
    expect(card(page, "All sketches")).to_be_visible()
    expect(card(page, "Subscriptions")).to_contain_text("to sketches by key")
    expect(page.get_by_role("link", name="a", exact=True).last).to_have_attribute(
        "href", "#/sketches/a"
    )
