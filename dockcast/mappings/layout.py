"""One shape that an operator's files take: its columns and what their values mean."""

import re
import unicodedata
from collections import Counter
from datetime import date
from functools import lru_cache
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from dockcast.errors import suggestion
from dockcast.mappings.station_ids import StationIds
from dockcast.settings.section import Section, spelled

TripField = Literal[
    "trip_id",
    "bike_id",
    "start_date",
    "start_time",
    "end_date",
    "end_time",
    "duration",
    "distance",
    "start_station_id",
    "start_station_name",
    "start_station_id_and_name",
    "start_station_name_and_id",
    "start_lat",
    "start_lon",
    "start_point",
    "end_station_id",
    "end_station_name",
    "end_station_id_and_name",
    "end_station_name_and_id",
    "end_lat",
    "end_lon",
    "end_point",
    "rider_type",
    "bike_type",
    "fare",
]
StationField = Literal["station_id", "name", "lat", "lon", "point", "capacity"]

ENDS = ("start", "end")
NULLS = ("NULL", "null", "\\N", "NA", "N/A", "#N/A", "NaN", "nan", "None")
SECONDS_IN = {"milliseconds": 0.001, "seconds": 1.0, "minutes": 60.0}
METRES_IN = {"metres": 1.0, "kilometres": 1000.0, "miles": 1609.344}


def _compiles(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        fix = "Put a backslash before a sign that stands for itself"
        raise ValueError(f"not a regular expression ({error}). {fix}") from error
    return pattern


def _as_int(value: object) -> object:
    return int(str(value)) if str(value).isdecimal() else value


Pattern = Annotated[str, AfterValidator(_compiles)]
Phrases = Annotated[tuple[str, ...], Field(min_length=1)]
NAME_PATTERN = "^[a-z][a-z0-9_]{0,62}$"
Name = Annotated[str, spelled(NAME_PATTERN, "lower-case letters, digits and _, a letter first")]


@lru_cache(maxsize=4096)
def column_key(name: str) -> str:
    """A column's name without its case, accents, spacing and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


class TableShape(Section):
    """What trip layouts and station lists have in common."""

    name: Name
    # Another spelling of a column, and the column that it stands for.
    aliases: dict[str, str] = Field(default_factory=dict)
    header: bool = True
    id_space: Name = "current"
    station_ids: StationIds = StationIds()
    nulls: tuple[str, ...] = NULLS


class StationListLayout(TableShape):
    columns: dict[str, StationField | None]

    @model_validator(mode="after")
    def _names_a_station(self) -> Self:
        _check_columns(self)
        if not {"station_id", "name"} & set(self.columns.values()):
            raise ValueError("a station list needs a station_id or a name column")
        return self


class Layout(TableShape):
    # Every column in published order, with the field that it holds. The rest stay in raw.
    columns: dict[str, TripField | None]
    years: str = ""
    checked_on_real_file: bool = False
    # Where layouts share a header: the first and last day of this one's trips.
    during: tuple[date, date] | None = None

    # Dates that start with the year are read under either order.
    date_order: Literal["day_first", "month_first"]
    # A spreadsheet in the other order has converted, and so swapped, the dates up to the 12th.
    half_swapped_dates: bool = False
    # The zone of times that carry no offset.
    clock: Literal["local", "utc"] = "local"
    # The Z, UTC or +00 after the times is untrue.
    false_offset: bool = False
    epoch_unit: Literal["seconds", "milliseconds"] | None = None
    time_resolution_s: Annotated[Literal[1, 60, 3600], BeforeValidator(_as_int)] = 1

    duration_unit: Literal["milliseconds", "seconds", "minutes"] | None = None
    distance_unit: Literal["metres", "kilometres", "miles"] | None = None
    currency: Annotated[str, spelled("[A-Z]{3}", "three capitals such as EUR")] | None = None
    # Phrases in a rider_type, in any case. The longest one found decides.
    member: Phrases = ("member", "subscriber", "registered", "annual")
    casual: Phrases = ("casual", "customer", "short-term")
    staff: tuple[str, ...] = ()
    # Phrases in a bike_type.
    electric: Phrases = ("electric",)

    # How the operator writes files. The simulator follows it; reading does not depend on it.
    file_format: Literal["csv", "xlsx", "jsonl"] = "csv"
    delimiter: Literal[",", ";", "\t", "|"] = ","
    time_format: str = "%Y-%m-%d %H:%M:%S"

    @property
    def fields(self) -> set[str]:
        return {field for field in self.columns.values() if field}

    @property
    def is_dockless(self) -> bool:
        return not any("station" in field for field in self.fields)

    @model_validator(mode="after")
    def _describes_a_trip(self) -> Self:
        _check_columns(self)
        fields = self.fields
        if "start_time" not in fields or not fields & {"end_time", "duration"}:
            raise ValueError("a layout needs a start_time, and an end_time or a duration")
        for field, key in [
            ("duration", "duration_unit"),
            ("distance", "distance_unit"),
            ("fare", "currency"),
        ]:
            if field in fields and getattr(self, key) is None:
                raise ValueError(f"a {field} column needs `{key}`")
        for end in ENDS:
            if f"{end}_date" in fields and f"{end}_time" not in fields:
                raise ValueError(f"{end}_date needs {end}_time")
            if (f"{end}_lat" in fields) != (f"{end}_lon" in fields):
                raise ValueError(f"{end}_lat and {end}_lon go together")
        return self


def _check_columns(shape: Layout | StationListLayout) -> None:
    uses = Counter(field for field in shape.columns.values() if field)
    if repeated := [field for field, count in uses.items() if count > 1]:
        raise ValueError(f"more than one column holds {', '.join(repeated)}. Set the others to ~")
    if unknown := set(shape.aliases.values()) - set(shape.columns):
        column = min(unknown)
        raise ValueError(f"aliases: {column!r} is no column. {suggestion(column, shape.columns)}")
