"""`dockcast plan`."""

import sys
from datetime import datetime
from typing import Annotated

import typer

from dockcast_app.cli.arguments import AsJson, Operator, open_operator, parse_time
from dockcast_app.cli.output import print_json, stderr

app = typer.Typer()


@app.command()
def plan(
    operator: Operator,
    at: Annotated[
        datetime | None,
        typer.Option(parser=parse_time, metavar="TIME", help="Plan as of this time, not now."),
    ] = None,
    targets: Annotated[
        bool, typer.Option("--targets", help="List each station's target in place of the moves.")
    ] = False,
    as_json: AsJson = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
) -> None:
    """Rank the van moves for the next rush; with stale dock counts, give targets only."""
    if as_json and as_csv:
        raise typer.BadParameter("give --json or --csv, not both")
    home, mapping = open_operator(operator)

    from dockcast_app.cli.plan_output import print_heading, print_plan, print_targets
    from dockcast_models.plan.planning import plan_next_rush
    from dockcast_models.plan.tables import Table, plan_csv

    result, _ = plan_next_rush(home, mapping, at)
    if as_json:
        print_json(result.model_dump(mode="json"))
    elif as_csv:
        for caveat in filter(None, [result.targets_only, *result.notes]):
            stderr.print(caveat)
        table: Table = "stations" if targets or result.targets_only else "moves"
        sys.stdout.buffer.write(plan_csv(result, table))
    elif targets:
        print_heading(result)
        print_targets(result)
    else:
        print_plan(result)
