from datetime import UTC, datetime

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dockcast.errors import UnreadableFileError
from dockcast.reading.iso_times import read_like


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.fixture
def starts(read, csv_of):
    def run(operator, layout, texts, name="trips.csv"):
        rows = [{"start_time": text, "end_time": text, "trip_id": "1"} for text in texts]
        return read(operator, csv_of(operator, layout, *rows), name)["started_at"].to_list()

    return run


MONTH_FIRST = {
    "2024-06-03 17:05:09": "21:05:09",
    "2024-06-03T17:05:09.25": "21:05:09.25",
    "2024-06-03 17:05:09.123456789": "21:05:09.123457",
    " 2024/6/3 17:05 ": "21:05:00",
    "6/3/2024 17:05": "21:05:00",
    "06-03-24 5:05:09 PM": "21:05:09",
    "6.3.2024 12:05 a.m.": "04:05:00",
    "6/3/2024 12:05PM": "16:05:00",
    "Mon, Jun 3, 2024, 5:05 PM": "21:05:00",
    "2024 Jun 03 05:05:09 PM": "21:05:09",
    "3-Jun-24 17:05:09,5": "21:05:09.5",
    "20240603170509": "21:05:09",
    "45446.71191": "21:05:09",
    "2024-06-03": "04:00:00",
    "2024-06-03T17:05:09Z": "17:05:09",
    "2024-06-03 17:05:09 UTC": "17:05:09",
    "2024-06-03 17:05:09 +0530": "11:35:09",
    "2024-06-03 17:05-03:00": "20:05:00",
}


@pytest.mark.parametrize("text", MONTH_FIRST)
def test_any_spelling_in_the_stated_order_is_read(starts, text):
    assert starts("citibike_nyc", "lyft", [text]) == [utc(f"2024-06-03 {MONTH_FIRST[text]}")]


def test_spellings_may_be_mixed_in_one_column(starts):
    expected = [utc(f"2024-06-03 {time}") for time in MONTH_FIRST.values()]
    assert starts("citibike_nyc", "lyft", MONTH_FIRST) == expected


def test_unreadable_and_impossible_times_cost_their_row(read, csv_of):
    bad = ["n/a", "2024-02-30 08:00:00", "2024-06-03 24:10:00", "2024-06-03 08:60:00"]
    bad += ["0000-00-00 00:00:00", "2024-03-10 02:30:00", "2024-06-03 12:30.5", "1717434309"]
    bad += [" 024-06-03 08:00:00", "-024-06-03 08:00:00"]
    bad += ["6/3/2024 17:05 PM", "2024-06-03 08:00:00 EDT", "2024-06-03 08:00:inf"]
    good = ["2024-06-03 08:00:00"] * 200
    rows = [{"start_time": text, "end_time": good[0]} for text in [*good, *bad]]

    trips = read("citibike_nyc", csv_of("citibike_nyc", "lyft", *rows))

    assert trips["unreadable_time"].to_list() == [None] * 200 + bad
    assert trips["started_at"].count() == 200


@given(st.lists(st.datetimes(datetime(1990, 1, 1), datetime(2090, 1, 1)), min_size=1))
def test_the_fast_path_agrees_with_python(moments):
    texts = pl.Series([moment.isoformat(" ", "microseconds") for moment in moments])
    assert read_like(texts[0], texts).cast(pl.Datetime("us")).to_list() == moments


@pytest.mark.parametrize(
    ("start", "end", "seconds", "started", "ended"),
    [
        ("01:56", "01:01", None, "05:56", "06:01"),
        ("01:10", "01:20", None, "05:10", "05:20"),
        ("01:10", "01:20", "4200", "05:10", "06:20"),
        ("01:10", "01:20", "99999", "05:10", "05:20"),
        ("01:50", "02:10", None, "06:50", "07:10"),
        ("01:50", "02:10", "4800", "05:50", "07:10"),
        ("00:50", "01:10", None, "04:50", "05:10"),
        ("00:50", "01:10", "4800", "04:50", "06:10"),
    ],
)
def test_the_night_clocks_go_back(trip, start, end, seconds, started, ended):
    times = {"start_time": f"2017-11-05 {start}:00", "end_time": f"2017-11-05 {end}:00"}
    row = trip("citibike_nyc", "lowercase", duration=seconds, **times)
    assert row["started_at"] == utc(f"2017-11-05 {started}")
    assert row["ended_at"] == utc(f"2017-11-05 {ended}")


def test_a_dense_file_across_a_clock_change_uses_both_offsets(starts):
    texts = ["2024-03-10 01:59:00"] * 30 + ["2024-03-10 03:00:00"] * 30
    assert set(starts("citibike_nyc", "lyft", texts)) == {
        utc("2024-03-10 06:59"),
        utc("2024-03-10 07:00"),
    }


def test_a_time_rounded_into_the_skipped_hour_is_kept(starts):
    assert starts("mobi", "nobike", ["2022-03-13 2:00"]) == [utc("2022-03-13 10:00")]


