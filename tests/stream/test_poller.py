import asyncio
import gzip
import json
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import pytest
import yaml

from dockcast.errors import DockcastError
from dockcast.mappings.catalog import load_mapping
from dockcast.supply.freshness import feed_problem
from streaming.poller import fetching
from streaming.poller.client import feed_client
from streaming.poller.feed import Feed
from streaming.poller.fetching import FeedError
from streaming.poller.schedule import feed_sources, poll_active_operators
from tests.support.docks import gbfs_file, gbfs_server, status
from tests.support.polling import answer, poll, run_operator

WRITTEN_FEEDS = yaml.safe_load(Path(__file__).with_name("feeds.yaml").read_bytes())


def trickle(handler):
    answer(200)(handler)
    with suppress(OSError):
        while True:
            handler.wfile.write(b" ")
            time.sleep(0.05)


@pytest.mark.parametrize("case", WRITTEN_FEEDS.values(), ids=WRITTEN_FEEDS)
def test_every_dialect_of_feed_is_read(case):
    files = {"station_information": case["information"], "station_status": case["status"]}
    files |= {name: case[name] for name in case.keys() & {"vehicle_types"}}
    with gbfs_server(**files) as feed:
        listed = {
            "feeds": [{"name": name, "url": feed.url.replace("gbfs", name)} for name in files]
        }
        language = case.get("language", "en")
        feed.files["gbfs"] = json.dumps({"data": {language: listed} if language else listed})
        described, counted = poll(feed.url)
    assert (counted.last_updated, counted.stations) == (1_700_000_000, case["counted"])
    assert described.stations == case["described"]


def real_feeds(folder):
    for system in sorted([*folder.glob("single/*"), *folder.glob("spec/*_v*")]):
        for information in sorted(system.glob("station_information*")):
            files = [information, *system.glob("station_status*")]
            yield (
                system,
                [
                    gzip.decompress(file.read_bytes())
                    if file.suffix == ".gz"
                    else file.read_bytes()
                    for file in files
                ],
            )


@pytest.mark.slow
def test_every_real_and_specified_feed_is_read(shared_data):
    electric = {}
    for system, (information, statuses) in real_feeds(shared_data / "gbfs"):
        with gbfs_server(station_information=information, station_status=statuses) as feed:
            if (system / "gbfs.json").exists():
                listing = json.loads((system / "gbfs.json").read_text())
                data = listing["data"]
                for language in [data] if "feeds" in data else data.values():
                    for entry in language["feeds"]:
                        entry["url"] = feed.url.replace("gbfs", entry["name"])
                feed.files["gbfs"] = json.dumps(listing)
            sent = poll(feed.url)
        *descriptions, counted = sent
        source = json.loads(statuses)
        stated = source.get("last_updated") or source["lastUpdatedOther"]
        if isinstance(stated, str):
            stated = datetime.fromisoformat(stated).timestamp()
        assert counted.last_updated == stated, system
        for ours, theirs in zip(counted.stations, source["data"]["stations"], strict=True):
            assert ours["station_id"] == str(theirs["station_id"])
            bikes = theirs.get("num_bikes_available", theirs.get("num_vehicles_available"))
            assert ours["num_bikes_available"] == bikes, system
            assert ours.get("num_docks_available") == theirs.get("num_docks_available"), system
            for flag in ("is_renting", "is_returning"):
                assert ours[flag] is bool(theirs[flag] and theirs["is_installed"]), system
        described = [station for message in descriptions for station in message.stations]
        for ours, theirs in zip(
            described, json.loads(information)["data"]["stations"], strict=True
        ):
            name = theirs["name"] if isinstance(theirs["name"], str) else theirs["name"][0]["text"]
            assert ours["name"] == name.strip(), system
            assert ours.get("lat") == (theirs["lat"] or None), system
            assert ours.get("capacity") == (theirs.get("capacity") or None), system
        electric[system.name] = counted.stations[0].get("num_ebikes_available")
    assert len(electric) == 21
    names = ["bcycle_madison2024_1.1", "bicing2022_1.0", "velib2022_1.0", "citibike2024_1.1"]
    assert [electric[name] for name in [*names, "oslo2020_1.0"]] == [5, 5, 3, 2, None]


def test_electric_bikes_come_from_the_vehicle_types():
    kinds = [("a", "bicycle", "human"), ("b", "bicycle", "electric_assist")]
    kinds += [("c", "scooter", "electric")]
    names = ("vehicle_type_id", "form_factor", "propulsion_type")
    types = {"data": {"vehicle_types": [dict(zip(names, kind, strict=True)) for kind in kinds]}}
    counts = [{"vehicle_type_id": kind, "count": n} for n, kind in enumerate("abc", start=1)]
    statuses = gbfs_file([status(vehicle_types_available=counts)])
    with gbfs_server(station_status=statuses, vehicle_types=json.dumps(types)) as feed:
        assert poll(feed.url)[0].stations[0]["num_ebikes_available"] == 2


