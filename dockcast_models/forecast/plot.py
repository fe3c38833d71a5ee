"""A backtest as a picture."""

from pathlib import Path

import polars as pl
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure

from dockcast.features.calendar import Calendar
from dockcast_models.forecast.scores import METHODS, stack_directions

_COLOURS = {"learned": "#0b6bcb", "seasonal": "#2e9e6b", "mean_4w": "#d9822b", "last_week": "#999"}
_CITY_LINES = {
    "actual": ("actual_", "#222"),
    "learned": (METHODS["learned"], _COLOURS["learned"]),
    "mean_4w": (METHODS["mean_4w"], _COLOURS["mean_4w"]),
}


def plot_backtest(hours: pl.DataFrame, calendar: Calendar, title: str, path: Path) -> None:
    """The city's departures against the forecasts, and each day's error per station-hour."""
    figure = Figure(figsize=(12, 7), layout="constrained")
    city, errors = figure.subplots(2, 1, sharex=True)
    # Days without data stay gaps in the lines.
    totals = hours.group_by("hour").agg(pl.col("^.*departures$").sum()).sort("hour")
    totals = totals.upsample("hour", every="1h")
    for label, (prefix, colour) in _CITY_LINES.items():
        city.plot(totals["hour"], totals[f"{prefix}departures"], colour, lw=0.9, label=label)
    city.set(title=title, ylabel="departures per hour, all stations")
    for method, colour in _COLOURS.items():
        daily = (
            stack_directions(hours, METHODS[method])
            .group_by(calendar.local_clock()[0])
            .agg(pl.mean("hour"), rmse=((pl.col("mean") - pl.col("actual")) ** 2).mean().sqrt())
            .sort("hour")
        )
        errors.plot(daily["hour"], daily["rmse"], colour, marker=".", label=method)
    errors.set(ylabel="RMSE per station-hour", ylim=(0, None))
    locator = AutoDateLocator(tz=calendar.zone)  # type: ignore[no-untyped-call]
    errors.xaxis.set_major_locator(locator)
    errors.xaxis.set_major_formatter(ConciseDateFormatter(locator, tz=calendar.zone))  # type: ignore[no-untyped-call]
    for axes in (city, errors):
        axes.legend(ncols=4, frameon=False)
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)
