"""Rules 6 and 9: what a correction replaces, and which days are known."""

from dockcast.trips.landing.ledger import load_ledger
from tests.support.town import Town, day_of_trips, trip


def departures(town):
    return {str(day): total.trips for day, total in town.history.manifest.day_totals.items()}


def test_a_correction_replaces_only_the_days_it_covers(town):
    town.ingest("trips.csv", day_of_trips("2024-06-03") + day_of_trips("2024-06-04"))
    town.ingest(
        "trips.csv", day_of_trips("2024-06-04", 20, prefix="new") + day_of_trips("2024-06-05")
    )
    assert departures(town) == {"2024-06-03": 24, "2024-06-04": 20, "2024-06-05": 24}


def test_the_same_days_under_another_name_add(town):
    town.ingest("east.csv", day_of_trips("2024-06-03"))
    town.ingest("west.csv", day_of_trips("2024-06-03", prefix="west"))
    assert departures(town) == {"2024-06-03": 48}


def test_a_yearly_name_loses_nothing(town):
    town.ingest("01.csv", day_of_trips("2023-01-10"))
    town.ingest("01.csv", day_of_trips("2024-01-10"))
    assert town.covered_days() == ["2023-01-10", "2024-01-10"]


def test_strays_in_a_daily_file_neither_replace_nor_are_lost(town):
    spill = trip("after midnight", "2024-06-04 00:30:01")
    town.ingest("trips.csv", [*day_of_trips("2024-06-03"), spill])
    town.ingest("trips.csv", day_of_trips("2024-06-04"))
    town.ingest("trips.csv", [trip("late", "2024-06-04 23:55:01"), *day_of_trips("2024-06-05")])
    assert departures(town) == {"2024-06-03": 24, "2024-06-04": 26, "2024-06-05": 24}


def test_files_cut_by_return_day_are_corrected_by_return_day(home):
    town = Town(home, filed_by="end")
    town.ingest("4th.csv", [trip("overnight", "2024-06-03 23:55:01"), *day_of_trips("2024-06-04")])
    town.ingest("4th.csv", day_of_trips("2024-06-04"))
    assert departures(town) == {"2024-06-04": 24}


def test_a_correction_that_marks_a_trip_corrupt_removes_it(town):
    town.ingest("trips.csv", [trip("1", "2024-06-03 12:00:01")])
    town.ingest("trips.csv", [trip("1", "2024-06-03 12:00:01", lasting=-1)])
    assert town.hourly() == []


def test_a_correction_brings_back_the_copy_that_it_had_hidden(town):
    town.ingest("a.csv", [trip("1", "2024-06-03 12:00:01")])
    town.ingest("b.csv", [trip("1", "2024-06-03 12:00:01")])
    town.ingest("a.csv", [trip("2", "2024-06-03 13:00:01")])
    assert town.trip_ids() == ["1", "2"]


def test_days_come_from_rows_and_strays_and_gaps_are_unknown(town):
    strays = [trip("old", "2021-02-01 12:00:01"), trip("eve", "2024-06-02 23:50:01")]
    town.ingest("2024-01.csv", strays + day_of_trips("2024-06-03") + day_of_trips("2024-06-05"))
    assert town.covered_days() == ["2024-06-03", "2024-06-05"]


def test_a_snowy_day_is_known_but_a_night_sliver_is_not(town):
    sliver = [trip(f"n{n}", f"2024-01-11 00:{n}:01") for n in range(10, 50)]
    town.ingest("a.csv", day_of_trips("2024-01-09", 200) + day_of_trips("2024-01-10", 16) + sliver)
    assert town.covered_days() == ["2024-01-09", "2024-01-10"]


def test_the_quarantine_of_a_wholly_replaced_file_is_superseded(town):
    for day, prefix in (("2024-06-03", "a"), ("2024-06-04", "b"), ("2024-06-03", "c")):
        town.ingest("trips.csv", day_of_trips(day, prefix=prefix))
    assert [d.number for d in load_ledger(town.home.lake, "town").not_superseded()] == [2, 3]
