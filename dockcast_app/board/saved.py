"""A copy of the board that opens from disk."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, get_args

from dockcast.files import write_atomically
from dockcast.home import Home
from dockcast.mappings.catalog import load_mapping
from dockcast.monitoring.health import operator_health
from dockcast_app.board.content import curves, operator_choices
from dockcast_app.board.page import render_page
from dockcast_models.plan.model import Plan
from dockcast_models.plan.planning import make_plan
from dockcast_models.plan.tables import PlanTable, plan_csv


def save_board(
    home: Home, operators: Sequence[str], file: Path, at: datetime | None = None
) -> list[Plan]:
    """Plan for these operators as of `at`, or now, and write the page. Returns their plans."""
    answers: dict[str, Any] = {
        "api/operators": [choice.model_dump() for choice in operator_choices(home, operators)],
        "api/health": [
            health.model_dump(mode="json")
            for health in operator_health(home)
            if health.operator in operators
        ],
    }
    plans = []
    for operator in operators:
        plan, forecast = make_plan(home, load_mapping(home, operator), at)
        plans.append(plan)
        path = f"api/operators/{operator}"
        answers[f"{path}/plan"] = plan.model_dump(mode="json")
        answers[f"{path}/forecast"] = curves(forecast).rows_by_key("station_id", named=True)
        for table in get_args(PlanTable):
            answers[f"{path}/{table}.csv"] = plan_csv(plan, table).decode()
    saved_at = f"{datetime.now(UTC):%d %b %Y, %H:%M} UTC"
    write_atomically(file, render_page(home, answers, saved_at).encode())
    return plans
