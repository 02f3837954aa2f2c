import json
import re

import pytest
from playwright.sync_api import expect

from sieved import Summarizer
from tests.browser import card, dashboard, figure, press
from tests.dashboard.steps import (
    MARKUP,
    PHONE,
    confirm,
    download,
    enter_key,
    fits_a_phone,
    has_no_markup,
    open_menu,
)
from tests.processes import sieved_server
from tests.streams import TEMPLATES, blobs, log_lines, orders


def column(page, title):
    table = card(page, "Exemplars")
    at = table.locator("th").all_text_contents().index(title)
    return table.locator(f"td:nth-child({at + 1})").all_text_contents()


def test_creating_a_summary_with_the_keyboard_alone(page, server):
    page.goto("/")
    expect(page.get_by_text("No summaries yet")).to_be_visible()
    keys = page.keyboard
    for key in ("Tab", "Enter"):
        keys.press(key)
    expect(page.get_by_role("dialog")).to_contain_text("outliers")
    keys.type("errors")
    keys.press("Tab")
    keys.type("7")
    for key in ("Tab", "ArrowDown", "Tab", "End", "Tab", "2", "Enter"):
        keys.press(key)
    expect(page.get_by_text("7 unusual items of the last 2 hours")).to_be_visible()
    expect(page.get_by_text("No items yet")).to_be_visible()
    spec = server.http.get("/v1/summaries/errors").json()["spec"]
    assert (spec["k"], spec["objective"]["type"], spec["window"]["seconds"]) == (7, "log_det", 7200)


def test_a_refused_form_says_why_and_keeps_what_was_typed(page, server):
    server.http.put("/v1/summaries/taken", json={"k": 1})
    page.goto("/")
    press(page, "New summary")
    for name, why in [("taken", "another k"), ("a/b", "slash"), ("..", "address")]:
        page.get_by_label("Name").fill(name)
        press(page, "Create")
        expect(page.get_by_role("alert")).to_contain_text(why)
        expect(page.get_by_label("Name")).to_have_value(name)


def test_the_page_follows_changes_until_it_is_paused(page, server, opened):
    path = opened()
    server.http.post(f"{path}/items", json=log_lines(500))
    expect(figure(page, "Items seen")).to_have_text("500")
    kept = server.http.get(path).json()["items"]
    assert set(column(page, "text")) == {item["data"]["text"] for item in kept}
    assert column(page, "Share")[0] == f"{max(item['share'] for item in kept):.1%}"
    expect(card(page, "Map").locator(".point")).to_have_count(500 + len(TEMPLATES))
    expect(card(page, "Arrivals and departures").locator("li")).to_have_count(len(TEMPLATES))

    press(page, "Live")
    server.http.post(f"{path}/items", json=["one more"])
    page.wait_for_timeout(700)
    expect(figure(page, "Items seen")).to_have_text("500")
    press(page, "Paused")
    expect(figure(page, "Items seen")).to_have_text("501")
    expect(card(page, "Value over time").locator(".point")).to_have_count(2)

    server.http.delete(path)
    expect(page.get_by_text("There is no summary of this name")).to_be_visible()
    server.http.put(path, json={"k": 2})
    expect(figure(page, "Kept")).to_have_text("0 of 2")


def test_the_list_counts_filters_and_pages(page, server):
    for number in range(120):
        server.http.put(f"/v1/summaries/s{number:03}", json={"k": 1})
    page.goto("/")
    press(page, "Next")
    expect(page.get_by_text(re.compile(r"51.100 of 120"))).to_be_visible()
    page.get_by_label("Filter summaries").fill("s119")
    row = page.locator("tbody tr")
    expect(row).to_contain_text("idle")
    server.http.post("/v1/summaries/s119/items", json=blobs(1234).tolist())
    expect(row).to_contain_text(re.compile(r"1,234.*/s"))
    row.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("s119")


def test_records_sort_by_number_and_keep_long_ids_whole(page, opened):
    amounts = [5, 40, 300, None, -2]
    opened([{"id": 2**63 + at, "user": {"paid": paid}} for at, paid in enumerate(amounts)])
    press(page, "user.paid")
    assert column(page, "user.paid") == ["-2", "5", "40", "300", ""]
    press(page, "user.paid")
    assert column(page, "user.paid") == ["300", "40", "5", "-2", ""]
    assert column(page, "id")[0] == str(2**63 + 2)


