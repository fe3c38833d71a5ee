import pytest

from dockcast.mappings.catalog import load_mapping
from dockcast.supply.directory import Directory
from dockcast.supply.directory_update import update_directory
from dockcast.supply.gbfs import INFORMATION, STATUS, normalise_station
from dockcast.supply.history import hourly_supply
from dockcast.supply.tracker import MAX_STATIONS, SupplyTracker
from streaming.job.live_directory import LiveDirectory
from streaming.replay import load_history
from tests.support.docks import status

METRES_PER_DEGREE = 111_195
VIRTUAL = {"is_virtual_station": True}


def at(name, north_m=None):
    place = {} if north_m is None else {"lat": 40 + north_m / METRES_PER_DEGREE, "lon": -3.7}
    return {"name": name} | place


def keys(home, feed, trips):
    described = [(1.0, station | {"station_id": key}) for key, station in feed.items()]
    mapping = load_mapping(home, "madrid_bicimad")
    return update_directory(home.lake, mapping, described, trips=trips).keys


def test_a_feed_with_its_own_numbers_is_matched_by_name_and_place(home):
    trips = {
        "1": at("1a - Puerta del Sol A", 0),
        "2": at("1b - Puerta del Sol B", 20),
        "3": at("Alcalá", 1000),
        "4": at("Old name", 2000),
        "5": at("W 52 St", 3000),
        "6": at("Plaza Mayor", 4000),
        "7": at("Atocha"),
    }
    feed = {
        "1406": at("2 - Puerta del Sol B", 5),
        "1407": at("1 - Puerta del Sol A", 15),
        "1408": at("20 - ALCALA", 1150),
        "1409": at("Sponsor's name", 2010),
        "1410": at("W 53 St", 3080),
        "1411": at("Plaza Mayor", 9000),
        "1412": at("Atocha", 7000),
        "6": at("Elsewhere", 8000),
    }
    matched = {"1406": "2", "1407": "1", "1408": "3", "1409": "4", "1412": "7"}
    assert keys(home, feed, trips) == matched | {"1410": "1410", "1411": "1411", "6": "gbfs:6"}


@pytest.mark.parametrize(
    ("in_feed", "in_trips", "key"),
    [
        ("15th & L St NW", "15th & K St NW", "new"),
        ("Shady Grove Metro East", "Shady Grove Metro West", "new"),
        ("Shady Grove Metro East", "Shady Grove Metro", "new"),
        ("Prospect Pl & Vanderbilt Ave", "Park Pl & Vanderbilt Ave", "new"),
        ("1 Ave & E 2 St", "2 Ave & E 1 St", "new"),
        ("Pier 1 2", "Pier 12", "new"),
        ("West 52nd Street and 6th Avenue", "W 52 St & 6 Ave", "old"),
        ("La Salle St.", "LaSalle St", "old"),
        ("Saint-Rémi", "St Remi", "old"),
    ],
)
def test_names_may_differ_in_spelling_but_not_in_a_word(home, in_feed, in_trips, key):
    assert keys(home, {"new": at(in_feed, 0)}, {"old": at(in_trips, 200)}) == {"new": key}


def test_where_ids_agree_they_decide(home):
    trips = {"1": at("Quay", 0), "2": at("Mill", 1000)}
    feed = {"1": at("Quay", 0), "2": at("Moved and renamed", 5000), "3": at("Quay", 10)}
    assert keys(home, feed, trips) == {"1": "1", "2": "2", "3": "3"}


@pytest.mark.parametrize(
    ("operator", "described", "counted", "docks", "is_unlimited"),
    [
        ("toronto", {"is_virtual_station": True}, status(bikes=3, docks=0), None, True),
        ("toronto", {"is_virtual_station": 1, "capacity": 8}, status(bikes=3, docks=0), 5, False),
        ("toronto", {"is_virtual_station": 1, "capacity": 8}, status(bikes=9, docks=0), 0, False),
        ("toronto", {"is_valet_station": "true", "capacity": 8}, status(docks=0), None, True),
        ("toronto", {"capacity": 8}, status(docks=0, valet={"active": True}), None, True),
        ("toronto", {"capacity": 8}, status(docks=0, valet={"active": False}), 0, False),
        ("toronto", {"is_valet_station": 1}, status(docks=0, valet={"active": False}), 0, False),
        ("toronto", {}, status(bikes=0, docks=0), 0, False),
        ("toronto", {"capacity": 0}, status(bikes=0, docks=0, num_docks_disabled=15), 0, False),
        ("toronto", {}, status(bikes=0, docks=0, num_bikes_disabled=15), 0, False),
        ("toronto", VIRTUAL, status(bikes=0, docks=0), None, True),
        ("toronto", VIRTUAL, status(docks=0, num_bikes_disabled=1), None, True),
        ("toronto", VIRTUAL, status(docks=0, num_docks_disabled=15), 0, False),
        ("toronto", VIRTUAL, status(bikes=6, docks=3), 3, False),
        ("toronto", VIRTUAL | {"capacity": 8}, status(docks=0, num_vehicles_disabled=2), 1, False),
        ("toronto", VIRTUAL | {"vehicle_capacity": {"bike": 5}}, status(docks=0), 0, False),
        ("toronto", VIRTUAL | {"vehicle_capacity": {"a": 6, "b": 2}}, status(docks=0), 3, False),
        (
            "toronto",
            VIRTUAL | {"vehicle_types_capacity": [{"count": 7}]},
            status(docks=0),
            2,
            False,
        ),
        ("toronto", {"capacity": 8}, status(bikes=0, docks=0), 0, False),
        ("toronto", {}, status(bikes=8, docks=0), 0, False),
        ("wroclaw_wrm", {"capacity": 8}, status(bikes=8, docks=0), None, True),
    ],
)
def test_which_stations_can_be_full(home, operator, described, counted, docks, is_unlimited):
    def twice(table, station):
        return normalise_station(table, normalise_station(table, station))

    directory = LiveDirectory(home, operator, {})
    directory.refresh([(1.0, twice(INFORMATION, described | {"station_id": "1"}))])
    (found,) = directory.admit([twice(STATUS, counted)])
    assert (found["num_docks_available"], "is_unlimited" in found) == (docks, is_unlimited)


