"""`whatif`: what fleets of several sizes would have saved on past days."""

from pathlib import Path
from typing import Annotated

import typer

from dockcast_app.cli.arguments import AsJson, FirstDay, LastDay, Operator, open_operator
from dockcast_app.cli.output import print_json, print_table, stderr

app = typer.Typer()

_MOST_FLEETS = 10
_PRINTED = ("vans", "trips", "lost", "saved", "promised", "driving_hours", "stops", "bikes_moved")


def _fleet_sizes(text: str) -> list[int]:
    from dockcast.settings.fleet import MOST_VANS

    parts = [part.strip() for part in text.split(",")]
    if len(parts) > _MOST_FLEETS or not all(
        part.isdecimal() and len(part) < 10 and int(part) <= MOST_VANS for part in parts
    ):
        raise typer.BadParameter(
            f"give up to {_MOST_FLEETS} numbers from 0 to {MOST_VANS}, such as 0,1,2",
            param_hint="--vans",
        )
    return list(dict.fromkeys(map(int, parts)))


def _check_plot(path: Path | None) -> Path | None:
    if path and (path.suffix.lower() != ".png" or not path.absolute().parent.is_dir()):
        raise typer.BadParameter("name a .png file in a folder that exists")
    return path


@app.command()
def whatif(
    operator: Operator,
    first_day: FirstDay = None,
    last_day: LastDay = None,
    vans: Annotated[
        str | None,
        typer.Option(metavar="0,1,2", help="Fleet sizes. Default: none, today's, and one more."),
    ] = None,
    docks: Annotated[
        int | None, typer.Option(min=1, max=1000, help="The capacity of stations that list none.")
    ] = None,
    plot: Annotated[
        Path | None,
        typer.Option(dir_okay=False, callback=_check_plot, help="Default: in the home's whatif/."),
    ] = None,
    thorough: Annotated[
        bool, typer.Option("--thorough", help="Search as long for each plan as `plan` does.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Replay real trips with vans driving the plan's tours, and count the trips lost."""
    sizes = None if vans is None else _fleet_sizes(vans)
    if first_day and last_day and first_day > last_day:
        raise typer.BadParameter("--from is after --to")
    home, mapping = open_operator(operator)

    with stderr.status(f"Reading the trips of {operator}") as status:
        from dockcast_models.plan.whatif.fleets import planner_with
        from dockcast_models.plan.whatif.plot import plot_outcomes
        from dockcast_models.plan.whatif.replay import replay
        from dockcast_models.plan.whatif.scenario import load_scenario
        from feature_repo.store.connection import open_store

        # Held open, so that each day's forecast does not start Valkey again.
        with open_store(home):
            scenario = load_scenario(home, mapping, first_day, last_day, docks)
            today = len(planner_with(home, mapping, scenario).fleet.vans)
            sizes = sizes or sorted({0, today, today + 1})
            largest = planner_with(home, mapping, scenario, max(sizes))
            for note in (*scenario.notes, *largest.notes(scenario.stations)):
                stderr.print(note)
            outcomes = {}
            for size in sorted({0, *sizes}):
                status.update(f"Replaying {len(scenario.days)} days with a fleet of {size}")
                planner = planner_with(home, mapping, scenario, size, thorough=thorough)
                outcomes[size] = replay(scenario, planner)
    first, last = scenario.days[0], scenario.days[-1]
    title = f"{operator}: {len(scenario.days)} days, {first} to {last}"
    plot = plot or home.folder("whatif") / f"{operator}_{first}_{last}.png"
    asked = [outcomes[size] for size in sizes]
    plot_outcomes(asked, title, plot)
    stderr.print(f"Wrote {plot}")
    results = [o.model_dump(mode="json") | {"saved": outcomes[0].lost - o.lost} for o in asked]
    if as_json:
        print_json(results)
    else:
        print(title)
        print_table(
            [key.replace("_", " ").capitalize() for key in _PRINTED],
            ([f"{result[key]:,.0f}" for key in _PRINTED] for result in results),
        )
