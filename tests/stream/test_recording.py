import json

import pytest

from dockcast.supply.recording import Recording

CLEAN = "station_id,name,lat,lon,capacity\n07,Tøyen,59.915,10.777,18\n"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.replace(",", ";").replace(".", ",").encode("cp1252"),
        CLEAN.replace("station_id,name", "Station ID,NAME").replace(",", "\t").encode("utf-16"),
    ],
)
def test_a_resaved_station_table_reads_like_the_clean_one(tmp_path, content):
    poll = {"last_updated": 1_700_000_000, "data": {"stations": []}}
    (tmp_path / "station_status.json").write_text(json.dumps(poll))
    (tmp_path / "station_information.csv").write_bytes(content)

    [station] = Recording(tmp_path).information

    described = [station[field] for field in ("station_id", "name", "lat", "lon", "capacity")]
    assert described == ["07", "Tøyen", 59.915, 10.777, 18]
