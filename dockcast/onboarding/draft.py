"""Builds a mapping's document from a sample, asking for what the sample cannot tell."""

import re
from collections.abc import Sequence
from datetime import date, datetime
from typing import Any, Protocol, get_args
from zoneinfo import ZoneInfo

import polars as pl

from dockcast.errors import DockcastError, suggestion
from dockcast.mappings.catalog import parse_mapping, vendor_layouts
from dockcast.mappings.layout import (
    ENDS,
    METRES_IN,
    SECONDS_IN,
    StationField,
    TripField,
    column_key,
)
from dockcast.onboarding.guess import guess_fields, share_matching
from dockcast.onboarding.station_list import draft_station_list, is_station_list
from dockcast.reading.dates import both_orders
from dockcast.reading.table import numbered
from dockcast.reading.trips import TripReader
from dockcast.times import wall_time

_FIELDS = (*get_args(TripField), *get_args(StationField))
_UNIT_WORDS = {
    "milliseconds": "ms$|milli",
    "seconds": "sec|[^a-z]s\\W*$",
    "minutes": "min",
    "kilometres": "km|kilomet",
    "miles": "mile",
    "metres": "met(re|er)|[^a-z]m\\W*$",
}


class Ask(Protocol):
    def __call__(self, key: str, question: str, choices: Sequence[str] = ()) -> str: ...


def draft_mapping(
    samples: Sequence[pl.DataFrame],
    facts: dict[str, Any],
    chosen: dict[str, str | None],
    settings: dict[str, str],
    ask: Ask,
) -> dict[str, Any]:
    """What the user has stated: the mapping's `facts`, `chosen` fields and layout `settings`."""
    known = dict.fromkeys(column for sample in samples for column in sample.columns)
    if unknown := set(chosen) - set(known):
        raise DockcastError(
            f"The sample has no column {', '.join(sorted(unknown))}. "
            f"Its columns are {', '.join(known)}."
        )
    for field in set(filter(None, chosen.values())) - set(_FIELDS):
        raise DockcastError(f"No field is called {field!r}. {suggestion(field, _FIELDS)}")
    lists: dict[tuple[str, ...], pl.DataFrame] = {}
    trip_samples = []
    for sample in samples:
        if is_station_list(sample, chosen):
            lists[tuple(sample.columns)] = sample
        else:
            trip_samples.append(sample)
    if not trip_samples:
        raise DockcastError(
            "This looks like a list of stations. Give a trip file with it: "
            "dockcast onboard TRIPS STATIONS. If it holds trips, pass --column NAME=start_time."
        )
    sample = max(trip_samples, key=len)
    layout = _draft_layout(sample, facts, _within(chosen, sample), settings, ask)
    trips = _read(sample, facts, layout)
    if ids := _id_spelling(trips["start_station_id"].drop_nulls()):
        layout["station_ids"] = ids
        trips = _read(sample, facts, layout)
    trip_ids = {*trips["start_station_id"].drop_nulls(), *trips["end_station_id"].drop_nulls()}
    station_lists = [
        {"name": f"stations_{number}" if number > 1 else "stations"}
        | draft_station_list(listed, _within(chosen, listed), trip_ids, ids)
        for number, listed in enumerate(lists.values(), 1)
    ]
    shapes = {"layouts": [layout]} | ({"station_lists": station_lists} if lists else {})
    return facts | _measured_facts(trips, facts["timezone"]) | shapes


def _within(chosen: dict[str, str | None], sample: pl.DataFrame) -> dict[str, str | None]:
    return {column: field for column, field in chosen.items() if column in sample.columns}


def _draft_layout(
    sample: pl.DataFrame,
    facts: dict[str, Any],
    chosen: dict[str, str | None],
    settings: dict[str, str],
    ask: Ask,
) -> dict[str, Any]:
    if not chosen and (vendor := _vendor(sample)):
        by_key = {column_key(values.name): values for values in sample}
        columns = vendor_layouts()[vendor]["columns"]
        values = {field: by_key[column_key(column)] for column, field in columns.items()}
        layout = {"vendor": vendor} | _with_date_order(settings, values, facts["country"], ask)
    else:
        layout = _own_layout(sample, chosen, facts, settings, ask)
    return {"name": "current", "checked_on_real_file": True} | layout


def _id_spelling(ids: pl.Series) -> dict[str, Any]:
    """What a spreadsheet would drop from these ids: trailing decimals, or leading zeros."""
    decimals = ids.str.extract(r"^\d+\.(\d{1,2})$").str.len_chars()
    if 2 * decimals.count() > len(ids):
        return {"decimals": decimals.max()}
    numbers = ids.filter(ids.str.contains(r"^\d{2,20}$"))
    if numbers.str.starts_with("0").any() and numbers.str.len_chars().n_unique() == 1:
        return {"width": len(numbers[0])}
    return {}


def _measured_facts(trips: pl.DataFrame, timezone: str) -> dict[str, Any]:
    years = trips.select(wall_time(pl.col("started_at"), timezone).dt.year()).to_series()
    years = years.filter(years.is_between(1995, datetime.now(ZoneInfo(timezone)).year))
    if years.is_empty():
        raise DockcastError(
            "No start time is readable. Name its column with --column NAME=start_time."
        )
    centre = [trips[axis].median() for axis in ("start_lat", "start_lon")]
    place = [round(axis, 3) for axis in centre if isinstance(axis, float)]
    return ({"centre": place} if place else {}) | {"first_day": date(years.sort()[0], 1, 1)}


