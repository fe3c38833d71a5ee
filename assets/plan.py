"""One operator's `rebalance_plan`."""

from typing import TYPE_CHECKING

import dagster as dg

from assets.resources import EVERY_RUN
from dockcast.home import Home
from dockcast.lake.audit import issue_record
from dockcast.mappings.model import Mapping

if TYPE_CHECKING:
    from dockcast_models.plan.model import Plan

MOVES_PREVIEWED = 10


def plan_asset(mapping: Mapping) -> dg.AssetsDefinition:
    operator = mapping.operator

    @dg.asset(
        key_prefix=operator,
        group_name=operator,
        deps=[dg.AssetKey([operator, "demand_forecast"])],
        required_resource_keys=EVERY_RUN,
    )
    def rebalance_plan(context: dg.AssetExecutionContext) -> dg.MaterializeResult[None]:
        """Van tours for the shift and target stocks for the next rush, kept write-once."""
        from dockcast_models.forecast.result import NoDemandError
        from dockcast_models.plan.planning import make_plan

        home = Home.open()
        try:
            plan, _ = make_plan(home, mapping)
        except NoDemandError as error:
            context.log.warning(str(error))
            return dg.MaterializeResult(metadata={"not_issued": str(error)})
        with home.lake.scratch() as scratch:
            file = scratch / "plan.json"
            file.write_bytes(plan.model_dump_json().encode())
            record = issue_record(home.lake, operator, "plan", file)
        return dg.MaterializeResult(
            metadata={"record": record.key, "version": record.version, **_describe(plan)}
        )

    return rebalance_plan


def _describe(plan: "Plan") -> dict[str, str | float | dg.JsonMetadataValue]:
    headline: dict[str, str | float] = {"rush_start": plan.rush_start.isoformat()}
    if plan.targets_only:
        return {**headline, "targets_only": plan.targets_only}
    first = [move.model_dump() for move in plan.moves[:MOVES_PREVIEWED]]
    return {
        **headline,
        "vans": len(plan.tours),
        "stops": sum(len(tour.stops) for tour in plan.tours),
        "moves": len(plan.moves),
        "trips_saved": plan.trips_saved,
        "first_moves": dg.MetadataValue.json(first),
    }
