from urllib.parse import quote

import numpy as np
import pytest
from playwright.sync_api import expect

from sieved import Model
from tests.browser import card, figure, press
from tests.dashboard.steps import (
    MARKUP,
    PHONE,
    confirm,
    download,
    fits_a_phone,
    has_no_markup,
)
from tests.oracles import detections, facility_location, signed

NAMES = [MARKUP, *(f"s{at}" for at in range(1, 12))]
SENSORS = facility_location(detections(len(NAMES), events=300))


def path_of(name):
    return f"/v1/learners/{quote(name)}"


def answer(server, name, oracle, pages=1000):
    for _ in range(pages):
        reply = server.http.post(f"{path_of(name)}/sets").raise_for_status().json()
        if reply["status"] != "learning":
            break
        asked = reply["page"]
        values = oracle(np.array([[each in one for each in NAMES] for one in asked["sets"]]))
        told = {"batch": asked["batch"], "start": asked["start"], "values": values.tolist()}
        server.http.post(f"{path_of(name)}/values", json=told).raise_for_status()
    return server.http.get(path_of(name)).json()


def learned(server, name, oracle, **spec):
    server.http.put(path_of(name), json={"names": NAMES, "checks": 60} | spec).raise_for_status()
    return answer(server, name, oracle)


def noisy(sets):
    return SENSORS(sets) + np.random.default_rng(len(sets)).normal(0, 0.01, len(sets))


def test_from_the_form_to_a_model(page, server):
    page.goto("/#/learners")
    press(page, "Create a learner")
    expect(page.locator("input[type=file]")).to_have_count(0)
    page.get_by_label("Name", exact=True).fill(MARKUP)
    page.get_by_label("Names of the elements").fill("\n".join(NAMES))
    expect(page.get_by_label("Elements", exact=True)).to_have_value("12")
    page.get_by_label("It is a coverage function").check()
    press(page, "Create")
    advice = card(page, "Nobody has answered yet")
    expect(advice).to_contain_text(f'Client("{server.url}").learner("<img src=x onerror=\\"')
    expect(page.get_by_role("button", name="Add a file")).to_have_count(0)

    halfway = answer(server, MARKUP, SENSORS, pages=8)
    expect(card(page, "Learning")).to_contain_text(f"round {halfway['round']} of 12")
    expect(card(page, "Learning")).to_contain_text("two-wave SSFT")
    expect(advice).to_be_hidden()

    done = answer(server, MARKUP, SENSORS)
    expect(card(page, "Model").get_by_role("heading")).to_have_text("Exact")
    expect(card(page, "Model")).to_contain_text("Passes the sign test")
    expect(figure(page, "Coefficients")).to_have_text(str(done["coefficients"]))
    expect(card(page, "Top coefficients")).to_contain_text(MARKUP)
    assert has_no_markup(page)
    assert Model.load(download(page, "Model", menu="Download")).names == NAMES

    confirm(page, "Delete")
    expect(page.get_by_text("No learners yet")).to_be_visible()


def test_more_coefficients_on_a_phone(page, server):
    done = learned(server, "a", signed(len(NAMES), 40))
    page.set_viewport_size(PHONE)
    page.goto("/#/learners/a")
    rows = card(page, "Top coefficients").locator("tbody tr")
    expect(rows.locator(".relation")).to_have_text([each["relation"] for each in done["top"]])
    expect(card(page, "Model")).to_contain_text("Does not pass the sign test")
    press(page, "Show up to 1,000")
    expect(rows).to_have_count(len(server.http.get("/v1/learners/a/coefficients").json()["top"]))
    assert fits_a_phone(page)
    assert page.locator("#kinds").evaluate("tabs => tabs.scrollWidth <= tabs.clientWidth")


@pytest.mark.parametrize(
    ("status", "oracle", "spec"),
    [
        ("approximate", noisy, {}),
        ("failed", SENSORS, {"support": [[]]}),
        ("capped", SENSORS, {"max_queries": 20}),
    ],
    ids=["approximate", "failed", "capped"],
)
def test_a_model_that_is_not_exact_says_so_everywhere(page, server, opened, status, oracle, spec):
    message = learned(server, "rough", oracle, **spec)["message"].replace("`", "")
    label = f"Not exact: {status}"
    page.goto("/#/learners")
    page.get_by_role("cell", name=label).click()
    expect(card(page, "Model").get_by_role("heading")).to_have_text(label)
    expect(card(page, "Model")).to_contain_text(message, ignore_case=True)

    objective = {"type": "learned", "learner": "rough", "accept_inexact": True}
    opened([{"id": name} for name in NAMES], objective=objective)
    expect(page.get_by_text("6 items, by the inexact model of the learner rough")).to_be_visible()
    expect(card(page, "Model").get_by_role("heading")).to_have_text(label)
    for meaningless in (card(page, "Map"), card(page, "Match"), page.get_by_text("Share")):
        expect(meaningless).to_be_hidden()
    card(page, "Model").get_by_role("link", name="rough").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("rough")
