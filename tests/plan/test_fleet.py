from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from dockcast.errors import DockcastError
from dockcast.settings import read_settings
from dockcast_models.plan.fleet import Fleet

CITY = """
[plan]
van_bikes = 12
stop_minutes = 3

[operators.town.plan]
van_bikes = 16
depots = {east = {lat = 1, lon = 2}, west = {lat = 3, lon = 4}}
shifts = [{start = "05:00", end = "09:00", days = ["mon", "tue", "wed", "thu", "fri"]}]

[[operators.town.plan.vans]]

[[operators.town.plan.vans]]
name = "truck"
bikes = 40
depot = "west"
shifts = [{start = "08:00", end = "12:00", days = ["fri"]}]

[[operators.town.plan.vans]]
name = "night"
shifts = [{start = "22:00", end = "02:00", days = ["fri"]}]
"""


@pytest.fixture
def settings(tmp_path):
    def read(text):
        (file := tmp_path / "dockcast.toml").write_text(text)
        return read_settings(file)

    return read


def fleet(settings, stations=100):
    rushes = settings.operator("town").rushes
    return Fleet.of(settings.plan_for("town"), rushes, ZoneInfo("UTC"), stations)


def on_duty(fleet, at):
    duties = fleet.duties(datetime.fromisoformat(f"2024-07-{at}Z"))
    return [f"{d.van.name} {d.shift.start:%a %H}-{d.shift.end:%H}" for d in duties]


def test_a_citys_keys_override_the_shared_ones(settings):
    both = settings(CITY)
    assert (both.plan_for("town").stop_minutes, both.plan_for("other").van_bikes) == (3, 12)
    vans = fleet(both).vans
    assert [(van.size, van.depot.lat) for van in vans] == [(16, 1), (40, 3), (16, 1)]
    assert fleet(both).assumptions() == []


@pytest.mark.parametrize(
    ("at", "duties"),
    [
        ("04T06:00", ["1 Thu 05-09"]),
        ("04T09:00", ["1 Fri 05-09", "truck Fri 08-12"]),
        ("05T10:00", ["truck Fri 08-12"]),
        ("06T01:00", ["night Fri 22-02"]),
        ("06T02:00", ["1 Mon 05-09"]),
    ],
)
def test_the_shift_under_way_or_else_the_next(settings, at, duties):
    assert on_duty(fleet(settings(CITY)), at) == duties


@pytest.mark.parametrize(("stations", "vans"), [(3, 1), (145, 1), (260, 3)])
def test_with_no_fleet_one_is_assumed_and_owned_up_to(settings, stations, vans):
    assumed = fleet(settings(""), stations)
    assert on_duty(assumed, "01T07:00") == [f"{n + 1} Mon 13-16" for n in range(vans)]
    (note,) = assumed.assumptions()
    assert note.startswith(f"Assumed: {vans} van")


def test_assumed_shifts_follow_each_days_rushes(settings):
    weekend = '[operators.town]\nrushes = [{start = "11:00", end = "17:00", days = ["sat"]}]'
    assert on_duty(fleet(settings(weekend)), "01T05:00") == ["1 Sat 08-11"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("vans = -1", "a number from 0 to 200"),
        ("vans = 10000000000", "a number from 0 to 200"),
        ('vans = [{depot = "x"}]', "'x', is not one of `depots`"),
        ('vans = [{name = "2"}, {}]', "same name"),
        ("fewest_bikes = 21", "more than van_bikes"),
        ("stop_minutes = inf", "finite"),
        ('shifts = [{start = "05:00", end = "05:00"}]', "another time"),
        ('shifts = [{start = "05:00+01:00", end = "06:00"}]', "no offset"),
        ('shifts = [{start = "05:00", end = "06:00", days = ["monday"]}]', "`mon`"),
    ],
)
def test_a_faulty_fleet_is_refused_by_name(settings, keys, message):
    with pytest.raises(DockcastError, match=rf"operators\.town\.plan.*{message}"):
        settings(f"[operators.town.plan]\n{keys}")