def test_the_focus_stays_on_a_row_while_the_table_changes(page, server, opened):
    path = opened(["rare", "common", "common"])
    opener = page.get_by_role("button", name="Open exemplar 2")
    opener.focus()
    server.http.post(f"{path}/items", json=["rare"] * 9 + ["new"] * 5)
    expect(figure(page, "Items seen")).to_have_text("17")
    assert column(page, "text") == ["rare", "new", "common"]
    expect(opener).to_be_focused()


def test_sparse_vectors_tags_and_bare_vectors_are_readable(page, opened):
    opened([{"sparse": {"wool": 0.5, "red": 2}}], name="s", input="sparse")
    assert column(page, "sparse") == ["red: 2, wool: 0.5"]
    opened([{"tags": ["a", 1]}], name="t", input="tags")
    expect(page.get_by_role("cell", name="a, 1")).to_be_visible()
    opened([[1.5] * 64], name="v")
    expect(page.get_by_role("cell", name="1.5, 1.5")).to_be_visible()


def test_more_tabs_than_connections_all_stay_live(page, server, opened):
    path, tabs = opened(), [page.context.new_page() for _ in range(6)]
    for tab in tabs:
        tab.goto(page.url)
        expect(figure(tab, "Items seen")).to_have_text("0")
    server.http.post(f"{path}/items", json=["news"])
    for tab in tabs:
        expect(figure(tab, "Items seen")).to_have_text("1")


def test_markup_in_names_and_items_stays_text(page, server, opened):
    opened([{"id": MARKUP, "text": MARKUP, MARKUP: 1}, {"text": "plain"}], name=MARKUP)
    subscription = {"topic": "t", "summary": MARKUP}
    server.http.put("/v1/subscriptions/<b>", json=subscription).raise_for_status()

    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    assert MARKUP in column(page, "text")
    assert "1" in column(page, MARKUP)
    expect(card(page, "Arrivals and departures")).to_contain_text(MARKUP)
    expect(card(page, "Subscriptions")).to_contain_text("<b>")
    page.get_by_label("Items to try").fill(MARKUP)
    press(page, "Match")
    expect(card(page, "Match").locator("li")).to_contain_text(MARKUP)
    card(page, "Map").locator(".trace").last.locator(".point").first.hover(force=True)
    expect(card(page, "Map")).to_contain_text(MARKUP)
    page.get_by_role("cell", name=MARKUP).first.click()
    expect(page.get_by_role("dialog").get_by_role("heading")).to_have_text(f"Item {MARKUP}")
    assert has_no_markup(page)

    page.goto("/#/")
    expect(card(page, MARKUP).locator("li", has_text=MARKUP)).to_be_visible()
    assert has_no_markup(page)
    assert page.evaluate("window.ran") is None
    server.http.delete("/v1/subscriptions/<b>")


def test_the_policy_would_stop_markup_all_the_same(browser, server):
    with browser.new_page() as page:
        policy = page.goto(server.url).headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert not re.search(r"unsafe|https?:|data:|\*", policy)
        with pytest.raises(Exception, match="TrustedHTML"):
            page.evaluate("document.body.innerHTML = '<b>'")


def test_matching_records_and_vectors(page, opened):
    opened(orders(200))
    press(page, "Fill in an example")
    press(page, "Match")
    expect(card(page, "Match").locator("li")).to_contain_text("similarity 1.000")
    opened([[0, 0], [9, 9]], name="points")
    page.get_by_label("Items to try").fill("1 2\n1, 2, 3")
    press(page, "Match")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("Item 1.*wrong dimension"))


def test_downloads(page, server, opened):
    path = opened(log_lines(100))

    def downloaded(label):
        return download(page, label, menu="Download").read_bytes()

    assert downloaded("Exemplars as CSV") == server.http.get(f"{path}?format=csv").content
    assert json.loads(downloaded("Summary as JSON"))["seen"] == 100
    assert Summarizer.from_bytes(downloaded("Snapshot")).summary().seen == 100


