"""`demo`: the whole job on simulated data."""

import shlex
from typing import Annotated

import typer

from dockcast_app.cli.output import print_table, stderr

app = typer.Typer()


@app.command()
def demo(
    every_operator: Annotated[bool, typer.Option("--all", help="Run every operator.")] = False,
) -> None:
    """Run the whole job on simulated trips and dock feeds, in a home of its own."""
    with stderr.status("Starting") as status:
        from dockcast.home import Home
        from dockcast.settings.mapping_files import PACKAGED
        from dockcast_app.cli.plan_output import print_plan
        from dockcast_app.cli.reports import COUNT_HEADINGS, figures
        from dockcast_app.demo.job import run_demo

        operators = (PACKAGED / "demo.txt").read_text().split()
        if every_operator:
            operators = sorted(path.stem for path in PACKAGED.glob("*.yaml"))
        tell = status.update if stderr.is_terminal else stderr.print
        outcome = run_demo(Home.open(), operators, tell)
    print("\nSimulated trips, in each operator's own file layout:\n")
    rows = [(operator, *figures(report)) for operator, report in outcome.reports.items()]
    print_table(("operator", *COUNT_HEADINGS), rows)
    home = shlex.quote(str(outcome.home.root))
    print(f"\nTo look around: export DOCKCAST_HOME={home}; dockcast up\n")
    print("First stops, from simulated data:\n")
    print_plan(outcome.plans[0], top=5)
    print(f"\nThe dispatch board: {outcome.board}")
