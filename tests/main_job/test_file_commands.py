"""`files`, `withdraw`, `release`, `rebuild` and `remove` as a user calls them, down to Feast."""

import gzip
import json
import sys

import pytest

from tests.support.cli import DOCKCAST, dockcast, run_on_home
from tests.support.served import served_level
from tests.support.town import Town, day_of_trips, write_mapping

pytestmark = pytest.mark.slow
NAME = "2024-06-03.csv"
ROWS = day_of_trips("2024-06-03", 120)

PEAK_MEGABYTES = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=sys.stderr)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)
"""


def test_a_correction_is_withdrawn_released_and_rebuilt(home):
    town = Town(home)
    dockcast(home, "ingest", "town", town.file(NAME, ROWS))
    corrected = dockcast(home, "ingest", "town", town.file(NAME, ROWS[20:]))
    assert f"{NAME} replaced 120 earlier trips." in corrected.stdout
    listed = json.loads(dockcast(home, "files", "town", "--json").stdout)
    assert [(one["path"], one["state"], one["served"], one["replaced"]) for one in listed] == [
        (NAME, "replaced", 0, 120),
        (NAME, "served", 100, 0),
    ]

    dockcast(home, "withdraw", "town", NAME)
    assert served_level(home, "town") == (None, None)
    dockcast(home, "release", "town", NAME)
    assert served_level(home, "town")[0] == 100

    home.lake.delete(home.lake.list("merged")[-1:] + home.lake.list("gated"))
    assert "dockcast rebuild town" in dockcast(home, "export", "town", "trips", expect=1).stderr
    dockcast(home, "rebuild", "town")
    assert dockcast(home, "verify").stdout == "town: verified\n"
    assert served_level(home, "town")[0] == 100


def test_a_trial_operator_is_removed_and_its_neighbour_is_not(home):
    town = Town(home)
    write_mapping(home, "town_two")
    for operator in ("town", "town_two"):
        dockcast(home, "ingest", operator, town.file(NAME, ROWS))
    dockcast(home, "remove", "town", expect=2)
    dockcast(home, "remove", "town", "--raw", "--yes")
    assert [key for key in home.lake.list("") if "/town/" in key or "/town.json" in key] == []
    assert (served_level(home, "town")[0], served_level(home, "town_two")[0]) == (None, 120)
    assert dockcast(home, "verify").stdout == "town_two: verified\n"


def test_forty_million_blank_lines_need_little_memory_and_cost_no_other_file(home):
    town = Town(home)
    trips = town.file("plain.csv", day_of_trips("2024-06-02", 50)).read_bytes()
    padded = town.file("2024-06-02.csv.gz", gzip.compress(trips + b"\n" * 40_000_000))
    ingest = [DOCKCAST, "ingest", "town", padded, town.file(NAME, ROWS)]
    done = run_on_home(home.root, [sys.executable, "-c", PEAK_MEGABYTES, *ingest])
    assert int(done.stdout) < 1000
    assert town.departures() == {"2024-06-02": 50, "2024-06-03": 120}
