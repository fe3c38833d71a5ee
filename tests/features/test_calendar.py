from datetime import date

import pytest

from dockcast.errors import DockcastError
from dockcast.features.calendar import Calendar
from dockcast.features.record import DemandRecord
from dockcast.mappings.catalog import load_mapping, operator_names
from dockcast.settings import read_settings
from tests.support.demand import utc

OSLO = Calendar("Europe/Oslo", "NO")


def test_a_day_is_known_at_its_end_plus_the_delivery_lag():
    assert OSLO.known_at(date(2024, 6, 28)) == utc("2024-06-29T00:00+02:00")
    late = Calendar("Europe/Warsaw", "PL", delivery_lag_days=2)
    assert late.known_at(date(2024, 6, 28)) == utc("2024-07-01T00:00+02:00")
    assert late.known_at(date(2024, 3, 29)) == utc("2024-04-01T00:00+02:00")


def test_clock_changes_skip_and_repeat_an_hour():
    assert OSLO.hours_of(date(2024, 3, 31))["clock_hour"].to_list() == [0, 1, *range(3, 24)]
    assert OSLO.hours_of(date(2024, 10, 27))["clock_hour"].to_list() == [0, 1, 2, *range(2, 24)]


def test_hours_start_with_the_local_hour_that_holds_the_moment():
    india = Calendar("Asia/Kolkata", "IN")
    assert india.hours_from(utc("2024-06-01T05:50+05:30"), 1)["hour"][0] == utc("2024-05-31T23:30Z")
    assert OSLO.hours_from(utc("2024-10-27T02:30+01:00"), 1)["hour"][0] == utc("2024-10-27T01:00Z")


def test_a_local_holiday_counts_as_a_sunday():
    constitution_day = [date(2024, 5, 17)]
    assert OSLO.kinds(constitution_day).tolist() == [6]
    assert Calendar("Europe/Warsaw", "PL").kinds(constitution_day).tolist() == [4]


def test_every_operator_has_holidays(home):
    year = [date.fromordinal(date(2024, 1, 1).toordinal() + n) for n in range(366)]
    for name in operator_names(home):
        assert any(map(Calendar.of(load_mapping(home, name)).is_holiday, year)), name


def test_an_unknown_country_has_no_holidays_and_an_unknown_subdivision_is_named():
    assert not Calendar("UTC", "ZZ").is_holiday(date(2024, 1, 1))
    with pytest.raises(DockcastError, match="subdivision 'Atlantis' of US"):
        Calendar("UTC", "US", "Atlantis").is_holiday(date(2024, 1, 1))


@pytest.mark.parametrize(
    ("place", "day", "is_off"),
    [
        ("US-IL", "2024-02-12", False),  # Lincoln's Birthday
        ("US-TX", "2024-01-19", False),  # Confederate Memorial Day
        ("US-NY", "2024-11-05", False),  # Election Day
        ("US-NY", "2023-11-10", False),  # Veterans Day, observed
        ("US-DC", "2023-11-10", True),
        ("US-NY", "2024-11-29", True),  # The day after Thanksgiving
        ("US-MA", "2026-07-03", True),  # Independence Day, observed
        ("US-MA", "2024-04-15", True),  # Patriots' Day
        ("US-OH", "2021-12-31", True),  # New Year's Day, observed
        ("CA-ON", "2024-08-05", True),  # Civic Holiday
        ("GB-SCT", "2023-11-30", False),  # Saint Andrew's Day
        ("DE-BY", "2024-05-30", True),  # Corpus Christi
        ("DE-HH", "2024-12-24", True),
    ],
)
def test_holidays_are_the_days_that_people_take_off(place, day, is_off):
    assert Calendar("UTC", *place.split("-")).is_holiday(date.fromisoformat(day)) is is_off


def test_a_deployment_adds_and_removes_days(home):
    home.settings_file.write_text(
        '[operators.oslo_bysykkel.holidays]\nadd = ["06-05"]\nremove = [2024-05-17, 2025-06-05]\n'
    )
    calendar = DemandRecord.load(home, load_mapping(home, "oslo_bysykkel")).calendar
    days = [date(2024, 6, 5), date(2025, 6, 5), date(2024, 5, 17), date(2023, 5, 17)]
    assert list(map(calendar.is_holiday, days)) == [True, False, False, True]


def test_a_day_that_does_not_exist_is_named(home):
    home.settings_file.write_text('operators.oslo_bysykkel.holidays.add = ["13-01"]')
    with pytest.raises(DockcastError, match="13-01 is not a day"):
        read_settings(home.settings_file)


@pytest.mark.parametrize(
    ("country", "subdivision", "day"),
    [("CA", "Ontario", date(2027, 8, 2)), ("US", "Massachusetts", date(2027, 4, 19))],
)
def test_a_subdivision_given_by_name_keeps_its_own_holidays(country, subdivision, day):
    assert Calendar("UTC", country, subdivision).is_holiday(day)
