"""Rule 5: duplicates collapse to one."""

from tests.support.town import Town, trip

T = "2024-06-03 08:00:05"


def test_copies_share_an_id_and_start_within_an_hour(town):
    later = [trip("1", "2024-06-03 09:00:05"), trip("1", "2024-06-03 10:00:06")]
    report = town.ingest("a.csv", [trip("1", T), *later])
    assert (report.accepted, report.duplicates) == (2, 1)


def test_the_later_file_reports_the_duplicate_and_the_finer_copy_stays(town):
    town.ingest("rounded.csv", [trip("1", "2024-06-03 09:00:00")])
    report = town.ingest("exact.csv", [trip("1", "2024-06-03 08:59:45.250000")])
    assert (report.accepted, report.duplicates) == (0, 1)
    assert town.hourly() == [("A", "06-03 08-04:00", 1, 0), ("B", "06-03 09-04:00", 0, 1)]


def test_copies_on_either_side_of_a_month_end_collapse(town):
    town.ingest("july.csv", [trip("1", "2024-07-01 00:00:01")])
    town.ingest("june.csv", [trip("1", "2024-06-30 23:59:59")])
    assert town.hourly() == [("A", "06-30 23-04:00", 1, 0), ("B", "07-01 00-04:00", 0, 1)]


def test_a_quarantined_copy_does_not_displace_a_good_one(town):
    report = town.ingest("a.csv", [trip("1", T, lasting=-5), trip("1", T)])
    assert (report.accepted, report.duplicates) == (1, 0)


def test_without_an_id_copies_share_bike_times_and_stations(town):
    town.ingest("a.csv", [trip(None, T, bike="7"), trip(None, T, bike="8")])
    report = town.ingest(
        "b.csv",
        [
            trip(None, "2024-06-03 08:00:00", bike="7"),
            trip(None, "2024-06-03 08:30:00", bike="7"),
            trip(None, "2024-06-03 08:00:00", "A", "C", bike="7"),
        ],
    )
    assert (report.accepted, report.duplicates) == (2, 1)


def test_with_no_bike_either_the_larger_count_stands(town):
    assert town.ingest("a.csv", [trip(None, T)] * 2).accepted == 2
    assert town.ingest("b.csv", [trip(None, T)] * 3).accepted == 1
    assert town.hourly()[0] == ("A", "06-03 08-04:00", 3, 0)


def test_files_with_rounded_times_that_only_touch_add_up(home):
    town = Town(home, layout={"time_resolution_s": 3600})

    def at(hour):
        return trip(None, f"2024-06-03 {hour}:00:00", lasting=0, seconds=500, bike="7")

    town.ingest("morning.csv", [at(10), at(12), at(12)])
    assert town.ingest("afternoon.csv", [at(12), at(14)]).duplicates == 0
    assert town.ingest("all.csv", [at(10), at(12), at(12), at(12), at(14)]).duplicates == 5
    assert town.trips().height == 5


def test_a_copy_with_its_station_renamed_is_known_by_id_bike_and_start(town):
    town.ingest("a.csv", [trip("1", T, "Markte", bike="7")])
    assert town.ingest("b.csv", [trip("1", T, "Market", bike="7")]).duplicates == 1
