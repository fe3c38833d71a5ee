"""How far a whole city's hour will lie above or below its seasonal forecast.

A history has only as many examples of this as it has days, too few for trees, which would overfit
each day's weather. It is a small Poisson regression, with priors for what holds in most cities.
"""

from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np
import polars as pl
from numpy.typing import NDArray

from dockcast.features.calendar import SATURDAY, Calendar
from dockcast_models.forecast.cases import Cases

WEATHER_MEMORY_DAYS = 14

# Each coefficient's prior: its mean and its standard deviation across cities.
_PRIORS = {
    "constant": (0.0, 0.02),
    "yesterday": (0.45, 0.1),
    "last_days": (0.1, 0.15),
    "last_weeks": (0.2, 0.15),
    "season": (1.0, 0.3),
    "holiday": (0.0, 0.2),
    "beside_holiday": (-0.05, 0.08),
    "year_end": (-0.4, 0.2),
}
_WEATHER_PRIORS = {
    "rain_now": (-0.5, 0.3),
    "rain_today": (-0.15, 0.15),
    "rain_lately": (0.15, 0.15),
    "rain_yesterday": (0.05, 0.1),
    "warmth": (0.3, 0.2),
    "warmth_yesterday": (-0.1, 0.1),
    "heat": (-0.2, 0.3),
}
# The scatter of a day's total around its forecast, relative to it.
_DAY_NOISE = 0.3
# The mean age of the days behind the city's level.
_LEVEL_AGE_DAYS = 7
_NEWTON_STEPS = 12
_HOUR = ("hour", "lead_days")


@dataclass(frozen=True)
class CityFactor:
    coefficients: dict[str, float]

    @classmethod
    def fit(
        cls,
        cases: Cases,
        expected: NDArray[np.float32],
        actual: NDArray[np.float32],
        weather: pl.DataFrame | None = None,
    ) -> "CityFactor":
        """From [case] expected and actual trips."""
        priors = _PRIORS if weather is None else _PRIORS | _WEATHER_PRIORS
        trips = cases.hours.select(*_HOUR, expected=expected.astype(float), actual=actual)
        sums = trips.group_by(_HOUR).sum()
        hours = _terms(cases, weather).join(sums, on=_HOUR).drop_nulls(list(priors))
        # Every day is one observation, however many trips and forecasts it has.
        day_size = pl.col("expected").sum().over("day") + 5
        hours = hours.with_columns(pl.col("expected", "actual") / day_size / _DAY_NOISE**2)
        terms = hours.select(list(priors)).to_numpy()
        prior_mean, prior_sd = np.array(list(priors.values())).T
        coefficients = prior_mean.copy()
        for _ in range(_NEWTON_STEPS):
            means = hours["expected"].to_numpy() * np.exp(terms @ coefficients)
            gradient = terms.T @ (hours["actual"].to_numpy() - means)
            gradient -= (coefficients - prior_mean) / prior_sd**2
            hessian = terms.T @ (terms * means[:, None]) + np.diag(prior_sd**-2)
            coefficients += np.clip(np.linalg.solve(hessian, gradient), -0.5, 0.5)
        # Rounding removes all trace of the order in which threads added things up.
        return cls(dict(zip(priors, coefficients.round(4).tolist(), strict=True)))

    def predict(self, cases: Cases, weather: pl.DataFrame | None = None) -> NDArray[np.float32]:
        """[case]; NaN where the weather that it needs is unknown."""
        exponent = pl.sum_horizontal(
            (pl.col(term) * value for term, value in self.coefficients.items()), ignore_nulls=False
        )
        factors = _terms(cases, weather).select(*_HOUR, factor=exponent.clip(-3, 1.5).exp())
        by_case = cases.hours.join(factors, on=_HOUR, how="left", maintain_order="left")
        return by_case["factor"].cast(pl.Float32).to_numpy()