def test_an_unchanged_feed_is_asked_conditionally_and_sent_once():
    with gbfs_server(station_status=gbfs_file([status()])) as feed:
        assert len(poll(feed.url, times=3)) == 1
    assert [code for name, code in feed.requests if name == "station_status"] == [200, 304, 304]


def test_counts_flow_while_the_descriptions_fail():
    with gbfs_server(station_status=gbfs_file([status()]), station_information="<html>") as feed:
        assert [message.table for message in poll(feed.url)] == ["station_status"]


def test_what_kafka_refused_is_sent_by_the_next_poll():
    attempts = []

    async def send(_, messages):
        attempts.append(messages)
        if len(attempts) == 1:
            raise DockcastError("Kafka is down")

    async def run(url):
        async with feed_client(url) as client:
            feed = Feed("city", url, client, send, 30)
            with pytest.raises(DockcastError):
                await feed.poll()
            await feed.poll()

    with gbfs_server(station_status=gbfs_file([status()])) as feed:
        asyncio.run(run(feed.url))
    assert attempts[0] == attempts[1]


@pytest.mark.parametrize(
    ("files", "problem"),
    [
        ({"station_status": answer(500)}, "station_status answered HTTP 500"),
        ({"station_status": "<html>"}, "station_status is not JSON"),
        ({"station_status": "null"}, "no list at data.stations"),
        ({"station_status": " " * 2000}, "station_status is over"),
        ({"station_status": trickle}, "did not answer within 1 s"),
        ({"free_bike_status": "{}"}, "lists no station_status"),
        ({"gbfs": "[]"}, "not a GBFS discovery file"),
    ],
)
def test_a_broken_feed_says_what_is_wrong(files, problem, monkeypatch):
    monkeypatch.setattr(fetching, "MAX_FILE_BYTES", 1000)
    with gbfs_server(**files) as feed, pytest.raises(FeedError, match=problem):
        poll(feed.url, timeout_s=1 if trickle in files.values() else 30)


def test_a_feed_cannot_redirect_to_another_private_host():
    with gbfs_server(station_status=gbfs_file([status()])) as inner:
        redirect = answer(302, Location=inner.url.replace("127.0.0.1", "localhost"))
        with gbfs_server(gbfs=redirect) as feed, pytest.raises(FeedError, match="not a public"):
            poll(feed.url)
    assert inner.requests == []


def test_only_active_operators_with_a_feed_are_polled(home):
    home.settings_file.write_text(
        "[operators.baywheels]\n[operators.oslo_bysykkel]\npoll = false\n"
    )
    assert list(feed_sources(home)) == ["baywheels"]


def test_troubled_feeds_delay_no_other_and_are_left_alone(home):
    with (
        gbfs_server(station_status=gbfs_file([status()])) as healthy,
        gbfs_server(station_status=trickle) as slow,
        gbfs_server(station_status=answer(429, Retry_After="600")) as busy,
        gbfs_server(station_status=answer(500)) as failing,
    ):
        feeds = {"baywheels": healthy, "oslo_bysykkel": slow}
        feeds |= {"citibike_nyc": busy, "citibike_jc": failing}
        home.settings_file.write_text(
            "[stream]\npoll_interval_s = 0.02\npoll_timeout_s = 600\n"
            + "".join(f'[operators.{name}]\ngbfs_url = "{f.url}"\n' for name, f in feeds.items())
        )

        def polls(feed):
            return sum(name == "station_status" for name, _ in feed.requests)

        async def run():
            polling = asyncio.create_task(poll_active_operators(home, lambda *_: asyncio.sleep(0)))
            async with asyncio.timeout(60):
                while polls(healthy) < 40 or not feed_problem(home.lake, "citibike_nyc"):
                    await asyncio.sleep(0.05)
            polling.cancel()

        asyncio.run(run())
    assert (polls(slow), polls(busy)) == (1, 1)
    assert 1 < polls(failing) < 15
    assert feed_problem(home.lake, "citibike_nyc") == "station_status answered HTTP 429"
    assert feed_problem(home.lake, "baywheels") is None


def test_a_long_outage_never_stretches_the_pause_towards_a_minute(home, monkeypatch):
    with gbfs_server(gbfs=answer(503)) as feed:
        home.settings_file.write_text(f'operators.divvy.gbfs_url = "{feed.url}"')
        assert max(run_operator(home, monkeypatch, "divvy", polls=10)) <= 30


@pytest.mark.parametrize(
    ("operator", "own"), [("citibike_jc", ["grove", "hoboken"]), ("citibike_nyc", ["battery"])]
)
def test_a_shared_feed_is_split_by_region_and_area(home, operator, own):
    stations = [
        {"station_id": "grove", "region_id": 70},
        {"station_id": "hoboken", "lat": 40.737, "lon": -74.03},
        {"station_id": "battery", "region_id": "71", "lat": 40.705, "lon": -74.017},
    ]
    statuses = gbfs_file([status(each["station_id"]) for each in stations])
    with gbfs_server(station_information=gbfs_file(stations), station_status=statuses) as feed:
        sent = poll(feed.url, gbfs=load_mapping(home, operator).gbfs)
    assert [[each["station_id"] for each in message.stations] for message in sent] == [own, own]
