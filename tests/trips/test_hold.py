"""Rule 7: a hold is for a break, not for a habit."""

import zipfile
from datetime import date, timedelta

import pytest

from dockcast.trips.gate import gating
from dockcast.trips.gate.gating import gate_deliveries
from dockcast.trips.landing.gated import Gated
from dockcast.trips.selection.holds import holds
from tests.support.town import COLUMNS, City, Town, day_of_trips, write_mapping

DATED = "2024-06-03.csv"
DIVVY_HEADER = (
    "ride_id,rideable_type,started_at,ended_at,start_station_name,start_station_id,"
    "end_station_name,end_station_id,start_lat,start_lng,end_lat,end_lng,member_casual\n"
)
CHICAGO, NEW_YORK = "41.88,-87.63", "40.74,-73.99"


def gated(rows, **quarantined):
    return Gated(folder="", rows_read=rows, quarantined=quarantined)


def with_corrupt(day, corrupt, rows=100):
    return day_of_trips(day, rows - corrupt) + day_of_trips(day, corrupt, "bad", lasting=-1)


def divvy_file(place, day):
    rows = (
        f"{place[:2]}{day}x{n},classic_bike,{day} {6 + n // 10:02}:{n % 10 * 5:02}:{place[:2]},"
        f"{day} 23:00:00,Here,{place[:2]}1,There,{place[:2]}2,{place},{place},member\n"
        for n in range(150)
    )
    return (DIVVY_HEADER + "".join(rows)).encode()


def apply_new_rules(town):
    return town.build(gate_deliveries(town.home, town.mapping, town.deliveries))


@pytest.mark.parametrize(
    ("usual_percent", "file", "is_held"),
    [
        (None, gated(100, bad_time=51), True),
        (None, gated(100, bad_time=50), False),
        (None, gated(99, bad_time=99), False),
        (None, gated(100, non_public=90), False),
        (0, gated(100, too_long=5), False),
        (0, gated(100, too_long=6), True),
        (2, gated(100, too_long=10), False),
        (2, gated(100, too_long=11), True),
        (10, gated(100, too_long=25), False),
        (10, gated(100, too_long=26), True),
    ],
)
def test_the_share_of_corrupt_rows_that_holds_a_file(town, usual_percent, file, is_held):
    near = [] if usual_percent is None else [gated(100, bad_time=usual_percent)]
    assert [hold.cause for hold in holds(town.mapping, file, near)] == ["corrupt"] * is_held


def test_a_jump_from_2_to_30_percent_corrupt_is_held_and_the_next_day_is_not(town):
    for day, corrupt in enumerate([2, 2, 2, 30, 2], start=1):
        town.ingest(f"2024-06-0{day}.csv", with_corrupt(f"2024-06-0{day}", corrupt))
    assert town.states() == ["served", "served", "served", "held", "served"]
    assert "30% of its 100 rows are corrupt, where 2.0% is usual" in town.files()[3].problem
    assert town.served() == 4 * 98


def test_a_season_after_a_closed_winter_is_not_held(town):
    files = []
    for day in (date(2023, 2, 20) + timedelta(days=n) for n in range(20)):
        rows = day_of_trips(day, 3) if day.month == 2 else with_corrupt(day, 16, rows=200)
        files.append(town.file(f"{day}.csv", rows))
    town.build(town.gate_files(files))
    assert town.states() == ["served"] * 20


@pytest.mark.parametrize("name", [DATED, "2024-06-04.csv"])
def test_a_new_york_file_sent_to_chicago_is_held(home, name):
    divvy = City(home, "divvy")
    divvy.ingest(DATED, divvy_file(CHICAGO, "2024-06-03"))
    before = divvy.features()
    (file,) = divvy.ingest(name, divvy_file(NEW_YORK, name[:10])).files
    assert (file.status, file.accepted, file.held) == ("held", 0, 150)
    assert "another city's: its trips start 1,1" in file.problem
    assert divvy.features() == before


def test_another_citys_file_is_held_even_as_the_first(home):
    report = City(home, "divvy").ingest(DATED, divvy_file(NEW_YORK, "2024-06-03"))
    assert (report.accepted, report.held) == (0, 150)


def test_without_coordinates_another_citys_file_is_known_by_its_stations(town):
    def day(number, city):
        rows = enumerate(day_of_trips(f"2024-06-0{number}", 100))
        return [row | {"origin": f"{city} {n % 10}"} for n, row in rows]

    files = [town.file(f"{n}.csv", day(n, "there" if n == 8 else "here")) for n in range(1, 10)]
    town.build(town.gate_files(files))
    assert town.states() == [*["served"] * 7, "held", "served"]


def test_a_file_that_stops_in_a_row_is_held_if_it_is_not_sorted_by_time(town):
    rows = day_of_trips("2024-06-03", 100) + day_of_trips("2024-06-04", 100)
    by_bike = [row for bike in range(10) for row in rows[bike::10]]
    for name, content in (("sorted.csv", rows), ("by_bike.csv", by_bike)):
        town.ingest(name, town.file(name, content).read_bytes()[:-40])
    assert town.states() == ["served", "held"]


def test_a_file_whose_rides_have_lost_their_ends_is_held(town):
    town.ingest(DATED, day_of_trips("2024-06-03", 100))
    report = town.ingest(DATED, day_of_trips("2024-06-03", 100, destination=None, ended=""))
    assert "100% of its rides have no end" in report.files[0].problem


