import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dockcast.supply.gbfs import (
    INFORMATION,
    STATUS,
    TABLES,
    BadRecordError,
    normalise_station,
    read_time,
)
from dockcast.supply.messages import MAX_MESSAGE_BYTES, decode_message, encode_messages, operator_of
from dockcast.supply.tracker import SupplyTracker
from tests.support.docks import status


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        ({"num_bikes_available": "3"}, {"num_bikes_available": 3}),
        ({"num_vehicles_available": 4}, {"num_bikes_available": 4}),
        ({"num_bikes_available": 0, "num_vehicles_available": 4}, {"num_bikes_available": 0}),
        ({"num_docks_available": 999999}, {}),
        ({"num_docks_available": -1, "num_bikes_available": None}, {}),
        ({"num_docks_available": True, "num_bikes_available": 2.5}, {}),
        ({"num_bikes_available_types": {"ebike": 5}}, {"num_ebikes_available": 5}),
        ({"num_bikes_available_types": [{"a": 1}, {"ebike": 3}]}, {"num_ebikes_available": 3}),
        ({"is_renting": 1, "is_returning": "false"}, {"is_renting": True, "is_returning": False}),
        ({"is_installed": 0, "is_renting": 1}, {"is_renting": False, "is_returning": False}),
    ],
)
def test_status_is_read_and_unknowns_are_left_out(raw, expected):
    assert normalise_station(STATUS, {"station_id": 7, **raw}) == {"station_id": "7", **expected}


def test_information_keeps_text_fields_and_drops_placeholders():
    raw = {"station_id": "a", "name": [{"text": " Quay ", "language": "en"}], "stationCode": 12}
    raw |= {"lat": 0, "lon": 0, "capacity": 0, "rental_uris": {"web": "x"}}
    expected = {"station_id": "a", "name": "Quay", "stationCode": "12"}
    assert normalise_station(INFORMATION, raw) == expected


@pytest.mark.parametrize(
    "value",
    [1_700_000_000, "1700000000", 1_700_000_000_000, 1.7e15, "2023-11-14T23:13:20+01:00"],
)
def test_times_in_any_unit(value):
    assert read_time(value) == 1_700_000_000


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"format": 2}, "format must be 1"),
        ({"operator": "../x"}, "operator must be"),
        ({"table": "trips"}, "table must be"),
        ({"stations": {}}, "stations must be a list"),
        ({"last_updated": "2023-11-14T23:13:20"}, "with an offset"),
        ({"last_updated": 0}, "POSIX time"),
    ],
)
def test_an_unreadable_message_says_why(changes, reason):
    good = {"format": 1, "operator": "a", "table": STATUS, "stations": []}
    with pytest.raises(BadRecordError, match=reason):
        decode_message(orjson.dumps(good | changes))


def test_a_bad_station_costs_only_itself():
    (payload,) = encode_messages("a", STATUS, [{"station_id": None}, status("2")])
    message = decode_message(payload)
    assert message.stations == [status("2")]
    assert message.faults == ["station 1: station_id must be text of 1 to 200 characters"]


def test_a_large_system_is_split_into_as_few_messages_as_fit():
    stations = [status(str(number)) for number in range(20_000)]
    payloads = encode_messages("a", STATUS, stations, 1_700_000_000)
    assert len(payloads) == 3
    assert max(map(len, payloads)) <= MAX_MESSAGE_BYTES
    assert {operator_of(payload) for payload in payloads} == {"a"}
    assert [each for payload in payloads for each in decode_message(payload).stations] == stations


anything = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-5, 2**63)
    | st.floats()
    | st.text("01.e-nai", max_size=4),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["ebike", "text", "count"]), inner, max_size=2)
    ),
    max_leaves=3,
)
fields = [*status(), "num_bikes_available_types", "vehicle_types_available", "is_installed"]
fields += ["last_reported", "last_updated", "name", "lat", "lon", "capacity"]


@settings(max_examples=150)
@given(st.sampled_from(TABLES), st.dictionaries(st.sampled_from(fields), anything))
def test_any_station_is_either_refused_or_usable_and_stable(table, raw):
    (payload,) = encode_messages("a", table, [{"station_id": "1"} | raw])
    message = decode_message(payload)
    assert len(message.stations) + len(message.faults) == 1
    assert [normalise_station(table, each) for each in message.stations] == message.stations
    if table == STATUS:
        assert len(SupplyTracker().observe(message.stations, None, 2e9)) == len(message.stations)
