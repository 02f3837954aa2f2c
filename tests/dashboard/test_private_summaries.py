import json
import re
import shlex
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.browser import card, dashboard, drop, figure, press
from tests.dashboard.steps import (
    MARKUP,
    PHONE,
    enter_key,
    fits_a_phone,
    has_no_markup,
    open_menu,
    subscribe,
)
from tests.processes import sieved_server, wait_until

CANDIDATES = [
    {"id": name, "vector": [at, at], "street": f"{name} street"} for at, name in enumerate("abc")
]
SPEC = {"k": 1, "candidates": CANDIDATES, "budget": 1}


@pytest.fixture
def name(request):
    """What a name has spent outlives it, so each test needs its own."""
    return request.node.name[-40:]


@pytest.fixture
def private(page, server, name):
    """Makes a private summary with releases of these epsilons, opens it, and gives its path."""

    def private(*epsilons, name=name, **spec):
        path = f"/v1/private-summaries/{quote(name)}"
        server.http.put(path, json=SPEC | spec).raise_for_status()
        for epsilon in epsilons:
            server.http.post(f"{path}/releases", json={"epsilon": epsilon}).raise_for_status()
        page.goto(f"/#/private-summaries/{quote(name)}")
        expect(figure(page, "Releases")).to_have_text(str(len(epsilons)))
        return path

    return private


def epsilon_box(page):
    return page.get_by_label("Epsilon", exact=True)


def test_from_a_dropped_file_to_a_release(page, server, tmp_path):
    rides = tmp_path / "rides.csv"
    rides.write_text("x,y,rider\n" + "".join(f"2,2.1,{at}\n" for at in range(2000)))
    (tmp_path / "stands.json").write_text(json.dumps(CANDIDATES))

    def create():
        page.goto("/#/private-summaries")
        expect(page.get_by_role("heading", level=1)).to_have_text("Private summaries")
        drop(page, rides)
        page.get_by_label("Most to pick").fill("1")
        page.get_by_label("Or a file of candidates").set_input_files(tmp_path / "stands.json")
        page.get_by_label("Field of the person").fill("rider")
        page.get_by_label("Fields of the numbers").fill("x, y")
        press(page, "Create")

    create()
    expect(page.get_by_text("Added 2,000 items.")).to_be_visible()
    expect(card(page, "Budget")).to_contain_text(re.compile("each person.*one value of rider"))
    example = json.loads(shlex.split(page.locator("pre").inner_text())[-1])
    server.http.post("/v1/private-summaries/rides/items", json=example).raise_for_status()

    epsilon_box(page).fill("0.7")
    expect(page.get_by_text("This will leave epsilon 0.3.")).to_be_visible()
    page.keyboard.press("Enter")
    expect(card(page, "Picks").locator("td")).to_have_text(["1", "c", "c street", "2, 2"])
    expect(card(page, "Budget")).to_contain_text("0.7 of 1 spent0.3 left")
    expect(page.get_by_role("meter")).to_have_attribute("aria-valuenow", "70")
    everything = page.locator("main").text_content()
    assert not re.search(r"Items seen|Rate|Value|Snapshot|Reset|fitted|NaN|undefined", everything)

    create()
    expect(page.get_by_role("alert")).to_contain_text("exists and may have items")
    expect(page.locator("tbody td")).to_have_text(["rides", "each person", "0.3 of 1", "1"])


def test_pasted_candidates_are_checked_and_keep_long_ids(page, server):
    page.goto("/#/private-summaries")
    press(page, "New private summary")
    page.get_by_label("Name").fill("pasted")
    for text, why in [("", "JSON array"), ("[{", "not JSON"), ('[{"id": 1}]', "vector")]:
        page.get_by_label("Public candidates").fill(text)
        press(page, "Create")
        expect(page.get_by_role("alert")).to_contain_text(why)
    candidates = [{"id": 2**62 + 1, "vector": [1, 2, 3]}]
    page.get_by_label("Public candidates").fill(json.dumps(candidates))
    page.get_by_label("Distance").select_option("l1")
    page.get_by_label("Reach").fill("4")
    press(page, "Create")
    expect(card(page, "Budget")).to_contain_text("A person with many records is protected less")
    expect(card(page, "Candidates")).to_be_hidden()
    spec = server.http.get("/v1/private-summaries/pasted").json()["spec"]
    assert spec["candidates"] == candidates
    assert spec["utility"] == {"metric": "l1", "scale": 4, "cost": 0}


def test_a_file_dropped_on_the_form_is_never_taken_for_public_candidates(page, tmp_path):
    (tmp_path / "rides.json").write_text(json.dumps(CANDIDATES))
    page.goto("/#/private-summaries")
    press(page, "New private summary")
    drop(page, tmp_path / "rides.json")
    expect(page.get_by_label("Files to start with")).to_have_value(re.compile("rides.json"))
    expect(page.get_by_label("Or a file of candidates")).to_have_value("")


