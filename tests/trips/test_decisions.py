"""`withdraw` and `release`, and rule 3's account of what they do."""

import pytest

from dockcast.errors import DockcastError
from dockcast.trips.landing.ledger import load_ledger
from dockcast.trips.selection.decisions import release_all
from tests.support.town import day_of_trips

DATED = "2024-06-03.csv"
ROWS = day_of_trips("2024-06-03", 100)
CORRUPT = day_of_trips("2024-06-03", 3, "bad", lasting=-1)
COUNTS = "read", "served", "duplicates", "quarantined", "replaced", "held", "withdrawn"


def test_every_row_of_every_version_is_accounted_for(town):
    town.ingest("trips.csv", ROWS + CORRUPT)
    town.ingest("trips.csv", ROWS[50:])
    town.ingest("extra.csv", ROWS[:10] + day_of_trips("2024-06-04", 20))
    town.ingest("wrong.csv", day_of_trips("2024-06-05", 30))
    town.ingest("trips.csv", day_of_trips("2024-06-03", 90, "other", origin="S"))
    town.withdraw("wrong.csv")
    assert [[getattr(file, count) for count in COUNTS] for file in town.files()] == [
        [103, 50, 0, 3, 50, 0, 0],
        [50, 50, 0, 0, 0, 0, 0],
        [30, 20, 10, 0, 0, 0, 0],
        [30, 0, 0, 0, 0, 0, 30],
        [90, 0, 0, 0, 0, 90, 0],
    ]
    assert town.served() == 120


def test_a_withdrawn_file_leaves_no_trace_and_comes_back_whole(town):
    town.ingest(DATED, ROWS)
    without = town.features()
    town.ingest("2024-07-03.csv", day_of_trips("2024-07-03", origin="Elsewhere"))
    with_it = town.features()
    town.withdraw("2024-07-03.csv")
    assert town.features() == without
    town.release("2024-07-03.csv")
    assert town.features() == with_it


def test_withdrawing_a_file_takes_its_earlier_versions_along_unless_one_is_named(town):
    town.ingest(DATED, ROWS)
    town.ingest(DATED, ROWS[20:])
    town.withdraw(DATED)
    assert (town.states(), town.served()) == (["withdrawn", "withdrawn"], 0)
    town.release(DATED)
    assert (town.states(), town.served()) == (["replaced", "served"], 80)
    town.withdraw(DATED, version=2)
    assert (town.states(), town.served()) == (["served", "withdrawn"], 100)


def test_withdrawing_a_held_version_leaves_the_served_one(town):
    town.ingest(DATED, ROWS)
    town.ingest(DATED, ROWS[80:])
    town.withdraw(DATED)
    assert (town.states(), town.served()) == (["served", "withdrawn"], 100)


def test_a_name_in_two_folders_must_be_told_apart(town):
    town.ingest(f"north/{DATED}", ROWS)
    town.ingest(f"south/{DATED}", day_of_trips("2024-06-03", 80, "south", origin="S"))
    with pytest.raises(DockcastError, match=rf"north/{DATED} --version 1 \(served\), south/"):
        town.withdraw(DATED)
    town.withdraw(f"north/{DATED}")
    assert town.served() == 80


def test_a_reused_name_is_never_guessed_at(town):
    town.ingest("trips.csv", day_of_trips("2024-06-03", 40) * 3)
    town.ingest("trips.csv", day_of_trips("2024-06-04"))
    assert "`dockcast withdraw town trips.csv --version 1`" in town.files()[0].problem
    with pytest.raises(DockcastError, match=r"--version 1 \(held\), trips.csv --version 2"):
        town.withdraw("trips.csv")
    town.withdraw("trips.csv", version=1)
    with pytest.raises(DockcastError, match=r"--version 1 \(withdrawn\)"):
        town.release("trips.csv")
    assert town.served() == 24


def test_withdrawing_twice_takes_nothing_more(town):
    for day in ("2024-06-03", "2024-06-04"):
        town.ingest("trips.csv", day_of_trips(day))
    town.withdraw("trips.csv")
    town.withdraw("trips.csv")
    assert town.states() == ["served", "withdrawn"]


def test_a_withdrawn_file_stays_so_but_its_original_sent_again_counts(town):
    town.ingest(DATED, ROWS)
    town.ingest(DATED, ROWS[20:])
    town.withdraw(DATED)
    assert town.ingest(DATED, ROWS[20:]).withdrawn == 80
    assert town.ingest(DATED, ROWS).accepted == town.served() == 100


def test_a_person_can_have_a_file_replace_its_namesake_in_another_folder(town):
    town.ingest(f"wrong/{DATED}", ROWS)
    town.ingest(f"right/{DATED}", day_of_trips("2024-06-03", 80, "right", origin="S"))
    town.release(f"right/{DATED}", mode="replace")
    assert (town.states(), town.served()) == (["replaced", "served"], 80)


def test_a_release_in_one_folder_never_reaches_another(town):
    town.ingest(f"north/{DATED}", ROWS)
    town.ingest(f"south/{DATED}", day_of_trips("2024-06-03", 80, "south", origin="S"))
    town.ingest(f"north/{DATED}", ROWS[::4])
    town.release()
    town.withdraw(DATED, version=1)
    assert town.served() == 25 + 80


def test_releasing_all_leaves_a_conflict_until_it_is_told_what_to_do(town):
    town.ingest(DATED, ROWS)
    town.ingest(DATED, day_of_trips("2024-06-03", 80, "south", origin="S"))
    town.ingest("2024-06-04.csv", day_of_trips("2024-06-04", 40) * 3)
    town.build(release_all(town.home.lake, town.mapping, None))
    assert (town.states(), town.served()) == (["served", "held", "served"], 140)
    town.build(release_all(town.home.lake, town.mapping, "add"))
    assert town.served() == 220
    with pytest.raises(DockcastError, match="No file of town is held"):
        town.release()


def test_a_stray_file_can_be_dismissed(town):
    town.ingest("README.txt", b"Trips are exported nightly.\n")
    assert len(load_ledger(town.home.lake, "town").needing_attention()) == 1
    town.release("README.txt")
    assert load_ledger(town.home.lake, "town").needing_attention() == []
