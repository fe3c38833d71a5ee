"""From a layout's fields to `TRIP_ROWS`."""

import polars as pl

from dockcast.mappings.file_days import Days
from dockcast.mappings.layout import METRES_IN, Layout
from dockcast.mappings.model import Mapping
from dockcast.mappings.station_ids import whole_id
from dockcast.reading.distinct import Distinct, coalesced, nulls, patched
from dockcast.reading.nearest_station import NearestStation
from dockcast.reading.numbers import read_distances, read_fares
from dockcast.reading.rows import TRIP_ROWS
from dockcast.reading.stations import StationReader
from dockcast.reading.times import TimeReader


class TripReader:
    """Reads the blocks of one table."""

    def __init__(self, mapping: Mapping, layout: Layout, named_days: Days | None) -> None:
        self._layout = layout
        self._stations = StationReader(mapping, layout)
        matching = mapping.match_by_distance
        self._nearest = NearestStation(matching) if matching and layout.is_dockless else None
        self.times = TimeReader(layout, mapping.timezone, named_days)

    def read(self, fields: pl.DataFrame) -> pl.DataFrame:
        """`fields` has `line`, `malformed` and a column for each of the layout's fields."""
        if self._nearest:
            fields = self._nearest.with_stations(fields)
        layout, given = self._layout, set(fields.columns)
        columns = {"line": fields["line"]}
        columns |= self.times.read(fields) | self._stations.read_ends(fields)
        for field in given & {"trip_id", "bike_id"}:
            columns[field] = self._ids(fields[field].cast(pl.String))
        if "distance" in given and layout.distance_unit:
            columns["distance_m"] = read_distances(
                fields["distance"], METRES_IN[layout.distance_unit]
            )
        if "rider_type" in given:
            riders = Distinct(fields["rider_type"])
            columns["is_member"] = riders.map(self._is_member, pl.Boolean)
            if layout.staff:
                staff = riders.map(self._staff_marker)
                columns["non_public"] = coalesced(staff, columns["non_public"])
        if "bike_type" in given:
            bikes = Distinct(fields["bike_type"])
            columns["is_electric"] = bikes.map(self._is_electric, pl.Boolean)
        if "fare" in given:
            columns["fare"] = fares = read_fares(fields["fare"])
            currency = pl.when(fares.is_not_null()).then(pl.lit(layout.currency))
            columns["currency"] = pl.select(currency).to_series()
        return pl.DataFrame(
            {
                name: columns[name] if name in columns else nulls(fields.height, kind)
                for name, kind in TRIP_ROWS.items()
            }
        )

    def _ids(self, texts: pl.Series) -> pl.Series:
        is_odd = texts.str.contains("[^0-9A-Za-z_-]") | texts.is_in(["", *self._layout.nulls])
        if not is_odd.any():
            return texts
        return patched(texts, is_odd, Distinct(texts.filter(is_odd)).map(self._id))

    def _id(self, text: str) -> str | None:
        return whole_id(value) if (value := self._value(text)) else None

    def _value(self, text: str) -> str | None:
        value = text.strip()
        return None if value in self._layout.nulls else value or None

    def _is_member(self, text: str) -> bool | None:
        member, casual = (
            _longest(kind, text) for kind in (self._layout.member, self._layout.casual)
        )
        return member > casual if member or casual else None

    def _staff_marker(self, text: str) -> str | None:
        return text.strip() if _longest(self._layout.staff, text) else None

    def _is_electric(self, text: str) -> bool | None:
        return _longest(self._layout.electric, text) > 0 if self._value(text) else None


def _longest(phrases: tuple[str, ...], text: str) -> int:
    """The length of the longest phrase that occurs in `text`."""
    return max((len(phrase) for phrase in phrases if phrase.lower() in text.lower()), default=0)
