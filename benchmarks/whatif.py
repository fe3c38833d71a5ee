"""Trips lost with no van, with pair moves and with tours, for the histories in DOCKCAST_HOME."""

import argparse
from dataclasses import replace
from datetime import date, timedelta

import polars as pl

from benchmarks.pair_moves import pair_router
from dockcast.errors import DockcastError
from dockcast.home import Home
from dockcast.times import wall_time
from dockcast.trips.history import TripHistory, operators_with_trips
from dockcast_app.cli.arguments import open_operator
from dockcast_app.cli.output import print_table
from dockcast_models.plan.whatif.fleets import planner_with
from dockcast_models.plan.whatif.replay import replay
from dockcast_models.plan.whatif.scenario import load_scenario
from feature_repo.store.connection import open_store

DAYS = 56
ASSUMED_DOCKS = 20


def busiest_period(history: TripHistory, timezone: str) -> date:
    """Its first day. A history's first two weeks are left for the forecast to learn from."""
    day = wall_time(pl.col("hour"), timezone).dt.date().alias("day")
    trips = dict(history.hourly().group_by(day).agg(pl.sum("departures")).rows())
    covered = history.covered_days()
    return max(
        covered[14:] or covered,
        key=lambda first: sum(trips.get(first + timedelta(n), 0) for n in range(DAYS)),
    )


def compare(operator: str, first: date | None, vans: int | None, replans: bool) -> None:
    home, mapping = open_operator(operator)
    history = TripHistory.load(home.lake, operator)
    first = first or busiest_period(history, mapping.timezone)
    docks = None if history.stations()["capacity"].count() else ASSUMED_DOCKS
    scenario = load_scenario(home, mapping, first, first + timedelta(DAYS - 1), docks)
    planner = planner_with(home, mapping, scenario, vans)
    pairs = replace(planner, router=pair_router(scenario, planner.fleet))
    outcomes = {
        "no van": replay(scenario, planner_with(home, mapping, scenario, 0)),
        "pair moves": replay(scenario, pairs, replans=False),
        "tours": replay(scenario, planner, replans=replans),
    }
    print(
        f"\n{operator}, {scenario.days[0]} to {scenario.days[-1]}: "
        f"{scenario.trips.height:,} trips, {scenario.stations.height} stations, "
        f"vans: {len(planner.fleet.vans)}",
        *scenario.notes,
        sep="\n",
    )
    most = outcomes["no van"].lost
    print_table(
        ("", "lost", "fewer", "saved", "promised", "driving hours", "stops"),
        (
            (
                name,
                o.lost,
                f"{1 - o.lost / max(most, 1):.1%}",
                most - o.lost,
                round(o.promised),
                o.driving_hours,
                o.stops,
            )
            for name, o in outcomes.items()
        ),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("operators", nargs="*", help="default: all with trips")
    parser.add_argument(
        "--from", dest="first", type=date.fromisoformat, help=f"default: the busiest {DAYS} days"
    )
    parser.add_argument("--vans", type=int, help="default: the operator's fleet")
    parser.add_argument(
        "--plan-once", action="store_true", help="do not replan tours, as pair moves are not"
    )
    arguments = parser.parse_args()
    with open_store(home := Home.open()):
        for operator in arguments.operators or operators_with_trips(home.lake):
            try:
                compare(operator, arguments.first, arguments.vans, not arguments.plan_once)
            except DockcastError as error:
                print(f"\n{operator}: {error}")


if __name__ == "__main__":
    main()
