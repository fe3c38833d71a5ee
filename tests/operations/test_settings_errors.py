import traceback

import pytest

from dockcast.errors import DockcastError
from dockcast.settings import read_settings


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[forcast]", "forcast: no such key. Did you mean `forecast`?"),
        ("[operators.a]\npol = true", "operators.a.pol: no such key. Did you mean `poll`?"),
        ("[gate]\nx = 1", "gate.x: no such key. Use one of shortest_round_trip_s, longest_trip_s."),
        ("[gate]\nlongest_trip_s = 'day'", "gate.longest_trip_s: give a number."),
        ("[gate]\nlongest_trip_s = -1", "gate.longest_trip_s: must be greater than 0."),
        (
            "[operators.a]\nrushes = [{start = '07:00', end = '09:00', days = ['mond']}]",
            "operators.a.rushes (entry 1).days (entry 1): this value is not allowed. "
            "Did you mean `mon`?",
        ),
        (
            "operators.a.gbfs_headers = {A = 'b', 'X Key' = 'c'}",
            "operators.a.gbfs_headers: give header 2 a name of letters, digits and hyphens.",
        ),
        (
            "forecast.closed.a = {first = '13-01', last = '03-31'}",
            'forecast.closed.a.first: give a month and day such as "11-05".',
        ),
        (
            "[[operators.a.events]]\nname = 'x'\n"
            "start = 2027-06-12T16:00:00-05:00\nend = 2027-06-12T17:00:00",
            "operators.a.events (entry 1).start: give the city's local time, with no offset.",
        ),
        (
            "forecast.weather.divy = 'open-meteo'",
            "forecast.weather.divy: no such operator. Did you mean `divvy`?",
        ),
    ],
)
def test_a_fault_names_its_key_and_the_fix(tmp_path, text, message):
    path = tmp_path / "dockcast.toml"
    path.write_text(text)
    with pytest.raises(DockcastError) as refusal:
        read_settings(path)
    assert str(refusal.value) == f"Fix {path}: {message}"


@pytest.mark.parametrize(
    "text",
    [
        "operators.a.gbfs_headers = 'Authorization: Bearer SECRET'",
        "operators.a.gbfs_headers = {Key = 'SECRET\N{NO-BREAK SPACE}'}",
        "operators.a.gbfs_headers = {'Key: SECRET' = 1}",
        "operators.a.gbfs_url = ['https://example.org/?key=SECRET']",
        "operators.a = 'sftp://me:SECRET@example.org/trips'",
        "operators.a.'gbfs_url=https://example.org/?key=SECRET' = 1",
        "operations.alert_urls = 'slack://SECRET'",
        "storage.lake = 'https://me:SECRET@example.org'",
        "stream.kafka.sasl_mechanism = 'me:SECRET'",
    ],
)
def test_a_misplaced_secret_is_in_neither_message_nor_traceback(tmp_path, text):
    path = tmp_path / "dockcast.toml"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(DockcastError) as refusal:
        read_settings(path)
    assert "SECRET" not in "".join(traceback.format_exception(refusal.value))
