"""Operators' real files, read in place."""

import json
from dataclasses import replace
from datetime import UTC, datetime

import polars as pl
import pytest

from dockcast.mappings.catalog import packaged_mappings
from dockcast.reading.delivery import read_delivery
from dockcast.reading.rows import StationTable
from dockcast.settings.gate import GateSettings
from dockcast.trips.gate.rules import judge

# Samples are cut to their first rows, and many hold only a night and a morning.
HOURS_OF_A_WHOLE_DAY = 18


@pytest.mark.slow
def test_samples_are_accounted_for_and_ride_by_day(shared_data, tmp_path):
    index = json.loads((shared_data / "samples" / "index.json").read_bytes())
    mappings = {mapping.operator: mapping for mapping in packaged_mappings()}
    assert index
    for sample in index:
        mapping = mappings[sample["operator"]]
        path = shared_data / "samples" / sample["path"]
        pieces = list(read_delivery(path, path.name, mapping, tmp_path))
        piece = replace(pieces[0], rows=pl.concat(each.rows for each in pieces))
        if sample["kind"] == "stations":
            assert isinstance(piece, StationTable)
            # Stations that mean "away" are left out of a list.
            assert piece.rows.height + len(mapping.away.named) > 0.98 * sample["rows"]
            assert abs((piece.rows["lat"].median() or mapping.centre[0]) - mapping.centre[0]) < 4
            continue
        passed, quarantined = judge(piece, GateSettings(), datetime.now(UTC))
        assert path.parent.name.startswith(piece.part.layout)
        assert passed.height + quarantined.height == sample["rows"], path
        malformed = quarantined.filter(pl.col("reason") == "malformed_row").height
        assert malformed == (sample["rows"] if "corrupt" in path.name else 0), path
        assert quarantined.height - malformed <= 1 + 0.3 * sample["rows"], path
        hours = passed["started_at"].dt.convert_time_zone(mapping.timezone).dt.hour()
        if (hours.unique_counts() > 5).sum() >= HOURS_OF_A_WHOLE_DAY:
            assert hours.is_between(3, 4).mean() < 0.05, path
