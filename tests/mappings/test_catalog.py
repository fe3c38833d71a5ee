import json
from datetime import date
from pathlib import Path

import pytest

from dockcast.errors import DockcastError
from dockcast.mappings.catalog import UnknownOperatorError, load_mapping, operator_names
from dockcast.mappings.file_days import stated_days
from dockcast.mappings.operator_table import operator_table
from tests.support.cli import dockcast

OWN = """
city: Bodo
country: NO
timezone: Europe/Oslo
first_day: 2024-01-01
non_public: {named: [041]}
layouts:
  - {name: current, vendor: urban_sharing, years: 2024}
"""


def own(home, name, text=OWN):
    (home.folder("mappings") / f"{name}.yaml").write_text(text)


def test_a_homes_mapping_adds_an_operator_or_replaces_one(home):
    own(home, "bodo")
    own(home, "oslo_bysykkel")
    own(home, "Not A Name")
    assert len(operator_names(home)) == 46
    mapping = load_mapping(home, "oslo_bysykkel")
    assert (mapping.city, mapping.country, mapping.non_public.named) == ("Bodo", "NO", ("041",))


@pytest.mark.parametrize("name", ["oslo", "../oslo_bysykkel", "vendors/lyft"])
def test_an_unknown_operator(home, name):
    with pytest.raises(UnknownOperatorError, match="dockcast operators"):
        load_mapping(home, name)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "must hold keys and values"),
        ("city: [", "while parsing"),
        (OWN.replace("Europe/Oslo", "CEST"), "not a time zone"),
        (OWN.replace("urban_sharing", "acme"), "vendor: 'acme' is not known. Use one of bcycle"),
        (OWN.replace("vendor", "vendr"), "vendr: no such key. Did you mean `vendor`"),
        (OWN.replace("timezone", "time_zone"), "time_zone: no such key. Did you mean `timezone`"),
        (OWN.replace("Europe/Oslo", "Europe/Olso"), "timezone: .*Did you mean `Europe/Oslo`"),
        (OWN.replace("city: Bodo", ""), "city: this key is required. Add it"),
        (OWN.replace("years: 2024", "columns: {a: starttime}"), "a: .*Did you mean `start_time`"),
        (OWN.replace("[041]", "Depot"), "named: give a list in square brackets"),
        (
            OWN.replace("2024-01-01", "2999-01-01"),
            "first_day: 2999-01-01 is not .*day of the oldest trips",
        ),
        (OWN.replace("2024-01-01", "1.6.2024"), "first_day: give a date such as 2024-06-30"),
        (OWN.replace("NO", "Norway"), "country: give two capitals such as NO"),
        (OWN.replace("years", "yeers"), r"layouts \(entry 1\).yeers: .*Did you mean `years`"),
        (OWN.replace("named: [041]", "pattern: '('"), "not a regular expression"),
        (OWN.replace("years: 2024", "columns: {a: start_time}"), "an end_time or a duration"),
        (OWN.replace("years: 2024", "duration_unit: ~"), "needs `duration_unit`"),
        (OWN.replace("years: 2024", "columns: {a: start_name}"), "mean `start_station_name`"),
        (OWN + "non_public: {named: [A]}", "non_public: this key is on line 6 and again on line 9"),
        (OWN.replace("years: 2024", "columns: {Time: start_time, Time: ~}"), "Time: .*`Time#2`"),
        (OWN + "date_order: day_first", "date_order: move this key under `every_layout`"),
        (OWN.replace("NO", "FX"), "country: no holidays are known for FX"),
        (OWN + "encoding: zip\n", "not an encoding"),
    ],
)
def test_a_broken_mapping_names_its_file_and_fault(home, text, cause):
    own(home, "bodo", text)
    with pytest.raises(DockcastError, match=f"bodo.yaml is not valid: .*{cause}"):
        load_mapping(home, "bodo")


def test_operators_lists_the_rest_beside_a_broken_mapping(home):
    own(home, "bodo", "city: [")
    done = dockcast(home, "operators", "--json")
    listed = json.loads(done.stdout)
    assert "bodo.yaml" in done.stderr
    assert len(listed) == 45
    assert listed[-1] == {
        "operator": "wroclaw_wrm",
        "city": "Wroclaw",
        "timezone": "Europe/Warsaw",
        "layouts": ["historia"],
    }


def test_the_fingerprint_follows_only_what_affects_reading(home):
    def fingerprint(old, new):
        own(home, "bodo", OWN.replace(old, new))
        return load_mapping(home, "bodo").fingerprint

    assert fingerprint("Bodo", "Bodø") == fingerprint("years: 2024", "years: 2025")
    assert len({fingerprint("", ""), fingerprint("041", "042"), fingerprint("Oslo", "Riga")}) == 3


@pytest.mark.parametrize(
    ("operator", "station", "station_id"),
    [
        ("citibike_nyc", {"station_id": "66db", "short_name": "5379.1"}, "5379.10"),
        ("citibike_nyc", {"station_id": "66db"}, None),
        ("oslo_bysykkel", {"station_id": "YOS:Station:421"}, "421"),
        ("oslo_bysykkel", {"station_id": 421}, "421"),
        ("wroclaw_wrm", {"name": [{"text": "Rynek ", "language": "pl"}]}, "Rynek"),
    ],
)
def test_a_feeds_station_gets_the_trips_id(home, operator, station, station_id):
    assert load_mapping(home, operator).trip_station_id(station) == station_id


@pytest.mark.parametrize(
    ("operator", "name", "days"),
    [
        ("wroclaw_wrm", "Historia_przejazdow_2024-6-10_22_23_5.csv.gz", "2024-06-10 2024-06-10"),
        ("tartu_smart_bike", "routes_20190718.csv", "2019-07-18 2019-07-18"),
        ("citibike_jc", "2019/JC-202402-citibike-tripdata_1.csv", "2024-02-01 2024-02-29"),
        ("pogoh", "december-2022.xlsx", "2022-12-01 2022-12-31"),
        ("ecobici_cdmx", "ecobici_2024_enero.csv", "2024-01-01 2024-01-31"),
        ("seoul_ddareungi", "대여이력 정보_2012.csv", "2020-12-01 2020-12-31"),
        ("madrid_bicimad", "trips_23_02_February.csv", "2023-02-01 2023-02-28"),
        ("healthyride", "q1-2022.csv", "2022-01-01 2022-03-31"),
        ("divvy", "Divvy_Trips_2016_Q1Q2.zip", "2016-01-01 2016-06-30"),
        ("bixi", "DonneesOuvertes2025_010203040506.zip", "2025-01-01 2025-12-31"),
        ("oslo_bysykkel", "trips-2016.6.1-2016.6.30.csv", "2016-06-01 2016-06-30"),
        ("london_santander", "01aJourneyDataExtract10Jan16-23Jan16.csv", "2016-01-10 2016-01-23"),
        ("toronto", "bikeshare-ridership-2014-2015.xlsx", "2014-01-01 2015-12-31"),
        ("oslo_bysykkel", "01.csv", None),
        ("oslo_bysykkel", "trips.csv", None),
        ("oslo_bysykkel", "export-20249999.csv", None),
    ],
)
def test_the_days_that_a_name_states(home, operator, name, days):
    expected = days and tuple(map(date.fromisoformat, days.split()))
    assert stated_days(load_mapping(home, operator), name) == expected


def test_the_operator_page_is_current():
    page = Path(__file__).parents[2] / "docs" / "operators.md"
    assert page.read_text(encoding="utf-8") == operator_table()
