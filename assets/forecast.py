"""One operator's `demand_forecast` and `demand_model`."""

from datetime import timedelta
from functools import partial

import dagster as dg

from assets.resources import EVERY_RUN
from dockcast.home import Home
from dockcast.lake.audit import issue_record
from dockcast.mappings.model import Mapping


def forecast_assets(mapping: Mapping) -> list[dg.AssetsDefinition]:
    operator = mapping.operator
    asset = partial(
        dg.asset,
        key_prefix=operator,
        group_name=operator,
        deps=[dg.AssetKey([operator, "trip_feature_build"])],
        required_resource_keys=EVERY_RUN,
    )

    @asset()
    def demand_forecast(context: dg.AssetExecutionContext) -> None:
        """The next 24 hours of every station, from Feast's online store, kept write-once."""
        from dockcast_models.forecast.forecasting import forecast_demand
        from dockcast_models.forecast.result import NoDemandError

        home = Home.open()
        try:
            forecast = forecast_demand(home, mapping)
        except NoDemandError as error:
            context.log.warning(str(error))
            context.add_output_metadata({"issued": False, "reason": str(error)})
            return
        for note in forecast.notes:
            context.log.warning(note)
        with home.lake.scratch() as scratch:
            forecast.table().write_parquet(scratch / "forecast.parquet")
            record = issue_record(home.lake, operator, "forecast", scratch / "forecast.parquet")
        context.add_output_metadata(
            {
                "issued": True,
                "version": record.version,
                "record": record.key,
                "model": forecast.model,
                "stations": forecast.stations.height,
                "departures": round(forecast.hours["departures"].sum()),
                "data_through": forecast.data_through.isoformat(),
                "data_age_hours": round(forecast.data_age / timedelta(hours=1), 1),
                "inputs_are_old": forecast.is_old,
            }
        )

    @asset(kinds={"lightgbm"})
    def demand_model(context: dg.AssetExecutionContext) -> None:
        """A new LightGBM version, promoted if it does no worse than what is in service."""
        from dockcast_models.forecast.result import NoDemandError
        from dockcast_models.forecast.training import train

        try:
            version = train(Home.open(), mapping)
        except NoDemandError as error:
            context.log.info(str(error))
            context.add_output_metadata({"trained": False, "reason": str(error)})
            return
        context.log.info(version.verdict)
        context.add_output_metadata({"trained": True, **version.model_dump(mode="json")})

    return [demand_forecast, demand_model]