@pytest.mark.parametrize(
    ("last", "unlimited"),
    [
        (status("f", docks=0), "abcf"),
        (status("f", docks=0, num_bikes_disabled=15), "abc"),
        (status("f", docks=0, num_docks_disabled=15), ""),
        (status("f", docks=1), ""),
    ],
)
def test_a_system_without_any_dock_needs_no_flag(home, last, unlimited):
    directory = LiveDirectory(home, "toronto", {})
    described = [{"station_id": key} for key in "abcf"] + [{"station_id": "d", "capacity": 3}]
    directory.refresh([(1.0, station) for station in described], seen=["e"])
    others = [status(key, bikes=bikes, docks=0) for bikes, key in enumerate("abcde")]
    found = directory.admit([*others, last])
    assert "".join(each["station_id"] for each in found if "is_unlimited" in each) == unlimited


def test_a_virtual_station_whose_free_places_run_out_is_full(home):
    tracker = SupplyTracker()
    directory = LiveDirectory(home, "toronto", tracker.tracks)
    directory.refresh([(1.0, VIRTUAL | {"station_id": "1"})])
    tracker.observe(directory.admit([status(bikes=6, docks=3)]), None, 1_700_000_000)
    assert directory.admit([status(bikes=9, docks=0)]) == [status(bikes=9, docks=0)]


def test_a_recording_loses_other_systems_stations_and_false_full_minutes(home):
    information = [
        {"station_id": "a", "short_name": "JC1", "region_id": "70", "is_virtual_station": True},
        {"station_id": "b", "short_name": "NY1", "region_id": "71"},
    ]
    polls = [(1_700_049_600 + s, [status(key, docks=0) for key in "ab"]) for s in (0, 600)]
    load_history(home, load_mapping(home, "citibike_jc"), information, polls)
    hours = hourly_supply(home.lake, "citibike_jc", "UTC")
    assert hours.select("station_id", "minutes_known", "minutes_full").rows() == [("JC1", 10, 0)]


def test_a_new_id_is_listed_at_once_without_rewriting_the_others(home):
    directory = LiveDirectory(home, "toronto", {})
    directory.refresh(seen=[str(number) for number in range(1000)])
    whole = home.lake.read("supply/toronto/stations.json")
    directory.add(seen=["counted"])
    directory.add([(1.0, {"station_id": "described"})])
    assert home.lake.read("supply/toronto/stations.json") == whole
    assert Directory.load(home.lake, "toronto").keys.keys() >= {"0", "counted", "described"}
    assert directory.refresh(expired={"counted", "described"}) == {"counted": "counted"}


def test_a_station_leaves_once_it_is_described_as_another_systems(home):
    directory = LiveDirectory(home, "citibike_jc", {})
    directory.refresh(seen=[str(number) for number in range(100)])
    assert directory.add([(1.0, {"station_id": "7", "region_id": "71"})]) == {"7": "gbfs:7"}
    restarted = LiveDirectory(home, "citibike_jc", {})
    restarted.refresh()
    assert restarted.admit([status("7"), status("8")]) == [status("8")]


def test_at_the_limit_a_described_station_outlasts_bare_ids(home):
    tracker, noon = SupplyTracker(), 1_700_049_600
    directory = LiveDirectory(home, "toronto", tracker.tracks)
    directory.refresh([(noon, {"station_id": "real", "name": "Quay"})])
    junk = [f"junk{number}" for number in range(MAX_STATIONS - 1)]
    for seconds, ids in enumerate([["real"], junk, ["new"]]):
        statuses = [{"station_id": key} for key in ids]
        tracker.observe(statuses, None, noon + seconds, directory.is_described)
        directory.refresh(seen=ids)
    for kept in (tracker.tracks, directory.keys):
        assert ("real" in kept, "new" in kept, "junk0" in kept) == (True, True, False)
