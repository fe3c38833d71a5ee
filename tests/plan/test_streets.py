import csv
import math
import random
from datetime import timedelta

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse.csgraph import floyd_warshall

from dockcast.errors import DockcastError
from dockcast.geo import points_m
from dockcast.settings.fleet import Position
from dockcast_models.plan.instructions import Instructions, VanReport
from dockcast_models.plan.streets.cache import CachedStreets
from tests.support.plans import AT, assert_drivable, place, plan, route, station

# A block of 1 km, and an island beyond it, as (north, east) in km. Node 9 is not in the file.
NODES = {1: (0, 0), 2: (1, 0), 3: (1, 1), 4: (0, 1), 5: (2, 0), 6: (2, 1)}
REST_OF_BLOCK = [2, 3, 4, 1], {}
ISLAND = [5, 6], {}


def extract(folder, *ways):
    """Streets are residential, so 1 km takes 2 minutes at their limit."""
    lines = ['<osm version="0.6">']
    for number, km in NODES.items():
        lines.append('<node id="{}" lat="{lat:.7f}" lon="{lon:.7f}"/>'.format(number, **place(*km)))
    for number, (nodes, tags) in enumerate(ways, start=1):
        lines += [f'<way id="{number}">', *(f'<nd ref="{node}"/>' for node in nodes)]
        lines += [f'<tag k="{k}" v="{v}"/>' for k, v in ({"highway": "residential"} | tags).items()]
        lines.append("</way>")
    (file := folder / "town.osm").write_text("\n".join([*lines, "</osm>"]))
    return file.name


def minutes(home, name, *kms):
    points = np.array([points_m(**place(*km)) for km in kms])
    return CachedStreets(home, name).minutes_between(points)


@pytest.mark.parametrize(
    ("nodes", "tags", "there", "back"),
    [
        ([1, 2], {}, 2, 2),
        ([1, 2], {"oneway": "yes"}, 2, 6),
        ([1, 2], {"oneway": "-1"}, 6, 2),
        ([1, 2], {"junction": "roundabout"}, 2, 6),
        ([1, 2], {"maxspeed": "60"}, 1, 1),
        ([1, 2], {"maxspeed": "25 mph"}, 1.49, 1.49),
        ([1, 2], {"highway": "cycleway"}, 6, 6),
        ([1, 2], {"access": "private"}, 6, 6),
        ([1, 2], {"access": "no", "motor_vehicle": "yes"}, 2, 2),
        ([1, 9, 2], {}, 6, 6),
    ],
)
def test_a_streets_tags_decide_the_drive(home, nodes, tags, there, back):
    table = minutes(home, extract(home.root, (nodes, tags), REST_OF_BLOCK), (0, 0), (1, 0))
    assert [table[0, 1], table[1, 0]] == pytest.approx([there, back], abs=0.01)


def test_places_join_a_street_between_its_nodes_or_are_out_of_reach(home):
    name = extract(home.root, ([1, 2], {}), ISLAND)
    table = minutes(home, name, (0, 0), (0.5, 0), (2, 0), (0.5, 0.5))
    assert table[0].tolist() == pytest.approx([0, 1, math.inf, math.inf], abs=0.25)


def test_times_are_cached_until_the_extract_changes(home, monkeypatch):
    name, ends = extract(home.root, REST_OF_BLOCK), ((0, 0), (1, 0))
    minutes(home, name, *ends)
    with monkeypatch.context() as patch:
        patch.delattr(CachedStreets, "network")
        assert minutes(home, name, *ends)[0, 1] == pytest.approx(6, abs=0.01)
    extract(home.root, REST_OF_BLOCK, ([1, 2], {}))
    assert minutes(home, name, *ends)[0, 1] == pytest.approx(2, abs=0.01)


@pytest.mark.parametrize("share_left", [0, 0.1, 0.95])
def test_a_damaged_cache_is_made_again(home, share_left):
    name, ends = extract(home.root, REST_OF_BLOCK), ((0, 0), (1, 0))
    minutes(home, name, *ends)
    for file in (home.root / "streets").iterdir():
        content = file.read_bytes()
        file.write_bytes(content[: int(len(content) * share_left)])
    assert minutes(home, name, *ends)[0, 1] == pytest.approx(6, abs=0.01)


LINKS = [(1, 2), (2, 3), (3, 4), (4, 1), (2, 5), (5, 6), (6, 3)]
nodes = st.sampled_from(list(NODES))


