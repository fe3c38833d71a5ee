"""Station ids and names, in trips and in separate lists."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import product

import polars as pl

from dockcast.mappings.layout import ENDS, Layout, StationListLayout
from dockcast.mappings.model import Mapping, StationSelector
from dockcast.mappings.station_ids import tidy_text
from dockcast.reading.distinct import Distinct, coalesced, nulls
from dockcast.reading.numbers import on_earth, read_numbers, read_points
from dockcast.reading.rows import STATION_ROWS

Read = Callable[[str], str | None]

_ID_THEN_NAME = re.compile(r"\s*(\d+)\s+(?:- )?(\S.*)", re.DOTALL)
_NAME_THEN_ID = re.compile(r"(.*\S)\s*\((\d+)\)\s*", re.DOTALL)
_cached = lru_cache(maxsize=1 << 16)


class StationReader:
    def __init__(self, mapping: Mapping, shape: Layout | StationListLayout) -> None:
        @_cached
        def name(text: str) -> str | None:
            tidy = tidy_text(text)
            return None if not tidy or tidy in shape.nulls or mapping.away.includes(tidy) else tidy

        @_cached
        def station_id(text: str) -> str | None:
            return shape.station_ids.tidy(text) if name(text) else None

        self._name, self._id = name, station_id
        # The field, the part of a station that it holds, and how to read that part.
        self._readers: list[tuple[str, str, Read]] = [
            ("name", "name", name),
            ("id", "id", station_id),
            ("id_and_name", "name", lambda text: name(_split_id_and_name(text)[1])),
            ("id_and_name", "id", lambda text: station_id(_split_id_and_name(text)[0])),
            ("name_and_id", "name", lambda text: name(_split_name_and_id(text)[0])),
            ("name_and_id", "id", lambda text: station_id(_split_name_and_id(text)[1])),
        ]
        self._non_public = {
            read: _only_within(mapping.non_public, read) for *_, read in self._readers
        }
        self._id_of_name: dict[str, str] = {}

    def read_ends(self, fields: pl.DataFrame) -> dict[str, pl.Series]:
        """Both ends' ids, names and places, `non_public` and `malformed`."""
        columns = {"non_public": nulls(fields.height, pl.String), "malformed": fields["malformed"]}
        found: dict[str, pl.Series] = {}
        for end, (field, part, read) in product(ENDS, self._readers):
            if (cells := fields.get_column(f"{end}_station_{field}", default=None)) is None:
                continue
            texts = Distinct(cells)
            found[f"{end}_{part}"] = texts.map(read)
            non_public = texts.map(self._non_public[read])
            columns["non_public"] = coalesced(columns["non_public"], non_public)
            if part == "name":
                columns["malformed"] = coalesced(columns["malformed"], texts.map(_lost_quote_fault))
        for end, other in zip(ENDS, reversed(ENDS), strict=True):
            ids, names = found.get(f"{end}_id"), found.get(f"{end}_name")
            if ids is None and names is not None:
                ids = self._ids_of(names, found.get(f"{other}_id"), found.get(f"{other}_name"))
            if ids is not None:
                columns[f"{end}_station_id"] = ids
            if ids is not None and names is not None:
                # Away from any station, the name is an address or a bike's label.
                is_label = ids.is_null() & names.is_not_null()
                columns[f"{end}_station_name"] = (
                    names.set(is_label, None) if is_label.any() else names
                )
            if place := read_place(fields, f"{end}_"):
                columns[f"{end}_lat"], columns[f"{end}_lon"] = place
        return columns

    def read_list(self, fields: pl.DataFrame) -> pl.DataFrame:
        """`STATION_ROWS`, without the rows that name no station."""
        columns = {name: nulls(fields.height, kind) for name, kind in STATION_ROWS.items()}
        if "name" in fields.columns:
            columns["station_id"] = columns["name"] = Distinct(fields["name"]).map(self._name)
        if "station_id" in fields.columns:
            columns["station_id"] = Distinct(fields["station_id"]).map(self._id)
        if place := read_place(fields, ""):
            columns["lat"], columns["lon"] = place
        if "capacity" in fields.columns:
            docks = read_numbers(fields["capacity"]).cast(pl.Int32, strict=False)
            columns["capacity"] = docks.set((docks < 0).fill_null(False), None)
        return pl.DataFrame(columns).drop_nulls("station_id")

    def _ids_of(
        self, names: pl.Series, other_ids: pl.Series | None, other_names: pl.Series | None
    ) -> pl.Series:
        """Use names as ids, unless the trip's other end has an id column that maps names to ids."""
        if other_ids is None or other_names is None:
            return names
        pairs = pl.DataFrame({"name": other_names, "id": other_ids}).drop_nulls().unique()
        self._id_of_name.update(pairs.sort("name", "id").iter_rows())
        return Distinct(names).map(lambda name: self._id_of_name.get(name, name))


def _only_within(stations: StationSelector, read: Read) -> Read:
    return _cached(lambda text: tidy if (tidy := read(text)) and stations.includes(tidy) else None)


@_cached
def _lost_quote_fault(name: str) -> str | None:
    """A damaged character can eat a closing quote, and a re-save then hides the shifted fields."""
    is_shifted = name.endswith('"') and name.count('"') == 1 and "," in name
    return "a station name lost its closing quote" if is_shifted else None


def _split_id_and_name(text: str) -> tuple[str, str]:
    found = _ID_THEN_NAME.fullmatch(text)
    return (found[1], found[2]) if found else (text, text)


def _split_name_and_id(text: str) -> tuple[str, str]:
    found = _NAME_THEN_ID.fullmatch(text)
    return (found[1], found[2]) if found else (text, text)


def name_beside_id(field: str, text: str) -> str | None:
    """The name in a cell that holds an id too. None if the two cannot be told apart."""
    is_id_first = field.endswith("id_and_name")
    name = _split_id_and_name(text)[1] if is_id_first else _split_name_and_id(text)[0]
    return None if name == text else name


def read_place(fields: pl.DataFrame, prefix: str) -> tuple[pl.Series, pl.Series] | None:
    if f"{prefix}point" in fields.columns:
        return on_earth(*read_points(fields[f"{prefix}point"].cast(pl.String)))
    if {f"{prefix}lat", f"{prefix}lon"} <= set(fields.columns):
        return on_earth(read_numbers(fields[f"{prefix}lat"]), read_numbers(fields[f"{prefix}lon"]))
    return None
