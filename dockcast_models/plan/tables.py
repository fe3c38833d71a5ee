"""A plan's moves and targets as CSV."""

from io import BytesIO
from typing import Literal

import polars as pl

from dockcast.csv_output import write_csv
from dockcast_models.plan.model import Move, Plan, StationPlan

Table = Literal["moves", "stations"]


def plan_csv(plan: Plan, table: Table) -> bytes:
    """Every row says when it was planned and for which rush: a saved file outlives both."""
    records, model = (plan.moves, Move) if table == "moves" else (plan.stations, StationPlan)
    columns = {name: [getattr(record, name) for record in records] for name in model.model_fields}
    for name, moment in (("planned_at", plan.at), ("rush_start", plan.rush_start)):
        columns[name] = [moment.isoformat(timespec="seconds")] * len(records)
    content = BytesIO()
    write_csv(pl.DataFrame(columns), content)
    return content.getvalue()
