"""Brings the manifest up to the ledger, merging again only the days on which they differ.

The work is done without a lock. The operator's lock covers only the swap and the online write. Of
two builds at once, the one from the later ledger holds all that the other does, and wins.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import UTC, date, datetime, timedelta

from dockcast.errors import DamagedLakeError
from dockcast.lake.store import Lake
from dockcast.mappings.model import Mapping
from dockcast.trips.coverage import days_covered_by_history
from dockcast.trips.history import TripHistory
from dockcast.trips.landing.ledger import Delivery, Ledger, ledger_key
from dockcast.trips.manifest import Manifest, load_manifest, save_manifest
from dockcast.trips.merge.counts import merge_days
from dockcast.trips.merge.database import Connect
from dockcast.trips.merge.months import spliced_month
from dockcast.trips.merge.served import (
    by_month,
    replaced_spans,
    replaced_trips,
    start_days,
    with_neighbours,
)
from dockcast.trips.selection.verdicts import judged_ledger
from dockcast.trips.stations.refresh import refresh_stations

# Computes the features of a history, and returns their online write.
Prepare = Callable[[TripHistory], Callable[[], object]]

# Longer than any reader holds a snapshot.
_KEEP_RETIRED = timedelta(hours=6)
# Months are merged together up to about this many trips, which bounds the memory.
_TRIPS_PER_MERGE = 8_000_000


def build(
    connect: Connect,
    lake: Lake,
    mapping: Mapping,
    prepare: Prepare | None = None,
    afresh: Collection[date] | None = None,
) -> Manifest:
    """`afresh` names months, by their first days, whose stored tables are not to be trusted."""
    operator = mapping.operator
    base = load_manifest(lake, operator)
    ledger = judged_ledger(lake, mapping)
    if ledger.revision < base.revision:
        raise DamagedLakeError(ledger_key(operator), "is missing or out of date")
    is_new = ledger.revision > base.revision
    draft = _draft(connect, lake, mapping, base, ledger, afresh) if is_new else base
    # Also with nothing new: an earlier run may have died between its swap and its write.
    write = prepare(TripHistory(lake, draft)) if prepare and draft.revision else None
    with lake.lock(operator):
        current = load_manifest(lake, operator)
        if current.revision < draft.revision:
            current = _swap(lake, operator, current, draft)
        if write and current.revision == draft.revision:
            write()
    if is_new and current is not draft:
        unused = draft.object_keys - base.object_keys - current.object_keys
        lake.delete(key for key in unused if key.startswith("merged/"))
    return current


def _draft(
    connect: Connect,
    lake: Lake,
    mapping: Mapping,
    base: Manifest,
    ledger: Ledger,
    afresh: Collection[date] | None,
) -> Manifest:
    # A manifest of format 1 has months but no files, and none of its months can be kept.
    dropped = set(afresh or ()) if base.files else set(base.months)
    draft = base.model_copy(
        update={
            "revision": ledger.revision,
            "timezone": mapping.timezone,
            "files": {delivery.number: delivery for delivery in ledger.deliveries},
            "months": {first: m for first, m in base.months.items() if first not in dropped},
            "replaced": dict(base.replaced),
        }
    )
    changed = [file for file in ledger.deliveries if not base.is_up_to_date_with(file)]
    for file in changed:
        draft.replaced.pop(file.number, None)
        if counts := replaced_trips(lake, mapping, file):
            draft.replaced[file.number] = counts
    served = draft.served
    days = _changed_days(base, changed) | {
        day for day in (start_days(served) if dropped else ()) if day.replace(day=1) in dropped
    }
    for months in _batches(served, days):
        fresh = merge_days(connect, lake, mapping, served, set().union(*months.values()))
        for first, in_month in months.items():
            stored = draft.months.pop(first, None)
            if month := spliced_month(lake, mapping, stored, fresh, in_month):
                draft.months[first] = month
    draft.covered_days = days_covered_by_history(draft.days)
    refresh_stations(
        lake, mapping, draft, by_month(days) if afresh is None and base.files else None
    )
    return draft


def _changed_days(base: Manifest, changed: Sequence[Delivery]) -> set[date]:
    """Days whose trips may differ. Copies of a trip can straddle midnight, so neighbours count."""
    days: set[date] = set()
    for file in changed:
        before = base.files.get(file.number)
        if _contribution(before) != _contribution(file):
            days |= start_days(one for one in (before, file) if one and one.state == "served")
    return days | (with_neighbours(days) & base.days.keys())


def _contribution(file: Delivery | None) -> object:
    is_served = file and file.state == "served"
    return (file.gated.folder, replaced_spans(file)) if is_served and file and file.gated else None


def _batches(served: Sequence[Delivery], days: set[date]) -> Iterator[dict[date, list[date]]]:
    months = by_month(days)
    trips = dict.fromkeys(months, 0)
    for gated in (file.gated for file in served if file.gated and len(months) > 1):
        for day in days & gated.rows_by_filed_day.keys():
            trips[day.replace(day=1)] += gated.rows_by_filed_day[day]
    batch: dict[date, list[date]] = {}
    for first, in_month in months.items():
        # A few trips spilled into the next month are not worth a second reading of their file.
        is_large = trips[first] > _TRIPS_PER_MERGE / 100
        if batch and is_large and sum(trips[other] for other in batch) > _TRIPS_PER_MERGE:
            yield batch
            batch = {}
        batch[first] = in_month
    if batch:
        yield batch


def _swap(lake: Lake, operator: str, current: Manifest, draft: Manifest) -> Manifest:
    now, in_use = datetime.now(UTC), draft.object_keys
    retired = current.retired | dict.fromkeys(current.object_keys - in_use, now)
    retired = {key: since for key, since in retired.items() if key not in in_use}
    expired = {key for key, since in retired.items() if now - since > _KEEP_RETIRED}
    draft.retired = {key: since for key, since in retired.items() if key not in expired}
    save_manifest(lake, operator, draft)
    lake.delete(expired)
    return draft
