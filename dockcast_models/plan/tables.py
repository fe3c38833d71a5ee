"""A plan's tours, moves and targets as CSV."""

from io import BytesIO
from typing import Any, Literal

import polars as pl

from dockcast.csv_output import write_csv
from dockcast_models.plan.model import Move, Plan, StationPlan, Stop

PlanTable = Literal["tours", "moves", "stations"]


def plan_csv(plan: Plan, table: PlanTable) -> bytes:
    """Every row says when it was planned and for which rush: a saved file outlives both."""
    names, rows = _rows(plan, table)
    columns = {name: [row[name] for row in rows] for name in names}
    for name, moment in (("planned_at", plan.at), ("rush_start", plan.rush_start)):
        columns[name] = [moment.isoformat(timespec="seconds")] * len(rows)
    content = BytesIO()
    write_csv(pl.DataFrame(columns), content)
    return content.getvalue()


def _rows(plan: Plan, table: PlanTable) -> tuple[list[str], list[dict[str, Any]]]:
    if table == "tours":
        return ["van", "stop", *Stop.model_fields], [
            {"van": tour.van, "stop": number, **stop.model_dump(mode="json")}
            for tour in plan.tours
            for number, stop in enumerate(tour.stops, start=1)
        ]
    records, model = (plan.moves, Move) if table == "moves" else (plan.stations, StationPlan)
    return list(model.model_fields), [dict(record) for record in records]
