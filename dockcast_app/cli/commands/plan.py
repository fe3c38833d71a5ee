"""`dockcast plan`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from dockcast_app.cli.arguments import AsJson, AsOf, Operator, open_operator
from dockcast_app.cli.output import print_json, stderr

app = typer.Typer()


@app.command()
def plan(
    operator: Operator,
    at: AsOf = None,
    targets: Annotated[
        bool, typer.Option("--targets", help="List each station's target in place of the tours.")
    ] = False,
    moves: Annotated[bool, typer.Option("--moves", help="List the tours as moves.")] = False,
    tours: Annotated[bool, typer.Option("--tours", help="With --csv: list the stops.")] = False,
    van: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=LOAD@PLACE",
            help="A van's bikes on board, its station id or LAT,LON, or both: 1=5@377.",
        ),
    ] = None,
    pin: Annotated[
        list[str] | None, typer.Option(metavar="STATION", help="A van must stop here this shift.")
    ] = None,
    exclude: Annotated[
        list[str] | None, typer.Option(metavar="STATION", help="No van may stop here this shift.")
    ] = None,
    no_pins: Annotated[bool, typer.Option("--no-pins", help="Lift every pin.")] = False,
    no_exclusions: Annotated[
        bool, typer.Option("--no-exclusions", help="Lift every exclusion.")
    ] = False,
    afresh: Annotated[bool, typer.Option("--afresh", help="Ignore the earlier tours.")] = False,
    earlier: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="Replan from this output of --json."),
    ] = None,
    as_json: AsJson = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
) -> None:
    """Give each van its stops for this shift or the next; with stale dock counts, targets only."""
    for names, given in (
        ("--json and --csv", as_json + as_csv),
        ("--tours, --moves and --targets", tours + moves + targets),
        ("--afresh and --earlier", afresh + bool(earlier)),
        ("--pin and --no-pins", bool(pin) + no_pins),
        ("--exclude and --no-exclusions", bool(exclude) + no_exclusions),
    ):
        if given > 1:
            raise typer.BadParameter(f"give only one of {names}")
    home, mapping = open_operator(operator)

    from dockcast_app.cli.plan_input import read_dispatch, van_reports
    from dockcast_app.cli.plan_output import print_plan
    from dockcast_models.plan.instructions import InstructionError, Instructions
    from dockcast_models.plan.model import Dispatch
    from dockcast_models.plan.planning import make_plan
    from dockcast_models.plan.tables import PlanTable, plan_csv

    instructions = Instructions(
        van_reports(van or []),
        pinned=[] if no_pins else pin or None,
        excluded=[] if no_exclusions else exclude or None,
    )
    start_from = read_dispatch(earlier) if earlier else Dispatch() if afresh else None
    try:
        with stderr.status("Planning"):
            result, _ = make_plan(home, mapping, at, instructions, start_from)
    except InstructionError as error:
        raise typer.BadParameter(str(error)) from error
    table: PlanTable = "moves" if moves or (as_csv and not tours) else "tours"
    if targets or result.targets_only:
        table = "stations"
    if as_json:
        print_json(result.model_dump(mode="json"))
    elif as_csv:
        for caveat in filter(None, [result.targets_only, result.why_no_stops, *result.notes]):
            stderr.print(caveat)
        sys.stdout.buffer.write(plan_csv(result, table))
    else:
        print_plan(result, table)
