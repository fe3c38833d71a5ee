"""The packaged mappings against what is known of each operator's real files."""

import json

import pytest

from dockcast.mappings.catalog import packaged_mappings
from dockcast.mappings.layout import column_key


@pytest.mark.parametrize("mapping", packaged_mappings(), ids=lambda mapping: mapping.operator)
def test_mapping_has_the_published_layouts_and_invents_no_column(mapping, shared_data):
    facts = json.loads((shared_data / "operators" / f"{mapping.operator}.json").read_bytes())
    published = {layout["name"]: layout["columns"] for layout in facts["layouts"]}
    mapped = {layout.name: list(layout.columns) for layout in mapping.layouts}
    known = {column_key(column) for columns in published.values() for column in columns}

    assert mapping.timezone == facts["timezone"]
    assert mapping.layouts[0].name == next(iter(published))
    assert {name: mapped.get(name) for name in published} == published
    assert {column_key(column) for columns in mapped.values() for column in columns} == known
    for station in facts["non_public_stations"]:
        fused_id = station.split()[0]
        assert mapping.non_public.includes(station.strip()) or mapping.non_public.includes(fused_id)
    for layout in mapping.layouts:
        samples = shared_data / "samples" / mapping.operator / layout.name
        assert layout.checked_on_real_file == samples.is_dir()
