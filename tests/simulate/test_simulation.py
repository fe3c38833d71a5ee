from datetime import date

import polars as pl
import pytest

from dockcast.mappings.catalog import load_mapping
from dockcast.simulate.files import write_simulated
from dockcast.simulate.trips import Simulation

MONDAY, FRIDAY, SATURDAY, SUNDAY = (date(2024, 6, day) for day in (3, 7, 8, 9))
HOUR = pl.col("started_at").dt.convert_time_zone("America/New_York").dt.hour().alias("hour")


@pytest.fixture
def city(home):
    return Simulation(load_mapping(home, "citibike_nyc"), trips_per_day=3000)


def test_any_split_of_days_gives_the_same_trips_and_another_seed_does_not(city):
    week = city.trips(MONDAY, SUNDAY)
    assert week.equals(pl.concat([city.trips(MONDAY, FRIDAY), city.trips(SATURDAY, SUNDAY)]))
    assert not week.equals(Simulation(city.mapping, 3000, seed=1).trips(MONDAY, SUNDAY))


def test_weekdays_peak_at_the_rush_hours_and_weekends_in_the_afternoon(city):
    def busiest(first, last, top):
        counts = city.trips(first, last).select(HOUR).to_series().value_counts(sort=True)
        return set(counts["hour"].head(top))

    assert busiest(MONDAY, FRIDAY, 2) == {8, 17}
    assert busiest(SATURDAY, SUNDAY, 1) <= set(range(12, 18))


def test_the_centre_fills_in_the_morning_and_empties_in_the_evening(city):
    centre = city.stations["station_id"].head(5).to_list()
    gain = pl.col("end_station_id").is_in(centre).cast(int) - pl.col("start_station_id").is_in(
        centre
    ).cast(int)
    by_hour = dict(city.trips(MONDAY, MONDAY).group_by(HOUR).agg(gain.sum()).rows())
    assert by_hour[8] > 50 and by_hour[17] < -50


def test_about_two_percent_is_junk(city):
    assert 0.015 < city.trips(MONDAY, SUNDAY)["junk"].is_not_null().mean() < 0.025


def test_a_large_city_has_distinct_public_stations(home):
    stations = Simulation(load_mapping(home, "helsinki_hsl"), station_count=2000).stations
    assert stations["station_id"].n_unique() == stations["name"].n_unique() == 2000
    assert "997" not in stations["station_id"]


@pytest.mark.parametrize(("operator", "suffix"), [("divvy", "csv"), ("pogoh", "xlsx")])
def test_a_file_says_it_is_simulated_and_always_has_the_same_bytes(
    home, tmp_path, operator, suffix
):
    simulation = Simulation(load_mapping(home, operator), trips_per_day=50)
    first, again = (write_simulated(simulation, tmp_path / each, MONDAY, FRIDAY) for each in "ab")
    assert first.name == f"simulated_2024-06-03_2024-06-07.{suffix}"
    assert first.read_bytes() == again.read_bytes()