def test_neither_a_double_click_nor_a_lost_answer_spends_twice(page, server, private):
    path = private()
    for number, delay in enumerate((0, 300), 1):
        epsilon_box(page).fill("0.1")
        page.get_by_role("button", name="Release", exact=True).click(click_count=2, delay=delay)
        expect(card(page, "Picks")).to_contain_text(f"Release {number} picked")
        expect(epsilon_box(page)).to_have_value("")

    def lose_answer(route):
        route.fetch()
        route.abort()

    page.route("**/releases", lose_answer, times=1)
    epsilon_box(page).fill("0.1")
    press(page, "Release")
    expect(page.get_by_role("alert")).to_contain_text("spends nothing twice")
    press(page, "Release")
    expect(epsilon_box(page)).to_have_value("")
    assert server.http.get(path).json()["spent"]["epsilon"] == 0.3


def test_delta_is_asked_for_where_needed_and_the_budget_ends(page, private):
    private(budget={"epsilon": 1, "delta": 3e-6})
    spending, delta = card(page, "Make a release"), page.get_by_label("Delta", exact=True)
    expect(delta).to_be_hidden()
    epsilon_box(page).fill("2")
    expect(spending).to_contain_text("Only epsilon 1 is left.")
    press(page, "Release")
    expect(page.get_by_role("alert")).to_contain_text("is left")
    epsilon_box(page).fill("1")
    page.get_by_label("Method").select_option("advanced_composition")
    delta.fill("1e-6")
    press(page, "Live")  # a release resumes the page
    expect(spending).to_contain_text("This will leave epsilon 0 and delta 2e-6.")
    press(page, "Release")
    expect(card(page, "Budget")).to_contain_text("1e-6 of 3e-6 spent2e-6 left")
    expect(page.get_by_text("The budget is used up")).to_be_visible()
    expect(epsilon_box(page)).to_be_hidden()


def test_every_release_can_be_chosen_until_the_name_is_deleted(page, server, private):
    held = []  # so that drawings wait together for the chart library
    page.route("**/plotly.min.js", lambda route: held.append(route))
    path = private(*[0.01] * 12)
    rows = card(page, "Releases").locator("tbody tr")
    expect(rows).to_have_count(10)
    # Small pages, so that it must follow `next`.
    page.route(
        "**/releases?*", lambda route: route.continue_(url=route.request.url.replace("=1000", "=5"))
    )
    press(page, "Show earlier releases")
    expect(rows).to_have_count(12)
    page.get_by_label("Show release 1", exact=True).press("Enter")
    server.http.post(f"{path}/releases", json={"epsilon": 0.01})
    expect(rows).to_have_count(13)
    [item] = server.http.get(f"{path}/releases/1").json()["items"]
    expect(card(page, "Picks")).to_contain_text(re.compile(f"Release 1 .*{item['id']} street"))
    held[0].continue_()
    page.wait_for_selector(".chart .point")
    chart, across = page.locator(".chart"), [[0, 1, 2], item["vector"][:1]]
    wait_until(lambda: chart.evaluate("chart => chart.data.map(trace => trace.x)") == across)

    open_menu(page, "More")
    press(page, "Delete…")
    expect(page.get_by_role("dialog")).to_contain_text("What was spent stays spent")
    press(page, "Delete")
    expect(page.get_by_text("No private summaries yet")).to_be_visible()
    private()
    expect(figure(page, "Epsilon left")).to_have_text("0.87")
    expect(page.get_by_text("No releases yet")).to_be_visible()


def test_text_stays_text_and_fits_a_phone(page, private):
    page.set_viewport_size(PHONE)
    candidates = [{"id": MARKUP, "vector": [0, 0], MARKUP: "k" * 200}]
    private(0.5, name=MARKUP, candidates=candidates, person_field=MARKUP)
    expect(card(page, "Picks")).to_contain_text(MARKUP)
    page.locator(".chart .point").last.hover(force=True)
    expect(page.locator(".stream-map p")).to_contain_text(MARKUP)
    for address, part in ((page.url, "Budget"), ("/#/private-summaries", "All private summaries")):
        page.goto(address)
        expect(card(page, part)).to_contain_text(MARKUP)
        assert has_no_markup(page)
        assert fits_a_phone(page)


def test_a_subscriptions_counts_are_hidden(page, private, name):
    private()
    subscribe(page, "t")
    hidden = f"From t to {name} · lag, counts and errors are hidden for privacy"
    expect(page.get_by_text(hidden)).to_be_visible()
    page.get_by_role("link", name="← Private summaries").click()
    expect(card(page, "All private summaries")).to_be_visible()
    expect(page.get_by_text(hidden)).to_be_visible()


def test_a_read_key_sees_releases_and_cannot_make_one(browser, tmp_path):
    path, admin = "/v1/private-summaries/a", {"Authorization": "Bearer secret", "X-Tenant": "acme"}
    with (
        sieved_server(f"sqlite:///{tmp_path}/store.db", SIEVED_ADMIN_KEY="secret") as server,
        dashboard(browser, server.url) as page,
    ):
        http = server.http
        http.put("/v1/tenants/acme", headers={"Authorization": admin["Authorization"]})
        reader = http.post("/v1/tenants/acme/keys", json={"role": "read"}, headers=admin).json()
        http.put(path, json=SPEC, headers=admin)
        http.post(f"{path}/releases", json={"epsilon": 0.5}, headers=admin)
        page.goto("/#/private-summaries/a")
        enter_key(page, reader["key"])
        expect(card(page, "Picks")).to_be_visible()
        buttons = page.locator("main button:visible:not(table *)")
        expect(buttons).to_have_text(["Live", "Release 1 as JSON"])
