"""Tells a list of stations from trips, and drafts its layout."""

import re
from typing import Any, get_args

import polars as pl

from dockcast.errors import DockcastError
from dockcast.mappings.layout import ENDS, StationField, column_key
from dockcast.mappings.station_ids import StationIds
from dockcast.onboarding.guess import guess_fields, kind_of

# Map tools add these ids to every table that they export.
_ROW_ID = "(object|global|row|f|g|o|ogcf)id$"
# A count of this moment, such as `Docks available`, is no capacity.
_NOT_LIVE = "^(?!.*(avail|free|empty|vacant|used|occupied|disabled|dispo|libre|frei))"
_DOCKS = "dock|rack|slot|stands|spaces"
# Each field's column names, the surest first, and the kinds of value that it can hold.
_WORDS = {
    "lat": (["^lat|lat(itude?)?$|breite", "^y$"], {"number"}),
    "lon": (["^(lon|lng)|(lon|lng|long|longitude?)$|la?enge|lange", "^x$"], {"number"}),
    "point": ([""], {"point"}),
    "capacity": (
        [f"{_NOT_LIVE}.*(capa|kapaz)", f"(?=.*total).*({_DOCKS})", f"{_NOT_LIVE}.*({_DOCKS})"],
        {"number"},
    ),
    "station_id": (
        [
            "^(station|place)?id$",
            f"^(?!{_ROW_ID}).*id$|^id",
            "number|code|^(station)?n[or]$|num",
            "id$",
        ],
        {"number", "text"},
    ),
    "name": (["^(station|place)?name$", "name|nom|navn|nazwa", "station|stand|title"], {"text"}),
}


def is_station_list(sample: pl.DataFrame, chosen: dict[str, str | None]) -> bool:
    if stated := {field for column, field in chosen.items() if field and column in sample.columns}:
        return stated <= set(get_args(StationField))
    as_trips = set(filter(None, guess_fields(sample).values()))
    places = [(f"{end}_station", f"{end}_lat", f"{end}_point") for end in ENDS]
    if all(any(field.startswith(place) for field in as_trips) for place in places):
        return False
    fields = set(_guess_columns(sample))
    # A list may have times too, such as when each station opened.
    has_more = fields & {"lat", "point", "capacity"} or "start_time" not in as_trips
    is_only_places = fields & {"lat", "point"} and "start_time" not in as_trips
    return bool((fields & {"station_id", "name"} and has_more) or is_only_places)


def draft_station_list(
    sample: pl.DataFrame, chosen: dict[str, str | None], trip_ids: set[str], ids: dict[str, Any]
) -> dict[str, Any]:
    """`trip_ids` are the stations that the trips name, and `ids` their layout's `station_ids`."""
    column_of = _guess_columns(sample)
    key = _column_with_ids(sample, column_of, trip_ids, StationIds(**ids))
    if key and "station_id" not in chosen.values():
        column_of.pop("station_id", None)
        # Where the trips give names only, a station's name is its id.
        if key != column_of.get("name"):
            column_of["station_id"] = key
    field_of = {
        column: field for field, column in column_of.items() if field not in chosen.values()
    }
    columns = {column: chosen.get(column, field_of.get(column)) for column in sample.columns}
    if not {"station_id", "name"} & set(columns.values()):
        raise DockcastError(
            f"The station list with the columns {', '.join(columns)} has no ids or names. "
            "Add a column of either, or point it out with --column NAME=station_id."
        )
    return ({"station_ids": dict(ids)} if ids else {}) | {"columns": columns}


def _guess_columns(sample: pl.DataFrame) -> dict[str, str]:
    kinds = {values.name: kind_of(values) for values in sample if values.count()}
    column_of: dict[str, str] = {}
    for field, (spellings, fitting_kinds) in _WORDS.items():
        fitting = [
            column
            for words in spellings
            for column, kind in kinds.items()
            if kind in fitting_kinds
            and re.search(words, column_key(column))
            and column not in column_of.values()
        ]
        if fitting:
            column_of[field] = fitting[0]
    unused = {"point"} if {"lat", "lon"} <= column_of.keys() else {"lat", "lon"}
    return {field: column for field, column in column_of.items() if field not in unused}


def _column_with_ids(
    sample: pl.DataFrame, column_of: dict[str, str], trip_ids: set[str], ids: StationIds
) -> str | None:
    """Lists often have several kinds of id, and the trips use one."""
    others = {column for field, column in column_of.items() if field not in ("station_id", "name")}
    shared: dict[str, float] = {
        values.name: len(trip_ids & set(map(ids.tidy, values.drop_nulls())))
        for values in sample.drop(others)
    }
    for column in shared:
        # Row numbers share many values with any small ids, by chance.
        shared[column] /= 2 if re.match(_ROW_ID, column_key(column)) else 1
    guessed = column_of.get("station_id")
    matching = (column for column in shared if shared[column])
    return max(matching, key=lambda column: (shared[column], column == guessed), default=None)
