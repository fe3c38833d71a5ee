"""Training, promotion and backtests on a simulated city."""

import json
from datetime import date, timedelta

import numpy as np
import polars as pl
import pytest

from benchmarks.simulated_counts import simulate_counts, store_counts
from dockcast.features.calendar import Calendar
from dockcast.home import Home
from dockcast_models.forecast.backtesting import backtest
from dockcast_models.forecast.forecasting import forecast_demand
from dockcast_models.forecast.model import LearnedModel
from dockcast_models.forecast.result import NoDemandError
from dockcast_models.forecast.training import train
from dockcast_models.forecast.versions import Versions, load_versions, save_versions
from tests.support.cli import dockcast
from tests.support.demand import record_supply, steady_counts, utc

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("store")]

FIRST_DAY = date(2024, 8, 5)
DAYS = 56
MORNING_AFTER = utc("2024-09-30T05:00+02:00")
FORECASTS = "^(station_id|hour|(seasonal_|mean_4w_|last_week_)?(departures|arrivals).*)$"


@pytest.fixture
def counts(home, mapping):
    counts = simulate_counts(mapping, 12, FIRST_DAY, DAYS)
    store_counts(home.lake, mapping, counts)
    return counts


def scaled(counts, factor):
    return counts.with_columns((pl.col("departures", "arrivals") * factor).round())


def scores_of(result):
    return result.scores.rows_by_key("method", named=True, unique=True)


def test_the_model_beats_both_baselines(home, mapping, counts):
    result = backtest(home, mapping, days=14)
    scores = scores_of(result)
    assert result.hours.height == 12 * 14 * 24
    for measure in ("rmse", "mae", "rush_rmse", "pinball"):
        assert (
            scores["learned"][measure] < scores["mean_4w"][measure] < scores["last_week"][measure]
        )
    assert scores["learned"]["coverage"] >= 0.8


def test_changing_later_trips_changes_no_earlier_forecast(home, mapping, counts):
    cut = utc("2024-09-23T00:00+02:00")
    before = backtest(home, mapping, days=14).hours
    later = scaled(counts.filter(pl.col("hour") >= cut), 3)
    later = later.with_columns(pl.col("station_id").replace("3", "new"))
    store_counts(home.lake, mapping, pl.concat([counts.filter(pl.col("hour") < cut), later]))
    after = backtest(home, mapping, days=14).hours
    # The first changed day is itself forecast before any of its trips are known.
    is_earlier = pl.col("hour") < cut + timedelta(days=1)
    assert (
        after.filter(is_earlier)
        .select(FORECASTS)
        .equals(before.filter(is_earlier).select(FORECASTS))
    )
    assert (
        after.filter(~is_earlier)["departures"].sum()
        > 1.5 * before.filter(~is_earlier)["departures"].sum()
    )


def test_baselines_and_scores_have_their_plain_values(home, mapping):
    weeks = [
        steady_counts(mapping, FIRST_DAY + timedelta(weeks=week), 7, a=trips)
        for week, trips in enumerate([99, 10, 20, 30, 40, 49])
    ]
    store_counts(home.lake, mapping, pl.concat(weeks))
    result = backtest(home, mapping, days=2, last_day=date(2024, 9, 10))
    eight = result.hours.row(8, named=True)
    assert [eight[f"{kind}_departures"] for kind in ("mean_4w", "last_week", "actual")] == [
        25,
        40,
        49,
    ]
    plain = scores_of(result)["mean_4w"]
    assert (plain["mae"], plain["rmse"]) == pytest.approx((1, 24**0.5))
    assert plain["rush_rmse"] == pytest.approx((24**2 / 6) ** 0.5)
    assert plain["coverage"] == pytest.approx(23 / 24)


