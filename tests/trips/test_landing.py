"""Rule 1: raw is what was sent."""

from datetime import date

import pytest

from dockcast.day_ranges import DayRange
from dockcast.errors import DockcastError
from dockcast.home import Home
from dockcast.trips.landing.raw import filed_days, local_today
from tests.support.town import day_of_trips

DAY = day_of_trips("2024-06-03")


def test_every_version_is_kept_byte_for_byte(town):
    versions = [b"\xff\x00 not a table", b"", b"a,b\r\n1,2\r\n"]
    for content in versions:
        town.ingest("trips.csv", content)
    assert [town.home.lake.path(d.key).read_bytes() for d in town.deliveries] == versions


def test_the_file_that_landed_last_changes_nothing_when_it_comes_again(town):
    town.ingest("trips.csv", DAY)
    before = town.history.manifest
    town.ingest("trips.csv", DAY)
    assert len(town.deliveries) == 1
    assert town.history.manifest == before


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("trips.csv", b"", "empty"),
        ("trips.csv", b"when,where\n2024-06-03,here\n", "when"),
        ("trips.csv.gz", b"\x1f\x8b\x08\x00 cut short", "damaged"),
    ],
)
def test_a_bad_file_costs_only_that_file(town, name, content, cause):
    town.ingest(name, DAY)
    before = town.features()
    (file,) = town.ingest(name, content).files
    assert file.status == "unreadable"
    assert file.problem.startswith(name)
    assert cause in file.problem
    assert town.features() == before


def test_a_file_is_filed_under_the_days_it_names_or_else_today(town):
    today = local_today(town.mapping)
    june = DayRange(date(2024, 6, 1), date(2024, 6, 30))
    assert filed_days(town.mapping, "202406-trips.csv") == june
    assert filed_days(town.mapping, "trips.csv") == (today, today)
    assert filed_days(town.mapping, "2015-06.csv") == (date(2020, 1, 1), date(2020, 1, 1))


def test_a_home_of_another_format_is_refused(home):
    (home.root / "FORMAT").write_text("99\n")
    with pytest.raises(DockcastError, match="has format 99"):
        Home.open()