@settings(max_examples=30)
@given(
    st.lists(st.sampled_from(["no", "no", "yes", "-1", None]), min_size=6, max_size=6),
    st.lists(st.sampled_from([0, 20]), min_size=6, max_size=6),
    st.booleans(),
    st.tuples(nodes, nodes),
    st.permutations(list(NODES)),
)
def test_tours_are_drivable_on_any_streets(tmp_path_factory, oneways, stocks, returns, seen, order):
    """Each link is two-way, one-way or missing, but for the one at the depot."""
    links = {link: way for link, way in zip(LINKS, ["no", *oneways], strict=True) if way}
    direct = np.zeros((7, 7))
    for (one, other), way in links.items():
        direct[one, other], direct[other, one] = 2 * (way != "-1"), 2 * (way != "yes")
    quickest = floyd_warshall(direct)
    node_at = {tuple(place(*km).values()): node for node, km in NODES.items()}

    def drive(*ends):
        return float(quickest[tuple(node_at[end["lat"], end["lon"]] for end in ends)])

    city = [
        station(str(node), bikes, 20 - bikes, rush=(0, 3) if bikes else (3, 0)) | place(*km)
        for (node, km), bikes in zip(NODES.items(), stocks, strict=True)
    ]
    root = tmp_path_factory.mktemp("town")
    name = extract(root, *((link, {"oneway": way}) for link, way in links.items()))
    fleet = {"root": root, "streets": name, "speed_limit_share": 1, "return_to_depot": returns}
    result = None
    for minute, node in zip((0, 20), seen, strict=True):
        told = Instructions({"1": VanReport(str(node))}, [str(order[0])], [str(order[1])])
        result = plan(*city, at=AT + timedelta(minutes=minute), earlier=result, told=told, **fleet)
        assert_drivable(result, city, drive=drive, depot=place() if returns else None)


def test_a_van_with_no_way_home_is_owned_up_to(home):
    name = extract(home.root, REST_OF_BLOCK, ([2, 5], {"oneway": "yes"}))
    city = station("a", 5, 5, km=1), station("dead end", 5, 5, km=2)
    told = Instructions({"1": VanReport("dead end")})
    result = plan(*city, root=home.root, streets=name, return_to_depot=True, told=told)
    assert route(result) == []
    assert "its depot" in " ".join(result.notes)


def test_a_tour_goes_round_the_one_way_block_and_never_to_the_island(home):
    name = extract(home.root, ([1, 2], {"oneway": "yes"}), REST_OF_BLOCK, ISLAND)
    result = plan(
        station("homes", 0, 20, rush=(2, 0)),
        station("offices", 20, 0, rush=(0, 2), km=1),
        station("island", 0, 20, rush=(9, 0), km=2),
        station("field", 0, 20, rush=(9, 0), km=0.5, east=0.5),
        root=home.root,
        streets=name,
        speed_limit_share=0.5,
    )
    assert route(result) == ["offices", "homes"]
    assert [s.driving_minutes for s in result.tours[0].stops] == pytest.approx([4, 12], abs=0.02)
    assert "streets of town.osm" in " ".join(result.notes)
    assert "No van goes to the 1 stations" in " ".join(result.notes)


def test_a_depot_off_the_streets_gets_no_tour_and_a_note(home):
    city = station("a", 0, 20, rush=(2, 0)), station("b", 20, 0, km=1)
    name = extract(home.root, REST_OF_BLOCK)
    result = plan(*city, root=home.root, streets=name, depots={"far": place(9)})
    assert route(result) == []
    assert "Van 1 or its depot is off the extract's streets" in " ".join(result.notes)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "does not exist"),
        ("not a map", "cannot be read"),
        ('<osm version="0.6"/>', "no street"),
        ('<osm version="0.6"><node id="1" lat="59,9" lon="1"/></osm>', "cannot be read"),
        ('<osm version="0.6"><node id="x" lat="1" lon="1"/></osm>', "cannot be read"),
        ('<osm version="0.6"><node id="1" timestamp="x"/></osm>', "cannot be read"),
    ],
)
def test_a_bad_extract_is_explained(home, content, message):
    if content:
        (home.root / "town.osm").write_text(content)
    with pytest.raises(DockcastError, match=message):
        minutes(home, "town.osm", (0, 0))


def test_a_whole_country_is_refused_unread(home):
    with (home.root / "country.osm.pbf").open("wb") as file:
        file.truncate(201_000_000)
    with pytest.raises(DockcastError, match="over 200 MB"):
        CachedStreets(home, "country.osm.pbf")


def test_a_van_between_stations_drives_on_from_there(home):
    name = extract(home.root, ([1, 2], {"oneway": "yes"}), REST_OF_BLOCK)
    told = Instructions({"1": VanReport(Position(**place(0.5)), load=5)})
    homes = station("homes", 0, 20, rush=(2, 0))
    result = plan(homes, root=home.root, streets=name, speed_limit_share=1, told=told)
    assert result.tours[0].driving_minutes == pytest.approx(7, abs=0.25)


def test_tours_follow_oslos_streets(home, shared_data):
    chance = random.Random(0)
    with (shared_data / "gbfs/series/oslo/station_information.csv").open() as file:
        city = [
            station(row["station_id"], 8, 8, rush=(chance.uniform(0, 5), chance.uniform(0, 5)))
            | {axis: float(row[axis]) for axis in ("lat", "lon")}
            for row in csv.DictReader(file)
        ]
    name = str(shared_data / "osm/oslo-east-filtered.osm.pbf")
    result = plan(*city, root=home.root, streets=name, depots={}, vans=1)
    network = CachedStreets(home, name).network

    def drive(one, other):
        ends = np.array([points_m(end["lat"], end["lon"]) for end in (one, other)])
        there, back = network.minutes(ends, ends)[[0, 1], [1, 0]].tolist()
        metres = math.dist(*ends)
        # No street there allows more than 80 km/h.
        assert metres / 80_000 * 60 <= there < math.inf
        one_way_hops.append(abs(there - back) > 0.1)
        return there / 0.6 if metres else 0

    one_way_hops = []
    assert_drivable(result, city, drive=drive)
    assert len(one_way_hops) > 15
    assert any(one_way_hops)
