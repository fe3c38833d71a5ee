"""Headers and keys reach the feed that asks for them, and nothing else."""

import json

import pytest

from dockcast.supply.freshness import feed_problem
from streaming.poller.fetching import FeedError
from streaming.poller.schedule import feed_sources
from tests.support.docks import gbfs_file, gbfs_server, status
from tests.support.polling import answer, poll, run_operator


@pytest.mark.parametrize(
    ("operator", "header"),
    [
        ("oslo_bysykkel", "ET-Client-Name"),
        ("trondheim_bysykkel", "ET-Client-Name"),
        ("bergen_bysykkel", "Client-Identifier"),
    ],
)
def test_the_poller_names_itself_as_the_feed_asks(home, monkeypatch, operator, header):
    with gbfs_server(station_status=gbfs_file([status()])) as feed:
        home.settings_file.write_text(f'operators.{operator}.gbfs_url = "{feed.url}"')
        run_operator(home, monkeypatch, operator, polls=1)
    assert [headers[header] for _, headers in feed.asked] == ["dockcast-poller"] * 2


def test_keys_reach_only_their_own_server_and_no_log(home, monkeypatch, caplog):
    monkeypatch.setenv("FEED_KEY", "s3cret")
    caplog.set_level("INFO")
    with (
        gbfs_server(station_status=answer(403)) as other,
        gbfs_server(
            station_information=gbfs_file([{"station_id": "1"}]),
            station_status=answer(302, Location=other.url.replace("gbfs", "station_status")),
        ) as feed,
    ):
        home.settings_file.write_text(
            f'[operators.divvy]\ngbfs_url = "{feed.url}?key=${{FEED_KEY}}"\n'
            'gbfs_headers = { X-Key = "Key ${FEED_KEY}" }\n'
        )
        run_operator(home, monkeypatch, "divvy", polls=1)
    carried = [(path.partition("?")[2], headers["X-Key"]) for path, headers in feed.asked]
    assert carried == [("key=s3cret", "Key s3cret")] * 3
    assert [(path, headers["X-Key"]) for path, headers in other.asked] == [
        ("/station_status", None)
    ]
    assert "HTTP 403" in caplog.text
    assert "s3cret" not in caplog.text + feed_problem(home.lake, "divvy")


@pytest.mark.parametrize("by", ["redirect", "link"])
@pytest.mark.parametrize(
    ("query", "arrives"),
    [
        ("key=s3cret%2Fkey&id=7", ""),
        ("sig=a%2Bb~c&key=s3cret/key&flag", "?sig=a%2Bb~c&flag"),
        ("token=s3cret%2Fkey&id=8", "?id=8"),
        ("from=%2Fgbfs%3Fkey%3Ds3cret%252Fkey", ""),
    ],
)
def test_a_query_that_is_repeated_to_another_server_loses_its_keys(by, query, arrives, caplog):
    caplog.set_level("DEBUG")
    with gbfs_server(station_status=gbfs_file([status()])) as other:
        url = f"{other.url.replace('gbfs', 'station_status')}?{query}"
        listing = json.dumps({"data": {"feeds": [{"name": "station_status", "url": url}]}})
        files = {"gbfs": listing} if by == "link" else {"station_status": answer(301, Location=url)}
        with gbfs_server(**files) as feed:
            assert poll(f"{feed.url}?key=s3cret%2Fkey&id=7")[0].stations == [status()]
    assert [path for path, _ in other.asked] == [f"/station_status{arrives}"]
    assert "s3cret" not in caplog.text


@pytest.mark.parametrize(
    ("setting", "value", "url"),
    [
        ("${PART}", "https://a.test/gbfs?key=a%2Fb", "https://a.test/gbfs?key=a%2Fb"),
        ("${PART}/gbfs", "https://a.test/v2", "https://a.test/v2/gbfs"),
        ("https://${PART}/gbfs", "a.test:8443", "https://a.test:8443/gbfs"),
        ("https://${PART}:${PART}@a.test", "a/b@", "https://a%2Fb%40:a%2Fb%40@a.test"),
        ("https://a.test?key=${PART}", "a/b&", "https://a.test?key=a%2Fb%26"),
    ],
)
def test_a_variable_may_hold_an_address_or_a_key(home, monkeypatch, setting, value, url):
    monkeypatch.setenv("PART", value)
    home.settings_file.write_text(f'operators.divvy.gbfs_url = "{setting}"')
    assert feed_sources(home)["divvy"].url == url


def test_an_address_without_a_scheme_says_so():
    with gbfs_server() as feed, pytest.raises(FeedError, match="must start with http"):
        poll(feed.url.removeprefix("http://"))


def test_a_missing_key_is_named_and_stops_no_other_feed(home):
    home.settings_file.write_text(
        '[operators.baywheels]\n[operators.divvy]\ngbfs_headers = { X-Key = "${NOT_SET}" }\n'
    )
    assert list(feed_sources(home)) == ["baywheels"]
    assert "variable NOT_SET, which is not set" in feed_problem(home.lake, "divvy")
