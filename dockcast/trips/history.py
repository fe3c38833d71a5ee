"""Reading an operator's merged trips: one consistent snapshot of counts, days and stations."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

import polars as pl

from dockcast.lake.documents import operators_in
from dockcast.lake.store import Lake
from dockcast.lake.tables import scan_tables
from dockcast.times import UTC_TIME, local_midnight
from dockcast.trips.manifest import Manifest, load_manifest
from dockcast.trips.published_ids import with_newest_ids

# Only hours with trips. A null station is "away from any station", for the city's total.
HOURLY = pl.Schema(
    {
        "station_id": pl.String(),
        # The start of a local clock hour, in UTC.
        "hour": UTC_TIME,
        "departures": pl.Int32(),
        "arrivals": pl.Int32(),
        # Departures whose rider or bike type is known.
        "member_departures": pl.Int32(),
        "casual_departures": pl.Int32(),
        "electric_departures": pl.Int32(),
        "classic_departures": pl.Int32(),
    }
)

# One row per station and period of local days; `valid_to` is exclusive, and null while it holds.
STATIONS = pl.Schema(
    {
        "station_id": pl.String(),
        "name": pl.String(),
        "lat": pl.Float64(),
        "lon": pl.Float64(),
        "capacity": pl.Int32(),
        "valid_from": pl.Date(),
        "valid_to": pl.Date(),
        # Trips before this day belong to another station that had the same id.
        "demand_since": pl.Date(),
    }
)


@dataclass(frozen=True)
class TripHistory:
    lake: Lake
    manifest: Manifest

    @classmethod
    def load(cls, lake: Lake, operator: str) -> "TripHistory":
        return cls(lake, load_manifest(lake, operator))

    @property
    def revision(self) -> int:
        """Rises with every change; 0 before the first delivery."""
        return self.manifest.revision

    def covered_days(self) -> list[date]:
        """The local days whose demand is known, in order. Any other day is unknown."""
        return self.manifest.known_days()

    def hourly(self, first_day: date | None = None, last_day: date | None = None) -> pl.DataFrame:
        """`HOURLY` rows of these local days, both included, in no particular order."""
        return (
            self.hourly_addends(first_day, last_day)
            .group_by("station_id", "hour")
            .sum()
            .collect(engine="streaming")
        )

    def hourly_addends(
        self, first_day: date | None = None, last_day: date | None = None
    ) -> pl.LazyFrame:
        """Like `hourly`, but a station's hour can have several rows, which the caller adds up."""
        since = self._midnight(first_day or date(1970, 1, 2))
        until = self._midnight((last_day or date(9000, 1, 1)) + timedelta(days=1))
        keys = [
            month.hourly_key
            for first, month in self.manifest.months.items()
            if month.last_hour and month.last_hour >= since and self._midnight(first) < until
        ]
        if not keys:
            return pl.LazyFrame(schema=HOURLY)
        in_period = pl.col("hour").is_between(since, until, closed="left")
        counts = scan_tables(self.lake, *keys).filter(in_period)
        # A trip can arrive on a later day than the one it is stored under.
        earliest = since.date() - timedelta(days=7)
        renumberings = [one for one in self.manifest.renumberings if one.last_trip_day >= earliest]
        return with_newest_ids(counts, renumberings, "station_id").select(HOURLY.names())

    def stations(self) -> pl.DataFrame:
        """`STATIONS` rows as now believed."""
        beliefs = self.station_beliefs().filter(pl.col("superseded_at").is_null())
        return beliefs.select(STATIONS.names())

    def station_beliefs(self) -> pl.DataFrame:
        """Every `STATIONS` row ever believed, with when it was learned and when superseded."""
        if key := self.manifest.stations_key:
            return scan_tables(self.lake, key).collect()
        return pl.DataFrame(schema={**STATIONS, "learned_at": UTC_TIME, "superseded_at": UTC_TIME})

    def _midnight(self, day: date) -> datetime:
        return local_midnight(day, self.manifest.timezone)


def operators_with_trips(lake: Lake) -> list[str]:
    return operators_in(lake, "manifests")