def _vendor(sample: pl.DataFrame) -> str | None:
    keys = set(map(column_key, sample.columns))
    for name, layout in vendor_layouts().items():
        if keys == set(map(column_key, layout["columns"])):
            return name
    return None


def _own_layout(
    sample: pl.DataFrame,
    chosen: dict[str, str | None],
    facts: dict[str, Any],
    settings: dict[str, str],
    ask: Ask,
) -> dict[str, Any]:
    guessed = guess_fields(sample)
    columns = {
        column: chosen.get(column, None if field in chosen.values() else field)
        for column, field in guessed.items()
    }

    def ask_for(field: str, what: str) -> None:
        free = [column for column, held in columns.items() if held is None]
        if not free:
            raise DockcastError(f"The sample has no column left for {what}. Is it a trip file?")
        columns[ask(f"column NAME={field}", f"Which column holds {what}?", free)] = field

    if "start_time" not in columns.values():
        ask_for("start_time", "the start time")
    if not {"end_time", "duration"} & set(columns.values()):
        ask_for("end_time", "the end time")
    for end in ENDS:
        places = (f"{end}_station", f"{end}_lat", f"{end}_point")
        if not any(field and field.startswith(places) for field in columns.values()):
            ask_for(f"{end}_station_name", f"the {end} station")
    column_of = {field: column for column, field in columns.items() if field}
    values = {field: sample[column] for field, column in column_of.items()}
    layout = _with_date_order(settings, values, facts["country"], ask)
    for unit, digits in [("seconds", 10), ("milliseconds", 13)]:
        if share_matching(values["start_time"], rf"^\d{{{digits}}}([.,]\d+)?$") > 0.8:
            layout["epoch_unit"] = unit
    # A distance or a fare without its unit is left in raw. Neither is needed.
    if "distance" in column_of and "distance_unit" not in layout:
        if unit_named := _unit_in(column_of["distance"], list(METRES_IN)):
            layout["distance_unit"] = unit_named
        elif column_of["distance"] in chosen:
            layout["distance_unit"] = ask("distance-unit", "Unit of the distance", list(METRES_IN))
        else:
            columns[column_of["distance"]] = None
    if "fare" in column_of and "currency" not in layout:
        if column_of["fare"] in chosen:
            layout["currency"] = ask("currency", "Currency of the fares, such as EUR").upper()
        else:
            columns[column_of["fare"]] = None
    if "duration" in column_of and "duration_unit" not in layout:
        in_seconds = layout | {"name": "trial", "columns": columns, "duration_unit": "seconds"}
        measured = "end_time" in column_of and _measured_unit(_read(sample, facts, in_seconds))
        layout["duration_unit"] = (
            measured
            or _unit_in(column_of["duration"], list(SECONDS_IN))
            or ask("duration-unit", f"Unit of {column_of['duration']}", list(SECONDS_IN))
        )
    return layout | {"columns": columns}


def _with_date_order(
    settings: dict[str, str], values: dict[str, pl.Series], country: str, ask: Ask
) -> dict[str, Any]:
    starts = values.get("start_date", values["start_time"])
    return settings | {
        "date_order": settings.get("date_order") or _date_order(starts, country, ask)
    }


def _date_order(starts: pl.Series, country: str, ask: Ask) -> str:
    dates = starts.str.replace(r"[\sT,]+\d\d?:.*", "").drop_nulls().unique()
    ambiguous = [pair for pair in map(both_orders, dates) if pair[0] != pair[1]]
    day_first, month_first = (sum(pair[side] is not None for pair in ambiguous) for side in (0, 1))
    if day_first != month_first:
        return "day_first" if day_first > month_first else "month_first"
    if share_matching(starts, r"^\d\d?[-/.]\d\d?[-/.]") > 0.5:
        return ask("date-order", f"Order of dates like {dates[0]}", ["day_first", "month_first"])
    # The sample's dates need no order. This one is for copies that a local spreadsheet re-saves.
    return "month_first" if country == "US" else "day_first"


def _unit_in(column: str, units: list[str]) -> str | None:
    return next((unit for unit in units if re.search(_UNIT_WORDS[unit], column.lower())), None)


def _measured_unit(trips: pl.DataFrame) -> str | None:
    elapsed_s = (pl.col("ended_at") - pl.col("started_at")).dt.total_seconds()
    ratio = trips.select((elapsed_s / pl.col("stated_duration_s")).fill_nan(None).median()).item()
    fitting = (unit for unit, seconds in SECONDS_IN.items() if 0.5 < (ratio or 0) / seconds < 2)
    return next(fitting, None)


def _read(sample: pl.DataFrame, facts: dict[str, Any], layout: dict[str, Any]) -> pl.DataFrame:
    mapping = parse_mapping("draft", facts | {"first_day": "2000-01-01", "layouts": [layout]})
    by_key = {column_key(values.name): values for values in sample}
    columns = mapping.layouts[0].columns.items()
    fields = pl.DataFrame({field: by_key[column_key(column)] for column, field in columns if field})
    return TripReader(mapping, mapping.layouts[0], None).read(numbered(fields, 1))
