"""The audit: are raw files and issued records as written, and does every count add up?"""

from collections.abc import Iterator

import duckdb
import polars as pl

from dockcast.errors import DockcastError
from dockcast.lake.audit import all_records
from dockcast.lake.store import Lake
from dockcast.lake.tables import scan_tables
from dockcast.mappings.model import Mapping
from dockcast.trips.accounts import file_accounts
from dockcast.trips.coverage import days_covered_by_history
from dockcast.trips.history import TripHistory
from dockcast.trips.landing.gated import Gated
from dockcast.trips.landing.ledger import Ledger, load_ledger
from dockcast.trips.landing.verdict import Verdict
from dockcast.trips.manifest import Manifest
from dockcast.trips.merge.counts import merge_days
from dockcast.trips.merge.database import in_memory
from dockcast.trips.merge.served import by_month, replaced_trips, start_days
from dockcast.trips.selection.verdicts import reach_verdicts


def faults(lake: Lake, mapping: Mapping, rules: str | None = None) -> Iterator[str]:
    """One sentence for each thing that is not as it should be. `rules` are those in force."""
    try:
        history = TripHistory.load(lake, mapping.operator)
        ledger = load_ledger(lake, mapping.operator)
        yield from _unpublished(ledger, history.manifest, rules)
        for delivery in {delivery.key: delivery for delivery in ledger.deliveries}.values():
            if fault := lake.audit(delivery.key, delivery.digest):
                yield f"raw file {delivery.name} {fault} ({delivery.key})"
        for record in all_records(lake, mapping.operator):
            if fault := lake.audit(record.key, record.digest):
                yield f"issued record {record.key} {fault}"
        for file in history.manifest.files.values():
            if file.gated:
                yield from _unaccounted_rows(lake, file.name, file.gated)
        yield from _wrong_verdicts(lake, mapping, history.manifest)
        yield from _miscounted_months(history, mapping)
        history.station_beliefs()
    except DockcastError as error:
        yield str(error)
    except (OSError, pl.exceptions.PolarsError, duckdb.Error) as error:
        cause = str(error).splitlines()[0]
        yield f"a stored table cannot be read ({cause}); run `dockcast rebuild {mapping.operator}`"


def _unpublished(ledger: Ledger, manifest: Manifest, rules: str | None) -> Iterator[str]:
    outdated = 0
    for delivery in ledger.deliveries:
        if delivery.rules is None or not manifest.is_up_to_date_with(delivery):
            yield f"{delivery.name} is landed but not in the features; run `dockcast backfill`"
        elif rules and delivery.rules != rules:
            outdated += 1
    if outdated:
        yield f"{outdated:,} file(s) were read under earlier rules; run `dockcast backfill`"
    for file in list(manifest.files.values())[len(ledger.deliveries) :]:
        yield f"{file.name} is in the features but not in the ledger; run `dockcast rebuild`"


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


def _wrong_verdicts(lake: Lake, mapping: Mapping, manifest: Manifest) -> Iterator[str]:
    """Judges all files again from the first, which also checks the file-by-file updates."""
    again = manifest.as_ledger()
    for file in manifest.files.values():
        if file.verdict:
            again.update(file.number, verdict=Verdict())
    reach_verdicts(lake, mapping, again)
    for file, expected in zip(manifest.files.values(), again.deliveries, strict=True):
        if file.state != expected.state:
            yield f"{file.name} is {file.state}, but should be {expected.state}"
        elif manifest.replaced.get(file.number, {}) != replaced_trips(lake, mapping, expected):
            yield f"the count of {file.name}'s replaced trips is wrong"


def _miscounted_months(history: TripHistory, mapping: Mapping) -> Iterator[str]:
    """Counts each month afresh from the gated trips, which also checks day-by-day updates."""
    manifest, lake = history.manifest, history.lake
    served, departures = manifest.served, 0
    months = by_month(start_days(served))
    for first in sorted(months.keys() | manifest.months.keys()):
        merged = merge_days(in_memory, lake, mapping, served, months.get(first, []))
        month = manifest.months.get(first)
        stored = [scan_tables(lake, key).collect() for key in month.object_keys] if month else []
        departures += int(stored[0]["departures"].sum()) if stored else 0
        if _content(stored[0] if stored else None) != _content(merged.hourly if merged else None):
            yield f"the hourly counts of {first:%Y-%m} differ from its gated trips"
    if manifest.known_days() != days_covered_by_history(manifest.days):
        yield "the covered days differ from those that the counts give"
    accounts = file_accounts(manifest.as_ledger(), manifest)
    if (claimed := sum(account.served for account in accounts)) != departures:
        yield f"the files account for {claimed:,} served trips, but the counts hold {departures:,}"


def _content(table: pl.DataFrame | None) -> int:
    """The same for the same rows in any order."""
    return 0 if table is None else int(table.hash_rows().sum())
