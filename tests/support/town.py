"""A made-up operator whose one layout can say everything that the data rules speak of."""

import csv
from datetime import datetime, timedelta

import polars as pl
import yaml

from dockcast.mappings.catalog import load_mapping
from dockcast.times import local_text
from dockcast.trips import export
from dockcast.trips.accounts import file_accounts, ingest_report
from dockcast.trips.gate.gating import gate_deliveries
from dockcast.trips.history import TripHistory
from dockcast.trips.landing.ledger import load_ledger
from dockcast.trips.landing.raw import land
from dockcast.trips.merge.build import build
from dockcast.trips.merge.database import in_memory
from dockcast.trips.selection import decisions
from dockcast.trips.verify import faults

COLUMNS = {
    "id": "trip_id",
    "bike": "bike_id",
    "began": "start_time",
    "ended": "end_time",
    "seconds": "duration",
    "metres": "distance",
    "origin": "start_station_id",
    "origin_name": "start_station_name",
    "origin_lat": "start_lat",
    "origin_lon": "start_lon",
    "destination": "end_station_id",
    "destination_name": "end_station_name",
    "destination_lat": "end_lat",
    "destination_lon": "end_lon",
    "rider": "rider_type",
    "fare": "fare",
    "birth_year": None,
}


def trip(id, began, /, origin="A", destination="B", lasting=600, **more):
    """`began` is a local time, as text or a datetime."""
    start = datetime.fromisoformat(began) if isinstance(began, str) else began
    end = start + timedelta(seconds=lasting)
    stated = {"id": id, "began": start, "ended": end, "origin": origin, "destination": destination}
    return stated | more


def day_of_trips(day, count=24, prefix="", **more):
    """Trips spread from 06:00 to 22:00."""
    first = datetime.fromisoformat(f"{day} 06:00:07")
    step = timedelta(seconds=16 * 3600 // count)
    return [trip(f"{prefix}{day}-{n}", first + n * step, **more) for n in range(count)]


def trips_between(first, last, every_s=600, origin="A", **more):
    """From `first` up to `last`, in local time. The same moment and origin give the same trip."""
    first, last = (datetime.fromisoformat(str(time)) for time in (first, last))
    offsets = range(7, int((last - first).total_seconds()), every_s)
    starts = (first + timedelta(seconds=offset) for offset in offsets)
    return [trip(f"{origin} {start}", start, origin, **more) for start in starts]


def write_mapping(home, operator="town", layout=None, **facts):
    mapping = {
        "city": "Town",
        "country": "US",
        "timezone": "America/New_York",
        "first_day": "2020-01-01",
        "non_public": {"named": ["Depot"], "pattern": "^test "},
        "layouts": [
            {
                "name": "all",
                "date_order": "month_first",
                "duration_unit": "seconds",
                "distance_unit": "metres",
                "currency": "USD",
                "staff": ["staff"],
                "columns": COLUMNS,
            }
            | (layout or {})
        ],
        "station_lists": [
            {
                "name": "list",
                "columns": {"code": "station_id", "title": "name", "docks": "capacity"},
            }
        ],
    }
    text = yaml.safe_dump(mapping | facts, sort_keys=False)
    (home.folder("mappings") / f"{operator}.yaml").write_text(text)


def write_trips(path, rows):
    """A row that is text is written as it stands."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="") as stream:
        writer = csv.DictWriter(stream, list(COLUMNS), lineterminator="\n")
        writer.writeheader()
        for row in rows:
            stream.write(f"{row}\n") if isinstance(row, str) else writer.writerow(row)
    return path


class City:
    """Runs the library's three steps directly, without Dagster or Feast."""

    def __init__(self, home, operator):
        self.home, self.operator = home, operator

    @property
    def mapping(self):
        return load_mapping(self.home, self.operator)

    @property
    def history(self):
        return TripHistory.load(self.home.lake, self.operator)

    @property
    def deliveries(self):
        return load_ledger(self.home.lake, self.operator).deliveries

    def file(self, name, content):
        """Writes over the last file of this name, which may have folders in it."""
        path = self.home.folder("sent", self.operator) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, bytes):
            path.write_bytes(content)
            return path
        return write_trips(path, content)

    def gate(self, name, content):
        return self.gate_files([self.file(name, content)])

    def gate_files(self, files):
        landed = land(self.home.lake, self.mapping, files)
        return gate_deliveries(self.home, self.mapping, [file.delivery for file in landed])

    def build(self, deliveries, publish=lambda history: None):
        def prepare(history):
            return lambda: publish(history)

        manifest = build(in_memory, self.home.lake, self.mapping, prepare)
        ledger = load_ledger(self.home.lake, self.operator)
        return ingest_report(ledger, manifest, [delivery.number for delivery in deliveries])

    def release(self, file=None, version=None, mode=None):
        return self.build(decisions.release(self.home.lake, self.mapping, file, version, mode))

    def withdraw(self, file, version=None):
        return self.build(decisions.withdraw(self.home.lake, self.mapping, file, version))

    def files(self):
        return file_accounts(load_ledger(self.home.lake, self.operator), self.history.manifest)

    def states(self):
        return [file.state for file in self.files()]

    def departures(self):
        """Served trips by local day."""
        return {str(day): sum(hours) for day, hours in sorted(self.history.manifest.days.items())}

    def served(self):
        """All served trips, once the audit has followed every row to them."""
        assert list(faults(self.home.lake, self.mapping)) == []
        return sum(self.departures().values())

    def ingest(self, name, content):
        return self.build(self.gate(name, content))

    def trips(self):
        return pl.concat(export.trips(self.history, self.mapping))

    def trip_ids(self):
        return sorted(self.trips()["trip_id"])

    def hourly(self):
        (table,) = export.hourly(self.history)
        return table.with_columns(
            local_text(pl.col("hour"), self.mapping.timezone, "%m-%d %H%:z")
        ).rows()

    def quarantine(self):
        return pl.concat(export.quarantine(self.home.lake, self.deliveries)).rows()

    def covered_days(self):
        return [str(day) for day in self.history.covered_days()]

    def features(self):
        """Everything that features are computed from."""
        history = self.history
        hourly = history.hourly().sort("station_id", "hour").rows()
        return hourly, history.covered_days(), history.stations().rows()


class Town(City):
    def __init__(self, home, layout=None, **facts):
        super().__init__(home, "town")
        write_mapping(home, layout=layout, **facts)