@pytest.mark.parametrize(
    ("dates", "name"),
    [
        (["03/06/2024", "13/06/2024"], "trips.csv"),
        (["03/06/2024", "04/06/2024"], "202406-citibike-tripdata.csv"),
        (["03/06/2024", "04/06/2024"] * 60, "trips.csv"),
        (["06/13/2024"] * 30 + ["14/06/2024"] * 20, "trips.csv"),
    ],
)
def test_a_file_in_the_other_order_is_refused_whole(starts, dates, name):
    with pytest.raises(UnreadableFileError, match="dates are month first"):
        starts("citibike_nyc", "lyft", [f"{day} 08:00" for day in dates], name)


def test_one_date_in_the_other_order_costs_its_row(starts):
    days = ["06/13/2024", "06/14/2024", "15/06/2024"]
    assert starts("citibike_nyc", "lyft", [f"{day} 08:00" for day in days]) == [
        utc("2024-06-13 12:00"),
        utc("2024-06-14 12:00"),
        None,
    ]


def test_dates_that_a_spreadsheet_half_swapped_are_refused(starts):
    days = ["2016-01-10", "2016-02-10", "2016-03-10", "13/10/2016", "31/10/2016"]
    with pytest.raises(UnreadableFileError, match="swapped day and month"):
        starts("wroclaw_wrm", "historia", [f"{day} 08:00:00" for day in days])


def test_a_file_that_lost_its_times_of_day_is_refused(starts):
    with pytest.raises(UnreadableFileError, match="no time of day"):
        starts("citibike_nyc", "lyft", ["6/13/2024", "6/14/2024"])


def test_split_date_and_time_with_a_false_offset(trip):
    row = trip("tartu_smart_bike", "routes_2019", start_date="2019-07-18", start_time="07:52:39+00")
    assert row["started_at"] == utc("2019-07-18 04:52:39")


def test_epoch_times_but_not_a_spreadsheets_rounding_of_them(starts):
    assert starts("bixi", "epoch_ms", ["1653343831220", "1.65334E+12"]) == [
        utc("2022-05-23 22:10:31.220"),
        None,
    ]


@pytest.mark.parametrize(
    ("end", "minutes", "ended"),
    [(None, "5", utc("2024-06-14 06:05")), (None, "0", None), ("soon", "5", None)],
)
def test_only_a_missing_end_comes_from_the_duration(trip, end, minutes, ended):
    assert trip("wroclaw_wrm", "historia", end_time=end, duration=minutes)["ended_at"] == ended


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("1,214.00", 1214),
        ("1,214", 1214),
        ("1.214", 1214),
        ("1.214,5", 1214.5),
        ("1 214", 1214),
        ("985,9", 985.9),
        ("0:20:14", 1214),
        ("56:36:30", 203_790),
        ("-0:02:00", -120),
        ("0 days 00:20:14.000000000", 1214),
        ("1899-12-31 00:20:14", 1214),
        ("2h 12m 14s", 7934),
        ("17520:06:", None),
        ("inf", None),
    ],
)
def test_duration_spellings(trip, text, seconds):
    row = trip("divvy", "start_time", end_time="2024-06-14 08:20:14", duration=text)
    assert row["stated_duration_s"] == seconds


@pytest.mark.parametrize(
    ("operator", "layout", "duration"),
    [
        ("metro_la", "station_id_seconds", "180"),
        ("metro_la", "station_id_seconds", "3"),
        ("capital_bikeshare", "duration_ms", "180000"),
        ("capital_bikeshare", "duration_ms", "180"),
    ],
)
def test_the_times_settle_the_unit_of_a_shared_header(trip, operator, layout, duration):
    row = trip(operator, layout, end_time="2024-06-14 08:03:00", duration=duration)
    assert row["stated_duration_s"] == 180


def test_the_year_settles_the_order_and_zone_of_a_shared_header(read):
    header = "user_type,trip_id,trip_start_time,trip_stop_time,trip_duration_seconds,"
    header += "from_station_id,from_station_name,to_station_id,to_station_name\n"
    row = "Member,1,2/3/{0} 8:00,2/3/{0} 8:10,600,1,A,2,B\n"
    assert read("toronto", header + row.format(2017))["started_at"][0] == utc("2017-03-02 08:00")
    assert read("toronto", header + row.format(2018))["started_at"][0] == utc("2018-02-03 13:00")


@pytest.mark.parametrize(
    ("operator", "layout", "time", "resolution_s"),
    [
        ("divvy", "start_time", "2019-07-01 08:10:00", 1),
        ("divvy", "start_time", "7/1/2019 8:10", 60),
        ("mobi", "nobike", "2021-11-01 8:00", 3600),
        ("mobi", "nobike", "2019-04-01 8:10", 60),
    ],
)
def test_resolution_is_what_the_file_shows(pieces, csv_of, operator, layout, time, resolution_s):
    [batch] = pieces(operator, csv_of(operator, layout, {"start_time": time}))
    assert batch.part.time_resolution_s == resolution_s
