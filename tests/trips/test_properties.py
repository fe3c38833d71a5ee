"""Rule 2: features depend only on the current files."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dockcast.home import Home
from dockcast.trips.merge import build as build_module
from dockcast.trips.verify import faults
from tests.support.town import Town, day_of_trips, trip

FIRST = datetime(2024, 6, 29, 0, 0, 1)
JUNK = [{"lasting": -30}, {"lasting": 90_000}, {"rider": "staff"}, {"ended": "never"}]

# Minutes after FIRST, over three days that include a month's end; origin; destination; fault.
rides = st.lists(
    st.tuples(
        st.integers(0, 3 * 1440 // 5).map(lambda step: 5 * step),
        st.sampled_from("ABC"),
        st.sampled_from("ABC"),
        st.one_of(st.none(), st.none(), st.sampled_from(JUNK)),
    ),
    min_size=1,
    max_size=40,
    unique_by=lambda ride: ride[0],
)
known_by = st.sampled_from(["id", "bike", "fields"])


def as_rows(drawn, kind):
    return [
        trip(
            f"t{minute}" if kind == "id" else None,
            FIRST + timedelta(minutes=minute),
            origin,
            destination,
            bike="7" if kind == "bike" else None,
            origin_name=f"{origin} from day {minute // 2000}",
            **(fault or {}),
        )
        for minute, origin, destination, fault in drawn
    ]


def new_town(folders):
    return Town(Home.open(folders.mktemp("home")))


@pytest.mark.slow
@settings(max_examples=12)
@given(rides, known_by, st.data())
def test_order_splitting_overlap_and_reruns_change_nothing(tmp_path_factory, drawn, kind, data):
    rows = as_rows(drawn, kind)
    whole, in_pieces = new_town(tmp_path_factory), new_town(tmp_path_factory)
    whole.ingest("all.csv", rows)
    files_of_row = [data.draw(st.sets(st.integers(0, 2), min_size=1)) for _ in rows]
    files = [
        data.draw(
            st.permutations([row for row, of in zip(rows, files_of_row, strict=True) if n in of])
        )
        for n in range(3)
    ]
    for n in data.draw(st.permutations([0, 1, 2, data.draw(st.integers(0, 2))])):
        report = in_pieces.ingest(f"piece{n}.csv", files[n])
        accounted = report.accepted + report.duplicates + sum(report.quarantined.values())
        assert accounted == len(files[n])
    assert in_pieces.features() == whole.features()


@pytest.mark.slow
@settings(max_examples=12)
@given(rides, known_by)
def test_only_sound_trips_are_counted(tmp_path_factory, drawn, kind):
    town = new_town(tmp_path_factory)
    town.ingest("all.csv", as_rows(drawn, kind))
    expected = Counter(
        (origin, f"{FIRST + timedelta(minutes=minute):%m-%d %H}-04:00")
        for minute, origin, _, fault in drawn
        if fault is None
    )
    assert {(s, hour): out for s, hour, out, _ in town.hourly() if out} == expected


def test_a_reader_keeps_its_snapshot_across_a_correction(town):
    town.ingest("2024-06-03.csv", day_of_trips("2024-06-03", 24))
    snapshot = town.history
    town.ingest("2024-06-03.csv", day_of_trips("2024-06-03", 24)[4:])
    assert snapshot.hourly()["departures"].sum() == 24
    assert town.history.hourly()["departures"].sum() == 20


def test_retired_tables_are_deleted_and_current_ones_are_not(town, monkeypatch):
    monkeypatch.setattr(build_module, "_KEEP_RETIRED", timedelta(seconds=-1))
    for day in ("2024-06-03", "2024-06-04"):
        town.ingest(f"{day}.csv", day_of_trips(day))
    stored = {*town.home.lake.list("merged"), *town.home.lake.list("gated")}
    assert stored == town.history.manifest.object_keys


def test_builds_at_the_same_time_lose_nothing(town):
    days = [f"2024-06-0{n}" for n in range(1, 7)]
    published = []

    def ingest(day):
        gated = town.gate(f"{day}.csv", day_of_trips(day) + day_of_trips(days[0]))
        town.build(gated, lambda history: published.append(history.revision))

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(ingest, days))
    assert published == sorted(published)
    assert published[-1] == town.history.revision
    assert town.history.hourly()["departures"].sum() == 6 * 24
    assert list(faults(town.home.lake, town.mapping)) == []


def test_a_rerun_publishes_what_a_crash_left_unpublished(town):
    def crash(history):
        raise ConnectionError

    gated = town.gate("trips.csv", day_of_trips("2024-06-03"))
    with pytest.raises(ConnectionError):
        town.build(gated, crash)
    published = []
    town.build(gated, published.append)
    assert [history.hourly()["departures"].sum() for history in published] == [24]
