"""`forecast`: each station's coming hours as CSV."""

import sys
from typing import Annotated

import typer

from dockcast_app.cli.arguments import AsOf, Operator, open_operator
from dockcast_app.cli.output import stderr

app = typer.Typer()


@app.command()
def forecast(
    operator: Operator,
    at: AsOf = None,
    hours: Annotated[int, typer.Option(min=1, max=168, help="How many hours ahead.")] = 24,
) -> None:
    """Print each station's expected departures and arrivals per hour, with 80% intervals."""
    home, mapping = open_operator(operator)

    from dockcast.csv_output import write_csv
    from dockcast_models.forecast.forecasting import forecast_demand

    result = forecast_demand(home, mapping, at, hours)
    for note in result.notes:
        stderr.print(note, style="yellow")
    write_csv(result.table(), sys.stdout.buffer, result.timezone)
