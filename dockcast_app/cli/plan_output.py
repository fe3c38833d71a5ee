"""A plan, printed for a person."""

from datetime import timedelta

from dockcast_app.cli.output import print_table
from dockcast_models.plan.model import Plan, StationPlan


def print_plan(plan: Plan, top: int | None = None) -> None:
    """The first `top` moves or, if there can be none, the targets."""
    print_heading(plan)
    if plan.targets_only:
        print_targets(plan, top)
    elif not plan.moves:
        print("No move is worth a van's time.")
    else:
        print_table(
            ("#", "Bikes", "Take from", "Leave at", "km", "Trips saved"),
            (
                (
                    m.rank,
                    m.bikes,
                    m.from_name,
                    m.to_name,
                    f"{m.distance_km:.1f}",
                    f"{m.trips_saved:.1f}",
                )
                for m in plan.moves[:top]
            ),
        )
        print(
            f"All {len(plan.moves)} moves save {plan.trips_saved:.0f} of the "
            f"{plan.lost_trips:.0f} pickups and returns expected to fail."
        )


def print_heading(plan: Plan) -> None:
    print(f"{plan.city}, rush of {plan.rush_start:%a %d %b %Y %H:%M} to {plan.rush_end:%H:%M}")
    docks = "unknown" if plan.supply_age_s is None else f"{plan.supply_age_s:,.0f} s old"
    last_day = (plan.data_through - timedelta(seconds=1)).date()
    print(f"Planned {plan.at:%H:%M}; docks {docks}; trips through {last_day}; model {plan.model}")
    if plan.targets_only:
        print(f"Targets only. {plan.targets_only}")
    for note in plan.notes:
        print(note)
    print()


def print_targets(plan: Plan, top: int | None = None) -> None:
    """The most lopsided stations first."""
    planned = [station for station in plan.stations if station.target is not None]
    planned.sort(key=lambda station: -abs((station.departures or 0) - (station.arrivals or 0)))
    print_table(
        (
            "Station",
            "Bikes",
            "Target",
            "Safe",
            "Free docks needed",
            "Capacity",
            "Pickups",
            "Returns",
        ),
        map(_target_row, planned[:top]),
    )


def _target_row(station: StationPlan) -> tuple[object, ...]:
    ceiling = " or more" if station.safe_high is None else f" to {station.safe_high}"
    return (
        station.name,
        "?" if station.bikes is None else station.bikes,
        station.target,
        f"{station.safe_low}{ceiling}",
        station.free_docks_needed,
        station.capacity or "?",
        f"{station.departures:.1f}",
        f"{station.arrivals:.1f}",
    )
