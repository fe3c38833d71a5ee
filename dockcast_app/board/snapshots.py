"""Plans made on demand, and shared for a few seconds among everyone who is looking."""

import threading
import time
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from dockcast.home import Home
from dockcast.mappings.catalog import load_mapping
from dockcast_app.board.content import curves
from dockcast_models.forecast.result import Forecast
from dockcast_models.plan.model import Plan
from dockcast_models.plan.planning import make_plan

SHARED_FOR_S = 10


@dataclass(frozen=True)
class Snapshot:
    started: float
    plan: Plan
    forecast: Forecast

    @property
    def age_s(self) -> float:
        return time.monotonic() - self.started

    @cached_property
    def plan_json(self) -> bytes:
        return self.plan.model_dump_json().encode()

    @cached_property
    def curves(self) -> pl.DataFrame:
        return curves(self.forecast)


class Snapshots:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._latest: dict[str, Snapshot] = {}
        self._locks: dict[str, threading.Lock] = {}

    def get(self, operator: str) -> Snapshot:
        if recent := self._recent(operator):
            return recent
        mapping = load_mapping(self._home, operator)
        with self._locks.setdefault(operator, threading.Lock()):
            if recent := self._recent(operator):
                return recent
            snapshot = Snapshot(time.monotonic(), *make_plan(self._home, mapping))
            self._latest[operator] = snapshot
            return snapshot

    def _recent(self, operator: str) -> Snapshot | None:
        latest = self._latest.get(operator)
        return latest if latest and latest.age_s < SHARED_FOR_S else None
