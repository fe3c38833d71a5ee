"""The manifest: which objects make up an operator's current trips. Swapping it publishes."""

from datetime import date, datetime

from pydantic import BaseModel

from dockcast.lake import documents
from dockcast.lake.store import Lake
from dockcast.trips.coverage import DayTotal
from dockcast.trips.landing.ledger import Delivery, Gated


class CurrentFile(BaseModel):
    number: int
    name: str
    landed_on: date
    gated: Gated


class Month(BaseModel):
    """What was derived from the trips that start in one local month."""

    hourly_key: str
    duplicates_key: str
    sightings_key: str
    # The last arrival can fall in the next month.
    last_hour: datetime | None
    days: dict[date, DayTotal]
    duplicates_by_delivery: dict[int, int]

    @property
    def object_keys(self) -> list[str]:
        return [self.hourly_key, self.duplicates_key, self.sightings_key]


class Manifest(BaseModel):
    revision: int = 0
    # The zone of every local day here.
    timezone: str = "UTC"
    files: dict[int, CurrentFile] = {}
    # Keyed by the month's first day.
    months: dict[date, Month] = {}
    spells_key: str | None = None
    stations_key: str | None = None
    # Objects that a reader of an earlier revision may still need, and since when.
    retired: dict[str, datetime] = {}

    @property
    def object_keys(self) -> set[str]:
        return {
            *(key for file in self.files.values() for key in file.gated.object_keys),
            *(key for month in self.months.values() for key in month.object_keys),
            *filter(None, (self.spells_key, self.stations_key)),
        }

    @property
    def day_totals(self) -> dict[date, DayTotal]:
        return {day: total for month in self.months.values() for day, total in month.days.items()}

    def serves(self, delivery: Delivery) -> bool:
        """Whether the delivery is current as it was last gated."""
        file = self.files.get(delivery.number)
        return bool(file and delivery.gated and file.gated.folder == delivery.gated.folder)

    def duplicates_in(self, number: int) -> int:
        return sum(month.duplicates_by_delivery.get(number, 0) for month in self.months.values())


def load_manifest(lake: Lake, operator: str) -> Manifest:
    return documents.load(lake, f"manifests/{operator}.json", Manifest)


def save_manifest(lake: Lake, operator: str, manifest: Manifest) -> None:
    documents.save(lake, f"manifests/{operator}.json", manifest)
