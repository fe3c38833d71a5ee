import pytest

from dockcast.errors import DockcastError
from dockcast.settings import read_settings


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[forcast]", "forcast: no such key. Did you mean `forecast`?"),
        ("[operators.a]\npol = true", "operators.a.pol: no such key. Did you mean `poll`?"),
        ("[gate]\nx = 1", "gate.x: no such key. Use one of shortest_round_trip_s, longest_trip_s."),
        ("[gate]\nlongest_trip_s = 'day'", "gate.longest_trip_s: give a number, not 'day'."),
        ("[gate]\nlongest_trip_s = -1", "gate.longest_trip_s: must be greater than 0, not -1."),
        (
            "[operators.a]\nrushes = [{start = '07:00', end = '09:00', days = ['mond']}]",
            "operators.a.rushes (entry 1).days (entry 1): 'mond' is not allowed. "
            "Did you mean `mon`?",
        ),
    ],
)
def test_a_fault_names_its_key_and_the_fix(tmp_path, text, message):
    path = tmp_path / "dockcast.toml"
    path.write_text(text)
    with pytest.raises(DockcastError) as refusal:
        read_settings(path)
    assert str(refusal.value) == f"Fix {path}: {message}"
