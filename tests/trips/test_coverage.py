"""Rule 10: zero, partial and unknown differ."""

from tests.support.town import day_of_trips, trip

WEEK = [f"2024-06-0{day}" for day in range(1, 8)]


def ingest_week(town):
    files = [town.file(f"{day}.csv", day_of_trips(day, 100)) for day in WEEK]
    town.build(town.gate_files(files))


def test_days_come_from_rows_and_strays_and_gaps_are_unknown(town):
    strays = [trip("old", "2021-02-01 12:00:01"), trip("eve", "2024-06-02 23:50:01")]
    town.ingest("2024-01.csv", strays + day_of_trips("2024-06-03") + day_of_trips("2024-06-05"))
    assert town.covered_days() == ["2024-06-03", "2024-06-05"]


def test_a_snowy_day_is_known_but_a_night_sliver_is_not(town):
    sliver = [trip(f"n{n}", f"2024-01-11 00:{n}:01") for n in range(10, 50)]
    town.ingest("a.csv", day_of_trips("2024-01-09", 200) + day_of_trips("2024-01-10", 16) + sliver)
    assert town.covered_days() == ["2024-01-09", "2024-01-10"]


def test_three_midday_rows_dated_ahead_make_no_day(town):
    ingest_week(town)
    ahead = [trip(f"ahead{n}", f"2024-06-10 12:0{n}:01") for n in range(3)]
    town.ingest("2024-06-08.csv", day_of_trips("2024-06-08", 100) + ahead)
    assert town.covered_days() == [*WEEK, "2024-06-08"]
    assert town.served() == 803


def test_a_first_delivery_cut_at_60_percent_is_no_day_until_the_rest_comes(town):
    ingest_week(town)
    rows = day_of_trips("2024-06-08", 100)
    town.ingest("2024-06-08.csv", rows[:60])
    assert (town.covered_days(), town.served()) == (WEEK, 760)
    town.ingest("2024-06-08.csv", rows)
    assert (town.covered_days(), town.served()) == ([*WEEK, "2024-06-08"], 800)


def test_a_day_with_60_percent_of_its_trips_at_all_hours_is_a_quiet_day(town):
    ingest_week(town)
    town.ingest("2024-06-08.csv", day_of_trips("2024-06-08", 60))
    assert town.covered_days()[-1] == "2024-06-08"


def test_days_stay_partial_however_many_come_until_those_are_the_opening_hours(town):
    ingest_week(town)
    days = [f"2024-06-{day:02}" for day in range(8, 23)]
    town.ingest("cut.csv", [row for day in days for row in day_of_trips(day, 100)[:60]])
    assert town.covered_days() == [*WEEK, "2024-06-20", "2024-06-21", "2024-06-22"]


def test_scattered_empty_hours_are_no_gap(town):
    ingest_week(town)
    town.ingest("8th.csv", [r for r in day_of_trips("2024-06-08", 100) if r["began"].hour % 4])
    assert town.covered_days()[-1] == "2024-06-08"


def test_a_late_start_every_weekend_is_a_whole_day_from_the_second_weekend(town):
    days = {day: day_of_trips(f"2024-07-{day:02}", 100) for day in range(1, 29)}
    weekends = (6, 7, 13, 14, 20, 21, 27, 28)
    town.ingest(
        "july.csv", [row for d, rows in days.items() for row in rows[30 * (d in weekends) :]]
    )
    assert [int(day[-2:]) for day in town.covered_days()] == [*range(1, 6), *range(8, 29)]
