"""The board's routes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import HTMLResponse, JSONResponse

from dockcast.errors import DockcastError
from dockcast.home import Home
from dockcast.mappings.catalog import UnknownOperatorError
from dockcast.monitoring.health import OperatorHealth, operator_health
from dockcast.services.valkey import running_valkey
from dockcast.trips.landing.ledger import operators_with_deliveries
from dockcast.web import offline_api
from dockcast_app.board.content import ForecastHour, OperatorChoice, operator_choices
from dockcast_app.board.page import render_page
from dockcast_app.board.snapshots import Snapshots
from dockcast_models.forecast.result import NoDemandError
from dockcast_models.plan.model import Plan
from dockcast_models.plan.tables import PlanTable, plan_csv

NO_STORE = {"Cache-Control": "no-store"}


def create_app(home: Home) -> FastAPI:
    @asynccontextmanager
    async def keep_valkey(_: FastAPI) -> AsyncIterator[None]:
        with running_valkey(home):
            yield

    snapshots = Snapshots(home)
    app = offline_api("Dockcast board API", "Plans, forecasts and health.", lifespan=keep_valkey)
    app.add_middleware(GZipMiddleware, compresslevel=1)

    @app.exception_handler(DockcastError)
    def explain(_: Request, error: DockcastError) -> Response:
        status = 404 if isinstance(error, UnknownOperatorError | NoDemandError) else 503
        return JSONResponse({"detail": str(error)}, status, NO_STORE)

    @app.get("/", include_in_schema=False)
    def page() -> HTMLResponse:
        return HTMLResponse(render_page(home))

    @app.get("/api/operators")
    def operators() -> list[OperatorChoice]:
        """The operators that are active or have delivered a file."""
        names = {*home.settings.operators, *operators_with_deliveries(home.lake)}
        return operator_choices(home, names)

    @app.get("/api/operators/{operator}/plan", response_model=Plan)
    def plan(operator: str) -> Response:
        """The tours and targets. The `Age` header gives the seconds since `at`."""
        snapshot = snapshots.get(operator)
        headers = NO_STORE | {"Age": f"{snapshot.age_s:.0f}"}
        return Response(snapshot.plan_json, headers=headers, media_type="application/json")

    @app.get("/api/operators/{operator}/{table}.csv", response_class=Response)
    def plan_table(operator: str, table: PlanTable) -> Response:
        """The plan's stops, its moves, or its stations with their targets."""
        content = plan_csv(snapshots.get(operator).plan, table)
        download = {"Content-Disposition": f'attachment; filename="{operator}-{table}.csv"'}
        return Response(content, headers=NO_STORE | download, media_type="text/csv")

    @app.get("/api/operators/{operator}/forecast")
    def station_forecast(operator: str, station_id: str) -> list[ForecastHour]:
        """One station's forecast, by hour, from the current one."""
        hours = snapshots.get(operator).curves.filter(station_id=station_id)
        if hours.is_empty():
            raise HTTPException(404, "There is no forecast for that station.")
        return [ForecastHour.model_validate(hour) for hour in hours.iter_rows(named=True)]

    @app.get("/api/health")
    def health() -> list[OperatorHealth]:
        """Each operator's state, as `dockcast status` gives it."""
        return operator_health(home)

    @app.get("/healthz")
    async def alive() -> dict[str, str]:
        return {"status": "ok"}

    return app
