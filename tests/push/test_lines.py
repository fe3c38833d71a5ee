import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from starlette.exceptions import HTTPException

from dockcast.settings.push import PushSettings
from dockcast.supply.messages import decode_message, encode_messages
from streaming.push.lines import read_batch, split_lines
from streaming.push.quota import Quota

GOOD = {
    "table": "station_status",
    "station_id": "1",
    "last_updated": "2024-07-01T05:00:00+02:00",
    "num_bikes_available": 3,
}


def read(text, most_lines=100):
    return read_batch(split_lines(text, most_lines, Quota(PushSettings()).lines))


def line(**change):
    return json.dumps({k: v for k, v in (GOOD | change).items() if v is not None}).encode()


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (b'{"table": "station_st', "not JSON"),
        (b'{"name": "\xff"}', "not JSON"),
        (b"[" * 5000, "not JSON"),
        (b"[1]", "not a JSON object"),
        (line(table="trips"), "table"),
        (line(table=["station_status"]), "table"),
        (line(station_id=None), "station_id"),
        (line(last_updated=None), "last_updated"),
        (line(last_updated="2024-07-01T05:00:00"), "last_updated"),
        (line(num_bikes_available=-1), "num_bikes_available"),
        (line(note="x" * 70_000), "longer than"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_costs_only_that_line(bad, reason):
    batch = read(b"\xef\xbb\xbf" + b"\r\n".join([line(), b"", bad, line(station_id=2), b""]))
    assert [station["station_id"] for station in batch.tables["station_status"]] == ["1", "2"]
    (reject,) = batch.rejects
    assert reject.line == 3
    assert reason in reject.reason


@pytest.mark.parametrize("text", [b"", b"\n\n", b"a,b\n1,2", b"[" + line() + b"]"])
def test_a_body_that_is_not_ndjson_is_malformed(text):
    with pytest.raises(HTTPException, match=r"^400"):
        read(text)


def test_the_line_limit_is_exact():
    assert len(read((line() + b"\n") * 3, most_lines=3).tables["station_status"]) == 3
    with pytest.raises(HTTPException, match=r"^413"):
        read((line() + b"\n") * 4, most_lines=3)


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["text", "ebike"]), inner),
    max_leaves=3,
)
fields = st.sampled_from(
    [*GOOD, "name", "lat", "capacity", "is_renting", "last_reported", "num_bikes_available_types"]
)


@given(
    st.sampled_from(["station_status", "station_information"]),
    st.lists(st.dictionaries(fields, values, max_size=2), max_size=20),
)
def test_the_job_can_read_every_line_that_is_accepted(table, changes):
    batch = read(b"\n".join([line(), *(line(**{"table": table} | change) for change in changes)]))
    decoded = [
        decode_message(message)
        for name, stations in batch.tables.items()
        for message in encode_messages("city", name, stations)
    ]
    assert sum(len(message.stations) for message in decoded) + len(batch.rejects) == 1 + len(
        changes
    )
