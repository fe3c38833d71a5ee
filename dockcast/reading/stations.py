"""Station ids and names, in trips and in separate lists."""

import re
from collections.abc import Callable
from functools import lru_cache

import polars as pl

from dockcast.mappings.layout import Layout, StationList
from dockcast.mappings.model import Mapping, Stations
from dockcast.mappings.station_ids import tidy_text
from dockcast.reading.distinct import by_distinct, nulls
from dockcast.reading.numbers import on_earth, read_numbers, read_points
from dockcast.reading.rows import STATION_ROWS

_ID_THEN_NAME = re.compile(r"\s*(\d+)\s+(?:- )?(\S.*)", re.DOTALL)
_remembered = lru_cache(maxsize=1 << 16)


class StationReader:
    def __init__(self, mapping: Mapping, shape: Layout | StationList) -> None:
        is_away, is_non_public = mapping.away.includes, mapping.non_public.includes

        @_remembered
        def name(text: str) -> str | None:
            tidy = tidy_text(text)
            return None if not tidy or tidy in shape.nulls or is_away(tidy) else tidy

        @_remembered
        def station_id(text: str) -> str | None:
            return shape.station_ids.tidy(text) if name(text) else None

        self._name, self._id = name, station_id
        self._non_public = _remembered(lambda text: text if is_non_public(text) else None)
        self._has_non_public = mapping.non_public != Stations()
        self._id_of_name: dict[str, str] = {}

    def read_ends(self, fields: pl.DataFrame) -> dict[str, pl.Series]:
        """Both ends' ids, names and places, and `non_public`."""
        columns = {"non_public": nulls(fields.height, pl.String)}
        start, end = (self._ids_and_names(fields, f"{end}_station_") for end in ("start", "end"))
        for side, (ids, names), other in [("start", start, end), ("end", end, start)]:
            for texts in (names, ids):
                if texts is not None and self._has_non_public:
                    found = by_distinct(texts, self._non_public, pl.String)
                    if found.count():
                        columns["non_public"] = columns["non_public"].fill_null(found)
            if ids is None and names is not None:
                ids = self._ids_from_names(names, *other)
            if ids is not None:
                columns[f"{side}_station_id"] = ids
            if ids is not None and names is not None:
                # Away from any station, the name is an address or a bike's label.
                is_away = ids.is_null()
                columns[f"{side}_station_name"] = (
                    names.set(is_away, None) if is_away.any() else names
                )
            if place := _place(fields, f"{side}_"):
                columns[f"{side}_lat"], columns[f"{side}_lon"] = place
        return columns

    def read_list(self, fields: pl.DataFrame) -> pl.DataFrame:
        """`STATION_ROWS`, without the rows that name no station."""
        columns = {name: nulls(fields.height, kind) for name, kind in STATION_ROWS.items()}
        if (names := self._read(fields, "name", self._name)) is not None:
            columns["station_id"] = columns["name"] = names
        if (ids := self._read(fields, "station_id", self._id)) is not None:
            columns["station_id"] = ids
        if place := _place(fields, ""):
            columns["lat"], columns["lon"] = place
        if "capacity" in fields.columns:
            docks = read_numbers(fields["capacity"]).cast(pl.Int32, strict=False)
            columns["capacity"] = docks.set((docks < 0).fill_null(False), None)
        return pl.DataFrame(columns).drop_nulls("station_id")

    def _ids_and_names(
        self, fields: pl.DataFrame, prefix: str
    ) -> tuple[pl.Series | None, pl.Series | None]:
        if (fused := f"{prefix}id_and_name") in fields.columns:
            return (
                self._read(fields, fused, lambda text: self._id(_unfused(text)[0])),
                self._read(fields, fused, lambda text: self._name(_unfused(text)[1])),
            )
        return (
            self._read(fields, f"{prefix}id", self._id),
            self._read(fields, f"{prefix}name", self._name),
        )

    @staticmethod
    def _read(
        fields: pl.DataFrame, field: str, read: Callable[[str], str | None]
    ) -> pl.Series | None:
        if field not in fields.columns:
            return None
        return by_distinct(fields[field].cast(pl.String), read, pl.String)

    def _ids_from_names(
        self, names: pl.Series, other_ids: pl.Series | None, other_names: pl.Series | None
    ) -> pl.Series:
        """Where only one end has an id column, its rows tell which id each name has."""
        if other_ids is None or other_names is None:
            return names
        pairs = pl.DataFrame({"name": other_names, "id": other_ids}).drop_nulls().unique()
        self._id_of_name.update(pairs.sort("name", "id").iter_rows())
        return by_distinct(names, lambda name: self._id_of_name.get(name, name), pl.String)


def _unfused(text: str) -> tuple[str, str]:
    found = _ID_THEN_NAME.fullmatch(text)
    return (found[1], found[2]) if found else (text, text)


def _place(fields: pl.DataFrame, prefix: str) -> tuple[pl.Series, pl.Series] | None:
    if f"{prefix}point" in fields.columns:
        return on_earth(*read_points(fields[f"{prefix}point"].cast(pl.String)))
    if {f"{prefix}lat", f"{prefix}lon"} <= set(fields.columns):
        return on_earth(read_numbers(fields[f"{prefix}lat"]), read_numbers(fields[f"{prefix}lon"]))
    return None
