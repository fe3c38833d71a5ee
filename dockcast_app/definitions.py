"""Everything that Dagster loads."""

import logging

import dagster as dg

from assets.forecast import forecast_assets
from assets.plan import plan_asset
from assets.resources import resources
from assets.trips import trip_assets
from dockcast.home import Home
from dockcast.mappings.catalog import load_mappings
from sensors.arrivals import arrivals_sensor
from sensors.schedules import schedules
from sensors.watchdog import watchdog_sensor


@dg.definitions
def definitions() -> dg.Definitions:
    home = Home.open()
    mappings = load_mappings(home, logging.getLogger("dockcast").error)
    active = [one.operator for one in mappings if one.operator in home.settings.operators]
    return dg.Definitions(
        assets=[
            asset
            for mapping in mappings
            for asset in (
                *trip_assets(home, mapping),
                *forecast_assets(mapping),
                plan_asset(mapping),
            )
        ],
        sensors=[watchdog_sensor(home), *(arrivals_sensor(home, name) for name in active)],
        schedules=schedules(home, active),
        resources=resources(),
        executor=dg.in_process_executor,
    )
