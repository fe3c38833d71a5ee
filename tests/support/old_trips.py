"""Deliveries that the last release served wrongly, and some that it served well."""

from tests.support.town import day_of_trips, trips_between, write_trips

_WHOLE = day_of_trips("2024-06-04", 100)
_FILES = [
    ("north/2024-06-03.csv", day_of_trips("2024-06-03", 100)),
    ("south/2024-06-03.csv", day_of_trips("2024-06-03", 80, "south", origin="S")),
    ("whole/2024-06-04.csv", _WHOLE),
    ("cut/2024-06-04.csv", _WHOLE[:60]),
    ("first/2024-06-05.csv", day_of_trips("2024-06-05", 100)),
    ("corrected/2024-06-05.csv", day_of_trips("2024-06-05", 100)[10:]),
    ("first/trips.csv", trips_between("2024-06-06 17:00", "2024-06-07 17:00", every_s=1800)),
    ("second/trips.csv", trips_between("2024-06-07 17:00", "2024-06-08 17:00", every_s=1800)),
    *(
        (name, day_of_trips(name[:10], 40) + day_of_trips(name[:10], 60, "bad", lasting=-1))
        for name in ("2024-06-10.csv", "2024-06-11.csv")
    ),
    ("notes.txt", ["no trips here"]),
]
# The release dropped north, the last 40 of the 4th, and the 7th before 17:00.
SERVED_THEN = 80 + 60 + 90 + 14 + 48 + 40
SERVED_NOW = 180 + 100 + 90 + 96 + 40
STATES_NOW = [
    *("served", "served", "served", "cut", "replaced", "served", "served", "served"),
    *("served", "held", "unreadable"),
]

_DELIVER = """
import sys
from pathlib import Path
from dockcast.home import Home
from dockcast.trips.quality import release_hold
from tests.support.town import Town

town = Town(Home.open())
for file in sys.argv[1:]:
    town.build(town.gate_files([Path(file)]))
town.build([release_hold(town.home, "town", "2024-06-10.csv")])
"""


def deliver_to_release(released, home_root):
    paths = [write_trips(home_root.parent / "sent" / name, rows) for name, rows in _FILES]
    paths[-1].write_text("Trips are exported nightly.\n")
    released.python(home_root, _DELIVER, *paths)
