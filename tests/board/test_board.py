import csv
import re
from datetime import datetime

import httpx
import pytest
from playwright.sync_api import expect

from dockcast.services.waiting import wait_until
from dockcast_app.board.saved import save_board
from tests.support.commuters import HOMES, OFFICES, count_docks

pytestmark = pytest.mark.slow


@pytest.fixture
def api(server):
    with httpx.Client(base_url=server.url, timeout=120) as client:
        yield client


@pytest.fixture
def plan(town, api):
    """The served plan, once it rests on fresh counts."""
    count_docks(town)
    wait_until(lambda: api.get("/api/operators/town/plan").json()["moves"], "no moves")
    return api.get("/api/operators/town/plan").json()


def downloaded_rows(page, label):
    with page.expect_download() as download:
        page.get_by_text(label).click()
    with download.value.path().open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_the_api_serves_plan_curve_and_health(api, plan):
    assert [each["operator"] for each in api.get("/api/operators").json()] == ["pogoh", "town"]
    assert plan["moves"][0]["to_name"] == HOMES
    hours = api.get("/api/operators/town/forecast", params={"station_id": "H/1"}).json()
    in_rush = [
        hour["departures"]
        for hour in hours
        if plan["rush_start"] <= hour["hour"] < plan["rush_end"]
    ]
    assert sum(in_rush) == pytest.approx(9, rel=0.3)
    assert {each["operator"] for each in api.get("/api/health").json()} == {"pogoh", "town"}


@pytest.mark.parametrize(
    ("path", "detail"),
    [
        ("nowhere/plan", "No operator"),
        ("pogoh/moves.csv", "dockcast ingest"),
        ("town/forecast?station_id=x", "no forecast"),
    ],
)
def test_what_is_missing_is_explained(api, path, detail):
    answer = api.get(f"/api/operators/{path}")
    assert answer.status_code == 404
    assert detail in answer.json()["detail"]


def test_a_loopback_board_answers_only_to_its_own_name(api):
    assert api.get("/api/health", headers={"Host": "board.example"}).status_code == 400


@pytest.mark.parametrize("width", [1280, 360])
def test_a_dispatcher_sees_stops_map_and_curve_offline(page, server, plan, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(f"{server.url}/#operator=town")
    stops = page.locator("#work button")
    take = re.compile(rf"Take \d+{re.escape(OFFICES)}Van 1")
    expect(stops).to_contain_text([take, HOMES])
    expect(stops.first).to_contain_text(plan["tours"][0]["stops"][0]["arrive_at"][11:16])
    expect(stops.first).to_be_in_viewport()
    # The browser is not in the town's time zone.
    expect(page.locator("#rush")).to_have_text(re.compile("07:00–10:00|16:00–19:00"))
    expect(page.locator("#ages")).to_contain_text(re.compile(r"Docks counted \d+ (s|min) ago"))
    for risk in ("empty", "full", "unknown"):
        expect(page.locator(f"#map .dot.{risk}")).to_have_count(1)

    page.locator("#map .dot.full").click()
    expect(page.locator("#station-name")).to_have_text(OFFICES)
    expect(page.locator("#station-facts")).to_contain_text("28 bikes, 2 free docks")
    expect(page.locator("#curve .mean")).to_have_count(2)
    stops.last.click()
    expect(page.locator("#map .route.chosen")).to_have_count(1)
    assert downloaded_rows(page, "Tours CSV")[0]["name"] == f"'{OFFICES}"
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator("img, #simulated").count() == 0
    assert (page.outside, page.errors) == ([], [])


def test_the_page_refreshes_itself_and_owns_up_when_it_cannot(page, server, api, town, plan):
    page.clock.install()
    page.goto(f"{server.url}/#operator=town")
    expect(page.locator("#curve .mean")).to_have_count(2)

    page.context.set_offline(True)
    page.clock.fast_forward("06:00")
    expect(page.locator("#problem")).to_contain_text("cannot be reached")
    expect(page.locator("#targets-only")).to_contain_text("now too old")

    count_docks(town, age_s=900)
    wait_until(lambda: api.get("/api/operators/town/plan").json()["targets_only"], "still fresh")
    page.context.set_offline(False)
    page.clock.fast_forward("00:20")
    expect(page.locator("#targets-only")).to_contain_text("Dock counts are stale")
    expect(page.locator("#problem")).to_be_hidden()
    expect(page.locator("#work-title")).to_contain_text("Targets for")
    expect(page.locator("#map .dot.unknown")).to_have_count(3)
    assert page.errors == []


def test_choosing_a_city_without_trips_hides_the_last_ones_plan(page, server):
    page.goto(f"{server.url}/#operator=town")
    expect(page.locator("#plan-view")).to_be_visible()
    page.get_by_label("City", exact=True).select_option("pogoh")
    expect(page.locator("#problem")).to_contain_text("no day of trips")
    expect(page.locator("#plan-view")).to_be_hidden()

    page.get_by_role("link", name="Health").click()
    expect(page.locator("#health > li")).to_have_count(2)
    expect(page.locator("#health")).to_contain_text(re.compile(r"Last good day\d{4}-"))


def test_the_api_page_needs_no_internet(page, server):
    page.goto(f"{server.url}/docs")
    expect(page.locator(".opblock-summary-path")).to_contain_text(["/plan"])
    assert page.outside == []


def test_a_saved_copy_stands_alone_and_says_that_it_is_simulated(page, town, tmp_path):
    count_docks(town)
    marker = town.home.root / "SIMULATED"
    marker.touch()
    (plan,) = save_board(town.home, ["town"], tmp_path / "board.html")
    marker.unlink()
    page.context.set_offline(True)
    page.goto((tmp_path / "board.html").as_uri())
    expect(page.locator("#simulated")).to_be_visible()
    expect(page.locator("#saved")).to_contain_text("does not refresh")
    expect(page.locator("#station-name")).to_have_text(HOMES)
    expect(page.locator("#curve .mean")).to_have_count(2)
    rows = downloaded_rows(page, "Tours CSV")
    assert [int(row["bikes"]) for row in rows] == [stop.bikes for stop in plan.tours[0].stops]
    assert datetime.fromisoformat(rows[0]["rush_start"]) == plan.rush_start
    assert (page.outside, page.errors) == ([], [])
