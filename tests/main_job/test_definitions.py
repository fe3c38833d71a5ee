import dagster as dg
import pytest

from dockcast.mappings.catalog import operator_names
from dockcast_app.definitions import definitions

pytestmark = pytest.mark.slow


def test_the_whole_graph_loads_around_a_broken_mapping(home):
    packaged = operator_names(home)
    home.settings_file.write_text("[operators.oslo_bysykkel]\n[operators.broken]\n")
    (home.folder("mappings") / "broken.yaml").write_text("city: [")
    loaded = definitions()
    dg.Definitions.validate_loadable(loaded)

    graph = loaded.resolve_asset_graph()
    assert graph.all_group_names == set(packaged)
    build = graph.get(dg.AssetKey(["oslo_bysykkel", "trip_feature_build"]))
    assert build.parent_keys == {dg.AssetKey(["oslo_bysykkel", "trip_quality"])}
    assert build.partitions_def.timezone == "Europe/Oslo"
    assert build.backfill_policy.max_partitions_per_run == 31
    assert {sensor.name for sensor in loaded.sensors} == {"watchdog", "oslo_bysykkel_arrivals"}
    assert loaded.resolve_schedule_def("hourly_forecast").cron_schedule == "0 * * * *"
