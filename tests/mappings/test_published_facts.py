"""The packaged mappings against what is known of each operator's real files."""

import json

import pytest

from dockcast.mappings.catalog import packaged_mappings
from dockcast.mappings.layout import column_key


def case_headers(cases):
    lines = (path.read_bytes().partition(b"\n")[0] for path in cases.glob("*/*.csv"))
    return [set(map(column_key, line.decode(errors="replace").split(","))) for line in lines]


@pytest.mark.parametrize("mapping", packaged_mappings(), ids=lambda mapping: mapping.operator)
def test_mapping_has_the_published_layouts_and_invents_no_column(mapping, shared_data):
    facts = json.loads((shared_data / "operators" / f"{mapping.operator}.json").read_bytes())
    cases = shared_data.parent / "cases"
    published = {layout["name"]: layout["columns"] for layout in facts["layouts"]}
    mapped = {layout.name: list(layout.columns) for layout in mapping.layouts}
    known = {column_key(column) for columns in published.values() for column in columns}

    assert mapping.timezone == facts["timezone"]
    assert mapping.layouts[0].name == next(iter(published))
    assert {name: mapped.get(name) for name in published} == published
    for name in mapped.keys() - published.keys():
        keys = set(map(column_key, mapped[name]))
        assert keys <= known or keys in case_headers(cases)
    for station in facts["non_public_stations"]:
        # A virtual station is no place either, though the rides to it are real.
        selectors = mapping.non_public, mapping.away
        spellings = station.strip(), station.split()[0]
        assert any(selector.includes(text) for selector in selectors for text in spellings)
    for layout in mapping.layouts:
        samples = shared_data / "samples" / mapping.operator / layout.name
        first_rows = cases / "real_samples" / mapping.operator / layout.name
        assert layout.checked_on_real_file == samples.is_dir() or first_rows.is_dir()