def _terms(cases: Cases, weather: pl.DataFrame | None) -> pl.DataFrame:
    """A row per hour and lead."""
    hours = cases.hours.unique(_HOUR).sort(_HOUR)
    momentum = np.log(cases.table("city_momentum")[hours["row"].to_numpy()])
    lead = pl.col("lead_days")
    last_known = pl.col("day") - pl.duration(days=lead)
    level_day = last_known - pl.duration(days=_LEVEL_AGE_DAYS)
    latitude = cases.features["city_lat"].fill_null(0)[hours["row"]]
    days = [_day_terms(cases.calendar, day) for day in hours["day"].unique()]
    terms = hours.with_columns(
        constant=1.0,
        # The last days say less and less about a day that is further off.
        yesterday=pl.Series(momentum[:, 0]) * 0.5 ** (lead - 1.0),
        last_days=pl.Series(momentum[:, 1]) * 0.85 ** (lead - 1.0),
        last_weeks=pl.Series(momentum[:, 2]),
        season=(_summer(pl.col("day")) - _summer(level_day)) * latitude / 60,
        last_known=last_known,
    ).join(pl.DataFrame(days), on="day", maintain_order="left")
    return terms if weather is None else _with_weather(terms, cases.calendar, weather)


def _summer(day: pl.Expr) -> pl.Expr:
    """1 at the height of the northern summer, -1 in the depth of winter."""
    return ((day.dt.ordinal_day() - 200) * (2 * np.pi / 365)).cos()


def _day_terms(calendar: Calendar, day: date) -> dict[str, object]:
    is_weekday = day.weekday() < SATURDAY
    is_holiday = calendar.is_holiday(day)
    is_beside = any(calendar.is_holiday(day + timedelta(days=step)) for step in (-1, 1))
    is_year_end = (day - timedelta(days=1)).strftime("%m-%d") >= "12-23"
    return {
        "day": day,
        "holiday": float(is_weekday and is_holiday),
        "beside_holiday": float(is_weekday and is_beside and not is_holiday),
        "year_end": float(is_year_end and calendar.is_holiday(date(day.year, 12, 25))),
    }


def _with_weather(terms: pl.DataFrame, calendar: Calendar, weather: pl.DataFrame) -> pl.DataFrame:
    """Add weather terms, relative to the weather of the days that gave the level and momentum."""
    rain, temperature = pl.col("precipitation_mm").clip(0), pl.col("temperature_c")
    hourly = (
        weather.drop_nulls()
        .with_columns(*calendar.local_clock())
        .group_by("day", "clock_hour")
        .agg(rain.mean(), temperature.mean())
    )
    memory = f"{WEATHER_MEMORY_DAYS}d"
    daily = (
        hourly.filter(pl.col("clock_hour").is_between(6, 21))
        .group_by("day")
        .agg(
            rain_today=(rain.mean() * 16).log1p(),
            mild=temperature.mean().clip(upper_bound=24) / 10,
            heat=(temperature.mean() - 28).clip(0) / 10,
        )
        .sort("day")
    )
    before = daily.select(
        last_known="day",
        rain_lately=pl.col("rain_today").rolling_mean_by("day", memory),
        mild_lately=pl.col("mild").rolling_mean_by("day", memory),
        heat_lately=pl.col("heat").rolling_mean_by("day", memory),
        rain_last="rain_today",
        mild_last="mild",
    )
    fade = 0.5 ** (pl.col("lead_days") - 1.0)
    return (
        terms.join(hourly, on=["day", "clock_hour"], how="left", maintain_order="left")
        .join(daily, on="day", how="left", maintain_order="left")
        .join(before, on="last_known", how="left", maintain_order="left")
        .with_columns(
            rain_now=rain.log1p(),
            rain_yesterday=(pl.col("rain_last") - pl.col("rain_lately")) * fade,
            warmth=pl.col("mild") - pl.col("mild_lately"),
            warmth_yesterday=(pl.col("mild_last") - pl.col("mild_lately")) * fade,
            heat=pl.col("heat") - pl.col("heat_lately"),
        )
    )
