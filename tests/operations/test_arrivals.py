import os
from datetime import date, timedelta

import pytest

from dockcast.day_ranges import DayRange
from dockcast.home import Home
from dockcast.sources.arrivals import load_watch, settled_files, take
from dockcast.sources.pending import finish_backfill, pending_work, request_backfill
from dockcast.sources.source import Stamp
from dockcast.trips.landing.raw import local_today
from tests.support.servers import sftp_server
from tests.support.town import Town, day_of_trips, write_mapping


def town_with(home, settle_s=0, source=None):
    operator = f'[operators.town]\nsource = "{source}"' if source else ""
    home.settings_file.write_text(f"[operations]\nsettle_s = {settle_s}\n{operator}\n")
    return Town(Home.open())


def take_settled(town):
    landed = take(town.home, town.mapping, settled_files(town.home, "town"))
    return [file.delivery.name for file in landed]


def test_a_file_is_taken_only_once_it_has_stopped_changing(home, monkeypatch):
    town, clock = town_with(home, settle_s=10), [1000.0]
    monkeypatch.setattr("dockcast.sources.arrivals.time.time", lambda: clock[0])
    file = home.folder("inbox", "town") / "trips.csv"
    for content, expected in [("a", []), ("ab", []), (None, ["trips.csv"]), (None, [])]:
        if content:
            file.write_text(content)
        clock[0] += 10
        assert take_settled(town) == expected


def test_a_file_that_changes_after_it_was_seen_is_left(home):
    town, file = town_with(home), home.folder("inbox", "town") / "trips.csv"
    file.write_text("a")
    settled = settled_files(town.home, "town")
    file.write_text("ab")
    assert take(town.home, town.mapping, settled) == []


def test_an_old_modification_time_hides_nothing_and_litter_is_left(home):
    town, inbox = town_with(home), home.folder("inbox", "town")
    (inbox / "new.csv").write_text("new")
    take_settled(town)
    for name in ("late.csv", ".DS_Store", "big.csv.part", "~$open.xlsx"):
        (inbox / name).write_text(name)
        os.utime(inbox / name, (0, 0))
    assert take_settled(town) == ["late.csv"]


@pytest.mark.slow
def test_sftp_needs_the_right_host_key(home, tmp_path, monkeypatch):
    monkeypatch.setenv("DOCKCAST_SFTP_PASSWORD_TOWN", "secret")
    known_hosts = home.root / "known_hosts"
    with sftp_server(tmp_path / "ours") as (url, line), sftp_server(tmp_path / "other") as other:
        town = town_with(home, source=url)
        (tmp_path / "ours" / "2024").mkdir()
        (tmp_path / "ours" / "2024" / "trips.csv").write_text("sent")
        for known in ("", line.split(" ")[0] + " " + other[1].partition(" ")[2]):
            known_hosts.write_text(known)
            assert take_settled(town) == []
            assert "Check the server's key" in load_watch(town.home, "town").error
        known_hosts.write_text(line)
        assert take_settled(town) == ["trips.csv"]
        assert load_watch(town.home, "town").error is None


def test_a_bulk_drop_is_backfill_newest_first_and_recent_days_are_live(home):
    town = Town(home)
    today = local_today(town.mapping)
    settled = {f"{today - timedelta(days=n)}.csv": Stamp(0, "") for n in range(2400)}
    live, *backfills = pending_work(home, town.mapping, settled)
    assert (live.queue, live.days) == ("live", (today - timedelta(days=7), today))
    assert {work.queue for work in backfills} == {"backfill"}
    assert [work.days for work in backfills] == sorted((w.days for w in backfills), reverse=True)
    assert max(len(work.days.days()) for work in backfills) == 31
    assert sum(len(work.arrivals) for work in [live, *backfills]) == 2400


def test_a_changed_mapping_is_replayed_from_raw(home):
    town = Town(home)
    town.ingest("2024-06-03.csv", day_of_trips("2024-06-03"))
    assert pending_work(home, town.mapping, {}) == []
    write_mapping(home, non_public={"named": ["B"]})
    (work,) = pending_work(home, town.mapping, {})
    assert (work.queue, work.days) == ("backfill", (date(2024, 6, 3), date(2024, 6, 3)))
    assert town.ingest("2024-06-03.csv", day_of_trips("2024-06-03")).quarantined == {
        "non_public": 24
    }
    assert (town.hourly(), pending_work(home, town.mapping, {})) == ([], [])


def test_a_backfill_stays_pending_until_each_range_is_done(home):
    town = Town(home)
    february, january = DayRange(date(2024, 1, 10), date(2024, 2, 29)).in_runs()
    assert (february, january) == (
        (date(2024, 1, 30), date(2024, 2, 29)),
        (date(2024, 1, 10), date(2024, 1, 29)),
    )
    request_backfill(home, "town", [january, february])
    finish_backfill(home, "town", february)
    assert [work.days for work in pending_work(home, town.mapping, {})] == [january]
