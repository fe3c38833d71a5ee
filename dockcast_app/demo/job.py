"""The demo: simulated files and dock feeds, through the real assets, Kafka, Flink and Feast."""

import os
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from assets.resources import Observer
from dockcast.errors import DockcastError
from dockcast.home import Home
from dockcast.mappings.catalog import load_mapping
from dockcast.simulate.files import write_simulated
from dockcast.simulate.trips import Simulation
from dockcast.trips.accounts import IngestReport, ingest_report
from dockcast.trips.landing.ledger import load_ledger
from dockcast.trips.landing.raw import local_today
from dockcast.trips.manifest import load_manifest
from dockcast_app.board.saved import save_board
from dockcast_app.demo.docks import simulated_docks
from dockcast_app.runs import materialize, work_for_files
from dockcast_app.stack.control import stop_stack
from dockcast_models.plan.model import Plan
from feature_repo.store.connection import open_store

_DAYS = 28
_TRIPS_PER_DAY = 2500
_STATIONS = 60


@dataclass(frozen=True)
class CityResult:
    home: Home
    reports: dict[str, IngestReport]
    plans: list[Plan]
    board: Path


def run_demo(parent: Home, operators: Sequence[str], tell: Callable[[str], None]) -> CityResult:
    home = _fresh_home(parent, first_operator=operators[0])
    simulations = {
        name: Simulation(load_mapping(home, name), _TRIPS_PER_DAY, _STATIONS) for name in operators
    }
    docked = {name: s.stations for name, s in simulations.items() if not s.mapping.is_dockless}
    with open_store(home), simulated_docks(home, docked) as wait_for_docks:
        reports = {}
        for name, simulation in simulations.items():
            tell(f"Ingesting simulated trips of {name}")
            reports[name] = _ingest(home, simulation)
        tell("Waiting for the simulated dock feeds to pass through Kafka and Flink")
        wait_for_docks()
        tell("Forecasting and planning")
        board = home.root / "board.html"
        return CityResult(home, reports, save_board(home, list(docked), board), board)


def _fresh_home(parent: Home, first_operator: str) -> Home:
    """A home of its own, so that simulated trips never mix with real ones."""
    # Or it would record its runs and features in a cluster's database.
    for name in ("DOCKCAST_POSTGRES_URL", "DOCKCAST_BROKER_URL"):
        os.environ.pop(name, None)
    root = parent.root / "demo"
    if root.exists():
        earlier = Home(root)
        if not earlier.is_simulated or _has_real_files(earlier):
            raise DockcastError(f"{root} holds more than a demo. Move it, or set DOCKCAST_HOME.")
        stop_stack(earlier)
        shutil.rmtree(root)
    root.mkdir(mode=0o700)
    (root / "SIMULATED").write_text("Everything here is simulated. `dockcast demo` replaces it.\n")
    # With the usual shifts, a demo just before a rush would show vans with no time left.
    hour = datetime.now(ZoneInfo(load_mapping(parent, first_operator).timezone)).hour
    shift = f'{{start = "{(hour + 1) % 24:02}:00", end = "{(hour + 4) % 24:02}:00"}}'
    Home(root).settings_file.write_text(f"[plan]\nshifts = [{shift}]\n")
    return Home.open(root)


def _has_real_files(home: Home) -> bool:
    """Someone who looked around in an earlier demo may have ingested files of their own there."""
    return any(not Path(key).name.startswith("simulated_") for key in home.lake.list("raw"))


def _ingest(home: Home, simulation: Simulation) -> IngestReport:
    mapping = simulation.mapping
    last_day = local_today(mapping) - timedelta(days=1 + mapping.delivery_lag_days)
    folder = home.folder("simulated", mapping.operator)
    file = write_simulated(simulation, folder, last_day - timedelta(days=_DAYS - 1), last_day)
    materialize(home, mapping, work_for_files(mapping, [file]), Observer())
    ledger = load_ledger(home.lake, mapping.operator)
    (delivery,) = ledger.deliveries
    if delivery.problem:
        raise DockcastError(f"{mapping.operator}: {delivery.problem}")
    return ingest_report(ledger, load_manifest(home.lake, mapping.operator), [delivery.number])
