"""The ledger: every file an operator has delivered, and what the gate made of it."""

from collections import defaultdict
from contextlib import AbstractContextManager
from datetime import date, datetime

from pydantic import BaseModel

from dockcast.day_ranges import DayRange
from dockcast.lake import documents
from dockcast.lake.store import Lake


class GatedPart(BaseModel):
    """A table of trips inside a delivery."""

    name: str
    layout: str
    id_space: str
    time_resolution_s: int
    extra_columns: tuple[str, ...]
    first_start: datetime | None = None
    last_start: datetime | None = None


class StationList(BaseModel):
    key: str
    stated_day: date | None


class Gated(BaseModel):
    """The result of reading and gating one delivery."""

    # Unique to this result, so it also tells a replay from the original.
    folder: str
    parts: list[GatedPart] = []
    trip_keys: list[str] = []
    place_keys: list[str] = []
    quarantine_keys: list[str] = []
    station_lists: list[StationList] = []
    rows_read: int = 0
    quarantined: dict[str, int] = {}
    # Local days on which passed trips start.
    start_days: list[date] = []
    # Rows by the local day that the operator files them under: of their start, or their end.
    rows_by_filed_day: dict[date, int] = {}
    first_filed_at: datetime | None = None
    covered_days: list[date] = []

    @property
    def passed(self) -> int:
        return self.rows_read - sum(self.quarantined.values())

    @property
    def corrupt_share(self) -> float:
        corrupt = sum(rows for reason, rows in self.quarantined.items() if reason != "non_public")
        return corrupt / self.rows_read if self.rows_read else 0.0

    @property
    def object_keys(self) -> list[str]:
        lists = (one.key for one in self.station_lists)
        return [*self.trip_keys, *self.place_keys, *self.quarantine_keys, *lists]


class Delivery(BaseModel):
    # Rises in order of landing.
    number: int
    name: str
    digest: str
    size_bytes: int
    key: str
    landed_at: datetime
    # The partitions that it is filed under.
    days: DayRange
    # Identifies the mapping and limits that gave `gated` or `error`.
    rules: str | None = None
    gated: Gated | None = None
    error: str | None = None
    hold: str | None = None
    released_at: datetime | None = None
    # When a person accepted that it is unreadable.
    dismissed_at: datetime | None = None
    size_warning: str | None = None

    @property
    def is_held(self) -> bool:
        return self.hold is not None and self.released_at is None

    @property
    def is_fit(self) -> bool:
        return self.gated is not None and not self.is_held

    @property
    def column_warning(self) -> str | None:
        parts = self.gated.parts if self.gated else []
        extra = sorted({column for part in parts for column in part.extra_columns})
        return f"columns not in the mapping: {', '.join(extra)}" if extra else None

    @property
    def problem(self) -> str | None:
        """Why the file is not in the features, in words for a person."""
        if self.error:
            return f"{self.name}: {self.error}"
        if self.is_held:
            return f"{self.name} is held: {self.hold}. If it is right, run `dockcast release`."
        return None


class Ledger(BaseModel):
    deliveries: list[Delivery] = []

    def numbered(self, number: int) -> Delivery:
        return self.deliveries[number - 1]

    def not_superseded(self) -> list[Delivery]:
        """All but the files whose every covered day a published correction covers."""
        corrected: dict[str, set[date]] = defaultdict(set)
        standing = []
        for delivery in reversed(self.deliveries):
            covered = set(delivery.gated.covered_days if delivery.gated else ())
            if not covered or not covered <= corrected[delivery.name]:
                standing.append(delivery)
            if delivery.is_fit:
                corrected[delivery.name] |= covered
        return standing[::-1]

    def needing_attention(self) -> list[Delivery]:
        """Unreadable and held files that no later file of the same name has made good."""
        made_good = {d.name: d.number for d in self.deliveries if d.is_fit}
        troubled = [d for d in self.deliveries if d.is_held or (d.error and not d.dismissed_at)]
        return [d for d in troubled if made_good.get(d.name, 0) < d.number]


def load_ledger(lake: Lake, operator: str) -> Ledger:
    return documents.load(lake, f"ledgers/{operator}.json", Ledger)


def editing_ledger(lake: Lake, operator: str) -> AbstractContextManager[Ledger]:
    return documents.editing(lake, f"ledgers/{operator}.json", Ledger)


def operators_with_deliveries(lake: Lake) -> list[str]:
    return documents.operators_in(lake, "ledgers")