def test_different_rides_with_one_id_are_all_served(town):
    rows = [row | {"id": 0} for row in day_of_trips("2024-06-03", 1000)]
    report = town.ingest(DATED, rows)
    assert (report.accepted, report.duplicates) == (1000, 0)
    assert town.ingest("again.csv", rows).duplicates == 1000
    assert town.served() == 1000


def test_a_file_that_is_mostly_its_own_copies_is_held(town):
    (file,) = town.ingest(DATED, day_of_trips("2024-06-03", 40) * 3).files
    assert "67% of its trips repeat one of its own" in file.problem
    assert (town.release().accepted, town.served()) == (40, 40)


def two_layouts(home):
    second = {"when": "start_time", "until": "end_time", "from": "start_station_id"}
    layouts = [
        {"name": "all", "duration_unit": "seconds", "distance_unit": "metres", "currency": "USD"},
        {"name": "short", "columns": second | {"to": "end_station_id"}},
    ]
    layouts[0]["columns"] = COLUMNS
    town = Town(home, layouts=[layout | {"date_order": "month_first"} for layout in layouts])
    rows = day_of_trips("2024-06-03") + day_of_trips("2024-06-04")
    short = "when,until,from,to\n" + "".join(f"{r['began']},{r['ended']},1,2\n" for r in rows)
    return town, rows, short.encode()


def test_a_month_in_a_second_layout_is_held(home):
    town, rows, short = two_layouts(home)
    town.ingest("202406.csv", rows)
    (file,) = town.ingest("june_2024_trips.csv", short).files
    assert "202406.csv already serves 2 of its days, in another layout" in file.problem
    assert town.served() == 48
    assert (town.release(mode="replace").replaced, town.served()) == (48, 48)


def test_a_second_layout_replaces_only_its_own_hours(home):
    town, _, short = two_layouts(home)
    town.ingest("old.csv", day_of_trips("2024-06-02") + day_of_trips("2024-06-03"))
    header, *lines = short.splitlines(keepends=True)
    town.ingest("new.csv", b"".join([header, *lines[12:]]))
    assert (town.release(mode="replace").replaced, town.served()) == (12, 72)


def test_an_archive_with_a_month_in_two_layouts_is_held(home, tmp_path):
    town, rows, short = two_layouts(home)
    with zipfile.ZipFile(tmp_path / "202406.zip", "w") as archive:
        archive.write(town.file("long.csv", rows), "long.csv")
        archive.writestr("short.csv", short)
    report = town.build(town.gate_files([tmp_path / "202406.zip"]))
    assert (report.accepted, report.held) == (0, 96)


def test_a_shrunken_correction_waits_for_a_release(town):
    rows = day_of_trips("2024-06-03", 100)
    town.ingest(DATED, rows)
    (file,) = town.ingest(DATED, rows[2::2]).files
    assert "replace 100 rows with 49" in file.problem
    assert town.served() == 100
    town.release()
    assert town.served() == 49


@pytest.mark.parametrize("name", [DATED, "trips.csv"])
@pytest.mark.parametrize("corrupt", [60, 100])
def test_a_good_correction_settles_a_held_file(town, name, corrupt):
    rows = day_of_trips("2024-06-03", 100)
    town.ingest(name, [row | {"seconds": -1} for row in rows[:corrupt]] + rows[corrupt:])
    assert town.states() == ["held"]
    town.ingest(name, rows)
    assert (town.states(), town.served()) == (["replaced", "served"], 100)


def test_a_released_file_is_held_again_when_new_rules_find_it_far_worse(town):
    odd = day_of_trips("2024-06-03", 30, "odd", birth_year=-1)
    town.ingest(DATED, with_corrupt("2024-06-03", 60, rows=70) + odd)
    town.release()
    assert town.served() == 40

    write_mapping(
        town.home, layout={"columns": COLUMNS | {"seconds": None, "birth_year": "duration"}}
    )
    assert "90% of its 100 rows are corrupt" in apply_new_rules(town).files[0].problem
    assert (town.states(), town.served()) == (["held"], 0)


def test_a_release_outlives_a_harmless_mapping_edit(town):
    town.ingest(DATED, with_corrupt("2024-06-03", 60))
    town.release()
    write_mapping(town.home, non_public={"named": ["Workshop"]})
    assert apply_new_rules(town).accepted == 40


def test_a_file_that_a_mapping_edit_makes_unreadable_is_reported_and_not_served(town):
    town.ingest(DATED, day_of_trips("2024-06-03"))
    renamed = {("start" if name == "began" else name): field for name, field in COLUMNS.items()}
    write_mapping(town.home, layout={"columns": renamed})
    (file,) = apply_new_rules(town).files
    assert "no longer served, as it cannot be read now" in file.problem
    assert town.served() == 0
    write_mapping(town.home)
    assert apply_new_rules(town).accepted == 24


def test_a_new_version_of_the_rules_reads_old_files_again(town, monkeypatch):
    town.ingest(DATED, day_of_trips("2024-06-03"))
    first_reading = town.deliveries[0].gated.folder
    apply_new_rules(town)
    assert town.deliveries[0].gated.folder == first_reading
    monkeypatch.setattr(gating, "RULES_VERSION", gating.RULES_VERSION + 1)
    apply_new_rules(town)
    assert town.deliveries[0].gated.folder != first_reading


def test_a_far_smaller_file_is_published_with_a_warning(town):
    town.ingest("3.csv", day_of_trips("2024-06-03", 100))
    (file,) = town.ingest("4.csv", day_of_trips("2024-06-04", 19)).files
    assert (file.status, file.warnings) == ("published", ["19 rows a day, where 100 are usual"])
