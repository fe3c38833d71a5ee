"""`verify`: the audit."""

from typing import Annotated

import typer

from dockcast_app.cli.arguments import AsJson, open_operator
from dockcast_app.cli.output import print_json

app = typer.Typer()


@app.command()
def verify(
    operators: Annotated[list[str] | None, typer.Argument(help="Default: all with files.")] = None,
    as_json: AsJson = False,
) -> None:
    """Check that raw files and issued forecasts are unchanged, and that all counts add up."""
    from dockcast.home import Home
    from dockcast.trips.history import operators_with_trips
    from dockcast.trips.landing.ledger import operators_with_deliveries
    from dockcast.trips.verify import faults

    lake = Home.open().lake
    names = operators or sorted({*operators_with_deliveries(lake), *operators_with_trips(lake)})
    found = {name: list(faults(lake, open_operator(name)[1])) for name in names}
    if as_json:
        print_json([{"operator": name, "faults": found[name]} for name in names])
    else:
        lines = [f"{name}: {fault}" for name in names for fault in found[name] or ["verified"]]
        print("\n".join(lines) or "There are no files to verify.")
    if any(found.values()):
        raise typer.Exit(1)
