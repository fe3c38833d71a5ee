"""Tries a drafted mapping on its samples: shows what it reads, and refuses a useless one."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import polars as pl

from dockcast.errors import DockcastError, UnreadableFileError
from dockcast.home import Home
from dockcast.mappings.layout import Layout, StationListLayout
from dockcast.mappings.model import Mapping, MatchByDistance
from dockcast.reading.delivery import read_delivery
from dockcast.reading.rows import STATION_ROWS, StationTable, TripBatch
from dockcast.times import local_text, wall_time
from dockcast.trips.gate.depots import DepotCheck
from dockcast.trips.gate.rules import judge
from dockcast.trips.landing.gated import depot_warning
from dockcast.trips.places import with_places
from dockcast_app.cli.output import print_table

_TRIPS_SHOWN = 5
# Nobody's rush hour. Many trips here mean that the times are in another zone.
_SMALL_HOURS = (2, 4)
_LEAST_SHARE_AT_STATIONS = 0.2
# Among this many starts and ends, even the largest city's stations repeat.
_ENDS_TO_SEE_REPEATS = 200
_MOST_SHARE_DISTINCT = 0.98
_OR_DOCKLESS = "If the city has no stations, pass --dockless: it gets features, but no forecast."


class Trial:
    def __init__(self, home: Home, mapping: Mapping, files: Sequence[Path]) -> None:
        self._mapping = mapping
        batches: list[TripBatch] = []
        lists = [pl.DataFrame(schema=STATION_ROWS)]
        for file in files:
            try:
                # To the end, since some faults show only then.
                for piece in read_delivery(file, file.name, mapping, home.folder("scratch")):
                    if isinstance(piece, StationTable):
                        lists.append(piece.rows)
                    elif piece.rows.height and not batches:
                        batches.append(piece)
            except UnreadableFileError as error:
                raise DockcastError(f"{file}: {error}") from error
        self._rows = batches[0].rows
        self._passed, self._quarantined = judge(batches[0], home.settings.gate, datetime.now(UTC))
        self._listed = pl.concat(lists).unique("station_id", keep="last", maintain_order=True)

    def matching_by_distance(self) -> dict[str, Any]:
        """The mapping's `match_by_distance`, for trips that have only coordinates."""
        placed = self._listed.drop("capacity").drop_nulls("lat")
        if placed.is_empty():
            raise DockcastError(
                "These trips have coordinates but no stations, so they can give no forecast. Also "
                "give a station list with coordinates, or the feed's station_information.json: "
                f"dockcast onboard TRIPS STATIONS. {_OR_DOCKLESS}"
            )
        within_m = MatchByDistance.model_fields["within_m"].default
        return {"within_m": within_m, "stations": placed.to_dicts()}

    def show(self) -> None:
        mapping, rows = self._mapping, self._rows
        shapes: list[Layout | StationListLayout] = [*mapping.layouts, *mapping.station_lists]
        for shape in shapes:
            columns = ([name, field or "-"] for name, field in shape.columns.items())
            print_table(["Column", "Read as"], columns)
            print()
        trips = rows.drop_nulls(["started_at", "ended_at"])
        shown = trips.head(_TRIPS_SHOWN).select(
            local_text(pl.col("started_at", "ended_at"), mapping.timezone, "%FT%T%:z"),
            "start_station_id",
            "end_station_id",
            "stated_duration_s",
        )
        print_table(["Start", "End", "From", "To", "Stated seconds"], shown.rows())
        print(
            f"\n{trips.height:,} of the first {rows.height:,} rows have a readable start and end, "
            f"and {rows['start_station_id'].count():,} start at a station."
        )
        used = set(rows["start_station_id"].drop_nulls())
        if used and mapping.station_lists and not mapping.match_by_distance:
            listed = used & set(self._listed["station_id"])
            print(f"The station list has {len(listed):,} of their {len(used):,} stations.")
            if not listed:
                print("Check the list, or name its id column with --column NAME=station_id.")
        hours = trips.select(wall_time(pl.col("started_at"), mapping.timezone).dt.hour())[:, 0]
        if hours.n_unique() > 12 and hours.is_between(*_SMALL_HOURS).sum() > 0.1 * len(hours):
            print("Many trips start between 02:00 and 05:00. Check the time zone, and --utc.")
        depots = DepotCheck(mapping)
        depots.add(*with_places(self._passed, mapping.layouts[0].id_space))
        if warning := depot_warning(depots.findings()):
            print(f"Check: {warning}.")

    def require_sound_trips(self) -> None:
        if self._quarantined.height > self._passed.height:
            reason = self._quarantined["reason"].mode().sort()[0]
            line, value = self._quarantined.filter(reason=reason).select("line", "value").row(0)
            raise DockcastError(
                f"Most of the sample would be quarantined, such as line {line} for {reason} "
                f"({value or 'empty'}). Nothing was saved. Correct the columns with --column."
            )

    def require_stations(self) -> None:
        starts = self._passed["start_station_id"]
        fix = "Name the station's column with --column NAME=start_station_id."
        if starts.count() < max(1, _LEAST_SHARE_AT_STATIONS * len(starts)):
            if matching := self._mapping.match_by_distance:
                fix = (
                    f"No listed station lies within {matching.within_m:g} m of the others: "
                    "check the list."
                )
            raise DockcastError(
                f"Only {starts.count():,} of {len(starts):,} trips start at a station, too few "
                f"for a forecast. {fix} {_OR_DOCKLESS}"
            )
        ends = pl.concat([starts, self._passed["end_station_id"]]).drop_nulls()
        if self._mapping.match_by_distance and ends.n_unique() == 1:
            raise DockcastError(
                f"Of the listed stations, only {ends[0]} is near any trip: check the list. "
                f"{_OR_DOCKLESS}"
            )
        if len(ends) >= _ENDS_TO_SEE_REPEATS and ends.n_unique() > _MOST_SHARE_DISTINCT * len(ends):
            raise DockcastError(
                f"Next to no station occurs twice, so values such as {ends[0]!r} look like "
                f"addresses, which can give no forecast. {fix} {_OR_DOCKLESS}"
            )