def test_only_a_model_that_does_no_worse_is_promoted(home, mapping, counts, monkeypatch):
    # Demand that follows yesterday's is something that the seasonal forecast cannot know.
    day = pl.col("hour").dt.convert_time_zone(mapping.timezone).dt.ordinal_day()
    store_counts(home.lake, mapping, scaled(counts, 2 + 1.2 * (day / 2.5).sin()))
    first = train(home, mapping)
    assert (first.name, first.rival, first.promoted) == ("v1", "seasonal", True)
    assert first.trained_through == date(2024, 9, 15)

    fit = LearnedModel.fit

    def fit_badly(examples, weather):
        model = fit(examples, weather)
        model.city.coefficients["constant"] = 1.0
        return model

    monkeypatch.setattr(LearnedModel, "fit", fit_badly)
    second = train(home, mapping)
    assert (second.name, second.rival, second.promoted) == ("v2", "v1", False)
    assert second.rival_rmse == first.rmse
    assert len(load_versions(home.lake, mapping.operator).models) == 2
    assert forecast_demand(home, mapping, MORNING_AFTER).model == "v1"
    assert forecast_demand(home, mapping, MORNING_AFTER - timedelta(days=1)).model == "seasonal"
    assert forecast_demand(home, mapping).hours["departures"].is_finite().all()


def test_a_new_city_stays_on_the_seasonal_forecast(home, mapping):
    store_counts(home.lake, mapping, simulate_counts(mapping, 3, FIRST_DAY, 10))
    with pytest.raises(NoDemandError, match="has 10 days of trips, and training needs 35"):
        train(home, mapping)
    result = backtest(home, mapping)
    assert (len(result.days), result.training_days) == (9, 0)
    assert result.hours["departures"].equals(result.hours["seasonal_departures"])


def test_hours_spent_empty_are_not_learned_as_low_demand(home, mapping):
    counts = steady_counts(mapping, FIRST_DAY, DAYS, a=20, **{f"s{n}": 20 for n in range(20)})
    is_lost = (pl.col("station_id") == "a") & (pl.col("departures") > 0)
    is_lost &= pl.col("hour").dt.day() % 4 > 0
    store_counts(home.lake, mapping, counts.filter(~is_lost))
    record_supply(home, mapping, "a", counts.filter(is_lost)["hour"], bikes=0)
    result = backtest(home, mapping, days=7)
    mornings = result.hours.filter(pl.col("hour").dt.hour() == 6, station_id="a")
    assert mornings["departures"].mean() == pytest.approx(20, rel=0.15)
    assert scores_of(result)["learned"]["rmse"] < 0.5


def test_weather_is_scored_apart_and_its_loss_is_only_noted(home, mapping, tmp_path):
    days = [FIRST_DAY + timedelta(days=n) for n in range(-14, DAYS + 2)]
    rain = np.random.default_rng(1).choice([0.0, 0.0, 20.0], len(days))
    file = tmp_path / "weather.csv"
    pl.DataFrame({"time": days, "temperature_c": 15, "precipitation_mm": rain}).write_csv(file)
    wet = [day for day, mm in zip(days, rain, strict=True) if mm]
    is_wet = Calendar.of(mapping).local_clock()[0].is_in(wet)
    counts = simulate_counts(mapping, 12, FIRST_DAY, DAYS, daily_trips=400)
    store_counts(home.lake, mapping, scaled(counts, pl.when(is_wet).then(0.4).otherwise(1)))

    out = tmp_path / "backtest.csv"
    arguments = (
        "backtest",
        mapping.operator,
        "--days",
        14,
        "--out",
        out,
        "--weather",
        file,
        "--json",
    )
    report = json.loads(dockcast(home, *arguments).stdout)
    assert [row["method"] for row in report["scores"]] == [
        "learned",
        "seasonal",
        "mean_4w",
        "last_week",
    ]
    assert report["scores_with_observed_weather"][0]["rmse"] < 0.75 * report["scores"][0]["rmse"]
    assert out.read_text().startswith("station_id,hour,departures,arrivals,")
    assert out.with_suffix(".png").read_bytes().startswith(b"\x89PNG")

    home.settings_file.write_text(f'forecast.weather.oslo_bysykkel = "{file}"')
    home = Home.open()
    promoted = train(home, mapping).model_copy(update={"promoted": True})
    save_versions(home.lake, mapping.operator, Versions(models=[promoted]))
    with_weather = forecast_demand(home, mapping, MORNING_AFTER)
    file.unlink()
    blind = forecast_demand(home, mapping, MORNING_AFTER)
    assert "Forecast without weather" in blind.notes[0]
    assert blind.model == "v1"
    assert not blind.hours.equals(with_weather.hours)
