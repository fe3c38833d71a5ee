from datetime import date

import pytest

from dockcast.errors import DockcastError
from dockcast.features.calendar import Calendar
from dockcast.mappings.catalog import load_mapping, operator_names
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