def test_pinning_erasing_and_deleting(page, server, opened):
    path = opened([{"id": "a/b", "text": "first"}, {"id": "..", "text": "second"}])
    page.get_by_role("cell", name="first").click()
    press(page, "Pin")
    expect(page.get_by_role("button", name=re.compile("pinned"))).to_be_visible()
    page.get_by_role("cell", name="second").click()
    press(page, "Erase…")
    press(page, "Erase")
    expect(page.get_by_role("alert").last).to_contain_text("address")  # not the summary instead
    press(page, "Cancel")
    page.get_by_role("cell", name="first").click()
    press(page, "Erase…")
    press(page, "Erase")
    expect(figure(page, "Kept")).to_have_text("1 of 6")
    confirm(page, "Delete")
    expect(page.get_by_text("No summaries yet")).to_be_visible()
    assert server.http.get(path).status_code == 404


def test_a_phone_needs_no_sideways_scrolling_and_the_theme_is_kept(page, opened):
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    for items, name in [(orders(99), "r"), (["word" * 200, *log_lines(99)], "n" * 200)]:
        opened(items, name)
        expect(card(page, "Map").locator(".point").first).to_be_attached()
        assert fits_a_phone(page)
    page.goto("/#/")
    expect(card(page, "r").locator(".point").first).to_be_attached()
    assert fits_a_phone(page)

    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 18, 24)")
    press(page, "Use the light theme")
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(246, 247, 250)")


def test_keys_and_a_server_that_goes_away(browser, tmp_path):
    store, admin = f"sqlite:///{tmp_path}/store.db", {"Authorization": "Bearer secret"}
    with (
        sieved_server(store, SIEVED_ADMIN_KEY="secret") as server,
        dashboard(browser, server.url) as page,
    ):
        http = server.http
        http.put("/v1/tenants/acme", headers=admin)
        reader = http.post("/v1/tenants/acme/keys", json={"role": "read"}, headers=admin).json()
        theirs = admin | {"X-Tenant": "acme"}
        http.put("/v1/summaries/theirs", json={"k": 1}, headers=theirs)
        http.put("/v1/sketches/top", json={"type": "heavy_hitters"}, headers=theirs)
        http.post("/v1/sketches/top/items", json=["x", "x"], headers=theirs)
        http.put("/v1/subscriptions/s", json={"topic": "t", "sketch": "top"}, headers=theirs)

        page.goto("/")
        enter_key(page, "wrong")
        expect(page.get_by_role("alert")).to_contain_text("does not know that key")
        enter_key(page, " secret ")
        expect(page.get_by_text("No summaries yet")).to_be_visible()
        press(page, "Tenant: default")
        enter_key(page, reader["key"])
        expect(page.get_by_role("link", name="theirs")).to_be_visible()

        page.get_by_role("link", name="Sketches").click()
        buttons = page.locator("main button:visible:not(th *)")
        expect(card(page, "Subscriptions")).to_be_visible()
        expect(buttons).to_have_count(0)
        page.locator("td.name a").click()
        page.get_by_label("Keys", exact=True).fill("x")
        press(page, "Look up")
        expect(card(page, "Count of a key").locator("li")).to_have_text("x2This is exact.")
        expect(card(page, "Subscriptions").locator("strong")).to_have_text("s")
        open_menu(page, "More")
        expect(buttons).to_have_text(["Live", "Spec and fitted values", "Look up"])

        page.get_by_role("link", name="Summaries", exact=True).click()
        page.get_by_role("link", name="theirs").click()
        page.reload()
        expect(figure(page, "Items seen")).to_have_text("0")
        expect(page.get_by_role("button", name="Add a file")).to_be_hidden()
        assert page.evaluate("localStorage.length") == 0

        server.stop()
        expect(page.get_by_role("status").first).to_contain_text("does not answer")
        server.start()
        http.post("/v1/summaries/theirs/items", json=["back"], headers=theirs)
        expect(figure(page, "Items seen")).to_have_text("1")
        expect(page.get_by_role("status").first).to_be_empty()

        http.delete(f"/v1/tenants/acme/keys/{reader['id']}", headers=admin)
        expect(page.get_by_text("no longer accepted")).to_be_visible()
        expect(page.get_by_text("back", exact=True)).to_have_count(0)
