"""The audit: are raw files and issued records as written, and does every count add up?"""

from collections.abc import Iterator

import duckdb
import polars as pl

from dockcast.errors import DockcastError
from dockcast.lake.audit import all_records
from dockcast.lake.store import Lake
from dockcast.lake.tables import scan_tables
from dockcast.mappings.model import Mapping
from dockcast.trips.history import TripHistory
from dockcast.trips.landing.ledger import Gated, load_ledger
from dockcast.trips.merge.corrections import sources_by_day
from dockcast.trips.merge.counts import merge_days
from dockcast.trips.merge.database import in_memory


def faults(lake: Lake, mapping: Mapping) -> Iterator[str]:
    """One sentence for each thing that is not as it should be."""
    history = TripHistory.load(lake, mapping.operator)
    deliveries = load_ledger(lake, mapping.operator).deliveries
    for delivery in deliveries:
        if fault := lake.audit(delivery.key, delivery.digest):
            yield f"raw file {delivery.name} {fault} ({delivery.key})"
        if delivery.rules is None or (delivery.is_fit and not history.manifest.serves(delivery)):
            yield f"{delivery.name} is landed but not in the features; run `dockcast backfill`"
    for number in history.manifest.files.keys() - {d.number for d in deliveries}:
        yield f"{history.manifest.files[number].name} is in the features but not in the ledger"
    try:
        for record in all_records(lake, mapping.operator):
            if fault := lake.audit(record.key, record.digest):
                yield f"issued record {record.key} {fault}"
        for file in history.manifest.files.values():
            yield from _unaccounted_rows(lake, file.name, file.gated)
        yield from _miscounted_months(history, mapping)
    except (DockcastError, OSError, pl.exceptions.PolarsError, duckdb.Error) as error:
        yield f"a stored table cannot be read: {str(error).splitlines()[0]}"


def _unaccounted_rows(lake: Lake, name: str, gated: Gated) -> Iterator[str]:
    passed, quarantined = (
        sum(scan_tables(lake, key).select(pl.len()).collect().item() for key in keys)
        for keys in (gated.trip_keys, gated.quarantine_keys)
    )
    if (passed, passed + quarantined) != (gated.passed, gated.rows_read):
        yield (
            f"{name}: {gated.rows_read:,} rows were read, but {passed:,} trips and "
            f"{quarantined:,} quarantined rows are stored"
        )


def _miscounted_months(history: TripHistory, mapping: Mapping) -> Iterator[str]:
    """Counts each month afresh from the gated trips, which also checks day-by-day updates."""
    sources = sources_by_day(history.manifest.files.values())
    for first in sorted({day.replace(day=1) for day in sources} | history.manifest.months.keys()):
        days = [day for day in sources if day.replace(day=1) == first]
        merged = merge_days(in_memory, history.lake, mapping, sources, days)
        month = history.manifest.months.get(first)
        stored = scan_tables(history.lake, month.hourly_key).collect() if month else None
        if _content(stored) != _content(merged.hourly if merged else None):
            yield f"the hourly counts of {first:%Y-%m} differ from its gated trips"


def _content(table: pl.DataFrame | None) -> int:
    """The same for the same rows in any order."""
    return 0 if table is None else int(table.hash_rows().sum())
