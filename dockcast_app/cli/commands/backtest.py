"""`backtest`: how the forecast would have done on past days."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from dockcast_app.cli.arguments import AsJson, Operator, open_operator
from dockcast_app.cli.output import print_json, print_table, stderr

app = typer.Typer()


def _check_target(path: Path | None) -> Path | None:
    if path and not path.absolute().parent.is_dir():
        raise typer.BadParameter(f"the folder {path.parent} does not exist")
    if path and path.suffix.lower() == ".png":
        raise typer.BadParameter("name the CSV file; the plot goes beside it")
    return path


@app.command()
def backtest(
    operator: Operator,
    days: Annotated[int, typer.Option(min=1, max=366, help="How many covered days.")] = 28,
    last_day: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], help="End here, not at the last day.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            dir_okay=False,
            callback=_check_target,
            help="Write the forecasts to this CSV file, and a plot beside it as .png.",
        ),
    ] = None,
    weather: Annotated[
        str | None,
        typer.Option(help="Also score with observed weather: a CSV file, or `open-meteo`."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Forecast each of the last days at local midnight, and score it beside two baselines."""
    home, mapping = open_operator(operator)

    with stderr.status(f"Backtesting {operator}"):
        import polars as pl

        from dockcast.csv_output import write_csv
        from dockcast.settings.forecast import OPEN_METEO
        from dockcast_models.forecast import backtesting
        from dockcast_models.forecast.plot import plot_backtest

        if weather and weather != OPEN_METEO:
            weather = str(Path(weather).expanduser().absolute())
        result = backtesting.backtest(home, mapping, days, last_day and last_day.date(), weather)
        title = f"{operator}: {len(result.days)} days, {result.days[0]} to {result.days[-1]}"
        if out:
            table = result.hours.drop("^(seasonal|mean_4w|last_week)_.*_(low|high)$").with_columns(
                pl.col(pl.Float64).round(4)
            )
            with out.open("wb") as target:
                write_csv(table, target, mapping.timezone)
            plot_backtest(result.hours, result.calendar, title, out.with_suffix(".png"))
    if not result.training_days:
        stderr.print("Too few earlier days to train on, so `learned` is the seasonal forecast.")
    if out:
        stderr.print(f"Wrote {out} and {out.with_suffix('.png')}")
    scores = result.scores.with_columns(pl.col(pl.Float64).round(4))
    uses_observed_weather = pl.col("method").str.contains("observed_weather")
    fair, with_weather = scores.filter(~uses_observed_weather), scores.filter(uses_observed_weather)
    if as_json:
        print_json(
            {
                "operator": operator,
                "first_day": str(result.days[0]),
                "last_day": str(result.days[-1]),
                "days": len(result.days),
                "training_days": result.training_days,
                "scores": fair.to_dicts(),
                "scores_with_observed_weather": with_weather.to_dicts(),
            }
        )
        return
    print(f"{title}; errors in trips per station-hour")
    print_table(fair.columns, fair.rows())
    if with_weather.height:
        print("\nWith observed weather in place of a forecast, which flatters the model:")
        print_table(with_weather.columns, with_weather.rows())
